package study

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"errant/play/profile"
	"errant/play/study"
	"errant/rules"
	"errant/saves"
	"errant/tui/ui"
	"errant/tui/ui/uitest"
)

// largeTree is a game of a hundred turns, with variations from all over it.
func largeTree(t testing.TB, variant rules.Variant, nodes int) *saves.Record {
	game, _ := rules.NewGame(variant.Start())
	record, random := saves.NewRecord(game), rand.New(rand.NewPCG(1, 2))
	tree := record.Tree()
	all := []*saves.Node{tree.Root()}
	for at, length := tree.Root(), 100; len(all) <= nodes; length-- {
		game := tree.Game(at)
		actions := game.View(rules.SeatOf(game.ToAct())).Actions()
		if len(actions) == 0 || length <= 0 && !game.Pending() {
			at, length = all[random.IntN(len(all))], 10
			continue
		}
		var err error
		at, err = tree.Add(at, actions[random.IntN(len(actions))])
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, at)
	}
	return tree.Record()
}

// BenchmarkLargeTree gives a key's whole cost, frame and all, in a tree of 10,000 moves.
func BenchmarkLargeTree(b *testing.B) {
	for _, variant := range rules.Games() {
		record, user := largeTree(b, variant, 10_000), profile.Guest()
		user.Studies = saves.NewStore(b.TempDir())
		start := func() *uitest.Driver {
			env := uitest.NewEnv()
			return uitest.Show(b, env, New(env, ui.Study{Replay: study.SavedStudy(filepath.Join(user.Studies.Dir(), "large.pgn"), record)}, study.Stores{Profile: user}))
		}
		run := func(name string, do func()) {
			b.Run(fmt.Sprint(variant, "/", name), func(b *testing.B) {
				for b.Loop() {
					do()
				}
			})
		}
		run("open", func() { start() })
		d, keys := start(), slices.Concat(slices.Repeat([]string{"pgdown"}, 100), slices.Repeat([]string{"pgup"}, 100))
		d.Press("home", "down")
		run("jump", func() { d.Press(keys[0]); keys = append(keys[1:], keys[0]) })
		d.Press("end")
		run("edit", func() { d.Press("!", "enter") })
	}
}

// watchManyGhosts watches as White, from its end, a game with a great many placements.
func watchManyGhosts(t testing.TB) (*uitest.Driver, *Screen) {
	record, err := saves.First(saves.ReadFile("testdata/many-ghosts-finished.pgn", saves.ReadOptions{}))
	if err != nil {
		t.Fatal(err)
	}
	env := uitest.NewEnv()
	screen := New(env, ui.Study{Replay: study.NewReplay(record)}, study.Stores{Profile: profile.Guest()})
	d := uitest.Show(t, env, screen)
	d.Press("end")
	d.Type("watch\n")
	return d, screen
}

func TestAStepBackIsDrawnBeforeItsDeductionIsDone(t *testing.T) {
	d, _ := watchManyGhosts(t)
	d.Press("left", "left", "left", "left", "left")
	d.Want("as White saw it", "38.▸Ga6")
	d.WantNo("could stand in")
	d.Wait("could stand in")
}

// BenchmarkSteppingBack gives a key's cost, frame and all, while the deduction runs.
func BenchmarkSteppingBack(b *testing.B) {
	d, screen := watchManyGhosts(b)
	var longest time.Duration
	for b.Loop() {
		key, start := "left", time.Now()
		if screen.study.Place() == 0 {
			key = "end"
		}
		d.Press(key)
		longest = max(longest, time.Since(start))
	}
	b.ReportMetric(float64(longest.Microseconds())/1000, "ms-longest")
}
