package rulebook

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"errant/ai"
	"errant/internal/testkit/gametest"
	"errant/rules"
)

// A page quotes the book as a line from the start, and the score of its last turn.
var quotation = regexp.MustCompile("`(1\\. [^`]+)` \\(([-+]?\\d\\.\\d\\d)\\)")

func TestHowToOpenQuotesTheBook(t *testing.T) {
	for _, variant := range rules.Games() {
		page := Openings(variant)
		quoted := 0
		if hasBook := ai.Openings(gametest.ToAct(gametest.New(t, variant, ""))) != nil; hasBook != (page != nil) {
			t.Errorf("%v has a book or a page, but not both", variant)
		}
		for _, block := range page {
			found := quotation.FindAllStringSubmatch(block.Text, -1)
			quoted += len(found)
			if len(found) != strings.Count(block.Text, "`1. ") {
				t.Errorf("a line has no score: %s", block.Text)
			}
			for _, match := range found {
				if got := bookScore(t, variant, match[1]); got != match[2] {
					t.Errorf("%v: the book gives %s %s, and the page %s", variant, match[1], got, match[2])
				}
			}
		}
		if page != nil && quoted < 8 {
			t.Errorf("%v: only %d lines were checked", variant, quoted)
		}
	}
}

func bookScore(t *testing.T, variant rules.Variant, line string) (score string) {
	t.Helper()
	game := gametest.New(t, variant, "")
	for word := range strings.FieldsSeq(line) {
		if strings.HasSuffix(word, ".") {
			continue
		}
		lines := ai.Openings(gametest.ToAct(game))
		turn, err := game.Parse(word, rules.InventorLetters)
		i := slices.IndexFunc(lines, func(l ai.Line) bool { return l.Turns[0] == turn })
		if err != nil || i < 0 || game.Apply(turn) != nil {
			t.Fatalf("%v: %s leaves the book at %s: %v", variant, line, word, err)
		}
		score = lines[i].Score.String()
	}
	return score
}
