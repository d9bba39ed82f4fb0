package settings

import (
	"slices"

	"errant/play/boardscene"
	"errant/play/library"
	"errant/rules"
	"errant/tui/ui"
)

// drawPage draws a page with the sample board, or with a row of pieces if the
// board does not fit. It returns the area that is left.
func drawPage(c *ui.Canvas, env *ui.Env, title string, width int, keys ...ui.Binding) ui.Rect {
	body, hasBoard := c.BoardPage(title, width, env.Look, sampleScene(), keys...)
	if !hasBoard {
		c.Centred(body.CutBottom(2), env.Look.PieceRow(samplePieces()))
	}
	return body
}

// samplePieces returns one piece of each kind on the sample board.
func samplePieces() (pieces []rules.Piece) {
	for _, piece := range sampleScene().Pieces {
		if piece.Role != rules.NoRole && !slices.Contains(pieces, piece) {
			pieces = append(pieces, piece)
		}
	}
	return pieces
}

// sampleScene returns an Italian Game, with White's knight selected after ...Bc5.
func sampleScene() boardscene.Scene {
	setup, _, _ := library.ParseFEN(rules.Games()[0], "r1bqk1nr/pppp1ppp/2n5/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQK2R")
	squares := func(names ...string) (set rules.Squares) {
		for _, name := range names {
			sq, _ := rules.ParseSquare(name)
			set = set.With(sq)
		}
		return set
	}
	return boardscene.Scene{
		Pieces:   setup.Board,
		Last:     squares("f8", "c5"),
		Selected: squares("f3"),
		Targets:  squares("e5", "g5", "h4", "d4", "g1"),
		Cursor:   squares("g5"),
	}
}
