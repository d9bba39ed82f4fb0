package club

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"errant/play/matchup"
	"errant/play/roundrobin"
	"errant/play/table"
	"errant/rules"
	"errant/saves"
)

var (
	liveKnightmate = matchup.Tournament{Title: "Cup", Choices: matchup.Choices{Variant: rules.Knightmate, Control: saves.TimeControl{Base: time.Hour}}}
	slowKnightmate = matchup.Tournament{Title: "Cup", Choices: matchup.Choices{Variant: rules.Knightmate, Days: 3}}
)

// startTournament has some members join in order. The first is the organiser.
func startTournament(t testing.TB, c testClub, choices matchup.Tournament, names ...string) string {
	t.Helper()
	code, err := c.caller(names[0]).CreateTournament(choices)
	must(t, err)
	for _, name := range names {
		must(t, c.caller(name).JoinTournament(code.String()))
	}
	must(t, c.caller(names[0]).StartTournament(code.String()))
	return code.String()
}

// codeBetween returns the code of the running game of two players.
func codeBetween(t *testing.T, c testClub, white, black string) string {
	t.Helper()
	for _, game := range gamesOf(t, c.caller(white)) {
		if game.Names == [2]string{white, black} && !game.Finished {
			return game.Code.String()
		}
	}
	t.Fatalf("%s has no game as White against %s", white, black)
	return ""
}

func sendBetween(t *testing.T, c testClub, white, black string, lines ...string) {
	t.Helper()
	send(t, c, codeBetween(t, c, white, black), lines...)
}

// sitDown connects a player with a screen, and takes them to the board to which they are called.
func sitDown(t *testing.T, c testClub, name string) *Visit {
	t.Helper()
	g := c.guest(name)
	g.OpenScreen()
	alerts, err := g.Alerts()
	must(t, err)
	if len(alerts.Called) != 1 {
		t.Fatalf("%s is called to %+v", name, alerts.Called)
	}
	visit, err := g.Choose(alerts.Called[0])
	must(t, err)
	return visit
}

func tournamentOf(t *testing.T, c testClub, code string) Tournament {
	t.Helper()
	tournament, err := c.caller("a").Tournament(code)
	must(t, err)
	return tournament
}

func wantRound(t *testing.T, c testClub, code string, round int, want ...string) {
	t.Helper()
	var got []string
	for _, game := range tournamentOf(t, c, code).Games {
		if game.Round == round {
			line := fmt.Sprintf("%s v %s %s", game.Names[rules.White], game.Names[rules.Black], game.Score())
			if game.Running {
				line += "running"
			}
			got = append(got, strings.TrimSpace(line))
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("round %d is %q, want %q", round, got, want)
	}
}

func TestWhoMayDoWhatToATournament(t *testing.T) {
	limits := DefaultLimits()
	limits.Tournaments = 3
	limits.TournamentsOrganised = 2
	limits.TournamentsEntered = 1
	c := open(t, t.TempDir(), limits)
	a, b := c.caller("a"), c.caller("b")
	create := func(g *Guest, choices matchup.Tournament) (string, error) {
		code, err := g.CreateTournament(choices)
		return code.String(), err
	}
	_, err := create(a, matchup.Tournament{Choices: knightmate})
	wantRefusal(t, err, "needs either a clock or days")
	_, err = create(c.enter("x", nil, loopback), slowKnightmate)
	wantRefusal(t, err, "only for members")
	code, err := create(a, slowKnightmate)
	must(t, err)
	other, err := create(a, slowKnightmate)
	must(t, err)
	_, err = create(a, slowKnightmate)
	wantRefusal(t, err, "can organise 2")
	_, err = create(b, slowKnightmate)
	must(t, err)
	_, err = create(b, slowKnightmate)
	wantRefusal(t, err, "as many tournaments")

	must(t, b.JoinTournament(code))
	must(t, b.JoinTournament(code))
	wantRefusal(t, b.JoinTournament(other), "can play in 1")
	wantRefusal(t, a.StartTournament(code), "needs 3 players, and this one has 1")
	for i := range roundrobin.MaxPlayers - 1 {
		must(t, c.caller(fmt.Sprint("p", i)).JoinTournament(code))
	}
	wantRefusal(t, a.JoinTournament(code), "full")
	for _, err := range []error{b.StartTournament(code), b.CancelTournament(code), b.RemoveFromTournament(code, "p0")} {
		wantRefusal(t, err, "organiser")
	}
	must(t, a.RemoveFromTournament(code, "P0"))
	must(t, a.StartTournament(code))
	wantRefusal(t, a.StartTournament(code), "already started")
	wantRefusal(t, a.JoinTournament(code), "already started")
	wantRefusal(t, a.LeaveTournament(code), "not playing")
	if len(gamesOf(t, a)) != 0 || len(gamesOf(t, b)) != 14 {
		t.Errorf("the organiser has %d games, and a player %d", len(gamesOf(t, a)), len(gamesOf(t, b)))
	}
}

func TestATournamentGameIsPlayedOnce(t *testing.T) {
	c := open(t, t.TempDir(), DefaultLimits())
	startTournament(t, c, slowKnightmate, "a", "b", "c")
	game := codeBetween(t, c, "a", "b")
	refuse := func(line string) {
		t.Helper()
		if err := trySend(t, c, game, line); !errors.Is(err, table.ErrTournament) {
			t.Errorf("%s gave %v", line, err)
		}
	}
	refuse("a abort")
	send(t, c, game, "a e4", "b e5")
	refuse("b undo")
	send(t, c, game, "a draw", "b accept")
	refuse("a rematch")
	wantState(t, c, "c", "your move, 3d 0h left, round 3")
}

func TestLiveRoundsAndAbsentPlayers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := open(t, t.TempDir(), hourly())
		grace := c.limits.Grace
		code := startTournament(t, c, liveKnightmate, "a", "b", "c", "d")
		second, err := c.caller("e").CreateTournament(liveKnightmate)
		must(t, err)
		for _, name := range []string{"e", "f", "a"} {
			must(t, c.caller(name).JoinTournament(second.String()))
		}
		wantRefusal(t, c.caller("e").StartTournament(second.String()), "a is playing in another")

		waiting := sitDown(t, c, "a")
		sitDown(t, c, "b")
		sitDown(t, c, "c")
		time.Sleep(grace - time.Second)
		wantRound(t, c, code, 1, "a v d running", "b v c running")
		time.Sleep(2 * time.Second)
		wantRound(t, c, code, 1, "a v d +/-", "b v c running")
		wantRound(t, c, code, 2, "d v c", "a v b")
		if state := waiting.Status().seat.State(); !state.HasResult() || state.Ratings.Rated() || state.Notice != "Black did not come, and forfeits." {
			t.Errorf("the player who came sees %+v", state)
		}
		sendBetween(t, c, "b", "c", "b e4", "c e5", "c resign")
		wantRound(t, c, code, 2, "d v c running", "a v b running")

		// An outage costs nobody a game, however long they take to come back.
		c = open(t, crash(t, c), hourly())
		time.Sleep(day)
		wantRound(t, c, code, 2, "d v c running", "a v b running")
		visits := []*Visit{sitDown(t, c, "a"), sitDown(t, c, "b")}
		time.Sleep(grace + time.Second)
		wantRound(t, c, code, 2, "d v c -/-", "a v b running")

		// A game that both players leave does not hold up the others for ever.
		for _, visit := range visits {
			visit.Leave()
		}
		time.Sleep(grace / 2)
		sitDown(t, c, "b")
		time.Sleep(3 * grace)
		wantRound(t, c, code, 2, "d v c -/-", "a v b -/+")
		if got := tournamentOf(t, c, code).Progress(); got != "Finished. First place: b." {
			t.Error(got)
		}
		if rows := ratingsOf(t, c.guest("a"))[0].Rows; len(rows) != 2 || rows[0].Score.Games() != 1 {
			t.Errorf("the ratings are %+v", rows)
		}
	})
}

func TestOnlyAPlayerWhoChoosesToLeaveLosesRating(t *testing.T) {
	c := open(t, t.TempDir(), DefaultLimits())
	code := startTournament(t, c, slowKnightmate, "a", "b", "c", "d")
	sendBetween(t, c, "a", "b", "a e4", "b e5")
	sendBetween(t, c, "c", "a", "c e4", "a e5")
	must(t, c.caller("a").RemoveFromTournament(code, "b"))
	if got := ratingsOf(t, c.guest("a")); len(got) != 0 {
		t.Errorf("a removal gave %+v", got)
	}
	must(t, c.caller("c").LeaveTournament(code))
	if best := ratingsOf(t, c.guest("a"))[0].Rows[0]; best.Rating != "1662 ±290" || !best.Own {
		t.Errorf("leaving gave %+v", best)
	}
}

// The table must not save over an ending that it has not been shown yet.
func TestAMoveCannotUndoARuling(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := open(t, t.TempDir(), hourly())
		code := startTournament(t, c, liveKnightmate, "a", "b", "c")
		white := sitDown(t, c, "b")
		release := stallWrites(t, c)
		removed := make(chan error)
		moved := make(chan error)
		go func() { removed <- c.caller("a").RemoveFromTournament(code, "b") }()
		synctest.Wait()
		go func() { moved <- move(white, "e4") }()
		synctest.Wait()
		release()
		wantError(t, table.ErrOver)(nil, <-moved)
		must(t, <-removed)
		if view := white.Status().seat.State().View; len(view.Log()) != 0 || view.Outcome().Result != rules.BlackWins {
			t.Errorf("the game has %v and %v", view.Log(), view.Outcome())
		}
		wantState(t, c.restart(t), "b", "you lost, round 1")
	})
}

func TestACancelledTournamentKeepsItsSecrets(t *testing.T) {
	c := open(t, t.TempDir(), DefaultLimits())
	ghostrider := slowKnightmate
	ghostrider.Variant = rules.Ghostrider
	code := startTournament(t, c, ghostrider, "a", "b", "c")
	sendBetween(t, c, "a", "b", "a Gf3")
	sendBetween(t, c, "b", "c", "b e4", "c e5", "c resign")
	must(t, c.caller("a").CancelTournament(code))
	wantRefusal(t, c.caller("b").LeaveTournament(code), "is over")
	wantState(t, c, "a", "aborted, round 2")
	var pgn strings.Builder
	must(t, c.caller("b").WriteTournament(&pgn, code))
	must(t, c.caller("b").WriteArchive(&pgn, ""))
	if strings.Contains(pgn.String(), "f3") || strings.Count(pgn.String(), `[Event "Cup"]`) != 2 {
		t.Error(pgn.String())
	}
}

func TestATournamentsPGNGivesItsCrosstable(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limits := hourly()
		limits.Keep = day
		c := open(t, t.TempDir(), limits)
		theme := liveKnightmate
		theme.FEN = "4k3/3pp3/8/8/8/8/3PP3/4K3 w - - 0 1"
		theme.Double = true
		code := startTournament(t, c, theme, "a", "b", "c")
		sendBetween(t, c, "b", "c", "b e4", "c e5", "c resign")
		sendBetween(t, c, "a", "b", "a e4", "b draw", "a accept")
		sendBetween(t, c, "c", "a", "a resign")
		must(t, c.caller("b").LeaveTournament(code))
		sendBetween(t, c, "a", "c", "c resign")

		want := []string{"#  Player   1   2   3  Pts    SB", "1  a        x  01  ½+  2.5  4.25", "2  c       10   x  0+  2.0  4.00", "3  b       ½-  1-   x  1.5  3.25"}
		for range 2 { // The second time, the games have been deleted.
			var pgn strings.Builder
			must(t, c.caller("a").WriteTournament(&pgn, code))
			var records []*saves.Record
			for record, err := range saves.Read(strings.NewReader(pgn.String()), saves.ReadOptions{}) {
				must(t, err)
				records = append(records, record)
			}
			_, fromTags, _ := roundrobin.FromRecords(records)
			for _, crosstable := range []roundrobin.Crosstable{tournamentOf(t, c, code).Crosstable, fromTags} {
				if got := crosstable.Lines(80); !slices.Equal(got, want) {
					t.Errorf("the crosstable is:\n%s", strings.Join(got, "\n"))
				}
			}
			time.Sleep(2 * day)
		}
		if games := gamesOf(t, c.guest("a")); len(games) > 0 {
			t.Errorf("%d games were kept", len(games))
		}
	})
}
