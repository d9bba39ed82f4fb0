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

// reach is how far along a line the scanner looks to tell what it holds.
const reach = 128

// A Scanner reads the games of a text one by one, in time linear in its size.
type Scanner struct {
	lexer
	ahead *builder // a game whose header was read in looking for the end of the last
	found bool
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

// Next returns the next game. One that cannot be read ends in a Fault step,
// and the games after it are unharmed.
func (s *Scanner) Next() (*Game, bool) {
	b := s.ahead
	if s.ahead = nil; b == nil {
		b = s.header()
	}
	switch {
	case b.hasMoves:
		s.moves(b)
	case b.endsInProse && (b.bracketed || !s.found && len(b.Tags) == 0):
		b.fail(b.firstWord, errors.New("this is not a move, and no moves follow it"))
	case len(b.Tags) == 0 && len(b.Steps) == 0:
		return nil, false // nothing, or a few words below the last game
	}
	s.found = true
	b.EndsText = s.ahead == nil && !s.has(0)
	onlyTags := len(b.Steps) == 0 || b.Steps[0].Kind == Fault && strings.HasPrefix(b.Steps[0].Written, "[")
	b.EndsInTags = b.EndsText && b.bracketed && !b.hasMoves && onlyTags && len(b.Intro.Comments) == 0
	return b.finish(), s.Err() == nil || s.has(0)
}

// header reads tags, titles and comments, as far as the moves or the next game.
func (s *Scanner) header() *builder {
	s.skipSpace()
	b := &builder{Game: Game{Line: s.line}, seen: map[string]bool{}}
	for ; s.has(0) && !b.hasMoves; s.skipSpace() {
		if name, _, ok := s.tagName(0); ok && b.repeats(name) {
			break
		}
		if strings.IndexByte("[{(;", s.at(0)) >= 0 || s.at(0) == '%' && s.breaks > 0 {
			b.add(s.next())
			b.hasMoves = len(b.Steps) > 0 && !b.Failed()
		} else if fen, ok := s.bareFEN(); ok {
			if b.repeats("FEN") {
				break
			}
			b.addTag(Tag{Name: "FEN", Value: fen, Line: s.line})
			_, operations := board.SplitFEN(fen)
			b.addComment(Comment{Text: operations})
			s.skip(s.lineEnd())
		} else if size := s.titleSize(len(b.Tags) > 0, !s.found && len(b.Title) == 0); size > 0 {
			b.addTitle(s.line, s.take(size))
			s.breaks = 0
		} else {
			b.hasMoves = true
		}
	}
	return b
}

func (s *Scanner) bareFEN() (string, bool) {
	const longestEPD = 4 << 10
	if start, _, _ := bytes.Cut(s.window(0, reach), []byte{'\n'}); bytes.Count(start, []byte{'/'}) < 5 {
		return "", false
	}
	line, _, _ := strings.Cut(string(s.window(0, longestEPD)), "\n")
	match := bareFEN().FindStringSubmatch(notation.Fold(text.Line(line)))
	if match == nil {
		return "", false
	}
	return cmp.Or(match[1], match[2]), true
}

// moves reads as far as the result, or the start of another game.
func (s *Scanner) moves(b *builder) {
	for {
		s.skipSpace()
		if !s.has(0) || s.tagAt(0) || s.breaks > 0 && (s.restarts(b) || s.proseEnds(b)) {
			return
		}
		if s.at(0) == ';' && s.separates(b) {
			s.skip(1)
			continue
		}
		t := s.next()
		if b.Ending.take(t) {
			s.trailer(b)
			return
		}
		if t.kind == commaToken && isBlank(rune(s.at(0))) {
			t.written = ", "
		}
		b.add(t)
	}
}

// restarts reports a line that begins with move 1 again.
func (s *Scanner) restarts(b *builder) bool {
	return s.atMoveOne() && (b.number > 1 || b.Failed() && b.turns > 0 || s.breaks > 1 && b.turns > 1)
}

func (s *Scanner) atMoveOne() bool {
	_, isResult := s.matchMarker("1-0")
	return s.at(0) == '1' && !isDigit(s.at(1)) && s.at(1) != '/' && !isResult
}

// separates tells "e5; 2. Nf3 Nc6;" from a semicolon that starts a comment.
func (s *Scanner) separates(b *builder) bool {
	line, _, _ := strings.Cut(string(s.window(1, reach)), "\n")
	upToNext, _, _ := strings.Cut(line, ";")
	rest := countLine([]byte(upToNext))
	return !s.spaced && rest.prose == 0 && rest.moves > 0 && rest.number == b.number+1
}

// proseEnds deals with a line of prose in a game that has had no result. It
// may be the title of another game, or a paragraph below the last one. If the
// moves go on after it, it is a fault.
func (s *Scanner) proseEnds(b *builder) bool {
	if len(b.Steps) == 0 || !s.atProse() {
		return false
	}
	line, _, _ := s.countAhead()
	apart, wordy := s.breaks > 1, line.prose > 2*line.moves
	next := s.header()
	if len(next.Tags) > 0 || next.hasMoves && s.atMoveOne() {
		if len(next.Title) > 0 && !apart && (!wordy || line.ends || len(next.Tags) > 0) {
			b.failAtWord(next.firstWord) // more like the end of this game than the start of the next
		}
		s.ahead = next
		return true
	}
	switch {
	case len(next.Title) == 0:
	case !next.hasMoves && apart && wordy && line.prose > 1 && !line.ends:
		for _, line := range next.Title {
			b.addComment(Comment{Text: line})
		}
	default:
		b.failAtWord(next.firstWord)
	}
	return !s.has(0)
}

// atProse reports whether a word that is neither a move nor a result comes next.
func (s *Scanner) atProse() bool {
	if c := s.at(0); isDigit(c) && s.at(s.digitsEnd(0)) == '.' || strings.IndexByte("{([;%", c) >= 0 {
		return false
	}
	ahead := lexerOf(s.window(0, reach))
	t := ahead.next()
	for t.kind == markToken && t.line == 1 { // # Heading
		t = ahead.next()
	}
	if t.kind == wordToken && t.line == 1 {
		return true
	}
	_, isFEN := s.bareFEN()
	return isFEN
}

// trailer reads what belongs to a game after its result: a comment, and the
// result again in the other form.
func (s *Scanner) trailer(b *builder) {
	for s.skipSpace(); s.has(0) && !s.tagAt(0); s.skipSpace() {
		if c := s.at(0); c == '{' && s.breaks <= 1 || strings.IndexByte("([;,.!", c) >= 0 && s.breaks == 0 {
			if t := s.next(); t.kind != commaToken {
				b.add(t)
			}
			continue
		}
		ahead := lexerOf(s.window(0, reach))
		ending := b.Ending
		if !ending.take(ahead.next()) {
			return
		}
		b.Ending.take(s.next())
	}
}
