package rulebook

import (
	"flag"
	"os"
	"strings"
	"testing"
	"unicode"

	"errant/rules"
)

var update = flag.Bool("update", false, "rewrite docs/rules.md")

// manualPage returns docs/rules.md: the common rules, each game's rules, and the
// opening advice.
func manualPage() string {
	var out strings.Builder
	out.WriteString("<!-- Generated from play/rulebook/pages by: go test ./play/rulebook -update -->\n\n" +
		"# The rules\n\n" +
		"`errant rules VARIANT` prints a game's rules, and Ctrl+R shows them during play. " +
		"In the diagrams, White's pieces are capitals.\n")
	writeMarkdown(&out, commonRules(), 1)
	for _, game := range rules.Games() {
		writeMarkdown(&out, readPage(game.String(), game), 2)
	}
	out.WriteString("\n## How to open\n\n" +
		"`errant rules VARIANT --openings` prints a game's advice, and `o` shows it on the rules screen. " +
		"Ghostrider has none.\n")
	writeMarkdown(&out, openingsPreface(), 2)
	for _, game := range rules.Games() {
		writeMarkdown(&out, openingAdvice(game), 3)
	}
	return out.String()
}

// writeMarkdown writes blocks with their title as a heading of the given level.
func writeMarkdown(out *strings.Builder, blocks []Block, titleLevel int) {
	prefixes := map[Kind]string{
		Title:   strings.Repeat("#", titleLevel) + " ",
		Heading: strings.Repeat("#", titleLevel+1) + " ",
		Item:    "- ",
		Ruling:  "**Ruling:** ",
	}
	for i, block := range blocks {
		if i == 0 || Spaced(blocks, i) {
			out.WriteByte('\n')
		}
		if block.Kind == Figure {
			out.WriteString("```\n" + block.Diagram.text() + "```\n\n")
		}
		out.WriteString(prefixes[block.Kind] + block.Text + "\n")
	}
}

func TestManualIsUpToDate(t *testing.T) {
	const path = "../../docs/rules.md"
	want := manualPage()
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if manual, err := os.ReadFile(path); err != nil || string(manual) != want {
		t.Errorf("docs/rules.md differs from the pages (%v): run this test with -update", err)
	}
}

func TestEveryGameHasAPlainPageWithADiagram(t *testing.T) {
	for _, variant := range rules.Variants() {
		text := Text(Page(variant)) + Text(Openings(variant))
		if !strings.Contains(text, "a  b  c  d  e  f  g  h") || !strings.Contains(text, "In every game") {
			t.Errorf("%s lacks a diagram or the common rules:\n%s", variant, text)
		}
		for line := range strings.Lines(text) {
			if len(line) > 80 || strings.ContainsFunc(line, func(r rune) bool { return r > unicode.MaxASCII || r == '`' }) {
				t.Errorf("%s: not a plain line of 80 columns: %q", variant, line)
			}
		}
	}
}

func TestCaptionsAreTrueOfTheirDiagrams(t *testing.T) {
	checked := 0
	for _, variant := range rules.Games() {
		for _, block := range Page(variant) {
			if block.Kind != Figure {
				continue
			}
			view := block.Diagram.View
			for opening, holds := range map[string]bool{
				"White is in check":     view.Threat().Check,
				"White is not in check": !view.Threat().Check && !view.Outcome().Over(),
				"Ghost check":           view.Threat().GhostCheck,
				"Checkmate":             view.Outcome().Reason == rules.Checkmate,
			} {
				if !strings.HasPrefix(block.Text, opening) {
					continue
				}
				checked++
				if !holds {
					t.Errorf("untrue of %s: %s", view.FEN(), block.Text)
				}
			}
		}
	}
	if checked < 5 {
		t.Errorf("only %d captions were checked", checked)
	}
}
