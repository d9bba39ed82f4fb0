package saves

import (
	"slices"
	"strings"

	"errant/rules"
	"errant/saves/pgn"
)

// A variationReader makes a tree of what a record has in parentheses. Whatever is
// not a legal variation stays a comment.
type variationReader struct {
	tree     *Tree
	written  *pgn.Game
	letters  rules.Letters
	renumber int
	full     bool // a variation did not fit
}

// readNotes gives the record the notes and variations of its main line.
func (r *Record) readNotes(written *pgn.Game, mainLine *replayer) {
	reader := variationReader{written: written, letters: mainLine.letters, renumber: mainLine.renumber}
	var line []*Node
	if slices.ContainsFunc(mainLine.said, annotation.hasParentheses) {
		reader.tree = r.Tree()
		line = slices.Clone(reader.tree.path)
		r.variations = variations{r.Game.Start(), reader.tree.root, len(line)}
	}
	r.Notes = reader.notes(mainLine.said, line)
	if reader.full {
		r.warn("some variations are kept as comments: " + ErrTreeFull.Error())
	}
}

func (a annotation) hasParentheses() bool {
	return slices.ContainsFunc(a.comments, func(c pgn.Comment) bool { return c.Parenthesised })
}

// notes adds the variations of a line, and returns the rest of what is said of it.
func (v *variationReader) notes(said []annotation, line []*Node) []Note {
	var notes []Note
	for i, a := range said {
		a.Comment = joinComments(slices.DeleteFunc(slices.Clone(a.comments), func(c pgn.Comment) bool {
			return c.Parenthesised && v.add(c, turnAt(line, i))
		}))
		notes = append(notes, a.Note)
	}
	return notes
}

// turnAt returns the whole turn that a line's i-th node is part of.
func turnAt(line []*Node, i int) []*Node {
	for !line[i].endsTurn && i+1 < len(line) {
		i++
	}
	return line[i].turn()
}

// add reads a comment as a variation of a turn, and reports whether it is one.
func (v *variationReader) add(comment pgn.Comment, turn []*Node) bool {
	written, ok := v.written.Variation(comment)
	if !ok {
		return false
	}
	start := turn[0].parent
	game := v.tree.seek(start)
	r := replayer{game: game, letters: v.letters, steps: written.Steps}
	if _, err := r.playAll(); err != nil || !v.isNumberedAs(written, game.Entry(start.depth)) {
		return false
	}

	// It branches after the actions that it repeats, unless it says more of them.
	shared := 0
	for shared < min(len(turn), game.Len()-start.depth)-1 && game.Entry(start.depth+shared).Action == turn[shared].action {
		if shared < len(r.said) && r.said[shared].hasRemarks() && !isAnswer(turn[shared+1].action) {
			break
		}
		shared++
	}
	branch := turn[shared].parent
	if v.tree.size+game.Len()-branch.depth > pgn.MaxActions {
		v.full = true
		return false
	}
	own := v.tree.grow(branch, game)
	own[0].Intro = joinWords(Note{Glyphs: formatGlyphs(written.Intro.Glyphs)}.Symbols(), joinComments(written.Intro.Comments))

	notes := v.notes(r.said, slices.Concat(turn[:shared], own))
	repeated := make([]*Node, shared) // stand-ins, which pass a move's note on to its answer
	for i := range repeated {
		repeated[i] = &Node{action: turn[i].action}
	}
	setNotes(append(repeated, own...), notes)
	return true
}

// isNumberedAs reports whether a variation's number, if it has one, is that of the
// turn that it would replace. If not, its moves are meant for another position.
func (v *variationReader) isNumberedAs(written *pgn.Game, first rules.Entry) bool {
	return written.FirstNumber == 0 || written.FirstNumber == first.Number+v.renumber && written.BlackFirst == (first.By == rules.Black)
}

func (a annotation) hasRemarks() bool { return len(a.comments) > 0 || a.Glyphs != "" }

func joinComments(comments []pgn.Comment) string {
	var texts []string
	for _, comment := range comments {
		if text := pgn.SafeComment(comment.Text); text != "" {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, " ")
}
