package boardview

import (
	"errant/rules"
	"errant/tui/widget/pieceart"
)

// Render draws the largest board that fits in this much room, or the smallest if none does.
func (l *Look) Render(scene Scene, width, height int) Board {
	return l.Redraw(Board{}, scene, width, height)
}

// Redraw is Render, but shares the lines that an earlier board had, as most are.
func (l *Look) Redraw(earlier Board, scene Scene, width, height int) Board {
	layout := l.fit(width, height)
	width, height = layout.size()
	d := drawing{l, &scene, layout, newCanvas(width, height)}
	board := Board{Width: width, Height: height, layout: layout, flipped: scene.Flipped}
	for row := range 8 {
		for col := range 8 {
			d.add(&board, squareIn(col, row, scene.Flipped), layout.box(col, row))
		}
	}
	switch layout.style {
	case seamed:
		d.seams()
	case ruled:
		d.rules()
	}
	d.coordinates(height - 1)
	board.Lines = d.canvas.lines(earlier.Lines...)
	return board
}

// A drawing is a board being drawn.
type drawing struct {
	look   *Look
	scene  *Scene
	layout layout
	canvas *canvas
}

func (d drawing) square(sq rules.Square, b box) {
	paints, marks := d.look.paintsOf(d.scene, sq), d.look.marksOf(d.scene, sq)
	for y := range b.height {
		for x := range b.width {
			*d.canvas.at(b.x+x, b.y+y) = cell{' ', paints.mark, paints.fill}
		}
	}
	piece := d.scene.Pieces[sq]
	middle := d.canvas.at(b.middle())
	switch {
	case piece.Role == rules.NoRole && marks.middle == ' ' && paints.fill == nil && isDark(sq):
		middle.char = '.'
	case marks.isHaunted:
		d.phantom(marks.middle, b, paints.fill)
	case piece.Role == rules.NoRole:
		middle.char = marks.middle
	case d.layout.style == drawn:
		isFaded := marks.badge == hiddenPair && !d.look.options.Marks && d.look.options.Pieces != Outlined
		if d.piece(piece, isFaded, b, paints.fill); isFaded {
			marks.badge = pair{}
		}
	default:
		if *middle = d.look.figure(piece, paints.fill); marks.badge == hiddenPair && middle.background == paints.fill {
			paints.mark = middle.ink // the brackets are then a veil, and part of the piece
		}
	}
	if d.layout.style == drawn {
		d.largeMarks(marks, b, paints)
	} else {
		d.smallMarks(marks, b, paints)
	}
}

// phantom shows an enemy ghost that is certain to be there, with the tracker's sign
// unless that is blank.
func (d drawing) phantom(sign rune, b box, square *paint) {
	middle := d.canvas.at(b.middle())
	switch {
	case d.layout.style == drawn && d.look.phantom != d.look.sides[rules.Black].body:
		d.sprite(pieceart.Solid(rules.Ghost, b.height), b,
			tones{pieceart.Clear: square, pieceart.Body: d.look.phantom, pieceart.Detail: square})
		if sign != ' ' {
			*d.canvas.at(b.x+b.width/2, b.y+b.height-2) = cell{sign, d.look.onPhantom, d.look.phantom}
		}
	case sign == ' ' && d.look.options.Pieces != Letters:
		*middle = cell{glyphs[rules.Ghost].solid, d.look.phantom, square}
	default:
		middle.char = sign
	}
}

func (d drawing) smallMarks(m marks, b box, paints squarePaints) {
	x, y := b.middle()
	if b.width < 5 {
		d.pair(m.one(), x, y, 1, paints)
		return
	}
	inner, outer := m.two()
	if inner == (pair{}) && m.isEmpty {
		inner, outer = outer, inner
	}
	d.pair(inner, x, y, 1, paints)
	d.pair(outer, x, y, 2, paints)
}

// largeMarks keeps to the edges of the square, clear of a drawn piece.
func (d drawing) largeMarks(m marks, b box, paints squarePaints) {
	x, y := b.middle()
	reach := b.width / 2
	if m.middle == d.look.signs.target {
		d.sprite(pieceart.Dot(b.height), b, tones{pieceart.Clear: paints.fill, pieceart.Body: d.look.spot})
	}
	if m.badge == royalPair {
		m.badge = pair{} // it wears its crown
	}
	if len(m.states) > 0 && m.states[0] == cursorPair {
		m.states = m.states[1:]
		d.pair(pair{'┏', '┓'}, x, b.y, reach, paints)
		d.pair(pair{'┗', '┛'}, x, b.y+b.height-1, reach, paints)
	}
	if m.isEmpty {
		reach = 2
	}
	inner, outer := m.two()
	if outer == (pair{}) {
		inner, outer = outer, inner
	}
	d.pair(inner, x, y-1, reach, paints)
	d.pair(outer, x, y, reach, paints)
}

func (d drawing) pair(p pair, x, y, reach int, paints squarePaints) {
	if p != (pair{}) {
		*d.canvas.at(x-reach, y) = cell{p[0], paints.mark, paints.fill}
		*d.canvas.at(x+reach, y) = cell{p[1], paints.mark, paints.fill}
	}
}

// tones gives a colour to each part of a sprite.
type tones [pieceart.Tones]*paint

func (d drawing) piece(p rules.Piece, isFaded bool, b box, square *paint) {
	side := d.look.sides[p.Color]
	colors := tones{
		pieceart.Clear:   square,
		pieceart.Body:    side.body,
		pieceart.Shade:   side.shade,
		pieceart.Detail:  side.edge,
		pieceart.Outline: side.edge,
		pieceart.Crown:   d.look.crown,
	}
	if isFaded {
		colors[pieceart.Body] = side.shade
	}
	// Where Black has no second shade, an outline would swallow its shape.
	isFlat := !side.outlined && side.shade == side.body
	if isFlat || d.look.options.Pieces != Outlined {
		d.sprite(pieceart.Solid(p.Role, b.height), b, colors)
		return
	}
	if p.Color == rules.Black && !side.outlined { // a pale rim would only blur it
		colors[pieceart.Outline], colors[pieceart.Body] = side.body, side.shade
	}
	d.sprite(pieceart.Outlined(p.Role, b.height), b, colors)
}

func (d drawing) sprite(sprite pieceart.Sprite, b box, colors tones) {
	for y, row := range sprite {
		for x, c := range row {
			*d.canvas.at(b.x+x, b.y+y) = cell{c.Char, colors[c.Ink], colors[c.Background]}
		}
	}
}

// seams fills the rows between the ranks, each half with the colour of the square that it touches.
func (d drawing) seams() {
	last := 8 * d.layout.rows
	for x := d.layout.gutter(); x < d.canvas.width; x++ {
		var above *paint
		for row := range 8 {
			col := (x - d.layout.gutter()) / d.layout.cols
			below := d.look.paintsOf(d.scene, squareIn(col, row, d.scene.Flipped)).fill
			*d.canvas.at(x, row*d.layout.rows) = cell{'▄', below, above}
			above = below
		}
		*d.canvas.at(x, last) = cell{'▀', above, nil}
	}
}

func (d drawing) rules() {
	across, down, joints := '─', '│', [3][3]rune{{'┌', '┬', '┐'}, {'├', '┼', '┤'}, {'└', '┴', '┘'}}
	if d.look.terminal.ASCII {
		across, down, joints = '-', '|', [3][3]rune{{'+', '+', '+'}, {'+', '+', '+'}, {'+', '+', '+'}}
	}
	cols, rows := d.layout.cols, d.layout.rows
	place := func(line int) int { return (line + 6) / 7 } // of the nine lines: first, inner or last
	for y := range 8*rows + 1 {
		for x := range 8*cols + 1 {
			switch c := d.canvas.at(d.layout.gutter()+x, y); {
			case x%cols == 0 && y%rows == 0:
				c.char = joints[place(y/rows)][place(x/cols)]
			case y%rows == 0:
				c.char = across
			case x%cols == 0:
				c.char = down
			}
		}
	}
}

func (d drawing) coordinates(bottom int) {
	for i := range 8 {
		name := squareIn(i, i, d.scene.Flipped).String()
		x, y := d.layout.box(i, i).middle()
		*d.canvas.at(x, bottom) = cell{char: rune(name[0]), ink: d.look.labels}
		*d.canvas.at(d.layout.gutter()-2, y) = cell{char: rune(name[1]), ink: d.look.labels}
	}
}
