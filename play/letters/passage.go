package letters

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"

	"errant/rules"
	"errant/saves"
)

// A passage is one game within a mail, without its quoting and line breaks. It may be
// a whole letter, a part of one, or moves that somebody typed.
type passage struct {
	tags   []saves.Tag
	tokens []string // move numbers, moves and whole comments
	result string   // the marker after the moves, if there is one

	depth      int  // how many times its first line has been quoted
	start, end int  // byte offsets in the text that was scanned
	midLine    bool // other text stands before it on its first line
}

// isWhole reports whether a passage is a whole letter, of which no move or remark can
// be missing. It must end with its result, or with errant's diagram, since chat
// programs remove a lone "*". Moves with no tags in the middle of a sentence never count.
func (p passage) isWhole() bool {
	if len(p.tags) == 0 && p.midLine {
		return false
	}
	return p.result != "" || len(p.tokens) > 0 && diagramIn(p.tokens[len(p.tokens)-1]) != ""
}

func (p passage) tag(name string) string { return tagValue(p.tags, name) }

func isComment(token string) bool { return token[0] == '{' }

// diagramIn returns the text of errant's diagram within a token, or "".
func diagramIn(token string) string {
	if !isComment(token) {
		return ""
	}
	token = messagePattern().ReplaceAllString(token, "") // a message may imitate one
	token = strings.ReplaceAll(token, " >", "")          // wrapping moves quoting marks into it
	return diagramPattern().FindString(token)
}

// diagram returns the text of the passage's diagram, or "" if it has none.
func (p passage) diagram() string {
	for _, token := range slices.Backward(p.tokens) {
		if diagram := diagramIn(token); diagram != "" {
			return diagram
		}
	}
	return ""
}

// variantName returns the variant that the passage names in its tag, or else in its
// diagram. It is empty if the passage names none.
func (p passage) variantName() string {
	if name := p.tag("Variant"); name != "" {
		return name
	}
	if match := diagramPattern().FindStringSubmatch(p.diagram()); match != nil {
		for _, variant := range rules.Variants() {
			if variant.Title() == strings.TrimSpace(match[1]) {
				return variant.String()
			}
		}
	}
	return ""
}

var idPattern = pattern(`(?i)(?:Game\s+by\s+post\s+|` + tagID + `\s+")([a-z2-7]{8})\b`)

// findID returns the first id of a game by post in a text, or "".
func findID(text string) string {
	if match := idPattern().FindStringSubmatch(text); match != nil {
		return strings.ToLower(match[1])
	}
	return ""
}

// id looks for the game's id in errant's own tag, then in the Event, then in the diagram.
func (p passage) id() string {
	return cmp.Or(findID(eventTitle(p.tag(tagID))), findID(p.tag("Event")), findID(p.diagram()))
}

// lastMoveNumber returns the last move number in the passage, or 0.
func (p passage) lastMoveNumber() int {
	for _, token := range slices.Backward(p.tokens) {
		digits, _, _ := strings.Cut(token, ".")
		if number, err := strconv.Atoi(digits); err == nil {
			return number
		}
	}
	return 0
}

// copiedTags are the only tags of a letter, besides Variant and FEN, that can affect our copy.
var copiedTags = []string{"Date", "White", "Black", "Result", "Termination", "ErrantReason"}

var tagEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// read reads the whole passage as a record. If its tags have been dropped, it is taken
// to have the rules and the first position of expected, unless that is nil.
func (p passage) read(expected *rules.Game) (*saves.Record, error) {
	return p.readTokens(len(p.tokens), expected)
}

// readTokens is read for only the first n tokens.
func (p passage) readTokens(n int, expected *rules.Game) (*saves.Record, error) {
	variant, fen := p.variantName(), p.tag("FEN")
	if expected != nil {
		if named, err := rules.ParseVariant(variant); err != nil || named == rules.Chess {
			variant = expected.Variant().String()
		}
		if expected.Start() != expected.Variant().Start() {
			fen = cmp.Or(fen, expected.Start().FEN())
		}
	}
	tags := []saves.Tag{{Name: "Variant", Value: cmp.Or(variant, "?")}, {Name: "FEN", Value: fen}}
	result := "*"
	if n == len(p.tokens) {
		for _, name := range copiedTags {
			tags = append(tags, saves.Tag{Name: name, Value: p.tag(name)})
		}
		result = cmp.Or(p.result, result)
	}
	var pgn strings.Builder
	for _, tag := range tags {
		if tag.Value != "" {
			fmt.Fprintf(&pgn, "[%s \"%s\"]\n", tag.Name, tagEscaper.Replace(tag.Value))
		}
	}
	fmt.Fprintf(&pgn, "\n%s %s\n", strings.Join(p.tokens[:n], " "), result)
	record, err := saves.First(saves.Read(strings.NewReader(pgn.String()), saves.ReadOptions{}))
	if err != nil {
		// The line number counts the lines that were just made, and not the mail's.
		return nil, errors.New(lineNumberPattern().ReplaceAllString(err.Error(), ""))
	}
	return record, nil
}

var lineNumberPattern = pattern(`^line \d+[,:] `)

// readLegalPart is read, but with an error it also returns as much of the game as is
// legal, if any is. A changed move often shows only as a later move that is illegal.
func (p passage) readLegalPart(expected *rules.Game) (*saves.Record, error) {
	record, readErr := p.read(expected)
	if readErr == nil {
		return record, nil
	}
	var lengths []int // in tokens, never ending between a knight step and its move
	for i, token := range p.tokens {
		if i == 0 || token[0] != ',' && !strings.HasSuffix(p.tokens[i-1], ",") {
			lengths = append(lengths, i)
		}
	}
	// The last part that the binary search can read is the longest.
	sort.Search(len(lengths), func(i int) bool {
		part, err := p.readTokens(lengths[i], expected)
		if err == nil {
			record = part
		}
		return err != nil
	})
	return record, readErr
}
