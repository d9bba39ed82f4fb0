package pgn

import (
	"bytes"
	"slices"
)

// A lineCount is a rough count of what a line holds, enough to tell a title from moves.
type lineCount struct {
	moves, proseWords, numbers int

	firstNumber    int  // the move number that the line begins with, or 0
	firstHasDot    bool // that number has its dot
	startsWithMove bool // the line's first word is clearly a move
	hasMoveTwo     bool // it has the move number "2."
	hasResult      bool

	// In "Kustrin - Keller: 1. g4 d5", moves follow prose on one line. movesStart is
	// their offset, or 0, and trailingMoves counts them.
	movesStart, trailingMoves int
}

// manyMoves is more than a title that names an opening is likely to quote.
const manyMoves = 3

// countLine counts the start of a line, which is enough to classify it.
func countLine(line []byte) lineCount {
	const enoughMoves = 16
	var count lineCount
	l := lexerOf(line)
	for count.moves < enoughMoves {
		l.skipSpace()
		start := l.pos
		t := l.next()
		if t.kind == endToken || t.kind == errorToken && t.written[0] != ')' {
			break
		}
		if t.kind == resultToken && count.proseWords == 0 && (count.hasResult || count.moves > 0) {
			count.hasResult = true
			break // the rest of the line is another game
		}
		count.add(t, start, l.pos)
	}
	return count
}

// add counts a token that lies between two offsets of the line.
func (c *lineCount) add(t token, start, end int) {
	switch t.kind {
	case numberToken:
		if c.moves+c.proseWords+c.numbers == 0 {
			c.firstNumber = t.number
			c.firstHasDot = t.hasDot()
		} else if t.number <= 1 && t.hasDot() && c.proseWords > 0 && c.trailingMoves == 0 {
			c.movesStart = start
		}
		c.numbers++
		if t.number == 2 && t.hasDot() {
			c.hasMoveTwo = true
		}
	case moveToken:
		clearlyAMove := len(t.text) > 2 || t.text[0] >= 'a' // unlike the "B2" of "B2 group"
		if c.moves+c.proseWords == 0 && clearlyAMove {
			c.startsWithMove = true
		}
		c.moves++
		if c.movesStart > 0 {
			c.trailingMoves++
		}
	case resultToken, resultWordsToken:
		c.hasResult = true
	case wordToken:
		if c.trailingMoves >= manyMoves {
			return // a bad word among the moves, and not more of the title
		}
		c.proseWords++
		c.movesStart, c.trailingMoves = 0, 0
		if t.written[len(t.written)-1] == ':' {
			c.movesStart = end
		}
	}
}

// countNextLines counts the rest of this line, and the next line with anything on it.
// isLast says that there is no such line. If this line holds only moves, the next is
// not needed, and is not counted.
func (l *lexer) countNextLines() (this, next lineCount, isLast bool) {
	const lookahead = 512
	line, rest, _ := bytes.Cut(l.peek(0, lookahead), []byte{'\n'})
	this = countLine(line)
	if this.proseWords == 0 && this.moves > 0 {
		return this, next, false
	}
	rest = bytes.TrimSpace(rest)
	line, _, _ = bytes.Cut(slices.Clip(rest), []byte{'\n'})
	return this, countLine(line), len(rest) == 0 && !l.has(lookahead)
}

// titleSize returns how many bytes of the line ahead are a title above the moves: all of
// them, none, or those before a "1.". When in doubt it takes the line for moves, since a
// refusal is better than silently skipping some. hasTags says that the game has tags, and
// firstInText that nothing but comments came before the line.
func (l *lexer) titleSize(hasTags, firstInText bool) int {
	this, next, isLast := l.countNextLines()
	nextStartsGame := next.firstNumber == 1 && next.moves > 0
	mayBeMoveOne := next.firstNumber == 2 || isLast
	var isMoves bool
	switch {
	case this.moves == 0 && this.proseWords == 0:
		// A result with no moves is a game only if it has tags, or is alone in the text.
		resultIsGame := this.hasResult && (hasTags || firstInText && isLast)
		loneMoveNumber := this.numbers == 1 && !nextStartsGame && (this.firstNumber == 1 || this.firstHasDot && hasTags)
		isMoves = resultIsGame || loneMoveNumber
	case this.proseWords == 0:
		isMoves = true
	case this.firstNumber == 1 && this.moves >= this.proseWords, this.startsWithMove && this.moves >= manyMoves:
		isMoves = true
	case nextStartsGame:
		isMoves = false
	case this.trailingMoves >= manyMoves || this.trailingMoves > 0 && mayBeMoveOne:
		return this.movesStart
	case this.firstNumber == 1 && (this.moves > 0 || this.hasMoveTwo || mayBeMoveOne && (this.firstHasDot || !isLast)):
		isMoves = true
	default:
		numberedBelowTags := this.firstHasDot && hasTags && this.numbers == 1
		movesGoOnBelow := this.moves == this.proseWords && next.moves > 0 && next.firstNumber == 0
		isMoves = this.startsWithMove || this.moves > this.proseWords || numberedBelowTags || movesGoOnBelow
	}
	if isMoves {
		return 0
	}
	return l.lineEnd()
}
