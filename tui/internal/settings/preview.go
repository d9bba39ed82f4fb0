package settings

import (
	"github.com/charmbracelet/bubbles/key"

	"errant/rules"
	"errant/tui/internal/boardview"
	"errant/tui/internal/ui"
)

// page draws a title, a help line and the sample board, and returns the column to the board's left.
// Where the two do not fit side by side, a row of pieces stands in for the board.
func page(c *ui.Canvas, env *ui.Env, title string, width int, keys ...key.Binding) ui.Rect {
	const gap, leastHeight = 1, 22
	window := c.Bounds()
	room := window.W - 2 - width - gap
	if room < boardview.MinWidth {
		body := c.Page(title, keys...)
		c.Centred(body.CutBottom(2), env.Look.Tray(samplePieces()))
		return body
	}
	// The board has as much room as in a game, so the preview shows the same pieces.
	board := env.Look.Render(sampleScene(), room, window.H-6)
	body := window.Centre(width+gap+board.Width, max(board.Height+4, leastHeight))
	c.Lines(body.CutTop(2), c.Styles.Title.Render(title))
	c.Help(body.CutBottom(1), keys...)
	body.CutBottom(1)
	column := body.CutLeft(width)
	body.CutLeft(gap)
	c.Block(body, board.Lines)
	return column
}

func samplePieces() (pieces []rules.Piece) {
	for _, color := range []rules.Color{rules.White, rules.Black} {
		for _, role := range rules.Chess.Roles() {
			pieces = append(pieces, rules.Piece{Color: color, Role: role})
		}
	}
	return pieces
}

// sampleScene is an Italian opening, with White's knight picked up after ...Bc5.
func sampleScene() boardview.Scene {
	setup, _ := rules.ParseFEN(rules.Chess, "r1bqk1nr/pppp1ppp/2n5/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQK2R")
	squares := func(names ...string) (set rules.Squares) {
		for _, name := range names {
			sq, _ := rules.ParseSquare(name)
			set = set.With(sq)
		}
		return set
	}
	return boardview.Scene{
		Pieces:   setup.Board,
		Last:     squares("f8", "c5"),
		Selected: squares("f3"),
		Targets:  squares("e5", "g5", "h4", "d4", "g1"),
		Cursor:   squares("g5"),
	}
}
