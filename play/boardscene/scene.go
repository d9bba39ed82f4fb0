// Package boardscene says what a board shows: the pieces of a view, the highlights, the
// tracker's haze, arrows and moving pieces. The terminal, pages and diagrams all draw a [Scene].
package boardscene

import (
	"image"

	"errant/rules"
	"errant/saves"
	"errant/themes"
	"errant/themes/vectorart"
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
	Tries    rules.Squares // the targets where a pawn can only try to take a hidden ghost
	Steppers rules.Squares // the knights that can step
	Offered  rules.Squares // the squares that show the pieces that a pawn may become
	Hint     rules.Squares
	Last     rules.Squares // the squares of the last turn, including its knight step
	Check    rules.Squares // the royal piece in check
	Line     rules.Squares // the checking pieces, and the squares between them and it

	// Tracker is the share of the possible placements, from 0 to 1, that have an enemy ghost on each square.
	Tracker [64]float64

	// turn is the last turn: its knight step and its move. A half whose squares are
	// not both known has the same square twice.
	turn [2]rules.Move
	// Floating are the pieces that are being dragged, or are sliding. Castling slides two.
	Floating [2]FloatingPiece

	// arrows are drawn only in pictures. Two of a kind are a whole peaceful turn, or a double check.
	arrows [vectorart.Suggested + 1][2]rules.Move
	// Shapes are an annotator's, counted from the top left square.
	Shapes vectorart.Shapes
}

// SceneOf returns the scene of what a view shows: the pieces, its ghosts, the last turn and any check.
func SceneOf(v *rules.View) Scene {
	s := Scene{Shared: v.Ghosts(rules.White) & v.Ghosts(rules.Black)}
	s.markLastTurn(v)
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
		checks := s.arrows[vectorart.Checking][:0] // Appending fills the array.
		for checker := range threat.Checkers.All() {
			if len(checks) < cap(checks) {
				checks = append(checks, rules.Move{From: checker, To: threat.King})
			}
		}
		// A text board shows the line only if the check passes through a piece, and so looks blocked.
		if threat.Through != 0 {
			s.Line = threat.Checkers | threat.Line | threat.Through
		}
	}
	return s
}

// markLastTurn marks the last whole turn, and any ghost revealed since.
func (s *Scene) markLastTurn(v *rules.View) {
	for a, ok := v.Last(); ok; a, ok = v.Last() {
		switch {
		case a.EndsTurn():
			s.Last |= a.Squares()
			s.setTurn(a.Step, a.Move)
			return
		case a.Kind == rules.MoveBlocked, a.Kind == rules.GhostRevealed:
			s.Last = s.Last.With(a.Square)
		}
		v = v.Earlier()
	}
}

// setTurn records the last turn. One with a knight step gets arrows, because its four
// highlighted squares would not show which piece went where.
func (s *Scene) setTurn(step, move rules.Move) {
	if move.From == rules.NoSquare || move.To == rules.NoSquare { // a hidden ghost's move
		move = rules.Move{}
	}
	s.turn = [2]rules.Move{step, move}
	s.arrows[vectorart.Stepped] = [2]rules.Move{}
	s.arrows[vectorart.Played] = [2]rules.Move{}
	if step.From != step.To {
		s.arrows[vectorart.Stepped][0] = step
		s.arrows[vectorart.Played][0] = move
	}
}

// IsStepSquare reports whether a square belongs to the last turn's knight step, and not to its move.
func (s *Scene) IsStepSquare(sq rules.Square) bool {
	return s.Last.Has(sq) && touches(s.turn[0], sq) && !touches(s.turn[1], sq)
}

// touches reports whether a move starts or ends on a square.
func touches(move rules.Move, sq rules.Square) bool {
	return move.From != move.To && (move.From == sq || move.To == sq)
}

// Offer shows a piece on a square, in place of what stands there, for the player to choose.
func (s *Scene) Offer(sq rules.Square, piece rules.Piece) {
	s.remove(sq)
	s.Pieces[sq] = piece
	s.Offered = s.Offered.With(sq)
	s.Targets = s.Targets.Without(sq)
	s.Check = s.Check.Without(sq)
	s.Tracker[sq] = 0
}

// remove empties a square.
func (s *Scene) remove(sq rules.Square) {
	s.Pieces[sq] = rules.Piece{}
	s.Hidden = s.Hidden.Without(sq)
	s.Shared = s.Shared.Without(sq)
}

// Suggest shows an action as a hint, or as a better move. The zero action shows none.
func (s *Scene) Suggest(action rules.Action) {
	s.Hint = squaresOf(action)
	s.arrows[vectorart.Suggested] = [2]rules.Move{action.Step, action.Move}
}

// Played shows an action as the last turn.
func (s *Scene) Played(action rules.Action) {
	s.Last = squaresOf(action)
	s.setTurn(action.Step, action.Move)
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
		isVisible := s.Shared.Has(sq) || (s.Pieces[sq].Role == rules.Ghost && !s.Hidden.Has(sq))
		switch {
		case isVisible:
		case tracker.Approximate(): // Its counts mean nothing.
			s.Tracker[sq] = LikelyShare / 2
		default:
			s.Tracker[sq] = float64(tracker.Uses(sq)) / float64(tracker.Count())
		}
	}
}

// LikelyShare is the share of placements from which a ghost counts as likely on a square.
const LikelyShare = 0.2

// Tint returns the most urgent of the highlights that apply to a square.
func (s *Scene) Tint(sq rules.Square) themes.Tint {
	switch {
	case s.Offered.Has(sq) && s.Cursor.Has(sq):
		return themes.Cursor
	case s.Selected.Has(sq), s.Offered.Has(sq):
		return themes.Selected
	case s.Check.Has(sq):
		return themes.Check
	case s.Cursor.Has(sq):
		return themes.Cursor
	case s.Hint.Has(sq):
		return themes.Hint
	case s.Targets.Has(sq) && !s.Tries.Has(sq), s.Steppers.Has(sq):
		return themes.Target
	case s.Line.Has(sq):
		return themes.CheckLine
	case s.IsStepSquare(sq):
		return themes.KnightStep
	case s.Last.Has(sq):
		return themes.LastTurn
	}
	return s.TrackerTint(sq)
}

// TrackerTint returns the highlight that says how likely an enemy ghost is on a square.
func (s *Scene) TrackerTint(sq rules.Square) themes.Tint {
	switch share := s.Tracker[sq]; {
	case share >= 1:
		return themes.GhostCertain
	case share >= LikelyShare:
		return themes.GhostOften
	case share > 0:
		return themes.GhostSeldom
	}
	return themes.Plain
}

// Annotate shows a comment's arrows and marked squares. Flipped must be set first.
func (s *Scene) Annotate(shapes []saves.Shape) {
	s.Shapes = ""
	for _, shape := range shapes {
		kind := vectorart.Green + vectorart.ArrowKind(shape.Color)
		s.Shapes.Add(vectorart.Arrow{Kind: kind, From: s.OnScreen(shape.From), To: s.OnScreen(shape.To)})
	}
}

// OnScreen returns a square's column and row on the screen.
func (s *Scene) OnScreen(sq rules.Square) image.Point { return s.offset(SquareIn(0, 0, s.Flipped), sq) }

// SquareIn returns the square shown in a column and row, counted from the top left.
func SquareIn(col, row int, flipped bool) rules.Square {
	if flipped {
		return rules.SquareAt(7-col, row)
	}
	return rules.SquareAt(col, 7-row)
}

// IsDark reports whether a square is a dark one.
func IsDark(sq rules.Square) bool { return (sq.File()+sq.Rank())%2 == 0 }
