package club

import (
	"bytes"
	"encoding/base64"
	"errors"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"

	"errant/rules"
	"errant/saves"
)

// The credentials of the players in testdata/v1. In testdata/v2 they are the guests "a" and "b".
const (
	version1Code   = "MA5Y-Z3CQ"
	version1Key    = "AAAAC3NzaC1lZDI1NTE5AAAAIE1GYu6D1PoWvhuRa+S78awK9CpXwjObwAbGmcUDy8UU"
	version1Rejoin = "WR1G-DBKJ-2Y3C-ZMAR"
	version2Code   = "EZ7W-VYS9"
)

// A sample is a copy of a folder in testdata.
type sample struct {
	t   *testing.T
	dir string
}

func copySample(t *testing.T, name string) sample {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(filepath.Join("testdata", name))))
	return sample{t: t, dir: dir}
}

// path returns the one file that matches a pattern.
func (s sample) path(pattern string) string {
	paths, err := filepath.Glob(filepath.Join(s.dir, pattern))
	if err != nil || len(paths) != 1 {
		s.t.Fatalf("%s matches %v, %v", pattern, paths, err)
	}
	return paths[0]
}

func (s sample) write(pattern, content string) {
	must(s.t, os.WriteFile(s.path(pattern), []byte(content), 0o600))
}

func (s sample) replace(pattern, from, to string) {
	data, err := os.ReadFile(s.path(pattern))
	if err != nil || !bytes.Contains(data, []byte(from)) {
		s.t.Fatalf("no %s in %s, %v", from, pattern, err)
	}
	s.write(pattern, strings.ReplaceAll(string(data), from, to))
}

func (s sample) remove(pattern string) { must(s.t, os.Remove(s.path(pattern))) }

// open imports the sample, and returns the club and what the import logged.
func (s sample) open() (testClub, string) {
	var log strings.Builder
	c, err := Open(s.dir, hourly(), slog.New(slog.NewTextHandler(&log, nil)), nil)
	must(s.t, err)
	c.Close()
	return open(s.t, s.dir, hourly()), log.String()
}

func version1Alice(t *testing.T, c testClub) *Guest {
	key, err := base64.StdEncoding.DecodeString(version1Key)
	must(t, err)
	return c.enter("alice", key, loopback)
}

func TestVersion1IsImported(t *testing.T) {
	c, _ := copySample(t, "v1").open()
	for _, test := range []struct {
		guest *Guest
		code  string
		want  rules.Seat // in the rematch, which is under way
	}{
		{guest: version1Alice(t, c), code: version1Code, want: rules.BlackSeat},
		{guest: c.enter("alice", nil, loopback), code: version1Rejoin, want: rules.WhiteSeat},
		{guest: c.enter("alice", nil, loopback), code: version1Code, want: rules.Public},
		{guest: c.guest("alice"), code: version1Code, want: rules.Public},
	} {
		visit, err := test.guest.Join(test.code)
		must(t, err)
		state := visit.Status().seat.State()
		if state.View.Seat() != test.want || state.Round != 1 || state.View.Variant() != rules.Ghostrider {
			t.Errorf("%s led to seat %v in round %d, want seat %v", test.code, state.View.Seat(), state.Round, test.want)
		}
	}
	var pgn strings.Builder
	must(t, c.guest("x").WritePGN(&pgn, version1Code))
	if !strings.Contains(pgn.String(), "5. Qxf7+ Kxf7 1/2-1/2") {
		t.Errorf("PGN:\n%s", &pgn)
	}
	game := gamesOf(t, version1Alice(t, c))[0]
	if game.State() != "their turn" || game.Names != [2]string{"bob", "alice"} || game.Score != (Score{Drawn: 1}) {
		t.Errorf("%s in %+v", game.State(), game)
	}
}

// testdata/database-1 holds testdata/v2 as the first schema has it.
func TestVersion2AndItsDatabaseOpen(t *testing.T) {
	for _, name := range []string{"v2", "database-1"} {
		synctest.Test(t, func(t *testing.T) {
			c, _ := copySample(t, name).open()
			wantState(t, c, "a", "your move, 2d 19h left, draw offered")
			game := gamesOf(t, c.guest("a"))[0]
			visit, err := c.guest("a").Choose(game)
			must(t, err)
			state := visit.Status().seat.State()
			if !game.Private || game.Score != (Score{Won: 1}) || state.Round != 1 || state.Messages()[0].String() != "b: Well played" {
				t.Errorf("%s: %+v\n%+v", name, game, state)
			}
			if best := ratingsOf(t, c.guest("a"))[0].Rows[0]; best.Rating != "1662 ±290" || !best.Own {
				t.Errorf("%s: the best player is %+v", name, best)
			}
		})
	}
}

func TestImportOfADamagedFolder(t *testing.T) {
	const (
		whole     = "your move, 2d 19h left, draw offered"
		firstGame = "games/*wk.pgn"
		rematch   = "games/*-2.pgn"
		roomFile  = "rooms/*.json"
	)
	for name, test := range map[string]struct {
		damage    func(sample)
		wantLog   string
		wantState string
		wantScore Score
		wantOpen  error
	}{
		"a damaged game": {
			damage:  func(s sample) { s.write(rematch, "1. e5") },
			wantLog: "-2.pgn", wantState: "their turn", wantScore: Score{Won: 1}, wantOpen: errUnreadable,
		},
		"a missing game": {
			damage:  func(s sample) { s.remove(rematch) },
			wantLog: "is missing", wantState: "their turn", wantScore: Score{Won: 1}, wantOpen: errUnreadable,
		},
		"a missing first game": {
			damage:    func(s sample) { s.remove(firstGame) },
			wantState: whole, wantScore: Score{Won: 1},
		},
		"a damaged room": {
			damage:  func(s sample) { s.write(roomFile, `{"format": 2, "co`) },
			wantLog: "room not imported", wantState: "aborted", wantScore: Score{Won: 1},
		},
		"a newer room": {
			damage:  func(s sample) { s.write(roomFile, `{"format": 3, "places": 7}`) },
			wantLog: "newer", wantState: "aborted", wantScore: Score{Won: 1},
		},
		"an expired room": {
			damage: func(s sample) {
				s.remove(roomFile)
				s.remove(rematch)
			},
			wantState: "you won", wantScore: Score{Won: 1},
		},
		"a damaged chat": {
			damage:  func(s sample) { s.write("games/*.json", "{") },
			wantLog: "chat not imported", wantState: whole, wantScore: Score{Won: 1},
		},
		"a damaged uptime": {
			damage:  func(s sample) { s.write("uptime.json", "") },
			wantLog: "uptime not imported", wantState: "your move, 3d 0h left, draw offered", wantScore: Score{Won: 1},
		},
		"a torn result": {
			damage:  func(s sample) { s.replace("results.jsonl", "\n", "\n{\"format\":1,\"ro") },
			wantLog: "line 2", wantState: whole, wantScore: Score{Won: 1},
		},
		"a result that the host struck out": {
			damage:    func(s sample) { s.write("results.jsonl", "") },
			wantState: whole,
		},
		"a result with the wrong winner": {
			damage:  func(s sample) { s.replace("results.jsonl", `"score":1`, `"score":0`) },
			wantLog: "result corrected", wantState: whole, wantScore: Score{Won: 1},
		},
		"a result for a game that goes on": {
			damage:  func(s sample) { s.replace("results.jsonl", `"round":0`, `"round":1`) },
			wantLog: "result corrected", wantState: whole,
		},
		"a move that a crash kept from its room": {
			damage:    func(s sample) { s.replace(rematch, "1. Gf3", "1. Gf3 e5") },
			wantState: "their turn, 3d 0h left", wantScore: Score{Won: 1},
		},
		"an ending that a crash kept from its room": {
			damage: func(s sample) {
				s.replace(rematch, "1. Gf3", "1. Gf3 e5")
				s.replace(rematch, "*", "1-0")
			},
			wantState: "you lost", wantScore: Score{Won: 1, Lost: 1},
		},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s := copySample(t, "v2")
				test.damage(s)
				c, log := s.open()
				if !strings.Contains(log, test.wantLog) || strings.Contains(log, "WARN") != (test.wantLog != "") {
					t.Errorf("the log is:\n%s", log)
				}
				game := gamesOf(t, c.guest("a"))[0]
				if game.State() != test.wantState || game.Score != test.wantScore || !game.Private {
					t.Errorf("%s in %+v", game.State(), game)
				}
				wantError(t, test.wantOpen)(c.guest("a").Choose(game))
			})
		})
	}
}

func TestAFailedImportLeavesNothingAndIsTriedAgain(t *testing.T) {
	for name, content := range map[string]string{"uptime.json": `{"version": 2}`, "results.jsonl": `{"format": 2}`} {
		s := copySample(t, "v2")
		s.write(name, content)
		_, err := Open(s.dir, DefaultLimits(), slog.New(slog.DiscardHandler), nil)
		wantError(t, saves.ErrNewerFormat)(nil, err)
		if _, err := OpenAdmin(s.dir); err == nil {
			t.Error("a database that was never filled can be exported")
		}
		s.remove(name)
		c, _ := s.open()
		must(t, c.guest("a").WritePGN(io.Discard, version2Code))
	}
}

func TestANewerDatabaseIsRefused(t *testing.T) {
	c := open(t, t.TempDir(), DefaultLimits())
	must(t, c.db.write(func(tx *querier) error { return tx.exec("PRAGMA user_version = 999") }))
	c.Close()
	_, err := Open(c.dir, DefaultLimits(), slog.New(slog.DiscardHandler), nil)
	wantError(t, saves.ErrNewerFormat)(nil, err)
	_, err = OpenAdmin(c.dir)
	wantError(t, saves.ErrNewerFormat)(nil, err)
}

func TestDatabaseIsPrivateAndSyncsFully(t *testing.T) {
	c := open(t, filepath.Join(t.TempDir(), "a?b#c%20 é"), DefaultLimits())
	must(t, c.db.write(func(tx *querier) error {
		settings, err := queryValue[string](tx, "SELECT journal_mode || ' ' || synchronous FROM pragma_journal_mode, pragma_synchronous")
		if err == nil && settings != "wal 2" {
			return errors.New("the settings are " + settings)
		}
		return err
	}))
	for _, suffix := range []string{"", "-wal"} {
		info, err := os.Stat(filepath.Join(c.dir, DatabaseFile+suffix))
		if err != nil || info.Mode().Perm() != 0o600 {
			t.Errorf("%v, %v", info, err)
		}
	}
}

func FuzzEarlierFiles(f *testing.F) {
	paths, _ := filepath.Glob("testdata/v?/*/*.json")
	for _, path := range append(paths, "testdata/v2/results.jsonl", "testdata/v2/uptime.json") {
		data, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		chat, _ := decodeChatFile(data)
		for _, entry := range chat.Entries {
			if entry.By > rules.Black || strings.ContainsAny(entry.Text, "\x1b\n") {
				t.Errorf("a chat holds %+v", entry)
			}
		}
		_, r, err := decodeRoomFile(data)
		if err == nil && (len(r.code) != gameCodeLength || r.Days < 0 || strings.Contains(r.seats[0].name+r.seats[1].name, "\x1b")) {
			t.Errorf("a room is %+v", r)
		}
		line, err := decodeResultLine(data)
		if err == nil && (line.result == rules.Unfinished || line.seats[0].player == line.seats[1].player) {
			t.Errorf("a result is %+v", line)
		}
		uptime, _ := decodeUptimeFile(data)
		if uptime < 0 {
			t.Errorf("an uptime is %v", uptime)
		}
	})
}
