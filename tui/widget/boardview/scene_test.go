package boardview

import (
	"strings"
	"testing"

	"errant/internal/testkit/gametest"
	"errant/play/boardscene"
	"errant/rules"
	"errant/themes"
)

func TestSceneOf(t *testing.T) {
	for _, c := range []struct {
		name    string
		variant rules.Variant
		fen     string
		turns   string
		seat    rules.Seat
		want    string
	}{
		{"both steps of a peaceful turn stay marked", rules.Peaceful, "4k2n/8/8/8/8/8/4P3/4K1N1", "Nf3,e4", rules.BlackSeat, `
8     .     .  k  .     n
7  .     .     .     .
6     .     .     .     .
5  .     .     .     .
4     .     . -P- .     .
3  .     .     . :N: .
2     .     . - - .     .
1  .     .     K    :.:`},
		{"a check through a knight shows its line", rules.Peaceful, "4r2k/8/8/4n3/8/8/8/N3K3", "", rules.WhiteSeat, `
8     .     . =r= .     k
7  .     .    =.=    .
6     .     . = = .     .
5  .     .    =n=    .
4     .     . = = .     .
3  .     .    =.=    .
2     .     . = = .     .
1  N     .    !K!    .`},
		{"an enemy ghost is only tracked", rules.Ghostrider, "g3k2g/p7/8/8/8/8/P7/G3K2G", "reveal h1;a3;Gb6", rules.WhiteSeat, `
8  ?  .     .  k  .     ?
7  p     ?     .  ?  .
6     ?     .     .  ?  .
5  .     .     .     .
4     .     .     .     .
3  P     .     .     .
2     .     .     .     .
1 (G)    .     K     .  G`},
	} {
		t.Run(c.name, func(t *testing.T) {
			view := viewAfter(t, c.variant, c.fen, c.turns, c.seat)
			scene := boardscene.SceneOf(view)
			scene.Track(view.Tracker())
			board := NewLook(themes.Default(), themes.Terminal{}, Options{}).Render(scene, MinWidth, MinHeight)
			got := ""
			for _, line := range board.Lines[:8] {
				got += "\n" + strings.TrimRight(line, " ")
			}
			if got != c.want {
				t.Errorf("got%s\nwant%s", got, c.want)
			}
		})
	}
}

func viewAfter(t *testing.T, variant rules.Variant, fen, turns string, seat rules.Seat) *rules.View {
	t.Helper()
	game := gametest.New(t, variant, fen, strings.FieldsFunc(turns, func(r rune) bool { return r == ';' })...)
	return game.View(seat)
}
