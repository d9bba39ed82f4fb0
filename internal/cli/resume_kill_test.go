//go:build unix

package cli

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"

	"errant/internal/testkit/ptytest"
	"errant/rules"
	"errant/saves"
)

var kills = flag.Int("kills", 20, "how many times TestAKilledGameKeepsAllThatWasShown kills the program")

// announced matches a move as the screen tells it.
var announced = regexp.MustCompile(`(?:White|Black): [a-z][^.\r\n]*\.`)

// shownMoves returns the moves that any frame so far has told of.
func shownMoves(term *ptytest.Terminal) []string {
	return slices.Compact(slices.Sorted(slices.Values(announced.FindAllString(ansi.Strip(term.Output()), -1))))
}

// randomTurns are the first turns of a game as they are typed, and the last as it is told.
func randomTurns(random *rand.Rand, variant rules.Variant, count int) (typed []string, told string) {
	game, _ := rules.NewGame(variant.Start())
	for len(typed) < count && !game.Outcome().Over() {
		view := game.View(rules.SeatOf(game.ToAct()))
		actions := slices.DeleteFunc(view.Actions(), func(a rules.Action) bool {
			return a.Kind != rules.Play || variant.Hidden() && (a.Claim || a.Reveals != 0 || a.Move.From.File() != a.Move.To.File()) // no guesses
		})
		action := actions[random.IntN(len(actions))]
		typed = append(typed, view.Notation(action, rules.InventorLetters))
		_ = game.Apply(action) // the view offered it
	}
	last, _ := game.View(rules.WhiteSeat).Last()
	return typed, announced.FindString(last.String())
}

// savedMoves returns every way in which a screen could have told the saved game.
func savedMoves(t *testing.T, home string) (told []string) {
	paths, _ := filepath.Glob(filepath.Join(home, "games", "*.pgn"))
	if len(paths) > 1 {
		t.Fatalf("one game made the files %v", paths)
	}
	for _, path := range paths {
		record, file, err := saves.NewStore(filepath.Dir(path)).Resume(path)
		if err != nil || file.Path() != path {
			t.Fatalf("the save cannot be resumed in place: %v", err)
		}
		file.Close()
		for n := range record.Game.Len() {
			for _, seat := range []rules.Seat{rules.WhiteSeat, rules.BlackSeat} {
				heard, _ := record.Game.ViewAt(n+1, seat).Last()
				told = append(told, announced.FindString(heard.String()))
			}
		}
	}
	return told
}

// Half of the kills come the instant that some move shows, which would catch a
// save that lags behind the screen, and half at any time while moves pour in,
// which would catch a torn file.
func TestAKilledGameKeepsAllThatWasShown(t *testing.T) {
	games := []struct {
		variant  rules.Variant
		opponent string
		typed    int
	}{
		{rules.Knightmate, "human", 10}, {rules.Peaceful, "human", 10}, {rules.PeacefulEvent, "human", 10},
		{rules.Ghostrider, "ai", 1}, {rules.Knightmate, "ai", 1},
	}
	for i := range *kills {
		game, random := games[i%len(games)], rand.New(rand.NewPCG(uint64(i), 0))
		signal := []syscall.Signal{syscall.SIGKILL, syscall.SIGHUP}[i%2]
		t.Run(fmt.Sprint(i, game.variant, signal), func(t *testing.T) {
			t.Parallel()
			term := ptytest.Start(t, ptytest.Options{Width: 120}, "play", game.variant.String(), "--vs", game.opponent, "--level", "1", "--clock", "10+1")
			term.Wait("type a move")
			turns, last := randomTurns(random, game.variant, 1+random.IntN(game.typed))
			for _, turn := range turns {
				time.Sleep(time.Duration(random.IntN(10_000)) * time.Microsecond)
				term.Line(turn)
			}
			switch onSight := i/2%2 == 0; {
			case !onSight:
				time.Sleep(time.Duration(random.IntN(20_000)) * time.Microsecond)
			case game.opponent == "ai":
				term.Until("the computer's reply", func(screen string) bool { return ptytest.Shows(screen, "Black: ") })
			default:
				term.Until(last, func(string) bool { return slices.Contains(shownMoves(term), last) })
			}
			if err := term.Process.Signal(signal); err != nil {
				t.Fatal(err)
			}
			term.Exit()

			saved := savedMoves(t, term.Home)
			for _, move := range shownMoves(term) {
				if !slices.Contains(saved, move) {
					t.Errorf("%q was shown, but the save holds only %q", move, saved)
				}
			}
		})
	}
}
