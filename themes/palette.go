package themes

import "slices"

// Tint is the reason why a square is coloured as it is.
type Tint int

// The kinds of square.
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

// tints says which of a theme's colours each tint mixes into a square, and how much of it.
var tints = [tintCount]struct {
	color slot
	share float64
}{
	GhostSeldom:  {tracker, 0.15},
	GhostOften:   {tracker, 0.51},
	GhostCertain: {tracker, 0.8},
	LastTurn:     {last, 0.7},
	Hint:         {hint, 0.8},
	CheckLine:    {check, 0.45},
	Check:        {check, 1},
	Target:       {selected, 0.45},
	Selected:     {selected, 0.9},
	Cursor:       {cursor, 0.85},
}

// Palette is a theme's colours at one depth. At NoColor all are the terminal's own.
type Palette struct {
	White, Black Ink
	Crown        Color // the royal knight's
	Spot         Color // on a square that the selected piece can reach
	Phantom      Color // the shape of an enemy ghost that is certain to be there
	Text         Text
	squares      [tintCount][2]Color // light, dark
}

// Ink is the colours of one side's pieces.
type Ink struct {
	Body  Color
	Shade Color // a little nearer to grey, to give drawings some depth
	Edge  Color // outlines and eyes
	// Outlined is set when Body is too faint on some square, so that Edge must show the shape.
	Outlined bool
}

// Text is the colours of everything around the board, on the terminal's own background.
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

// Mark returns a colour for signs that are drawn on a square.
func (p *Palette) Mark(square Color) Color {
	if p.Black.Body.readsOn(square) {
		return p.Black.Body
	}
	return p.White.Body
}

// Palette works out the theme's colours for a depth.
func (t *Theme) Palette(depth Depth) *Palette {
	p := &Palette{}
	if depth == NoColor {
		return p
	}
	for tint := range tintCount {
		p.squares[tint] = [2]Color{t.square(depth, tint, light), t.square(depth, tint, dark)}
	}
	p.White = t.ink(depth, white, whiteEdge, t.blend(depth, white, dark, 0.45), p)
	p.Black = t.ink(depth, black, blackEdge, t.blend(depth, black, blackEdge, 0.07), p)
	p.Crown = t.color(depth, crown)
	p.Spot = t.blend(depth, black, selected, 0.2)
	// A phantom may be either side's, so it has the tracker's hue: pale, unless the squares are.
	if p.Phantom = t.blend(depth, tracker, white, 0.3); p.White.Outlined {
		p.Phantom = t.blend(depth, black, tracker, 0.25)
	}
	p.Text = Text{
		Accent:   t.color(depth, accent),
		OnAccent: t.color(depth, onAccent),
		Muted:    t.color(depth, muted),
		Good:     t.color(depth, good),
		Warning:  t.color(depth, warning),
		Error:    t.color(depth, failure),
	}
	return p
}

// color returns the colour that the theme names at this depth, or else the closest there is.
func (t *Theme) color(depth Depth, s slot) Color {
	if c, named := t.named(depth, s); named {
		return c
	}
	return t.colors[TrueColor][s].nearest256(nil)
}

// blend returns one colour with a share of another, where the depth has such shades.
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

func (t *Theme) named(depth Depth, s slot) (Color, bool) {
	c := t.colors[depth][s]
	return c, c != Color{}
}

func (t *Theme) square(depth Depth, tint Tint, base slot) Color {
	recipe := tints[tint]
	exact := t.colors[TrueColor][base]
	if tint != Plain {
		exact = exact.mix(t.colors[TrueColor][recipe.color], recipe.share)
	}
	if depth == TrueColor {
		return exact
	}
	// A named palette entry cannot be mixed, so it replaces the square's colour or is left out.
	isStrong := recipe.share > 0.5
	if c, named := t.named(depth, recipe.color); named && isStrong {
		return c
	}
	if c, named := t.named(depth, base); named && (tint == Plain || depth == Colors16) {
		return c
	}
	return t.approximate(exact, tint, base)
}

// approximate finds the one of 256 colours that best stands in for a square's:
// pieces must read on it as well as before, and a tint must still show.
func (t *Theme) approximate(exact Color, tint Tint, base slot) Color {
	var inks, taken []Color
	for _, s := range []slot{white, whiteEdge, black, blackEdge} {
		if t.colors[TrueColor][s].readsOn(exact) {
			inks = append(inks, t.color(Colors256, s))
		}
	}
	if tint != Plain || base == dark {
		taken = append(taken, t.square(Colors256, Plain, light))
	}
	if tint != Plain {
		taken = append(taken, t.square(Colors256, Plain, dark))
	}
	return exact.nearest256(func(c Color) bool {
		hidesInk := slices.ContainsFunc(inks, func(ink Color) bool { return !ink.readsOn(c) })
		isGrey := c.r == c.g && c.g == c.b
		return !hidesInk && (tint == Plain || !isGrey) && !slices.Contains(taken, c)
	})
}

func (t *Theme) ink(depth Depth, body, edge slot, shade Color, p *Palette) Ink {
	ink := Ink{Body: t.color(depth, body), Shade: shade, Edge: t.color(depth, edge)}
	ink.Outlined = !p.readsEverywhere(ink.Body)
	return ink
}

func (p *Palette) readsEverywhere(ink Color) bool {
	for _, pair := range p.squares {
		if !ink.readsOn(pair[0]) || !ink.readsOn(pair[1]) {
			return false
		}
	}
	return true
}
