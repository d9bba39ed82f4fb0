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

// A closerSearch watches, during the search for a closing bracket, for the place
// where the next game would begin if there is none.
type closerSearch struct{ nextGame int }

// givesUp looks at offset i, and reports whether the search should give up.
func (search *closerSearch) givesUp(l *lexer, i int) bool {
	if search.nextGame == 0 && l.at(i) == '\n' {
		start := l.skipBlanks(i + 1)
		if l.tagAt(start) || l.at(i-1) == '\n' && l.at(start) == '1' && l.at(start+1) == '.' {
			search.nextGame = i
		}
	}
	return !l.has(i) || search.nextGame > 0 && i > search.nextGame+maxOverrun
}

// unclosed drops the text as far as the next game, or else as far as offset i.
func (l *lexer) unclosed(search closerSearch, i int, what string) token {
	const shown = 200
	written := string(l.window(0, min(l.lineEnd(), shown)))
	if search.nextGame > 0 {
		i = search.nextGame
	}
	l.skip(i)
	return fault(written, "this "+what+" is never closed")
}

// comment reads {text}.
func (l *lexer) comment() token {
	var search closerSearch
	inner := 0
	for i := 1; ; i++ {
		switch c := l.at(i); {
		case search.givesUp(l, i), c == '{' && search.nextGame > 0:
			return l.unclosed(search, i, "comment")
		case c == '{':
			inner++
		case c == '}' && inner > 0 && l.comesFirst(i+1, '}', '{'):
			inner-- // PGN's braces do not nest, but people's do
		case c == '}':
			written := l.take(i + 1)
			return token{kind: commentToken, written: written, text: written[1:i]}
		}
	}
}

// comesFirst reports whether, soon after offset i, a comes before b.
func (l *lexer) comesFirst(i int, a, b byte) bool {
	const reach = 1 << 10
	before, _, found := bytes.Cut(l.window(i, reach), []byte{a})
	return found && bytes.IndexByte(before, b) < 0
}

// remark reads (text) or [text], with all that is nested in it.
func (l *lexer) remark() token {
	opener, closer, what := l.at(0), byte(')'), "parenthesis"
	if opener == '[' {
		closer, what = ']', "bracket"
	}
	var search closerSearch
	depth, deepest := 1, 1
	for i := 1; ; i++ {
		if search.givesUp(l, i) || deepest > MaxDepth && search.nextGame > 0 {
			if t := l.unclosed(search, i, what); deepest <= MaxDepth {
				return t
			}
			return tooDeep(opener)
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
	return fault(string(opener), fmt.Sprintf("parentheses are nested more than %d deep", MaxDepth))
}

func remarkOf(written string) token {
	const longestMarks = 64 // more than this is not worth folding, once for each level of a variation
	inside := written[1 : len(written)-1]
	glyphs, onlyMarks := readMarks(strings.TrimSuffix(notation.Fold(inside[:min(len(inside), longestMarks)]), "."))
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
// offset i. A brace with no partner is mere text, and gives i.
func (l *lexer) innerCommentEnd(i int) int {
	var search closerSearch
	for end := i + 1; !search.givesUp(l, end) && search.nextGame == 0 && l.at(end) != '{'; end++ {
		if l.at(end) == '}' {
			return end
		}
	}
	return i
}

// innerLineCommentEnd decides what a semicolon inside parentheses is. In prose
// it is punctuation, and gives i. In a variation it starts a comment, and gives
// the end of the line: that is so if the parenthesis closes on a later line.
func (l *lexer) innerLineCommentEnd(i int) int {
	const reach = 256
	rest := bytes.IndexByte(l.window(i, reach), '\n')
	if rest < 0 || !isBlank(rune(l.at(i-1))) || !l.comesFirst(i+rest, ')', '(') {
		return i
	}
	return i + rest - 1
}
