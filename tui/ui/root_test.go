package ui_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"errant/tui/ui"
	"errant/tui/ui/uitest"
)

// probe is a screen that records what reaches it.
type probe struct {
	text   string
	keys   []string
	others []tea.Msg
	react  func(tea.Msg) tea.Cmd
	draw   func(*ui.Canvas)
	closed bool
}

func (*probe) Init() tea.Cmd { return nil }
func (p *probe) Close()      { p.closed = true }

func (p *probe) Update(msg tea.Msg) tea.Cmd {
	if k, ok := msg.(tea.KeyMsg); ok {
		p.keys = append(p.keys, k.String())
	} else {
		p.others = append(p.others, msg)
	}
	if p.react == nil {
		return nil
	}
	return p.react(msg)
}

func (p *probe) Draw(c *ui.Canvas) {
	c.Put(0, 0, p.text)
	if p.draw != nil {
		p.draw(c)
	}
}

func runes(text string) tea.KeyMsg { return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(text)} }

func alt(k tea.KeyMsg) tea.KeyMsg {
	k.Alt = true
	return k
}

func TestScreensGetTheKeysThatWerePressed(t *testing.T) {
	esc := ui.Key("esc")
	for name, test := range map[string]struct {
		read []tea.KeyMsg
		want string
	}{
		"fast typing":             {[]tea.KeyMsg{runes("e2e4")}, "e 2 e 4"},
		"the word up":             {[]tea.KeyMsg{runes("up")}, "u p"},
		"arrow split after Esc":   {[]tea.KeyMsg{esc, runes("[A"), runes("x")}, "esc up x"},
		"application arrow":       {[]tea.KeyMsg{esc, runes("OD")}, "esc left"},
		"arrow split after [":     {[]tea.KeyMsg{alt(runes("[")), runes("Bx")}, "down x"},
		"wheel split after Esc":   {[]tea.KeyMsg{esc, runes("[<65;10;10M"), runes("e")}, "esc e"},
		"wheel split in a number": {[]tea.KeyMsg{alt(runes("[")), runes("<65;1"), runes("0;10Me4")}, "e 4"},
		"Alt and a letter":        {[]tea.KeyMsg{alt(runes("e")), runes("4")}, "e 4"},
		"Alt and other keys":      {[]tea.KeyMsg{alt(runes("@")), alt(ui.Key("left")), alt(ui.Key("enter"))}, "@ left enter"},
		"two Escs at once":        {[]tea.KeyMsg{alt(esc)}, "esc esc"},
		"castling after Esc":      {[]tea.KeyMsg{esc, runes("O-O")}, "esc O - O"},
		"a tag after Esc":         {[]tea.KeyMsg{esc, runes("[Da")}, "esc [ D a"},
		"Page Up split after Esc": {[]tea.KeyMsg{esc, runes("[5~")}, "esc"},
		"a bracket typed":         {[]tea.KeyMsg{runes("[A")}, "[ A"},
		"a paste":                 {[]tea.KeyMsg{{Type: tea.KeyRunes, Paste: true, Runes: []rune("a\r\nb\rc")}}, "[a\nb\nc]"},
	} {
		t.Run(name, func(t *testing.T) {
			screen := &probe{}
			d := uitest.Show(t, uitest.NewEnv(), screen)
			for _, k := range test.read {
				d.Send(k)
			}
			if got := strings.Join(screen.keys, " "); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestKeysTypedAheadReachTheNextScreen(t *testing.T) {
	env, second := uitest.NewEnv(), &probe{}
	first := &probe{react: func(msg tea.Msg) tea.Cmd {
		if fmt.Sprint(msg) == "a" {
			env.Push(second)
		}
		return nil
	}}
	uitest.Show(t, env, first).Send(runes("abc"))
	if got := fmt.Sprint(first.keys, second.keys); got != "[a] [b c]" {
		t.Errorf("the screens got %s", got)
	}
}

func TestResultsGoToTheScreenThatAsked(t *testing.T) {
	env := uitest.NewEnv()
	leave := make(chan struct{})
	cover := &probe{react: func(msg tea.Msg) tea.Cmd {
		if !ui.Is(msg, ui.Back) {
			return nil
		}
		env.Pop()
		return func() tea.Msg { defer close(leave); return "for a closed screen" }
	}}
	below := &probe{react: func(msg tea.Msg) tea.Cmd {
		if !ui.Is(msg, ui.Enter) {
			return nil
		}
		env.Push(cover)
		return tea.Batch(func() tea.Msg { return "one" }, func() tea.Msg { return "two" })
	}}
	d := uitest.Show(t, env, below)
	d.Press("enter")
	d.Until("both results", func() bool {
		return slices.Contains(below.others, tea.Msg("one")) && slices.Contains(below.others, tea.Msg("two"))
	})
	d.Press("esc")
	<-leave
	d.Drain()
	if last := below.others[len(below.others)-1]; last != (ui.ShownMsg{}) || !cover.closed || len(cover.others) > 0 {
		t.Errorf("below got %v; the cover got %v, closed: %v", below.others, cover.others, cover.closed)
	}
}

func TestNothingIsDrawnBeforeTheSizeIsKnown(t *testing.T) {
	root := ui.NewRoot(uitest.NewEnv(), nil, &probe{text: "board"})
	root.Init()
	root.Update(runes("x"))
	if view := root.View(); view != "" {
		t.Errorf("the first view is %q", view)
	}
	root.Update(tea.WindowSizeMsg{})
	if view := root.View(); strings.Count(view, "\n") != 23 || !strings.Contains(view, "board") {
		t.Errorf("a terminal of no size got %q, not 24 lines", view)
	}
}

func TestASmallWindowSaysWhatItNeedsAndTakesNoInput(t *testing.T) {
	screen := &probe{text: "board"}
	d := uitest.Show(t, uitest.NewEnv(), screen)
	d.Resize(39, 16)
	d.Want("40x16", "39x16")
	d.Type("resign\n")
	d.Resize(40, 16)
	d.Want("board")
	if len(screen.keys) > 0 {
		t.Errorf("the hidden screen got %v", screen.keys)
	}
}

func TestQuittingBlanksTheView(t *testing.T) {
	d := uitest.Show(t, uitest.NewEnv(), &probe{text: "secret"})
	d.Press("ctrl+c")
	d.WantNo("secret")
	d.Until("the end", func() bool { return d.Quit })
}

// messages runs a command and all that it batches.
func messages(cmd tea.Cmd) (msgs []tea.Msg) {
	if cmd == nil {
		return nil
	}
	msg := cmd()
	batch, ok := msg.(tea.BatchMsg)
	if !ok {
		return []tea.Msg{msg}
	}
	for _, part := range batch {
		msgs = append(msgs, messages(part)...)
	}
	return msgs
}

func TestSuspendingBlanksTheViewAndResumingRevivesTheMouse(t *testing.T) {
	env := uitest.NewEnv()
	env.CanSuspend = true
	d := uitest.Show(t, env, &probe{text: "secret"})
	_, cmd := d.Root.Update(ui.Key("ctrl+z"))
	d.WantNo("secret")
	if !slices.Contains(messages(cmd), tea.Suspend()) {
		t.Error("Ctrl+Z does not suspend")
	}
	d.Send(tea.ResumeMsg{})
	d.Want("secret")
}

func TestARemoteTerminalCannotSuspend(t *testing.T) {
	env := uitest.NewEnv()
	d := uitest.Show(t, env, &probe{text: "board"})
	_, cmd := d.Root.Update(ui.Key("ctrl+z"))
	d.Want("board")
	if slices.Contains(messages(cmd), tea.Suspend()) {
		t.Error("a client can stop the server")
	}
}

func TestAPanicEndsTheProgramInOrder(t *testing.T) {
	boom := func() tea.Msg { panic("boom") }
	for name, screen := range map[string]*probe{
		"in Update":    {react: func(tea.Msg) tea.Cmd { boom(); return nil }},
		"in Draw":      {draw: func(*ui.Canvas) { boom() }},
		"in a command": {react: func(tea.Msg) tea.Cmd { return boom }},
		"in a batch":   {react: func(tea.Msg) tea.Cmd { return tea.Batch(boom, boom) }},
	} {
		t.Run(name, func(t *testing.T) {
			screen.text = "secret"
			root := ui.NewRoot(uitest.NewEnv(), nil, screen)
			_, cmd := root.Update(tea.WindowSizeMsg{Width: 80, Height: 24})
			if root.Crash() == nil {
				_, cmd = root.Update(messages(cmd)[0])
			}
			crash := root.Crash()
			if crash == nil || crash.Value != "boom" || !strings.Contains(string(crash.Stack), "root_test.go") {
				t.Fatalf("the crash is %v", crash)
			}
			if root.View() != "" || !slices.Contains(messages(cmd), tea.Quit()) {
				t.Errorf("the program goes on, showing %q", root.View())
			}
		})
	}
}
