package letters

import (
	"strings"
	"testing"

	"errant/rules"
)

// atPrompt opens a home's only game, and returns it with a function that types a line there.
func atPrompt(t *testing.T, h home) (*Correspondence, func(line string)) {
	t.Helper()
	game, err := h.Open(h.only().Path)
	if err != nil {
		t.Fatal(err)
	}
	c := NewCorrespondence(game)
	t.Cleanup(c.Close)
	c.Composer.Commands = c.Commands(func() error { return nil })
	c.Composer.Letters = func() rules.Letters { return rules.InventorLetters }
	return c, func(line string) {
		t.Helper()
		if err := c.Composer.Enter(line); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
	}
}

func TestKMeansTheSameAtThePromptForBothSides(t *testing.T) {
	homes, letters := exchange(t, rules.Knightmate, beforeKg7)
	homes[1].answer(letters[2], Request{})
	for _, h := range homes { // White types the friend's move, and Black their own
		c, enter := atPrompt(t, h)
		enter("Kg7")
		if c.Composer.Question() == nil || h.moves() != beforeKg7 {
			t.Fatalf("Kg7 gave %s", h.moves())
		}
		enter("commoner")
		enter("Kf3") // only the royal knight can go there
		if want := beforeKg7 + " Mg7 Kf3"; h.moves() != want {
			t.Errorf("got %s, want %s", h.moves(), want)
		}
	}
}

func TestAKThatFitsTwoCommonersAndTheRoyalKnightOffersAllThree(t *testing.T) {
	homes, _ := exchange(t, rules.Knightmate, "c3 a6 b1c2 a5 e3 b6 f3 b5 g1f2 c6 f2e2 c5")
	c, enter := atPrompt(t, homes[1])
	enter("Kd3")
	if q := c.Composer.Question(); q == nil || len(q.Answers) != 3 {
		t.Errorf("the question is %+v", q)
	}
}

func TestAGameThatChangesOnDiskWhileItIsOpenKeepsBothVersions(t *testing.T) {
	homes, _ := exchange(t, rules.Chess, "e4")
	ann := homes[0]
	c, enter := atPrompt(t, ann)
	writeFile(t, ann.only().Path, strings.Replace(ann.stored(), "1. e4", "1. e4 c5", 1))
	enter("e5")
	if !strings.Contains(c.FileNotice(), "both versions") || !strings.Contains(ann.warnings(), "two copies that differ") {
		t.Errorf("%q, %s", c.FileNotice(), ann.warnings())
	}
}
