package club

import (
	"errors"
	"io"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"errant/play/matchup"
	"errant/rules"
	"errant/saves"
)

// hourly spares the disk, on a clock that runs through days.
func hourly() Limits {
	limits := DefaultLimits()
	limits.Beat = time.Hour
	return limits
}

func (h *Hall) caller(name string) *Guest {
	g := h.guest(name)
	g.Brief = true
	return g
}

// correspond starts a game in which "a" has White against "b", and nobody stays.
func correspond(t *testing.T, h *Hall, terms matchup.Choices) string {
	t.Helper()
	white, black := h.caller("a"), h.caller("b")
	defer white.Leave()
	defer black.Leave()
	terms.Opponent = matchup.Friend
	visit, err := white.Create(terms)
	must(t, err)
	code := visit.Status().Code.String()
	wantError(t, nil)(black.Accept(code))
	return code
}

// send does each line in a visit of its own. A line is the sender's name and then their words.
func send(t *testing.T, h *Hall, code string, lines ...string) {
	t.Helper()
	for _, line := range lines {
		name, words, _ := strings.Cut(line, " ")
		visit, err := h.caller(name).Return(code)
		must(t, err)
		game := visit.Status().Dictated(t.Context(), rules.InventorLetters)
		must(t, game.Send(words))
		game.Close()
		visit.Leave()
	}
}

func wantState(t *testing.T, h *Hall, name, want string) {
	t.Helper()
	if got := h.guest(name).Games()[0].State(); got != want {
		t.Errorf("%s is told %q, want %q", name, got, want)
	}
}

// crash returns a copy of the folder as a kill would leave it now.
func crash(t *testing.T, h *Hall) string {
	t.Helper()
	synctest.Wait()
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(h.folder.dir)))
	h.Close()
	return dir
}

func TestDeadlinesLeaveOutagesOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := open(t, t.TempDir(), hourly())
		code := correspond(t, h, matchup.Choices{Variant: rules.Knightmate, Days: 2})
		time.Sleep(5 * time.Hour)
		wantState(t, h, "a", "your move, 1d 19h left")
		send(t, h, code, "a e4")
		time.Sleep(day + 30*time.Minute)
		wantState(t, h, "a", "their turn, 23h 30m left")

		h.Close()
		time.Sleep(40 * day)
		h = open(t, h.folder.dir, hourly())
		wantState(t, h, "b", "your move, 23h 30m left")

		// A crash gives back the time since the last beat, and no more.
		time.Sleep(3*time.Hour + 20*time.Minute)
		dir := crash(t, h)
		time.Sleep(40 * day)
		h = open(t, dir, hourly())
		wantState(t, h, "b", "your move, 20h 30m left")

		time.Sleep(20 * time.Hour)
		send(t, h, code, "b say Looking does not renew it")
		wantState(t, h, "b", "your move, 30m left")
		time.Sleep(time.Hour + time.Second)
		wantState(t, h, "b", "you lost")
		var pgn strings.Builder
		must(t, h.guest("x").WritePGN(&pgn, code))
		if !strings.Contains(pgn.String(), "time forfeit") || strings.Count(pgn.String(), `[TimeControl "1/172800"]`) != 1 {
			t.Error(pgn.String())
		}
	})
}

// The room's file is written after the game's, and a crash can come between them.
func TestCrashBetweenAMoveAndItsRoom(t *testing.T) {
	for _, c := range []struct{ line, want string }{{"a e4", "your move, 1d 0h left"}, {"a resign", "you won"}} {
		synctest.Test(t, func(t *testing.T) {
			h := open(t, t.TempDir(), hourly())
			code, dir := correspond(t, h, matchup.Choices{Variant: rules.Knightmate, Days: 1}), t.TempDir()
			time.Sleep(23*time.Hour + time.Minute)
			synctest.Wait() // for the upkeep, which writes too
			write := h.folder.write
			h.folder.write = func(path string, data []byte) error {
				err := write(path, data)
				if strings.HasSuffix(path, ".pgn") {
					err = errors.Join(err, os.CopyFS(dir, os.DirFS(h.folder.dir)))
				}
				return err
			}
			send(t, h, code, c.line)
			for range 2 {
				h.Close()
				h = open(t, dir, hourly())
				wantState(t, h, "b", c.want)
			}
			if got, ended := h.guest("b").Games()[0].Score, c.want == "you won"; (got == Score{Won: 1}) != ended {
				t.Errorf("the score is %v", got)
			}
		})
	}
}

func TestABlockerLosesOnTimeAsForAnyTurn(t *testing.T) {
	for _, decision := range [][]string{nil, {"b allow"}} {
		synctest.Test(t, func(t *testing.T) {
			h := open(t, t.TempDir(), hourly())
			code := correspond(t, h, matchup.Choices{Variant: rules.Ghostrider, Days: 1})
			send(t, h, code, "a e4", "b Gc6", "a a3", "b Ge5", "a h3", "b Gg4", "a Qh5")
			time.Sleep(20 * time.Hour)
			send(t, h, code, decision...)
			wantState(t, h, "a", "their turn, 4h 0m left")
			time.Sleep(4*time.Hour + time.Second)
			wantState(t, h, "a", "you won")
			var pgn strings.Builder
			must(t, h.guest("a").WritePGN(&pgn, code))
		})
	}
}

func TestOffersWaitForAnAbsentPlayer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := open(t, t.TempDir(), hourly())
		code := correspond(t, h, matchup.Choices{Variant: rules.Knightmate})
		send(t, h, code, "a e4", "a draw")
		h = open(t, crash(t, h), hourly())
		time.Sleep(20 * day)
		wantState(t, h, "b", "your move, draw offered")
		send(t, h, code, "b accept", "b rematch")
		wantState(t, h, "a", "drawn, rematch offered")
		send(t, h, code, "a accept")
		if game := h.guest("b").Games()[0]; game.Names != [2]string{"b", "a"} || !game.YourMove || h.unfinished != 1 {
			t.Errorf("the rematch is %+v, of %d", game, h.unfinished)
		}
	})
}

func TestMostUrgentGameComesFirst(t *testing.T) {
	h := open(t, t.TempDir(), DefaultLimits())
	theirs := correspond(t, h, matchup.Choices{Variant: rules.Knightmate, Days: 1})
	send(t, h, theirs, "a e4")
	var want []string
	for _, days := range []int{2, 7, 0} {
		want = append(want, correspond(t, h, matchup.Choices{Variant: rules.Knightmate, Days: days}))
	}
	for i, game := range h.guest("a").Games() {
		if game.Code.String() != append(want, theirs)[i] {
			t.Errorf("game %d is %s, with %s", i, game.Pace(), game.State())
		}
	}
}

func TestPrivateGames(t *testing.T) {
	h := open(t, t.TempDir(), DefaultLimits())
	code := correspond(t, h, matchup.Choices{Variant: rules.Knightmate, Private: true})
	h.Close()
	h = open(t, h.folder.dir, DefaultLimits())
	wantError(t, nil)(h.guest("a").Join(code))
	stranger := h.guest("c")
	for range 2 {
		for _, enter := range []func(string) (*Visit, error){stranger.Join, stranger.Watch, stranger.Return} {
			wantError(t, errPrivate)(enter(code))
		}
		wantError(t, errPrivate)(nil, stranger.WritePGN(io.Discard, code))
		if listing := stranger.Listing(); len(listing.Playing) > 0 {
			t.Errorf("the lobby lists %+v", listing.Playing)
		}
		if !h.guest("a").Games()[0].Finished {
			send(t, h, code, "a resign")
		}
	}
	must(t, h.guest("b").WritePGN(io.Discard, code))
}

func TestCorrespondenceChallengesStayListed(t *testing.T) {
	limits := DefaultLimits()
	limits.Challenges = 1
	h, terms := open(t, t.TempDir(), limits), matchup.Choices{Variant: rules.Knightmate, Opponent: matchup.Anyone, Days: 3}
	creator := h.guest("a")
	wantError(t, nil)(creator.Create(terms))
	creator.Leave()
	wantError(t, errManyOffered)(h.guest("c").Create(terms))
	taker := h.guest("b")
	wantError(t, nil)(taker.Choose(taker.Listing().Challenges[0]))
	wantError(t, nil)(h.guest("c").Create(terms))
}

func TestRatingsGoByKey(t *testing.T) {
	h := open(t, t.TempDir(), DefaultLimits())
	code := correspond(t, h, matchup.Choices{Variant: rules.Knightmate})
	send(t, h, code, "b resign", "a rematch", "b accept", "a draw", "b draw")
	h.Close()
	// A line that a power cut has torn costs no other.
	file, err := os.OpenFile(h.ledger.path, os.O_APPEND|os.O_WRONLY, 0)
	must(t, err)
	_, err = file.WriteString(`{"format":1,"ro`)
	must(t, errors.Join(err, file.Close()))

	h = open(t, h.folder.dir, DefaultLimits())
	visit, code := create(t, h.guest("a"))
	wantError(t, nil)(h.Enter("b", nil, loopback).Join(code)) // the name without the key
	must(t, visit.Status().seat.Resign())
	h.Close()

	// The ratings are computed apart, from Glickman's formulas.
	want := []Sheet{
		{"Knightmate", []Row{{"1.", "1577 ±260", "a (ypeB)", Score{1, 1, 0}, true}, {"2.", "1423 ±260", "b (PiPo)", Score{0, 1, 1}, false}}},
		{"Your score against", []Row{{Name: "b (PiPo)", Score: Score{1, 1, 0}}, {Name: "b (no key)", Score: Score{Lost: 1}}}},
	}
	got := open(t, h.folder.dir, DefaultLimits()).guest("a").Ratings()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func TestKeep(t *testing.T) {
	for _, keep := range []time.Duration{0, 3 * day} {
		synctest.Test(t, func(t *testing.T) {
			limits := hourly()
			limits.Keep = keep
			h := open(t, t.TempDir(), limits)
			finished, going := correspond(t, h, knightmate), correspond(t, h, knightmate)
			send(t, h, finished, "a e4", "a say bye", "a resign")
			send(t, h, going, "a e4")
			foreign := filepath.Join(h.folder.dir, "games", "mine.pgn")
			must(t, os.WriteFile(foreign, []byte("1. e4 1-0"), 0o600))
			files := func() []string {
				paths, _ := filepath.Glob(filepath.Join(h.folder.dir, "games", "*"))
				return paths
			}
			for _, path := range files() { // The disk does not know the fake clock.
				must(t, os.Chtimes(path, time.Now(), time.Now()))
			}
			time.Sleep(2 * day)
			if len(files()) != 4 {
				t.Errorf("after two days there are %v", files())
			}
			time.Sleep(40 * day)
			if want := map[bool]int{true: 4, false: 2}[keep == 0]; len(files()) != want {
				t.Errorf("with --keep %v there are %v", keep, files())
			}
			send(t, h, going, "b e5")
			if score := h.guest("a").Games()[0].Score; score != (Score{Lost: 1}) {
				t.Errorf("the score is %v", score)
			}
		})
	}
}

func TestOnlyGamesAreLeftInTheirFolder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := open(t, t.TempDir(), hourly())
		code := correspond(t, h, knightmate)
		wantError(t, nil)(h.guest("a").Join(code))
		send(t, h, code, "a e4", "b e5", "a d4")
		crashed := open(t, crash(t, h), hourly())
		for _, dir := range []string{h.folder.dir, crashed.folder.dir} {
			if files, _ := os.ReadDir(filepath.Join(dir, "games")); len(files) != 1 {
				t.Errorf("there are %v", files)
			}
		}
		wantState(t, crashed, "b", "your move")
	})
}

func TestVersion1GamesAreListedByTurn(t *testing.T) {
	h := open(t, sampleFolder(t), DefaultLimits())
	bob := h.Enter("bob", nil, loopback)
	bob.id = identityOf("code", []byte(strings.ReplaceAll(sampleRejoin, "-", "")))
	if game := bob.Games()[0]; game.State() != "your move" || game.Names != [2]string{"bob", "alice"} {
		t.Errorf("%s in %+v", game.State(), game)
	}
}

func TestVersion1ResultsAreCountedOnce(t *testing.T) {
	for _, finished := range []bool{false, true} {
		dir := sampleFolder(t)
		if finished {
			rooms, _ := filepath.Glob(filepath.Join(dir, "rooms", "*.json"))
			rematches, _ := filepath.Glob(filepath.Join(dir, "games", "*-2.pgn"))
			data, err := os.ReadFile(rooms[0])
			ended := strings.Replace(string(data), `"finished": false`, `"finished": true`, 1)
			must(t, errors.Join(err, os.WriteFile(rooms[0], []byte(ended), 0o600), os.Remove(rematches[0])))
		}
		bob := identityOf("code", []byte(strings.ReplaceAll(sampleRejoin, "-", "")))
		scores := func() []Score {
			h := open(t, dir, DefaultLimits())
			defer h.Close()
			return slices.Collect(maps.Values(h.ledger.scores[bob]))
		}
		for range 2 {
			if got := scores(); !slices.Equal(got, []Score{{Drawn: 1}}) {
				t.Errorf("the scores are %v", got)
			}
		}
		must(t, os.WriteFile(filepath.Join(dir, "results.jsonl"), nil, 0o600))
		if got := scores(); got != nil {
			t.Errorf("a result that was struck out is back: %v", got)
		}
	}
}

func TestListsMarkUnreadMessages(t *testing.T) {
	h := open(t, t.TempDir(), DefaultLimits())
	code := correspond(t, h, knightmate)
	send(t, h, code, "a resign", "a rematch", "b accept", "b say one", "b mute", "b unmute", "b say two", "a say three", "b e4")
	h.Close()
	h = open(t, h.folder.dir, DefaultLimits())
	wantState(t, h, "a", "your move, 2 new messages")
	wantState(t, h, "b", "their turn, 1 new message")

	wantError(t, nil)(h.guest("a").Watch(code)) // a spectator is shown no chat
	wantState(t, h, "a", "your move, 2 new messages")
	wantError(t, nil)(h.guest("a").Join(code))
	send(t, h, code, "b say four", "b mute", "a say five")
	wantState(t, h, "a", "your move")
	wantState(t, h, "b", "their turn")
}

func TestVersion2StillOpens(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		must(t, os.CopyFS(dir, os.DirFS("testdata/v2")))
		h := open(t, dir, hourly())
		wantState(t, h, "a", "your move, 2d 19h left, draw offered")
		game := h.guest("a").Games()[0]
		visit, err := h.guest("a").Choose(game)
		must(t, err)
		if state := visit.Status().seat.State(); !game.Private || game.Score != (Score{Won: 1}) || state.Round != 1 || state.Messages()[0].String() != "b: Well played" {
			t.Errorf("%+v\n%+v", game, state)
		}
	})
}

func TestNewerFilesStopTheServer(t *testing.T) {
	for name, content := range map[string]string{"uptime.json": `{"version": 2}`, "results.jsonl": `{"format": 2}`} {
		dir := t.TempDir()
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
		if _, err := Open(dir, DefaultLimits(), slog.New(slog.DiscardHandler)); err == nil || !strings.Contains(err.Error(), "newer") {
			t.Errorf("%s gave %v", name, err)
		}
	}
}

func FuzzStoredFiles(f *testing.F) {
	samples, _ := filepath.Glob("testdata/v2/*/*.json")
	for _, path := range append(samples, "testdata/v2/results.jsonl") {
		data, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		chat, _ := decodeChat(data)
		for _, remark := range chat.Remarks {
			if remark.By > rules.Black || strings.ContainsAny(remark.Text, "\x1b\n") {
				t.Errorf("a chat holds %+v", remark)
			}
		}
		l := newLedger("", slog.New(slog.DiscardHandler))
		if err := l.read(data); err != nil && !errors.Is(err, saves.ErrNewerFormat) {
			t.Error(err)
		}
	})
}
