package boardscene

import (
	"image"

	"errant/rules"
	"errant/themes/vectorart"
)

// squareUnits is the side of a square, in the units of a floating piece's position.
const squareUnits = vectorart.Side

// A FloatingPiece is drawn over the squares, and need not be in the middle of one.
// The zero value is none.
type FloatingPiece struct {
	Piece  rules.Piece
	Hidden bool
	// At is the piece's top left corner, measured from that of the board as it is shown.
	// A square is [vectorart.Side] wide.
	At image.Point
}

// corner returns the position of a floating piece that is exactly on a square.
func (s *Scene) corner(sq rules.Square) image.Point {
	return s.offset(SquareIn(0, 0, s.Flipped), sq).Mul(squareUnits)
}

// Drag lifts the piece from a square, and shows it as [Scene.Carry] does.
func (s *Scene) Drag(from rules.Square, at image.Point) {
	s.Carry(s.Pieces[from], at)
	s.Floating[0].Hidden = s.Hidden.Has(from)
	s.remove(from)
}

// Carry shows a piece at a position, which is as in [FloatingPiece].
func (s *Scene) Carry(piece rules.Piece, at image.Point) {
	s.Floating = [2]FloatingPiece{{Piece: piece, At: at}}
}

// SnapToSquares moves the pieces that are dragged or sliding onto the nearest squares. A
// picture of that is mostly cached already, and one between squares never is.
func (s *Scene) SnapToSquares() {
	for i := range s.Floating {
		f := &s.Floating[i]
		nearest := f.At.Add(image.Pt(squareUnits/2, squareUnits/2)).Div(squareUnits)
		f.At = nearest.Mul(squareUnits)
		if sq := SquareIn(nearest.X, nearest.Y, s.Flipped); s.Pieces[sq].Role == rules.NoRole && !s.Targets.Has(sq) {
			s.place(sq, f.Piece, f.Hidden)
			*f = FloatingPiece{}
		}
	}
}

// floatingOver returns the floating pieces that cover any of a square's picture.
func (s *Scene) floatingOver(sq rules.Square) (over [2]vectorart.Floating) {
	reach := image.Rect(1-squareUnits, 1-squareUnits, squareUnits, squareUnits)
	for i, f := range s.Floating {
		if f.Piece.Role == rules.NoRole {
			continue
		}
		if offset := f.At.Sub(s.corner(sq)); offset.In(reach) {
			over[i] = vectorart.Floating{Piece: f.Piece, Hidden: f.Hidden, Right: int8(offset.X), Down: int8(offset.Y)}
		}
	}
	return over
}
