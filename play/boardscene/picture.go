package boardscene

import (
	"image"

	"errant/rules"
	"errant/themes"
	"errant/themes/vectorart"
)

// A Style is how a scene looks as a picture.
type Style struct {
	palette *themes.Palette
	colors  vectorart.Colors
	marks   bool
}

// StyleOf returns a theme's style. With marks, a shape repeats what each highlight says by colour.
func StyleOf(theme *themes.Theme, marks bool) Style {
	return Style{palette: theme.Palette(themes.TrueColor), colors: vectorart.ColorsOf(theme), marks: marks}
}

// Picture returns the picture of one square.
func (s *Scene) Picture(sq rules.Square, style Style) vectorart.Square {
	square := vectorart.Square{
		Colors:   style.colors,
		Fill:     style.palette.Square(s.pictureTint(sq), IsDark(sq)),
		Piece:    s.Pieces[sq],
		Hidden:   s.Hidden.Has(sq),
		Shared:   s.Shared.Has(sq),
		Haze:     hazeDensity(s.Tracker[sq]),
		Likely:   s.TrackerTint(sq) == themes.GhostOften,
		Cursor:   s.Cursor.Has(sq),
		Target:   s.Targets.Has(sq) && !s.Tries.Has(sq),
		Try:      s.Tries.Has(sq),
		Stepper:  s.Steppers.Has(sq),
		Offered:  s.Offered.Has(sq),
		Check:    s.Check.Has(sq),
		Floating: s.floatingOver(sq),
		Shapes:   s.Shapes.Over(s.OnScreen(sq)),
	}
	if style.marks {
		square.Sign = s.pictureTint(sq)
	}
	for kind, moves := range s.arrows {
		isLastTurn := kind == int(vectorart.Stepped) || kind == int(vectorart.Played)
		if isLastTurn && (s.arrows[vectorart.Suggested] != [2]rules.Move{} || s.Shapes != "") {
			continue // Four arrows would be too many to read.
		}
		for _, move := range moves {
			if move.From != move.To && !square.Offered {
				square.Arrows.Add(vectorart.Arrow{Kind: vectorart.ArrowKind(kind), From: s.offset(sq, move.From), To: s.offset(sq, move.To)})
			}
		}
	}
	return square
}

// offset returns how many squares to the right and down one square is from another, on the screen.
func (s *Scene) offset(from, to rules.Square) image.Point {
	offset := image.Pt(to.File()-from.File(), from.Rank()-to.Rank())
	if s.Flipped {
		return offset.Mul(-1)
	}
	return offset
}

// pictureTint is like tint, but leaves out what a picture shows with a dot, a glow or an arrow.
func (s *Scene) pictureTint(sq rules.Square) themes.Tint {
	switch {
	case s.Offered.Has(sq) && s.Cursor.Has(sq):
		return themes.Cursor
	case s.Selected.Has(sq), s.Offered.Has(sq):
		return themes.Selected
	case s.Cursor.Has(sq):
		return themes.Cursor
	case s.Hint.Has(sq) && !s.hasArrow(vectorart.Suggested, sq):
		return themes.Hint
	case s.Line.Has(sq) && s.arrows[vectorart.Checking][0] == rules.Move{}:
		return themes.CheckLine
	case s.IsStepSquare(sq):
		return themes.KnightStep
	case s.Last.Has(sq):
		return themes.LastTurn
	}
	return themes.Plain
}

// hasArrow reports whether an arrow of this kind starts or ends on the square.
func (s *Scene) hasArrow(kind vectorart.ArrowKind, sq rules.Square) bool {
	return touches(s.arrows[kind][0], sq) || touches(s.arrows[kind][1], sq)
}

// hazeDensity turns the share of placements that have a ghost on a square into
// the density of its glow. There are only a few steps, so that a small change in
// the odds sends no new picture. The widest step is the one from "maybe" to "likely".
// Only certainty gives 1.
func hazeDensity(share float64) float64 {
	switch {
	case share >= 1:
		return 1
	case share >= 0.75:
		return 0.85
	case share >= 2*LikelyShare:
		return 0.75
	case share >= LikelyShare:
		return 0.65
	case share >= LikelyShare/4:
		return 0.33
	case share > 0:
		return 0.2
	}
	return 0
}
