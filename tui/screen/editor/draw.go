package editor

import (
	"fmt"
	"image"
	"strings"

	"errant/play/boardscene"
	"errant/play/study"
	"errant/rules"
	"errant/tui/ui"
	"errant/tui/widget/entry"
)

// Draw implements ui.Screen.
func (s *Screen) Draw(c *ui.Canvas) {
	layout := entry.Arrange(s.env)
	c.Lines(layout.Title, c.Styles.Title.Render("Board editor")+c.Styles.Muted.Render(" · "+s.Variant.Title()))

	scene := boardscene.Scene{Pieces: s.Board, Flipped: s.flipped, Cursor: s.cursor.Set()}
	if s.dragFrom != rules.NoSquare {
		scene.Selected = s.dragFrom.Set()
	}
	if s.draggedTo != nil {
		at := s.draggedTo.Sub(image.Pt(s.boardArea.X, s.boardArea.Y))
		if s.draggingFromPalette {
			scene.Carry(s.palette()[s.paletteIndex], s.board.CarriedAt(at.X, at.Y))
		} else {
			scene.Drag(s.dragFrom, s.board.CarriedAt(at.X, at.Y))
		}
	}
	s.board = s.env.Look.Render(scene, layout.Board.W, layout.Board.H)
	s.boardArea = layout.Board
	c.Board(layout.Board, s.board)

	s.drawPalette(c, &layout.Panel)
	if layout.Panel.W >= entry.WidePanel {
		s.drawOptions(c, layout.Panel)
	} else {
		s.drawShortOptions(c, layout.Panel)
	}
	s.drawValidity(c, layout.Messages)
	c.Help(layout.Prompt, ui.Enter.As("place"), ui.Delete.As("erase"), ui.UndoKey, ui.ClearBoardKey, ui.InitialPositionKey, ui.Next.As("piece"), ui.FlipKey)
	c.Help(layout.Help, ui.StartGameKey, ui.AnalyseKey, ui.ExportKey, ui.HelpText("paste a FEN to load it"), ui.Back)
}

// drawPalette shows each side's pieces above their keys, or in a narrow panel only
// the keys. It cuts those rows from the panel.
func (s *Screen) drawPalette(c *ui.Canvas, panel *ui.Rect) {
	pieces := s.palette()
	for _, first := range []int{0, len(pieces) / 2} {
		width, height := 2, 1
		if panel.W >= entry.WidePanel {
			width, height = 4, 2
		}
		row := panel.CutTop(height)
		for i := first; i < first+len(pieces)/2; i++ {
			cell := row.CutLeft(width)
			mark, style := " ", c.Styles.Muted
			if i == s.paletteIndex {
				mark, style = "▸", c.Styles.Selected
			}
			c.OnClick(cell, paletteClickedMsg(i))
			c.Lines(cell.CutBottom(1), style.Render(mark+string(pieces[i].Letter(s.env.Letters()))))
			c.Lines(cell, s.env.Look.Piece(pieces[i]))
		}
	}
	if panel.W >= entry.WidePanel {
		c.Lines(panel.CutTop(2), c.Styles.Muted.Render("Place: ")+pieces[s.paletteIndex].String())
	}
}

// drawOption draws a key and what it changes. A click on the line presses the key.
func drawOption(c *ui.Canvas, line ui.Rect, key ui.Binding, label string, available bool) {
	if !available {
		label = c.Styles.Muted.Render(label)
	}
	c.Lines(line, c.Styles.Accent.Render(key.Label())+" "+label)
	c.OnClick(line, key.Msg())
}

func (s *Screen) drawOptions(c *ui.Canvas, panel ui.Rect) {
	drawOption(c, panel.CutTop(1), ui.VariantKey, s.Variant.Title(), true)
	drawOption(c, panel.CutTop(2).Row(0), ui.TurnKey, s.Turn.Title()+" to move", true)
	allowed := s.CastlingAtHome()
	for _, castling := range castlings {
		box := "[ ] "
		if s.Castling.Has(castling.rook) {
			box = "[x] "
		}
		drawOption(c, panel.CutTop(1), castling.key, box+castling.name, allowed.Has(castling.rook))
	}
	drawOption(c, panel.CutTop(1), ui.EnPassantKey, "En passant: "+s.enPassantText("none"), len(s.enPassantSquares()) > 0)
}

func (s *Screen) drawShortOptions(c *ui.Canvas, panel ui.Rect) {
	drawOption(c, panel.CutTop(1), ui.VariantKey, "game", true)
	drawOption(c, panel.CutTop(1), ui.TurnKey, s.Turn.Title(), true)
	var line ui.Rect
	for i, castling := range castlings {
		if i%2 == 0 {
			line = panel.CutTop(1)
		}
		letter := "-"
		if s.Castling.Has(castling.rook) {
			letter = castling.letter
		}
		drawOption(c, line.CutLeft(len("1 K  ")), castling.key, letter, true)
	}
	drawOption(c, panel.CutTop(1), ui.EnPassantKey, "e.p. "+s.enPassantText("-"), true)
	drawOption(c, panel.CutTop(1), ui.ClearBoardKey, "clear", true)
	drawOption(c, panel.CutTop(1), ui.InitialPositionKey, "initial", true)
}

func (s *Screen) enPassantText(none string) string {
	if s.EnPassant == rules.NoSquare {
		return none
	}
	return s.EnPassant.String()
}

// drawValidity says whether the position can be played, and shows its FEN if there is room.
func (s *Screen) drawValidity(c *ui.Canvas, area ui.Rect) {
	replay, err := study.SetUp(s.Setup)
	message, style := "✓ Ready to play.", c.Styles.Good
	_, notes, _ := rules.ReadFEN(s.Variant, s.pastedFEN) // There are none unless a FEN was pasted.
	switch {
	case s.problem != "":
		message, style = "✗ "+s.problem, c.Styles.Error
	case err != nil:
		message, style = "✗ "+ui.Sentence(err.Error()), c.Styles.Error
	case replay.Summary().Outcome.Over():
		message, style = fmt.Sprintf("! The game is over already. %s.", replay.Summary().Outcome), c.Styles.Warning
	case len(notes) > 0:
		message, style = "! "+ui.Sentence(strings.Join(notes, "; ")), c.Styles.Warning
	}
	area.CutTop(c.Text(area, style, message))
	if lines := ui.Wrap(s.FEN(), area.W); len(lines) <= area.H {
		c.Lines(area, ui.Styled(c.Styles.Muted, lines)...)
	}
}
