package raider

import (
	"bytes"
	"context"
	"slices"
	"strings"
	"testing"

	"errant/rules"
)

// A script is a defender that plays the first of its moves that is available.
type script string

func (script) NewGame(uint64) error { return nil }

func (s script) Act(_ context.Context, g *rules.Game) (rules.Action, error) {
	view := g.View(rules.SeatOf(g.ToAct()))
	for text := range strings.FieldsSeq("allow " + string(s)) {
		if action, err := view.Parse(text, rules.EngineLetters); err == nil {
			return action, nil
		}
	}
	return view.Choices()[0], nil
}

func mustParse(t *testing.T, text string) Plan {
	t.Helper()
	plan, err := ParsePlan(text)
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

func TestATrialCountsWhatWasWonAndLost(t *testing.T) {
	for _, c := range []struct {
		plan     string
		defence  script
		queen    bool
		material int
	}{
		{plan: "white g1f3 f3e5 e5c6 c6d8", defence: "h7h6 h6h5 h5h4", queen: true, material: 6},
		{plan: "black g8f6 f6d5 wait decoy d5c3 c3d1", defence: "h2h3 h3h4 h4h5 a2a3 a3a4 a4a5", queen: true, material: 6},
		{plan: "white g1f3 f3e5 e5c6 c6d8", defence: "b7c6 h7h6 h6h5 h5h4", material: -3},
		{plan: "white b1c3 c3a4 a4b6 b6a8", defence: "h7h6 h6h5 h5h4", material: 5},
		{plan: "white g1f3 f3e5 e5c6 c6d8", defence: "d7d5 d8d6 h7h6"},
		{plan: "white g1f3 f3e5 e5c6 c6d8", defence: "d7d5 d8d7", queen: true, material: 6},
		{plan: "white e2e4 g1f3 f3e5 e5c6 c6d8", defence: "h7h6 h6h5 d7d5 c8g4", material: 0},
		{plan: "white b1c3 c3e4 e4f6 wait", defence: "h7h6 h6h5 c7d6", queen: true, material: 9},
	} {
		tester := Tester{Defender: c.defence, Answers: NewAnswers()}
		got, err := tester.Try(t.Context(), mustParse(t, c.plan), 1)
		if err != nil || got.WonQueen != c.queen || got.Material != c.material {
			t.Errorf("%s against %s: %+v, %v", c.plan, c.defence, got, err)
		}
	}
}

func TestThePlansIncludeTheKnownTricks(t *testing.T) {
	var all []string
	for _, plan := range Plans(5, 1) {
		all = append(all, plan.String())
	}
	for _, want := range []string{
		"white g1f3 f3e5 e5c6 c6d8", "white g1h3 h3f4 f4e6 e6d8", "black g8f6 f6d5 d5c3 c3d1", "white b1c3 c3a4 a4b6 b6a8",
		"white b1c3 c3e4 wait e4f6 wait",
		"black e7e5 b8c6 c6d4 decoy d4c2 c2a1", "white d2d4 e2e3 b1c3 wait c3e4 e4c5 c5e6 e6d8",
	} {
		if !slices.Contains(all, want) {
			t.Errorf("no plan is %q", want)
		}
	}
}

func TestScreeningFindsTheUnguardedSquareAndGoesOnFromItsFile(t *testing.T) {
	const guardsC6 = script("b7c6 e8f7 a7a6 a6a5 a5a4 h7h6 h6h5 h5h4")
	var file bytes.Buffer
	for run := range 2 {
		answers, err := OpenAnswers(&file)
		if err != nil {
			t.Fatal(err)
		}
		tester := Tester{Defender: guardsC6, Answers: answers}
		white := slices.DeleteFunc(Plans(4, 0), func(p Plan) bool { return p.Side == rules.Black })
		records, err := tester.Screen(t.Context(), white, 1, 1, 1)
		if err != nil {
			t.Fatal(err)
		}
		if best := records[0]; best.QueenShare() != 1 || slices.Contains(best.Plan.Steps, "c6d8") {
			t.Errorf("the best is %v", best)
		}
		if resumed := run == 1; resumed != (tester.Asked == 0) {
			t.Errorf("run %d asked for %d actions", run, tester.Asked)
		}
	}
}

func FuzzParsePlan(f *testing.F) {
	f.Add("white g1f3 f3e5 wait e5c6 c6d8")
	f.Add("Black decoy e7e5")
	f.Fuzz(func(t *testing.T, text string) {
		plan, err := ParsePlan(text)
		if err != nil {
			return
		}
		if again := mustParse(t, plan.String()); again.String() != plan.String() {
			t.Errorf("%v was read as %v", plan, again)
		}
		tester := Tester{Defender: script(""), Answers: NewAnswers()}
		if _, err := tester.Try(t.Context(), plan, 1); err != nil {
			t.Error(err)
		}
	})
}
