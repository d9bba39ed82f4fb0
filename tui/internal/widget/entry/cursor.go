package entry

import (
	"cmp"

	tea "github.com/charmbracelet/bubbletea"

	"errant/rules"
	"errant/tui/internal/ui"
)

// at is the cursor's square. It starts in front of the king on the near side.
func (e *Entry) at() rules.Square {
	switch {
	case e.cursor != rules.NoSquare:
		return e.cursor
	case e.View().Turn() == rules.Black:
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
	case ui.Is(k, ui.Up):
		e.slide(0, forward)
	case ui.Is(k, ui.Down):
		e.slide(0, -forward)
	case ui.Is(k, ui.Left):
		e.slide(-forward, 0)
	case ui.Is(k, ui.Right):
		e.slide(forward, 0)
	}
	return nil
}

func (e *Entry) slide(files, ranks int) {
	if sq := rules.SquareAt(e.cursor.File()+files, e.cursor.Rank()+ranks); sq != rules.NoSquare {
		e.cursor = sq
	}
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
