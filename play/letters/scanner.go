package letters

import (
	"slices"
	"strings"
	"unicode"

	"errant/rules/text"
	"errant/saves"
	"errant/saves/pgn"
)

var (
	tagStartPattern  = pattern(`^\[\s*\w+[\s>]+["“”„‟«»″＂'‘’‚]`)
	firstMovePattern = pattern(`^1\.\s*[A-Z]?[a-h]?[1-8]?-?[a-h][1-8]`)
	movePattern      = pattern(`^(\d+\s*\.|\.\.|…|\$\d|[A-Z]?[a-h]?[1-8]?[x:-]?[a-h][1-8]|[O0]-[O0]|(?i:(white |black )?resigns|draw agreed))`)
	resultPattern    = pattern(`^(\*|1[-–—]0|0[-–—]1|(1/2|½)[-–—](1/2|½))$`)

	// cleanComment straightens the quotes around a message, and replaces braces, which
	// would end the comment.
	cleanComment = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "{", "(", "}", ")")
)

// maxTagLength is the most bytes of one tag.
const maxTagLength = 1024

// A scanner finds the passages in the lines of a mail. It only finds where each one
// begins and ends: package saves reads the moves.
type scanner struct {
	text        string // the lines, joined
	lines       []line
	offset      int // into text
	lineIndex   int // of the line that offset is in
	atLineStart bool
	// unclosedTags counts the tags that never ended. Each costs a search of maxTagLength bytes.
	unclosedTags int
}

func joinLines(lines []line) string {
	var joined strings.Builder
	for _, line := range lines {
		joined.WriteString(line.text)
		joined.WriteByte('\n')
	}
	return joined.String()
}

// findPassages returns the games in some lines, and stops after maxPassages+1. A game
// begins at a tag or at a first move. That move must begin a line, unless midLine is true.
func findPassages(lines []line, midLine bool) []passage {
	s := &scanner{text: joinLines(lines), lines: lines, atLineStart: true}
	var passages []passage
	for s.skipSpace(); s.rest() != "" && len(passages) <= maxPassages; s.skipSpace() {
		if s.atTag() || (s.atLineStart || midLine) && s.atFirstMove() {
			passages = append(passages, s.passage())
		} else {
			s.take(len(s.peekWord("[")))
		}
	}
	return passages
}

func (s *scanner) rest() string { return s.text[s.offset:] }

// peek returns up to n bytes without consuming them.
func (s *scanner) peek(n int) string { return s.rest()[:min(n, len(s.rest()))] }

// peekWord returns at least one byte, and then all up to white space or one of the stops.
func (s *scanner) peekWord(stops string) string {
	rest := s.rest()
	if n := strings.IndexAny(rest[1:], " \n"+stops); n >= 0 {
		return rest[:n+1]
	}
	return rest
}

func (s *scanner) take(n int) string {
	taken := s.peek(n)
	s.offset += len(taken)
	s.lineIndex += strings.Count(taken, "\n")
	if taken != "" {
		s.atLineStart = strings.HasSuffix(taken, "\n")
	}
	return taken
}

// skipSpace also skips quoting marks that wrapping has moved into the middle of a line.
func (s *scanner) skipSpace() {
	wasAtLineStart := s.atLineStart
	skipped := s.take(len(s.rest()) - len(strings.TrimLeft(s.rest(), " \n>")))
	s.atLineStart = wasAtLineStart || strings.Contains(skipped, "\n")
}

// peekTag returns the tag that comes next and its size, which is 0 if none does.
func (s *scanner) peekTag() (saves.Tag, int) {
	if !strings.HasPrefix(s.rest(), "[") || !tagStartPattern().MatchString(s.peek(maxTagLength)) {
		return saves.Tag{}, 0
	}
	if s.unclosedTags > maxPassages { // this text is not a letter
		return saves.Tag{}, 0
	}
	// These replacements keep the length, so that the size holds for the text itself.
	written := strings.ReplaceAll(s.peek(maxTagLength), " > ", "   ")
	tag, size := pgn.LeadingTag(written)
	if size == 0 { // a narrow window can wrap a tag over any number of lines
		written, _, _ = strings.Cut(written, "\n[")
		tag, size = pgn.LeadingTag(strings.ReplaceAll(written, "\n", " "))
	}
	if size == 0 {
		s.unclosedTags++
	}
	return saves.Tag{Name: tag.Name, Value: tag.Value}, size
}

func (s *scanner) atTag() bool {
	_, size := s.peekTag()
	return size > 0
}

// moveLookahead is enough bytes to recognise a move and its number.
const moveLookahead = 32

func (s *scanner) atFirstMove() bool {
	return strings.HasPrefix(s.rest(), "1.") && firstMovePattern().MatchString(s.peek(moveLookahead))
}

// passage consumes the game that begins at the scanner's offset.
func (s *scanner) passage() passage {
	p := passage{depth: s.lines[s.lineIndex].depth, start: s.offset, midLine: !s.atLineStart}
	s.readTags(&p)
	s.readMoves(&p)
	p.end = s.offset
	return p
}

// readTags consumes tags. A second Event begins another letter, below one that was cut short.
func (s *scanner) readTags(p *passage) {
	const maxTags = 100
	for len(p.tags) < maxTags {
		tag, size := s.peekTag()
		if size == 0 || tag.Name == "Event" && slices.ContainsFunc(p.tags, func(t saves.Tag) bool { return t.Name == "Event" }) {
			return
		}
		p.tags = append(p.tags, tag)
		s.take(size)
		s.skipSpace()
	}
}

// readMoves consumes moves and comments, up to the result, another game or a line of prose.
func (s *scanner) readMoves(p *passage) {
	hasMoves := false
	for ; s.rest() != "" && !s.atTag(); s.skipSpace() {
		word := s.peekWord("{`")
		switch {
		case s.atLineStart && hasMoves && s.atFirstMove():
			return
		case word[0] == '{' || word[0] == ';':
			comment, closed := s.comment()
			if !closed {
				return
			}
			p.tokens = append(p.tokens, comment)
		case resultPattern().MatchString(word):
			p.result = s.take(len(word))
			return
		case word[0] == '`': // the end of a code fence
			return
		case (s.atLineStart || !hasMoves) && !s.continuesMoves(word):
			return
		case s.lines[s.lineIndex].depth < p.depth && !s.continuesMoves(word):
			return // the writer has put a sentence between the lines of a quoted letter
		default:
			p.tokens = append(p.tokens, s.take(len(word)))
			hasMoves = true
		}
	}
}

// continuesMoves reports whether a line that begins with word is more moves, and not prose.
func (s *scanner) continuesMoves(word string) bool {
	isNumber := strings.TrimFunc(word, unicode.IsDigit) == ""
	return isNumber || strings.ContainsRune("(),", rune(word[0])) || movePattern().MatchString(s.peek(moveLookahead))
}

// comment consumes a comment, in braces or from a semicolon to the end of the line, and
// returns it in braces. One that was cut short ends where another letter begins.
func (s *scanner) comment() (comment string, closed bool) {
	closer := "\n"
	if s.take(1) == "{" {
		closer = "}"
	}
	rest := s.rest()
	for i := range len(rest) {
		switch {
		case strings.HasPrefix(rest[i:], closer):
			s.take(i + len(closer))
			return "{" + cleanComment.Replace(text.Line(rest[:i])) + "}", true
		case strings.HasPrefix(rest[i:], "\n[Event "):
			s.take(i)
			return "", false
		}
	}
	s.take(len(rest))
	return "", false
}
