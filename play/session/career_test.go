package session

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"errant/internal/testkit/gametest"
	"errant/play/career"
	"errant/play/library"
	"errant/play/matchup"
	"errant/play/profile"
	"errant/play/terms"
	"errant/rules"
	"errant/saves"
)

// sitting plays some lines in one run of the program, and leaves.
func sitting(t *testing.T, match matchup.Match, lines string) *Session {
	t.Helper()
	user := profile.Load()
	s, err := Open(t.Context(), match, Options{Games: user.Games, Career: career.New(user), Unpaced: true})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	s.Attach(Front{})
	s.LoadCareer()
	for line := range strings.FieldsSeq(lines) {
		s.enter(line)
		if job := s.here.TakeJob(); job != nil {
			s.here.Refuse(job()())
		}
		for s.Refresh(); s.AwaitsOpponent() && s.Watch()(); {
			s.Refresh()
		}
	}
	return s
}

func begun(t *testing.T, choices matchup.Choices, fen string) matchup.Match {
	t.Helper()
	game, err := choices.Handicap(gametest.New(t, rules.Knightmate, fen))
	if err != nil {
		t.Fatal(err)
	}
	return matchup.MatchOf(choices.Record(game), nil)
}

func resumed(t *testing.T, path string) matchup.Match {
	t.Helper()
	match, _, err := library.New(profile.Load()).Resume(path)
	if err != nil {
		t.Fatal(err)
	}
	return match
}

func standing(t *testing.T) *career.Standing {
	record := career.New(profile.Load())
	record.CatchUp(t.Context())
	return record.Standing(rules.Knightmate)
}

func atHome(t *testing.T, name string, test func(*testing.T)) {
	t.Helper()
	t.Run(name, func(t *testing.T) {
		t.Setenv("ERRANT_HOME", t.TempDir())
		test(t)
	})
}

var page = matchup.Choices{Character: "Page", Seed: 1}

func TestHelpLeavesAGameUnratedAfterItIsResumed(t *testing.T) {
	for _, c := range []struct{ fen, lines, why string }{
		{"", "e4", ""},
		{"", "hint e4", "hint"},
		{"", "e4 hint", "hint"},
		{"", "e4 undo d4", "taken back"},
		{"4k3/7p/8/8/8/8/4P3/4K3 w", "e4", "set position"},
	} {
		atHome(t, c.lines, func(t *testing.T) {
			path := sitting(t, begun(t, page, c.fen), c.lines).Saved().Path
			if stakes := sitting(t, resumed(t, path), "").Stakes(); (stakes.Mark == career.Rated) != (c.why == "") || !strings.Contains(stakes.Text, c.why) {
				t.Errorf("resumed, it is %+v", stakes)
			}
			sitting(t, resumed(t, path), "resign y")
			if s := standing(t); s.Tally != (career.Tally{Lost: 1}) || (s.Rated() == 1) != (c.why == "") {
				t.Errorf("%d rated of %v", s.Rated(), s.Tally)
			}
		})
	}
}

func TestAGameIsCountedOnce(t *testing.T) {
	copied := func(t *testing.T, path, to string) string {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		to = filepath.Join(to, "copy.pgn")
		if err := os.WriteFile(to, content, 0o600); err != nil {
			t.Fatal(err)
		}
		return to
	}
	want := func(t *testing.T, games, rated int) {
		t.Helper()
		if s := standing(t); s.Tally.Games() != games || s.Rated() != rated {
			t.Errorf("%d rated of %v", s.Rated(), s.Tally)
		}
	}
	atHome(t, "undone after its end, and resumed", func(t *testing.T) {
		s := sitting(t, begun(t, page, ""), "e4 resign y undo d4")
		if stakes := s.Stakes().Text; !strings.Contains(stakes, "counted already") {
			t.Errorf("the stakes are %q", stakes)
		}
		sitting(t, resumed(t, s.Saved().Path), "resign y")
		want(t, 1, 1)
	})
	atHome(t, "copied in the library", func(t *testing.T) {
		path := sitting(t, begun(t, page, ""), "e4").Saved().Path
		twin := copied(t, path, filepath.Dir(path))
		sitting(t, resumed(t, path), "resign y")
		sitting(t, resumed(t, twin), "d4 resign y")
		want(t, 1, 1)
	})
	atHome(t, "copied elsewhere, where it may have had help", func(t *testing.T) {
		path := sitting(t, begun(t, page, ""), "e4").Saved().Path
		sitting(t, resumed(t, copied(t, path, t.TempDir())), "resign y")
		sitting(t, resumed(t, path), "resign y")
		want(t, 1, 0)
	})
	atHome(t, "saved by the release, and copied", func(t *testing.T) {
		record := page.Record(gametest.New(t, rules.Knightmate, "", "e4", "e5"))
		file := profile.Load().Games.Create(record)
		if err := file.Save(record); err != nil {
			t.Fatal(err)
		}
		file.Close()
		twin := copied(t, file.Path(), filepath.Dir(file.Path()))
		sitting(t, resumed(t, file.Path()), "resign y")
		sitting(t, resumed(t, twin), "d4 resign y")
		want(t, 1, 0)
	})
	atHome(t, "but the same moves again are another game", func(t *testing.T) {
		sitting(t, begun(t, page, ""), "e4 resign y")
		sitting(t, begun(t, page, ""), "e4 undo e4 resign y rematch e5 resign y")
		want(t, 3, 2)
	})
}

// onFakeClock is for games with no hint, whose search would never run out of time.
func onFakeClock(t *testing.T, name string, test func(*testing.T)) {
	t.Helper()
	atHome(t, name, func(t *testing.T) { synctest.Test(t, test) })
}

func TestAScoreLastsAcrossRematchesAndDays(t *testing.T) {
	onFakeClock(t, "by name", func(t *testing.T) {
		friends := matchup.Choices{Opponent: matchup.Friend, Name: "Ann", Guest: "Bo"}
		sitting(t, begun(t, friends, ""), "e4 resign y rematch resign y rematch draw accept")
		time.Sleep(48 * time.Hour)
		friends.Name, friends.Guest = "bo", "ANN"
		if stakes := sitting(t, begun(t, friends, ""), "").Stakes().Text; stakes != "Score: bo 0, ANN 2, drawn 1." {
			t.Errorf("two days later: %q", stakes)
		}
	})
}

func TestOddsFollowTheirGiver(t *testing.T) {
	friends := matchup.Choices{Opponent: matchup.Friend, Name: "Ann", Guest: "Bo", Control: saves.TimeControl{Base: 4 * time.Minute, Increment: time.Second}}
	onFakeClock(t, "time", func(t *testing.T) {
		friends.Odds, friends.GuestGives = terms.QuarterTime, true
		want := func(s *Session, white, black time.Duration) string {
			t.Helper()
			if left := s.Public().Clocks.Left; left != [2]time.Duration{white * time.Second, black * time.Second} {
				t.Errorf("the clocks have %v", left)
			}
			return s.Saved().Path
		}
		path := want(sitting(t, begun(t, friends, ""), "e4"), 241, 60)
		want(sitting(t, resumed(t, path), "e5"), 241, 61)
		want(sitting(t, resumed(t, path), "undo"), 241, 60)
		want(sitting(t, resumed(t, path), "resign y rematch"), 60, 240)
	})
	atHome(t, "material", func(t *testing.T) {
		friends.Odds, friends.GuestGives = terms.Queen, false
		path := sitting(t, begun(t, friends, ""), "e4").Saved().Path
		s := sitting(t, resumed(t, path), "resign y rematch")
		if fen := s.Public().View.FEN(); !strings.HasPrefix(fen, "rmb1kbmr/pppppppp/8/8/8/8/PPPPPPPP/RMBQKBMR w") || !strings.HasPrefix(s.Stakes().Text, "Ann gives the queen") {
			t.Errorf("the rematch starts from %s: %s", fen, s.Stakes().Text)
		}
	})
}

func TestAGameResignedBeforeBothSidesHaveMovedIsNotRated(t *testing.T) {
	for name, side := range map[string]matchup.Side{"before any move": matchup.White, "after the computer's": matchup.Black} {
		atHome(t, name, func(t *testing.T) {
			choices := page
			choices.Side = side
			s := sitting(t, begun(t, choices, ""), "moves resign y")
			if result := s.Result().Text; !strings.Contains(result, "before both sides had moved") || standing(t).Rated() > 0 {
				t.Errorf("the result is %q", result)
			}
		})
	}
}

func TestAChosenSeedLeavesAGameAndThoseThatFollowUnrated(t *testing.T) {
	atHome(t, "rematch and next opponent", func(t *testing.T) {
		seeded := page
		seeded.SeedChosen = true
		s := sitting(t, begun(t, seeded, ""), "e4 resign y rematch e5 resign y")
		if result := s.Result().Text; !strings.Contains(result, "--seed") {
			t.Errorf("the rematch's result is %q", result)
		}
		last, _ := s.here.seat.Record()
		next, err := matchup.Next(last, "Page")
		if err != nil {
			t.Fatal(err)
		}
		sitting(t, next, "e5 resign y")
		if got := standing(t); got.Tally.Games() != 3 || got.Rated() > 0 {
			t.Errorf("%d rated of %v", got.Rated(), got.Tally)
		}
	})
}
