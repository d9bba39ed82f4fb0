package vectorart

import (
	"image"
	"math"
	"slices"
)

// An ArrowKind is what an arrow says.
type ArrowKind uint8

// The kinds of arrow.
const (
	Played     ArrowKind = iota // half of the last turn
	Checking                    // from a piece to the one that it checks
	Suggested                   // a hint, or a better move
	ArrowKinds                  // how many there are
)

// An Arrow joins two squares, counted right and down from the one being drawn.
// The zero value is none.
type Arrow struct {
	Kind     ArrowKind
	From, To image.Point
}

// Arrows are those that cross one square. There is room for two of each kind.
type Arrows [2 * ArrowKinds]Arrow

// Add adds an arrow if it crosses the square.
func (arrows *Arrows) Add(a Arrow) {
	if free := slices.Index(arrows[:], Arrow{}); free >= 0 && a.crosses() {
		arrows[free] = a
	}
}

// route is the squares where the arrow starts, bends and ends. A knight's goes
// the long way first.
func (a Arrow) route() []image.Point {
	switch d := a.To.Sub(a.From); {
	case d.X == 0, d.Y == 0, d.X*d.X == d.Y*d.Y:
		return []image.Point{a.From, a.To}
	case d.X*d.X > d.Y*d.Y:
		return []image.Point{a.From, {a.To.X, a.From.Y}, a.To}
	}
	return []image.Point{a.From, {a.From.X, a.To.Y}, a.To}
}

func (a Arrow) crosses() bool {
	route := a.route()
	for i, to := range route[1:] {
		from := route[i]
		if min(from.X, to.X) > 0 || max(from.X, to.X) < 0 || min(from.Y, to.Y) > 0 || max(from.Y, to.Y) < 0 {
			continue
		}
		// A diagonal also clips the corners of the squares beside it.
		if aside := from.X*from.X - from.Y*from.Y; from.X == to.X || from.Y == to.Y || max(aside, -aside) <= distance(from) {
			return true
		}
	}
	return false
}

// distance is how many steps along ranks and files lead to a square.
func distance(p image.Point) int { return max(p.X, -p.X) + max(p.Y, -p.Y) }

// Each kind's widths, how far from the middles of its squares it starts and
// stops, and its opacity. The last turn is always there, so it is the faintest.
var arrowStyles = [ArrowKinds]struct{ shaft, head, start, stop, opacity float64 }{
	Played:    {9, 30, 0, 34, 0.7},
	Checking:  {10, 32, 36, 30, 0.9},
	Suggested: {14, 40, 30, 10, 0.88},
}

func (a Arrow) draw(p pen, colors Colors) {
	const rim = 4
	style := arrowStyles[a.Kind]
	var shaft []point
	for _, sq := range a.route() {
		shaft = append(shaft, point{float64(100*sq.X + 50), float64(100*sq.Y + 50)})
	}
	last := len(shaft) - 1
	shaft[0] = shaft[0].towards(shaft[1], style.start)
	tip := shaft[last].towards(shaft[last-1], style.stop)
	neck := tip.towards(shaft[last-1], 0.85*style.head)
	across := point{neck.x + tip.y - neck.y, neck.y - tip.x + neck.x}
	head := polygon(tip, neck.towards(across, style.head/2), neck.towards(across, -style.head/2))
	shaft[last] = neck

	ink := colors.arrows[a.Kind]
	p.translucent(style.opacity, func(p pen) {
		edge := mix(ink, colors.dark, 0.7)
		p.stroke(polyline(shaft...), style.shaft+rim, edge)
		p.stroke(head, rim, edge)
		p.stroke(polyline(shaft...), style.shaft, ink)
		p.fill(head, ink)
	})
}

// towards is the point so far on the way to another.
func (p point) towards(other point, length float64) point {
	dx, dy := other.x-p.x, other.y-p.y
	share := length / math.Hypot(dx, dy)
	return point{p.x + share*dx, p.y + share*dy}
}
