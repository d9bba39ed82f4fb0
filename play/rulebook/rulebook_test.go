package rulebook

import (
	"flag"
	"os"
	"strings"
	"testing"
	"unicode"

	"errant/rules"
)

var update = flag.Bool("update", false, "rewrite the pages in docs")

func rulesInTheManual() string {
	var blocks []Block
	for _, variant := range rules.Games() {
		blocks = append(blocks, readPage(variant.String(), variant)...)
	}
	common := readPage("common", rules.Chess)
	common[0].Kind = Title
	return markdown("# The rules\n\n`errant rules VARIANT` prints a game's rules, and Ctrl+R shows them during play. "+
		"A paragraph marked **Ruling** settles something that the inventor left open. ", append(blocks, common...))
}

func openingsInTheManual() string {
	var blocks []Block
	for _, variant := range rules.Games() {
		blocks = append(blocks, Openings(variant)...)
	}
	return markdown("# How to open\n\n`errant rules VARIANT --openings` prints a game's page, and `o` shows it on the rules screen. "+
		"[The computer](ai.md#the-opening-books) says how the books were made. Ghostrider has none. ", blocks)
}

func markdown(intro string, blocks []Block) string {
	var out strings.Builder
	out.WriteString("<!-- Made from play/rulebook/pages by: go test ./play/rulebook -update -->\n\n" +
		intro + "In the diagrams White's pieces are capitals.\n\n")
	for i, block := range blocks {
		if Spaced(blocks, i) {
			out.WriteByte('\n')
		}
		if block.Kind == Figure {
			out.WriteString("```\n" + block.Diagram.text() + "```\n\n")
		}
		out.WriteString(map[Kind]string{Title: "## ", Heading: "### ", Item: "- ", Ruling: "**Ruling:** "}[block.Kind])
		out.WriteString(block.Text + "\n")
	}
	return out.String()
}

func TestManualIsUpToDate(t *testing.T) {
	for name, want := range map[string]string{"docs/rules.md": rulesInTheManual(), "docs/openings.md": openingsInTheManual()} {
		if *update {
			if err := os.WriteFile("../../"+name, []byte(want), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if manual, err := os.ReadFile("../../" + name); err != nil || string(manual) != want {
			t.Errorf("%s differs from the pages (%v): run this test with -update", name, err)
		}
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
				if checked++; !holds {
					t.Errorf("untrue of %s: %s", view.FEN(), block.Text)
				}
			}
		}
	}
	if checked < 5 {
		t.Errorf("only %d captions were checked", checked)
	}
}
