package pgn

import (
	"bytes"
	"fmt"
	"strings"

	"errant/rules/notation"
)

// maxOverrun is how far past the apparent start of another game a comment may
// run before it is taken to be unclosed. It keeps the search for a closing
// bracket linear, and the games after a broken one readable.
const maxOverrun = 16 << 10

// A closerSearch is the state of a search for a closing bracket.
type closerSearch struct {
	nextGame int // the offset at which another game seems to begin, or 0
}

// advance notes whether another game seems to begin after offset i.
func (search *closerSearch) advance(l *lexer, i int) {
	if search.nextGame > 0 || l.at(i) != '\n' {
		return
	}
	start := l.skipBlanks(i + 1)
	moveOneAfterBlankLine := l.at(i-1) == '\n' && l.at(start) == '1' && l.at(start+1) == '.'
	if l.tagAt(start) || moveOneAfterBlankLine {
		search.nextGame = i
	}
}

// exhausted reports whether the search should give up at offset i.
func (search *closerSearch) exhausted(l *lexer, i int) bool {
	return !l.has(i) || search.nextGame > 0 && i > search.nextGame+maxOverrun
}

// skipUnclosed consumes the text as far as the next game, or else as far as offset i,
// and returns the error for a bracket that was never closed.
func (l *lexer) skipUnclosed(search closerSearch, i int, what string) token {
	const shown = 200
	written := string(l.peek(0, min(l.lineEnd(), shown)))
	if search.nextGame > 0 {
		i = search.nextGame
	}
	l.skip(i)
	return newErrorToken(written, "this "+what+" is never closed")
}

// readComment reads {text}.
func (l *lexer) readComment() token {
	var search closerSearch
	innerBraces := 0
	for i := 1; ; i++ {
		search.advance(l, i)
		c := l.at(i)
		switch {
		case search.exhausted(l, i), c == '{' && search.nextGame > 0:
			return l.skipUnclosed(search, i, "comment")
		case c == '{':
			innerBraces++
		case c == '}' && innerBraces > 0 && l.comesFirst(i+1, '}', '{'):
			innerBraces-- // PGN's braces do not nest, but people nest them
		case c == '}':
			written := l.take(i + 1)
			return token{kind: commentToken, written: written, text: written[1:i]}
		}
	}
}

// comesFirst reports whether, soon after offset i, a comes before b.
func (l *lexer) comesFirst(i int, a, b byte) bool {
	const lookahead = 1 << 10
	before, _, found := bytes.Cut(l.peek(i, lookahead), []byte{a})
	return found && bytes.IndexByte(before, b) < 0
}

// readRemark reads (text) or [text], with all that is nested in it.
func (l *lexer) readRemark() token {
	opener, closer, what := l.at(0), byte(')'), "parenthesis"
	if opener == '[' {
		closer, what = ']', "bracket"
	}
	var search closerSearch
	depth, deepest := 1, 1
	for i := 1; ; i++ {
		search.advance(l, i)
		if search.exhausted(l, i) || deepest > MaxDepth && search.nextGame > 0 {
			unclosed := l.skipUnclosed(search, i, what)
			if deepest > MaxDepth {
				return tooDeep(opener)
			}
			return unclosed
		}
		switch l.at(i) {
		case '{':
			i = l.innerCommentEnd(i)
		case ';':
			i = l.innerLineCommentEnd(i)
		case opener:
			depth++
			deepest = max(deepest, depth)
		case closer:
			depth--
		}
		switch {
		case depth > 0:
		case deepest > MaxDepth:
			l.skip(i + 1)
			return tooDeep(opener)
		default:
			return remarkOf(l.take(i + 1))
		}
	}
}

func tooDeep(opener byte) token {
	return newErrorToken(string(opener), fmt.Sprintf("parentheses are nested more than %d deep", MaxDepth))
}

// remarkOf classifies text in parentheses or square brackets.
func remarkOf(written string) token {
	const longestMarks = 64 // the limit saves converting a long variation once for each level of it
	inside := written[1 : len(written)-1]
	glyphs, onlyMarks := parseMarks(strings.TrimSuffix(notation.Fold(inside[:min(len(inside), longestMarks)]), "."))
	switch {
	case strings.HasPrefix(written, "[%"): // a command that has lost its braces
		return token{kind: commentToken, written: written, text: written}
	case written[0] == '[' && isMarkup(inside):
		return token{kind: markToken, written: written}
	case onlyMarks && len(inside) <= longestMarks: // (!) or (e.p.)
		return token{kind: markToken, written: written, glyphs: glyphs}
	}
	return token{kind: remarkToken, written: written, text: written}
}

// isMarkup recognises the codes that forums put around a game.
func isMarkup(inside string) bool {
	name, _, _ := strings.Cut(strings.TrimPrefix(inside, "/"), "=")
	switch strings.ToLower(name) {
	case "pgn", "code", "quote", "b", "i", "u":
		return true
	}
	return false
}

// innerCommentEnd returns the offset of the brace that closes the one at
// offset i. For a brace with no partner, which is only text, it returns i.
func (l *lexer) innerCommentEnd(i int) int {
	var search closerSearch
	for end := i + 1; ; end++ {
		search.advance(l, end)
		switch {
		case !l.has(end) || search.nextGame > 0 || l.at(end) == '{':
			return i
		case l.at(end) == '}':
			return end
		}
	}
}

// innerLineCommentEnd returns the last offset of the comment that a semicolon at offset
// i starts inside parentheses. It starts one only if the parenthesis closes on a later
// line. Otherwise it is the punctuation of prose, and the result is i.
func (l *lexer) innerLineCommentEnd(i int) int {
	const lookahead = 256
	rest := bytes.IndexByte(l.peek(i, lookahead), '\n')
	if rest < 0 || !isBlank(rune(l.at(i-1))) || !l.comesFirst(i+rest, ')', '(') {
		return i
	}
	return i + rest - 1
}
