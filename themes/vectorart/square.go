// Package vectorart draws the squares of a board as bitmaps of any size, or as SVG: the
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
	// Sign is a tint that is also shown by a shape, for players who cannot tell colours apart.
	Sign themes.Tint

	Piece  rules.Piece
	Hidden bool // The piece is a ghost that its opponent cannot see
	Shared bool // A ghost of the other side is here too
	// Haze is how likely an unseen enemy ghost is to be here, from 0 to 1.
	Haze   float64
	Likely bool // The haze has a question mark

	Cursor, Target, Check bool
	Try                   bool // A pawn can try to take a hidden ghost here
	Stepper               bool // The piece is a knight that can step
	Offered               bool // The piece is one that a pawn may become
	Arrows                Arrows
	Shapes                Shapes
	Floating              [2]Floating
}

// Floating is a piece that is being dragged or is sliding, and covers part of a square.
// The zero value is none.
type Floating struct {
	Piece  rules.Piece
	Hidden bool
	// Right and Down are its distance from the middle of the square, where a whole square is Side.
	Right, Down int8
}

const (
	outlineWidth = 3
	detailWidth  = 2.4
)

// Draw returns the square as a picture of so many pixels.
func (s Square) Draw(size image.Point) *image.RGBA {
	picture := newBitmap(size)
	draw.Draw(picture.image, picture.image.Rect, image.NewUniform(s.Fill), image.Point{}, draw.Src)
	p := newPen(picture, size)
	s.drawMarks(p)
	s.drawRings(p.undistorted())
	s.drawArrows(p, Stepped)
	s.drawArrows(p, Played)
	s.drawPieces(p.undistorted())
	s.drawArrows(p, Checking)
	s.drawShapeArrows(p)
	s.drawArrows(p, Suggested)
	if s.Cursor {
		s.drawCursor(p)
	}
	for _, f := range s.Floating {
		s.drawPieceOrGhost(p.undistorted().shifted(f.Right, f.Down), f.Piece, f.Hidden)
	}
	return picture.image
}

// drawMarks draws what lies under the rings, the arrows and the piece.
func (s Square) drawMarks(p pen) {
	isEmpty := s.Piece.Role == rules.NoRole
	if s.Haze > 0 {
		p.glow(s.Colors.haze, s.Haze)
	}
	if s.Haze == 1 && isEmpty {
		s.drawDeducedGhost(p.undistorted())
	}
	if s.Check {
		p.glow(s.Colors.check, 1)
	}
	s.drawSign(p)
	if s.Target {
		p.translucent(0.6, s.drawTarget)
	}
	if s.Try {
		s.drawTry(p.undistorted())
	}
	if s.Likely {
		s.drawQuestionMark(p.undistorted())
	}
	if s.Stepper {
		p.undistorted().stroke(circle(44), 8, s.Colors.stepper)
	}
	if s.Offered {
		p.translucent(0.7, func(p pen) { p.undistorted().fill(circle(46), s.Colors.pale) })
	}
}

func (s Square) drawArrows(p pen, kind ArrowKind) {
	for _, arrow := range s.Arrows {
		if arrow.Kind == kind && arrow.From != arrow.To {
			arrow.draw(p, s.Colors)
		}
	}
}

func (s Square) drawPieces(p pen) {
	if s.Shared { // Draw both smaller: the other side's mirrored and behind.
		s.drawHiddenGhost(p.moved(63, 39, -0.76, 0.76), s.Colors.sides[s.Piece.Color.Other()])
		p = p.moved(38, 61, 0.76, 0.76)
	}
	s.drawPieceOrGhost(p, s.Piece, s.Hidden)
}

func (s Square) drawPieceOrGhost(p pen, piece rules.Piece, hidden bool) {
	ink := s.Colors.sides[piece.Color]
	if hidden {
		s.drawHiddenGhost(p, ink)
	} else {
		s.drawPiece(p, piece.Role, ink)
	}
}

// drawHiddenGhost draws a translucent ghost. Its eyes stay bright, or a
// black one would be lost on a dark square.
func (s Square) drawHiddenGhost(p pen, ink pieceColors) {
	const opacity = 0.6
	p.translucent(opacity, func(p pen) { s.drawPiece(p, rules.Ghost, ink) })
	for _, part := range drawings()[rules.Ghost.String()] {
		if part.Class == spot {
			p.fill(part.Shape.Path, ink.detail)
		}
	}
}

// drawDeducedGhost draws a hidden enemy ghost that is certain to be there.
func (s Square) drawDeducedGhost(p pen) {
	c := s.Colors
	p.translucent(0.75, func(p pen) {
		s.drawPiece(p, rules.Ghost, pieceColors{lit: c.haze, shade: mix(c.haze, c.dark, 0.2), outline: c.pale, detail: c.pale})
	})
}

func (s Square) drawPiece(p pen, role rules.Role, ink pieceColors) {
	for _, part := range drawings()[role.String()] {
		path := part.Shape.Path
		switch part.Class {
		case body:
			p.fillShaded(path, ink.lit, ink.shade)
			p.stroke(path, outlineWidth, ink.outline)
		case gold:
			p.fillShaded(path, s.Colors.crown, s.Colors.crownShade)
			p.stroke(path, outlineWidth, ink.outline)
		case line:
			p.stroke(path, detailWidth, ink.detail)
		case spot:
			p.fill(path, ink.detail)
		}
	}
}

// drawSign draws a frame for the selection, a ring for a hint, or two corners for
// each half of the last turn.
func (s Square) drawSign(p pen) {
	switch s.Sign {
	case themes.Selected:
		p.stroke(polygon(pt(3, 3), pt(97, 3), pt(97, 97), pt(3, 97)), 7, s.Colors.dark)
	case themes.Hint:
		p.stroke(circle(45), 5, s.Colors.dark)
	case themes.LastTurn:
		p.fill(polygon(pt(0, 0), pt(16, 0), pt(16, 16), pt(0, 16)), s.Colors.dark)
		p.fill(polygon(pt(100, 100), pt(84, 100), pt(84, 84), pt(100, 84)), s.Colors.dark)
	case themes.KnightStep:
		p.fill(polygon(pt(100, 0), pt(78, 0), pt(100, 22)), s.Colors.dark)
		p.fill(polygon(pt(0, 100), pt(22, 100), pt(0, 78)), s.Colors.dark)
	}
}

// drawTry draws a cross.
func (s Square) drawTry(p pen) {
	p.stroke(polyline(pt(35, 35), pt(65, 65)), 9, s.Colors.targetDot)
	p.stroke(polyline(pt(65, 35), pt(35, 65)), 9, s.Colors.targetDot)
}

// drawQuestionMark draws one in the middle of the square or, if that is in use, in a corner.
func (s Square) drawQuestionMark(p pen) {
	if s.Piece.Role != rules.NoRole || s.Target || s.Try {
		p = p.moved(84, 20, 0.55, 0.55)
	}
	hook := polyline(pt(38, 39), pt(41, 31), pt(50, 27), pt(59, 31), pt(62, 39), pt(58, 47), pt(50, 53), pt(50, 58))
	dot := polyline(pt(50, 72), pt(50, 73))
	p.stroke(hook, 12, s.Colors.dark)
	p.stroke(dot, 13, s.Colors.dark)
	p.stroke(hook, 7, s.Colors.pale)
	p.stroke(dot, 8, s.Colors.pale)
}

// drawTarget draws a dot on an empty square, or fills the corners around a piece.
func (s Square) drawTarget(p pen) {
	if s.Piece.Role == rules.NoRole {
		p.undistorted().fill(circle(15), s.Colors.targetDot)
		return
	}
	eachCorner(p, func(p pen) { p.fill(polygon(pt(0, 0), pt(28, 0), pt(0, 28)), s.Colors.targetDot) })
}

func (s Square) drawCursor(p pen) {
	bracket := polyline(pt(6, 26), pt(6, 6), pt(26, 6))
	eachCorner(p, func(p pen) {
		p.stroke(bracket, 9, s.Colors.dark)
		p.stroke(bracket, 5, s.Colors.pale)
	})
}

// eachCorner mirrors a drawing in the top left corner into all four.
func eachCorner(p pen, paint func(pen)) {
	for _, mirror := range []point{pt(1, 1), pt(-1, 1), pt(1, -1), pt(-1, -1)} {
		paint(p.moved(middle, middle, mirror.x, mirror.y))
	}
}
