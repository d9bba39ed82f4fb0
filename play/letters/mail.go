package letters

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"errant/rules/text"
	"errant/saves"
	"errant/saves/decode"
)

// MaxMail is the most bytes of a letter, with all that surrounds it.
const MaxMail = 1 << 20

// mostLetters bounds those of one text, quoted ones included.
const mostLetters = 1000

// ErrNoLetter means that a text has nothing to do with a game by post.
var ErrNoLetter = errors.New("there is no letter of a game by post in this text")

// Mail is a text as it was received, which may hold a letter among a greeting, a
// signature and earlier letters. It only finds where games are: saves reads them.
type Mail struct {
	// passages are the games that are quoted least, in their order.
	passages []passage
	// lines are the short ones outside any game, and not quoted. One may be a bare move.
	lines []string
	// id is that of the least quoted game that has one.
	id string
}

// A passage is one game, freed of quoting and line breaks.
type passage struct {
	depth  int // of quoting
	tags   []saves.Tag
	words  []string // numbers, moves and whole comments
	result string
}

var (
	tagPattern     = pattern(`^\[\s*(\w+)\s+"((?:[^"\\]|\\.){0,400})"\s*\]`)
	firstPattern   = pattern(`^1\.\s*[A-Z]?[a-h]?[1-8]?-?[a-h][1-8]`)
	movePattern    = pattern(`^(\d+\s*\.|\.\.|…|\$\d|[A-Z]?[a-h]?[1-8]?[x:-]?[a-h][1-8]|[O0]-[O0]|(?i:(white |black )?resigns|draw agreed))`)
	resultPattern  = pattern(`^(\*|(1|0|1/2|½)[-–—](1|0|1/2|½))$`)
	severalPattern = pattern(`\b1\.\s*[\w,]+\s+[A-Za-z]{1,3}[1-8]`)
	idPattern      = pattern(`Game\s+by\s+post\s+([a-z2-7]{8})\b`)
	noBraces       = strings.NewReplacer("{", "(", "}", ")")
	plainQuotes    = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`)
)

// ReadMail finds the games in a text. An empty encoding is Unicode or Windows-1252.
func ReadMail(r io.Reader, encoding string) (*Mail, error) {
	content, err := io.ReadAll(io.LimitReader(r, MaxMail+1))
	switch {
	case err != nil:
		return nil, err
	case len(content) > MaxMail:
		return nil, fmt.Errorf("%w: a letter may have up to %d MB", ErrNoLetter, MaxMail>>20)
	}
	content, charset := unwrap(content)
	decoded, err := decode.NewReaderOf(bytes.NewReader(content), cmp.Or(encoding, charset))
	if err == nil {
		content, err = io.ReadAll(decoded)
	}
	if err != nil {
		return nil, err
	}
	body := plainQuotes.Replace(text.Block(string(content)))
	if saves.HoldsRunningGame(body) {
		return nil, fmt.Errorf("%w: it is a saved game of Ghostrider Chess, which needs a referee and cannot go by post", ErrNoLetter)
	}
	m := scan(body, false)
	if len(m.passages) == 0 {
		m.passages = scan(body, true).passages
	}
	if len(m.passages) > mostLetters {
		return nil, fmt.Errorf("%w: it holds more than %d games", ErrNoLetter, mostLetters)
	}
	slices.SortStableFunc(m.passages, func(a, b passage) int { return a.depth - b.depth })
	for _, p := range m.passages {
		m.id = cmp.Or(m.id, p.id())
	}
	if deeper := slices.IndexFunc(m.passages, func(p passage) bool { return p.depth > m.passages[0].depth }); deeper > 0 {
		m.passages = m.passages[:deeper]
	}
	return m, nil
}

// HasID reports whether the text names its game.
func (m *Mail) HasID() bool { return m.id != "" }

func (m *Mail) hasGame() bool { return len(m.passages) > 0 }

// IsMail tells a pasted letter from a line that is meant for a prompt.
func IsMail(pasted string) bool {
	return strings.Contains(strings.TrimSpace(pasted), "\n") || strings.Contains(pasted, "[Event") || severalPattern().MatchString(pasted)
}

// A scanner walks through a text whose quoting has been taken off.
type scanner struct {
	rest   string
	depths []int // of the lines from the one that rest begins in
	fresh  bool  // rest begins a line
}

// scan takes a game to begin at a tag, or at a first move that begins a line or,
// if so asked, stands anywhere.
func scan(body string, anywhere bool) *Mail {
	const longestTurn = 40
	s, m := unquote(body), &Mail{}
	for s.skipSpace(); s.rest != "" && len(m.passages) <= mostLetters; s.skipSpace() {
		if s.atTag() || (s.fresh || anywhere) && s.atFirstMove() {
			m.passages = append(m.passages, s.passage())
			continue
		}
		if line, _, _ := strings.Cut(s.ahead(longestTurn), "\n"); s.fresh && s.depths[0] == 0 && len(line) < longestTurn {
			m.lines = append(m.lines, line)
		}
		s.take(1 + wordLength(s.rest[1:], "["))
	}
	return m
}

func unquote(body string) *scanner {
	s := &scanner{fresh: true}
	var bare strings.Builder
	for line := range strings.Lines(body) {
		rest := strings.TrimLeft(line, ">| ")
		quoting := line[:len(line)-len(rest)]
		s.depths = append(s.depths, len(quoting)-strings.Count(quoting, " "))
		bare.WriteString(rest)
	}
	s.rest, s.depths = bare.String(), append(s.depths, 0)
	return s
}

func (s *scanner) ahead(n int) string { return s.rest[:min(n, len(s.rest))] }

func (s *scanner) take(n int) (taken string) {
	taken, s.rest = s.rest[:n], s.rest[n:]
	s.depths, s.fresh = s.depths[strings.Count(taken, "\n"):], false
	return taken
}

// skipSpace also passes quoting that wrapping has carried into a line.
func (s *scanner) skipSpace() {
	fresh := s.fresh
	skipped := s.take(len(s.rest) - len(strings.TrimLeft(s.rest, " \n>")))
	s.fresh = fresh || strings.Contains(skipped, "\n")
}

func wordLength(s, stops string) int {
	if n := strings.IndexAny(s, " \n"+stops); n >= 0 {
		return n
	}
	return len(s)
}

const longestTag = 512

func (s *scanner) atTag() bool {
	return strings.HasPrefix(s.rest, "[") && tagPattern().MatchString(s.ahead(longestTag))
}

func (s *scanner) atFirstMove() bool {
	return strings.HasPrefix(s.rest, "1.") && firstPattern().MatchString(s.ahead(longestTag))
}

func (s *scanner) passage() passage {
	const mostTags = 100
	p := passage{depth: s.depths[0]}
	for ; s.atTag() && len(p.tags) < mostTags; s.skipSpace() {
		tag := tagPattern().FindStringSubmatch(s.ahead(longestTag))
		p.tags = append(p.tags, saves.Tag{Name: tag[1], Value: text.Line(tag[2])})
		s.take(len(tag[0]))
	}
	for moved := false; s.rest != "" && !s.atTag(); s.skipSpace() {
		if s.fresh && moved && s.atFirstMove() {
			break
		}
		if s.rest[0] == '{' || s.rest[0] == ';' {
			p.words = append(p.words, s.comment())
			continue
		}
		word := s.rest[:1+wordLength(s.rest[1:], "{`")]
		if resultPattern().MatchString(word) {
			p.result = s.take(len(word))
			break
		}
		if word[0] == '`' || (s.fresh || !moved) && !s.atMoves(word) { // a signature, below moves that have no result
			break
		}
		p.words, moved = append(p.words, s.take(len(word))), true
	}
	return p
}

// atMoves tells a line that goes on with the moves from one of prose.
func (s *scanner) atMoves(word string) bool {
	const reach = 20
	return strings.ContainsRune("(),", rune(word[0])) || strings.TrimFunc(word, unicode.IsDigit) == "" || movePattern().MatchString(s.ahead(reach))
}

// comment takes one in braces or to the end of the line, and returns it in braces.
func (s *scanner) comment() string {
	closer := "\n"
	if s.rest[0] == '{' {
		closer = "}"
	}
	inside, _, _ := strings.Cut(s.rest[1:], closer)
	s.take(min(len(inside)+2, len(s.rest)))
	s.fresh = closer == "\n"
	return "{" + noBraces.Replace(text.Line(inside)) + "}"
}

// id looks in our own tag, then in the Event, and then in the diagram.
func (p passage) id() string {
	places := []string{title(tagIn(p.tags, tagID)), tagIn(p.tags, "Event")}
	for _, word := range p.words {
		if word[0] == '{' {
			places = append(places, messagePattern().ReplaceAllString(word, ""))
		}
	}
	for _, place := range places {
		if match := idPattern().FindStringSubmatch(place); match != nil {
			return match[1]
		}
	}
	return ""
}
