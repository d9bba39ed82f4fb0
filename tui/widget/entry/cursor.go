package entry

import (
	"cmp"

	tea "github.com/charmbracelet/bubbletea"

	"errant/rules"
	"errant/tui/ui"
)

// at is the cursor's square. It starts in front of the king on the near side.
func (e *Entry) at() rules.Square {
	switch {
	case e.cursor != rules.NoSquare:
		return e.cursor
	case (e.View().Turn() == rules.Black) != e.Premoving:
		return rules.SquareAt(4, 6)
	default:
		return rules.SquareAt(4, 1)
	}
}

func (e *Entry) steerCursor(k tea.KeyMsg) error {
	e.cursor, e.cursorHidden = e.at(), false
	forward := 1
	if e.Flipped {
		forward = -1
	}
	switch {
	case ui.Is(k, ui.Enter):
		return e.Pick(e.cursor)
	case ui.Is(k, ui.Next):
		e.cycle(forward)
	case ui.Is(k, ui.Previous):
		e.cycle(-forward)
	default:
		e.cursor = Slide(e.cursor, k, e.Flipped)
	}
	return nil
}

// Slide returns the square that an arrow key leads to, which at an edge is the same.
func Slide(from rules.Square, arrow tea.KeyMsg, flipped bool) rules.Square {
	step := map[tea.KeyType][2]int{tea.KeyUp: {0, 1}, tea.KeyDown: {0, -1}, tea.KeyLeft: {-1, 0}, tea.KeyRight: {1, 0}}[arrow.Type]
	if flipped {
		step = [2]int{-step[0], -step[1]}
	}
	if to := rules.SquareAt(from.File()+step[0], from.Rank()+step[1]); to != rules.NoSquare {
		return to
	}
	return from
}

// cycle moves the cursor to the next piece that can move or, with one selected,
// to its next target.
func (e *Entry) cycle(direction int) {
	const squares = int(rules.NoSquare)
	stops := cmp.Or(e.Targets(e.Selected()), e.Movable())
	for i := 1; i <= squares; i++ {
		if sq := rules.Square((int(e.cursor) + direction*i + squares) % squares); stops.Has(sq) {
			e.cursor = sq
			return
		}
	}
}
