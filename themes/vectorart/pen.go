package vectorart

import (
	"image"
	"image/color"

	"github.com/srwiley/rasterx"
)

// Side is the side of a square, in the units that a pen draws in.
const Side = 100

const middle = Side / 2

// A pen draws one square on a surface.
type pen struct {
	surface  surface
	size     image.Point // of the square, in the surface's pixels
	toPixels rasterx.Matrix2D
}

// A surface is a bitmap or an SVG document. Paths and widths are in a pen's units,
// which the matrix turns into pixels.
type surface interface {
	fill(m rasterx.Matrix2D, path rasterx.Path, ink color.RGBA)
	stroke(m rasterx.Matrix2D, path rasterx.Path, width float64, ink color.RGBA)
	fillShaded(m rasterx.Matrix2D, path rasterx.Path, lit, shade color.RGBA)
	translucent(opacity float64, paint func(surface))
	glow(ink color.RGBA, density float64)
}

func newPen(on surface, size image.Point) pen {
	return pen{surface: on, size: size, toPixels: rasterx.Identity.Scale(float64(size.X)/Side, float64(size.Y)/Side)}
}

// undistorted returns a pen that keeps true proportions around the middle, since
// a square made of whole cells is seldom exactly square.
func (p pen) undistorted() pen {
	const widthAllowance = 1.1 // No piece is as wide as its square.
	w, h := float64(p.size.X), float64(p.size.Y)
	scale := min(w*widthAllowance, h) / Side
	p.toPixels = rasterx.Identity.Translate(w/2, h/2).Scale(scale, scale).Translate(-middle, -middle)
	return p
}

// shifted returns a pen that draws further right and down, by shares of the square's
// width and height that are given in units.
func (p pen) shifted(right, down int8) pen {
	shift := rasterx.Identity.Translate(float64(p.size.X*int(right))/Side, float64(p.size.Y*int(down))/Side)
	p.toPixels = shift.Mult(p.toPixels)
	return p
}

// moved returns a pen that draws at another scale, with the middle of the square at x, y.
func (p pen) moved(x, y, scaleX, scaleY float64) pen {
	p.toPixels = p.toPixels.Translate(x, y).Scale(scaleX, scaleY).Translate(-middle, -middle)
	return p
}

func (p pen) fill(path rasterx.Path, ink color.RGBA) { p.surface.fill(p.toPixels, path, ink) }

// stroke draws a line with round ends.
func (p pen) stroke(path rasterx.Path, width float64, ink color.RGBA) {
	p.surface.stroke(p.toPixels, path, width, ink)
}

// shadowWidth is how far the lit part of a shaded shape is shifted.
const shadowWidth = 6

// fillShaded fills a shape as if it were round and lit from the left. The lit part
// is where the shape overlaps a copy of itself shifted to the left.
func (p pen) fillShaded(path rasterx.Path, lit, shade color.RGBA) {
	p.surface.fillShaded(p.toPixels, path, lit, shade)
}

// translucent draws on a separate layer and then blends that in, so that
// overlapping parts are no denser than the rest.
func (p pen) translucent(opacity float64, paint func(pen)) {
	p.surface.translucent(opacity, func(layer surface) {
		paint(pen{surface: layer, size: p.size, toPixels: p.toPixels})
	})
}

// glow lays a colour on the middle, fading to nothing at the edges of the square.
func (p pen) glow(ink color.RGBA, density float64) { p.surface.glow(ink, density) }

// A glow fades between these distances, where 1 is from the middle to an edge.
const glowCore, glowRim = 0.2, 1.25

// glowAt returns the density of a glow at a distance from the middle.
func glowAt(distance, density float64) float64 {
	t := min(max((glowRim-distance)/(glowRim-glowCore), 0), 1)
	return density * t * t * (3 - 2*t) // the smoothstep curve
}

type point struct{ x, y float64 }

func pt(x, y float64) point { return point{x: x, y: y} }

func polyline(points ...point) (path rasterx.Path) {
	path.Start(rasterx.ToFixedP(points[0].x, points[0].y))
	for _, p := range points[1:] {
		path.Line(rasterx.ToFixedP(p.x, p.y))
	}
	return path
}

func polygon(points ...point) rasterx.Path {
	path := polyline(points...)
	path.Stop(true)
	return path
}

func circle(radius float64) (path rasterx.Path) {
	rasterx.AddCircle(middle, middle, radius, &path)
	return path
}

// mix blends a share of one opaque colour into another.
func mix(from, to color.RGBA, share float64) color.RGBA {
	channel := func(a, b uint8) uint8 { return uint8(float64(a) + share*(float64(b)-float64(a)) + 0.5) }
	return color.RGBA{R: channel(from.R, to.R), G: channel(from.G, to.G), B: channel(from.B, to.B), A: 255}
}
