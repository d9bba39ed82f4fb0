package boardview

import (
	"image"

	"errant/play/boardscene"
	"errant/rules"
	"errant/themes/vectorart"
	"errant/tui/widget/pieceart"
)

// CarriedAt returns the position of a piece under the pointer, which is on a cell counted
// from the board's top left. The piece stays on the board even if the pointer leaves it.
func (b Board) CarriedAt(x, y int) image.Point {
	l := b.layout
	middleX, middleY := l.box(0, 0).middle()
	at := image.Pt((x-middleX)*vectorart.Side/l.cols, (y-middleY)*vectorart.Side/l.rows)
	if l.style == pictureStyle { // A square of an even number of cells has no middle cell.
		at = image.Pt((2*(x-l.gutter())+1-l.cols)*vectorart.Side/(2*l.cols), (2*y+1-l.rows)*vectorart.Side/(2*l.rows))
	}
	at.X = min(max(at.X, 0), 7*vectorart.Side)
	at.Y = min(max(at.Y, 0), 7*vectorart.Side)
	return at
}

// isBetweenSquares reports whether a floating piece is off the middle of a square.
func isBetweenSquares(f vectorart.Floating) bool { return f.Right != 0 || f.Down != 0 }

// drawFloatingPieces draws them over a text board, at the nearest whole cells.
func (d drawing) drawFloatingPieces() {
	nearest := func(units int) int { return (units + vectorart.Side/2) / vectorart.Side }
	for _, f := range d.scene.Floating {
		if f.Piece.Role == rules.NoRole {
			continue
		}
		b := d.layout.box(0, 0)
		b.x += nearest(f.At.X * d.layout.cols)
		if _, rowsBetween := d.layout.border(); rowsBetween > 0 { // A piece cannot stand on a border.
			b.y += nearest(f.At.Y) * d.layout.rows
		} else {
			b.y += nearest(f.At.Y * d.layout.rows)
		}
		if d.layout.style == spriteStyle {
			d.drawFloatingSprite(f, b)
			continue
		}
		middle := d.grid.at(b.middle())
		*middle = d.look.pieceCell(f.Piece, d.fillAt(b.middle()))
	}
}

// drawFloatingSprite draws a large piece, and lets what is around it show through.
func (d drawing) drawFloatingSprite(f boardscene.FloatingPiece, b box) {
	sprite, colors := d.look.pieceSprite(f.Piece, f.Hidden && d.look.fadesGhosts(), b.height)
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
	sq := boardscene.SquareIn((x-d.layout.gutter())/d.layout.cols, y/d.layout.rows, d.scene.Flipped)
	return d.look.paintsOf(d.scene, sq).fill
}
