//go:build linux

package cli

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"errant/internal/testkit/ptytest"
	"errant/rules"
	"errant/saves"
)

// longGames returns as PGN so many random games of 80 moves by each side, of the three variants in turn.
func longGames(b *testing.B, count int) []byte {
	var pgn bytes.Buffer
	random := rand.New(rand.NewPCG(1, 0))
	for made := 0; made < count; {
		game, err := rules.NewGame([]rules.Variant{rules.Peaceful, rules.Knightmate, rules.Ghostrider}[made%3].Start())
		for err == nil && !game.Outcome().Over() && game.View(rules.Public).MoveNumber() <= 80 {
			actions := game.View(rules.SeatOf(game.ToAct())).Actions()
			err = game.Apply(actions[random.IntN(len(actions))])
		}
		if err == nil && !game.Outcome().Over() {
			made++
			err = saves.Write(&pgn, saves.NewRecord(game))
		}
		if err != nil {
			b.Fatal(err)
		}
	}
	return pgn.Bytes()
}

func repeatedFile(b *testing.B, content []byte, times int) string {
	file, err := os.Create(filepath.Join(b.TempDir(), "games.pgn"))
	for i := 0; i < times && err == nil; i++ {
		_, err = file.Write(content)
	}
	if err != nil {
		b.Fatal(err)
	}
	file.Close()
	return file.Name()
}

// BenchmarkReplayManyGames runs the real binary on 1,000 games and on 10,000,
// and compares the processor time that they take.
func BenchmarkReplayManyGames(b *testing.B) {
	const distinct = 100
	binary, games := ptytest.Binary(b), longGames(b, distinct)
	files := map[int]string{1000: repeatedFile(b, games, 1000/distinct), 10_000: repeatedFile(b, games, 10_000/distinct)}
	took, peak := map[int]time.Duration{}, int64(0)
	for b.Loop() {
		for count, path := range files {
			replay := exec.Command(binary, "replay", "--json", path)
			if err := replay.Run(); err != nil {
				b.Fatal(err)
			}
			took[count] += replay.ProcessState.UserTime() + replay.ProcessState.SystemTime()
			peak = max(peak, int64(replay.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)) //nolint:unconvert // 32 bits on some systems
		}
	}
	for count, total := range took {
		b.ReportMetric(total.Seconds()/float64(b.N), fmt.Sprintf("s/%d-games", count))
	}
	b.ReportMetric(took[10_000].Seconds()/took[1000].Seconds(), "times-as-long")
	b.ReportMetric(float64(peak)/1024, "peak-MB")
}
