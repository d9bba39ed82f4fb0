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
}

// markers are the ways to write a result in figures, longest first.
var markers = []struct {
	text   string
	result rules.Result
}{
	{"1/2-1/2", rules.Draw}, {"0.5-0.5", rules.Draw}, {"0,5-0,5", rules.Draw},
	{"½-½", rules.Draw}, {"½/½", rules.Draw}, {"½½", rules.Draw}, {"1/2", rules.Draw}, {"½", rules.Draw}, {"=-=", rules.Draw},
	{"1-0", rules.WhiteWins}, {"0-1", rules.BlackWins}, {"1-O", rules.WhiteWins}, {"O-1", rules.BlackWins},
	{"*", rules.Unfinished},
}

// result reads a marker, which may have any dash or a colon, and spaces around it.
func (l *lexer) result() (token, bool) {
	if r, _ := l.runeAt(0); !strings.ContainsRune("01O½*=", r) {
		return token{}, false
	}
	for _, marker := range markers {
		if end, ok := l.matchMarker(marker.text); ok {
			return token{kind: resultToken, written: l.take(end), number: int(marker.result)}, true
		}
	}
	return token{}, false
}

func (l *lexer) matchMarker(marker string) (end int, ok bool) {
	for _, want := range marker {
		if want == '-' {
			end = l.skipBlanks(end)
		}
		r, size := l.runeAt(end)
		if r = notation.FoldRune(r); r != want && (want != '-' || r != ':') {
			return 0, false
		}
		if end += size; want == '-' {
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
		if !ending.take(t) && t.kind != commaToken && t.kind != markToken {
			return Ending{}, false
		}
	}
	return ending, ending.Written != ""
}

// take adds a marker or a result in words, unless the ending has one of that kind already.
func (e *Ending) take(t token) bool {
	switch {
	case t.kind == resultToken && !e.Marked:
		e.Marked = true
		if result := rules.Result(t.number); result != rules.Unfinished || e.Written == "" {
			e.Line, e.Written, e.Result, e.MoverLoses = t.line, t.written, result, false
		}
		return true
	case t.kind == resultWordsToken && e.Reason == rules.NoReason:
		said := readResultWords(t.written)
		e.Reason = said.Reason
		if e.Result == rules.Unfinished {
			e.Line, e.Written, e.Result, e.MoverLoses = t.line, t.written, said.Result, said.MoverLoses
		}
		return true
	}
	return false
}

// A sense is what a word contributes to a result in words.
type sense uint16

const (
	filler sense = 1 << iota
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

func senseOf(word string) sense {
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
	var said sense
	decisive := func() bool { return said&(wins|loses|draws|byTime|byResignation) != 0 }
	end, at := 0, 0
	for range mostWords {
		wordEnd := l.wordEnd(at)
		word := string(l.window(at, wordEnd-at))
		s := senseOf(word)
		if s == 0 {
			if strings.ContainsFunc(word, unicode.IsLetter) && end > 0 && l.at(end) != ',' && l.at(end) != '.' {
				return 0 // "Draw offered" is no result
			}
			break
		}
		said |= s
		end, at = wordEnd, wordEnd
		if l.at(at) == ',' || l.at(at) == '.' {
			at++
		}
		if at = l.skipBlanks(at); l.at(at) == '\n' && !decisive() {
			at = l.skipBlanks(at + 1)
		}
	}
	if !decisive() {
		return 0
	}
	return end
}

// readResultWords gives the first verb to the side last named before it.
func readResultWords(words string) Ending {
	var side, verb, said sense
	for _, word := range strings.FieldsFunc(words, endsWord) {
		s := senseOf(word)
		said |= s
		if verb == 0 && s&(white|black) != 0 {
			side = s
		}
		if verb == 0 {
			verb = s & (wins | loses | draws)
		}
	}
	ending := Ending{Reason: reasonOf(said)}
	switch {
	case verb == draws:
		ending.Result = rules.Draw
		if said&(byRule|byTime) == 0 {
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
	var said sense
	for word := range strings.FieldsFuncSeq(termination, endsWord) {
		if strings.EqualFold(word, "abandoned") {
			return rules.Abandonment
		}
		said |= senseOf(word)
	}
	return reasonOf(said)
}

func reasonOf(said sense) rules.Reason {
	switch {
	case said&byResignation != 0:
		return rules.Resignation
	case said&byAgreement != 0:
		return rules.Agreement
	case said&byTime != 0:
		return rules.Time
	}
	return rules.NoReason
}
