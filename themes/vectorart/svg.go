package vectorart

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"strconv"
	"strings"

	"github.com/srwiley/rasterx"
	"golang.org/x/image/math/fixed"
)

// SVG collects sprites as the definitions of an SVG document, in squares whose side is
// [Side]. They share their paths, whose IDs are "d" and a number. The zero value is empty.
type SVG struct {
	definitions strings.Builder
	ids         map[string]string // by element, with no ID
}

// Define adds a sprite, for a use element to refer to by an ID, which is written as it is.
func (s *SVG) Define(id string, sprite Sprite, colors Colors) {
	group := &svgGroup{document: s}
	sprite.draw(newPen(group, image.Pt(Side, Side)), colors)
	style := `fill="none" stroke-linecap="round" stroke-linejoin="round"`
	if sprite.Layer == FillLayer {
		style = `shape-rendering="crispEdges"` // Otherwise a seam shows between squares.
	}
	fmt.Fprintf(&s.definitions, "<g id=\"%s\" %s>%s</g>\n", id, style, group.String())
}

// Definitions returns the content of the document's defs element.
func (s *SVG) Definitions() string { return s.definitions.String() }

// share defines an element unless that has been done, and returns its ID. The rest is
// what follows the element's name.
func (s *SVG) share(name, rest string) string {
	if id, ok := s.ids[name+rest]; ok {
		return id
	}
	if s.ids == nil {
		s.ids = map[string]string{}
	}
	id := "d" + strconv.Itoa(len(s.ids))
	s.ids[name+rest] = id
	fmt.Fprintf(&s.definitions, "<%s id=\"%s\"%s\n", name, id, rest)
	return id
}

func (s *SVG) sharePath(path rasterx.Path) string {
	var data pathData
	path.AddTo(&data)
	return s.share("path", ` d="`+data.String()+`"/>`)
}

// An svgGroup is the surface that holds the elements of one sprite.
type svgGroup struct {
	strings.Builder
	document *SVG
}

func (g *svgGroup) fill(m rasterx.Matrix2D, path rasterx.Path, ink color.RGBA) {
	fmt.Fprintf(g, `<use href="#%s" fill="%s"%s/>`, g.document.sharePath(path), hex(ink), transform(m))
}

func (g *svgGroup) stroke(m rasterx.Matrix2D, path rasterx.Path, width float64, ink color.RGBA) {
	fmt.Fprintf(g, `<use href="#%s" stroke="%s" stroke-width="%g"%s/>`, g.document.sharePath(path), hex(ink), width, transform(m))
}

func (g *svgGroup) fillShaded(m rasterx.Matrix2D, path rasterx.Path, lit, shade color.RGBA) {
	g.fill(m, path, shade)
	id := g.document.sharePath(path)
	clip := g.document.share("clipPath", `><use href="#`+id+`"/></clipPath>`)
	fmt.Fprintf(g, `<g clip-path="url(#%s)"%s><use href="#%s" x="%d" fill="%s"/></g>`, clip, transform(m), id, -shadowWidth, hex(lit))
}

func (g *svgGroup) translucent(opacity float64, paint func(surface)) {
	fmt.Fprintf(g, `<g opacity="%g">`, opacity)
	paint(g)
	g.WriteString("</g>")
}

func (g *svgGroup) glow(ink color.RGBA, density float64) {
	const steps = 6 // A gradient is linear between its stops.
	var stops strings.Builder
	for step := range steps + 1 {
		distance := glowCore + (glowRim-glowCore)*float64(step)/steps
		fmt.Fprintf(&stops, `<stop offset="%.2f" stop-color="%s" stop-opacity="%.2f"/>`, distance/glowRim, hex(ink), glowAt(distance, 1))
	}
	gradient := g.document.share("radialGradient", fmt.Sprintf(` r="%g">%s</radialGradient>`, glowRim/2, stops.String()))
	fmt.Fprintf(g, `<rect width="%d" height="%d" fill="url(#%s)" opacity="%g"/>`, Side, Side, gradient, density)
}

func hex(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

// transform returns a matrix as an attribute, after a space, or "" if it changes nothing.
func transform(m rasterx.Matrix2D) string {
	if m == rasterx.Identity {
		return ""
	}
	return fmt.Sprintf(` transform="matrix(%.4g %.4g %.4g %.4g %.4g %.4g)"`, m.A, m.B, m.C, m.D, m.E, m.F)
}

// pathData writes a path in SVG's notation. It implements [rasterx.Adder].
type pathData struct{ strings.Builder }

func (d *pathData) Start(a fixed.Point26_6)            { d.command('M', a) }
func (d *pathData) Line(b fixed.Point26_6)             { d.command('L', b) }
func (d *pathData) QuadBezier(b, c fixed.Point26_6)    { d.command('Q', b, c) }
func (d *pathData) CubeBezier(b, c, e fixed.Point26_6) { d.command('C', b, c, e) }

func (d *pathData) Stop(closed bool) {
	if closed {
		d.command('Z')
	}
}

func (d *pathData) command(letter byte, points ...fixed.Point26_6) {
	tenths := func(n fixed.Int26_6) float64 { return math.Round(float64(n)*10/64) / 10 }
	d.WriteByte(letter)
	for i, p := range points {
		if i > 0 {
			d.WriteByte(' ')
		}
		fmt.Fprintf(d, "%g %g", tenths(p.X), tenths(p.Y))
	}
}
