package pgn

import (
	"bytes"
	"slices"
)

// A lineCount is a rough count of what a line holds, enough to tell a title from moves.
type lineCount struct {
	moves, prose int
	numbers      int
	number       int  // the move number that the line begins with, or 0
	dotted       bool // that number has its dot
	leadingMove  bool // the line's first word is plainly a move
	second       bool // it has a move number "2."
	ends         bool // it has a result

	// In "Kustrin - Keller: 1. g4 d5", tail is the offset of the moves.
	tail, tailMoves int
}

func countLine(line []byte) lineCount {
	const enough = 16
	var s lineCount
	l := lexerOf(line)
	for s.moves < enough {
		l.skipSpace()
		at := l.pos
		t := l.next()
		if t.kind == endToken || t.kind == faultToken && t.written[0] != ')' {
			break
		}
		if t.kind == resultToken && s.prose == 0 && (s.ends || s.moves > 0) {
			s.ends = true
			break // the rest of the line is another game
		}
		s.add(t, at, l.pos)
	}
	return s
}

func (s *lineCount) add(t token, start, end int) {
	first := s.moves+s.prose+s.numbers == 0
	switch t.kind {
	case numberToken:
		s.numbers++
		s.second = s.second || t.number == 2 && t.dotted()
		if first {
			s.number, s.dotted = t.number, t.dotted()
		} else if t.number == 1 && t.dotted() && s.prose > 0 && s.tailMoves == 0 {
			s.tail = start
		}
	case moveToken:
		s.leadingMove = s.leadingMove || s.moves+s.prose == 0 && (len(t.text) > 2 || t.text[0] >= 'a') // not "B2 group"
		s.moves++
		if s.tail > 0 {
			s.tailMoves++
		}
	case resultToken, resultWordsToken:
		s.ends = true
	case wordToken:
		if s.tailMoves >= plentyOfMoves {
			return // a fault inside the moves
		}
		s.prose++
		s.tail, s.tailMoves = 0, 0
		if t.written[len(t.written)-1] == ':' {
			s.tail = end
		}
	}
}

// plentyOfMoves is more than a title that names an opening is likely to quote.
const plentyOfMoves = 3

// countAhead counts the rest of this line, and the next line with anything on it.
func (l *lexer) countAhead() (this, next lineCount, last bool) {
	const reach = 512
	line, rest, _ := bytes.Cut(l.window(0, reach), []byte{'\n'})
	if this = countLine(line); this.prose == 0 && this.moves > 0 {
		return this, next, false
	}
	rest = bytes.TrimSpace(rest)
	line, _, _ = bytes.Cut(slices.Clip(rest), []byte{'\n'})
	return this, countLine(line), len(rest) == 0 && !l.has(reach)
}

// titleSize returns how much of the line ahead is prose that stands above the
// moves: all of it, none, or what comes before a "1.". When in doubt it takes
// the line for moves, since a refusal is better than a silent gap. A result with
// no moves is a game only if it has tags, or is alone in the text.
func (l *lexer) titleSize(tagged, alone bool) int {
	this, next, last := l.countAhead()
	restarts := next.number == 1 && next.moves > 0
	continues := next.number == 2 || last
	var isMoves bool
	switch {
	case this.moves == 0 && this.prose == 0:
		isMoves = this.ends && (tagged || alone && last) || this.numbers == 1 && !restarts && (this.number == 1 || this.dotted && tagged)
	case this.prose == 0:
		isMoves = true
	case this.number == 1 && this.moves >= this.prose, this.leadingMove && this.moves >= plentyOfMoves:
		isMoves = true
	case restarts:
	case this.tailMoves >= plentyOfMoves || this.tailMoves > 0 && continues:
		return this.tail
	case this.number == 1 && (this.moves > 0 || continues && (this.dotted || !last) || this.second):
		isMoves = true
	default:
		isMoves = this.leadingMove || this.dotted && tagged && this.numbers == 1 || this.moves > this.prose ||
			this.moves == this.prose && next.moves > 0 && next.number == 0
	}
	if isMoves {
		return 0
	}
	return l.lineEnd()
}
