// Package vectorart draws the squares of a board as pictures, at any size: the
// pieces of pieces.svg in a theme's colours, the marks, the tracker's haze and
// the arrows.
package vectorart

import (
	"image"
	"image/draw"

	"errant/rules"
	"errant/themes"
)

// Square is all that one square shows. Equal squares give equal pictures.
type Square struct {
	Colors Colors
	Fill   themes.Color
	// Sign is a tint to be told by a shape as well, for those who cannot tell its colour.
	Sign themes.Tint

	Piece  rules.Piece
	Hidden bool // it is a ghost that its opponent cannot see
	Shared bool // a ghost of the other side is here too
	// Haze is how likely an unseen enemy ghost is to be here, from 0 to 1.
	Haze float64

	Cursor, Target, Check bool
	Arrows                Arrows
}

const (
	outlineWidth = 3
	detailWidth  = 2.4
)

// Draw returns the square as a picture of so many pixels.
func (s Square) Draw(size image.Point) *image.RGBA {
	p := newPen(size)
	draw.Draw(p.image, p.image.Rect, image.NewUniform(s.Fill), image.Point{}, draw.Src)
	isEmpty := s.Piece.Role == rules.NoRole
	if s.Haze > 0 {
		p.glow(s.Colors.haze, s.Haze)
	}
	if s.Haze == 1 && isEmpty {
		s.phantom(p.upright())
	}
	if s.Check {
		p.glow(s.Colors.check, 1)
	}
	s.sign(p)
	if s.Target {
		p.translucent(0.6, s.target)
	}
	s.arrows(p, Played)
	s.pieces(p.upright())
	s.arrows(p, Checking)
	s.arrows(p, Suggested)
	if s.Cursor {
		s.cursor(p)
	}
	return p.image
}

func (s Square) arrows(p pen, kind ArrowKind) {
	for _, arrow := range s.Arrows {
		if arrow.Kind == kind && arrow.From != arrow.To {
			arrow.draw(p, s.Colors)
		}
	}
}

func (s Square) pieces(p pen) {
	if s.Shared {
		s.hidden(p.moved(63, 39, -0.76, 0.76), s.Colors.sides[s.Piece.Color.Other()])
		p = p.moved(38, 61, 0.76, 0.76)
	}
	if ink := s.Colors.sides[s.Piece.Color]; s.Hidden {
		s.hidden(p, ink)
	} else {
		s.figure(p, s.Piece.Role, ink)
	}
}

// hidden is a ghost that the square shows through. Its eyes stay bright, or a
// black one would be lost on a dark square.
func (s Square) hidden(p pen, ink inks) {
	const opacity = 0.6
	p.translucent(opacity, func(p pen) { s.figure(p, rules.Ghost, ink) })
	for _, part := range drawings()[rules.Ghost.String()] {
		if part.Class == spot {
			p.fill(part.Shape.Path, ink.detail)
		}
	}
}

// phantom is a ghost that cannot be seen, but must be there.
func (s Square) phantom(p pen) {
	c := s.Colors
	p.translucent(0.75, func(p pen) {
		s.figure(p, rules.Ghost, inks{c.haze, mix(c.haze, c.dark, 0.2), c.pale, c.pale})
	})
}

func (s Square) figure(p pen, role rules.Role, ink inks) {
	for _, part := range drawings()[role.String()] {
		switch path := part.Shape.Path; part.Class {
		case body:
			p.model(path, ink.lit, ink.shade)
			p.stroke(path, outlineWidth, ink.outline)
		case gold:
			p.model(path, s.Colors.crown, s.Colors.crownShade)
			p.stroke(path, outlineWidth, ink.outline)
		case line:
			p.stroke(path, detailWidth, ink.detail)
		case spot:
			p.fill(path, ink.detail)
		}
	}
}

func (s Square) sign(p pen) {
	switch s.Sign {
	case themes.Selected:
		p.stroke(polygon(point{3, 3}, point{97, 3}, point{97, 97}, point{3, 97}), 7, s.Colors.dark)
	case themes.Hint:
		p.stroke(circle(45), 5, s.Colors.dark)
	case themes.LastTurn:
		p.fill(polygon(point{0, 0}, point{16, 0}, point{16, 16}, point{0, 16}), s.Colors.dark)
		p.fill(polygon(point{100, 100}, point{84, 100}, point{84, 84}, point{100, 84}), s.Colors.dark)
	}
}

// target is a dot on an empty square, and fills the corners around a piece.
func (s Square) target(p pen) {
	if s.Piece.Role == rules.NoRole {
		p.upright().fill(circle(15), s.Colors.spot)
		return
	}
	eachCorner(p, func(p pen) { p.fill(polygon(point{0, 0}, point{28, 0}, point{0, 28}), s.Colors.spot) })
}

func (s Square) cursor(p pen) {
	bracket := polyline(point{6, 26}, point{6, 6}, point{26, 6})
	eachCorner(p, func(p pen) {
		p.stroke(bracket, 9, s.Colors.dark)
		p.stroke(bracket, 5, s.Colors.pale)
	})
}

// eachCorner mirrors a drawing in the top left corner into all four.
func eachCorner(p pen, paint func(pen)) {
	for _, mirror := range []point{{1, 1}, {-1, 1}, {1, -1}, {-1, -1}} {
		paint(p.moved(50, 50, mirror.x, mirror.y))
	}
}
