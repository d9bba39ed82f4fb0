package pgn

import (
	"strings"
	"unicode"

	"errant/rules"
	"errant/rules/notation"
)

// An Ending is what a record says about its result.
type Ending struct {
	Line    int
	Written string // the marker or else the words; empty if the record has neither
	Marked  bool   // there is a marker, which may be *
	Result  rules.Result
	Reason  rules.Reason // one that the board cannot show: resignation, agreement or time

	// MoverLoses stands for a result when the words, like "Resigns", name no side.
	MoverLoses bool
	// BothLose stands for the result 0-0, a double forfeit.
	BothLose bool

	overruled string // words that name another result than the marker
}

// markers are the ways to write a result in figures, longest first.
var markers = []struct {
	result    rules.Result
	spellings []string
}{
	{result: rules.Draw, spellings: []string{"1/2-1/2", "0.5-0.5", "0,5-0,5", "½-½", "½/½", "½½", "1/2", "½", "=-="}},
	{result: rules.WhiteWins, spellings: []string{"1-0", "1-O"}},
	{result: rules.BlackWins, spellings: []string{"0-1", "O-1"}},
	{result: rules.Unfinished, spellings: []string{"*"}},
}

// readResult reads a marker, if one comes next.
func (l *lexer) readResult() (token, bool) {
	if r, _ := l.runeAt(0); !strings.ContainsRune("01O½*=", r) {
		return token{}, false
	}
	for _, marker := range markers {
		for _, spelling := range marker.spellings {
			if end, ok := l.matchMarker(spelling); ok {
				return token{kind: resultToken, written: l.take(end), result: marker.result}, true
			}
		}
	}
	return token{}, false
}

// matchMarker reports whether the text is at a marker, and where that ends. Each "-" of
// the marker matches any dash or a colon, with spaces around it.
func (l *lexer) matchMarker(marker string) (end int, ok bool) {
	for _, want := range marker {
		isDash := want == '-'
		if isDash {
			end = l.skipBlanks(end)
		}
		r, size := l.runeAt(end)
		r = notation.FoldRune(r)
		matches := r == want || isDash && r == ':'
		if !matches {
			return 0, false
		}
		end += size
		if isDash {
			end = l.skipBlanks(end)
		}
	}
	next, size := l.runeAt(end)
	return end, size == 0 || marker == "*" || endsWord(next)
}

// ParseResult reads a result that stands alone, in figures or in words.
func ParseResult(written string) (Ending, bool) {
	l := lexerOf([]byte(strings.Trim(written, "()[]. ")))
	var ending Ending
	for t := l.next(); t.kind != endToken; t = l.next() {
		isResult := ending.add(t)
		if !isResult && t.kind != commaToken && t.kind != markToken {
			return Ending{}, false
		}
	}
	return ending, ending.Written != ""
}

// add takes a marker or a result in words, and reports whether it did. It refuses any
// other token, and a second of either kind. A marker other than "*" overrules words.
func (e *Ending) add(t token) bool {
	switch {
	case t.kind == resultToken && !e.Marked:
		e.Marked = true
		if contradicts(t.result, e.Result) {
			e.overruled = e.Written
		}
		if t.result != rules.Unfinished || e.Written == "" {
			e.setResult(t, t.result, false)
		}
		return true
	case t.kind == resultWordsToken && e.Reason == rules.NoReason:
		inWords := parseResultWords(t.written)
		e.Reason = inWords.Reason
		if contradicts(e.Result, inWords.Result) {
			e.overruled = t.written
		}
		if e.Result == rules.Unfinished {
			e.setResult(t, inWords.Result, inWords.MoverLoses)
		}
		return true
	}
	return false
}

func (e *Ending) setResult(from token, result rules.Result, moverLoses bool) {
	e.Line = from.line
	e.Written = from.written
	e.Result = result
	e.MoverLoses = moverLoses
}

func contradicts(a, b rules.Result) bool {
	return a != b && a != rules.Unfinished && b != rules.Unfinished
}

// A meaning is a set of flags for what words contribute to a result, such as "Black resigns".
type meaning uint16

const (
	filler meaning = 1 << iota
	white
	black
	wins
	loses
	draws
	byResignation
	byAgreement
	byTime
	byRule
)

// meaningOf returns 0 for a word that cannot be part of a result.
func meaningOf(word string) meaning {
	switch strings.ToLower(strings.TrimRight(word, ":!")) {
	case "and", "the", "game", "is", "was", "has", "here", "a", "by", "on", "in", "of", "to", "out", "ran", "result", "mutual", "move", "moves", "rule":
		return filler
	case "white":
		return white
	case "black":
		return black
	case "wins", "win", "won", "mates", "checkmates":
		return wins
	case "loses", "lost", "forfeits", "forfeited", "forfeit", "mated", "checkmated":
		return loses
	case "resigns", "resigned", "resign", "res":
		return loses | byResignation
	case "resignation":
		return byResignation
	case "flagged":
		return loses | byTime
	case "time", "timeout":
		return byTime
	case "draw", "drawn", "draws", "drew", "remis":
		return draws
	case "agreed", "agreement":
		return draws | byAgreement
	case "stalemate", "stalemated", "repetition", "threefold", "perpetual", "insufficient":
		return draws | byRule
	case "mate", "checkmate", "check", "material", "fifty", "fifty-move", "adjudication":
		return byRule
	}
	return 0
}

// resultWordsEnd returns the end of the result in words that begins here, or 0.
func (l *lexer) resultWordsEnd() int {
	const mostWords = 12
	var all meaning // of the words so far
	namesResult := func() bool { return all&(wins|loses|draws|byTime|byResignation) != 0 }
	end, at := 0, 0
	for range mostWords {
		wordEnd := l.wordEnd(at)
		word := string(l.peek(at, wordEnd-at))
		s := meaningOf(word)
		if s == 0 {
			if strings.ContainsFunc(word, unicode.IsLetter) && end > 0 && l.at(end) != ',' && l.at(end) != '.' {
				return 0 // "Draw offered" is no result
			}
			break
		}
		all |= s
		end, at = wordEnd, wordEnd
		if l.at(at) == ',' || l.at(at) == '.' {
			at++
		}
		at = l.skipBlanks(at)
		if l.at(at) == '\n' && !namesResult() {
			at = l.skipBlanks(at + 1)
		}
	}
	if !namesResult() {
		return 0
	}
	return end
}

// parseResultWords reads a result in words. The subject of the first verb is the side
// that was last named before it.
func parseResultWords(words string) Ending {
	var side, verb, all meaning
	for _, word := range strings.FieldsFunc(words, endsWord) {
		s := meaningOf(word)
		all |= s
		if verb == 0 && s&(white|black) != 0 {
			side = s
		}
		if verb == 0 {
			verb = s & (wins | loses | draws)
		}
	}
	ending := Ending{Reason: reasonOf(all)}
	switch {
	case verb == draws:
		ending.Result = rules.Draw
		if all&(byRule|byTime) == 0 {
			ending.Reason = rules.Agreement
		}
	case side == 0:
		ending.MoverLoses = true
	case (side == white) == (verb == wins):
		ending.Result = rules.WhiteWins
	default:
		ending.Result = rules.BlackWins
	}
	return ending
}

// ReasonIn finds the reason in a Termination tag, such as "Keller won on time".
func ReasonIn(termination string) rules.Reason {
	var all meaning
	for word := range strings.FieldsFuncSeq(termination, endsWord) {
		if strings.EqualFold(word, "abandoned") {
			return rules.Abandonment
		}
		all |= meaningOf(word)
	}
	return reasonOf(all)
}

func reasonOf(all meaning) rules.Reason {
	switch {
	case all&byResignation != 0:
		return rules.Resignation
	case all&byAgreement != 0:
		return rules.Agreement
	case all&byTime != 0:
		return rules.Time
	}
	return rules.NoReason
}
