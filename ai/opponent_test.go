package ai_test

import (
	"regexp"
	"strings"
	"testing"

	"errant/ai"
	"errant/internal/testkit/gametest"
	"errant/rules"
)

func TestEveryOpponentIsDescribedInFull(t *testing.T) {
	portrait := regexp.MustCompile(`^([ -~]{9}\n){5}$`)
	seen := map[string]bool{}
	for _, o := range ai.Opponents() {
		picture := strings.Join(o.Portrait(), "\n") + "\n"
		if !portrait.MatchString(picture) || seen[picture] || len(o.Description()) > 64 || !strings.HasSuffix(o.Description(), ".") {
			t.Errorf("%s: %s\n%s", o, o.Description(), picture)
		}
		seen[picture] = true
		if found, err := ai.ParseOpponent(" " + strings.ToUpper(string(o))); found != o || err != nil {
			t.Errorf("%s is read as %q, %v", o, found, err)
		}
	}
	if len(seen) < 12 {
		t.Errorf("there are %d opponents", len(seen))
	}
}

func TestEveryOpponentHasItsOwnRemarkForEachResult(t *testing.T) {
	fits := regexp.MustCompile(`^[ -~]{10,48}$`)
	seen := map[string]bool{}
	for _, o := range ai.Opponents() {
		for _, result := range []rules.Result{rules.WhiteWins, rules.BlackWins, rules.Draw} {
			remark := o.Remark(rules.Outcome{Result: result}, rules.Black)
			if !fits.MatchString(remark) || seen[remark] {
				t.Errorf("after %v, %s says %q", result, o, remark)
			}
			seen[remark] = true
		}
	}
	if got := ai.Opponent("Page").Remark(rules.Outcome{Result: rules.BlackWins}, rules.Black); !strings.HasPrefix(got, "I won") {
		t.Errorf("having won, Page says %q", got)
	}
}

func TestOpponentsAreListedWeakestFirst(t *testing.T) {
	all := ai.Opponents()
	for _, variant := range rules.Variants() {
		for i, o := range all[1:] {
			low, _ := all[i].Rating(variant)
			if high, _ := o.Rating(variant); high <= low || o.Level() < all[i].Level() {
				t.Errorf("%v: %s has %d, and %s %d", variant, o, high, all[i], low)
			}
		}
	}
}

// These are what saved games hold.
func TestANameAndALevelFindTheirOpponent(t *testing.T) {
	for i, name := range strings.Fields("Page Herald Squire Lancer Cavalier Banneret Champion Paladin") {
		if level := ai.Level(i + 1); level.Name() != name || level.Opponent().Level() != level {
			t.Errorf("level %d is %s", level, level.Name())
		}
	}
	for _, c := range []struct {
		name  string
		level ai.Level
		want  ai.Opponent
	}{
		{"Shepherd", 1, "Shepherd"}, {"Jester", 1, "Jester"}, {"Goose", 2, "Goose"}, {"Miser", 2, "Miser"},
		{"Dragon", 3, "Dragon"}, {"Wraith", 4, "Wraith"}, {"Merchant", 5, "Merchant"}, {"Mason", 6, "Mason"},
		{"Squire", 3, "Squire"}, {"", 5, "Cavalier"}, {"Computer", 2, "Herald"}, {"Dragon", 8, "Paladin"},
	} {
		if got := ai.OpponentOf(c.name, c.level); got != c.want {
			t.Errorf("%q at level %d is %s", c.name, c.level, got)
		}
	}
}

func TestAStyleShowsOnTheBoard(t *testing.T) {
	for _, c := range []struct {
		opponent    ai.Opponent
		fen, choice string
	}{
		{"Goose", "rnbqkbnr/ppp2ppp/8/3pp3/8/4P3/PPPP1PPP/RNBQKBNR w KQkq - 0 13", "Bb5+"},
		{"Merchant", "r1bq1rk1/ppp2ppp/2np1n2/2b1p3/2B1P3/2NPBN2/PPP2PPP/R2Q1RK1 w - - 0 13", "Bxc5"},
	} {
		count := func(o ai.Opponent) (n int) {
			for seed := range uint64(30) {
				if act(t, ai.New(ai.Options{Opponent: o, Seed: seed}), gametest.New(t, rules.Chess, c.fen)) == c.choice {
					n++
				}
			}
			return n
		}
		if styled, plain := count(c.opponent), count(c.opponent.Level().Opponent()); styled <= plain+5 {
			t.Errorf("%s plays %s %d times in 30, and its level %d", c.opponent, c.choice, styled, plain)
		}
	}
}
