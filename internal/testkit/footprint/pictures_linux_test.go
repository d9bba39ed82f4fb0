package footprint

import (
	"flag"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"

	"errant/internal/testkit/ptytest"
	"errant/rules"
)

var peer = flag.String("peer", "", "another build of errant, for BenchmarkPicturesFirstFrame to compare with")

// quiet is long enough for the frames that a key brings.
const quiet = 300 * time.Millisecond

func underEachProtocol(b *testing.B, width, height uint16, bench func(*testing.B, terminal)) {
	b.Run("kitty", func(b *testing.B) { bench(b, terminal{width: width, height: height, pictures: ptytest.KittyAnswers}) })
	b.Run("sixel", func(b *testing.B) { bench(b, terminal{width: width, height: height, pictures: ptytest.SixelAnswers}) })
}

// play starts a game, and waits until its board has been sent as pictures.
func (t terminal) play(b *testing.B, args ...string) *program {
	p := t.start(b, ptytest.Binary(b), append([]string{"play"}, args...)...)
	p.await(t.picture())
	p.settle(quiet)
	return p
}

// picture is what shows that one has been sent.
func (t terminal) picture() string {
	if t.pictures == ptytest.KittyAnswers {
		return "a=T"
	}
	return "\x1bP0;1q"
}

// A round is a new program, whose cursor goes once round the edge of the board. So
// most keys bring a picture that has not been drawn before.
func BenchmarkPicturesCursorKey(b *testing.B) {
	route := slices.Concat([]string{ptytest.Down}, slices.Repeat([]string{ptytest.Left}, 4),
		slices.Repeat([]string{ptytest.Up}, 7), slices.Repeat([]string{ptytest.Right}, 7), slices.Repeat([]string{ptytest.Down}, 7))
	underEachProtocol(b, 200, 60, func(b *testing.B, t terminal) {
		costs := make([][]time.Duration, len(route))
		for b.Loop() {
			p := t.play(b, "knightmate", "--vs", "human")
			for i, key := range route {
				before := p.cpuTime()
				p.send(key)
				p.await(ansi.ResetModeSynchronizedOutput)
				p.settle(frame)
				costs[i] = append(costs[i], p.cpuTime()-before)
			}
			p.stop()
		}
		var total, worst time.Duration
		for _, times := range costs {
			total, worst = total+median(times), max(worst, median(times))
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(float64(total)/float64(frame)/float64(len(route)), "mean-frames")
		b.ReportMetric(float64(worst)/float64(frame), "worst-key-frames")
	})
}

// A round is up to 20 random turns against the computer. The bytes from Enter are
// the player's move, until the frame that brings the reply.
func BenchmarkPicturesMove(b *testing.B) {
	for _, variant := range rules.Games() {
		b.Run(variant.String(), func(b *testing.B) {
			underEachProtocol(b, 80, 24, func(b *testing.B, t terminal) {
				var sizes []int
				for seed := 1; b.Loop(); seed++ {
					p := t.play(b, variant.String(), "--level", "1", "--seed", strconv.Itoa(seed))
					sizes = append(sizes, moveSizes(p, newGame(b, variant), rand.New(rand.NewPCG(uint64(seed), 0)))...)
					p.stop()
				}
				slices.Sort(sizes)
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(float64(len(sizes)), "moves")
				b.ReportMetric(float64(sizes[len(sizes)/2])/1000, "median-KB")
				b.ReportMetric(float64(sizes[len(sizes)-1])/1000, "worst-KB")
			})
		})
	}
}

func moveSizes(p *program, game *rules.Game, random *rand.Rand) (sizes []int) {
	for range 20 {
		after, turn := plainTurn(game, random)
		if game.Pending() {
			after, turn = game, "allow"
		}
		if after == nil {
			break
		}
		p.press(turn)
		p.settle(2 * frame)
		p.send(ptytest.Enter)
		sent := p.settle(quiet)
		for length := game.Len(); game.Len() == length || game.ToAct() != rules.White && !game.Outcome().Over(); game = savedGame(p) {
			sent += p.settle(frame)
		}
		sent += p.settle(quiet)
		reply := max(strings.LastIndex(sent[:strings.Index(sent, "Your move")+1], ansi.SetModeSynchronizedOutput), 0)
		if sizes = append(sizes, len(sent)-reply); reply > 0 {
			sizes = append(sizes, reply)
		}
	}
	return sizes
}

// The whole board is sent once for a screen, and whenever a curtain is lifted.
func BenchmarkPicturesIdle(b *testing.B) {
	underEachProtocol(b, 80, 24, func(b *testing.B, t terminal) {
		var board, idle int
		for b.Loop() {
			p := t.start(b, ptytest.Binary(b), "play", "knightmate", "--vs", "human")
			board = len(p.await(t.picture()) + p.settle(quiet))
			idle += len(p.settle(2 * time.Second))
			p.stop()
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(float64(board)/1000, "whole-screen-KB")
		b.ReportMetric(float64(idle), "idle-bytes")
	})
}

func BenchmarkPicturesFirstFrame(b *testing.B) {
	if *peer == "" {
		b.Skip("it needs -peer")
	}
	underEachProtocol(b, 80, 24, func(b *testing.B, t terminal) {
		times := map[string][]time.Duration{}
		first := func(name, path, text string, args ...string) {
			p := t.start(b, path, args...)
			p.await(text)
			times[name] = append(times[name], time.Since(p.started))
			p.stop()
		}
		game := []string{"play", "knightmate", "--vs", "human"}
		for b.Loop() {
			first("peer menu", *peer, menuText)
			first("menu", ptytest.Binary(b), menuText)
			first("peer game", *peer, gameText, game...)
			first("game", ptytest.Binary(b), gameText, game...)
			first("board", ptytest.Binary(b), t.picture(), game...)
		}
		b.ReportMetric(0, "ns/op")
		for name, base := range map[string]string{"menu": "peer menu", "game": "peer game", "board": "peer game"} {
			b.ReportMetric(float64(median(times[name]))/float64(median(times[base])), name+"/peer")
		}
	})
}
