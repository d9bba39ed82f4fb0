package tui

import (
	"strings"
	"testing"
	"time"

	"errant/ai"
	"errant/internal/plain"
	"errant/internal/testkit/gametest"
	"errant/play/matchup"
	"errant/play/profile"
	"errant/play/terms"
	"errant/rules"
	"errant/saves"
	"errant/themes"
	"errant/tui/ui"
)

func (s *testHome) against(opponent ai.Opponent) matchup.Match {
	choices := matchup.Choices{Character: opponent, Name: s.names[0], Seed: 1}
	return matchup.MatchOf(choices.Record(gametest.New(s.t, rules.Knightmate, "")), nil)
}

// withRecord has the user beat Squire at Knightmate, and the friend at Ghostrider.
func (s *testHome) withRecord() *testHome {
	againstFriend := s.resigned(s.record(rules.Ghostrider))
	terms.Begin(againstFriend, true)
	s.app.career.Count(againstFriend)
	won := s.resigned(s.record(rules.Knightmate))
	won.Players[rules.Black] = saves.Player{Name: "Squire", Level: 3}
	terms.Begin(won, true)
	s.app.career.Count(won)
	return s
}

func TestTheMenuLeadsToTheNextOpponentAndTheLadderToAnyone(t *testing.T) {
	s := newTestHome(t, themes.Terminal{}, [2]string{"Ann", "Bo"}).withRecord()
	d := s.show(ui.Home{})
	d.Want("▸ Continue", "Play the computer", "Play a friend", "Puzzles")
	next := string(s.app.career.Standing(rules.Knightmate).Next().Opponent)
	d.Wait("against " + next)
	d.Click("Play the computer")
	d.Want("‹ Knightmate", "‹ "+next, "Rated, unless")
	d.Press("right")
	d.Want("‹ Ghostrider", "‹ Page") // Each game has its own next opponent,
	d.Press("down", "right", "up", "left")
	d.Want("‹ Knightmate", "‹ Shepherd") // until the player chooses one.
	d.Press("esc")
	d.Click("Puzzles")
	d.Click("Daily puzzle")
	d.Wait("Knightmate · Daily puzzle")

	d = s.show(ui.Ladder{})
	d.Want("✓ Squire beaten", "▸ "+next+" next")
	d.Press("home", "enter", "enter")
	d.Click("Play at once")
	d.Want("Knightmate · rated", "Paladin")

	d = s.show(ui.Challenge{Variant: rules.Knightmate, Opponent: matchup.Even}, "enter")
	d.Want(string(s.app.career.Standing(rules.Knightmate).EvenMatch().Opponent))
	s.show(ui.Challenge{Variant: rules.Knightmate, Opponent: "Wraith"}, "enter")
	form := matchup.NewGame(rules.Knightmate.Start(), s.env.Settings)
	if rung, _ := form.Character(); rung.Opponent != "Wraith" {
		t.Errorf("the form for a set position remembers %s", rung.Opponent)
	}

	d = s.show(ui.Progress{})
	d.Want("1 game: 1 won", "As White", "Squire", "Ann 1, Bo 0")
}

func TestANewcomerIsAskedOnceAndThenIsTwoKeysFromTheNextOpponent(t *testing.T) {
	s := newTestHome(t, themes.Terminal{}, [2]string{"Ann", "Bo"})
	d := s.show(ui.Home{})
	d.Click("Play the computer")
	d.Want(profile.ExperienceQuestion)
	d.Press("esc", "enter", "down", "down")
	d.Want("You start against Squire")
	d.Press("enter")
	d.Want("‹ Squire, rated 1200")
	d.Press("enter")
	d.Click("Play at once")
	d.Type("Nf3,e4\n")
	d.Wait("Black: ")
	d.Type("resign\ny\n")
	next := string(s.app.career.Standing(rules.Peaceful).Next().Opponent)
	if next == "Squire" || profile.Load().Settings.Experience != "club" {
		t.Errorf("%s is next, for a player stored as %q", next, profile.Load().Settings.Experience)
	}
	d.Want(next)

	d = s.show(ui.Home{})
	d.Wait("against " + next)
	d.Press("down", "enter", "enter") // Continue is first.
	d.Want("· rated", next)
}

func TestTheScreenSaysBeforehandWhetherAGameIsRated(t *testing.T) {
	s := newTestHome(t, themes.Terminal{}, [2]string{"Ann", "Bo"})
	d := s.show(ui.Challenge{Variant: rules.Knightmate, Opponent: "Page"}, "up", "up")
	d.Paste("4k3/8/8/8/8/8/P7/4K3 w")
	d.Want("not rated")

	d = s.show(ui.Play{Match: s.against("Page")})
	d.Want("· rated", "Rated, unless you take a hint")
	d.Resize(40, 16)
	d.Want("· rated", "hint or undo")
	d.Type("hint\n")
	d.Wait("· unrated")
}

func TestBothFrontEndsKeepTheSameRecord(t *testing.T) {
	page := matchup.Choices{Character: "Page", Seed: 1}
	friends := matchup.Choices{Opponent: matchup.Friend, Name: "Ann", Guest: "Bo", Seed: 1}
	rookOdds, pawnOdds := friends, friends
	rookOdds.Odds = terms.Rook
	pawnOdds.Odds, pawnOdds.GuestGives = terms.Pawn, true
	for _, c := range []struct {
		name    string
		choices matchup.Choices
		lines   string
		games   int
		want    string
	}{
		{"a rated game", page, "e4;resign;y", 1, `"result":"0-1","computer":"black"`},
		{"a takeback", page, "e4;undo;d4;resign;y", 1, `"unrated":"takeback"`},
		{"undo after the end", page, "e4;resign;y;undo;d4;resign;y", 1, `[ErrantEnded "TIME 0-1 `},
		{"the next opponent", page, "e4;resign;y;next;d4;resign;y", 2, `[ErrantSeed "2"]`},
		{"mistakes as puzzles", page, "e4;Qh5;Qxh7;resign;y;mistakes", 1, `"kept":[{`},
		{"odds in a rematch", rookOdds, "e4;resign;y;rematch;d4;resign;y", 2, `[FEN "1mbqkbmr/pppppppp/8/8/8/8/PPPPPPPP/RMBQKBMR w KQk - 0 1"]`},
		{"odds from the friend", pawnOdds, "e4;resign;y", 1, `[ErrantOdds "black pawn"]`},
	} {
		t.Run(c.name, func(t *testing.T) {
			match := func() matchup.Match {
				game, err := c.choices.Handicap(gametest.New(t, rules.Knightmate, ""))
				if err != nil {
					t.Fatal(err)
				}
				record := c.choices.Record(game)
				record.Date = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)
				return matchup.MatchOf(record, nil)
			}
			saved := script{
				screen:   func() ui.Route { return ui.Play{Match: match()} },
				dialogue: func(c *plain.Console) error { return c.Play(match()) },
				lines:    c.lines,
			}.alike(t)
			if !strings.Contains(saved, c.want) || strings.Count(saved, `"id":ID`) != 2*c.games { // the record has a snapshot
				t.Errorf("want %d games and %s in:\n%s", c.games, c.want, saved)
			}
		})
	}
}

func TestTheLibraryIsCountedOnlyAfterTheFirstFrame(t *testing.T) {
	s := newTestHome(t, themes.Terminal{}, [2]string{"Ann", "Bo"})
	won := s.resigned(s.record(rules.Ghostrider))
	won.Players[rules.Black] = saves.Player{Name: "Page", Level: 1}
	file := s.app.user.Games.Create(won)
	defer file.Close()
	if err := file.Save(won); err != nil {
		t.Fatal(err)
	}
	d := s.show(ui.Home{})
	d.Want("Play the computer")
	if s.app.career.Loaded() {
		t.Error("the first frame waited for the record")
	}
	d.Wait("against Shepherd")
}
