package compose

import (
	"context"
	"testing"

	"errant/rules"
)

func TestTriesAreMarkedOnlyWhereAGhostCanBe(t *testing.T) {
	for _, c := range []struct {
		moves, pawn    string
		deducing       bool
		targets, tries string
	}{
		{"", "e2", true, "e3 e4", ""},
		{"", "e2", false, "d3 e3 f3 e4", "d3 f3"},
		{"e4 Gf6 e5 a6", "e5", true, "e6 f6", "f6"},
		{"e4 a6 e5 d5", "e5", true, "d6 e6", ""}, // en passant
		{"e4 d5", "e4", true, "d5 e5", ""},
	} {
		b := newBench(t, rules.Ghostrider, "", c.moves)
		b.Deducing = c.deducing
		b.View().Tracker()
		pawn, _ := rules.ParseSquare(c.pawn)
		if targets, tries := b.Marks(pawn); targets.String() != c.targets || tries.String() != c.tries {
			t.Errorf("after %q the targets are %q and the tries %q, want %q and %q", c.moves, targets, tries, c.targets, c.tries)
		}
	}
}

func TestAHintIsShownOnlyWhileItCanBePlayed(t *testing.T) {
	b := newBench(t, rules.Peaceful, "", "")
	whole, err := b.View().Parse("Nf3,e4", rules.EngineLetters)
	if err != nil {
		t.Fatal(err)
	}
	b.Suggest(whole)
	b.Hint = whole.Step.From.Set().With(whole.Step.To).With(whole.Move.From)
	for _, c := range []struct {
		inputs  string
		action  rules.Action
		squares string
	}{
		{"Nh3", rules.Action{}, ""},
		{"esc", whole, "g1 e2 f3"},
		{"Nf3", rules.Action{Move: whole.Move}, "e2"},
	} {
		b.do(c.inputs)
		if action, squares := b.ShownHint(); action != c.action || squares.String() != c.squares {
			t.Errorf("after %s the hint is %v on %q", c.inputs, action, squares)
		}
	}
}

func TestAnActionIsBeingJudgedUntilItsJobEnds(t *testing.T) {
	b := newBench(t, rules.Peaceful, "", "")
	b.act = func(rules.Action) error {
		b.Start(t.Context(), func(context.Context) func() error { return doNothing })
		return nil
	}
	b.do("Nf3;e4")
	if action, judging := b.BeingJudged(); !judging || b.Notation(action) != "Nf3, e4" {
		t.Errorf("%v is being judged: %v", action, judging)
	}
	b.Refuse(b.TakeJob()()())
	if _, judging := b.BeingJudged(); judging {
		t.Error("it is still being judged")
	}
}
