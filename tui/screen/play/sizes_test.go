package play

import (
	"flag"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"errant/rules"
	"errant/saves"
	"errant/tui/ui"
	"errant/tui/widget/entry"
)

var everySize = flag.Bool("sizes", false, "draw the playing screen at every size, and not at a sample")

// The layout's own test checks its rectangles. This one checks what is drawn in them.
func TestAtEverySizeTheBoardIsWholeAndTheQuestionShows(t *testing.T) {
	stride := 23
	if *everySize {
		stride = 1
	}
	asking := hotSeat(t, rules.Ghostrider, "", "e4", "Gc6")
	asking.enter("resign")
	record := newRecord(t, rules.Knightmate, mateInOne)
	record.Players[rules.Black] = saves.Player{Name: "Page", Level: 1}
	won := local(t, record)
	won.enter("Qb2")
	for r, texts := range map[*fixture][]string{
		asking: {"Ghostrider", "Black", "Resign this game as White?", "Resign (yes) ]"},
		won:    {"Knightmate", "Black", "White", "You won by checkmate.", "Rematch ]", "Menu ]"},
	} {
		const widths, heights = 200 - ui.MinWidth + 1, 60 - ui.MinHeight + 1
		for i := 0; i < widths*heights; i += stride {
			r.Resize(ui.MinWidth+i%widths, ui.MinHeight+i/widths)
			text := r.Text()
			for _, want := range texts {
				if !strings.Contains(text, want) {
					t.Fatalf("at %dx%d there is no %q in\n%s", r.env.Width, r.env.Height, want, text)
				}
			}
			r.wantWholeBoard(strings.Split(text, "\n"))
		}
	}
}

func (r *fixture) wantWholeBoard(frame []string) {
	scene := r.scene()
	if r.screen.trackerIsOn() {
		scene.Track(r.screen.current.state.View.Tracker())
	}
	area := entry.Arrange(r.env).Board
	for y, line := range r.env.Look.Render(scene, area.W, area.H).Lines {
		if !strings.HasPrefix(frame[area.Y+y], strings.Repeat(" ", area.X)+ansi.Strip(line)) {
			r.t.Fatalf("at %dx%d the board's row %d is covered in\n%s", r.env.Width, r.env.Height, y, r.Text())
		}
	}
}
