package terminal

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
)

func bracketed(text string) string { return ansi.BracketedPasteStart + text + ansi.BracketedPasteEnd }

// heard lists what Bubble Tea would read of some input, and the messages between.
func heard(input string) (events []string) {
	r := &pasteReader{keyboard: strings.NewReader(input), send: func(msg tea.Msg) {
		if k, ok := msg.(tea.KeyMsg); ok && k.Paste {
			events = append(events, "paste "+string(k.Runes))
		} else {
			events = append(events, fmt.Sprintf("%T", msg))
		}
	}}
	for buffer := make([]byte, 256); ; {
		n, err := r.Read(buffer)
		if n > 0 {
			events = append(events, string(buffer[:n]))
		}
		if err != nil {
			return events
		}
	}
}

func TestALongPasteArrivesWholeWhereverItsEndFalls(t *testing.T) {
	for length := 750; length < 770; length++ {
		text := strings.Repeat("é", 100) + strings.Repeat("x", length-200)
		if got, want := heard("a"+bracketed(text)+"b"), []string{"a", "paste " + text, "b"}; !slices.Equal(got, want) {
			t.Fatalf("%d bytes: got %q", length, got)
		}
	}
	if got := heard(bracketed("e4")); !slices.Equal(got, []string{bracketed("e4")}) {
		t.Errorf("a short paste became %q", got)
	}
}

func TestAPastePastTheLimitIsRefusedAndNeverTyped(t *testing.T) {
	if got := heard(bracketed(strings.Repeat("q", MaxPaste))); len(got) != 1 || len(got[0]) != len("paste ")+MaxPaste {
		t.Error("the longest paste was not taken")
	}
	for _, over := range []int{1, 300, MaxPaste} {
		if got := heard(bracketed(strings.Repeat("q", MaxPaste+over)) + "b"); !slices.Equal(got, []string{"painter.PasteTooLongMsg", "b"}) {
			t.Errorf("%d bytes too many: got %.40q", over, got)
		}
	}
}

// pasteCatcher quits on the first paste.
type pasteCatcher struct{}

func (pasteCatcher) Init() tea.Cmd { return nil }
func (pasteCatcher) View() string  { return "" }

func (c pasteCatcher) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if k, ok := msg.(tea.KeyMsg); ok && k.Paste {
		return c, tea.Quit
	}
	return c, nil
}

// BenchmarkPaste should give the same rate at each size, which Bubble Tea alone does not.
func BenchmarkPaste(b *testing.B) {
	run := func(size int, gathered bool) {
		b.Run(fmt.Sprintf("%dMB/gathered=%v", size>>20, gathered), func(b *testing.B) {
			input := bracketed(strings.Repeat("1. e4 e5", size/8))
			b.SetBytes(int64(size))
			for b.Loop() {
				r := &pasteReader{keyboard: strings.NewReader(input)}
				keyboard := r.keyboard
				if gathered {
					keyboard = r
				}
				program := tea.NewProgram(pasteCatcher{}, tea.WithInput(keyboard), tea.WithOutput(io.Discard), tea.WithoutRenderer())
				r.send = program.Send
				if _, err := program.Run(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
	run(1<<20, false)
	run(1<<20, true)
	run(MaxPaste, true)
}
