package entry

import (
	"errors"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"errant/rules"
	"errant/tui/internal/ui"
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

// take empties the prompt into the history.
func (p *prompt) take() string {
	line := p.text()
	p.history = append(p.history[max(len(p.history)-historyLength+1, 0):], line)
	p.clear()
	return line
}

func (p *prompt) recall(by int) {
	if p.recalled = min(max(p.recalled+by, 0), len(p.history)); p.recalled == 0 {
		p.clear()
		return
	}
	p.field.Set(p.history[len(p.history)-p.recalled])
}

func (e *Entry) typed(k tea.KeyMsg) tea.Cmd {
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

func (e *Entry) submit() tea.Cmd {
	line := e.prompt.text()
	if q := e.question; q != nil {
		if i, ok := q.match(line); ok {
			e.prompt.clear()
			return e.answer(q, i)
		}
		e.dismiss()
	}
	if command, ok := e.Command(line); ok {
		e.prompt.take()
		return e.run(command)
	}
	if q := e.Standing; q != nil {
		if i := q.matchWord(line); i >= 0 {
			e.prompt.clear()
			return e.answer(q, i)
		}
	}
	if e.locked != nil {
		e.prompt.take()
		e.Refuse(e.locked)
		return nil
	}
	e.message, e.cursorHidden = Message{}, true
	return e.read(e.prompt.take())
}

// read takes a typed move down the same path as one made on the board.
func (e *Entry) read(line string) tea.Cmd {
	if sq, ok := e.typedTarget(line); ok {
		return e.pick(sq)
	}
	if word := strings.ToLower(line); word == "reveal" || word == "claim" {
		if e.ghostSelected() {
			line += " " + e.selected.String()
		}
	}
	action, err := e.parse(line)
	switch {
	case errors.Is(err, rules.ErrNeedsPromotion):
		return e.choose(e.completions(action))
	case errors.Is(err, rules.ErrUnreadable) && len(e.suggestions(line)) > 0:
		e.Say(Error, "Did you mean "+strings.Join(e.suggestions(line), " or ")+"? Tab completes a word.")
	case err == nil || errors.Is(err, rules.ErrNeedsMove) || errors.Is(err, rules.ErrNeedsReveal):
		return e.propose(action, errors.Is(err, rules.ErrNeedsReveal))
	default:
		e.Refuse(err)
	}
	return nil
}

// typedTarget reads a bare square as where the selected piece is to go, unless
// it could be a pawn's move: notation must not change its meaning.
func (e *Entry) typedTarget(line string) (rules.Square, bool) {
	sq, ok := rules.ParseSquare(line)
	if !ok || !e.targets(e.selected).Has(sq) {
		return rules.NoSquare, false
	}
	_, err := e.parse(line)
	return sq, e.intent != justMove || errors.Is(err, rules.ErrIllegal)
}

// parse reads the next part of the turn. A whole turn replaces a drafted step.
func (e *Entry) parse(line string) (rules.Action, error) {
	action, err := e.Shown().Parse(line, e.env.Letters())
	if err != nil && e.draft != nil {
		if whole, err := e.view.Parse(line, e.env.Letters()); err == nil && whole.HasMove() {
			return whole, nil
		}
	}
	return action, err
}

// words are the commands, and those words of the rules that apply now.
func (e *Entry) words() []string {
	var words []string
	for _, command := range e.Commands {
		words = append(words, command.Word)
	}
	switch view := e.view; {
	case e.locked != nil:
	case view.Phase() == rules.BlockOffer:
		words = append(words, "block", "allow")
	case view.Ghosts(view.Turn()) != 0:
		words = append(words, "reveal", "claim")
	case view.Check(rules.Action{Kind: rules.StartEvent}) == nil:
		words = append(words, "event")
	}
	slices.Sort(words)
	return words
}

// suggestions are the words that the text is only the beginning of.
func (e *Entry) suggestions(text string) []string {
	text = strings.ToLower(text)
	return slices.DeleteFunc(e.words(), func(word string) bool {
		return text == "" || word == text || !strings.HasPrefix(word, text)
	})
}

// complete extends the text as far as all its suggestions agree.
func (e *Entry) complete() {
	words := e.suggestions(e.prompt.text())
	if len(words) == 0 {
		return
	}
	shared := words[0]
	for !strings.HasPrefix(words[len(words)-1], shared) {
		shared = shared[:len(shared)-1]
	}
	e.prompt.field.Set(shared)
}

// preview is the piece and the squares that the text typed so far points to.
func (e *Entry) preview() (from, to rules.Squares) {
	line := e.prompt.text()
	if line == "" || !e.playable() || e.question != nil {
		return 0, 0
	}
	if sq, ok := e.typedTarget(line); ok {
		return e.selected.Set(), sq.Set()
	}
	action, err := e.parse(line)
	if err != nil && !errors.Is(err, rules.ErrNeedsMove) && !errors.Is(err, rules.ErrNeedsPromotion) {
		if sq, ok := rules.ParseSquare(line); ok && e.targets(sq) != 0 {
			return sq.Set(), e.targets(sq)
		}
		return 0, 0
	}
	if action.HasStep() && e.draft == nil {
		from, to = action.Step.From.Set(), action.Step.To.Set()
	}
	if action.HasMove() {
		from, to = from.With(action.Move.From), to.With(action.Move.To)
	}
	return from, to
}
