package study

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"errant/play/compose"
	"errant/rules/text"
	"errant/saves"
	"errant/saves/pgn"
)

// moveGlyphs are the glyphs that judge a move, which has at most one of them. Any
// other glyph judges the position.
var moveGlyphs = []string{"!", "?", "!!", "??", "!?", "?!"}

// Comment returns the comment on the move shown or, at the start, on the game.
func (s *Study) Comment() string { return s.current.comment().Text }

// Symbols returns the glyphs of the move shown, as they are printed.
func (s *Study) Symbols() string { return s.current.note().Symbols() }

// comment returns the comment on the position's move. For the first move of a variation,
// that begins with the comment that introduces the variation.
func (p *position) comment() saves.Comment {
	written := [2]string{1: p.note().Comment}
	if p.node != nil && p.parent() != nil {
		written[0] = p.moveNode().Intro
	}
	if written == [2]string{} {
		return saves.Comment{}
	}
	if p.parsed == nil || p.parsed.written != written {
		p.parsed = &parsedComment{written: written, Comment: saves.ParseComment(written[0] + " " + written[1])}
	}
	return p.parsed.Comment
}

// A parsedComment saves parsing a long comment for each frame.
type parsedComment struct {
	saves.Comment
	written [2]string // the variation's introduction, and the move's own comment
}

// MaxCommentLength is the most characters that can be typed as a comment.
const MaxCommentLength = 4000

// paragraphMark is the word that begins a paragraph in a comment that is typed as one line.
const paragraphMark = " // "

// CommentLine returns the comment as one line, to be edited and given to [Study.SetComment].
func (s *Study) CommentLine() string {
	return strings.Join(s.current.comment().Paragraphs(), paragraphMark)
}

// commentCommand sets the comment to what was typed after the word, or opens the editor.
func (s *Study) commentCommand(typed string) error {
	switch {
	case typed == "" && s.EditComment != nil:
		return s.EditComment()
	case typed == "":
		return errors.New("type the text after the word, as in: comment a quiet move")
	case utf8.RuneCountInString(typed) > MaxCommentLength:
		return fmt.Errorf("a typed comment has at most %d characters", MaxCommentLength)
	case strings.EqualFold(typed, "none"):
		typed = ""
	}
	if s.Comment() != "" {
		s.Say(compose.Plain, "Undo brings the old comment back.")
	}
	s.SetComment(typed)
	return nil
}

// SetComment replaces the words of the comment on the move shown, and keeps its commands.
// [Study.CanEdit] must be true.
func (s *Study) SetComment(line string) {
	if text.Line(line) == s.CommentLine() {
		return
	}
	comment := s.current.comment()
	comment.Text = pgn.SafeComment(strings.ReplaceAll(" "+text.Line(line)+" ", paragraphMark, pgn.ParagraphBreak))
	s.storeComment(comment)
}

// storeComment replaces the whole comment on the move shown.
func (s *Study) storeComment(comment saves.Comment) {
	s.editNotes(func(move, node *saves.Node) {
		if s.current == s.root {
			node.Intro = comment.String()
		} else {
			move.Intro = "" // the new comment replaces both parts
			node.Note.Comment = comment.String()
		}
	})
}

// editNotes makes a change to the annotations of the move shown, as an edit that can be
// undone. The two nodes are the same, unless node is the answer to a pending move.
func (s *Study) editNotes(change func(move, node *saves.Node)) {
	move := s.current.moveNode()
	node := s.current.node
	oldIntro := move.Intro
	oldNote := node.Note
	change(move, node)
	s.recordEdit(func() {
		move.Intro = oldIntro
		node.Note = oldNote
	})
}

// moveGlyph returns the glyph that the record gives a move, or else the review's.
func (s *Study) moveGlyph(at *position) string {
	for symbol := range strings.FieldsSeq(at.note().Symbols()) {
		if slices.Contains(moveGlyphs, symbol) {
			return symbol
		}
	}
	if verdict := s.verdictOn(at); verdict != nil {
		return verdict.Sign()
	}
	return ""
}

// mark gives the move shown a glyph, which replaces an earlier one of the same kind: for
// the move, or for the position. "none" removes all, and "" asks the player to choose.
func (s *Study) mark(symbol string) error {
	if symbol == "" {
		question := &compose.Question{Text: "Which mark?", Advice: "type " + strings.Join(moveGlyphs, " ") + " or none"}
		for _, choice := range append(slices.Clone(moveGlyphs), "none") {
			answer := compose.Answer{Label: choice, Words: []string{choice}, Do: func() error { return s.mark(choice) }}
			question.Answers = append(question.Answers, answer)
		}
		s.Ask(question)
		return nil
	}
	var glyphs []string
	if symbol != "none" {
		glyph, known := glyphOf(symbol)
		if !known {
			return fmt.Errorf("%.20q is not a glyph: try !, ?!, +=, or a number such as $22", symbol)
		}
		isSameKind := func(old string) bool { return judgesMove(old) == judgesMove(glyph) }
		glyphs = slices.DeleteFunc(strings.Fields(s.current.note().Glyphs), isSameKind)
		glyphs = append(glyphs, glyph)
	}
	s.editNotes(func(_, node *saves.Node) { node.Note.Glyphs = strings.Join(glyphs, " ") })
	return nil
}

// glyphOf converts a typed symbol, such as "!?", to PGN's numeric form, such as "$5".
func glyphOf(symbol string) (string, bool) {
	const maxGlyph = 255 // by the PGN standard
	for number := 1; number <= maxGlyph; number++ {
		if glyph := fmt.Sprint("$", number); symbol == glyph || strings.EqualFold(symbol, saves.Note{Glyphs: glyph}.Symbols()) {
			return glyph, true
		}
	}
	return "", false
}

// judgesMove reports whether a glyph in numeric form is one of moveGlyphs.
func judgesMove(glyph string) bool {
	return slices.Contains(moveGlyphs, saves.Note{Glyphs: glyph}.Symbols())
}
