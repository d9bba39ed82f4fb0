package rules

// Fate says whether an action took effect.
type Fate uint8

// The fates. Only a Ghostrider attempt can have a fate other than Played. A wrong
// guess that loses to a ghost check counts as Played.
const (
	Played Fate = iota
	Refused
	Blocked // by the next action
	Pending
)

// Entry describes one action for a game record, with nothing hidden.
type Entry struct {
	Action Action
	By     Color
	Number int    // the move number
	Text   string // like [View.Notation] in engine letters, but marks captures of hidden ghosts
	Fate   Fate
}

// Entry describes the action at index i, counted from 0.
func (g *Game) Entry(i int) Entry {
	before, after := &g.history[i], &g.history[i+1]
	announced := after.announcement
	entry := Entry{Action: after.action, By: before.state.actor(), Number: announced.Number}
	switch {
	case after.action.Kind != Play:
		entry.Text = commandText(after.action)
		return entry
	case announced.Kind == MoveRefused:
		entry.Fate = Refused
	case after.pending && i+1 == g.Len():
		entry.Fate = Pending
	case after.pending:
		answer := &g.history[i+2]
		if answer.action.Kind == Block {
			entry.Fate = Blocked
		} else {
			announced = answer.announcement // It has the allowed move's captures and checks.
		}
	}
	entry.Text = announced.turnText(EngineLetters)
	return entry
}

// Truth is a position with every ghost shown.
type Truth struct {
	Setup    Setup      // without the ghosts, since two can share a square
	Ghosts   [2]Squares // indexed by Color; includes the revealed ones
	Revealed [2]Squares
}

// Truth returns the last position, before any pending move. It is for files and
// tools, and must not be shown to a player.
func (g *Game) Truth() Truth {
	all := g.last().state.knownTo(AllSeeing)
	truth := Truth{Setup: all.setup()}
	for _, c := range [...]Color{White, Black} {
		truth.Ghosts[c], truth.Revealed[c] = all.ghosts(c)
		for square := range truth.Ghosts[c].All() {
			truth.Setup.Board[square] = Piece{}
		}
	}
	return truth
}
