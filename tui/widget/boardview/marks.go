package boardview

import (
	"slices"

	"errant/rules"
	"errant/themes"
)

// A pair is two characters that stand either side of a piece. Every state of a
// square has one, so that with Options.Marks none is told by colour alone.
type pair [2]rune

var (
	cursorPair   = pair{'[', ']'}
	selectedPair = pair{'<', '>'}
	checkPair    = pair{'!', '!'}
	hintPair     = pair{'{', '}'}
	linePair     = pair{'=', '='}
	hiddenPair   = pair{'(', ')'}
	sharedPair   = pair{'&', '&'}
	royalPair    = pair{'*', '*'}
)

var trackerSigns = map[themes.Tint]rune{themes.GhostSeldom: '~', themes.GhostOften: '?', themes.GhostCertain: '@'}

// signs are the marks that have a finer form outside ASCII.
type signs struct {
	target        rune
	capture, last pair
}

var (
	plainSigns = signs{target: 'o', capture: pair{'x', 'x'}, last: pair{'-', '-'}}
	fineSigns  = signs{target: '•', capture: pair{'×', '×'}, last: pair{'·', '·'}}
)

// marks is what a square shows besides its piece.
type marks struct {
	isEmpty   bool
	isHaunted bool   // it looks empty, but an enemy ghost is certain to be there
	middle    rune   // on an empty square
	badge     pair   // says what the piece is
	states    []pair // the most urgent first
}

func (l *Look) marksOf(s *Scene, sq rules.Square) marks {
	isEmpty := s.Pieces[sq].Role == rules.NoRole
	m := marks{isEmpty: isEmpty, middle: ' '}
	tint := s.tint(sq)
	colorSaysIt := !l.options.Marks && !l.paintsOf(s, sq).isShared
	for _, state := range [...]struct {
		holds bool
		pair  pair
	}{
		{s.Cursor.Has(sq), cursorPair},
		{s.Selected.Has(sq), selectedPair},
		{s.Targets.Has(sq) && !isEmpty, l.signs.capture},
		{s.Check.Has(sq), checkPair},
		{s.Hint.Has(sq), hintPair},
		{s.Line.Has(sq), linePair},
		{s.Last.Has(sq), l.signs.last},
	} {
		// The colour of check covers the cursor's.
		if state.holds && (!colorSaysIt || state.pair == cursorPair && tint == themes.Check) {
			m.states = append(m.states, state.pair)
		}
	}
	if isEmpty && s.Targets.Has(sq) {
		m.middle = l.signs.target
	}
	tracker := s.trackerTint(sq)
	m.isHaunted = tracker == themes.GhostCertain && isEmpty && m.middle == ' '
	switch sign, tracked := trackerSigns[tracker]; {
	case !tracked, tint == tracker && (colorSaysIt || m.isHaunted && !l.options.Marks):
	case isEmpty && m.middle == ' ':
		m.middle = sign
	default:
		m.states = append(m.states, pair{' ', sign})
	}
	switch {
	case s.Shared.Has(sq):
		m.badge = sharedPair
	case s.Hidden.Has(sq):
		m.badge = hiddenPair
	case s.Pieces[sq].Role == rules.RoyalKnight && l.options.Marks:
		m.badge = royalPair
	}
	return m
}

// two picks the marks that matter most, to stand next to the piece and outside that.
func (m marks) two() (inner, outer pair) {
	inner = m.badge
	if len(m.states) > 0 {
		outer = m.states[0]
	}
	if inner == (pair{}) && len(m.states) > 1 {
		inner = m.states[1]
	}
	return inner, outer
}

// one squeezes them into a single pair, half of each.
func (m marks) one() pair {
	switch inner, outer := m.two(); {
	case inner == pair{}:
		return outer
	case outer == pair{}:
		return inner
	case outer[0] == ' ':
		return pair{inner[0], outer[1]}
	default:
		return pair{outer[0], inner[1]}
	}
}

// A Meaning explains one mark.
type Meaning struct {
	Sample string // three columns wide, as the smallest board draws it
	Text   string
}

// Legend explains the marks that a game with these pieces can show.
func (l *Look) Legend(roles []rules.Role) []Meaning {
	const sq = rules.Square(1) // a light one, which is blank without colour
	at := sq.Set()
	var legend []Meaning
	add := func(text string, role rules.Role, s Scene) {
		s.Pieces[sq] = rules.Piece{Color: rules.White, Role: role}
		legend = append(legend, Meaning{l.sample(&s, sq), text})
	}
	add("cursor", rules.NoRole, Scene{Cursor: at})
	add("selected", rules.Rook, Scene{Selected: at})
	add("can move here", rules.NoRole, Scene{Targets: at})
	add("can capture", rules.Rook, Scene{Targets: at})
	add("last turn", rules.NoRole, Scene{Last: at})
	add("in check", rules.NoRole, Scene{Check: at})
	add("line of check", rules.NoRole, Scene{Line: at})
	add("hint", rules.NoRole, Scene{Hint: at})
	if slices.Contains(roles, rules.RoyalKnight) {
		add("royal knight", rules.RoyalKnight, Scene{})
		add("commoner", rules.Commoner, Scene{})
	}
	if slices.Contains(roles, rules.Ghost) {
		add("hidden ghost", rules.Ghost, Scene{Hidden: at})
		add("revealed ghost", rules.Ghost, Scene{})
		add("a ghost of each side", rules.Ghost, Scene{Shared: at})
		add("enemy ghost possible", rules.NoRole, Scene{Tracker: [64]float64{sq: oftenShare / 2}})
		add("enemy ghost likelier", rules.NoRole, Scene{Tracker: [64]float64{sq: oftenShare}})
		add("enemy ghost certain", rules.NoRole, Scene{Tracker: [64]float64{sq: 1}})
	}
	return legend
}
