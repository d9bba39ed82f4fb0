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

func TestManualIsUpToDate(t *testing.T) {
	const path = "../../../docs/rules.md"
	if *update {
		if err := os.WriteFile(path, []byte(Markdown()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	manual, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if string(manual) != Markdown() {
		t.Error("docs/rules.md differs from the pages: run this test with -update")
	}
}

func TestEveryGameHasAPlainPageWithADiagram(t *testing.T) {
	for _, variant := range rules.Variants() {
		text := Text(variant)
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
