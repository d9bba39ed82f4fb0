package boardview

import (
	"errant/play/boardscene"
	"errant/rules"
	"errant/themes"
)

// brackets are two characters drawn on either side of a piece. Every state of a
// square has its own, so that with Options.Marks no state is shown by colour alone.
type brackets [2]rune

var (
	cursorBrackets    = brackets{'[', ']'}
	selectedBrackets  = brackets{'<', '>'}
	checkBrackets     = brackets{'!', '!'}
	hintBrackets      = brackets{'{', '}'}
	checkLineBrackets = brackets{'=', '='}
	stepperBrackets   = brackets{'+', '+'}
	stepBrackets      = brackets{':', ':'}
	hiddenBrackets    = brackets{'(', ')'}
	sharedBrackets    = brackets{'&', '&'}
	royalBrackets     = brackets{'*', '*'}
)

var trackerSigns = map[themes.Tint]rune{themes.GhostSeldom: '~', themes.GhostOften: '?', themes.GhostCertain: '@'}

// signs are the marks that differ between ASCII and Unicode terminals.
type signs struct {
	target, try, ring rune
	capture, lastTurn brackets
	directions        [3][3]rune // of an arrow, by its step down and to the right
}

var (
	asciiSigns = signs{
		target: 'o', try: 'x', ring: '#', capture: brackets{'x', 'x'}, lastTurn: brackets{'-', '-'},
		directions: [3][3]rune{{'\\', '^', '/'}, {'<', ' ', '>'}, {'/', 'v', '\\'}},
	}
	unicodeSigns = signs{
		target: '•', try: '×', ring: '○', capture: brackets{'×', '×'}, lastTurn: brackets{'·', '·'},
		directions: [3][3]rune{{'↖', '↑', '↗'}, {'←', ' ', '→'}, {'↙', '↓', '↘'}},
	}
)

// marks are the characters that a square shows besides its piece.
type marks struct {
	isEmpty         bool
	hasDeducedGhost bool       // The square looks empty, but an enemy ghost is certain to be there.
	middle          rune       // for an empty square
	badge           brackets   // what kind of piece it is: hidden, shared or royal
	states          []brackets // the cursor, the selection and so on, the most urgent first
}

// marksOf chooses a square's marks. A state gets none if its colour is enough to show it.
func (l *Look) marksOf(s *boardscene.Scene, sq rules.Square) marks {
	m := marks{isEmpty: s.Pieces[sq].Role == rules.NoRole, middle: ' '}
	tint := s.Tint(sq)
	colorIsEnough := !l.options.Marks && !l.paintsOf(s, sq).isAmbiguous
	addState := func(applies bool, pair brackets) {
		if applies && !colorIsEnough {
			m.states = append(m.states, pair)
		}
	}
	// The colour of check replaces the cursor's, so there the cursor always needs brackets.
	if s.Cursor.Has(sq) && (!colorIsEnough || tint == themes.Check) {
		m.states = append(m.states, cursorBrackets)
	}
	addState(s.Selected.Has(sq) || s.Offered.Has(sq), selectedBrackets)
	addState(s.Targets.Has(sq) && !m.isEmpty, l.signs.capture)
	addState(s.Check.Has(sq), checkBrackets)
	addState(s.Hint.Has(sq), hintBrackets)
	addState(s.Steppers.Has(sq) && !s.Cursor.Has(sq), stepperBrackets)
	addState(s.Line.Has(sq), checkLineBrackets)
	addState(s.IsStepSquare(sq), stepBrackets)
	addState(s.Last.Has(sq) && !s.IsStepSquare(sq), l.signs.lastTurn)
	if s.Tries.Has(sq) {
		m.middle = l.signs.try
	} else if m.isEmpty && s.Targets.Has(sq) {
		m.middle = l.signs.target
	}

	trackerTint := s.TrackerTint(sq)
	middleIsFree := m.isEmpty && m.middle == ' '
	m.hasDeducedGhost = trackerTint == themes.GhostCertain && middleIsFree
	trackerIsClear := tint == trackerTint && (colorIsEnough || m.hasDeducedGhost && !l.options.Marks)
	// Two shades of one colour are hard to tell apart, so the likelier always has its sign.
	if trackerTint == themes.GhostOften && middleIsFree {
		trackerIsClear = false
	}
	if sign, tracked := trackerSigns[trackerTint]; tracked && !trackerIsClear {
		if middleIsFree {
			m.middle = sign
		} else {
			m.states = append(m.states, brackets{' ', sign})
		}
	}

	switch {
	case s.Shared.Has(sq):
		m.badge = sharedBrackets
	case s.Hidden.Has(sq):
		m.badge = hiddenBrackets
	case s.Pieces[sq].Role == rules.RoyalKnight && l.options.Marks:
		m.badge = royalBrackets
	}
	return m
}

// twoPairs picks the two most important pairs: one to go next to the piece, and one outside that.
func (m marks) twoPairs() (inner, outer brackets) {
	inner = m.badge
	if len(m.states) > 0 {
		outer = m.states[0]
	}
	if inner == (brackets{}) && len(m.states) > 1 {
		inner = m.states[1]
	}
	return inner, outer
}

// mergedPair takes one character from each of the two pairs, for a square with room for only one.
func (m marks) mergedPair() brackets {
	inner, outer := m.twoPairs()
	switch {
	case inner == brackets{}:
		return outer
	case outer == brackets{}:
		return inner
	case outer[0] == ' ':
		return brackets{inner[0], outer[1]}
	default:
		return brackets{outer[0], inner[1]}
	}
}
