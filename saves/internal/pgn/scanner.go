package pgn

import (
	"io"
	"strings"

	"errant/internal/sys/text"
)

const notAMove = "this is not a move; a remark belongs in {braces}"

// A Scanner reads the games of a text one by one, in time linear in its size.
type Scanner struct {
	lexer
	ahead *draft // a game whose header was read in looking for the end of the last
	found bool
}

// NewScanner reads from r, which must give UTF-8 with "\n" for line endings.
func NewScanner(r io.Reader) *Scanner {
	return &Scanner{lexer: newLexer(newSource(r))}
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
	d := s.ahead
	if s.ahead = nil; d == nil {
		d = s.header()
	}
	switch {
	case d.hasMoves:
		s.moves(d)
	case d.endsInProse && (d.bracketed || !s.found && len(d.Tags) == 0):
		d.fail(d.firstWord, "this is not a move, and no moves follow it")
	case len(d.Tags) == 0 && len(d.Steps) == 0:
		return nil, false // nothing, or a few words below the last game
	}
	s.found = true
	return d.finish(), s.Err() == nil || s.has(0)
}

// header reads tags, titles and comments, as far as the moves or the next game.
func (s *Scanner) header() *draft {
	s.skipSpace()
	d := &draft{Game: Game{Line: s.line}, seen: map[string]bool{}}
	for ; s.has(0) && !d.hasMoves; s.skipSpace() {
		if name, _, ok := s.tagName(0); ok && d.repeats(name) {
			break
		}
		if strings.IndexByte("[{(;", s.at(0)) >= 0 || s.at(0) == '%' && s.breaks > 0 {
			d.add(s.next())
			d.hasMoves = len(d.Steps) > 0 && !d.failed()
		} else if fen, ok := s.bareFEN(); ok {
			if d.repeats("FEN") {
				break
			}
			d.addTag(Tag{Name: "FEN", Value: fen, Line: s.line})
			s.skip(s.lineEnd())
		} else if size := s.titleSize(len(d.Tags) > 0, !s.found && len(d.Title) == 0); size > 0 {
			d.addTitle(s.line, s.take(size))
			s.breaks = 0
		} else {
			d.hasMoves = true
		}
	}
	return d
}

func (s *Scanner) bareFEN() (string, bool) {
	const reach = 128
	line, _, _ := strings.Cut(string(s.window(0, reach)), "\n")
	if strings.Count(line, "/") < 5 {
		return "", false
	}
	match := bareFEN().FindStringSubmatch(fold(text.Line(line)))
	if match == nil {
		return "", false
	}
	return match[1], true
}

// moves reads as far as the result, or the start of another game.
func (s *Scanner) moves(d *draft) {
	for {
		s.skipSpace()
		if !s.has(0) || s.tagAt(0) || s.breaks > 0 && (s.restarts(d) || s.proseEnds(d)) {
			return
		}
		if s.at(0) == ';' && s.separates(d) {
			s.skip(1)
			continue
		}
		t := s.next()
		if d.Ending.take(t) {
			s.trailer(d)
			return
		}
		if t.kind == commaToken && isBlank(rune(s.at(0))) {
			t.written = ", "
		}
		d.add(t)
	}
}

// restarts reports a line that begins with move 1 again.
func (s *Scanner) restarts(d *draft) bool {
	return s.atMoveOne() && (d.number > 1 || d.failed() && d.turns > 0 || s.breaks > 1 && d.turns > 1)
}

func (s *Scanner) atMoveOne() bool {
	_, isResult := s.matchMarker("1-0")
	return s.at(0) == '1' && !isDigit(s.at(1)) && s.at(1) != '/' && !isResult
}

// separates tells "e5; 2. Nf3 Nc6;" from a semicolon that starts a comment.
func (s *Scanner) separates(d *draft) bool {
	const reach = 128
	line, _, _ := strings.Cut(string(s.window(1, reach)), "\n")
	upToNext, _, _ := strings.Cut(line, ";")
	rest := sketchLine([]byte(upToNext))
	return !s.spaced && rest.prose == 0 && rest.moves > 0 && rest.number == d.number+1
}

// proseEnds deals with a line of prose in a game that has had no result. It
// may be the title of another game, or a paragraph below the last one. If the
// moves go on after it, it is a fault.
func (s *Scanner) proseEnds(d *draft) bool {
	if len(d.Steps) == 0 || !s.atProse() {
		return false
	}
	line, _, _ := s.sketchAhead()
	apart, wordy := s.breaks > 1, line.prose > 2*line.moves
	next := s.header()
	if len(next.Tags) > 0 || next.hasMoves && s.atMoveOne() {
		if len(next.Title) > 0 && !apart && (!wordy || line.ends || len(next.Tags) > 0) {
			d.fail(next.firstWord, notAMove) // more like the end of this game than the start of the next
		}
		s.ahead = next
		return true
	}
	switch {
	case len(next.Title) == 0:
	case !next.hasMoves && apart && wordy && line.prose > 1 && !line.ends:
		for _, line := range next.Title {
			d.addComment(line)
		}
	default:
		d.fail(next.firstWord, notAMove)
	}
	return !s.has(0)
}

// atProse reports whether a word that is neither a move nor a result comes next.
func (s *Scanner) atProse() bool {
	const reach = 128
	if c := s.at(0); isDigit(c) && s.at(s.digitsEnd(0)) == '.' || strings.IndexByte("{([;%", c) >= 0 {
		return false
	}
	ahead := newLexer(sourceOf(s.window(0, reach)))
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
func (s *Scanner) trailer(d *draft) {
	for s.skipSpace(); s.has(0) && !s.tagAt(0); s.skipSpace() {
		if c := s.at(0); c == '{' && s.breaks <= 1 || strings.IndexByte("([;,.!", c) >= 0 && s.breaks == 0 {
			if t := s.next(); t.kind != commaToken {
				d.add(t)
			}
			continue
		}
		const reach = 128
		ahead := newLexer(sourceOf(s.window(0, reach)))
		ending := d.Ending
		if !ending.take(ahead.next()) {
			return
		}
		d.Ending.take(s.next())
	}
}
