package entry

import (
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"errant/tui/ui"
)

const (
	maxLineLength = 60
	historyLength = 100
)

// A prompt is the line being typed, and the lines typed before.
type prompt struct {
	field    *ui.Field
	history  []string
	recalled int // how far back in the history the line is from
}

func newPrompt() prompt { return prompt{field: ui.NewField(maxLineLength)} }

func (p *prompt) text() string { return strings.TrimSpace(p.field.Value()) }

func (p *prompt) clear() {
	p.field.Set("")
	p.recalled = 0
}

// recall moves back through the history, or forward if by is negative.
func (p *prompt) recall(by int) {
	p.recalled = min(max(p.recalled+by, 0), len(p.history))
	if p.recalled == 0 {
		p.clear()
		return
	}
	p.field.Set(p.history[len(p.history)-p.recalled])
}

func (e *Entry) handlePromptKey(k tea.KeyMsg) error {
	switch {
	case ui.Is(k, ui.Enter):
		return e.submit()
	case ui.Is(k, ui.Next):
		e.complete()
	case ui.Is(k, ui.OlderLineKey, ui.Up):
		e.prompt.recall(1)
	case ui.Is(k, ui.NewerLineKey, ui.Down):
		e.prompt.recall(-1)
	case ui.Is(k, ui.Space) && !e.Typing(): // It may be left over from lifting the hot-seat curtain.
	default:
		e.prompt.field.Update(k)
	}
	return nil
}

// submit enters the line. An answer to a question is not worth recalling.
func (e *Entry) submit() error {
	line := e.prompt.text()
	if e.Question() == nil {
		e.prompt.history = append(e.prompt.history, line)
		if len(e.prompt.history) > historyLength {
			e.prompt.history = e.prompt.history[1:]
		}
	}
	e.prompt.clear()
	if _, isCommand := e.Command(line); !isCommand && e.Playable() {
		e.cursorHidden = true
	}
	return e.Enter(line)
}

// complete extends the text to the common prefix of its suggestions. They are
// sorted, so it is enough to compare the first and the last.
func (e *Entry) complete() {
	words := e.Suggestions(e.prompt.text())
	if len(words) == 0 {
		return
	}
	prefix := words[0]
	for !strings.HasPrefix(words[len(words)-1], prefix) {
		prefix = prefix[:len(prefix)-1]
	}
	e.prompt.field.Set(prefix)
}
