package pgn

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"strings"

	"errant/rules/board"
	"errant/rules/notation"
	"errant/rules/text"
)

// lineLookahead is how many bytes of a line the scanner looks at to classify it.
const lineLookahead = 128

// A Scanner reads the games of a text one by one, in time linear in its size.
type Scanner struct {
	lexer
	nextGame  *builder // a game whose header was read while finding the end of the last
	foundGame bool     // Next has returned a game
}

// NewScanner reads from r, which must give UTF-8 with "\n" for line endings.
func NewScanner(r io.Reader) *Scanner {
	return &Scanner{lexer: newLexer(r)}
}

// Err returns the failure that ended the reading early, if any.
func (s *Scanner) Err() error {
	if s.err == io.EOF { //nolint:errorlint // a reader returns io.EOF itself
		return nil
	}
	return s.err
}

// Next returns the next game. A game that cannot be read ends in an [Unreadable]
// step, and does not affect the games after it.
func (s *Scanner) Next() (*Game, bool) {
	b := s.nextGame
	s.nextGame = nil
	if b == nil {
		b = s.readHeader()
	}
	switch {
	case b.hasMoves:
		s.readMoves(b)
	case b.endsInProse && (b.hasBracketedTag || !s.foundGame && len(b.Tags) == 0):
		b.fail(b.firstTitleWord, errors.New("this is not a move, and no moves follow it"))
	case b.isOnlyText():
		return nil, false
	}
	s.foundGame = true
	interrupted := s.Err() != nil && !s.has(0) // a read error may have cut the game short
	s.findEnd(b)
	return b.finish(), !interrupted
}

// findEnd records where a game ends and what follows it. Text below the last game is
// not read, which the game gets a warning about.
func (s *Scanner) findEnd(b *builder) {
	b.LastLine = max(b.Line, s.line-s.lineBreaks)
	if s.nextGame != nil {
		b.LastLine = max(b.Line, s.nextGame.Line-1)
	} else if s.has(0) && !s.tagAt(0) {
		s.nextGame = s.readHeader()
	}
	if s.nextGame != nil && s.nextGame.isOnlyText() {
		if len(s.nextGame.Title)+len(s.nextGame.Intro.Comments) > 0 {
			b.warn(s.nextGame.Line, "the text below the last game is dropped")
		}
		s.nextGame = nil
	}
	b.EndsText = s.nextGame == nil && !s.has(0)

	unclosedTag := len(b.Steps) > 0 && b.Steps[0].Kind == Unreadable && strings.HasPrefix(b.Steps[0].Written, "[")
	onlyTags := b.hasBracketedTag && !b.hasMoves && len(b.Intro.Comments) == 0 && (len(b.Steps) == 0 || unclosedTag)
	b.EndsInTags = b.EndsText && onlyTags
}

// readHeader reads tags, titles and comments, as far as the moves or the next game.
func (s *Scanner) readHeader() *builder {
	s.skipSpace()
	b := &builder{Game: Game{Line: s.line}, tagIndex: map[string]int{}}
	for s.has(0) && !b.hasMoves && !s.tagStartsNextGame(b) {
		if s.atAnyOf("[{(;") || s.at(0) == '%' && s.lineBreaks > 0 {
			b.add(s.next())
			b.hasMoves = len(b.Steps) > 0 && !b.Failed()
		} else if fen, ok := s.bareFEN(); ok {
			if b.hasTag("FEN") {
				break
			}
			b.addTag(Tag{Name: "FEN", Value: fen, Line: s.line})
			_, operations := board.SplitFEN(fen)
			b.addComment(Comment{Text: operations, Line: s.line})
			s.skip(s.lineEnd())
			s.lineBreaks = 0
		} else if size := s.titleSize(len(b.Tags) > 0, !s.foundGame && len(b.Title) == 0); size > 0 {
			line := s.line
			b.addTitle(line, s.take(size))
			s.lineBreaks = 0
		} else {
			b.hasMoves = true
		}
		s.skipSpace()
	}
	return b
}

// tagStartsNextGame reports whether the text is at a tag that b already has, and that
// begins another game although b has no moves. Programs also repeat a tag within one
// header, so a repeat is not enough. It must give another position, or be b's first
// tag and come after a blank line or before a second repeat.
func (s *Scanner) tagStartsNextGame(b *builder) bool {
	const twoTags = 2 << 10
	name, _, ok := s.tagName(0)
	if !ok || !b.hasTag(name) {
		return false
	}
	ahead := lexerOf(s.peek(0, twoTags))
	repeat := ahead.next()
	following := ahead.next()
	earlier := b.Tags[b.tagIndex[strings.ToLower(name)]]

	afterBlankLine := s.lineBreaks > 1
	otherPosition := strings.EqualFold(name, "FEN") && (afterBlankLine || repeat.text != earlier.Value)
	repeatsHeader := following.kind == tagToken && b.hasTag(following.name)
	restartsHeader := strings.EqualFold(name, b.Tags[0].Name) && (afterBlankLine || repeatsHeader)
	if !otherPosition && !restartsHeader {
		return false
	}
	if !b.hasTag("FEN") || !strings.EqualFold(name, b.Tags[0].Name) {
		b.warn(s.line, "the second %s tag is read as the start of another game, so this one has no moves", name)
	}
	return true
}

// bareFEN returns the FEN or EPD that the rest of the line holds, with no tag around it.
func (s *Scanner) bareFEN() (string, bool) {
	const longestEPD, fewestSlashes = 4 << 10, 5
	start, _, _ := bytes.Cut(s.peek(0, lineLookahead), []byte{'\n'})
	if bytes.Count(start, []byte{'/'}) < fewestSlashes {
		return "", false
	}
	line, _, _ := strings.Cut(string(s.peek(0, longestEPD)), "\n")
	match := bareFENPattern().FindStringSubmatch(notation.Fold(text.Line(line)))
	if match == nil {
		return "", false
	}
	return cmp.Or(match[1], match[2]), true
}

// readMoves reads as far as the result, or the start of another game.
func (s *Scanner) readMoves(b *builder) {
	for {
		s.skipSpace()
		if !s.has(0) || s.tagAt(0) {
			return
		}
		atLineStart := s.lineBreaks > 0
		if atLineStart && s.restartsAtMoveOne(b) {
			b.warnOfSplit(s.line)
			return
		}
		if atLineStart && len(b.Steps) > 0 && s.atProse() {
			if ended := s.readProse(b); ended {
				return
			}
		}
		if s.at(0) == ';' && s.semicolonSeparatesMoves(b) {
			s.skip(1)
			continue
		}
		t := s.next()
		if isResult := b.Ending.add(t); isResult {
			s.readAfterResult(b)
			return
		}
		if t.kind == commaToken && isBlank(rune(s.at(0))) {
			t.written = ", "
		}
		b.add(t)
	}
}

// restartsAtMoveOne reports whether the line ahead begins another game with "1.".
func (s *Scanner) restartsAtMoveOne(b *builder) bool {
	if !s.atMoveOne() || b.sawNumber && b.number == 0 {
		return false
	}
	afterBlankLine := s.lineBreaks > 1
	return b.number > 1 || b.Failed() && b.turns > 0 || afterBlankLine && b.turns > 1
}

// atMoveOne reports whether the text is at the move number 1, and not at "1-0" or "1/2".
func (s *Scanner) atMoveOne() bool {
	_, isResult := s.matchMarker("1-0")
	return s.at(0) == '1' && !isDigit(s.at(1)) && s.at(1) != '/' && !isResult
}

// semicolonSeparatesMoves reports whether the semicolon ahead is one of those in
// "e5; 2. Nf3 Nc6;", and so does not start a comment.
func (s *Scanner) semicolonSeparatesMoves(b *builder) bool {
	line, _, _ := strings.Cut(string(s.peek(1, lineLookahead)), "\n")
	upToNext, _, _ := strings.Cut(line, ";")
	rest := countLine([]byte(upToNext))
	return !s.afterSpace && rest.proseWords == 0 && rest.moves > 0 && rest.firstNumber == b.number+1
}

// readProse consumes lines of prose in a game that has had no result, and reports
// whether the game ends there. The prose may be the title of another game, or a
// paragraph below the last one. If the moves go on after it, the game is unreadable.
func (s *Scanner) readProse(b *builder) (ended bool) {
	line, _, _ := s.countNextLines()
	afterBlankLine := s.lineBreaks > 1
	mostlyProse := line.proseWords > 2*line.moves
	next := s.readHeader()
	if len(next.Tags) > 0 || next.hasMoves && s.atMoveOne() {
		belongsToThisGame := !afterBlankLine && (!mostlyProse || line.hasResult || len(next.Tags) > 0)
		if len(next.Title) > 0 && belongsToThisGame {
			b.failAtWord(next.firstTitleWord)
		}
		if len(next.Tags) == 0 {
			b.warnOfSplit(next.Line)
		}
		s.nextGame = next
		return true
	}
	switch {
	case len(next.Title) == 0:
	case !next.hasMoves && afterBlankLine && mostlyProse && line.proseWords > 1 && !line.hasResult:
		b.warn(next.Line, "the text below the moves is kept as a comment, and is not read for moves or a result")
		for _, paragraphLine := range next.Title {
			b.addComment(Comment{Text: paragraphLine, Line: next.Line})
		}
		for _, comment := range next.Intro.Comments {
			b.addComment(Comment{Text: comment.Text, Line: comment.Line})
		}
	default:
		b.failAtWord(next.firstTitleWord)
	}
	return !s.has(0)
}

// atProse reports whether the next word is neither a move nor a result.
func (s *Scanner) atProse() bool {
	atMoveNumber := isDigit(s.at(0)) && s.at(s.digitsEnd(0)) == '.'
	if atMoveNumber || s.atAnyOf("{([;%") {
		return false
	}
	ahead := lexerOf(s.peek(0, lineLookahead))
	t := ahead.next()
	for t.kind == markToken && t.line == 1 { // the # of a heading
		t = ahead.next()
	}
	if t.kind == wordToken && t.line == 1 {
		return true
	}
	_, isFEN := s.bareFEN()
	return isFEN
}

// readAfterResult reads what still belongs to a game after its result: a comment, and
// the result again in its other form (words or figures).
func (s *Scanner) readAfterResult(b *builder) {
	for s.skipSpace(); s.has(0) && !s.tagAt(0); s.skipSpace() {
		if s.at(0) == '{' && s.lineBreaks <= 1 || s.atAnyOf("([;,.!") && s.lineBreaks == 0 {
			if t := s.next(); t.kind != commaToken {
				b.add(t)
			}
			continue
		}
		// Try the next token on a copy, since it may belong to another game.
		ahead := lexerOf(s.peek(0, lineLookahead))
		trial := b.Ending
		if isResult := trial.add(ahead.next()); !isResult {
			return
		}
		b.Ending.add(s.next())
	}
}
