package club

import (
	"errors"
	"log/slog"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"errant/rules"
)

// goesOn fails if the steps hang. The time is only there to name the test that does.
func goesOn(t *testing.T, steps func()) {
	t.Helper()
	done := make(chan struct{})
	go func() {
		defer close(done)
		steps()
	}()
	select {
	case <-done:
	case <-time.After(time.Minute):
		t.Fatal("the club has stalled")
	}
}

func startGame(t *testing.T, c testClub, white, black string) (visits [2]*Visit, code string) {
	var err error
	visits[0], code = create(t, c.guest(white))
	visits[1], err = c.guest(black).Join(code)
	must(t, err)
	return visits, code
}

func move(visit *Visit, text string) error {
	seat := visit.Status().seat
	state := seat.State()
	action, err := state.View.Parse(text, rules.EngineLetters)
	if err != nil {
		return err
	}
	return seat.Act(state.Token, action)
}

// stallWrites holds up the database's writes until release is called.
func stallWrites(t *testing.T, c testClub) (release func()) {
	stalled := make(chan struct{})
	released := make(chan struct{})
	go c.db.write(func(*querier) error { //nolint:errcheck // It writes nothing.
		close(stalled)
		<-released
		return nil
	})
	<-stalled
	release = sync.OnceFunc(func() { close(released) })
	t.Cleanup(release)
	return release
}

func TestNothingIsShownUntilItIsCommitted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := open(t, t.TempDir(), DefaultLimits())
		live, liveCode := startGame(t, c, "a", "b")
		adjourned, adjournedCode := startGame(t, c, "e", "f")
		adjourned[0].Leave()
		adjourned[1].Leave()
		c.guest("i") // A key's first login writes.
		c.guest("l")

		release := stallWrites(t, c)
		var moving sync.WaitGroup
		moving.Go(func() { wantError(t, nil)(nil, move(live[0], "d4")) })
		synctest.Wait()

		// Whatever only reads goes on meanwhile.
		wantError(t, nil)(c.guest("f").Join(adjournedCode))
		watcher, err := c.guest("i").Watch(liveCode)
		must(t, err)
		if listed := len(listingOf(t, c.guest("l")).Playing); listed != 2 {
			t.Errorf("the lobby lists %d games", listed)
		}
		wantMoves := func(want int) {
			t.Helper()
			for _, visit := range []*Visit{live[0], live[1], watcher} {
				if shown := len(visit.Status().seat.State().View.Log()); shown != want {
					t.Errorf("%s is shown %d moves, want %d", visit.guest.name, shown, want)
				}
			}
		}
		wantMoves(0)
		wantState(t, c, "b", "their turn")
		release()
		moving.Wait()
		wantMoves(1)
		wantState(t, c, "b", "your move")
	})
}

func TestWaitingWritesShareATransactionButNotARefusal(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := open(t, t.TempDir(), DefaultLimits())
		release := stallWrites(t, c)
		refusal := errors.New("refused")
		var writing sync.WaitGroup
		for i := range 10 {
			writing.Go(func() {
				err := c.db.write(func(tx *querier) error {
					committed, err := queryValue[int](c.db.reader, "SELECT uptime FROM server")
					if err != nil || committed != 0 {
						t.Errorf("another write was committed first: %d, %v", committed, err)
					}
					if err := tx.exec("UPDATE server SET uptime = uptime + 1"); err != nil || i%2 == 0 {
						return err
					}
					return refusal
				})
				if errors.Is(err, refusal) != (i%2 == 1) {
					t.Errorf("write %d gave %v", i, err)
				}
			})
		}
		synctest.Wait()
		release()
		writing.Wait()
		total, err := queryValue[int](c.db.reader, "SELECT uptime FROM server")
		if err != nil || total != 5 {
			t.Errorf("%d writes took effect, %v", total, err)
		}
	})
}

// A blockingLog blocks whoever writes its one line, until resume is closed.
type blockingLog struct{ blocked, resume chan struct{} }

func (l blockingLog) Write(line []byte) (int, error) {
	close(l.blocked)
	<-l.resume
	return len(line), nil
}

// A game that cannot be loaded is logged from inside the loading, which a blocked log prolongs.
func TestJoinsGoOnWhileAGameLoads(t *testing.T) {
	log := blockingLog{blocked: make(chan struct{}), resume: make(chan struct{})}
	opened, err := Open(t.TempDir(), DefaultLimits(), slog.New(slog.NewTextHandler(log, &slog.HandlerOptions{Level: slog.LevelError})), nil)
	must(t, err)
	defer opened.Close()
	c := testClub{Club: opened}
	code := correspond(t, c, knightmate)
	must(t, c.db.write(func(tx *querier) error { return tx.exec("UPDATE games SET pgn = '1. e5'") }))

	var loading sync.WaitGroup
	loading.Go(func() { wantError(t, errUnreadable)(c.guest("a").Join(code)) })
	<-log.blocked
	goesOn(t, func() { startGame(t, c, "c", "d") })
	close(log.resume)
	loading.Wait()
}

func TestComingAndGoingLosesNoMove(t *testing.T) {
	c := open(t, t.TempDir(), DefaultLimits())
	visits, code := startGame(t, c, "a", "b")
	visits[0].Leave()
	visits[1].Leave()
	moves := strings.Fields("a3 a6 b3 b6 c3 c6 d3 d6")
	var players sync.WaitGroup
	for side, name := range []string{"a", "b"} {
		players.Go(func() {
			for next := side; next < len(moves) && !t.Failed(); {
				visit, err := c.guest(name).Join(code)
				must(t, err)
				played := len(visit.Status().seat.State().View.Log())
				switch {
				case played == next:
					must(t, move(visit, moves[next]))
					next += 2
				case played != next-1:
					t.Errorf("%s finds %d moves before move %d", name, played, next)
				}
				visit.Leave()
			}
		})
	}
	players.Wait()
}
