package club

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"errant/play/matchup"
	"errant/rules"
)

func wantNews(t *testing.T, c testClub, want ...string) {
	t.Helper()
	if got := c.news.texts(); !slices.Equal(got, want) {
		t.Errorf("the news is:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestNewsOfAGame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := open(t, t.TempDir(), hourly())
		c.guest("b")
		for _, private := range []bool{true, false} {
			terms := against("b")
			terms.Private = private
			game, err := c.caller("a").Challenge(terms)
			must(t, err)
			_, err = c.caller("b").Accept(game.Code.String())
			must(t, err)
			send(t, c, game.Code.String(), "a e4", "a say hello")
		}
		time.Sleep(2*day + time.Minute)
		sendBetween(t, c, "a", "b", "a draw")
		time.Sleep(2 * time.Hour)
		wantNews(t, c,
			"a challenges b: Knightmate, 3 days a turn.",
			"It is a's move in a v b (Knightmate).",
			"It is b's move in a v b (Knightmate).",
			"b has 1d 0h left to move in a v b (Knightmate).")
		object, err := json.Marshal(c.news.list[2])
		must(t, err)
		const want = `{"kind":"turn","text":"It is b's move in a v b (Knightmate).","to":["b"],"variant":"knightmate",` +
			`"white":"a","black":"b","move":1,"deadline":"2000-01-04T00:00:00Z"}`
		if string(object) != want {
			t.Errorf("the object is %s", object)
		}

		c = c.restart(t)
		time.Sleep(day)
		wantNews(t, c, "a v b (Knightmate) has ended 1-0.")
	})
}

func TestNewsOfALiveTournament(t *testing.T) {
	c := open(t, t.TempDir(), DefaultLimits())
	code := startTournament(t, c, liveKnightmate, "a", "b", "c")
	sendBetween(t, c, "b", "c", "b e4", "c resign")
	must(t, c.caller("a").LeaveTournament(code))
	wantNews(t, c,
		"Round 1 of Cup has begun.",
		"b v c (Cup, round 1) has ended 1-0.",
		"Round 2 of Cup has begun.",
		"a v b (Cup, round 2) has ended 0-1.",
		"Cup has ended. First place: b.")
}

func TestAlertsAreOnlyForTheirPlayer(t *testing.T) {
	c := open(t, t.TempDir(), DefaultLimits())
	code := correspond(t, c, matchup.Choices{Variant: rules.Ghostrider, Days: 3})
	send(t, c, code, "a e4", "b Gc6", "a a3", "b Ge5", "a h3", "b Gg4")
	// wakes returns who has new alerts after a line.
	wakes := func(line string) (woken string) {
		changes := map[string]Change{}
		for _, name := range []string{"a", "b", "c"} {
			g := c.guest(name)
			g.OpenScreen()
			defer g.Leave()
			alerts, err := g.Alerts()
			must(t, err)
			changes[name] = alerts.Change
		}
		send(t, c, code, line)
		for _, name := range []string{"a", "b", "c"} {
			select {
			case <-changes[name]:
				woken += name
			default:
			}
		}
		return woken
	}
	if woken := wakes("a Qh5"); woken != "ab" {
		t.Errorf("a move woke %q", woken)
	}
	if woken := wakes("b allow"); woken != "" {
		t.Errorf("the choice not to block woke %q", woken)
	}
}
