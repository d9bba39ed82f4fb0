package terminal

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
)

func bracketed(text string) string { return ansi.BracketedPasteStart + text + ansi.BracketedPasteEnd }

// filtered reads the input through a filter as Bubble Tea would, and lists the
// runs of keys, the pastes and the other messages.
func filtered(input string) (events []string) {
	record := func(msg tea.Msg) {
		if key, ok := msg.(tea.KeyMsg); ok {
			events = append(events, "paste "+string(key.Runes))
		} else {
			events = append(events, fmt.Sprintf("%T", msg))
		}
	}
	filter := &inputFilter{source: strings.NewReader(input), send: record}
	buffer := make([]byte, 256)
	for {
		n, err := filter.Read(buffer)
		for i, keys := range strings.Split(string(buffer[:n]), pastePlaceholder) {
			if i > 0 {
				record(filter.pastes.replacePlaceholder(tea.KeyMsg{Paste: true}))
			}
			if keys != "" {
				events = append(events, keys)
			}
		}
		if err != nil {
			return events
		}
	}
}

func TestAPasteArrivesWholeWhereverItsMarkersFall(t *testing.T) {
	for length := range 520 {
		text := strings.Repeat("é", length/2) + strings.Repeat("x", length%2)
		got := filtered("a" + bracketed(text) + bracketed("e4") + "b")
		// The first byte of a split start marker cannot be told from the Esc key.
		got = slices.DeleteFunc(got, func(event string) bool { return event == "\x1b" })
		if want := []string{"a", "paste " + text, "paste e4", "b"}; !slices.Equal(got, want) {
			t.Fatalf("%d bytes: got %q", length, got)
		}
	}
}

func TestAPastePastTheLimitIsRefusedAndNeverTyped(t *testing.T) {
	if got := filtered(bracketed(strings.Repeat("q", MaxPaste))); len(got) != 1 || len(got[0]) != len("paste ")+MaxPaste {
		t.Error("the longest paste was not taken")
	}
	for _, excess := range []int{1, 300, MaxPaste} {
		got := filtered(bracketed(strings.Repeat("q", MaxPaste+excess)) + "b")
		if !slices.Equal(got, []string{"terminal.PasteTooLongMsg", "b"}) {
			t.Errorf("%d bytes too many: got %.40q", excess, got)
		}
	}
}

func TestAPasteWithNoEndMarkerDoesNotSwallowTheKeyboard(t *testing.T) {
	const begin, end = ansi.BracketedPasteStart, ansi.BracketedPasteEnd
	block := strings.Repeat("x", 100)
	for _, test := range []struct {
		pause time.Duration
		reads []string
		want  string
	}{
		{time.Millisecond, []string{begin + "1. e4", "\x03"}, "ctrl+c"},
		{time.Millisecond, []string{begin + "1. e4\x03"}, "ctrl+c"},
		{time.Second, []string{begin + "1. e4", "\x03"}, "ctrl+c"},
		{time.Second, []string{begin + "1. e4", "\r", "q"}, "cut-off q"},
		{time.Second, []string{begin + "1. e4", bracketed("1. d4"), "q"}, "[1. d4] q"},
		{time.Second, []string{"\x1b[20\x1b[O0~1. e4", "\x03"}, "ctrl+c"},
		// These pastes are only slow, or have Ctrl+C in their text.
		{time.Minute, []string{begin + "a", block, "b" + end + "q"}, "[a" + block + "b] q"},
		{time.Millisecond, []string{"q\x1b[20", "0~a", "\r", "b", end}, "q [a\rb]"},
		{time.Millisecond, []string{"p" + bracketed("a\x03b") + "q"}, "p [a\x03b] q"},
	} {
		synctest.Test(t, func(t *testing.T) {
			r := start(t)
			r.input(test.pause, test.reads...)
			if _, keys := r.take(); strings.Join(keys, " ") != test.want {
				t.Errorf("%q was typed as %q, want %q", test.reads, keys, test.want)
			}
		})
	}
}

func FuzzInputFilter(f *testing.F) {
	f.Add("a" + bracketed("e4\r") + "\x1b[I\x1b[?62;4c\x1b[<0;1;1M")
	f.Add(ansi.BracketedPasteStart + "\x1bP>|")
	f.Fuzz(func(t *testing.T, input string) {
		// Whatever came before, Ctrl+C pressed on its own gets through.
		filter := &inputFilter{source: io.MultiReader(strings.NewReader(input), strings.NewReader("\x03")), send: func(tea.Msg) {}}
		var last []byte
		for {
			buffer := make([]byte, 256)
			n, err := filter.Read(buffer)
			if err != nil {
				break
			}
			last = buffer[:n]
		}
		if !bytes.HasSuffix(last, []byte{ctrlC}) {
			t.Fatalf("after %q, Ctrl+C gave %q", input, last)
		}
	})
}

// BenchmarkPaste should give the same rate at each size.
func BenchmarkPaste(b *testing.B) {
	for _, size := range []int{1 << 20, MaxPaste} {
		b.Run(fmt.Sprintf("%dMB", size>>20), func(b *testing.B) {
			input := bracketed(strings.Repeat("1. e4 e5", size/8))
			b.SetBytes(int64(size))
			for b.Loop() {
				filtered(input)
			}
		})
	}
}
