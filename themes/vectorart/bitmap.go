package vectorart

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"github.com/srwiley/rasterx"
	"golang.org/x/image/math/fixed"
)

// A bitmap is the surface that holds the pixels of one square.
type bitmap struct {
	image *image.RGBA
	*tools
}

// tools are made once for a picture: making them for each path would cost more than drawing it.
type tools struct {
	scanner      *rasterx.ScannerGV
	stroker      *rasterx.Stroker
	shape, light *image.Alpha // masks for fillShaded
}

func newBitmap(size image.Point) bitmap {
	area := image.Rectangle{Max: size}
	scanner := rasterx.NewScannerGV(size.X, size.Y, nil, area)
	return bitmap{
		image: image.NewRGBA(area),
		tools: &tools{
			scanner: scanner,
			stroker: rasterx.NewStroker(size.X, size.Y, scanner),
			shape:   image.NewAlpha(area),
			light:   image.NewAlpha(area),
		},
	}
}

// trace draws a path onto an image. The adder is the stroker for a line, or its Filler for an area.
func (t *tools) trace(target draw.Image, adder rasterx.Adder, m rasterx.Matrix2D, path rasterx.Path, ink color.Color) {
	t.scanner.Dest = target
	t.stroker.Clear()
	t.stroker.SetColor(ink)
	path.AddTo(&rasterx.MatrixAdder{Adder: adder, M: m})
	t.stroker.Draw()
}

func (b bitmap) fill(m rasterx.Matrix2D, path rasterx.Path, ink color.RGBA) {
	b.trace(b.image, &b.stroker.Filler, m, path, ink)
}

// stroke draws no line thinner than a pixel.
func (b bitmap) stroke(m rasterx.Matrix2D, path rasterx.Path, width float64, ink color.RGBA) {
	pixels := max(width*math.Abs(m.D), 1)
	b.stroker.SetStroke(fixed.Int26_6(64*pixels), 0, rasterx.RoundCap, nil, rasterx.RoundGap, rasterx.Round)
	b.trace(b.image, b.stroker, m, path, ink)
}

func (b bitmap) fillShaded(m rasterx.Matrix2D, path rasterx.Path, lit, shade color.RGBA) {
	clear(b.shape.Pix)
	clear(b.light.Pix)
	b.fill(m, path, shade)
	b.trace(b.shape, &b.stroker.Filler, m, path, color.Opaque)
	extent := b.scanner.GetPathExtent()
	area := image.Rect(extent.Min.X.Floor(), extent.Min.Y.Floor(), extent.Max.X.Ceil(), extent.Max.Y.Ceil())
	b.trace(b.light, &b.stroker.Filler, m.Translate(-shadowWidth, 0), path, color.Opaque)
	for i, cover := range b.shape.Pix {
		b.light.Pix[i] = min(b.light.Pix[i], cover)
	}
	draw.DrawMask(b.image, area, image.NewUniform(lit), image.Point{}, b.light, area.Min, draw.Over)
}

func (b bitmap) translucent(opacity float64, paint func(surface)) {
	layer := bitmap{image: image.NewRGBA(b.image.Rect), tools: b.tools}
	paint(layer)
	mask := image.NewUniform(color.Alpha{A: uint8(255 * opacity)})
	draw.DrawMask(b.image, b.image.Rect, layer.image, image.Point{}, mask, image.Point{}, draw.Over)
}

func (b bitmap) glow(ink color.RGBA, density float64) {
	size := b.image.Rect.Size()
	for y := range size.Y {
		for x := range size.X {
			distance := math.Hypot(float64(2*x+1)/float64(size.X)-1, float64(2*y+1)/float64(size.Y)-1)
			b.image.SetRGBA(x, y, mix(b.image.RGBAAt(x, y), ink, glowAt(distance, density)))
		}
	}
}
