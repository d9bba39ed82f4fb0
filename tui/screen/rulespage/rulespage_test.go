package rulespage_test

import (
	"strings"
	"testing"

	"errant/play/rulebook"
	"errant/rules"
	"errant/tui/screen/rulespage"
	"errant/tui/ui/uitest"
)

func TestEveryPageCanBeReadWholeInTheSmallestWindow(t *testing.T) {
	env := uitest.NewEnv()
	d := uitest.Show(t, env, rulespage.New(env, rules.Games()[0]))
	d.Resize(40, 16)
	for _, variant := range rules.Games() {
		d.Want(variant.Title())
		seen := ""
		for last := ""; d.Text() != last; d.Press(" ") {
			last = d.Text()
			seen += last
		}
		if !strings.Contains(seen, "a  b  c") || strings.Contains(seen, "…") {
			t.Errorf("%s has no diagram, or a line cut short:\n%s", variant, seen)
		}
		for _, block := range rulebook.Page(variant) {
			for word := range strings.FieldsSeq(block.Plain()) {
				if !strings.Contains(seen, word) {
					t.Errorf("%s never shows %q", variant, word)
				}
			}
		}
		d.Press("tab")
	}
}

func TestHowToOpenIsAKeyAwayInAGameThatHasABook(t *testing.T) {
	env := uitest.NewEnv()
	d := uitest.Show(t, env, rulespage.New(env, rules.Knightmate))
	d.Want("how to open")
	d.Press("h")
	d.Want("How to open Knightmate", "program's analysis")
	d.Press("h")
	d.Want("The rules of Knightmate")

	d = uitest.Show(t, env, rulespage.New(env, rules.Ghostrider))
	d.Press("h")
	if strings.Contains(d.Text(), "to open") {
		t.Errorf("Ghostrider offers a page that it lacks:\n%s", d.Text())
	}
}
