package study

import (
	"fmt"
	"slices"
	"strings"

	"errant/play/compose"
	"errant/rules/text"
	"errant/saves"
)

// moveGlyphs are those that judge a move, of which it has at most one. Any other
// is about the position.
var moveGlyphs = []string{"!", "?", "!!", "??", "!?", "?!"}

// Comment is what is said of the move shown or, at the start, of the game.
func (s *Study) Comment() string { return s.at.comment() }

// Symbols are the glyphs of the move shown, as they are printed.
func (s *Study) Symbols() string { return s.at.note().Symbols() }

// comment includes whatever introduces a variation.
func (s *stop) comment() string {
	if s.node == nil || s.parent == nil {
		return s.note().Comment
	}
	return strings.TrimSpace(s.move().Intro + " " + s.node.Note.Comment)
}

// SetComment replaces the comment, where [Study.CanEdit].
func (s *Study) SetComment(comment string) {
	if comment = strings.TrimSpace(text.Line(comment)); comment == s.Comment() {
		return
	}
	s.editNotes(func(move, node *saves.Node) {
		if s.at == s.root {
			node.Intro = comment
		} else {
			move.Intro, node.Note.Comment = "", comment
		}
	})
}

func (s *Study) editNotes(change func(move, node *saves.Node)) {
	move, node := s.at.move(), s.at.node
	intro, note := move.Intro, node.Note
	change(move, node)
	s.edited(func() { move.Intro, node.Note = intro, note })
}

// glyph is the record's opinion of a move, or else the review's.
func (s *Study) glyph(at *stop) string {
	for symbol := range strings.FieldsSeq(at.note().Symbols()) {
		if slices.Contains(moveGlyphs, symbol) {
			return symbol
		}
	}
	if verdict := s.verdictOn(at); verdict != nil {
		return verdict.Grade().Mark()
	}
	return ""
}

// mark gives the move a glyph in place of any of its kind, or asks which.
func (s *Study) mark(symbol string) error {
	if symbol == "" {
		question := &compose.Question{Text: "Mark the move as"}
		for _, choice := range append(slices.Clone(moveGlyphs), "none") {
			question.Answers = append(question.Answers, compose.Answer{Label: choice, Words: []string{choice}, Do: func() error { return s.mark(choice) }})
		}
		s.Ask(question)
		return nil
	}
	var glyphs []string
	if symbol != "none" {
		glyph, known := glyphOf(symbol)
		if !known {
			return fmt.Errorf("%.20q is no glyph: try !, ?!, +=, or a number such as $22", symbol)
		}
		glyphs = slices.DeleteFunc(strings.Fields(s.at.note().Glyphs), func(old string) bool { return judgesMove(old) == judgesMove(glyph) })
		glyphs = append(glyphs, glyph)
	}
	s.editNotes(func(_, node *saves.Node) { node.Note.Glyphs = strings.Join(glyphs, " ") })
	return nil
}

// glyphOf returns a printed symbol in PGN's form, such as "$5".
func glyphOf(symbol string) (string, bool) {
	for number := 1; number <= 255; number++ {
		if glyph := fmt.Sprint("$", number); symbol == glyph || strings.EqualFold(symbol, saves.Note{Glyphs: glyph}.Symbols()) {
			return glyph, true
		}
	}
	return "", false
}

func judgesMove(glyph string) bool {
	return slices.Contains(moveGlyphs, saves.Note{Glyphs: glyph}.Symbols())
}
