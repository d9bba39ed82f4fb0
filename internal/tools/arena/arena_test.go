package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"errant/ai/search"
	"errant/internal/uci"
	"errant/rules"
)

// TestMain lets the test binary stand in for a UCI engine.
func TestMain(m *testing.M) {
	if len(os.Args) == 2 && os.Args[1] == "uci" {
		if uci.Serve(context.Background(), os.Stdin, os.Stdout) != nil {
			os.Exit(1)
		}
		return
	}
	m.Run()
}

func runMatch(t *testing.T, args ...string) string {
	t.Helper()
	var out strings.Builder
	cmd := newMatchCommand()
	cmd.SetArgs(args)
	cmd.SetOut(&out)
	if err := cmd.ExecuteContext(t.Context()); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestPointsGoToTheWinnerWithEitherColour(t *testing.T) {
	if got := runMatch(t, "knightmate", "level:1", "level:5", "--games", "2"); !strings.Contains(got, "0.0% ± 0.0 in 2 games (+0 =0 -2)") {
		t.Error(got)
	}
}

func TestAMatchGoesOnFromItsResults(t *testing.T) {
	path := filepath.Join(t.TempDir(), "results")
	args := []string{"chess", "level:2", "material", "--games"}
	runMatch(t, append(args, "3", "--results", path)...)
	inParts, whole := runMatch(t, append(args, "6", "--results", path)...), runMatch(t, append(args, "6")...)
	kept, err := os.ReadFile(path)
	if inParts != whole || err != nil || strings.Count(string(kept), "\n") != 6 {
		t.Errorf("in parts: %swhole: %skept: %s%v", inParts, whole, kept, err)
	}
}

func TestPlaysAUCIEngine(t *testing.T) {
	got := runMatch(t, "peaceful", "uci:"+os.Args[0]+" uci", "level:1", "--games", "1", "--movetime", "1ms")
	if !strings.Contains(got, "in 1 games") {
		t.Error(got)
	}
}

func TestTheJudgeNeedsBothPlayersToAgree(t *testing.T) {
	for name, c := range map[string]struct {
		white, black reply
		want         rules.Result
	}{
		"both see a win":     {reply{score: -800, scored: true}, reply{score: 800, scored: true}, rules.BlackWins},
		"the loser has hope": {reply{score: 800, scored: true}, reply{score: -300, scored: true}, rules.Unfinished},
		"both see a draw":    {reply{scored: true}, reply{score: 10, scored: true}, rules.Draw},
		"one gives no score": {reply{scored: true}, reply{}, rules.Unfinished},
	} {
		j := adjudicator
		var verdict rules.Outcome
		for turn := 0; turn < 100 && !verdict.Over(); turn++ {
			r := [...]reply{c.white, c.black}[turn%2]
			verdict = j.Hear(r.score, r.scored, rules.Color(turn%2), turn)
		}
		if verdict.Result != c.want {
			t.Errorf("%s: the verdict is %v", name, verdict.Result)
		}
	}
}

func TestTheClockIsRefilledAndAFlagNoted(t *testing.T) {
	var c control
	if err := c.Set("2/1s"); err != nil {
		t.Fatal(err)
	}
	clock := c.start(0)
	first, second := c.charge(&clock, 600*time.Millisecond), c.charge(&clock, 600*time.Millisecond)
	if want := (search.Clock{Remaining: 1010 * time.Millisecond, MovesToGo: 2}); first || !second || clock != want {
		t.Errorf("late: %v and %v; the clock is %+v", first, second, clock)
	}
}

func TestPlaysAnXBoardEngine(t *testing.T) {
	if _, err := findProgram("fairymax"); err != nil {
		t.Skip(err)
	}
	got := runMatch(t, "knightmate", "fairymax", "level:1", "--games", "1", "--clock", "100/1s")
	if !strings.Contains(got, "in 1 games") {
		t.Error(got)
	}
}

func TestANoviceOutplaysLevelOneWhichOutplaysChance(t *testing.T) {
	for _, pair := range [][2]string{{"novice", "level:1"}, {"level:1", "random"}} {
		for _, variant := range []string{"knightmate", "ghostrider"} {
			got := runMatch(t, variant, pair[0], pair[1], "--games", "60")
			_, tally, _ := strings.Cut(got, "(+")
			var won, drawn, lost int
			if _, err := fmt.Sscanf(tally, "%d =%d -%d)", &won, &drawn, &lost); err != nil || won <= lost {
				t.Error(got, err)
			}
		}
	}
}

func TestPlayersMadeToOrder(t *testing.T) {
	for name, want := range map[string]string{
		"opponent:dragon":          "",
		"opponent:Dragon@40":       "",
		"opponent:Dragon@NaN":      "must be from 0 to 100",
		"opponent:Nobody":          `no opponent is called "Nobody"`,
		"level:9":                  "must be from 1 to 8",
		"search":                   "",
		"search:null-move+margins": "",
		"search:table+luck":        `no technique is called "luck"`,
	} {
		_, err := newPlayer(name, terms{variant: rules.Knightmate})
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}
