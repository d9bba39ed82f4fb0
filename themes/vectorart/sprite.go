package vectorart

import (
	"image"
	"slices"

	"errant/rules"
	"errant/themes"
)

// A Layer says what a [Sprite] lies over. A board is drawn layer by layer, in this order.
type Layer uint8

// The layers.
const (
	FillLayer      Layer = iota
	MarkLayer            // the haze, a check and a highlight's sign
	RingLayer            // an annotator's rings
	TurnArrowLayer       // the arrows of the last turn
	PieceLayer
	ArrowLayer // the other arrows
)

// A Sprite is one part of a square's picture, which SVG defines once and uses on many
// squares. An arrow is one sprite, on the square where it starts. Only the fields of
// its layer are set, and they mean what they do in a [Square].
type Sprite struct {
	Layer Layer

	Fill themes.Color

	Sign                    themes.Tint
	Haze                    float64
	Likely, Check, Occupied bool

	Piece          rules.Piece
	Hidden, Shared bool

	Arrow Arrow
}

// Sprites divides a square into sprites. It leaves out what only a player at the board
// sees: the cursor, targets and moving pieces.
func (s Square) Sprites() []Sprite {
	sprites := []Sprite{{Layer: FillLayer, Fill: s.Fill}}
	occupied := s.Piece.Role != rules.NoRole
	if s.Haze > 0 || s.Check || s.Sign != themes.Plain {
		sprites = append(sprites, Sprite{Layer: MarkLayer, Sign: s.Sign, Haze: s.Haze, Likely: s.Likely, Check: s.Check, Occupied: occupied})
	}
	if occupied {
		sprites = append(sprites, Sprite{Layer: PieceLayer, Piece: s.Piece, Hidden: s.Hidden, Shared: s.Shared})
	}
	for _, arrow := range slices.AppendSeq(s.Arrows[:], s.Shapes.All()) {
		switch {
		case arrow == Arrow{}, arrow.From != image.Point{}:
		case arrow.From == arrow.To:
			sprites = append(sprites, Sprite{Layer: RingLayer, Arrow: arrow})
		case arrow.Kind == Stepped, arrow.Kind == Played:
			sprites = append(sprites, Sprite{Layer: TurnArrowLayer, Arrow: arrow})
		default:
			sprites = append(sprites, Sprite{Layer: ArrowLayer, Arrow: arrow})
		}
	}
	return sprites
}

func (s Sprite) draw(p pen, colors Colors) {
	square := Square{Colors: colors, Sign: s.Sign, Haze: s.Haze, Likely: s.Likely, Check: s.Check, Piece: s.Piece, Hidden: s.Hidden, Shared: s.Shared}
	switch s.Layer {
	case FillLayer:
		p.fill(polygon(pt(0, 0), pt(Side, 0), pt(Side, Side), pt(0, Side)), rgba(s.Fill))
	case MarkLayer:
		if s.Occupied {
			square.Piece.Role = rules.Pawn // The marks make way for any piece alike.
		}
		square.drawMarks(p)
	case RingLayer:
		square.Shapes.Add(s.Arrow)
		square.drawRings(p)
	case PieceLayer:
		square.drawPieces(p)
	case TurnArrowLayer, ArrowLayer:
		s.Arrow.draw(p, colors)
	}
}
