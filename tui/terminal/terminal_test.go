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
)

// A testModel records its keys and its output, and shows a picture if it can.
type testModel struct {
	keyboard *io.PipeWriter
	messages chan any
	cancel   func()
	ended    chan error

	mu      sync.Mutex
	picture Picture
	support PictureSupport
	keys    []string
	sent    string
}

func start(t *testing.T, environ ...string) *testModel {
	input, keyboard := io.Pipe()
	ctx, cancel := context.WithCancel(t.Context())
	m := &testModel{keyboard: keyboard, messages: make(chan any), cancel: cancel, ended: make(chan error, 1), picture: solidPicture(true)}
	t.Cleanup(func() {
		keyboard.Close()
		time.Sleep(time.Second)
	})
	go func() { m.ended <- Run(ctx, m, Terminal{input, m, environ, m.messages}) }()
	m.send(tea.WindowSizeMsg{Width: width, Height: height})
	return m
}

func (*testModel) Init() tea.Cmd { return nil }
func (*testModel) View() string  { return "  text" }

func (*testModel) Window() Window { return Window{Title: "a title"} }

func (m *testModel) Lines() []Line { return []Line{{m.View()}} }

func (m *testModel) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	m.mu.Lock()
	defer m.mu.Unlock()
	switch msg := msg.(type) {
	case PictureSupport:
		m.support = msg
	case tea.KeyMsg:
		m.keys = append(m.keys, msg.String())
	case PasteTooLongMsg:
		m.keys = append(m.keys, "too-long")
	case PasteCutOffMsg:
		m.keys = append(m.keys, "cut-off")
	}
	return m, nil
}

func (m *testModel) Pictures() PictureLayer {
	m.mu.Lock()
	defer m.mu.Unlock()
	layer := PictureLayer{Wanted: m.support.Possible, Mode: m.support.Mode("auto")}
	if area := image.Rect(0, 0, 2, 1); layer.Mode.Protocol != NoPictures {
		layer.Tiles = []Tile{{Picture: m.picture, Area: area, Visible: area}}
	}
	return layer
}

func (m *testModel) Write(p []byte) (int, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.sent += string(p)
	return len(p), nil
}

// take returns what has been sent and typed since it was last called.
func (m *testModel) take() (sent string, keys []string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	sent, keys, m.sent, m.keys = m.sent, m.keys, "", nil
	return sent, keys
}

func (m *testModel) send(msg any) {
	m.messages <- msg
	time.Sleep(2 * frameDelay)
}

func (m *testModel) input(pause time.Duration, reads ...string) {
	for _, read := range reads {
		_, _ = io.WriteString(m.keyboard, read)
		time.Sleep(pause)
	}
}

func TestTheFirstFrameWaitsForNoAnswerAndNothingFollowsIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := start(t)
		if sent, _ := m.take(); !strings.Contains(sent, identityQuery) || !strings.Contains(sent, "text") {
			t.Errorf("it began with %q", sent)
		}
		time.Sleep(time.Hour)
		if sent, _ := m.take(); sent != "" {
			t.Errorf("while idle it sent %q", sent)
		}
	})
}

func TestTheTitleIsSavedSetAndRestored(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := start(t)
		m.send(tea.QuitMsg{})
		sent, _ := m.take()
		for _, want := range []string{"\x1b[22;0t", "\x1b]0;a title\x1b\\", "\x1b[23;0t"} {
			var found bool
			_, sent, found = strings.Cut(sent, want)
			if !found {
				t.Fatalf("%q is missing, or out of order", want)
			}
		}
	})
}

func TestAMultiplexerIsNotAsked(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		if sent, _ := start(t, "TERM=tmux-256color").take(); strings.Contains(sent, CellSizeQuery) {
			t.Errorf("it sent %q", sent)
		}
	})
}

func TestAReplyIsNeverTakenForTyping(t *testing.T) {
	const answers = ptytest.KittyAnswers
	splits := [][]string{strings.Split("e"+answers+"\r", "")}
	for at := range len(answers) {
		splits = append(splits, []string{"e" + answers[:at], answers[at:] + "\r"})
	}
	for _, reads := range splits {
		for _, pause := range []time.Duration{escTimeout / 2, time.Minute} {
			// A lone Esc cannot be held for ever, so it alone comes through.
			if pause > escTimeout && strings.HasSuffix(reads[0], "\x1b") || pause > escTimeout && len(reads) > 2 {
				continue
			}
			synctest.Test(t, func(t *testing.T) {
				m := start(t)
				time.Sleep(time.Hour)
				m.input(pause, reads...)
				if sent, keys := m.take(); !slices.Equal(keys, []string{"e", "enter"}) || !strings.Contains(sent, "a=T") {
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
		{escTimeout / 2, []string{"\x1b", "q"}, "esc q"},
		{time.Second, []string{"\x1b", "\x1b", "P", "_"}, "esc esc P _"},
		{time.Second, []string{"\x1b[A\x1b[6~\x1bx"}, "up pgdown alt+x"},
		{time.Second, []string{"\x1b[200~e4\x1b", "[201~"}, "[e4]"},
		{time.Second, []string{"\x1b", "[?62;4c", "e"}, "esc e"},
		{time.Second, []string{"\x1b[?62c", "\x1b[?62c", "\x1bP"}, "alt+P"},
		{time.Second, []string{"\x1b[?62c", "\x1b[?62c", "\x1b", "_Go"}, "esc _Go"},
	} {
		synctest.Test(t, func(t *testing.T) {
			m := start(t)
			m.input(test.pause, test.reads...)
			if _, keys := m.take(); strings.Join(keys, " ") != test.want {
				t.Errorf("%q was typed as %q, want %q", test.reads, keys, test.want)
			}
		})
	}
}

func TestTheCellIsMeasuredAgainAtEachResize(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := start(t)
		for _, step := range []struct {
			window  CellSize
			answers string
			want    string
		}{
			{CellSize{Width: 7, Height: 14}, "\x1b[?62;4c\x1b[?62;4c", `"1;1;14;14#`},
			{CellSize{Width: 7, Height: 15}, "\x1b[6;16;8t\x1b[?62;4c", `"1;1;16;16#`},
			{CellSize{Width: 7, Height: 14}, "", CellSizeQuery},
		} {
			m.send(step.window)
			m.send(tea.WindowSizeMsg{Width: width, Height: height})
			m.input(time.Second, cmp.Or(step.answers, "e"))
			if sent, _ := m.take(); !strings.Contains(sent, step.want) {
				t.Errorf("no %q in %q", step.want, sent)
			}
		}
	})
}

type panickingPicture struct{}

func (panickingPicture) Draw(image.Point) *image.RGBA { panic("a fault") }

func TestEveryEndRemovesThePictures(t *testing.T) {
	for name, end := range map[string]func(*testModel){
		"quit":      func(m *testModel) { m.send(tea.QuitMsg{}) },
		"interrupt": func(m *testModel) { m.send(tea.InterruptMsg{}) },
		"context":   func(m *testModel) { m.cancel() },
		"a fault": func(m *testModel) {
			m.mu.Lock()
			m.picture = panickingPicture{}
			m.mu.Unlock()
			m.input(time.Second, "e")
		},
	} {
		synctest.Test(t, func(t *testing.T) {
			m := start(t)
			m.input(time.Second, ptytest.KittyAnswers)
			end(m)
			err := <-m.ended
			if sent, _ := m.take(); !strings.Contains(sent, "a=T") || !strings.HasSuffix(sent, "d=A,a=d\x1b\\"+eraseScreen+leaveFullScreen) {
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
		m := start(t)
		m.send(tea.QuitMsg{})
		if sent, _ := m.take(); len(m.ended) > 0 || !strings.HasSuffix(sent, leaveFullScreen) {
			t.Fatalf("it has ended, or still shows %q", sent)
		}
		m.input(time.Millisecond, ptytest.SixelAnswers)
		if len(m.ended) == 0 {
			t.Error("it still waits")
		}
	})
}

// A multiplexer reached over SSH has no variable that gives it away.
func TestKittysQueryIsSentOnlyOnceNoMultiplexerHasReplied(t *testing.T) {
	for replies, wantQuery := range map[string]bool{
		"": false,
		"\x1bP>|tmux 3.3a\x1b\\\x1b[>84;0;0c\x1b[?1;2c":        false,
		"\x1b[>84;0;0c\x1b[?1;2c":                              false, // old tmux
		"\x1b[>83;40900;0c\x1b[?1;2c":                          false, // GNU Screen
		"\x1bP>|kitty(0.26.5)\x1b\\\x1b[>1;4000;26c\x1b[?62;c": true,
		"\x1b[?62;c": true,
	} {
		synctest.Test(t, func(t *testing.T) {
			m := start(t, "TERM=xterm-256color")
			m.input(time.Second, replies)
			sent, keys := m.take()
			if strings.Contains(sent, "\x1b_G") != wantQuery || len(keys) > 0 {
				t.Fatalf("after %q it sent %q and typed %q", replies, sent, keys)
			}
			if !wantQuery {
				return
			}
			if _, after, _ := strings.Cut(sent, kittyQuery); !strings.Contains(after, eraseScreen) || !strings.Contains(after, "text") {
				t.Errorf("a printed query would stay on the screen: %q", after)
			}
			m.input(time.Second, "\x1b_Gi=31;OK\x1b\\\x1b[?62;c")
			if sent, _ := m.take(); !strings.Contains(sent, "a=T") || strings.Contains(sent, kittyQuery) {
				t.Errorf("after the second reply it sent %q", sent)
			}
		})
	}
}

func TestAFocusEventIsSeenAmongOtherInput(t *testing.T) {
	const click = "\x1b[<0;1;1M\x1b[<0;1;1m"
	for _, test := range []struct {
		reads []string
		keys  string
	}{
		{[]string{"\x1b[I"}, ""},
		{[]string{"\x1b[I" + click}, ""},
		{[]string{"\x1b[O\x1b[Ie"}, "e"},
		{[]string{"e\x1b[", "I\r"}, "e enter"},
		{[]string{"\x1b", "[Ie"}, "esc e"},
	} {
		synctest.Test(t, func(t *testing.T) {
			m := start(t)
			m.input(time.Second, ptytest.SixelAnswers, ptytest.SixelAnswers)
			m.take()
			m.input(time.Second, test.reads...)
			if sent, keys := m.take(); !strings.Contains(sent, "\x1bP0;1q") || strings.Join(keys, " ") != test.keys {
				t.Errorf("%q was typed as %q, and brought %q", test.reads, keys, sent)
			}
		})
	}
}
