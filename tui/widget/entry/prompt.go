package entry

import (
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"errant/tui/ui"
)

const (
	longestLine   = 60
	historyLength = 100
)

// The keys of the history. The arrows belong to the board.
var (
	Older = ui.Bind("ctrl+p", "earlier line")
	Newer = ui.Bind("ctrl+n", "later line")
)

type prompt struct {
	field    *ui.Field
	history  []string
	recalled int // how far back in the history the line is from
}

func newPrompt() prompt { return prompt{field: ui.NewField(longestLine)} }

func (p *prompt) text() string { return strings.TrimSpace(p.field.Value()) }

func (p *prompt) clear() {
	p.field.Set("")
	p.recalled = 0
}

func (p *prompt) recall(by int) {
	if p.recalled = min(max(p.recalled+by, 0), len(p.history)); p.recalled == 0 {
		p.clear()
		return
	}
	p.field.Set(p.history[len(p.history)-p.recalled])
}

func (e *Entry) typed(k tea.KeyMsg) error {
	switch {
	case ui.Is(k, ui.Enter):
		return e.submit()
	case ui.Is(k, ui.Next):
		e.complete()
	case ui.Is(k, Older, ui.Up):
		e.prompt.recall(1)
	case ui.Is(k, Newer, ui.Down):
		e.prompt.recall(-1)
	case ui.Is(k, ui.Space) && !e.Typing(): // left over from lifting a curtain
	default:
		e.prompt.field.Update(k)
	}
	return nil
}

// submit enters the line. An answer to a question is not worth recalling.
func (e *Entry) submit() error {
	line := e.prompt.text()
	if e.Question() == nil {
		e.prompt.history = append(e.prompt.history[max(len(e.prompt.history)-historyLength+1, 0):], line)
	}
	e.prompt.clear()
	if _, isCommand := e.Command(line); !isCommand && e.Playable() {
		e.cursorHidden = true
	}
	return e.Enter(line)
}

// complete extends the text as far as all its suggestions agree.
func (e *Entry) complete() {
	words := e.Suggestions(e.prompt.text())
	if len(words) == 0 {
		return
	}
	shared := words[0]
	for !strings.HasPrefix(words[len(words)-1], shared) {
		shared = shared[:len(shared)-1]
	}
	e.prompt.field.Set(shared)
}
