package play

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"errant/internal/testkit/gametest"
	"errant/play/boardscene"
	"errant/play/matchup"
	"errant/play/profile"
	"errant/play/session"
	"errant/rules"
	"errant/saves"
	"errant/themes"
	"errant/tui/ui"
	"errant/tui/ui/uitest"
	"errant/tui/widget/entry"
)

// onFakeClock runs a test on a fake clock.
func onFakeClock(t *testing.T, test func(t *testing.T)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		t.Cleanup(func() { time.Sleep(time.Minute) }) // for the last ticks
		test(t)
	})
}

// A fixture is a playing screen and its user.
type fixture struct {
	*uitest.Driver
	t      *testing.T
	env    *ui.Env
	screen *Screen
}

// newEnv turns on marks, so that a test can read in the text what the colours say.
func newEnv() *ui.Env {
	user := profile.Guest()
	user.Settings.Marks = true
	user.Settings.Animation = true // The secrecy tests compare every frame of it.
	return uitest.EnvOf(user, themes.Terminal{Depth: themes.Colors256})
}

// newRecord returns a game between two people, from a FEN or the usual start.
func newRecord(t testing.TB, variant rules.Variant, fen string, moves ...string) *saves.Record {
	t.Helper()
	return saves.NewRecord(gametest.New(t, variant, fen, moves...))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func show(t *testing.T, env *ui.Env, screen *Screen) *fixture {
	t.Helper()
	return &fixture{uitest.Show(t, env, screen), t, env, screen}
}

// open returns the screen of a local game, which is saved if there is a store.
func open(t testing.TB, env *ui.Env, record *saves.Record, games *saves.Store) *Screen {
	return New(env, must(session.Open(t.Context(), matchup.MatchOf(record, nil), session.Options{Games: games})))
}

func local(t *testing.T, record *saves.Record) *fixture {
	t.Helper()
	env := newEnv()
	return show(t, env, open(t, env, record, nil))
}

// hotSeat returns a game at one keyboard, with any curtain lifted.
func hotSeat(t *testing.T, variant rules.Variant, fen string, moves ...string) *fixture {
	t.Helper()
	r := local(t, newRecord(t, variant, fen, moves...))
	r.liftCurtain()
	return r
}

// waitForCurtain waits for the curtain, if that is about to fall.
func (r *fixture) waitForCurtain() {
	if in, falling := r.screen.session.Falling(); falling {
		r.advanceClock(in)
	}
}

func (r *fixture) liftCurtain() {
	r.waitForCurtain()
	if r.screen.session.Curtained() {
		time.Sleep(session.FreshCurtain)
		r.Press(" ")
	}
}

// waitOutEnding waits until Enter works again, if the game is over.
func (r *fixture) waitOutEnding() {
	if r.screen.current.state.Over() {
		time.Sleep(freshEnding)
	}
}

// enter types each line, lifting the curtain before it.
func (r *fixture) enter(lines ...string) {
	for _, line := range lines {
		r.liftCurtain()
		r.Type(line + "\n")
	}
}

// advanceClock lets time go by, and delivers what it brings.
func (r *fixture) advanceClock(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
	r.Drain()
}

func square(name string) rules.Square {
	sq, _ := rules.ParseSquare(name)
	return sq
}

func (r *fixture) cell(sq rules.Square) (x, y int) {
	area := entry.Arrange(r.env).Board
	x, y = r.env.Look.Render(boardscene.Scene{Flipped: r.screen.current.entry.Flipped}, area.W, area.H).CellOf(sq)
	return area.X + x, area.Y + y
}

func (r *fixture) clickSquares(names ...string) {
	for _, name := range names {
		r.ClickAt(r.cell(square(name)))
	}
}

// pickSquares walks the cursor to each square and presses Enter.
func (r *fixture) pickSquares(names ...string) {
	arrows := [2][2]string{{"left", "right"}, {"down", "up"}}
	if r.screen.current.entry.Flipped {
		arrows = [2][2]string{{"right", "left"}, {"up", "down"}}
	}
	for _, name := range names {
		if r.scene().Cursor == 0 {
			r.Press("up")
		}
		at, to := r.scene().Cursor.First(), square(name)
		for axis, distance := range []int{to.File() - at.File(), to.Rank() - at.Rank()} {
			for range max(distance, -distance) {
				r.Press(arrows[axis][min(max(distance, 0), 1)])
			}
		}
		r.Press("enter")
	}
}

func (r *fixture) scene() boardscene.Scene { return r.screen.current.entry.Scene() }

// wantMoves checks all that the player at the keyboard has been told.
func (r *fixture) wantMoves(want string) {
	r.t.Helper()
	var moves []string
	for _, a := range r.screen.current.state.View.Log() {
		moves = append(moves, a.Notation(rules.EngineLetters))
	}
	if got := strings.Join(moves, " "); got != want {
		r.t.Fatalf("the game is %q, want %q:\n%s", got, want, r.Text())
	}
}
