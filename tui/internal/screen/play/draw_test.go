package play

import (
	"strings"
	"testing"

	"errant/rules"
	"errant/tui/internal/ui"
)

func BenchmarkDraw(b *testing.B) {
	env := newEnv()
	env.Width, env.Height = 80, 24
	moves := "e4 e5 d3 d6 c3 c6 b3 b6 a3 a6 h3 h6 g3 g6 f3 f6 a4 a5 h4 h5 Be2 Be7"
	screen := open(b, env, newRecord(b, rules.Knightmate, "", strings.Fields(moves)...), nil)
	defer screen.Close()
	for b.Loop() {
		c := ui.NewCanvas(env)
		screen.Draw(c)
		_ = c.String()
	}
}
