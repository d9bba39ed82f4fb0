package boardview

import (
	"errant/play/boardscene"
	"errant/rules"
	"errant/tui/widget/pieceart"
)

// Render draws the largest board that fits in so many cells, or the smallest board if none fits.
func (l *Look) Render(scene boardscene.Scene, width, height int) Board {
	return l.Redraw(Board{}, &scene, width, height)
}

// Redraw is like Render, but saves memory by reusing the unchanged lines of a previous board.
func (l *Look) Redraw(previous Board, scene *boardscene.Scene, width, height int) Board {
	layout := l.largestLayout(width, height)
	board := Board{layout: layout, flipped: scene.Flipped}
	board.Width, board.Height = layout.size()
	d := drawing{look: l, scene: scene, layout: layout, grid: newGrid(board.Width, board.Height)}
	for row := range 8 {
		for col := range 8 {
			sq, cells := boardscene.SquareIn(col, row, scene.Flipped), layout.box(col, row)
			if layout.style == pictureStyle {
				board.Tiles = append(board.Tiles, l.pictures.tile(scene, sq, cells))
			} else {
				d.drawSquare(sq, cells)
			}
		}
	}
	switch layout.style {
	case halfBlockStyle:
		d.drawHalfBlocks()
	case gridLineStyle:
		d.drawGridLines()
	}
	if layout.style != pictureStyle {
		d.drawShapes()
		d.drawFloatingPieces()
	}
	d.drawCoordinates(board.Height - 1)
	board.Lines = d.grid.render(previous.Lines...)
	return board
}

// A drawing is a text board that is being drawn.
type drawing struct {
	look   *Look
	scene  *boardscene.Scene
	layout layout
	grid   *grid
}

// drawSquare fills a square's cells, and draws its piece and its marks.
func (d drawing) drawSquare(sq rules.Square, b box) {
	paints, marks := d.look.paintsOf(d.scene, sq), d.look.marksOf(d.scene, sq)
	for y := range b.height {
		for x := range b.width {
			d.grid.set(b.x+x, b.y+y, ' ', paints.mark, paints.fill)
		}
	}
	piece := d.scene.Pieces[sq]
	middle := d.grid.at(b.middle())
	isHidden := marks.badge == hiddenBrackets
	switch {
	case marks.isEmpty && marks.middle == ' ' && paints.fill == nil && boardscene.IsDark(sq):
		middle.char = '.' // Without colour, this marks the dark squares.
	case marks.hasDeducedGhost:
		d.drawDeducedGhost(marks.middle, b, paints.fill)
	case marks.isEmpty:
		middle.char = marks.middle
	case d.layout.style == spriteStyle:
		isFaded := isHidden && d.look.fadesGhosts()
		sprite, colors := d.look.pieceSprite(piece, isFaded, b.height)
		colors[pieceart.Clear] = paints.fill
		d.drawSprite(sprite, b, colors)
		if isFaded {
			marks.badge = brackets{}
		}
	default:
		*middle = d.look.pieceCell(piece, paints.fill)
		if isHidden && middle.background == paints.fill {
			paints.mark = middle.foreground // The brackets then look like part of the piece.
		}
	}
	if d.layout.style == spriteStyle {
		d.drawMarksAroundSprite(marks, b, paints)
	} else {
		d.drawMarksAroundCharacter(marks, b, paints)
	}
}

// drawDeducedGhost draws a hidden enemy ghost that is certain to be on the square,
// with the tracker's sign unless that is a space.
func (d drawing) drawDeducedGhost(sign rune, b box, square *paint) {
	look := d.look
	middle := d.grid.at(b.middle())
	switch {
	case d.layout.style == spriteStyle && look.deducedGhost != look.sides[rules.Black].body:
		d.drawSprite(pieceart.Solid(rules.Ghost, b.height), b,
			spritePaints{pieceart.Clear: square, pieceart.Body: look.deducedGhost, pieceart.Detail: square})
		if sign != ' ' {
			d.grid.set(b.x+b.width/2, b.y+b.height-2, sign, look.onDeducedGhost, look.deducedGhost)
		}
	case sign == ' ' && look.options.Pieces != Letters:
		*middle = cell{char: glyphs[rules.Ghost].solid, foreground: look.deducedGhost, background: square}
	default:
		middle.char = sign
	}
}

// drawMarksAroundCharacter draws up to two pairs of brackets beside a piece that is one character.
func (d drawing) drawMarksAroundCharacter(m marks, b box, paints squarePaints) {
	const widthForTwoPairs = 5
	x, y := b.middle()
	if b.width < widthForTwoPairs {
		d.drawBrackets(m.mergedPair(), x, y, 1, paints)
		return
	}
	inner, outer := m.twoPairs()
	if inner == (brackets{}) && m.isEmpty {
		inner, outer = outer, inner
	}
	d.drawBrackets(inner, x, y, 1, paints)
	d.drawBrackets(outer, x, y, 2, paints)
}

// drawMarksAroundSprite draws the marks at the edges of the square, clear of a large piece.
func (d drawing) drawMarksAroundSprite(m marks, b box, paints squarePaints) {
	x, y := b.middle()
	distance := b.width / 2
	targetPaints := spritePaints{pieceart.Clear: paints.fill, pieceart.Body: d.look.targetDot}
	switch m.middle {
	case d.look.signs.target:
		d.drawSprite(pieceart.Dot(b.height), b, targetPaints)
	case d.look.signs.try:
		d.drawSprite(pieceart.Cross(b.height), b, targetPaints)
	}
	if m.badge == royalBrackets {
		m.badge = brackets{} // The sprite has a crown.
	}
	if len(m.states) > 0 && m.states[0] == cursorBrackets {
		m.states = m.states[1:]
		d.drawBrackets(brackets{'┏', '┓'}, x, b.y, distance, paints)
		d.drawBrackets(brackets{'┗', '┛'}, x, b.y+b.height-1, distance, paints)
	}
	if m.isEmpty {
		distance = 2
	}
	upper, lower := m.twoPairs()
	if lower == (brackets{}) {
		upper, lower = lower, upper
	}
	d.drawBrackets(upper, x, y-1, distance, paints)
	d.drawBrackets(lower, x, y, distance, paints)
}

// drawBrackets draws a pair, if there is one, at a distance on each side of a cell.
func (d drawing) drawBrackets(pair brackets, x, y, distance int, paints squarePaints) {
	if pair != (brackets{}) {
		d.grid.set(x-distance, y, pair[0], paints.mark, paints.fill)
		d.grid.set(x+distance, y, pair[1], paints.mark, paints.fill)
	}
}

// spritePaints gives a colour to each tone of a sprite.
type spritePaints [pieceart.Tones]*paint

// fadesGhosts reports whether a large hidden ghost is drawn faded, and so needs no brackets.
func (l *Look) fadesGhosts() bool { return !l.options.Marks && l.options.Pieces != Outlined }

// pieceSprite returns a large piece for a square of so many rows, and its colours but for the square's.
func (l *Look) pieceSprite(p rules.Piece, isFaded bool, rows int) (pieceart.Sprite, spritePaints) {
	side := l.sides[p.Color]
	colors := spritePaints{
		pieceart.Body:    side.body,
		pieceart.Shade:   side.shade,
		pieceart.Detail:  side.edge,
		pieceart.Outline: side.edge,
		pieceart.Crown:   l.crown,
	}
	if isFaded {
		colors[pieceart.Body] = side.shade
	}
	// If a side has no second shade, an outline in its own colour would hide its shape.
	hasOneShade := !side.outlined && side.shade == side.body
	if hasOneShade || l.options.Pieces != Outlined {
		return pieceart.Solid(p.Role, rows), colors
	}
	if p.Color == rules.Black && !side.outlined { // A pale outline would only blur it.
		colors[pieceart.Outline] = side.body
		colors[pieceart.Body] = side.shade
	}
	return pieceart.Outlined(p.Role, rows), colors
}

func (d drawing) drawSprite(sprite pieceart.Sprite, b box, colors spritePaints) {
	for y, row := range sprite {
		for x, c := range row {
			d.grid.set(b.x+x, b.y+y, c.Char, colors[c.Foreground], colors[c.Background])
		}
	}
}

// drawHalfBlocks fills the rows between the ranks. The upper half of each cell
// gets the colour of the square above, and the lower half that of the square below.
func (d drawing) drawHalfBlocks() {
	for x := d.layout.gutter(); x < d.grid.width; x++ {
		col := (x - d.layout.gutter()) / d.layout.cols
		var above *paint
		for row := range 8 {
			below := d.look.paintsOf(d.scene, boardscene.SquareIn(col, row, d.scene.Flipped)).fill
			d.grid.set(x, row*d.layout.rows, '▄', below, above)
			above = below
		}
		d.grid.set(x, 8*d.layout.rows, '▀', above, nil)
	}
}

func (d drawing) drawGridLines() {
	horizontal, vertical := '─', '│'
	crossings := [3][3]rune{{'┌', '┬', '┐'}, {'├', '┼', '┤'}, {'└', '┴', '┘'}}
	if d.look.terminal.ASCII {
		horizontal, vertical = '-', '|'
		crossings = [3][3]rune{{'+', '+', '+'}, {'+', '+', '+'}, {'+', '+', '+'}}
	}
	// Each of the nine lines is the first, an inner one or the last.
	kindOfLine := [9]int{0, 1, 1, 1, 1, 1, 1, 1, 2}
	cols, rows := d.layout.cols, d.layout.rows
	for y := range 8*rows + 1 {
		for x := range 8*cols + 1 {
			c := d.grid.at(d.layout.gutter()+x, y)
			switch {
			case x%cols == 0 && y%rows == 0:
				c.char = crossings[kindOfLine[y/rows]][kindOfLine[x/cols]]
			case y%rows == 0:
				c.char = horizontal
			case x%cols == 0:
				c.char = vertical
			}
		}
	}
}

// drawCoordinates walks the diagonal, whose squares name every file and rank.
func (d drawing) drawCoordinates(bottomRow int) {
	for i := range 8 {
		name := boardscene.SquareIn(i, i, d.scene.Flipped).String()
		x, y := d.layout.box(i, i).middle()
		d.grid.set(x, bottomRow, rune(name[0]), d.look.labels, nil)
		d.grid.set(d.layout.gutter()-2, y, rune(name[1]), d.look.labels, nil)
	}
}
