package letters

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"errant/rules/text"
	"errant/saves"
)

// MaxMail is the most bytes of a letter, with all that surrounds it.
const MaxMail = 1 << 20

// maxPassages is the most games in one mail, including the quoted ones.
const maxPassages = 1000

// ErrNoLetter means that a text has nothing to do with a game by post.
var ErrNoLetter = errors.New("there is no letter of a game by post in this text")

// Mail is a text as it was received. It may hold a letter, earlier letters that it
// quotes, and its writer's own words.
type Mail struct {
	// passages are the least quoted whole letters, and any other games that are quoted
	// no more than those. The least quoted come first.
	passages []passage
	// id is the game's id, or empty if the mail does not give it.
	id string

	// prose is the writer's text outside all passages.
	prose words
	// shown is the writer's text outside whole letters, for the player to read.
	shown words

	// truncated is true if a part of a saved mail is missing.
	truncated bool
	// endsInProse is true if a mail with headers or a quotation ends in the writer's
	// words, with no line break after them. Its last word may have been cut short.
	endsInProse bool
}

// words are the least quoted lines of a mail's text.
type words struct {
	lines []string
	depth int
}

// ReadMail reads a received text, or a mail that was saved with its headers. If
// encoding is not empty, it overrides the text's own.
func ReadMail(r io.Reader, encoding string) (*Mail, error) {
	content, err := io.ReadAll(io.LimitReader(r, MaxMail+1))
	switch {
	case err != nil:
		return nil, err
	case len(content) > MaxMail:
		return nil, fmt.Errorf("%w: a letter may have up to %d MB", ErrNoLetter, MaxMail>>20)
	}
	source := extractor{encoding: encoding}
	parts, err := source.extract(content, 0)
	if err != nil {
		return nil, err
	}

	m := &Mail{truncated: source.truncated}
	var prose, shown []line
	for _, subject := range source.subjects {
		if mentionsPlay(subject) { // some people reply in the subject
			prose = append(prose, line{text: "Subject: " + text.Line(subject)})
		}
	}
	shown = slices.Clone(prose)
	for _, part := range parts {
		body := text.Block(part.text)
		if saves.HoldsRunningGame(body) { // an error or the words could show its hidden moves
			return nil, fmt.Errorf("%w: it is a saved game of Ghostrider Chess, which needs a referee and cannot go by post", ErrNoLetter)
		}
		lines := splitLines(body)
		passages := findPassages(lines, false)
		if len(passages) == 0 {
			passages = findPassages(lines, true)
		}
		m.passages = append(m.passages, passages...)
		if len(m.passages) > maxPassages {
			return nil, fmt.Errorf("%w: it holds more than %d games", ErrNoLetter, maxPassages)
		}
		outside := linesOutside(lines, passages)
		prose = append(prose, outside...)
		shown = append(shown, linesOutside(lines, wholeLetters(passages))...)
		lastLine := outside[len(outside)-1]
		m.endsInProse = lastLine.text != "" && lastLine.depth == 0 && (source.isMail || len(m.passages) > 0)
	}

	slices.SortStableFunc(m.passages, func(a, b passage) int { return a.depth - b.depth })
	for _, p := range m.passages {
		m.id = cmp.Or(m.id, p.id())
	}
	if !m.hasGame() { // the quoted letter may have been trimmed to its title
		m.id = cmp.Or(findID(joinLines(prose)), findID(strings.Join(source.subjects, "\n")))
	}
	maxDepth := math.MaxInt
	if whole := wholeLetters(m.passages); len(whole) > 0 {
		maxDepth = whole[0].depth
	}
	m.passages = slices.DeleteFunc(m.passages, func(p passage) bool { return p.depth > maxDepth })
	m.prose = leastQuoted(prose, maxDepth)
	m.shown = leastQuoted(shown, maxDepth)
	return m, nil
}

func wholeLetters(passages []passage) []passage {
	return slices.DeleteFunc(slices.Clone(passages), func(p passage) bool { return !p.isWhole() })
}

// linesOutside returns the lines with the text of the passages, and of code fences, removed.
func linesOutside(lines []line, passages []passage) []line {
	joined := []byte(joinLines(lines))
	for _, p := range passages {
		for i := p.start; i < p.end; i++ {
			if joined[i] != '\n' {
				joined[i] = ' '
			}
		}
	}
	outside := slices.Clone(lines)
	remaining := strings.Split(string(joined), "\n")
	for i := range outside {
		rest := strings.TrimPrefix(remaining[i], "```pgn")
		outside[i].text = text.Line(strings.Trim(rest, " >`"))
	}
	return outside
}

// leastQuoted returns the least quoted of the lines that have text. Lines that are
// quoted more than maxDepth times come from earlier mails, and never count.
func leastQuoted(lines []line, maxDepth int) words {
	least := words{depth: maxDepth}
	for _, line := range lines {
		switch {
		case line.text == "":
		case line.depth < least.depth:
			least = words{lines: []string{line.text}, depth: line.depth}
		case line.depth == least.depth:
			least.lines = append(least.lines, line.text)
		}
	}
	return least
}

// Words returns the lines that the mail's writer added to any whole letter. They are
// safe to print, and a very long text is shortened.
func (m *Mail) Words() []string {
	const maxLines, maxLineLength = 200, 2000
	var lines []string
	for i, line := range m.shown.lines {
		if i == maxLines {
			return append(lines, fmt.Sprintf("(and %s)", text.Count(len(m.shown.lines)-i, "more line")))
		}
		lines = append(lines, text.Shorten(line, maxLineLength))
	}
	return lines
}

// HasID reports whether the mail names its game.
func (m *Mail) HasID() bool { return m.id != "" }

func (m *Mail) hasGame() bool { return len(m.passages) > 0 }

var twoMovesPattern = pattern(`\b1\.\s*[\w,]+\s+[A-Za-z]{1,3}[1-8]`)

// IsMail reports whether a pasted text is a reply, and not one line meant for a prompt.
func IsMail(pasted string) bool {
	hasSeveralLines := strings.Contains(strings.TrimSpace(pasted), "\n")
	return hasSeveralLines || strings.Contains(pasted, "[Event") || twoMovesPattern().MatchString(pasted)
}
