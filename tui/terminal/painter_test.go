package terminal

import (
	"cmp"
	"context"
	"image"
	"io"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"errant/internal/testkit/ptytest"
	"errant/tui/terminal/graphics"
)

// A rig runs a model that notes its keys and shows a picture if it can.
type rig struct {
	keyboard *io.PipeWriter
	messages chan any
	cancel   func()
	ended    chan error

	mu      sync.Mutex
	picture graphics.Picture
	support graphics.Support
	keys    []string
	sent    string
}

func start(t *testing.T, environ ...string) *rig {
	input, keyboard := io.Pipe()
	ctx, cancel := context.WithCancel(t.Context())
	r := &rig{keyboard: keyboard, messages: make(chan any), cancel: cancel, ended: make(chan error, 1), picture: plain(true)}
	t.Cleanup(func() {
		keyboard.Close()
		time.Sleep(time.Second)
	})
	go func() { r.ended <- Run(ctx, r, Terminal{input, r, environ, r.messages}) }()
	r.send(tea.WindowSizeMsg{Width: width, Height: height})
	return r
}

func (*rig) Init() tea.Cmd { return nil }
func (*rig) View() string  { return "  text" }

func (r *rig) Lines() []string { return []string{r.View()} }

func (r *rig) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch msg := msg.(type) {
	case graphics.Support:
		r.support = msg
	case tea.KeyMsg:
		r.keys = append(r.keys, msg.String())
	}
	return r, nil
}

func (r *rig) Pictures() graphics.Layer {
	r.mu.Lock()
	defer r.mu.Unlock()
	layer := graphics.Layer{Wanted: r.support.Possible, Mode: r.support.Mode("auto")}
	if area := image.Rect(0, 0, 2, 1); layer.Mode.Protocol != graphics.None {
		layer.Tiles = []graphics.Tile{{Picture: r.picture, Area: area, Visible: area}}
	}
	return layer
}

func (r *rig) Write(p []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.sent += string(p)
	return len(p), nil
}

// take returns what has been sent and typed since it was last called.
func (r *rig) take() (sent string, keys []string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	sent, keys, r.sent, r.keys = r.sent, r.keys, "", nil
	return sent, keys
}

func (r *rig) send(msg any) {
	r.messages <- msg
	time.Sleep(2 * gather)
}

func (r *rig) input(pause time.Duration, reads ...string) {
	for _, read := range reads {
		_, _ = io.WriteString(r.keyboard, read)
		time.Sleep(pause)
	}
}

func TestTheFirstFrameWaitsForNoAnswerAndNothingFollowsIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := start(t)
		if sent, _ := r.take(); !strings.Contains(sent, graphics.AskAll) || !strings.Contains(sent, "text") {
			t.Errorf("it began with %q", sent)
		}
		time.Sleep(time.Hour)
		if sent, _ := r.take(); sent != "" {
			t.Errorf("while idle it sent %q", sent)
		}
	})
}

func TestAMultiplexerIsNotAsked(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		if sent, _ := start(t, "TERM=tmux-256color").take(); strings.Contains(sent, graphics.AskCell) {
			t.Errorf("it sent %q", sent)
		}
	})
}

func TestAnAnswerIsNeverTyping(t *testing.T) {
	const answers = ptytest.KittyAnswers
	splits := [][]string{strings.Split("e"+answers+"\r", "")}
	for at := range len(answers) {
		splits = append(splits, []string{"e" + answers[:at], answers[at:] + "\r"})
	}
	for _, reads := range splits {
		for _, pause := range []time.Duration{escWait / 2, time.Minute} {
			// A lone Esc cannot be held for ever, so it alone comes through.
			if pause > escWait && strings.HasSuffix(reads[0], "\x1b") || pause > escWait && len(reads) > 2 {
				continue
			}
			synctest.Test(t, func(t *testing.T) {
				r := start(t)
				time.Sleep(time.Hour)
				r.input(pause, reads...)
				if sent, keys := r.take(); !slices.Equal(keys, []string{"e", "enter"}) || !strings.Contains(sent, "a=T") {
					t.Errorf("%q was typed as %q, and brought %q", reads, keys, sent)
				}
			})
		}
	}
}

func TestKeysPassWhileAnAnswerIsDue(t *testing.T) {
	for _, test := range []struct {
		pause time.Duration
		reads []string
		want  string
	}{
		{escWait / 2, []string{"\x1b", "q"}, "esc q"},
		{time.Second, []string{"\x1b", "\x1b", "P", "_"}, "esc esc P _"},
		{time.Second, []string{"\x1b[A\x1b[6~\x1bx"}, "up pgdown alt+x"},
		{time.Second, []string{"\x1b[200~e4\x1b", "[201~"}, "[e4]"},
		{time.Second, []string{"\x1b", "[?62;4c", "e"}, "esc e"},
		{time.Second, []string{"\x1b[?62c", "\x1bP"}, "alt+P"},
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

func TestTheCellIsMeasuredAgainAtEachResize(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := start(t)
		for _, step := range []struct {
			window  graphics.CellSize
			answers string
			want    string
		}{
			{graphics.CellSize{Width: 7, Height: 14}, "\x1b[?62;4c", `"1;1;14;14#`},
			{graphics.CellSize{Width: 7, Height: 15}, "\x1b[6;16;8t\x1b[?62;4c", `"1;1;16;16#`},
			{graphics.CellSize{Width: 7, Height: 14}, "", graphics.AskCell},
		} {
			r.send(step.window)
			r.send(tea.WindowSizeMsg{Width: width, Height: height})
			r.input(time.Second, cmp.Or(step.answers, "e"))
			if sent, _ := r.take(); !strings.Contains(sent, step.want) {
				t.Errorf("no %q in %q", step.want, sent)
			}
		}
	})
}

type faulty struct{}

func (faulty) Draw(image.Point) *image.RGBA { panic("a fault") }

func TestEveryEndRemovesThePictures(t *testing.T) {
	for name, end := range map[string]func(*rig){
		"quit":      func(r *rig) { r.send(tea.QuitMsg{}) },
		"interrupt": func(r *rig) { r.send(tea.InterruptMsg{}) },
		"context":   func(r *rig) { r.cancel() },
		"a fault": func(r *rig) {
			r.mu.Lock()
			r.picture = faulty{}
			r.mu.Unlock()
			r.input(time.Second, "e")
		},
	} {
		synctest.Test(t, func(t *testing.T) {
			r := start(t)
			r.input(time.Second, ptytest.KittyAnswers)
			end(r)
			err := <-r.ended
			if sent, _ := r.take(); !strings.Contains(sent, "a=T") || !strings.HasSuffix(sent, "d=A,a=d\x1b\\"+wipe+leave) {
				t.Errorf("%s: it sent %q", name, sent)
			}
			if name == "a fault" && (err == nil || !strings.Contains(err.Error(), name)) {
				t.Errorf("the fault is reported as %v", err)
			}
		})
	}
}

func TestQuittingAtOnceLeavesNoAnswerForTheShell(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := start(t)
		r.send(tea.QuitMsg{})
		if sent, _ := r.take(); len(r.ended) > 0 || !strings.HasSuffix(sent, leave) {
			t.Fatalf("it has ended, or still shows %q", sent)
		}
		if r.input(time.Millisecond, ptytest.SixelAnswers); len(r.ended) == 0 {
			t.Error("it still waits")
		}
	})
}
