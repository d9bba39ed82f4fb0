package rules

// Fate is what became of an action.
type Fate uint8

// The fates. Only a Ghostrider attempt has any but Played, which also covers
// the guess that loses to a ghost check.
const (
	Played Fate = iota
	Refused
	Blocked // by the next action
	Pending
)

// Entry is one action as a record needs it: with the whole truth.
type Entry struct {
	Action Action
	By     Color
	Number int    // the move number
	Text   string // as from [View.Notation] in engine letters, with captures of hidden ghosts
	Fate   Fate
}

// Entry returns the action at index i, counted from 0.
func (g *Game) Entry(i int) Entry {
	m := &g.moments[i+1]
	entry := Entry{Action: m.action, By: g.moments[i].state.actor(), Number: m.news.Number}
	news := m.news
	switch {
	case m.action.Kind != Play:
		entry.Text = commandText(m.action)
		return entry
	case news.Kind == MoveRefused:
		entry.Fate = Refused
	case m.pending && i+1 == g.Len():
		entry.Fate = Pending
	case m.pending && g.moments[i+2].action.Kind == Block:
		entry.Fate = Blocked
	case m.pending:
		news = g.moments[i+2].news
	}
	entry.Text = news.turnText(EngineLetters)
	return entry
}

// Truth is a position with nothing left out.
type Truth struct {
	Setup    Setup      // without ghosts, since two can share a square
	Ghosts   [2]Squares // by Color; the revealed ones too
	Revealed [2]Squares
}

// Truth returns the last position, before any pending move. It is for files and
// tools: a player is shown a [View].
func (g *Game) Truth() Truth {
	all := g.last().state.stance(AllSeeing)
	truth := Truth{Setup: all.setup()}
	for _, c := range [...]Color{White, Black} {
		truth.Ghosts[c], truth.Revealed[c] = all.ghosts(c)
		for square := range truth.Ghosts[c].All() {
			truth.Setup.Board[square] = Piece{}
		}
	}
	return truth
}
