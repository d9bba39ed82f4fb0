package pgn

import (
	"io"
	"strconv"
	"strings"
	"unicode"

	"errant/rules"
	"errant/rules/notation"
)

type tokenKind uint8

const (
	endToken     tokenKind = iota
	tagToken               // has a name and text
	commentToken           // a comment in braces, the only kind that can hold commands
	remarkToken            // a comment in parentheses or brackets, or to the end of a line
	numberToken            // a move number
	moveToken              // whatever has the shape of a move
	markToken              // an annotation such as "!?", or one with no glyph such as "e.p."
	loneNToken             // the novelty mark, or a knight's letter with a space after it
	commaToken
	resultToken      // "1-0"
	resultWordsToken // "Black resigns"
	wordToken        // prose
	errorToken       // text says what is wrong
)

type token struct {
	kind       tokenKind
	line       int
	startsLine bool
	written    string       // exactly as in the file
	name       string       // of a tag
	text       string       // a tag's value, a comment's content, or a move in plain ASCII
	number     int          // of a numberToken
	result     rules.Result // of a resultToken
	glyphs     []uint8
}

// hasDot reports whether a number is written as "12." or "12)". A bare number might be anything.
func (t token) hasDot() bool { return !isDigit(t.written[len(t.written)-1]) }

// A lexer splits text into tokens.
type lexer struct {
	buffer
	lineBreaks int  // since the last token
	afterSpace bool // there has been white space since the last token
}

// newLexer reads from r.
func newLexer(r io.Reader) lexer {
	return lexer{buffer: buffer{r: r, line: 1}, lineBreaks: 1, afterSpace: true}
}

// lexerOf reads data in place.
func lexerOf(data []byte) lexer {
	l := newLexer(nil)
	l.buf = data
	l.err = io.EOF
	return l
}

// skipSpace consumes white space, and the decoration that mail,
// forums and tables put around moves.
func (l *lexer) skipSpace() {
	for {
		r, size := l.runeAt(0)
		switch {
		case size == 0:
			return
		case r == '\n':
			l.lineBreaks++
		case r == '*' && l.at(1) == '*': // bold type, or a rule
			for l.at(size) == '*' {
				size++
			}
		case r == '>' && l.lineBreaks > 0, isBlank(r), r == '|', r == '`', r == ';' && l.semicolonSeparatesCells():
		default:
			return
		}
		l.skip(size)
		l.afterSpace = true
	}
}

// semicolonSeparatesCells reports whether the semicolon ahead is one of those in a
// spreadsheet's "1;e4;e5", and so does not start a comment.
func (l *lexer) semicolonSeparatesCells() bool {
	if l.afterSpace || !isLetter(l.at(1)) && l.at(1) != '0' {
		return false
	}
	after := l.at(l.wordEnd(1))
	return l.startsMove(1) && (after == ';' || after == '\n' || after == 0)
}

// next consumes and returns the next token.
func (l *lexer) next() token {
	l.skipSpace()
	line := l.line
	t := l.readToken()
	t.line = line
	t.startsLine = l.lineBreaks > 0
	l.lineBreaks = 0
	l.afterSpace = false
	return t
}

func (l *lexer) readToken() token {
	r, size := l.runeAt(0)
	switch {
	case size == 0:
		return token{kind: endToken}
	case r == '{':
		return l.readComment()
	case l.tagAt(0):
		return l.readTag()
	case r == '(' || r == '[':
		return l.readRemark()
	case r == ';' || r == '%' && l.lineBreaks > 0:
		written := l.take(l.lineEnd())
		return token{kind: remarkToken, written: written, text: strings.TrimLeft(written, ";%")}
	case r == '}' || r == ')' || r == ']':
		return newErrorToken(l.take(1), "this bracket closes nothing")
	case notation.FoldRune(r) == ',':
		l.skip(size)
		return token{kind: commaToken, written: ","}
	case r == '$':
		return l.readGlyph()
	case r == '*' && l.lineBreaks > 0 && l.startsMove(1): // a list's bullet
		return token{kind: markToken, written: l.take(1)}
	}
	if t, ok := l.readResult(); ok {
		return t
	}
	if l.atMoveNumber() {
		return l.readMoveNumber()
	}
	return l.readWord()
}

// atMoveNumber reports whether a move number comes next. Some programs count from "0.",
// but a zero also begins "0-0", the null move "0000" and a score such as "0.35".
func (l *lexer) atMoveNumber() bool {
	if l.at(0) != '0' {
		return isDigit(l.at(0))
	}
	r, size := l.runeAt(1)
	isMoveZero := strings.ContainsRune(".…)", r) && !isDigit(l.at(1+size))
	return isMoveZero || '1' <= r && r <= '9'
}

func newErrorToken(written, reason string) token {
	return token{kind: errorToken, written: written, text: reason}
}

// startsMove reports whether a move or a move number follows offset i, on the same line.
func (l *lexer) startsMove(i int) bool {
	i = l.skipBlanks(i)
	_, _, ok := splitMove(notation.Fold(string(l.peek(i, l.wordEnd(i)-i))))
	return ok || isDigit(l.at(i)) && l.at(l.digitsEnd(i)) == '.'
}

// skipBlanks returns the first offset from i that is not blank. It stays on the line.
func (l *lexer) skipBlanks(i int) int {
	for {
		r, size := l.runeAt(i)
		if size == 0 || !isBlank(r) {
			return i
		}
		i += size
	}
}

// digitsEnd returns the first offset from i that is not a digit.
func (l *lexer) digitsEnd(i int) int {
	for isDigit(l.at(i)) {
		i++
	}
	return i
}

// readGlyph reads a numeric annotation such as "$14".
func (l *lexer) readGlyph() token {
	written := l.take(l.digitsEnd(1))
	glyph, err := strconv.ParseUint(written[1:], 10, 8)
	if err != nil {
		return newErrorToken(written, "an annotation glyph runs from $0 to $255")
	}
	return token{kind: markToken, written: written, glyphs: []uint8{uint8(glyph)}}
}

// readMoveNumber reads "12", "12.", "12...", "12)" or "12:".
func (l *lexer) readMoveNumber() token {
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

// nullMoveAt reports whether exactly two dashes begin at offset i, as in "12.--". One
// dash belongs to a move number, and more are a ruled line.
func (l *lexer) nullMoveAt(i int) bool {
	return l.at(i-1) != '-' && l.at(i) == '-' && l.at(i+1) == '-' && l.at(i+2) != '-'
}

// readWord reads a move, an annotation, a result in words, or a word of prose.
func (l *lexer) readWord() token {
	end := l.wordEnd(0)
	if l.at(0) == 'R' && l.at(1) == 'R' && l.at(l.digitsEnd(2)) == '.' { // the editor's mark in "RR12.Nf3"
		end = len("RR")
	}
	if end == 0 { // a dot or a quotation mark
		_, size := l.runeAt(0)
		return token{kind: markToken, written: l.take(size)}
	}
	word := notation.Fold(string(l.peek(0, end)))
	following, _ := l.runeAt(l.skipBlanks(end))
	if l.at(0) == 'N' && end == 1 && notation.FoldRune(following) != 'x' && l.at(1) != '.' {
		return token{kind: loneNToken, written: l.take(end)}
	}
	if spacedEnd := l.spacedMoveEnd(word, end); spacedEnd > end {
		end = spacedEnd
		parts := strings.FieldsFunc(notation.Fold(string(l.peek(0, end))), isBlank)
		word = strings.Join(parts, "")
	}
	if move, glyphs, ok := splitMove(word); ok {
		return token{kind: moveToken, written: l.take(end), text: move, glyphs: glyphs}
	}
	if glyphs, ok := parseMarks(word); ok || isDecoration(word) {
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
		if n := l.enPassantSize(i); n > 0 {
			i += n
			continue
		}
		r, size := l.runeAt(i)
		if size == 0 || endsWord(r) {
			return i
		}
		i += size
		lastRank := r == '1' || r == '8'
		switch {
		case lastRank && i > start+1 && !strings.ContainsRune("KQRNM", rune(l.at(start))): // perhaps a pawn's move
			i = l.promotionEnd(i)
		case strings.ContainsRune("+#!?", r) && isDigit(l.at(i)): // a result with no space before it: "Qh4#0-1"
			return i
		}
	}
}

// enPassantSize returns the size of the "e.p" or "e. p" at offset i, or 0.
func (l *lexer) enPassantSize(i int) int {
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
	after := l.at(at)
	switch {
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

// isBlank reports whether r is white space within a line, or a character that shows nothing.
func isBlank(r rune) bool {
	if r <= unicode.MaxASCII {
		return r == ' ' || r == '\t' || r == '\v' || r == '\f' || r == 0 || r == '\x1a'
	}
	return unicode.IsSpace(r) || r == '\u200b' || unicode.Is(unicode.Bidi_Control, r)
}

// isQuote reports whether r is a quotation mark of any language.
func isQuote(r rune) bool { return strings.ContainsRune(`"'“”„‟‘’‚«»″＂`, r) }

func endsWord(r rune) bool {
	if r <= unicode.MaxASCII && (isLetter(byte(r)) || isDigit(byte(r))) {
		return false
	}
	return isBlank(r) || isQuote(r) || strings.ContainsRune("\n{}()[],，;|$.…*`½", r)
}
