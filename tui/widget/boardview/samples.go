package boardview

import (
	"errant/rules"
	"errant/themes"
)

// Piece returns a piece on a square of its own, three columns wide, for a legend or a chooser.
func (l *Look) Piece(p rules.Piece) string {
	const sq = rules.Square(1)
	return l.sample(&Scene{Pieces: [64]rules.Piece{sq: p}}, sq)
}

// Tray returns a row of pieces, such as those captured, in 2×len(pieces)+1 columns or none.
func (l *Look) Tray(pieces []rules.Piece) string {
	if len(pieces) == 0 {
		return ""
	}
	if l.picturesIn(1) {
		return l.pictureTray(pieces)
	}
	gap := cell{char: ' ', background: l.squares[themes.Plain][0].fill}
	cells := []cell{gap}
	for _, p := range pieces {
		cells = append(cells, l.figure(p, gap.background), gap)
	}
	return string(appendCells(nil, cells))
}

func (l *Look) sample(s *Scene, sq rules.Square) string {
	if l.pictures != nil {
		return l.inset(s, compact.cols, 1, sq)[0]
	}
	d := drawing{l, s, compact, newCanvas(compact.cols, compact.rows)}
	d.square(sq, box{0, 0, compact.cols, compact.rows})
	return d.canvas.lines()[0]
}

// Portraits draws up to eight pieces side by side on squares of their own, as large as
// they can be in so many rows. It returns nil if this look has no drawings that small.
func (l *Look) Portraits(rows int, pieces ...rules.Piece) []string {
	if l.picturesIn(rows) {
		return l.picturePortraits(rows, pieces)
	}
	for _, layout := range l.layouts {
		if layout.style != drawn || layout.rows > rows {
			continue
		}
		d := drawing{l, &Scene{}, layout, newCanvas(len(pieces)*layout.cols, layout.rows)}
		for file, piece := range pieces {
			sq := rules.SquareAt(file, 1)
			d.scene.Pieces[sq] = piece
			d.square(sq, box{file * layout.cols, 0, layout.cols, layout.rows})
		}
		return d.canvas.lines()
	}
	return nil
}

// IsDrawn reports whether the board that fits this much room has large drawn pieces.
func (l *Look) IsDrawn(width, height int) bool {
	layout := l.fit(width, height)
	return layout.style == drawn || layout.style == pictured && layout.rows > 2
}
