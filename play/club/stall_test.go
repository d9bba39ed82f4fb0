package club

import (
	"log/slog"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"errant/play/matchup"
	"errant/rules"
	"errant/saves/safefile"
)

// A stall holds up all who pass through it, from start until end.
type stall struct {
	gate    sync.RWMutex
	stalled chan string // what has been held up
	end     func()
}

func (s *stall) start(t *testing.T) {
	s.gate.Lock()
	s.end = sync.OnceFunc(s.gate.Unlock)
	t.Cleanup(s.end)
}

func (s *stall) pass(what string) {
	if !s.gate.TryRLock() {
		s.stalled <- what
		s.gate.RLock()
	}
	s.gate.RUnlock()
}

func (s *stall) await(part string) {
	for what := range s.stalled {
		if strings.Contains(what, part) {
			return
		}
	}
}

// Write makes a stall a log.
func (s *stall) Write(line []byte) (int, error) {
	s.pass(string(line))
	return len(line), nil
}

func stallingHall(t *testing.T, dir string) (*Hall, *stall) {
	h, disk := open(t, dir, DefaultLimits()), &stall{stalled: make(chan string, 100)}
	h.folder.write = func(path string, data []byte) error {
		disk.pass(path)
		return safefile.Write(path, data)
	}
	return h, disk
}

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
		t.Fatal("the hall has stalled")
	}
}

func startGame(t *testing.T, h *Hall, white, black string) (visits [2]*Visit, code string) {
	var err error
	visits[0], code = create(t, h.guest(white))
	visits[1], err = h.guest(black).Join(code)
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

func TestJoinsGoOnWhileTheStoreIsStalled(t *testing.T) {
	dir := t.TempDir()
	h, disk := stallingHall(t, dir)
	saving, savingCode := startGame(t, h, "a", "b")
	closing, closingCode := startGame(t, h, "c", "d")
	adjourned, adjournedCode := startGame(t, h, "e", "f")
	must(t, move(adjourned[0], "e4"))
	adjourned[0].Leave()
	adjourned[1].Leave()
	h.writers.Wait()

	// One game is stuck in a save. So is another, which its players are leaving.
	disk.start(t)
	var stuck sync.WaitGroup
	for _, game := range [][2]*Visit{saving, closing} {
		stuck.Go(func() { wantError(t, nil)(nil, move(game[0], "d4")) })
		disk.await(game[0].room.ID + ".pgn")
	}
	stuck.Go(closing[0].Leave)
	stuck.Go(closing[1].Leave)

	var freshCode string
	goesOn(t, func() {
		var fresh [2]*Visit
		fresh, freshCode = startGame(t, h, "g", "h")
		returned, err := h.guest("f").Join(adjournedCode)
		must(t, err)
		watcher, err := h.guest("i").Watch(savingCode)
		must(t, err)
		computer, err := h.guest("j").Create(matchup.Choices{Variant: rules.Knightmate, Opponent: matchup.Computer, Level: 1})
		must(t, err)
		for i, visit := range []*Visit{fresh[0], fresh[1], returned, watcher, computer} {
			if visit.Status().seat == nil {
				t.Errorf("visit %d has no seat", i)
			}
		}
		watcher.Leave()
		withdrawn, _ := create(t, h.guest("k"))
		must(t, withdrawn.Withdraw())
		if len(h.guest("l").Listing().Playing) < 4 {
			t.Error("the lobby does not list the games")
		}
	})

	// Nothing is lost once the disk is back.
	disk.end()
	stuck.Wait()
	h.Close()
	h = open(t, dir, DefaultLimits())
	for _, c := range []struct {
		guest, code string
		turns       int
	}{{"b", savingCode, 1}, {"d", closingCode, 1}, {"h", freshCode, 0}} {
		visit, err := h.guest(c.guest).Join(c.code)
		must(t, err)
		if view := visit.Status().seat.State().View; view.Seat() != rules.BlackSeat || len(view.Log()) != c.turns {
			t.Errorf("%s has seat %v after %d turns", c.guest, view.Seat(), len(view.Log()))
		}
	}
	if len(h.rooms) != 5 {
		t.Errorf("%d rooms were kept, want all but the withdrawn one", len(h.rooms))
	}
}

func TestRoomIsSavedBeforeItsFirstMove(t *testing.T) {
	h, disk := stallingHall(t, t.TempDir())
	write := h.folder.write
	h.folder.write = func(path string, data []byte) error {
		if strings.HasSuffix(path, ".pgn") {
			for ticket, err := range h.folder.tickets() {
				if err == nil && !ticket.Places[1].vacant() {
					return write(path, data)
				}
			}
			t.Error("the game was written before its room had both players")
		}
		return write(path, data)
	}
	disk.start(t)
	visits, _ := startGame(t, h, "a", "b")
	disk.await(".json")
	time.AfterFunc(10*time.Millisecond, disk.end)
	must(t, move(visits[0], "e4"))
	if _, err := os.Stat(h.folder.gamePath(visits[0].room.ID, 0)); err != nil {
		t.Error(err)
	}
}

// A game that cannot be loaded is reported from inside the loading, which a stalled log prolongs.
func TestJoinsGoOnWhileAGameLoads(t *testing.T) {
	h, log := open(t, t.TempDir(), DefaultLimits()), &stall{stalled: make(chan string, 100)}
	h.log = slog.New(slog.NewTextHandler(log, &slog.HandlerOptions{Level: slog.LevelWarn}))
	visits, code := startGame(t, h, "a", "b")
	visits[0].Leave()
	visits[1].Leave()
	must(t, safefile.Write(h.folder.gamePath(visits[0].room.ID, 0), []byte("1. e5")))

	log.start(t)
	var loading sync.WaitGroup
	loading.Go(func() { wantError(t, errUnreadable)(h.guest("a").Join(code)) })
	log.await("game not loaded")
	goesOn(t, func() { startGame(t, h, "c", "d") })
	log.end()
	loading.Wait()
}

func TestComingAndGoingLosesNoMove(t *testing.T) {
	h := open(t, t.TempDir(), DefaultLimits())
	visits, code := startGame(t, h, "a", "b")
	visits[0].Leave()
	visits[1].Leave()
	moves := strings.Fields("a3 a6 b3 b6 c3 c6 d3 d6")
	var players sync.WaitGroup
	for side, name := range []string{"a", "b"} {
		players.Go(func() {
			for next := side; next < len(moves) && !t.Failed(); {
				visit, err := h.guest(name).Join(code)
				must(t, err)
				switch played := len(visit.Status().seat.State().View.Log()); {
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
