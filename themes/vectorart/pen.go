package vectorart

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"github.com/srwiley/rasterx"
	"golang.org/x/image/math/fixed"
)

// Side is the side of a square, in the units that a pen draws in.
const Side = 100

const middle = Side / 2

// A pen draws on the image of one square.
type pen struct {
	image    *image.RGBA
	toPixels rasterx.Matrix2D
	*tools
}

// tools are made once for a picture: making them for each path would cost more than drawing it.
type tools struct {
	scanner      *rasterx.ScannerGV
	stroker      *rasterx.Stroker
	shape, light *image.Alpha // masks for fillShaded
}

func newPen(size image.Point) pen {
	area := image.Rectangle{Max: size}
	scanner := rasterx.NewScannerGV(size.X, size.Y, nil, area)
	return pen{
		image:    image.NewRGBA(area),
		toPixels: rasterx.Identity.Scale(float64(size.X)/Side, float64(size.Y)/Side),
		tools: &tools{
			scanner: scanner,
			stroker: rasterx.NewStroker(size.X, size.Y, scanner),
			shape:   image.NewAlpha(area),
			light:   image.NewAlpha(area),
		},
	}
}

// undistorted returns a pen that keeps true proportions around the middle, since
// a square made of whole cells is seldom exactly square.
func (p pen) undistorted() pen {
	const widthAllowance = 1.1 // No piece is as wide as its square.
	w, h := float64(p.image.Rect.Dx()), float64(p.image.Rect.Dy())
	scale := min(w*widthAllowance, h) / Side
	p.toPixels = rasterx.Identity.Translate(w/2, h/2).Scale(scale, scale).Translate(-middle, -middle)
	return p
}

// shifted returns a pen that draws further right and down, by shares of the square's
// width and height that are given in units.
func (p pen) shifted(right, down int8) pen {
	size := p.image.Rect.Size()
	shift := rasterx.Identity.Translate(float64(size.X*int(right))/Side, float64(size.Y*int(down))/Side)
	p.toPixels = shift.Mult(p.toPixels)
	return p
}

// moved returns a pen that draws at another scale, with the middle of the square at x, y.
func (p pen) moved(x, y, scaleX, scaleY float64) pen {
	p.toPixels = p.toPixels.Translate(x, y).Scale(scaleX, scaleY).Translate(-middle, -middle)
	return p
}

func (p pen) pixels(units float64) float64 { return units * math.Abs(p.toPixels.D) }

// trace draws a path onto an image. The adder is the stroker for a line, or its Filler for an area.
func (p pen) trace(target draw.Image, adder rasterx.Adder, path rasterx.Path, ink color.Color) {
	p.scanner.Dest = target
	p.stroker.Clear()
	p.stroker.SetColor(ink)
	path.AddTo(&rasterx.MatrixAdder{Adder: adder, M: p.toPixels})
	p.stroker.Draw()
}

func (p pen) fill(path rasterx.Path, ink color.RGBA) { p.trace(p.image, &p.stroker.Filler, path, ink) }

// stroke draws a line with round ends, and no thinner than a pixel.
func (p pen) stroke(path rasterx.Path, width float64, ink color.RGBA) {
	p.stroker.SetStroke(fixed.Int26_6(64*max(p.pixels(width), 1)), 0, rasterx.RoundCap, nil, rasterx.RoundGap, rasterx.Round)
	p.trace(p.image, p.stroker, path, ink)
}

// fillShaded fills a shape as if it were round and lit from the left. The lit part
// is where the shape overlaps a copy of itself shifted to the left.
func (p pen) fillShaded(path rasterx.Path, lit, shade color.RGBA) {
	const shadowWidth = 6
	clear(p.shape.Pix)
	clear(p.light.Pix)
	p.fill(path, shade)
	p.trace(p.shape, &p.stroker.Filler, path, color.Opaque)
	extent := p.scanner.GetPathExtent()
	area := image.Rect(extent.Min.X.Floor(), extent.Min.Y.Floor(), extent.Max.X.Ceil(), extent.Max.Y.Ceil())
	p.moved(middle-shadowWidth, middle, 1, 1).trace(p.light, &p.stroker.Filler, path, color.Opaque)
	for i, cover := range p.shape.Pix {
		p.light.Pix[i] = min(p.light.Pix[i], cover)
	}
	draw.DrawMask(p.image, area, image.NewUniform(lit), image.Point{}, p.light, area.Min, draw.Over)
}

// translucent draws on a separate layer and then blends that in, so that
// overlapping parts are no denser than the rest.
func (p pen) translucent(opacity float64, paint func(pen)) {
	layer := pen{image: image.NewRGBA(p.image.Rect), toPixels: p.toPixels, tools: p.tools}
	paint(layer)
	mask := image.NewUniform(color.Alpha{A: uint8(255 * opacity)})
	draw.DrawMask(p.image, p.image.Rect, layer.image, image.Point{}, mask, image.Point{}, draw.Over)
}

// glow lays a colour on the middle, fading to nothing at the edges of the square.
func (p pen) glow(ink color.RGBA, density float64) {
	const core, rim = 0.2, 1.25 // of the way from the middle to an edge
	size := p.image.Rect.Size()
	for y := range size.Y {
		for x := range size.X {
			distance := math.Hypot(float64(2*x+1)/float64(size.X)-1, float64(2*y+1)/float64(size.Y)-1)
			t := min(max((rim-distance)/(rim-core), 0), 1)
			smoothed := density * t * t * (3 - 2*t) // the smoothstep curve
			p.image.SetRGBA(x, y, mix(p.image.RGBAAt(x, y), ink, smoothed))
		}
	}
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
