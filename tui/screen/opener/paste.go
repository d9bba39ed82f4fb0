package opener

import (
	"bytes"
	"unicode/utf8"

	tea "github.com/charmbracelet/bubbletea"

	"errant/play/library"
	"errant/rules"
	"errant/rules/text"
	"errant/tui/ui"
)

// Paste is the screen that takes a game or a position as text. A paste opens at
// once. Typed text waits for Ctrl+D, which also serves terminals that do not mark a paste.
type Paste struct {
	env  *ui.Env
	text []byte
}

// NewPaste returns an empty paste box.
func NewPaste(env *ui.Env) *Paste { return &Paste{env: env} }

// RouteFor returns the screen for pasted text: the board editor for a FEN, since
// its variant can be chosen there, and otherwise the games that the text holds.
func RouteFor(pasted string) ui.Route {
	const maxFENLength = 1024 // enough for the operations of an EPD line
	fen := text.Line(pasted[:min(len(pasted), maxFENLength)])
	if setup, _, err := library.ParseFEN(rules.Games()[0], fen); err == nil && len(pasted) <= maxFENLength {
		return ui.Edit{Setup: setup, FEN: fen}
	}
	return ui.OpenFile{Text: append([]byte{}, pasted...)}
}

// Update implements ui.Screen.
func (s *Paste) Update(msg tea.Msg) tea.Cmd {
	k, ok := msg.(tea.KeyMsg)
	switch {
	case !ok:
	case ui.Is(k, ui.Back):
		s.env.Pop()
	case k.Paste:
		s.text = []byte(string(k.Runes))
		s.env.Open(RouteFor(string(s.text)))
	case ui.Is(k, ui.TypeGameKey):
		s.env.Open(RouteFor(string(s.text)))
	case ui.Is(k, ui.ClearLineKey):
		s.text = nil
	case ui.Is(k, ui.Backspace):
		_, size := utf8.DecodeLastRune(s.text)
		s.text = s.text[:len(s.text)-size]
	case ui.Is(k, ui.Enter, ui.NewLineKey):
		s.text = append(s.text, '\n')
	case ui.Is(k, ui.Next):
		s.text = append(s.text, ' ')
	default:
		s.text = append(s.text, string(k.Runes)...)
	}
	return nil
}

// Draw implements ui.Screen.
func (s *Paste) Draw(c *ui.Canvas) {
	box := c.Box(c.Page("Paste a game or a position", ui.TypeGameKey, ui.ClearLineKey, ui.Back), "")
	if len(s.text) == 0 {
		c.Text(box, c.Styles.Muted, "Paste a FEN, a PGN, or moves as you found them in a magazine or a forum. You can also type them.")
		return
	}
	// Only the end of the text is shown.
	tail := bytes.ToValidUTF8(s.text[max(len(s.text)-box.W*box.H, 0):], nil)
	lines := ui.Wrap(text.Block(string(tail))+"_", box.W)
	c.Lines(box, lines[max(len(lines)-box.H, 0):]...)
}
