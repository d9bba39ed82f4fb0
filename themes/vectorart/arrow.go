package vectorart

import (
	"image"
	"math"
	"slices"
)

// An ArrowKind is what an arrow means.
type ArrowKind uint8

// The kinds of arrow.
const (
	Stepped   ArrowKind = iota // the knight step of the last turn
	Played                     // the move that followed it
	Checking                   // from a piece to the one that it checks
	Suggested                  // a hint, or a better move
	Green                      // an annotator's, in the order of saves.ShapeColor
	Red
	Yellow
	Blue
	ArrowKinds // how many there are
)

// An Arrow joins two squares, counted right and down from the one being drawn.
// The zero value is none.
type Arrow struct {
	Kind     ArrowKind
	From, To image.Point
}

// Arrows are those that cross one square. There is room for a turn, a double check and a hint.
type Arrows [6]Arrow

// Add adds an arrow if it crosses the square.
func (arrows *Arrows) Add(a Arrow) {
	if free := slices.Index(arrows[:], Arrow{}); free >= 0 && a.crosses() {
		arrows[free] = a
	}
}

// Route returns the squares where the arrow starts, bends and ends. A knight's
// arrow takes the longer leg first.
func (a Arrow) Route() []image.Point {
	d := a.To.Sub(a.From)
	switch {
	case d.X == 0, d.Y == 0, d.X*d.X == d.Y*d.Y:
		return []image.Point{a.From, a.To}
	case d.X*d.X > d.Y*d.Y:
		return []image.Point{a.From, image.Pt(a.To.X, a.From.Y), a.To}
	}
	return []image.Point{a.From, image.Pt(a.From.X, a.To.Y), a.To}
}

// crosses reports whether the arrow touches the square being drawn, which is at 0,0.
func (a Arrow) crosses() bool {
	route := a.Route()
	for i, to := range route[1:] {
		from := route[i]
		if min(from.X, to.X) > 0 || max(from.X, to.X) < 0 || min(from.Y, to.Y) > 0 || max(from.Y, to.Y) < 0 {
			continue
		}
		// A diagonal also clips the corners of the squares beside it.
		isStraight := from.X == to.X || from.Y == to.Y
		if isStraight || abs(abs(from.X)-abs(from.Y)) <= 1 {
			return true
		}
	}
	return false
}

func abs(n int) int { return max(n, -n) }

// arrowStyles gives each kind's widths, how far from the middles of its squares it
// starts and stops, and its opacity.
// The last turn is always shown, so it is the faintest.
var arrowStyles = [ArrowKinds]arrowStyle{
	Stepped:   {shaft: 9, head: 30, start: 0, stop: 34, opacity: 0.7},
	Played:    {shaft: 9, head: 30, start: 0, stop: 34, opacity: 0.7},
	Checking:  {shaft: 10, head: 32, start: 36, stop: 30, opacity: 0.9},
	Suggested: {shaft: 14, head: 40, start: 30, stop: 10, opacity: 0.88},
	Green:     annotatorStyle,
	Red:       annotatorStyle,
	Yellow:    annotatorStyle,
	Blue:      annotatorStyle,
}

type arrowStyle struct{ shaft, head, start, stop, opacity float64 }

var annotatorStyle = arrowStyle{shaft: 12, head: 36, start: 30, stop: 10, opacity: 0.85}

func (a Arrow) draw(p pen, colors Colors) {
	const outline = 4 // its width
	const headLengthPerWidth = 0.85
	style := arrowStyles[a.Kind]
	var shaft []point
	for _, sq := range a.Route() {
		shaft = append(shaft, pt(float64(Side*sq.X+middle), float64(Side*sq.Y+middle)))
	}
	last := len(shaft) - 1
	shaft[0] = shaft[0].towards(shaft[1], style.start)
	tip := shaft[last].towards(shaft[last-1], style.stop)
	neck := tip.towards(shaft[last-1], headLengthPerWidth*style.head)
	across := pt(neck.x+tip.y-neck.y, neck.y-tip.x+neck.x) // at a right angle to the shaft
	head := polygon(tip, neck.towards(across, style.head/2), neck.towards(across, -style.head/2))
	shaft[last] = neck

	ink := colors.arrows[a.Kind]
	p.translucent(style.opacity, func(p pen) {
		edge := mix(ink, colors.dark, 0.7)
		p.stroke(polyline(shaft...), style.shaft+outline, edge)
		p.stroke(head, outline, edge)
		p.stroke(polyline(shaft...), style.shaft, ink)
		p.fill(head, ink)
	})
}

// towards returns the point at a given distance from p, in the direction of another.
func (p point) towards(other point, length float64) point {
	dx, dy := other.x-p.x, other.y-p.y
	share := length / math.Hypot(dx, dy)
	return pt(p.x+share*dx, p.y+share*dy)
}
