package boardview

import (
	"errant/rules"
	"errant/themes"
	"errant/tui/widget/vectorart"
)

// Scene is everything that a board shows. The zero value is an empty board, seen from White's side.
type Scene struct {
	Pieces  [64]rules.Piece
	Flipped bool // Black is at the bottom

	Hidden rules.Squares // ghosts that their opponent cannot see
	Shared rules.Squares // squares with a ghost of each side

	Cursor   rules.Squares
	Selected rules.Squares
	Targets  rules.Squares // where the selected piece can go
	Hint     rules.Squares
	Last     rules.Squares // touched by the last turn, both of its steps
	Check    rules.Squares // the royal piece in check
	Line     rules.Squares // the checking pieces, and the way from them to it

	// Tracker is the share of the possible placements, from 0 to 1, that have an enemy ghost on each square.
	Tracker [64]float64

	// arrows are drawn only in pictures. Two of a kind are a whole peaceful turn, or a double check.
	arrows [vectorart.ArrowKinds][2]rules.Move
}

// SceneOf shows what a seat knows: the pieces, its ghosts, the last turn and any check.
func SceneOf(v *rules.View) Scene {
	s := Scene{Shared: v.Ghosts(rules.White) & v.Ghosts(rules.Black)}
	s.lastTurn(v)
	for i := range s.Pieces {
		sq := rules.Square(i)
		piece := v.At(sq)
		s.Pieces[sq] = piece
		if piece.Role == rules.Ghost && !v.Revealed(piece.Color).Has(sq) {
			s.Hidden = s.Hidden.With(sq)
		}
	}
	if threat := v.Threat(); threat.Check || threat.GhostCheck {
		s.Check = threat.King.Set()
		checks := s.arrows[vectorart.Checking][:0]
		for checker := range threat.Checkers.All() {
			if len(checks) < cap(checks) {
				checks = append(checks, rules.Move{From: checker, To: threat.King})
			}
		}
		// In text the line is worth drawing where the check would otherwise look blocked.
		if threat.Through != 0 {
			s.Line = threat.Checkers | threat.Line | threat.Through
		}
	}
	return s
}

// lastTurn marks the last whole turn, and any ghost revealed since.
func (s *Scene) lastTurn(v *rules.View) {
	for a, ok := v.Last(); ok; a, ok = v.Last() {
		switch {
		case a.EndsTurn():
			s.Last |= a.Squares()
			s.halves(a.Step, a.Move)
			return
		case a.Kind == rules.MoveBlocked, a.Kind == rules.GhostRevealed:
			s.Last = s.Last.With(a.Square)
		}
		v = v.Earlier()
	}
}

// halves gives arrows to a turn with a knight step, whose four squares would not tell what went where.
func (s *Scene) halves(step, move rules.Move) {
	if s.arrows[vectorart.Played] = [2]rules.Move{}; step.From != step.To {
		s.arrows[vectorart.Played] = [2]rules.Move{step, move}
	}
}

// Suggest shows an action as a hint, or as a better move. The zero action shows none.
func (s *Scene) Suggest(action rules.Action) {
	s.Hint, s.arrows[vectorart.Suggested] = squaresOf(action), [2]rules.Move{action.Step, action.Move}
}

// Played shows an action as the last turn.
func (s *Scene) Played(action rules.Action) {
	s.Last = squaresOf(action)
	s.halves(action.Step, action.Move)
}

func squaresOf(action rules.Action) (squares rules.Squares) {
	if action.HasStep() {
		squares = squares.With(action.Step.From).With(action.Step.To)
	}
	if action.HasMove() {
		squares = squares.With(action.Move.From).With(action.Move.To)
	}
	if action.Kind == rules.Reveal || action.Kind == rules.Block {
		squares = squares.With(action.Square)
	}
	return squares
}

// Track shades the squares where the enemy's unseen ghosts can be. A nil tracker shades none.
func (s *Scene) Track(tracker *rules.Tracker) {
	if tracker == nil {
		return
	}
	for sq := range tracker.Squares().All() {
		isInSight := s.Shared.Has(sq) || (s.Pieces[sq].Role == rules.Ghost && !s.Hidden.Has(sq))
		switch {
		case isInSight:
		case tracker.Approximate(): // its counts mean nothing
			s.Tracker[sq] = oftenShare / 2
		default:
			s.Tracker[sq] = float64(tracker.Uses(sq)) / float64(tracker.Count())
		}
	}
}

// oftenShare parts the squares where a ghost is seldom from those where it is often.
const oftenShare = 0.2

// tint returns the most urgent thing that a square's colour can say.
func (s *Scene) tint(sq rules.Square) themes.Tint {
	switch {
	case s.Selected.Has(sq):
		return themes.Selected
	case s.Check.Has(sq):
		return themes.Check
	case s.Cursor.Has(sq):
		return themes.Cursor
	case s.Hint.Has(sq):
		return themes.Hint
	case s.Targets.Has(sq):
		return themes.Target
	case s.Line.Has(sq):
		return themes.CheckLine
	case s.Last.Has(sq):
		return themes.LastTurn
	}
	return s.trackerTint(sq)
}

func (s *Scene) trackerTint(sq rules.Square) themes.Tint {
	switch share := s.Tracker[sq]; {
	case share >= 1:
		return themes.GhostCertain
	case share >= oftenShare:
		return themes.GhostOften
	case share > 0:
		return themes.GhostSeldom
	}
	return themes.Plain
}

func isDark(sq rules.Square) bool { return (sq.File()+sq.Rank())%2 == 0 }
