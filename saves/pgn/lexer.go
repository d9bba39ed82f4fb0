package pgn

import (
	"io"
	"strconv"
	"strings"
	"unicode"

	"errant/rules/notation"
)

type tokenKind uint8

const (
	endToken     tokenKind = iota
	tagToken               // name and text
	commentToken           // in braces: the one kind that can hold commands
	remarkToken            // in parentheses or brackets, or to the end of a line
	numberToken            // a move number
	moveToken              // whatever has the shape of a move
	markToken              // an annotation, which may have no glyph, as "e.p." has not
	loneNToken             // the novelty mark, or a knight's letter set apart
	commaToken
	resultToken      // 1-0
	resultWordsToken // Black resigns
	wordToken        // prose
	faultToken       // text says what is wrong
)

type token struct {
	kind    tokenKind
	line    int
	leads   bool // it is the first on its line
	written string
	name    string
	text    string
	number  int
	glyphs  []uint8
}

// dotted tells "12." and "12)" from a bare number, which might be anything.
func (t token) dotted() bool { return !isDigit(t.written[len(t.written)-1]) }

type lexer struct {
	source
	breaks int  // line breaks since the last token
	spaced bool // there has been any space since then
}

// newLexer reads from r.
func newLexer(r io.Reader) lexer {
	return lexer{source: source{r: r, line: 1}, breaks: 1, spaced: true}
}

// lexerOf reads data in place.
func lexerOf(data []byte) lexer {
	l := newLexer(nil)
	l.buf, l.err = data, io.EOF
	return l
}

// skipSpace passes over white space, and over the decoration that mail,
// forums and tables put around moves.
func (l *lexer) skipSpace() {
	for {
		r, size := l.runeAt(0)
		switch {
		case size == 0:
			return
		case r == '\n':
			l.breaks++
		case r == '*' && l.at(1) == '*': // bold type, or a rule
			for l.at(size) == '*' {
				size++
			}
		case r == '>' && l.breaks > 0, isBlank(r), r == '|', r == '`', r == ';' && l.partsCells():
		default:
			return
		}
		l.skip(size)
		l.spaced = true
	}
}

// partsCells tells the semicolons of "1;e4;e5" from one that starts a comment.
func (l *lexer) partsCells() bool {
	if l.spaced || !isLetter(l.at(1)) && l.at(1) != '0' {
		return false
	}
	after := l.at(l.wordEnd(1))
	return l.startsMove(1) && (after == ';' || after == '\n' || after == 0)
}

// next returns the next token.
func (l *lexer) next() token {
	l.skipSpace()
	line := l.line
	t := l.token()
	t.line, t.leads = line, l.breaks > 0
	l.breaks, l.spaced = 0, false
	return t
}

func (l *lexer) token() token {
	r, size := l.runeAt(0)
	switch c := l.at(0); {
	case size == 0:
		return token{kind: endToken}
	case c == '{':
		return l.comment()
	case l.tagAt(0):
		return l.tag()
	case c == '(' || c == '[':
		return l.remark()
	case c == ';' || c == '%' && l.breaks > 0:
		written := l.take(l.lineEnd())
		return token{kind: remarkToken, written: written, text: strings.TrimLeft(written, ";%")}
	case c == '}' || c == ')' || c == ']':
		return fault(l.take(1), "this bracket closes nothing")
	case notation.FoldRune(r) == ',':
		l.skip(size)
		return token{kind: commaToken, written: ","}
	case c == '$':
		return l.glyph()
	case c == '*' && l.breaks > 0 && l.startsMove(1): // a list's bullet
		return token{kind: markToken, written: l.take(1)}
	}
	if t, ok := l.result(); ok {
		return t
	}
	if c := l.at(0); isDigit(c) && (c != '0' || l.at(1) > '0' && l.at(1) <= '9') {
		return l.moveNumber()
	}
	return l.word()
}

func fault(written, reason string) token {
	return token{kind: faultToken, written: written, text: reason}
}

// startsMove reports whether a move follows offset i, on the same line.
func (l *lexer) startsMove(i int) bool {
	i = l.skipBlanks(i)
	_, _, ok := splitMove(notation.Fold(string(l.window(i, l.wordEnd(i)-i))))
	return ok || isDigit(l.at(i)) && l.at(l.digitsEnd(i)) == '.'
}

func (l *lexer) skipBlanks(i int) int {
	for {
		r, size := l.runeAt(i)
		if size == 0 || !isBlank(r) {
			return i
		}
		i += size
	}
}

func (l *lexer) digitsEnd(i int) int {
	for isDigit(l.at(i)) {
		i++
	}
	return i
}

func (l *lexer) glyph() token {
	written := l.take(l.digitsEnd(1))
	glyph, err := strconv.ParseUint(written[1:], 10, 8)
	if err != nil {
		return fault(written, "an annotation glyph runs from $0 to $255")
	}
	return token{kind: markToken, written: written, glyphs: []uint8{uint8(glyph)}}
}

// moveNumber reads "12", "12.", "12...", "12)" or "12:".
func (l *lexer) moveNumber() token {
	digits := l.digitsEnd(0)
	end := digits
	for {
		r, size := l.runeAt(end)
		if !strings.ContainsRune(".…):-º°", notation.FoldRune(r)) || size == 0 || l.nullMoveAt(end) {
			break
		}
		end += size
	}
	written := l.take(end)
	number, err := strconv.Atoi(written[:digits])
	if err != nil {
		return token{kind: wordToken, written: written}
	}
	return token{kind: numberToken, written: written, number: number}
}

// nullMoveAt tells the "--" of "12.--" from a number's own dash, and from a ruled line.
func (l *lexer) nullMoveAt(i int) bool {
	return l.at(i-1) != '-' && l.at(i) == '-' && l.at(i+1) == '-' && l.at(i+2) != '-'
}

func (l *lexer) word() token {
	end := l.wordEnd(0)
	if l.at(0) == 'R' && l.at(1) == 'R' && l.at(l.digitsEnd(2)) == '.' { // RR12.Nf3
		end = len("RR")
	}
	if end == 0 { // a dot or a quotation mark
		_, size := l.runeAt(0)
		return token{kind: markToken, written: l.take(size)}
	}
	word := notation.Fold(string(l.window(0, end)))
	if sign, _ := l.runeAt(l.skipBlanks(end)); l.at(0) == 'N' && end == 1 && notation.FoldRune(sign) != 'x' && l.at(1) != '.' {
		return token{kind: loneNToken, written: l.take(end)}
	}
	if spacedEnd := l.spacedMoveEnd(word, end); spacedEnd > end {
		end, word = spacedEnd, strings.Join(strings.FieldsFunc(notation.Fold(string(l.window(0, spacedEnd))), isBlank), "")
	}
	if move, glyphs, ok := splitMove(word); ok {
		return token{kind: moveToken, written: l.take(end), text: move, glyphs: glyphs}
	}
	if glyphs, ok := readMarks(word); ok || isDecoration(word) {
		return token{kind: markToken, written: l.take(end), glyphs: glyphs}
	}
	if end := l.resultWordsEnd(); end > 0 {
		return token{kind: resultWordsToken, written: l.take(end)}
	}
	return token{kind: wordToken, written: l.take(end), text: word}
}

// spacedMoveEnd returns the end of a move that a typesetter has spread out, as
// in "♘ f3", "Q x d6" or "0 - 0", given its first word. Otherwise it returns end.
func (l *lexer) spacedMoveEnd(first string, end int) int {
	if first == "0" || first == "O" {
		long, _ := l.matchMarker(first + "-" + first + "-" + first)
		short, _ := l.matchMarker(first + "-" + first)
		return l.wordEnd(max(long, short, end))
	}
	at := l.skipBlanks(end)
	sign, size := l.runeAt(at)
	switch {
	case notation.FoldRune(sign) == 'x' && len(first) <= len("Ng1"):
		at = l.skipBlanks(at + size)
	case len(first) != 1 || !strings.Contains(pieceLetters, first):
		return end
	}
	if !isFile(l.at(at)) || !isDigit(l.at(at+1)) {
		return end
	}
	return l.wordEnd(at)
}

// wordEnd finds the end of the word at offset start. The word includes an
// "e.p." and a promotion such as "(Q)" or " = Q".
func (l *lexer) wordEnd(start int) int {
	i := start
	for {
		if n := l.passantSize(i); n > 0 {
			i += n
			continue
		}
		r, size := l.runeAt(i)
		if size == 0 || endsWord(r) {
			return i
		}
		i += size
		switch {
		case (r == '1' || r == '8') && i > start+1 && !strings.ContainsRune("KQRNM", rune(l.at(start))):
			i = l.promotionEnd(i)
		case strings.ContainsRune("+#!?", r) && isDigit(l.at(i)): // Qh4#0-1
			return i
		}
	}
}

func (l *lexer) passantSize(i int) int {
	if l.at(i)|lowerCase != 'e' || l.at(i+1) != '.' {
		return 0
	}
	p := l.skipBlanks(i + 2)
	if l.at(p)|lowerCase != 'p' {
		return 0
	}
	return p + 1 - i
}

// promotionEnd returns the end of a "(Q)" or "= Q" at offset i, or else i.
func (l *lexer) promotionEnd(i int) int {
	at := l.skipBlanks(i)
	sign := l.at(at)
	if sign != '(' && sign != '=' {
		return i
	}
	at = l.skipBlanks(at + 1)
	piece, size := l.runeAt(at)
	if !strings.ContainsRune(pieceLetters, unicode.ToUpper(notation.FoldRune(piece))) {
		return i
	}
	at += size
	switch after := l.at(at); {
	case sign == '(' && after == ')':
		return at + 1
	case sign == '=' && !isLetter(after) && !isDigit(after):
		return at
	}
	return i
}

const lowerCase = 0x20 // the bit that makes an ASCII letter lower case

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|lowerCase && c|lowerCase <= 'z' }

// isBlank reports white space within a line, and characters that show nothing.
func isBlank(r rune) bool {
	if r <= unicode.MaxASCII {
		return r == ' ' || r == '\t' || r == '\v' || r == '\f' || r == 0 || r == '\x1a'
	}
	return unicode.IsSpace(r) || r == '\u200b' || unicode.Is(unicode.Bidi_Control, r)
}

func isQuote(r rune) bool { return strings.ContainsRune(`"'“”„‟‘’‚«»″＂`, r) }

func endsWord(r rune) bool {
	if r <= unicode.MaxASCII && (isLetter(byte(r)) || isDigit(byte(r))) {
		return false
	}
	return isBlank(r) || isQuote(r) || strings.ContainsRune("\n{}()[],，;|$.…*`½", r)
}
