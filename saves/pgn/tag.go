package pgn

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"errant/rules/text"
)

// familiarTags are recognised as tags even when their value has no quotes.
var familiarTags = []string{"event", "site", "date", "round", "white", "black", "result", "variant", "fen", "setup"}

// IsTagName reports whether a name can stand in a tag.
func IsTagName(name string) bool {
	for i := range len(name) {
		if !inTagName(name[i], i) {
			return false
		}
	}
	return name != ""
}

// IsPlaceholder reports whether a tag's value is a way of saying nothing, such as "?".
func IsPlaceholder(value string) bool { return strings.Trim(value, "?.*") == "" }

// inTagName reports whether a character may stand at an index of a tag's name.
func inTagName(c byte, index int) bool {
	return isLetter(c) || index > 0 && (isDigit(c) || c == '_' || c == '-')
}

// tagAt reports whether a tag begins at offset i.
func (l *lexer) tagAt(i int) bool {
	_, _, ok := l.tagName(i)
	return ok
}

// tagName returns the name of the tag at offset i and the offset of its value, if a tag
// begins there. It consumes nothing.
func (l *lexer) tagName(i int) (name string, value int, ok bool) {
	if l.at(i) != '[' {
		return "", 0, false
	}
	start := l.skipBlanks(i + 1)
	end := start
	for inTagName(l.at(end), end-start) {
		end++
	}
	name = string(l.peek(start, end-start))
	value = l.skipBlanks(end)
	if strings.IndexByte(":=\n", l.at(value)) >= 0 {
		value = l.skipBlanks(value + 1)
	}
	first, _ := l.runeAt(value)
	quoted := first == '"' || isQuote(first) && (value > end || first != '\'' && first != '’') // not the apostrophe of "[it's so]"
	bare := value > end && l.lineBreaks > 0 && slices.Contains(familiarTags, strings.ToLower(name))
	return name, value, name != "" && (quoted || bare)
}

// readTag reads [Name "value"], with any kind of quotes or none.
func (l *lexer) readTag() token {
	name, start, _ := l.tagName(0)
	first, size := l.runeAt(start)
	quoted := isQuote(first)
	if quoted {
		start += size
	}
	end, after := l.valueEnd(start, first)
	if end < 0 {
		return newErrorToken(l.take(l.lineEnd()), `this tag is never closed; write it as [Name "value"]`)
	}
	value := tagUnescaper.Replace(string(l.peek(start, end-start)))
	return token{kind: tagToken, written: l.take(after), name: name, text: text.Line(value)}
}

var tagUnescaper = strings.NewReplacer(`\\`, `\`, `\"`, `"`)

// valueEnd finds where a tag's value ends, and where the tag does. The value
// starts at offset i, after its opening quote if it has one. Only a quote before
// the bracket closes the value, since people do not escape the others. A value
// that a mail program has wrapped may go on for one more line.
func (l *lexer) valueEnd(i int, opening rune) (end, after int) {
	quoted := isQuote(opening)
	end = -1
	escaped, wrapped := false, false
	openBrackets := 0 // within the value, as in “The [“Rook”] Club”
	mayWrap := quoted
	for {
		r, size := l.runeAt(i)
		switch {
		case size == 0, r == '\n' && (wrapped || !mayWrap), r == '[' && wrapped:
			return end, after
		case r == '\n':
			wrapped = true
		case r == ']' && !quoted:
			return i, i + 1
		case r == '[' && mayWrap && end >= 0 && l.tagAt(i) && !l.quoteCloses(i):
			return end, after
		case r == '[':
			openBrackets++
		case r == ']':
			openBrackets = max(0, openBrackets-1)
		case isQuote(r) && quoted:
			bracket := l.skipBlanks(i + size)
			if l.at(bracket) != ']' {
				break
			}
			end, after = i, bracket+1 // "C:\"] ends here, if nothing better follows
			standard := opening == '"' && r == '"'
			inner := openBrackets > 0 && !standard
			if !escaped && !inner && (r == '"' || !l.quoteCloses(after)) {
				return end, after
			}
			mayWrap = inner
		}
		escaped = r == '\\' && !escaped
		i += size
	}
}

// quoteCloses reports whether the text from offset i ends, before any other
// tag, with a proper "], as in [Event "the ['open'] group"].
func (l *lexer) quoteCloses(i int) bool {
	const lookahead = 1 << 10
	rest, _, _ := strings.Cut(string(l.peek(i, lookahead)), "\n")
	at := strings.IndexAny(rest, `\"`)
	return at >= 0 && (rest[at] == '\\' || strings.HasPrefix(rest[at:], `"]`)) // only a value has escapes
}

// bareFENPattern matches a line that gives a position with no tag around it: a FEN,
// perhaps in quotes, or an EPD line, which may have quotes of its own.
var bareFENPattern = sync.OnceValue(func() *regexp.Regexp {
	const ranks = `(?:[A-Za-z1-9]{1,9}/){5,9}[A-Za-z1-9]{1,9}`
	return regexp.MustCompile(`^(?i:fen:? *)?(?:"?(` + ranks + `(?:[ _][^"]*)?)"?|(` + ranks + ` .*))$`)
})
