package letters

import (
	"fmt"
	"strings"

	"errant/play/compose"
	"errant/rules"
	"errant/rules/text"
)

// A turn is an action after which the other side is to move.
type turn struct {
	rules.Entry
	lengthAfter int // the number of actions in the game, up to and including this one
}

func turnsOf(game *rules.Game) []turn {
	var turns []turn
	for i := range game.Len() {
		if entry := game.Entry(i); entry.Action.Kind == rules.Play {
			turns = append(turns, turn{Entry: entry, lengthAfter: i + 1})
		}
	}
	return turns
}

// lengthAfter returns the number of actions in a game that ends with these turns.
func lengthAfter(turns []turn) int {
	if len(turns) == 0 {
		return 0
	}
	return turns[len(turns)-1].lengthAfter
}

// commonTurns counts the turns at the start of two games that are the same.
func commonTurns(a, b []turn) int {
	n := 0
	for n < min(len(a), len(b)) && a[n].Action == b[n].Action {
		n++
	}
	return n
}

// String writes the turn as a letter does: "12... Qd7".
func (t turn) String() string {
	if t.By == rules.Black {
		return fmt.Sprintf("%d... %s", t.Number, t.Text)
	}
	return fmt.Sprintf("%d. %s", t.Number, t.Text)
}

// place says where the turn stands in its game: "Black's move 12".
func (t turn) place() string { return fmt.Sprintf("%s's move %d", t.By.Title(), t.Number) }

// moverView returns the view of the side to move.
func moverView(game *rules.Game) *rules.View { return game.View(rules.SeatOf(game.ToAct())) }

// A moveParser reads a typed move in a position.
type moveParser func(view *rules.View, typed string) (rules.Action, error)

// An ambiguousMoveError means that a typed move is legal in both of Knightmate's sets
// of piece letters, and moves a different piece in each.
type ambiguousMoveError struct {
	view     *rules.View
	readings []rules.Action
}

func (e *ambiguousMoveError) Error() string {
	var moves []string
	for _, action := range e.readings {
		move := action.Move
		moves = append(moves, fmt.Sprintf("the %s's move %s%s", e.view.At(move.From).Role, move.From, move.To))
	}
	return "it can be " + text.List(moves, "or")
}

// parseInAnyLetters reads a move in whichever set of piece letters makes it legal.
// Its error may be an *ambiguousMoveError.
func parseInAnyLetters(view *rules.View, typed string) (rules.Action, error) {
	if readings := compose.Readings(view, typed); len(readings) > 1 {
		return rules.Action{}, &ambiguousMoveError{view: view, readings: readings}
	}
	return compose.ParseInAnyLetters(view, typed, pieceLetters)
}

// playTyped plays a whole turn of a side. The word "event" may come before the move.
func (c Copy) playTyped(typed string, side rules.Color, parse moveParser) error {
	game := c.record.Game
	switch {
	case game.Outcome().Over():
		return errOver
	case game.ToAct() != side:
		return fmt.Errorf("%.40q cannot be played: it is %s's move", typed, game.ToAct().Title())
	}
	parts := []string{typed}
	if move, found := strings.CutPrefix(typed, "event"); found {
		parts = []string{"event", strings.TrimLeft(move, " ,")}
	}
	for _, part := range parts {
		action, err := parse(moverView(game), part)
		if err == nil {
			err = c.play(action)
		}
		if err != nil {
			return fmt.Errorf("%s's move %.40q: %w", side.Title(), typed, err)
		}
	}
	return nil
}
