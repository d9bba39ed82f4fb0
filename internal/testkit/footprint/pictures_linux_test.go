package footprint

import (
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

// drawingTime is long enough for all the frames that one key causes, with the two slides of a peaceful turn.
const drawingTime = 450 * time.Millisecond

func underEachProtocol(b *testing.B, width, height uint16, bench func(*testing.B, terminal)) {
	b.Run("kitty", func(b *testing.B) { bench(b, terminal{width: width, height: height, pictures: ptytest.KittyAnswers}) })
	b.Run("sixel", func(b *testing.B) { bench(b, terminal{width: width, height: height, pictures: ptytest.SixelAnswers}) })
}

// startGame starts a game, and waits until its board has been sent as pictures.
func (t terminal) startGame(b *testing.B, args ...string) *program {
	p := t.start(b, ptytest.Binary(b), append([]string{"play"}, args...)...)
	p.await(t.pictureMarker())
	p.readAfter(drawingTime)
	return p
}

// pictureMarker is the output that shows that a picture has been sent.
func (t terminal) pictureMarker() string {
	if t.pictures == ptytest.KittyAnswers {
		return "a=T"
	}
	return "\x1bP0;1q"
}

// A round is a new program, whose cursor goes once round the edge of the board. So
// most keys need a picture that has not been drawn before.
func BenchmarkPicturesCursorKey(b *testing.B) {
	route := slices.Concat([]string{ptytest.Down}, slices.Repeat([]string{ptytest.Left}, 4),
		slices.Repeat([]string{ptytest.Up}, 7), slices.Repeat([]string{ptytest.Right}, 7), slices.Repeat([]string{ptytest.Down}, 7))
	underEachProtocol(b, 200, 60, func(b *testing.B, t terminal) {
		costs := make([][]time.Duration, len(route))
		for b.Loop() {
			p := t.startGame(b, "knightmate", "--vs", "human")
			for i, key := range route {
				before := p.cpuTime()
				p.send(key)
				p.await(ansi.ResetModeSynchronizedOutput)
				p.readAfter(frame)
				costs[i] = append(costs[i], p.cpuTime()-before)
			}
			p.stop()
		}
		var total, worst time.Duration
		for _, times := range costs {
			total += median(times)
			worst = max(worst, median(times))
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(float64(total)/float64(frame)/float64(len(route)), "mean-frames")
		b.ReportMetric(float64(worst)/float64(frame), "worst-key-frames")
	})
}

// A round is up to 20 random turns against the computer. It measures the bytes that
// are sent to show each move.
func BenchmarkPicturesMove(b *testing.B) {
	for _, variant := range rules.Games() {
		b.Run(variant.String(), func(b *testing.B) {
			underEachProtocol(b, 80, 24, func(b *testing.B, t terminal) {
				var sizes []int
				for seed := 1; b.Loop(); seed++ {
					p := t.startGame(b, variant.String(), "--level", "1", "--seed", strconv.Itoa(seed))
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

// moveSizes plays as White, and returns the bytes sent for each side's moves. The output from
// Enter counts for the player's move, up to the frame that shows the reply.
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
		p.readAfter(2 * frame)
		p.send(ptytest.Enter)
		sent := p.readAfter(drawingTime)
		lengthBefore := game.Len()
		for game.Len() == lengthBefore || game.ToAct() != rules.White && !game.Outcome().Over() {
			sent += p.readAfter(frame)
			game = savedGame(p)
		}
		sent += p.readAfter(drawingTime)
		upToPrompt := sent[:strings.Index(sent, "Your move")+1]
		replyStart := max(strings.LastIndex(upToPrompt, ansi.SetModeSynchronizedOutput), 0)
		sizes = append(sizes, len(sent)-replyStart)
		if replyStart > 0 {
			sizes = append(sizes, replyStart)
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
			board = len(p.await(t.pictureMarker()))
			board += len(p.readAfter(drawingTime))
			idle += len(p.readAfter(2 * time.Second))
			p.stop()
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(float64(board)/1000, "whole-screen-KB")
		b.ReportMetric(float64(idle), "idle-bytes")
	})
}

// The first frames are text. The board is the time until the first picture.
func BenchmarkPicturesFirstFrame(b *testing.B) {
	errant := ptytest.Binary(b)
	game := []string{"play", "knightmate", "--vs", "human"}
	underEachProtocol(b, 80, 24, func(b *testing.B, t terminal) {
		times := map[string][]time.Duration{}
		for b.Loop() {
			times["menu"] = append(times["menu"], t.timeUntil(b, menuText, errant))
			times["game"] = append(times["game"], t.timeUntil(b, gameText, errant, game...))
			times["board"] = append(times["board"], t.timeUntil(b, t.pictureMarker(), errant, game...))
		}
		b.ReportMetric(0, "ns/op")
		for name, list := range times {
			b.ReportMetric(milliseconds(median(list)), name+"-ms")
		}
	})
}
