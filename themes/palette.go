package themes

import "slices"

// Tint is the kind of highlight that a square has.
type Tint int

// The tints, from the least urgent to the most.
const (
	Plain        Tint = iota
	GhostSeldom       // few of the possible placements put an enemy ghost here
	GhostOften        // many do
	GhostCertain      // all do
	LastTurn
	Hint
	CheckLine
	Check
	Target
	Selected
	Cursor
	tintCount
)

// KnightStep marks the first half of a Peaceful Knights turn. It borrows the tracker's
// colour, which that game never shows. So every theme, a user's too, already has one
// that differs from its other highlights and suits its pieces.
const KnightStep = GhostCertain

// tints gives the colour that each tint mixes into a square, and its share of the mixture.
var tints = [tintCount]struct {
	color slot
	share float64
}{
	GhostSeldom:  {color: trackerColor, share: 0.15},
	GhostOften:   {color: trackerColor, share: 0.51},
	GhostCertain: {color: trackerColor, share: 0.8},
	LastTurn:     {color: lastTurnColor, share: 0.7},
	Hint:         {color: hintColor, share: 0.8},
	CheckLine:    {color: checkColor, share: 0.45},
	Check:        {color: checkColor, share: 1},
	Target:       {color: selectedColor, share: 0.45},
	Selected:     {color: selectedColor, share: 0.9},
	Cursor:       {color: cursorColor, share: 0.85},
}

// Highlight returns the pure colour that a tint mixes into a square.
func (t *Theme) Highlight(tint Tint) Color { return t.colors[TrueColor][tints[tint].color] }

// Palette is a theme's colours at one depth. At NoColor they are all the terminal's default.
type Palette struct {
	White, Black PieceColors
	Crown        Color    // the royal knight's crown
	TargetDot    Color    // the dot on a square that the selected piece can reach
	DeducedGhost Color    // a hidden enemy ghost that is certain to be there
	Shapes       [4]Color // an annotator's green, red, yellow and blue, which are the same in every theme
	Text         Text
	squares      [tintCount][2]Color // light, dark
}

// PieceColors holds the colours of one side's pieces.
type PieceColors struct {
	Body  Color
	Shade Color // a little nearer to grey, to make drawings look rounded
	Edge  Color // outlines and eyes
	// Outlined is set when Body is too faint on some square, so that Edge must show the shape.
	Outlined bool
}

// Text holds the colours of everything around the board, on the terminal's own background.
type Text struct {
	Accent   Color
	OnAccent Color // for text whose background is Accent
	Muted    Color
	Good     Color
	Warning  Color
	Error    Color
}

// Square returns the colour of a light or dark square.
func (p *Palette) Square(tint Tint, isDark bool) Color {
	if isDark {
		return p.squares[tint][1]
	}
	return p.squares[tint][0]
}

// Mark returns a colour for characters that stands out on a square of the given colour.
func (p *Palette) Mark(square Color) Color {
	if p.Black.Body.contrastsWith(square) {
		return p.Black.Body
	}
	return p.White.Body
}

// Palette computes the theme's colours for a depth.
func (t *Theme) Palette(depth Depth) *Palette {
	p := &Palette{}
	if depth == NoColor {
		return p
	}
	for tint := range tintCount {
		p.squares[tint] = [2]Color{t.squareColor(depth, tint, lightSquare), t.squareColor(depth, tint, darkSquare)}
	}
	p.White = p.pieceColors(t.color(depth, whitePiece), t.blend(depth, whitePiece, darkSquare, 0.45), t.color(depth, whiteEdge))
	p.Black = p.pieceColors(t.color(depth, blackPiece), t.blend(depth, blackPiece, blackEdge, 0.07), t.color(depth, blackEdge))
	p.Crown = t.color(depth, crown)
	p.TargetDot = t.blend(depth, blackPiece, selectedColor, 0.2)
	// A deduced ghost may be either side's, so it has the tracker's hue: pale, or dark on pale squares.
	if squaresArePale := p.White.Outlined; squaresArePale {
		p.DeducedGhost = t.blend(depth, blackPiece, trackerColor, 0.25)
	} else {
		p.DeducedGhost = t.blend(depth, trackerColor, whitePiece, 0.3)
	}
	p.Shapes = [4]Color{indexed(77), indexed(203), indexed(220), indexed(75)}
	if depth == Colors16 {
		p.Shapes = [4]Color{indexed(10), indexed(9), indexed(11), indexed(12)}
	}
	p.Text = Text{
		Accent:   t.textColor(depth, accent),
		OnAccent: t.color(depth, onAccent),
		Muted:    t.textColor(depth, mutedText),
		Good:     t.textColor(depth, goodText),
		Warning:  t.textColor(depth, warningText),
		Error:    t.textColor(depth, errorText),
	}
	return p
}

// color returns the colour that the theme names at this depth, or else the
// nearest of the 256 colours to its true colour.
func (t *Theme) color(depth Depth, s slot) Color {
	if c, named := t.named(depth, s); named {
		return c
	}
	return t.colors[TrueColor][s].nearest256(nil)
}

// textColor is color for text on the terminal's own background, which may be black or
// white. The nearest of the 256 colours must be readable wherever the true colour is.
func (t *Theme) textColor(depth Depth, s slot) Color {
	if c, named := t.named(depth, s); named {
		return c
	}
	exact := t.colors[TrueColor][s]
	return exact.nearest256(func(c Color) bool {
		for _, background := range []Color{rgb(0x000000), rgb(0xffffff)} {
			if exact.contrastsWith(background) && !c.contrastsWith(background) {
				return false
			}
		}
		return true
	})
}

// blend mixes a share of another colour into the base. With 16 colours it returns the base.
func (t *Theme) blend(depth Depth, base, other slot, share float64) Color {
	exact := t.colors[TrueColor][base].mix(t.colors[TrueColor][other], share)
	switch depth {
	case TrueColor:
		return exact
	case Colors256:
		return exact.nearest256(nil)
	}
	return t.color(depth, base)
}

// named returns the colour that the theme itself gives for this depth, if any.
func (t *Theme) named(depth Depth, s slot) (Color, bool) {
	c := t.colors[depth][s]
	return c, c != Color{}
}

// squareColor returns the colour of a tinted square. The base is lightSquare or darkSquare.
func (t *Theme) squareColor(depth Depth, tint Tint, base slot) Color {
	highlight := tints[tint]
	exact := t.colors[TrueColor][base]
	if tint != Plain {
		exact = exact.mix(t.colors[TrueColor][highlight.color], highlight.share)
	}
	if depth == TrueColor {
		return exact
	}
	// Named palette entries cannot be mixed. A strong tint replaces the square's
	// colour, and with 16 colours a weak one is left out.
	isStrong := highlight.share > 0.5
	if c, named := t.named(depth, highlight.color); named && isStrong {
		return c
	}
	if c, named := t.named(depth, base); named && (tint == Plain || depth == Colors16) {
		return c
	}
	return t.approximateSquare(exact, tint, base)
}

// approximateSquare picks one of the 256 colours for a square. Pieces that stood
// out on the exact colour must stand out on it too, and a tinted square must be
// neither grey nor the same as a plain one.
func (t *Theme) approximateSquare(exact Color, tint Tint, base slot) Color {
	var pieceColors, taken []Color
	for _, s := range []slot{whitePiece, whiteEdge, blackPiece, blackEdge} {
		if t.colors[TrueColor][s].contrastsWith(exact) {
			pieceColors = append(pieceColors, t.color(Colors256, s))
		}
	}
	if tint != Plain || base == darkSquare {
		taken = append(taken, t.squareColor(Colors256, Plain, lightSquare))
	}
	if tint != Plain {
		taken = append(taken, t.squareColor(Colors256, Plain, darkSquare))
	}
	return exact.nearest256(func(c Color) bool {
		hidesPiece := slices.ContainsFunc(pieceColors, func(piece Color) bool { return !piece.contrastsWith(c) })
		isGrey := c.r == c.g && c.g == c.b
		return !hidesPiece && (tint == Plain || !isGrey) && !slices.Contains(taken, c)
	})
}

// pieceColors decides whether a side needs an outline. The squares must be set already.
func (p *Palette) pieceColors(body, shade, edge Color) PieceColors {
	isTooFaint := slices.ContainsFunc(p.squares[:], func(pair [2]Color) bool {
		return !body.contrastsWith(pair[0]) || !body.contrastsWith(pair[1])
	})
	return PieceColors{Body: body, Shade: shade, Edge: edge, Outlined: isTooFaint}
}
