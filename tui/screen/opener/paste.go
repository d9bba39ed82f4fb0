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

var (
	openKey  = ui.Bind("ctrl+d", "open")
	clearKey = ui.Bind("ctrl+u", "clear")
)

// Paste takes a game or a position as text. A paste opens at once. Typing waits
// for a key, and so serves the terminals that do not mark a paste as such.
type Paste struct {
	env  *ui.Env
	text []byte
}

// NewPaste returns an empty paste box.
func NewPaste(env *ui.Env) *Paste { return &Paste{env: env} }

// RouteFor leads a FEN to the board editor, where its game can be chosen, and
// any other text to the games that it holds.
func RouteFor(pasted string) ui.Route {
	const longestFEN = 1024 // with the operations of an EPD line
	fen := text.Line(pasted[:min(len(pasted), longestFEN)])
	if setup, _, err := library.ParseFEN(rules.Games()[0], fen); err == nil && len(pasted) <= longestFEN {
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
	case ui.Is(k, openKey):
		s.env.Open(RouteFor(string(s.text)))
	case ui.Is(k, clearKey):
		s.text = nil
	case k.Type == tea.KeyBackspace:
		_, size := utf8.DecodeLastRune(s.text)
		s.text = s.text[:len(s.text)-size]
	case k.Type == tea.KeyEnter || k.Type == tea.KeyCtrlJ:
		s.text = append(s.text, '\n')
	case k.Type == tea.KeyTab:
		s.text = append(s.text, ' ')
	default:
		s.text = append(s.text, string(k.Runes)...)
	}
	return nil
}

// Draw implements ui.Screen.
func (s *Paste) Draw(c *ui.Canvas) {
	box := c.Box(c.Page("Paste a game or a position", openKey, clearKey, ui.Back), "")
	if len(s.text) == 0 {
		c.Text(box, c.Styles.Muted, "Paste a FEN, a PGN, or moves as you found them in a magazine or a forum. You can also type them.")
		return
	}
	tail := bytes.ToValidUTF8(s.text[max(len(s.text)-box.W*box.H, 0):], nil)
	lines := ui.Wrap(text.Block(string(tail))+"_", box.W)
	c.Lines(box, lines[max(len(lines)-box.H, 0):]...)
}
