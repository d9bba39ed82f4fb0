package boardview

import (
	"errant/rules"
	"errant/themes"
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
}

// oftenShare parts the squares where a ghost is seldom from those where it is often.
const oftenShare = 0.2

// tint returns the most urgent thing that a square's colour can say.
func (s *Scene) tint(sq rules.Square) themes.Tint {
	switch {
	case s.Selected.Has(sq):
		return themes.Selected
	case s.Cursor.Has(sq):
		return themes.Cursor
	case s.Check.Has(sq):
		return themes.Check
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
