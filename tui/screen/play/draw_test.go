package play

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"errant/rules"
	"errant/saves"
	"errant/tui/ui"
)

func TestKeptPartsAreWhatWouldBeDrawnAnew(t *testing.T) {
	for _, variant := range rules.Games() {
		onFakeClock(t, func(t *testing.T) {
			record := newRecord(t, variant, "")
			record.Control = must(saves.ParseTimeControl("1+0"))
			r := local(t, record)
			for _, move := range []string{"e4", "d5", "exd5", "a6"} {
				r.liftCurtain()
				for _, key := range move + "\n" {
					r.Type(string(key))
					r.advanceClock(time.Second)
					fresh := ui.NewCanvas(r.env)
					r.screen.Draw(fresh)
					if r.Frame() != fresh.String() {
						t.Fatalf("%v, in %s, shows\n%s\nin place of\n%s", variant, move, r.Frame(), fresh)
					}
				}
			}
		})
	}
}

func BenchmarkDraw(b *testing.B) {
	const moves = "e4 e5 d3 d6 c3 c6 b3 b6 a3 a6 h3 h6 g3 g6 f3 f6 a4 a5 h4 h5 Be2 Be7"
	for variant, size := range map[rules.Variant][2]int{rules.Knightmate: {80, 24}, rules.Ghostrider: {200, 60}} {
		b.Run(fmt.Sprint(variant, size), func(b *testing.B) {
			env, record := newEnv(), newRecord(b, variant, "", strings.Fields(moves)...)
			env.Width, env.Height, record.Players[rules.Black].Level = size[0], size[1], 1
			screen := open(b, env, record, nil)
			defer screen.Close()
			for b.Loop() {
				c := ui.NewCanvas(env)
				screen.Draw(c)
				_ = c.String()
			}
		})
	}
}
