package entry

import (
	"errors"
	"fmt"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"errant/rules"
	"errant/tui/internal/ui"
)

type selection struct {
	cursor, selected rules.Square
	cursorHidden     bool // while the player types or uses the mouse
	intent           intent
}

// An intent is what the selected ghost will do on arrival.
type intent int

const (
	justMove intent = iota
	moveAndClaim
	moveAndReveal
)

func noSelection() selection { return selection{cursor: rules.NoSquare, selected: rules.NoSquare} }

func (s *selection) deselect() { s.selected, s.intent = rules.NoSquare, justMove }

// at is the cursor's square. It starts in front of the king on the near side.
func (e *Entry) at() rules.Square {
	switch {
	case e.cursor != rules.NoSquare:
		return e.cursor
	case e.view.Turn() == rules.Black:
		return rules.SquareAt(4, 6)
	default:
		return rules.SquareAt(4, 1)
	}
}

func (e *Entry) steerCursor(k tea.KeyMsg) tea.Cmd {
	e.cursor, e.cursorHidden = e.at(), false
	switch {
	case ui.Is(k, ui.Enter):
		return e.pick(e.cursor)
	case ui.Is(k, ui.Next):
		e.cycle(1)
	case ui.Is(k, ui.Previous):
		e.cycle(-1)
	case ui.Is(k, ui.Up):
		e.slide(0, 1)
	case ui.Is(k, ui.Down):
		e.slide(0, -1)
	case ui.Is(k, ui.Left):
		e.slide(-1, 0)
	case ui.Is(k, ui.Right):
		e.slide(1, 0)
	}
	return nil
}

func (e *Entry) slide(right, up int) {
	if e.Flipped {
		right, up = -right, -up
	}
	if sq := rules.SquareAt(e.cursor.File()+right, e.cursor.Rank()+up); sq != rules.NoSquare {
		e.cursor = sq
	}
}

// cycle moves the cursor to the next piece that can move or, with one selected,
// to its next target.
func (e *Entry) cycle(direction int) {
	stops := e.targets(e.selected)
	if stops == 0 {
		for _, choice := range e.choices() {
			stops = stops.With(e.part(choice).From)
		}
	}
	if e.Flipped {
		direction = -direction
	}
	const squares = int(rules.NoSquare)
	for i := 1; i <= squares; i++ {
		if sq := rules.Square((int(e.cursor) + direction*i + squares) % squares); stops.Has(sq) {
			e.cursor = sq
			return
		}
	}
}

func (e *Entry) choices() []rules.Action {
	if !e.playable() {
		return nil
	}
	return e.Shown().Choices()
}

// part is the move of an action that is now being made on the board.
func (e *Entry) part(action rules.Action) rules.Move {
	if e.Shown().Phase() == rules.KnightStep {
		return action.Step
	}
	return action.Move
}

func (e *Entry) targets(from rules.Square) (targets rules.Squares) {
	if from == rules.NoSquare {
		return 0
	}
	for _, choice := range e.choices() {
		if move := e.part(choice); move.From == from && move.To != from {
			targets = targets.With(move.To)
		}
	}
	return targets
}

// pick is a click on a square, or Enter with the cursor on it.
func (e *Entry) pick(sq rules.Square) tea.Cmd {
	e.message, e.question = Message{}, nil
	if e.locked != nil {
		e.Refuse(e.locked)
		return nil
	}
	view := e.Shown()
	switch piece := view.At(sq); {
	case !e.playable():
	case sq == e.selected && e.ghostSelected():
		e.question = e.ghostOptions()
		e.question.Focus = 0
	case sq == e.selected:
		e.deselect()
	case e.targets(e.selected).Has(sq):
		return e.moveTo(sq)
	case e.owns(sq):
		// The rules read the royal piece's move onto its own rook as castling.
		if action, err := view.Parse(e.selected.String()+sq.String(), rules.EngineLetters); err == nil {
			return e.propose(action, false)
		}
		e.take(sq)
	case e.selected != rules.NoSquare:
		if err := view.Check(e.attempt(e.selected, sq)); err != nil {
			e.Refuse(err)
		}
	case piece.Role != rules.NoRole:
		e.Refuse(fmt.Errorf("that %s is %s's, and %s is to move", piece.Role, piece.Color.Title(), view.Turn().Title()))
	}
	return nil
}

func (e *Entry) owns(sq rules.Square) bool {
	piece := e.Shown().At(sq)
	return piece.Role != rules.NoRole && piece.Color == e.view.Turn()
}

// take selects an own piece. One that cannot move is selected too, so that
// trying a square gives the reason.
func (e *Entry) take(sq rules.Square) {
	e.deselect()
	e.selected = sq
	if e.targets(sq) != 0 || e.ghostSelected() {
		return
	}
	role := e.Shown().At(sq).Role
	if e.Shown().Phase() == rules.KnightStep && role != rules.Knight {
		e.deselect()
		e.Refuse(errors.New("step a knight first"))
		return
	}
	e.Say(Warning, fmt.Sprintf("The %s on %s cannot move now.", role, sq))
}

// attempt is the action of moving a piece, whether or not it is legal.
func (e *Entry) attempt(from, to rules.Square) rules.Action {
	move := rules.Move{From: from, To: to}
	switch {
	case e.Shown().Phase() == rules.KnightStep:
		return rules.Action{Step: move}
	case e.draft != nil:
		return rules.Action{Step: e.step, Move: move}
	default:
		return rules.Action{Move: move}
	}
}

func (e *Entry) moveTo(sq rules.Square) tea.Cmd {
	options := e.completions(e.attempt(e.selected, sq))
	if e.intent == justMove {
		return e.choose(options)
	}
	action := options[0]
	unasked := action.Reveals
	if e.intent == moveAndReveal {
		action.Reveals, unasked = action.Reveals.With(sq), unasked.Without(sq)
	} else {
		action.Claim = true
	}
	if err := e.Shown().Check(action); err != nil {
		e.Refuse(err)
		return nil
	}
	return e.propose(action, unasked != 0)
}

// completions are the choices that make the same step and move as a partial
// action, and differ in their promotion or the reveals that they need.
func (e *Entry) completions(partial rules.Action) []rules.Action {
	view := e.Shown()
	if partial.HasStep() && partial.HasMove() {
		if draft, err := e.view.Draft(partial.Step); err == nil {
			view = draft
		}
	}
	return slices.DeleteFunc(slices.Clone(view.Choices()), func(choice rules.Action) bool {
		choice.Move.Promotion = partial.Move.Promotion
		return choice.Step != partial.Step || choice.Move != partial.Move
	})
}
