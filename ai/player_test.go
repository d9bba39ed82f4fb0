package ai_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"errant/ai"
	"errant/ai/search"
	"errant/internal/testkit/gametest"
	"errant/rules"
)

// act makes the player's next action, and returns its notation.
func act(t *testing.T, p *ai.Player, g *rules.Game) string {
	t.Helper()
	view := gametest.ToAct(g)
	action, err := p.Choose(t.Context(), view, search.Clock{})
	if err == nil {
		err = g.Apply(action)
	}
	if err != nil {
		t.Fatalf("%s: %v", view.FEN(), err)
	}
	return view.Notation(action, rules.EngineLetters)
}

// quick returns a player of a level, with few enough nodes for a test.
func quick(level ai.Level, seed uint64) *ai.Player {
	if level > 3 {
		return ai.New(ai.Options{Level: level, Seed: seed, Nodes: 3000})
	}
	return ai.New(ai.Options{Level: level, Seed: seed})
}

func TestOnlyTheTwoLowestLevelsMissAQueenOrAMateInOne(t *testing.T) {
	for _, c := range []struct {
		variant   rules.Variant
		fen, want string
		won       bool // an ending that every level finishes
	}{
		{rules.Chess, "rnb1kbnr/pppp1ppp/8/4p1q1/3PP3/8/PPP2PPP/RNBQKBNR w", "Bxg5", false},
		{rules.Knightmate, "rmb1kbmr/pppp1ppp/8/4p1q1/3PP3/8/PPP2PPP/RMBQKBMR w", "Bxg5", false},
		{rules.Peaceful, "rnb1kbnr/pppp1ppp/8/4p1q1/3PP3/8/PPP2PPP/RNBQKBNR w", ",Bxg5", false},
		{rules.Chess, "6k1/5ppp/8/7q/8/8/4B3/R3K3 w -", "Ra8#", false},
		{rules.Knightmate, "k7/8/8/8/8/8/6K1/1Q6 w", "#", true},
		{rules.Peaceful, "6k1/5ppp/8/8/8/8/7n/R3K2N w -", ",Ra8#", true},
	} {
		for level := ai.MinLevel; level <= ai.MaxLevel; level++ {
			const tries = 20
			missed := 0
			for seed := range uint64(tries) {
				if !strings.HasSuffix(act(t, quick(level, seed), gametest.New(t, c.variant, c.fen)), c.want) {
					missed++
				}
			}
			if missed == tries || level == 1 && missed == 0 && !c.won || (level > 2 || c.won) && missed > 0 {
				t.Errorf("level %d, %s: missed %s in %d of %d tries", level, c.fen, c.want, missed, tries)
			}
		}
	}
}

func TestLevelOneAlwaysRecaptures(t *testing.T) {
	for seed := range uint64(20) {
		g := gametest.New(t, rules.Knightmate, "3q2k1/5ppp/8/8/8/8/3Q1PPP/3R2K1 b", "Qxd2")
		if got := act(t, quick(1, seed), g); got != "Rxd2" {
			t.Errorf("seed %d: played %s", seed, got)
		}
	}
}

func TestASeedRepeatsAGameAndOthersVaryIt(t *testing.T) {
	opening := func(variant rules.Variant, level ai.Level, seed uint64, resume bool) (text string) {
		g := gametest.New(t, variant, "")
		p := quick(level, seed)
		for range 4 {
			if resume {
				p = quick(level, seed)
			}
			text += act(t, p, g) + " "
		}
		return text
	}
	for _, variant := range []rules.Variant{rules.Knightmate, rules.Peaceful} {
		for _, level := range []ai.Level{1, 4, 7, 8} {
			seen := map[string]bool{}
			for seed := range uint64(4) {
				seen[opening(variant, level, seed, false)] = true
			}
			if len(seen) < 2 {
				t.Errorf("%v, level %d: every seed opens alike", variant, level)
			}
			if again := opening(variant, level, 0, level < ai.MaxLevel); !seen[again] {
				t.Errorf("%v, level %d: seed 0 now opens %s", variant, level, again)
			}
		}
	}
}

func TestWholeGamesEnd(t *testing.T) {
	for _, variant := range []rules.Variant{rules.Chess, rules.Knightmate, rules.Peaceful, rules.PeacefulEvent} {
		g := gametest.New(t, variant, "")
		players := [2]*ai.Player{quick(5, 1), quick(1, 1)}
		for !g.Outcome().Over() {
			act(t, players[g.ToAct()], g)
		}
		if g.Outcome().Result != rules.WhiteWins {
			t.Errorf("%v, level 5 against level 1: %v", variant, g.Outcome())
		}
		if _, err := players[0].Choose(t.Context(), g.View(rules.WhiteSeat), search.Clock{}); err == nil {
			t.Errorf("%v: it chose a move after the end", variant)
		}
	}
}

func TestTopLevelMatesByTheShortestWay(t *testing.T) {
	for _, c := range []struct {
		name    string
		variant rules.Variant
		fen     string
		moves   int
	}{
		{"zugzwang", rules.Chess, "kbK5/pp6/1P6/8/8/8/8/R7 w", 2},
		{"bishop and commoner, at worst", rules.Knightmate, "8/8/8/3k4/8/8/8/MB5K w", 16},
	} {
		g := gametest.New(t, c.variant, c.fen)
		p := ai.New(ai.Options{Level: ai.MaxLevel, Nodes: 2000})
		for !g.Outcome().Over() {
			act(t, p, g)
		}
		if g.Outcome().Result != rules.WhiteWins || g.Len() >= 2*c.moves {
			t.Errorf("%s: %v after %d turns", c.name, g.Outcome(), g.Len())
		}
	}
}

func TestStartsTheEventWhenItPays(t *testing.T) {
	for fen, want := range map[string]bool{
		"rn1qkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKB1R w":      true, // a bishop for a knight
		"rnbqkb1r/pppppppp/8/8/8/8/PPPPPPPP/RN1QKBNR w":      false,
		"rnb1kbnr/pppp1ppp/8/4p3/7q/5N2/PPPPPPPP/RNBQKB1R w": false, // a knight can take the queen
	} {
		p := ai.New(ai.Options{Level: 7})
		if got := act(t, p, gametest.New(t, rules.PeacefulEvent, fen)); (got == "event") != want {
			t.Errorf("%s: played %s", fen, got)
		}
	}
}

func TestDrawOffers(t *testing.T) {
	const queenUp = "rmb1kbmr/pppppppp/8/8/8/8/PPPPPPPP/RMBQKBMR w"
	for _, c := range []struct {
		name, fen string
		seat      rules.Seat
		want      bool
	}{
		{"at the start", "", rules.BlackSeat, false},
		{"winning", queenUp, rules.WhiteSeat, false},
		{"losing", queenUp, rules.BlackSeat, true},
		{"in a level ending", "r3k3/8/8/8/8/8/8/3K3R w - - 0 60", rules.WhiteSeat, true},
	} {
		if got := quick(1, 0).AcceptsDraw(t.Context(), gametest.New(t, rules.Knightmate, c.fen).View(c.seat)); got != c.want {
			t.Errorf("%s: accepted is %v", c.name, got)
		}
	}
}

func TestCancellingIsAnErrorAndADeadlineIsNot(t *testing.T) {
	view := gametest.ToAct(gametest.New(t, rules.Peaceful, ""))
	p := ai.New(ai.Options{Level: ai.MaxLevel, MoveTime: time.Hour})
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := p.Choose(cancelled, view, search.Clock{}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled search returned %v", err)
	}
	late, stop := context.WithDeadline(t.Context(), time.Now())
	defer stop()
	if action, err := p.Choose(late, view, search.Clock{}); err != nil || view.Check(action) != nil {
		t.Errorf("at the deadline it returned %+v, %v", action, err)
	}
}

func TestHintCompletesADraft(t *testing.T) {
	view := gametest.ToAct(gametest.New(t, rules.Peaceful, "6k1/5ppp/8/8/8/8/7n/R3K2N w -"))
	step, _ := view.Parse("Ng3", rules.EngineLetters)
	draft, err := view.Draft(step.Step)
	if err != nil {
		t.Fatal(err)
	}
	action, err := ai.Hint(t.Context(), draft)
	if got := view.Notation(action, rules.EngineLetters); err != nil || got != "Ng3,Ra8#" {
		t.Errorf("the hint is %q, %v", got, err)
	}
}

func TestAnalysisIsWhitesViewOfAPlayableLine(t *testing.T) {
	g := gametest.New(t, rules.Peaceful, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR b")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var last ai.Report
	err := ai.AnalyseLines(ctx, g.View(rules.Public), 1, func(r ai.Report) {
		last = r
		if r.Depth == 4 {
			cancel()
		}
	})
	if err != nil || last.Depth != 4 || len(last.Lines) != 1 {
		t.Fatalf("got %+v, %v", last, err)
	}
	best := last.Lines[0]
	if best.Score > -300 || best.Score.Expected() > 0.2 || len(best.Turns) < 2 {
		t.Fatalf("with Black a queen up: %+v", best)
	}
	for _, action := range best.Turns {
		if err := g.Apply(action); err != nil {
			t.Fatal(err)
		}
	}
}

func TestScoreText(t *testing.T) {
	for score, want := range map[ai.Score]string{0: "0.00", 35: "+0.35", -120: "-1.20", 31995: "#3", -31996: "#-2"} {
		if got := score.String(); got != want {
			t.Errorf("%d is written %s, want %s", score, got, want)
		}
	}
}
