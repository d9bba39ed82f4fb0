package boardview

import (
	"cmp"
	"image"

	"errant/play/boardscene"
	"errant/rules"
	"errant/themes/vectorart"
)

// drawShapes draws the annotator's shapes on a text board, as coloured signs: a ring on
// both sides of a marked square, and the direction on each square of an arrow.
func (d drawing) drawShapes() {
	for shape := range d.scene.Shapes.All() {
		paints := d.look.shapes[shape.Kind-vectorart.Green]
		if shape.From == shape.To {
			b := d.layout.box(shape.From.X, shape.From.Y)
			_, y := b.middle()
			d.putSign(b.x, y, d.look.signs.ring, paints)
			d.putSign(b.x+b.width-1, y, d.look.signs.ring, paints)
			continue
		}
		at := shape.From
		var step image.Point
		for _, corner := range shape.Route()[1:] {
			step = image.Pt(cmp.Compare(corner.X, at.X), cmp.Compare(corner.Y, at.Y))
			for ; at != corner; at = at.Add(step) {
				d.drawDirection(at, step, paints)
			}
		}
		d.drawDirection(at, step, paints)
	}
}

// drawDirection draws an arrow's sign in the middle of a square or, if that is taken, beside it.
func (d drawing) drawDirection(square, step image.Point, paints squarePaints) {
	b := d.layout.box(square.X, square.Y)
	x, y := b.middle()
	hasPiece := d.scene.Pieces[boardscene.SquareIn(square.X, square.Y, d.scene.Flipped)].Role != rules.NoRole
	isBlank := d.grid.at(x, y).char == ' ' || d.grid.at(x, y).char == '.'
	switch {
	case hasPiece && d.layout.style == spriteStyle:
		x, y = b.x+b.width-1, b.y
	case hasPiece || !isBlank:
		x = b.x + b.width - 1
	}
	d.putSign(x, y, d.look.signs.directions[step.Y+1][step.X+1], paints)
}

// putSign draws a shape's sign, unless that would hide the cursor or the selection.
func (d drawing) putSign(x, y int, sign rune, paints squarePaints) {
	switch d.grid.at(x, y).char {
	case cursorBrackets[0], cursorBrackets[1], selectedBrackets[0], selectedBrackets[1]:
	default:
		d.grid.set(x, y, sign, paints.mark, paints.fill)
	}
}
