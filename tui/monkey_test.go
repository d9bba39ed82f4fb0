package tui

import (
	"flag"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"errant/play/club"
	"errant/play/matchup"
	"errant/play/study"
	"errant/rules"
	"errant/saves"
	"errant/tui/screen/export"
	"errant/tui/screen/opener"
	"errant/tui/ui"
	"errant/tui/ui/uitest"
)

var monkeyEvents = flag.Int("monkey", 6250, "how many events the monkey test sends; CI sends 100000")

const eventsPerRun = 250

func newMatch(variant rules.Variant, blackLevel int) *saves.Record {
	game, _ := rules.NewGame(variant.Start())
	record := saves.NewRecord(game)
	record.Players = [2]saves.Player{{Name: strings.Repeat("騎士", 20)}, {Name: "Ωμέγα", Level: blackLevel}}
	record.Control = saves.TimeControl{Base: time.Hour}
	return record
}

// monkeyStarts put the monkey within reach of every screen.
func monkeyStarts() []ui.Route {
	miniature := newMatch(rules.Ghostrider, 0)
	for move := range strings.FieldsSeq("e4 Gc6 e5 Gxe5 d4 Gf3 f4") {
		action, _ := miniature.Game.Parse(move, rules.EngineLetters)
		_ = miniature.Game.Apply(action) // an unfinished game would be refused a review
	}
	starts := []ui.Route{
		nil, onAServer, ui.Library{}, ui.PickFile{}, ui.Paste{}, ui.Settings{}, ui.Rules{Variant: rules.Ghostrider},
		ui.Play{Match: matchup.MatchOf(newMatch(rules.Ghostrider, 1), nil)},
		ui.Study{Replay: study.NewReplay(miniature)}, ui.Study{Replay: study.NewReplay(miniature), Task: study.Review},
		ui.Study{Replay: study.Blank(rules.Ghostrider)}, ui.OpenFile{Text: []byte(`[ChapterName "A"] 1. e4 (1. d4) e5 * [ChapterName "B"] 1. Nf3,e4 *`)},
		ui.Edit{Setup: rules.Knightmate.Start()}, ui.Export{Replay: study.NewReplay(miniature), Position: rules.Peaceful.Start()},
		ui.Play{Match: matchup.MatchOf(newMatch(rules.PeacefulEvent, 0), nil)},
	}
	for _, variant := range []rules.Variant{rules.Peaceful, rules.Knightmate, rules.Ghostrider} {
		starts = append(starts, ui.Play{Match: matchup.MatchOf(newMatch(variant, 0), nil)}, ui.NewGame{Setup: variant.Start()},
			ui.Trainer{Variant: variant})
	}
	return starts
}

// onAServer starts in the lobby of a server, which needs no network.
var onAServer ui.Route = ui.Home{}

func monkeyApp(t *testing.T, seed int) *App {
	app, starts := New(WithTerminal(nil, io.Discard)), monkeyStarts()
	app.start = starts[seed%len(starts)]
	if app.start == onAServer {
		server, err := club.Open(t.TempDir(), club.DefaultLimits(), slog.New(slog.DiscardHandler), nil)
		if err != nil {
			t.Fatal(err)
		}
		guest := enterClub(t, server, "monkey", [][]byte{nil, []byte("key")}[seed/len(starts)%2])
		t.Cleanup(func() {
			guest.Leave()
			server.Close()
		})
		WithConnection(club.Connection{Guest: guest})(&app.config)
		app.start = nil
	}
	app.environ = [][]string{{"TERM=xterm-256color"}, {"TERM=linux"}, {"NO_COLOR=1"}, {"TERM=foot"}}[seed%4]
	return app
}

// The monkey's choices are seeded. The computer's replies arrive when they do,
// so a failure prints the screen as well as the seed.
func TestMonkey(t *testing.T) {
	t.Setenv("ERRANT_HOME", t.TempDir())
	t.Setenv("SSH_CONNECTION", "yes") // keeps exports off the developer's clipboard
	pen := filepath.Join(t.TempDir(), "pen")
	if err := os.Mkdir(pen, 0o700); err != nil {
		t.Fatal(err)
	}
	t.Chdir(pen)
	visits := map[string]int{}
	for seed := range *monkeyEvents / eventsPerRun {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { runMonkey(t, seed, visits) })
	}
	for _, screen := range slices.Sorted(maps.Keys(visits)) {
		t.Logf("%6d %s", visits[screen], screen)
	}
	if len(visits) < 15 {
		t.Errorf("the monkey saw only %d screens", len(visits))
	}
}

func runMonkey(t *testing.T, seed int, visits map[string]int) {
	app := monkeyApp(t, seed)
	env := app.newEnv(t.Context())
	env.CanSuspend = false
	root, err := app.newRoot(env)
	if err != nil {
		t.Fatal(err)
	}
	d := uitest.Drive(t, root)
	monkey := uitest.NewMonkey(d, uint64(seed))
	plain := monkey.Pastes
	withFEN := append(slices.Clone(plain), "n6r/8/8/8/8/8/5k1N/7K w", "8/1P6/7k/8/8/8/8/K7", "8/8/8/8/8/8/8/8 b")
	for waits := 0; monkey.Events < eventsPerRun; {
		monkey.Pastes = withFEN
		switch root.Top().(type) {
		case *export.Screen:
			monkey.Pastes = plain // a FEN could be edited into a path
		case *opener.Picker:
			monkey.Pastes = plain
			if !d.Shows("/pen") {
				d.Resize(80, 24)
				d.Press("esc")
			}
		}
		if d.Shows("Press Space") && waits < 2 {
			waits++
			time.Sleep(410 * time.Millisecond) // the curtain's own delay
			d.Press(" ")
		}
		visits[fmt.Sprintf("%T", root.Top())]++
		monkey.Step(env.Width, env.Height)
		wantFit(t, d.Frame(), env)
		if d.Frame() == "" { // it has quit
			root.Close()
			root = ui.NewRoot(env, app.router, nil)
			d.Restart(root)
		}
	}
	root.Close()
	wantLegalGames(t)
}

func wantFit(t *testing.T, frame string, env *ui.Env) {
	t.Helper()
	lines := strings.Split(frame, "\n")
	if len(lines) > env.Height || slices.ContainsFunc(lines, func(line string) bool { return ui.Width(line) > env.Width }) {
		t.Fatalf("the frame overflows %dx%d:\n%s", env.Width, env.Height, frame)
	}
}

// wantLegalGames replays every saved game, which checks each position in it.
func wantLegalGames(t *testing.T) {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(saves.GamesDir(), "*.pgn"))
	for _, path := range paths {
		if _, err := saves.AsReferee(saves.First(saves.ReadFile(path, saves.ReadOptions{}))); err != nil {
			t.Fatal(err)
		}
	}
}
