package footprint

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"errant/internal/testkit/ptytest"
	"errant/rules"
	"errant/saves"
)

// This text shows that each program's first frame has arrived.
const (
	emptyText = "keys"
	menuText  = "Knightmate"
	gameText  = "to move"
)

const frame = time.Second / 60

func TestTheTerminalIsNeverWaitedFor(t *testing.T) {
	silent := terminal{width: 80, height: 24, silent: true}
	for text, args := range map[string][]string{menuText: nil, "errant version": {"--version"}} {
		output := silent.start(t, ptytest.Binary(t), args...).await(text)
		if strings.Contains(output, "\x1b]11;?") || strings.Contains(output, "\x1b[6n") {
			t.Errorf("errant %v asked the terminal: %q", args, output)
		}
		if args == nil && !strings.Contains(output, "38;2;") {
			t.Errorf("TERM was not restored, for the menu has no colour: %q", output)
		}
	}
}

func TestTheMenuNeedsUnder30Megabytes(t *testing.T) {
	p := standard.start(t, ptytest.Binary(t))
	p.await(menuText)
	if used := p.peakMegabytes(); used >= 30 {
		t.Errorf("it has used %.1f MB", used)
	}
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}

// The empty program always gets a terminal that answers: on a silent one it waits five seconds.
func BenchmarkFirstFrame(b *testing.B) {
	errant, empty := ptytest.Binary(b), buildEmpty(b)
	var emptyTimes, menuTimes, silentTimes, gameTimes []time.Duration
	silent := terminal{width: 80, height: 24, silent: true}
	for b.Loop() {
		emptyTimes = append(emptyTimes, standard.timeUntil(b, emptyText, empty))
		menuTimes = append(menuTimes, standard.timeUntil(b, menuText, errant))
		silentTimes = append(silentTimes, silent.timeUntil(b, menuText, errant))
		gameTimes = append(gameTimes, standard.timeUntil(b, gameText, errant, "play", "knightmate", "--vs", "human"))
	}
	base := milliseconds(median(emptyTimes))
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(base, "empty-ms")
	b.ReportMetric(milliseconds(median(menuTimes))/base, "menu/empty")
	b.ReportMetric(milliseconds(median(silentTimes))/base, "silent/empty")
	b.ReportMetric(milliseconds(median(gameTimes))/base, "game/empty")
}

// Each round runs the programs in turn, since two that tick together share the cost of waking a processor.
func BenchmarkIdle(b *testing.B) {
	const window = time.Second
	errant, empty := ptytest.Binary(b), buildEmpty(b)
	cpu := map[string][]time.Duration{}
	memory := map[string]float64{}
	idle := func(name string, p *program, text string) {
		p.await(text)
		p.readAfter(window / 8)
		// After a key that changes nothing, Bubble Tea compares the whole view on every tick.
		p.send("\x1b[15~")
		p.readAfter(window / 8)
		before := p.cpuTime()
		p.readAfter(window)
		cpu[name] = append(cpu[name], p.cpuTime()-before)
		memory[name] = max(memory[name], p.peakMegabytes())
		p.stop()
	}
	for b.Loop() {
		idle("empty", standard.start(b, empty), emptyText)
		idle("menu", standard.start(b, errant), menuText)
		idle("game", terminal{width: 200, height: 60}.start(b, errant, "play", "knightmate", "--vs", "human"), gameText)
	}
	b.ReportMetric(0, "ns/op")
	for name, times := range cpu {
		b.ReportMetric(milliseconds(median(times)), name+"-cpu-ms/s")
		b.ReportMetric(memory[name], name+"-MB")
	}
}

// The cost is all the processor time from one key to the next, Bubble Tea's reading and writing included.
func BenchmarkCursorKey(b *testing.B) {
	errant, empty := ptytest.Binary(b), buildEmpty(b)
	for _, t := range []terminal{standard, {width: 200, height: 60}} {
		b.Run(fmt.Sprintf("%dx%d", t.width, t.height), func(b *testing.B) {
			game := t.start(b, errant, "play", "knightmate", "--vs", "human")
			base := t.start(b, empty)
			game.await(gameText)
			base.await(emptyText)
			game.readAfter(4 * frame)
			cost := map[*program]time.Duration{}
			for b.Loop() {
				for _, p := range []*program{game, base} {
					p.readAfter(0)
					before := p.cpuTime()
					p.press(ptytest.Up)
					p.press(ptytest.Down)
					cost[p] += (p.cpuTime() - before) / 2
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(milliseconds(cost[base])/float64(b.N), "empty-cpu-ms")
			b.ReportMetric(milliseconds(cost[game])/float64(b.N), "cpu-ms")
			b.ReportMetric(float64(cost[game])/float64(frame)/float64(b.N), "frames")
		})
	}
}

// A round is a hot-seat game of 60 turns at 200x60. The time runs from Enter to the
// frame that follows, and in Ghostrider also from Space to the board with its tracker.
func BenchmarkAction(b *testing.B) {
	errant := ptytest.Binary(b)
	for _, variant := range []rules.Variant{rules.Peaceful, rules.Knightmate, rules.Ghostrider} {
		b.Run(variant.String(), func(b *testing.B) {
			var times []time.Duration
			for seed := uint64(0); b.Loop(); seed++ {
				p := terminal{width: 200, height: 60}.start(b, errant, "play", variant.String(), "--vs", "human")
				p.await(variant.Title())
				times = append(times, playThrough(p, variant, plainTurns(b, variant, seed))...)
				p.stop()
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(median(times))/float64(frame), "median-frames")
			b.ReportMetric(float64(slices.Max(times))/float64(frame), "worst-frames")
		})
	}
}

// playThrough types each turn, checks that it was saved before it was shown, and returns the
// times that the frames took.
func playThrough(p *program, variant rules.Variant, turns []string) (times []time.Duration) {
	const curtainTime = 450 * time.Millisecond
	p.readAfter(2 * frame)
	for i, turn := range turns {
		if variant.Hidden() {
			p.readAfter(curtainTime)
			times = append(times, p.press(" "))
		}
		p.press(turn)
		p.readAfter(4 * frame) // Its letters may take more than one frame.
		times = append(times, p.press(ptytest.Enter))
		if saved := savedGame(p).Len(); saved != i+1 {
			p.tb.Fatalf("turn %d, %s, was shown with %d saved", i+1, turn, saved)
		}
		p.readAfter(drawingTime) // The move slides.
		if variant.Hidden() {
			p.press("\x18") // Ctrl+X lowers the curtain at once.
		}
		p.readAfter(0)
	}
	return times
}

// savedGame reads the program's only game from its file.
func savedGame(p *program) *rules.Game {
	paths, _ := filepath.Glob(filepath.Join(p.home, "games", "*.pgn"))
	if len(paths) == 0 {
		p.tb.Fatal("no game is saved")
	}
	record, err := saves.AsReferee(saves.First(saves.ReadFile(paths[0], saves.ReadOptions{})))
	if err != nil {
		p.tb.Fatal(err)
	}
	return record.Game
}

func newGame(b *testing.B, variant rules.Variant) *rules.Game {
	game, err := rules.NewGame(variant.Start())
	if err != nil {
		b.Fatal(err)
	}
	return game
}

// plainTurns returns up to 60 random turns.
func plainTurns(b *testing.B, variant rules.Variant, seed uint64) (turns []string) {
	random := rand.New(rand.NewPCG(seed, 0))
	game := newGame(b, variant)
	for len(turns) < 60 {
		next, turn := plainTurn(game, random)
		if next == nil {
			break
		}
		game = next
		turns = append(turns, turn)
	}
	return turns
}

// plainTurn finds a random turn for which the program asks no further question, and returns the game after it, or nil.
// Ghosts are favoured, to load the tracker.
func plainTurn(game *rules.Game, random *rand.Rand) (*rules.Game, string) {
	view := game.View(rules.SeatOf(game.ToAct()))
	actions := view.Actions()
	for range 10 * len(actions) {
		action := actions[random.IntN(len(actions))]
		for range 3 {
			if view.At(action.Move.From).Role != rules.Ghost {
				action = actions[random.IntN(len(actions))]
			}
		}
		next := game.Prefix(game.Len())
		if action.Kind != rules.Play || action.Claim || action.Reveals != 0 {
			continue
		}
		if err := next.Apply(action); err != nil {
			continue
		}
		threat := next.View(rules.Public).Threat()
		if next.Entry(game.Len()).Fate == rules.Played && !next.Outcome().Over() && !threat.Check && !threat.GhostCheck {
			return next, view.Notation(action, rules.InventorLetters)
		}
	}
	return nil, ""
}
