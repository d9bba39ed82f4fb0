package editor

import (
	"fmt"
	"strings"

	"errant/play/study"
	"errant/rules"
	"errant/tui/ui"
	"errant/tui/widget/boardview"
	"errant/tui/widget/entry"
)

// roomy is the narrowest panel that has room for words.
const roomy = 26

// Draw implements ui.Screen.
func (s *Screen) Draw(c *ui.Canvas) {
	layout := entry.Arrange(s.env)
	c.Lines(layout.Title, c.Styles.Title.Render("Board editor")+c.Styles.Muted.Render(" · "+s.Variant.Title()))

	scene := boardview.Scene{Pieces: s.Board, Flipped: s.flipped, Cursor: s.cursor.Set()}
	if s.dragFrom != rules.NoSquare {
		scene.Selected = s.dragFrom.Set()
	}
	s.board, s.boardArea = s.env.Look.Render(scene, layout.Board.W, layout.Board.H), layout.Board
	c.Board(layout.Board, s.board)

	s.drawPalette(c, &layout.Panel)
	if layout.Panel.W >= roomy {
		s.drawOptions(c, layout.Panel)
	} else {
		s.drawShortOptions(c, layout.Panel)
	}
	s.drawVerdict(c, layout.Messages)
	c.Help(layout.Prompt, placeKey, eraseKey, undoKey, clearKey, startKey, brushKey, flipKey)
	c.Help(layout.Help, playKey, analyseKey, exportKey, ui.Tip("", "paste a FEN to load it"), ui.Back)
}

// drawPalette shows each side's pieces over their keys, or beside a narrow
// board only the keys, and takes those lines from the panel.
func (s *Screen) drawPalette(c *ui.Canvas, panel *ui.Rect) {
	pieces := s.pieces()
	for _, first := range []int{0, len(pieces) / 2} {
		width, height := 2, 1
		if panel.W >= roomy {
			width, height = 4, 2
		}
		row := panel.CutTop(height)
		for i := first; i < first+len(pieces)/2; i++ {
			cell, mark, style := row.CutLeft(width), " ", c.Styles.Muted
			if i == s.brush {
				mark, style = "▸", c.Styles.Selected
			}
			c.OnClick(cell, pickBrush(i))
			c.Lines(cell.CutBottom(1), style.Render(mark+string(pieces[i].Letter(s.env.Letters()))))
			c.Lines(cell, s.env.Look.Piece(pieces[i]))
		}
	}
	if panel.W >= roomy {
		c.Lines(panel.CutTop(2), c.Styles.Muted.Render("Place: ")+pieces[s.brush].String())
	}
}

func option(c *ui.Canvas, line ui.Rect, key, label string, available bool) {
	if !available {
		label = c.Styles.Muted.Render(label)
	}
	c.Lines(line, c.Styles.Accent.Render(key)+" "+label)
	c.OnClick(line, ui.Key(key))
}

func (s *Screen) drawOptions(c *ui.Canvas, panel ui.Rect) {
	option(c, panel.CutTop(1), "v", s.Variant.Title(), true)
	option(c, panel.CutTop(2).Row(0), "t", s.Turn.Title()+" to move", true)
	could := s.CastlingAtHome()
	for _, castling := range castlings {
		box := "[ ] "
		if s.Castling.Has(castling.rook) {
			box = "[x] "
		}
		option(c, panel.CutTop(1), castling.key, box+castling.name, could.Has(castling.rook))
	}
	option(c, panel.CutTop(1), "5", "En passant: "+s.passant("none"), len(s.couldBePassed()) > 0)
}

func (s *Screen) drawShortOptions(c *ui.Canvas, panel ui.Rect) {
	option(c, panel.CutTop(1), "v", "game", true)
	option(c, panel.CutTop(1), "t", s.Turn.Title(), true)
	var line ui.Rect
	for i, castling := range castlings {
		if i%2 == 0 {
			line = panel.CutTop(1)
		}
		letter := "-"
		if s.Castling.Has(castling.rook) {
			letter = castling.letter
		}
		option(c, line.CutLeft(5), castling.key, letter, true)
	}
	option(c, panel.CutTop(1), "5", "e.p. "+s.passant("-"), true)
	option(c, panel.CutTop(1), "c", "clear", true)
	option(c, panel.CutTop(1), "s", "start", true)
}

func (s *Screen) passant(none string) string {
	if s.EnPassant == rules.NoSquare {
		return none
	}
	return s.EnPassant.String()
}

func (s *Screen) drawVerdict(c *ui.Canvas, area ui.Rect) {
	replay, err := study.SetUp(s.Setup)
	verdict, style := "✓ Ready to play.", c.Styles.Good
	_, notes, _ := rules.ReadFEN(s.Variant, s.pasted) // there are none unless a FEN was pasted
	switch {
	case s.problem != "":
		verdict, style = "✗ "+s.problem, c.Styles.Error
	case err != nil:
		verdict, style = "✗ "+ui.Sentence(err.Error()), c.Styles.Error
	case replay.Summary().Outcome.Over():
		verdict, style = fmt.Sprintf("! The game is over already. %s.", replay.Summary().Outcome), c.Styles.Warning
	case len(notes) > 0:
		verdict, style = "! "+ui.Sentence(strings.Join(notes, "; ")), c.Styles.Warning
	}
	area.CutTop(c.Text(area, style, verdict))
	if lines := ui.Wrap(s.FEN(), area.W); len(lines) <= area.H {
		c.Lines(area, ui.Styled(c.Styles.Muted, lines)...)
	}
}
