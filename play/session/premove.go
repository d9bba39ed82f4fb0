package session

// updatePremove lets a player who waits for the computer or for a remote opponent enter a
// premove, and plays or drops it once the game has changed. It reports whether it has played one.
func (p *Place) updatePremove(before State) bool {
	now := p.State
	// In Ghostrider the reply may be a block, and by correspondence there is no hurry.
	allowsPremoves := now.Playing() && !now.Over() && now.PerTurn == 0 && !now.View.Variant().Hidden()
	p.Premoving = allowsPremoves && !now.MustAct()
	premove, _ := p.Premove()
	if premove == "" || now.View == before.View {
		return false
	}
	advanced := now.Round == before.Round && len(now.View.Log()) > len(before.View.Log())
	switch {
	case !allowsPremoves, !advanced:
		p.DropPremove()
	case now.MustAnswer(): // Moving would decline an offer that the player has not seen.
		p.DropPremove()
	case now.MustAct():
		p.PlayPremove()
	}
	return p.acted
}
