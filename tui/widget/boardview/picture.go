package boardview

import (
	"image"
	"math"

	"errant/rules"
	"errant/themes"
	"errant/tui/terminal"
	"errant/tui/widget/vectorart"
)

// The side of a square, in pixels. Smaller pieces are harder to read than the
// font's, and larger ones only cost more to send.
const smallestSquare, largestSquare = 16, 256

// pictures is what a look needs to draw its boards as pictures.
type pictures struct {
	palette *themes.Palette
	colors  vectorart.Colors
	cell    terminal.CellSize
	insets  *InlinePictures
	marks   bool
}

// WithPictures returns the look for one terminal that shows pictures, in cells
// of this size. Its boards have a tile for each square, over blank text.
func (l *Look) WithPictures(theme *themes.Theme, cell terminal.CellSize, insets *InlinePictures) *Look {
	const mostRows = 9
	look := *l
	look.pictures = &pictures{theme.Palette(themes.TrueColor), vectorart.ColorsOf(theme), cell, insets, l.options.Marks}
	look.layouts = nil
	for rows := min(mostRows, largestSquare/cell.Height); look.picturesIn(rows); rows-- {
		look.layouts = append(look.layouts, look.pictures.layout(rows))
	}
	return &look
}

// layout makes a square of whole cells, so that a click is never in doubt.
func (p *pictures) layout(rows int) layout {
	return layout{pictured, (rows*p.cell.Height + p.cell.Width/2) / p.cell.Width, rows}
}

// add draws a square, as a picture or as text.
func (d drawing) add(board *Board, sq rules.Square, b box) {
	if d.layout.style == pictured {
		board.Tiles = append(board.Tiles, d.look.pictures.tile(d.scene, sq, b))
	} else {
		d.square(sq, b)
	}
}

// tile is the picture of a square, for the cells of a box.
func (p *pictures) tile(s *Scene, sq rules.Square, b box) terminal.Tile {
	square := vectorart.Square{
		Colors: p.colors,
		Fill:   p.palette.Square(s.pictureTint(sq), isDark(sq)),
		Piece:  s.Pieces[sq],
		Hidden: s.Hidden.Has(sq),
		Shared: s.Shared.Has(sq),
		Haze:   haze(s.Tracker[sq]),
		Cursor: s.Cursor.Has(sq),
		Target: s.Targets.Has(sq),
		Check:  s.Check.Has(sq),
	}
	if p.marks {
		square.Sign = s.pictureTint(sq)
	}
	for kind, moves := range s.arrows {
		if kind == int(vectorart.Played) && s.arrows[vectorart.Suggested] != [2]rules.Move{} {
			continue // four arrows are a tangle
		}
		for _, move := range moves {
			if move.From != move.To {
				square.Arrows.Add(vectorart.Arrow{Kind: vectorart.ArrowKind(kind), From: s.way(sq, move.From), To: s.way(sq, move.To)})
			}
		}
	}
	area := image.Rect(b.x, b.y, b.x+b.width, b.y+b.height)
	return terminal.Tile{Picture: square, Area: area, Visible: area}
}

// way is how many squares right and down lead from one to another on the screen.
func (s *Scene) way(from, to rules.Square) image.Point {
	way := image.Pt(to.File()-from.File(), from.Rank()-to.Rank())
	if s.Flipped {
		return way.Mul(-1)
	}
	return way
}

// pictureTint leaves out what a picture shows by other means.
func (s *Scene) pictureTint(sq rules.Square) themes.Tint {
	switch {
	case s.Selected.Has(sq):
		return themes.Selected
	case s.Cursor.Has(sq):
		return themes.Cursor
	case s.Hint.Has(sq) && !s.hasArrow(vectorart.Suggested, sq):
		return themes.Hint
	case s.Line.Has(sq) && s.arrows[vectorart.Checking][0] == rules.Move{}:
		return themes.CheckLine
	case s.Last.Has(sq):
		return themes.LastTurn
	}
	return themes.Plain
}

func (s *Scene) hasArrow(kind vectorart.ArrowKind, sq rules.Square) bool {
	for _, move := range s.arrows[kind] {
		if move.From != move.To && (move.From == sq || move.To == sq) {
			return true
		}
	}
	return false
}

// haze turns a share of the placements into a density, in a few steps so that
// a small change of the odds sends no picture. Most shares are small, and the
// root spreads them out. Only certainty gives 1.
func haze(share float64) float64 {
	const steps = 6
	if share >= 1 {
		return 1
	}
	return math.Ceil(math.Sqrt(share)*(steps-1)) / steps
}
