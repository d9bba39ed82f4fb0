package entry

import (
	"fmt"

	tea "github.com/charmbracelet/bubbletea"

	"errant/rules"
)

func (e *Entry) ghostSelected() bool {
	return e.selected != rules.NoSquare && e.view.Ghosts(e.view.Turn()).Has(e.selected)
}

// ghostOptions lists what the selected ghost can do besides move. They show as
// soon as it is selected, and picking it again gives them the keyboard.
func (e *Entry) ghostOptions() *Question {
	sq := e.selected
	q := &Question{Text: fmt.Sprintf("Ghost on %s: pick a square, or pick it again for these.", sq), Focus: NoFocus, aboutMove: true}
	switch e.intent {
	case moveAndClaim:
		q.Text = "Pick the square to move to and claim: it takes a ghost hiding there."
	case moveAndReveal:
		q.Text = "Pick the square to move to. The ghost will be visible there."
	}
	if reveal := (rules.Action{Kind: rules.Reveal, Square: sq}); e.view.Check(reveal) == nil {
		q.Answers = append(q.Answers, Answer{Label: "Reveal", Do: func() tea.Cmd { return e.propose(reveal, false) }})
	}
	if claims := e.completions(e.attempt(sq, sq)); len(claims) > 0 {
		q.Answers = append(q.Answers, Answer{Label: "Claim " + sq.String(), Do: func() tea.Cmd { return e.choose(claims) }})
	}
	toggle := func(label string, wanted intent) Answer {
		if e.intent == wanted {
			label, wanted = "Just move", justMove
		}
		return Answer{Label: label, Do: func() tea.Cmd {
			e.intent = wanted
			return nil
		}}
	}
	q.Answers = append(q.Answers, toggle("Move+claim", moveAndClaim), toggle("Move+reveal", moveAndReveal))
	return q
}

// blockQuestion asks whether to block the move that has just passed over a ghost.
func (e *Entry) blockQuestion(offer rules.Offer) *Question {
	send := func(action rules.Action) func() tea.Cmd { return func() tea.Cmd { return e.send(action) } }
	q := &Question{
		Text:      rules.ScreenNotation(offer.Text) + " passes through your ghost. A block undoes it and reveals the ghost.",
		Focus:     NoFocus,
		Answers:   []Answer{{Label: "Allow", Do: send(rules.Action{Kind: rules.Allow})}},
		aboutMove: true,
	}
	for sq := range offer.Blocks.All() {
		q.Answers = append(q.Answers, Answer{Label: "Block on " + sq.String(), Do: send(rules.Action{Kind: rules.Block, Square: sq})})
	}
	return q
}
