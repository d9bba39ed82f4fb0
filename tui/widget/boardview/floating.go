package boardview

import (
	"image"

	"errant/rules"
	"errant/themes/vectorart"
	"errant/tui/widget/pieceart"
)

// squareUnits is the side of a square, in the units of a floating piece's position.
const squareUnits = vectorart.Side

// A floatingPiece is drawn over the squares, and need not be in the middle of one.
// The zero value is none.
type floatingPiece struct {
	piece  rules.Piece
	hidden bool
	// at is the piece's top left corner, measured from that of the board as it is shown.
	at image.Point
}

// corner returns the position of a floating piece that is exactly on a square.
func (s *Scene) corner(sq rules.Square) image.Point {
	return s.offset(squareIn(0, 0, s.Flipped), sq).Mul(squareUnits)
}

// Drag lifts the piece from a square, and shows it as [Scene.Carry] does.
func (s *Scene) Drag(from rules.Square, board Board, x, y int) {
	s.Carry(s.Pieces[from], board, x, y)
	s.floating[0].hidden = s.Hidden.Has(from)
	s.remove(from)
}

// Carry shows a piece under the pointer. The pointer is on a
// cell counted from the top left of a board that has been rendered at the same size.
// The piece stays on the board even if the pointer leaves it.
func (s *Scene) Carry(piece rules.Piece, board Board, x, y int) {
	l := board.layout
	middleX, middleY := l.box(0, 0).middle()
	at := image.Pt((x-middleX)*squareUnits/l.cols, (y-middleY)*squareUnits/l.rows)
	if l.style == pictureStyle { // A square of an even number of cells has no middle cell.
		at = image.Pt((2*(x-l.gutter())+1-l.cols)*squareUnits/(2*l.cols), (2*y+1-l.rows)*squareUnits/(2*l.rows))
	}
	at.X = min(max(at.X, 0), 7*squareUnits)
	at.Y = min(max(at.Y, 0), 7*squareUnits)
	s.floating = [2]floatingPiece{{piece: piece, at: at}}
}

// SnapToSquares moves the pieces that are dragged or sliding onto the nearest squares. A
// picture of that is mostly cached already, and one between squares never is.
func (s *Scene) SnapToSquares() {
	for i := range s.floating {
		f := &s.floating[i]
		nearest := f.at.Add(image.Pt(squareUnits/2, squareUnits/2)).Div(squareUnits)
		f.at = nearest.Mul(squareUnits)
		if sq := squareIn(nearest.X, nearest.Y, s.Flipped); s.Pieces[sq].Role == rules.NoRole && !s.Targets.Has(sq) {
			s.place(sq, f.piece, f.hidden)
			*f = floatingPiece{}
		}
	}
}

// isBetweenSquares reports whether a floating piece is off the middle of a square.
func isBetweenSquares(f vectorart.Floating) bool { return f.Right != 0 || f.Down != 0 }

// floatingOver returns the floating pieces that cover any of a square's picture.
func (s *Scene) floatingOver(sq rules.Square) (over [2]vectorart.Floating) {
	reach := image.Rect(1-squareUnits, 1-squareUnits, squareUnits, squareUnits)
	for i, f := range s.floating {
		if f.piece.Role == rules.NoRole {
			continue
		}
		if offset := f.at.Sub(s.corner(sq)); offset.In(reach) {
			over[i] = vectorart.Floating{Piece: f.piece, Hidden: f.hidden, Right: int8(offset.X), Down: int8(offset.Y)}
		}
	}
	return over
}

// drawFloatingPieces draws them over a text board, at the nearest whole cells.
func (d drawing) drawFloatingPieces() {
	nearest := func(units int) int { return (units + squareUnits/2) / squareUnits }
	for _, f := range d.scene.floating {
		if f.piece.Role == rules.NoRole {
			continue
		}
		b := d.layout.box(0, 0)
		b.x += nearest(f.at.X * d.layout.cols)
		if _, rowsBetween := d.layout.border(); rowsBetween > 0 { // A piece cannot stand on a border.
			b.y += nearest(f.at.Y) * d.layout.rows
		} else {
			b.y += nearest(f.at.Y * d.layout.rows)
		}
		if d.layout.style == spriteStyle {
			d.drawFloatingSprite(f, b)
			continue
		}
		middle := d.grid.at(b.middle())
		*middle = d.look.pieceCell(f.piece, d.fillAt(b.middle()))
	}
}

// drawFloatingSprite draws a large piece, and lets what is around it show through.
func (d drawing) drawFloatingSprite(f floatingPiece, b box) {
	sprite, colors := d.look.pieceSprite(f.piece, f.hidden && d.look.fadesGhosts(), b.height)
	for y, row := range sprite {
		for x, c := range row {
			if c.Char == ' ' && c.Background == pieceart.Clear {
				continue
			}
			colors[pieceart.Clear] = d.fillAt(b.x+x, b.y+y)
			d.grid.set(b.x+x, b.y+y, c.Char, colors[c.Foreground], colors[c.Background])
		}
	}
}

// fillAt returns the colour of the square that a cell belongs to.
func (d drawing) fillAt(x, y int) *paint {
	sq := squareIn((x-d.layout.gutter())/d.layout.cols, y/d.layout.rows, d.scene.Flipped)
	return d.look.paintsOf(d.scene, sq).fill
}
