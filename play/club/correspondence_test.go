package club

import (
	"io"
	"os"
	"reflect"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"errant/play/matchup"
	"errant/rules"
)

// hourly spares the disk, on a clock that runs through days.
func hourly() Limits {
	limits := DefaultLimits()
	limits.Tick = time.Hour
	return limits
}

// caller returns a guest who only runs commands.
func (c *Club) caller(name string) *Guest {
	g := c.guest(name)
	g.Headless = true
	return g
}

// correspond starts a game in which "a" has White against "b", and nobody stays.
func correspond(t *testing.T, c testClub, terms matchup.Choices) string {
	t.Helper()
	terms.Opponent = matchup.Friend
	game, err := c.caller("a").Challenge(terms)
	must(t, err)
	_, err = c.caller("b").Accept(game.Code.String())
	must(t, err)
	return game.Code.String()
}

// send does each line in a visit of its own. A line is the sender's name and then their words.
func send(t *testing.T, c testClub, code string, lines ...string) {
	t.Helper()
	for _, line := range lines {
		must(t, trySend(t, c, code, line))
	}
}

func trySend(t *testing.T, c testClub, code, line string) error {
	name, words, _ := strings.Cut(line, " ")
	visit, err := c.caller(name).Return(code)
	if err != nil {
		return err
	}
	defer visit.Leave()
	game := visit.Status().Headless(t.Context(), rules.InventorLetters)
	defer game.Close()
	return game.Send(words)
}

func wantState(t *testing.T, c testClub, name, want string) {
	t.Helper()
	if got := gamesOf(t, c.guest(name))[0].State(); got != want {
		t.Errorf("%s is told %q, want %q", name, got, want)
	}
}

// crash returns a copy of the folder as a kill would leave it now.
func crash(t *testing.T, c testClub) string {
	t.Helper()
	synctest.Wait()
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(c.dir)))
	c.Close()
	return dir
}

func TestDeadlinesLeaveOutagesOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := open(t, t.TempDir(), hourly())
		code := correspond(t, c, matchup.Choices{Variant: rules.Knightmate, Days: 2})
		time.Sleep(5 * time.Hour)
		wantState(t, c, "a", "your move, 1d 19h left")
		send(t, c, code, "a e4")
		time.Sleep(day + 30*time.Minute)
		wantState(t, c, "a", "their turn, 23h 30m left")

		c.Close()
		time.Sleep(40 * day)
		c = open(t, c.dir, hourly())
		wantState(t, c, "b", "your move, 23h 30m left")

		// A crash gives back the time since the last tick, and no more.
		time.Sleep(3*time.Hour + 20*time.Minute)
		dir := crash(t, c)
		time.Sleep(40 * day)
		c = open(t, dir, hourly())
		wantState(t, c, "b", "your move, 20h 30m left")

		time.Sleep(20 * time.Hour)
		send(t, c, code, "b say Looking does not renew it")
		wantState(t, c, "b", "your move, 30m left")
		time.Sleep(time.Hour + time.Second)
		wantState(t, c, "b", "you lost")
		var pgn strings.Builder
		must(t, c.guest("x").WritePGN(&pgn, code))
		if !strings.Contains(pgn.String(), "time forfeit") || strings.Count(pgn.String(), `[TimeControl "1/172800"]`) != 1 {
			t.Error(pgn.String())
		}
	})
}

func TestABlockerLosesOnTimeAsForAnyTurn(t *testing.T) {
	for _, decision := range [][]string{nil, {"b allow"}} {
		synctest.Test(t, func(t *testing.T) {
			c := open(t, t.TempDir(), hourly())
			code := correspond(t, c, matchup.Choices{Variant: rules.Ghostrider, Days: 1})
			send(t, c, code, "a e4", "b Gc6", "a a3", "b Ge5", "a h3", "b Gg4", "a Qh5")
			time.Sleep(20 * time.Hour)
			send(t, c, code, decision...)
			wantState(t, c, "a", "their turn, 4h 0m left")
			time.Sleep(4*time.Hour + time.Second)
			wantState(t, c, "a", "you won")
			var pgn strings.Builder
			must(t, c.guest("a").WritePGN(&pgn, code))
		})
	}
}

func TestOffersWaitForAnAbsentPlayer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := open(t, t.TempDir(), hourly())
		code := correspond(t, c, matchup.Choices{Variant: rules.Knightmate})
		send(t, c, code, "a e4", "a draw")
		c = open(t, crash(t, c), hourly())
		time.Sleep(20 * day)
		wantState(t, c, "b", "your move, draw offered")
		send(t, c, code, "b accept", "b rematch")
		wantState(t, c, "a", "drawn, rematch offered")
		send(t, c, code, "a accept")
		if game := gamesOf(t, c.guest("b"))[0]; game.Names != [2]string{"b", "a"} || !game.YourMove {
			t.Errorf("the rematch is %+v", game)
		}
	})
}

func TestMostUrgentGameComesFirst(t *testing.T) {
	c := open(t, t.TempDir(), DefaultLimits())
	theirs := correspond(t, c, matchup.Choices{Variant: rules.Knightmate, Days: 1})
	send(t, c, theirs, "a e4")
	var want []string
	for _, days := range []int{2, 7, 0} {
		want = append(want, correspond(t, c, matchup.Choices{Variant: rules.Knightmate, Days: days}))
	}
	for i, game := range gamesOf(t, c.guest("a")) {
		if game.Code.String() != append(want, theirs)[i] {
			t.Errorf("game %d is %s, with %s", i, game.Pace(), game.State())
		}
	}
}

func TestPrivateGames(t *testing.T) {
	c := open(t, t.TempDir(), DefaultLimits())
	code := correspond(t, c, matchup.Choices{Variant: rules.Knightmate, Private: true})
	c = c.restart(t)
	wantError(t, nil)(c.guest("a").Join(code))
	stranger := c.guest("c")
	for range 2 {
		for _, enter := range []func(string) (*Visit, error){stranger.Join, stranger.Watch, stranger.Return} {
			wantError(t, errPrivate)(enter(code))
		}
		wantError(t, errPrivate)(nil, stranger.WritePGN(io.Discard, code))
		if listing := listingOf(t, stranger); len(listing.Playing) > 0 {
			t.Errorf("the lobby lists %+v", listing.Playing)
		}
		if !gamesOf(t, c.guest("a"))[0].Finished {
			send(t, c, code, "a resign")
		}
	}
	must(t, c.guest("b").WritePGN(io.Discard, code))
}

func TestCorrespondenceChallengesStayListed(t *testing.T) {
	limits := DefaultLimits()
	limits.Challenges = 1
	c := open(t, t.TempDir(), limits)
	terms := matchup.Choices{Variant: rules.Knightmate, Opponent: matchup.Anyone, Days: 3}
	creator := c.guest("a")
	wantError(t, nil)(creator.Create(terms))
	creator.Leave()
	wantError(t, errLobbyFull)(c.guest("c").Create(terms))
	taker := c.guest("b")
	wantError(t, nil)(taker.Choose(listingOf(t, taker).Challenges[0]))
	wantError(t, nil)(c.guest("c").Create(terms))
}

func TestRatingsGoByKey(t *testing.T) {
	c := open(t, t.TempDir(), DefaultLimits())
	code := correspond(t, c, knightmate)
	send(t, c, code, "a e4", "b e5", "b resign", "a rematch", "b accept", "b e4", "a e5", "a draw", "b draw")

	c = c.restart(t)
	visit, code := create(t, c.guest("a"))
	keyless, err := c.enter("b", nil, loopback).Join(code) // the name without the key
	must(t, err)
	must(t, move(visit, "e4"))
	must(t, move(keyless, "e5"))
	must(t, visit.Status().seat.Resign())

	// The ratings were computed separately, from Glickman's formulas.
	want := []Ranking{
		{Title: "Knightmate", Rows: []RankingRow{
			{Rank: "1.", Rating: "1577 ±260", Name: "a (ypeB)", Score: Score{Won: 1, Drawn: 1}, Own: true},
			{Rank: "2.", Rating: "1423 ±260", Name: "b (PiPo)", Score: Score{Drawn: 1, Lost: 1}},
		}},
		{Title: "Your score against", Rows: []RankingRow{
			{Name: "b (PiPo)", Score: Score{Won: 1, Drawn: 1}},
			{Name: "b (no key)", Score: Score{Lost: 1}},
		}},
	}
	got := ratingsOf(t, c.restart(t).guest("a"))
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func TestAGameInWhichASideNeverMovedIsNotRated(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := open(t, t.TempDir(), hourly())
		for _, lines := range [][]string{
			{"a resign"},
			{"a e4", "b resign"},
			{"a e4", "a draw", "b accept"},
			{"a e4", "b abort"},
			{"a e4"}, // Black then loses on time.
		} {
			send(t, c, correspond(t, c, matchup.Choices{Variant: rules.Knightmate, Days: 1}), lines...)
		}
		time.Sleep(2 * day)
		for _, game := range gamesOf(t, c.guest("a")) {
			if !game.Finished {
				t.Errorf("a game goes on: %s", game.State())
			}
		}
		if rankings := ratingsOf(t, c.guest("a")); len(rankings) > 0 {
			t.Errorf("the ratings are %v", rankings)
		}
	})
}

func TestADeclinedOfferCannotBeRepeatedByCommand(t *testing.T) {
	c := open(t, t.TempDir(), DefaultLimits())
	code := correspond(t, c, knightmate)
	send(t, c, code, "a e4", "a draw", "b decline", "a undo", "b decline")
	c = c.restart(t)
	for _, line := range []string{"a draw", "a undo"} {
		if err := trySend(t, c, code, line); err == nil {
			t.Errorf("%s was allowed again", line)
		}
	}
	send(t, c, code, "b e5", "a draw")
}

func TestKeep(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limits := hourly()
		limits.Keep = 3 * day
		c := open(t, t.TempDir(), limits)
		finished := correspond(t, c, knightmate)
		send(t, c, finished, "a e4", "b e5", "a say bye", "a resign")
		going := correspond(t, c, knightmate)
		send(t, c, going, "a e4")
		time.Sleep(2 * day)
		must(t, c.guest("a").WritePGN(io.Discard, finished))

		time.Sleep(2 * day)
		wantError(t, errWrongCode)(c.guest("a").Join(finished))
		left, err := queryValue[int](c.db.reader, "SELECT (SELECT count(*) FROM games) + (SELECT count(*) FROM messages)")
		if err != nil || left != 1 {
			t.Errorf("%d games and messages are left, %v", left, err)
		}
		send(t, c, going, "b e5")
		if score := gamesOf(t, c.guest("a"))[0].Score; score != (Score{Lost: 1}) {
			t.Errorf("the score is %v", score)
		}
	})
}

func TestCorrespondenceGamesCanBeWatchedFromTheLobby(t *testing.T) {
	c := open(t, t.TempDir(), DefaultLimits())
	watcher := c.guest("watcher")
	listingOf(t, watcher) // so that a cached list would be out of date
	send(t, c, correspond(t, c, matchup.Choices{Variant: rules.Ghostrider, Days: 3}), "a e4")
	send(t, c, correspond(t, c, knightmate), "a resign")
	correspond(t, c, matchup.Choices{Variant: rules.Knightmate, Days: 3, Private: true})

	playing := listingOf(t, watcher).Playing
	if len(playing) != 1 || playing[0].Code != "" {
		t.Fatalf("the lobby lists %+v", playing)
	}
	visit, err := watcher.Choose(playing[0])
	must(t, err)
	if view := visit.Status().seat.State().View; view.Seat() != rules.Public || len(view.Log()) != 1 {
		t.Errorf("the watcher has seat %v after %d moves", view.Seat(), len(view.Log()))
	}
}

func TestListsMarkUnreadMessages(t *testing.T) {
	c := open(t, t.TempDir(), DefaultLimits())
	code := correspond(t, c, knightmate)
	send(t, c, code, "a resign", "a rematch", "b accept", "b say one", "b mute", "b unmute", "b say two", "a say three", "b e4")
	c = c.restart(t)
	wantState(t, c, "a", "your move, 2 new messages")
	wantState(t, c, "b", "their turn, 1 new message")

	wantError(t, nil)(c.guest("a").Watch(code)) // a spectator is shown no chat
	wantState(t, c, "a", "your move, 2 new messages")
	wantError(t, nil)(c.guest("a").Join(code))
	send(t, c, code, "b say four", "b mute", "a say five")
	wantState(t, c, "a", "your move")
	wantState(t, c, "b", "their turn")
}
