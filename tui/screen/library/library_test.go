package library

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"errant/play/library"
	"errant/play/profile"
	"errant/saves"
	"errant/tui/ui"
	"errant/tui/ui/uitest"
)

// userWith returns a user whose folder holds these games, the last played first.
func userWith(t testing.TB, games ...string) *profile.Profile {
	t.Helper()
	user := profile.Guest()
	user.Games = saves.NewStore(t.TempDir())
	for i, game := range games {
		when := time.Date(2026, 3, 1, 12, 0, -i, 0, time.Local)
		if err := os.WriteFile(pathOf(user, i), []byte(game), 0o600); err != nil {
			t.Fatal(err)
		}
		if err := os.Chtimes(pathOf(user, i), when, when); err != nil {
			t.Fatal(err)
		}
	}
	return user
}

func pathOf(user *profile.Profile, i int) string {
	return filepath.Join(user.Games.Dir(), fmt.Sprintf("game%d.pgn", i))
}

func start(t testing.TB, user *profile.Profile) (*uitest.Driver, *Screen) {
	env := uitest.NewEnv()
	screen := New(env, library.New(user))
	return uitest.Show(t, env, screen), screen
}

func show(t *testing.T, user *profile.Profile) *uitest.Driver {
	d, screen := start(t, user)
	d.Until("every game", func() bool { return screen.games.listed && screen.games.unread == 0 })
	return d
}

var sample = []string{
	`[White "Ada"] [ErrantFormat "1"] 1. e4 Gc6 *`,
	`[White "Bo"] [Black "Squire"] [BlackLevel "3"] 1. b3 b6 2. Mb2 1-0`,
	"1. e4 e9",
	`[White "Cy"] 1. Nf3,e4 *`,
}

func TestListsAndFilters(t *testing.T) {
	d := show(t, userWith(t, sample...))
	d.Want("▸ Ada - Black Ghostrider move 2", "1 Mar 2026", "Bo - Squire Knightmate 1-0", "! game2.pgn damaged", "Cy - Black")
	d.Press("down", "down")
	d.Want("game2.pgn: line 1", `Black's move 1, "e9"`)
	d.Click("Unfinished")
	d.Want("Ada", "Cy")
	d.WantNo("Bo", "game2")
	d.Type("/PEACE cy")
	d.Want("Cy - Black")
	d.WantNo("Ada")
	d.Type("x")
	d.Want("No game matches")
	d.Press("esc", "tab")
	d.Want("▸ Bo")
	d.WantNo("Ada", "Cy")
}

func TestTheBoardShowsOnlyWhatAnyoneMayKnow(t *testing.T) {
	frameOf := func(moves string) string { return show(t, userWith(t, `[ErrantFormat "2"] `+moves)).Frame() }
	if frameOf("1. e4 Gc6 *") != frameOf("1. e4 Gf6 *") {
		t.Error("the board shows a hidden move")
	}
	if frameOf("1. e4 Gc6 *") == frameOf("1. d4 Gc6 *") {
		t.Error("the board does not show the game")
	}
}

func TestContinuesViewsAndExports(t *testing.T) {
	user := userWith(t, sample...)
	d := show(t, user)
	d.Press("enter", "esc", "v", "esc", "down", "enter", "esc", "e")
	for i, want := range []any{ui.Resume{Path: pathOf(user, 0)}, ui.OpenFile{Path: pathOf(user, 0)}, ui.OpenFile{Path: pathOf(user, 1)}} {
		if got := d.Routes[i]; fmt.Sprintf("%#v", got) != fmt.Sprintf("%#v", want) {
			t.Errorf("opened %#v, want %#v", got, want)
		}
	}
	if export, ok := d.Routes[3].(ui.Export); !ok || export.Replay.Summary().Players[0].Name != "Bo" {
		t.Errorf("opened %#v", d.Routes[3])
	}
}

func TestDeletingAsksFirstAndSparesAGameInPlay(t *testing.T) {
	user := userWith(t, sample...)
	d := show(t, user)
	_, file, err := user.Games.Resume(pathOf(user, 0))
	if err != nil {
		t.Fatal(err)
	}
	d.Press("delete", "y")
	d.Want("Another running copy")
	file.Close()
	d.Press("enter", "delete")
	d.Want("Delete this game?", "Ada - Black")
	d.Press("enter")
	if _, err := os.Stat(pathOf(user, 0)); err != nil {
		t.Fatalf("Enter on Cancel deleted it: %v", err)
	}
	d.Press("delete", "y")
	d.Until("the game to go", func() bool { return !d.Shows("Ada") })
	if listings, _ := user.Games.List(); len(listings) != len(sample)-1 {
		t.Errorf("%v are left", listings)
	}
}

func TestGamesThatDifferOnlyInSecretsLookAlike(t *testing.T) {
	one := show(t, userWith(t, "e4 Gc6 a3 Ga5 a4 Gc4 {[%pending Bb5]}"))
	other := show(t, userWith(t, "e4 Gf6 a3 Gh5 a4 Gf4 Bb5"))
	one.Want("Ghostrider move 4")
	if one.Frame() != other.Frame() {
		t.Errorf("these differ:\n%s\n%s", one.Text(), other.Text())
	}
}

func TestTheFirstGamesShowBeforeTheRestAreRead(t *testing.T) {
	user := userWith(t, slices.Concat(sample[:1], slices.Repeat(sample[1:2], 20*batchSize), sample[3:])...)
	d, screen := start(t, user)
	d.Wait("▸ Ada") // its name is not among the last, so the whole folder has been listed
	d.Press("end")
	d.Wait("▸ Cy")
	if screen.games.unread == 0 {
		t.Error("the whole folder was read before its ends were shown")
	}
}

// BenchmarkOpening times the library from its key to its first game on the
// screen, and the menu's search for a game to continue when all are finished.
func BenchmarkOpening(b *testing.B) {
	game := "[Event \"?\"]\n[Result \"1-0\"]\n[White \"Ada\"]\n\n" + strings.Repeat("Nf3 Nf6 Ng1 Ng8 ", 40) + "e4 1-0"
	for _, count := range []int{10, 5000} {
		user := userWith(b, slices.Repeat([]string{game}, count)...)
		b.Run(fmt.Sprint("library/", count), func(b *testing.B) {
			for b.Loop() {
				d, screen := start(b, user)
				d.Wait("Ada")
				b.StopTimer() // or the rest of this opening would slow the next
				d.Until("the whole list", func() bool { return len(screen.games.all) == count })
				b.StartTimer()
			}
		})
		b.Run(fmt.Sprint("continue/", count), func(b *testing.B) {
			for b.Loop() {
				user.Games.Newest()
			}
		})
	}
}

func TestAStudyIsListedOpenedAndDeleted(t *testing.T) {
	user := userWith(t, sample...)
	user.Studies = saves.NewStore(t.TempDir())
	// A study of a puzzle is unfinished, and has no secrets.
	if err := os.WriteFile(filepath.Join(user.Studies.Dir(), "a.pgn"), []byte(`[White "Di"] 1. e4 Gc6 *`), 0o600); err != nil {
		t.Fatal(err)
	}
	d := show(t, user)
	d.Press("tab")
	d.WantNo("Di")
	d.Click("Studies")
	d.Want("▸ Study: Di - Black")
	d.WantNo("Ada")
	d.Press("enter")
	if d.Routes[0].(ui.Study).Replay.Secret() {
		t.Error("the study hides its ghosts")
	}
	d.Press("esc", "delete", "y")
	d.Wait("No game matches")
}

func TestAFileOfSeveralStudiesListsTheirChapters(t *testing.T) {
	chapter := func(study, name string) string {
		return fmt.Sprintf("[StudyName %q]\n[ChapterName %q]\n\n1. e4 *\n\n", study, name)
	}
	env := uitest.NewEnv()
	d := uitest.Show(t, env, Contents(env, ui.OpenFile{Text: []byte(chapter("A", "One") + chapter("B", "Two") + chapter("B", "Three"))}))
	d.Wait("3. B: Three")
	d.Until("the end of the text", func() bool { return !d.Shows("reading") })
	d.Press("down", "enter")
	if chapters := d.Routes[0].(ui.Study).Replay.Chapters(); len(chapters) != 2 {
		t.Errorf("its study has %d chapters", len(chapters))
	}
}

func TestAnUnmarkedPasteIsOpenedAndDeletesNothing(t *testing.T) {
	const pasted = "Dear Amy,\n1. d4 d5"
	user := userWith(t, "1. e4 *")
	d := show(t, user)
	d.PasteUnmarked(pasted)
	if _, err := os.Stat(pathOf(user, 0)); err != nil || len(d.Routes) != 1 || d.Routes[0] != (ui.Paste{Text: pasted}) {
		t.Errorf("it opened %v, and the game: %v", d.Routes, err)
	}
}
