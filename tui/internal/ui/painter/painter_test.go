package painter

import (
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/vt"
	"pgregory.net/rapid"
)

func TestChangesLeadToTheFrame(t *testing.T) {
	const width, height = 6, 4
	line := rapid.StringMatching(`[ab♜ ]{0,6}`)
	rapid.Check(t, func(t *rapid.T) {
		terminal := vt.NewEmulator(width, height)
		var shown frame
		for range 5 {
			lines := rapid.SliceOfN(line, 0, height).Draw(t, "lines")
			next := frame{window{width, rapid.IntRange(0, 1).Draw(t, "resizes")}, strings.Join(lines, "\n")}
			_, _ = terminal.WriteString(changes(shown, next))
			shown = next

			lines = append(lines, make([]string, height)...)
			for row, got := range strings.Split(terminal.String(), "\n") {
				if strings.TrimRight(got, " ") != strings.TrimRight(lines[row], " ") {
					t.Fatalf("row %d is %q, want %q", row, got, lines[row])
				}
			}
			if again := changes(shown, shown); again != "" {
				t.Fatalf("an unchanged frame sent %q", again)
			}
		}
	})
}

func TestResumingTakesTheScreenAndTheMouseAgain(t *testing.T) {
	var out strings.Builder
	p := &painter{out: &out}
	p.enter()
	for _, msg := range []tea.Msg{tea.SuspendMsg{}, tea.ResumeMsg{}, tea.InterruptMsg{}} {
		p.filter(p, msg)
	}
	if want := enter + leave + enter + leave; out.String() != want {
		t.Errorf("sent %q, want %q", out.String(), want)
	}
}
