package main

import (
	"context"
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
	args := []string{"chess", "level:2", "random", "--games"}
	runMatch(t, append(args, "3", "--results", path)...)
	inParts := runMatch(t, append(args, "6", "--results", path)...)
	whole := runMatch(t, append(args, "6")...)
	saved, err := os.ReadFile(path)
	if inParts != whole || err != nil || strings.Count(string(saved), "\n") != 6 {
		t.Errorf("in parts: %swhole: %ssaved: %s%v", inParts, whole, saved, err)
	}
}

func TestPlaysAUCIEngine(t *testing.T) {
	got := runMatch(t, "peaceful", "uci:"+os.Args[0]+" uci", "level:1", "--games", "1", "--movetime", "1ms")
	if !strings.Contains(got, "in 1 games") {
		t.Error(got)
	}
}

func TestAdjudicationNeedsBothPlayersToAgree(t *testing.T) {
	for name, c := range map[string]struct {
		white, black reply
		want         rules.Result
	}{
		"both see a win":     {reply{score: -800, hasScore: true}, reply{score: 800, hasScore: true}, rules.BlackWins},
		"the loser has hope": {reply{score: 800, hasScore: true}, reply{score: -300, hasScore: true}, rules.Unfinished},
		"both see a draw":    {reply{hasScore: true}, reply{score: 10, hasScore: true}, rules.Draw},
		"one gives no score": {reply{hasScore: true}, reply{}, rules.Unfinished},
	} {
		adjudicator := newAdjudicator()
		var verdict rules.Outcome
		for turn := 0; turn < 100 && !verdict.Over(); turn++ {
			r := [...]reply{c.white, c.black}[turn%2]
			verdict = adjudicator.Record(r.score, r.hasScore, rules.Color(turn%2), turn)
		}
		if verdict.Result != c.want {
			t.Errorf("%s: the verdict is %v", name, verdict.Result)
		}
	}
}

func TestTheClockIsRefilledAndAFlagNoted(t *testing.T) {
	var c timeControl
	if err := c.Set("2/1s"); err != nil {
		t.Fatal(err)
	}
	clock := c.newClock(0)
	first := c.charge(&clock, 600*time.Millisecond)
	second := c.charge(&clock, 600*time.Millisecond)
	want := search.Clock{Remaining: 1010 * time.Millisecond, MovesToGo: 2}
	if first || !second || clock != want {
		t.Errorf("the flag fell: %v and %v; the clock is %+v", first, second, clock)
	}
}

func TestPlayerNamesAreChecked(t *testing.T) {
	for name, want := range map[string]string{
		"opponent:dragon":     "",
		"opponent:Dragon@40":  "",
		"opponent:Dragon@NaN": "must be from 0 to 100",
		"opponent:Nobody":     `no opponent is called "Nobody"`,
		"level:9":             "must be from 1 to 8",
		"luck":                `no player is called "luck"`,
	} {
		_, err := newPlayer(name, conditions{variant: rules.Knightmate})
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}
