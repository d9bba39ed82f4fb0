package entry

import (
	"cmp"

	tea "github.com/charmbracelet/bubbletea"

	"errant/rules"
	"errant/tui/ui"
)

// cursorSquare returns the cursor's square. It starts in front of the player's king.
func (e *Entry) cursorSquare() rules.Square {
	playerIsBlack := (e.View().Turn() == rules.Black) != e.Premoving // A premove is made on the opponent's turn.
	switch {
	case e.cursor != rules.NoSquare:
		return e.cursor
	case playerIsBlack:
		return rules.SquareAt(4, 6)
	default:
		return rules.SquareAt(4, 1)
	}
}

func (e *Entry) handleCursorKey(k tea.KeyMsg) error {
	e.cursor = e.cursorSquare()
	e.cursorHidden = false
	forward := 1
	if e.Flipped {
		forward = -1
	}
	switch {
	case ui.Is(k, ui.Enter):
		return e.Pick(e.cursor)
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
	candidates := cmp.Or(e.Targets(e.Selected()), e.Movable())
	for i := 1; i <= squares; i++ {
		if sq := rules.Square(ui.Cycle(int(e.cursor), direction*i, squares)); candidates.Has(sq) {
			e.cursor = sq
			return
		}
	}
}
