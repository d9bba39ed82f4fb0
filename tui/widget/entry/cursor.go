package entry

import (
	"cmp"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"errant/rules"
	"errant/tui/ui"
)

// cursorSquare returns the cursor's square. Until the player moves it, it is on a piece that
// may move: the one nearest to the square in front of the king's home.
func (e *Entry) cursorSquare() rules.Square {
	if e.cursor != rules.NoSquare {
		return e.cursor
	}
	home := rules.SquareAt(4, 1)
	if e.Side() == rules.Black {
		home = rules.SquareAt(4, 6)
	}
	pieces := slices.Collect(e.Pickable().All())
	if len(pieces) == 0 {
		return home
	}
	distance := func(sq rules.Square) int {
		files, ranks := sq.File()-home.File(), sq.Rank()-home.Rank()
		return files*files + ranks*ranks
	}
	return slices.MinFunc(pieces, func(a, b rules.Square) int { return distance(a) - distance(b) })
}

// ResetCursor puts the cursor back on a piece that may move. It is for a position that
// does not follow from the last.
func (e *Entry) ResetCursor() { e.cursor = rules.NoSquare }

func (e *Entry) handleCursorKey(k tea.KeyMsg) error {
	if !e.Playable() && !e.Premoving && !ui.Is(k, ui.Enter) {
		return nil // The cursor is not shown.
	}
	if e.Playable() || e.Premoving {
		e.cursor = e.cursorSquare()
	}
	e.cursorHidden = false
	forward := 1
	if e.Flipped {
		forward = -1
	}
	switch {
	case ui.Is(k, ui.Enter):
		return e.Pick(e.cursorSquare())
	case ui.Is(k, ui.Next):
		e.cycleCursor(forward)
	case ui.Is(k, ui.Previous):
		e.cycleCursor(-forward)
	default:
		e.cursor = MoveCursor(e.cursor, k, e.Flipped)
	}
	return nil
}

// MoveCursor returns the square that an arrow key leads to. At an edge the cursor stays.
func MoveCursor(from rules.Square, arrow tea.KeyMsg, flipped bool) rules.Square {
	var files, ranks int
	switch {
	case ui.Is(arrow, ui.Up):
		ranks = 1
	case ui.Is(arrow, ui.Down):
		ranks = -1
	case ui.Is(arrow, ui.Left):
		files = -1
	case ui.Is(arrow, ui.Right):
		files = 1
	}
	if flipped {
		files, ranks = -files, -ranks
	}
	if to := rules.SquareAt(from.File()+files, from.Rank()+ranks); to != rules.NoSquare {
		return to
	}
	return from
}

// cycleCursor moves the cursor to the next piece that can move or, with one selected,
// to its next target.
func (e *Entry) cycleCursor(direction int) {
	const squares = int(rules.NoSquare)
	targets, _ := e.Marks(e.Selected())
	candidates := cmp.Or(targets, e.Pickable())
	for i := 1; i <= squares; i++ {
		if sq := rules.Square(ui.Cycle(int(e.cursor), direction*i, squares)); candidates.Has(sq) {
			e.cursor = sq
			return
		}
	}
}
