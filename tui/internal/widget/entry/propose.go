package entry

import (
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"errant/rules"
)

// choose narrows the ways to make one move down to one, by asking.
func (e *Entry) choose(options []rules.Action) tea.Cmd {
	if len(options) == 0 {
		return nil
	}
	first := options[0]
	if slices.ContainsFunc(options, func(a rules.Action) bool { return a.Move != first.Move }) {
		e.askPromotion(options)
		return nil
	}
	if first.Reveals != 0 {
		e.askReveal(options...)
		return nil
	}
	return e.propose(first, false)
}

// propose is where typing, cursor and mouse meet: the action is drafted, or
// questioned, or made.
func (e *Entry) propose(action rules.Action, needsReveal bool) tea.Cmd {
	view := e.view
	switch threat := view.Threat(); {
	case needsReveal:
		e.askReveal(action)
	case action.HasStep() && !action.HasMove():
		e.draftStep(action)
	case action.HasMove() && threat.GhostCheck && action.Move.From != threat.King:
		text := fmt.Sprintf("%s is a guess. Unless it takes the checking ghost, you lose at once.", e.notation(action))
		e.askAbout(action.Move, Confirm(text, "Guess", func() tea.Cmd { return e.finish(action) }))
	default:
		return e.finish(action)
	}
	return nil
}

func (e *Entry) draftStep(action rules.Action) {
	draft, err := e.view.Draft(action.Step)
	if err != nil {
		e.Refuse(err)
		return
	}
	e.deselect()
	if outcome := draft.Outcome(); outcome.Over() {
		text := fmt.Sprintf("%s leaves you no move: stalemate, a draw.", e.notation(action))
		if outcome.Result != rules.Draw {
			text = fmt.Sprintf("%s leaves you no move: checkmate, and you lose.", e.notation(action))
		}
		e.askAbout(action.Step, Confirm(text, "Play it", func() tea.Cmd { return e.finish(action) }))
		return
	}
	e.draft, e.step = draft, action.Step
}

func (e *Entry) finish(action rules.Action) tea.Cmd {
	if e.SharedMouse && e.pointer.telling && action.Kind == rules.Play {
		e.askAbout(action.Move, &Question{
			Text:    e.notation(action) + " is ready. Click Done, so the pointer leaves the board.",
			Focus:   NoFocus,
			Answers: []Answer{{Label: "Done", Do: func() tea.Cmd { return e.send(action) }}, {Label: "Cancel"}},
		})
		return nil
	}
	return e.send(action)
}

func (e *Entry) send(action rules.Action) tea.Cmd {
	e.deselect()
	e.draft, e.pointer.telling = nil, false
	return e.act(action)
}

func (e *Entry) askPromotion(options []rules.Action) {
	q := &Question{Text: fmt.Sprintf("Promote on %s to:", options[0].Move.To)}
	for _, role := range e.view.Variant().Promotions() {
		ways := slices.DeleteFunc(slices.Clone(options), func(a rules.Action) bool { return a.Move.Promotion != role })
		if len(ways) == 0 {
			continue
		}
		letters := string([]byte{role.Letter(rules.EngineLetters), ' ', role.Letter(rules.InventorLetters)})
		q.Answers = append(q.Answers, Answer{
			Label: role.String(),
			Piece: rules.Piece{Color: e.view.Turn(), Role: role},
			Words: strings.Fields(letters),
			Do:    func() tea.Cmd { return e.choose(ways) },
		})
	}
	e.askAbout(options[0].Move, q)
}

func (e *Entry) askReveal(options ...rules.Action) {
	move, _, _ := strings.Cut(e.notation(options[0]), ",")
	q := &Question{Text: move + " is legal only if you reveal a ghost to shield your king."}
	for i, action := range options {
		answer := Answer{Label: "Reveal " + squareList(action.Reveals), Do: func() tea.Cmd { return e.propose(action, false) }}
		if i == 0 {
			answer.Words = Yes
		}
		q.Answers = append(q.Answers, answer)
	}
	q.Answers = append(q.Answers, Answer{Label: "Cancel", Words: No})
	e.askAbout(options[0].Move, q)
}

func (e *Entry) askAbout(move rules.Move, q *Question) {
	q.aboutMove, q.about = true, move
	e.Ask(q)
}

func (e *Entry) notation(action rules.Action) string {
	return rules.ScreenNotation(e.view.Notation(action, e.env.Letters()))
}

func squareList(squares rules.Squares) string {
	var names []string
	for sq := range squares.All() {
		names = append(names, sq.String())
	}
	return strings.Join(names, " and ")
}
