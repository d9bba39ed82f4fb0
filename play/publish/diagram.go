package publish

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"errant/play/boardscene"
	"errant/play/study"
	"errant/rules"
	"errant/themes"
	"errant/themes/vectorart"
)

// A Diagram is one position, to be drawn with its coordinates on a white margin.
type Diagram struct {
	title string
	scene boardscene.Scene
}

// coordinateGray is the colour of a diagram's coordinates.
const coordinateGray = 0x44

// GameDiagram returns the diagram of a game's last position, or of the options' move.
func GameDiagram(replay *study.Replay, options Options) (*Diagram, error) {
	start := startOf(replay, replay.Record())
	p := start.lineEnd()
	if options.Move != nil {
		var err error
		p, err = options.Move.find(start)
		if err != nil {
			return nil, err
		}
	}
	bottom, seat := presentation(replay, options.Side)
	return &Diagram{title: gameTitle(replay), scene: sceneOf(p.views[seat], p.shapes(), bottom)}, nil
}

// StudyDiagram returns the diagram of a study's board. It is nil if that shows what only
// one player of a running game knows.
func StudyDiagram(s *study.Study, bottom rules.Color) *Diagram {
	if s.Replay().Secret() && s.Seat() != rules.Public {
		return nil
	}
	return &Diagram{title: gameTitle(s.Edited()), scene: sceneOf(s.Board(), s.Shapes(), bottom)}
}

// SetupDiagram returns the diagram of some pieces, which need not be a valid position.
func SetupDiagram(setup rules.Setup) *Diagram {
	return &Diagram{title: setup.Variant.Title(), scene: boardscene.Scene{Pieces: setup.Board}}
}

// File returns the diagram as a PNG file if that is the format, and otherwise as SVG.
func (d *Diagram) File(format Format, theme *themes.Theme) ([]byte, error) {
	if format == PNG {
		return d.png(theme)
	}
	return d.svg(theme), nil
}

// svg returns the diagram as an SVG file, with a list of the pieces as its description.
func (d *Diagram) svg(theme *themes.Theme) []byte {
	const side = boardSide + 2*margin
	a := newArt(theme)
	board := a.board(&d.scene) // This comes first, since it adds to the definitions.
	var svg bytes.Buffer
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" role="img" viewBox="%[1]d %[1]d %[2]d %[2]d" width="%[3]d" height="%[3]d" color="#%02[4]x%02[4]x%02[4]x">`,
		-margin, side, side/2, coordinateGray)
	svg.WriteString("\n<title>")
	_ = xml.EscapeText(&svg, []byte(d.title)) // A Buffer never fails.
	fmt.Fprintf(&svg, "</title>\n<desc>%s</desc>\n<defs>\n%s</defs>\n", a.describe(&d.scene), a.definitions())
	fmt.Fprintf(&svg, `<rect x="%[1]d" y="%[1]d" width="%[2]d" height="%[2]d" fill="#fff"/>`, -margin, side)
	fmt.Fprintf(&svg, "\n%s\n</svg>\n", board)
	return svg.Bytes()
}

// png returns the diagram as a PNG file, with a pixel for each of the SVG's units.
func (d *Diagram) png(theme *themes.Theme) ([]byte, error) {
	picture := image.NewRGBA(image.Rect(0, 0, boardSide, boardSide).Inset(-margin))
	draw.Draw(picture, picture.Rect, image.White, image.Point{}, draw.Src)
	style := boardscene.StyleOf(theme, theme.Marks)
	for sq := range allSquares.All() {
		square := d.scene.Picture(sq, style).Draw(image.Pt(vectorart.Side, vectorart.Side))
		corner := d.scene.OnScreen(sq).Mul(vectorart.Side)
		draw.Draw(picture, square.Rect.Add(corner), square, image.Point{}, draw.Src)
	}
	if err := drawCoordinates(picture, d.scene.Flipped); err != nil {
		return nil, err
	}
	var file bytes.Buffer
	err := png.Encode(&file, picture)
	return file.Bytes(), err
}

func drawCoordinates(picture draw.Image, flipped bool) error {
	const pointsPerInch = 72 // so that a point is a pixel
	typeface, err := opentype.Parse(goregular.TTF)
	if err != nil {
		return err
	}
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: coordinateSize, DPI: pointsPerInch})
	if err != nil {
		return err
	}
	defer face.Close()
	writer := font.Drawer{Dst: picture, Src: image.NewUniform(color.Gray{Y: coordinateGray}), Face: face}
	for _, c := range coordinates(flipped) {
		writer.Dot = fixed.P(c.at.X, c.at.Y)
		writer.Dot.X -= writer.MeasureString(c.name) / 2
		writer.DrawString(c.name)
	}
	return nil
}
