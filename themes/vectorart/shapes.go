package vectorart

import (
	"image"
	"iter"
)

// Shapes is a list of the arrows and rings that an annotator has drawn. A ring is an arrow
// that ends where it starts. It is packed into a string, so that it may be of any length
// and a [Square] can still be compared. The zero value is empty.
type Shapes string

const packedSize = 5 // the kind, and two points

// Add appends a shape, whose points must be within a board's width of the origin.
func (s *Shapes) Add(a Arrow) {
	*s += Shapes([]byte{byte(a.Kind), byte(a.From.X), byte(a.From.Y), byte(a.To.X), byte(a.To.Y)})
}

// All returns the shapes in the order in which they were added.
func (s Shapes) All() iter.Seq[Arrow] {
	return func(yield func(Arrow) bool) {
		for rest := s; rest != ""; rest = rest[packedSize:] {
			from := image.Pt(int(int8(rest[1])), int(int8(rest[2])))
			to := image.Pt(int(int8(rest[3])), int(int8(rest[4])))
			if !yield(Arrow{Kind: ArrowKind(rest[0]), From: from, To: to}) {
				return
			}
		}
	}
}

// Over returns the shapes that touch one square, counted from that square.
func (s Shapes) Over(square image.Point) (touching Shapes) {
	for a := range s.All() {
		a.From = a.From.Sub(square)
		a.To = a.To.Sub(square)
		if a.crosses() {
			touching.Add(a)
		}
	}
	return touching
}

// drawRings draws the rings, which lie under a piece.
func (s Square) drawRings(p pen) {
	for shape := range s.Shapes.All() {
		if shape.From == shape.To {
			ink := s.Colors.arrows[shape.Kind]
			p.stroke(circle(44), 11, mix(ink, s.Colors.dark, 0.7))
			p.stroke(circle(44), 7, ink)
		}
	}
}

func (s Square) drawShapeArrows(p pen) {
	for shape := range s.Shapes.All() {
		if shape.From != shape.To {
			shape.draw(p, s.Colors)
		}
	}
}
