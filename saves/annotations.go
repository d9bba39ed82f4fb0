package saves

import (
	"fmt"
	"slices"
	"strings"

	"errant/rules"
	"errant/saves/pgn"
)

// An annotationReader reads the comments of a game, and makes a tree of the variations
// among them. What is not a legal variation stays a comment.
type annotationReader struct {
	tree         *Tree // nil if no comment is in parentheses
	written      *pgn.Game
	letters      rules.Letters
	numberOffset int      // the record's move numbers minus the game's
	unwrapped    bool     // every line break in a comment ends a paragraph
	treeFull     bool     // a variation did not fit
	warnings     []string // at most one more than pgn.MaxWarnings
}

// readAnnotations gives the record its introduction, notes and variations, and the
// warnings about single lines of its text.
func (r *Record) readAnnotations(written *pgn.Game, mainLine *replayer) {
	reader := annotationReader{written: written, letters: mainLine.letters, numberOffset: mainLine.numberOffset}
	reader.unwrapped = isLichessChapter(written)
	reader.addWarnings(written.Warnings...)
	if mainLine.misnumbered != "" {
		reader.addWarnings(mainLine.misnumbered)
	}
	var line []*Node
	if slices.ContainsFunc(mainLine.annotations, annotation.hasParentheses) {
		reader.tree = r.Tree()
		line = slices.Clone(reader.tree.cursor.path)
		r.variations = variations{start: r.Game.Start(), root: reader.tree.root, length: len(line)}
	}
	for _, comment := range written.Intro.Comments {
		if _, ok := written.ParseVariation(comment); ok {
			reader.warn(comment.Line, "%s stands before the first move, so it is kept as a comment", excerpt(comment.Text))
		}
	}
	r.Intro = joinWords(strings.Join(written.Title, " "), reader.readIntro(written))
	r.Notes = reader.readLine(mainLine, line)

	if reader.treeFull {
		r.warn("some variations are kept as comments: %v", ErrTreeFull)
	}
	if len(reader.warnings) > pgn.MaxWarnings {
		reader.warnings[pgn.MaxWarnings] = "more was dropped or assumed than is listed here"
	}
	r.Reading.Warnings = append(r.Reading.Warnings, reader.warnings...)
}

func (a annotation) hasParentheses() bool {
	return slices.ContainsFunc(a.comments, func(c pgn.Comment) bool { return c.Parenthesised })
}

func (a annotation) hasCommentsOrGlyphs() bool { return len(a.comments) > 0 || a.Glyphs != "" }

func (a *annotationReader) warn(line int, format string, args ...any) {
	a.addWarnings(fmt.Sprintf("line %d: ", line) + fmt.Sprintf(format, args...))
}

func (a *annotationReader) addWarnings(warnings ...string) {
	room := pgn.MaxWarnings + 1 - len(a.warnings)
	a.warnings = append(a.warnings, warnings[:min(room, len(warnings))]...)
}

// readIntro returns what a game or a variation says before its first move, as a comment.
func (a *annotationReader) readIntro(written *pgn.Game) string {
	if len(written.Intro.Clocks) > 0 {
		a.warn(written.Line, "a clock before the first move is dropped")
	}
	symbols := Note{Glyphs: formatGlyphs(written.Intro.Glyphs)}.Symbols()
	return joinWords(symbols, a.joinComments(written.Intro.Comments))
}

// readLine adds the variations of a line that has been played to the tree, and returns
// the notes of the line's actions. The nodes are those of the same actions.
func (a *annotationReader) readLine(played *replayer, nodes []*Node) []Note {
	for _, line := range played.extraClocks {
		a.warn(line, "a second clock for one move is dropped")
	}
	var notes []Note
	for i, annotation := range played.annotations {
		var comments []pgn.Comment
		for _, comment := range annotation.comments {
			variation, isVariation := a.written.ParseVariation(comment)
			if !isVariation {
				comments = append(comments, comment)
			} else if added := a.addVariation(variation, turnAt(nodes, i)); !added {
				comments = append(comments, pgn.Comment{Text: pgn.SafeComment(comment.Text), Line: comment.Line})
			}
		}
		note := annotation.Note
		note.Comment = a.joinComments(comments)
		notes = append(notes, note)
	}
	return notes
}

// joinComments returns comments as one text that is safe to print and to write.
func (a *annotationReader) joinComments(comments []pgn.Comment) string {
	var texts []string
	for _, comment := range comments {
		if change := pgn.DescribeChange(comment.Text); change != "" {
			a.warn(comment.Line, "%s", change)
		}
		texts = append(texts, comment.Text)
	}
	joined := strings.Join(texts, " ")
	if a.unwrapped {
		joined = strings.ReplaceAll(joined, "\n", pgn.ParagraphBreak)
	}
	return pgn.SafeComment(joined)
}

// turnAt returns the whole turn that a line's i-th node is part of.
func turnAt(line []*Node, i int) []*Node {
	for !line[i].endsTurn && i+1 < len(line) {
		i++
	}
	return line[i].turn()
}

// addVariation adds a variation to the tree as an alternative to a turn, and reports
// whether it did.
func (a *annotationReader) addVariation(variation *pgn.Variation, turn []*Node) bool {
	start := turn[0].parent
	variation, played := a.playLegalPart(variation, start)
	if played == nil {
		return false
	}
	shared := sharedActions(played, turn)
	branch := turn[shared].parent
	if a.tree.size+played.game.Len()-branch.depth > pgn.MaxActions {
		a.treeFull = true
		return false
	}
	a.addWarnings(variation.Warnings...)
	own := a.tree.addLine(branch, played.game)
	own[0].Intro = a.readIntro(&variation.Game)

	notes := a.readLine(played, slices.Concat(turn[:shared], own))
	// The shared actions keep their own notes. These stand-ins only let setNotes move
	// the note of a shared move to the answer that follows it.
	standIns := make([]*Node, shared)
	for i := range standIns {
		standIns[i] = &Node{action: turn[i].action}
	}
	setNotes(append(standIns, own...), notes)
	return true
}

// playLegalPart plays a variation from a node, as far as it is legal. It returns that
// part, with the rest as a comment, and the replayer that played it. If no part can be
// kept as a variation, the replayer is nil.
func (a *annotationReader) playLegalPart(variation *pgn.Variation, start *Node) (*pgn.Variation, *replayer) {
	play := func(v *pgn.Variation) (*replayer, *stepFailure) {
		r := &replayer{game: a.tree.cursor.moveTo(start), letters: a.letters, steps: v.Steps}
		return r, r.playAll()
	}
	if variation.LooksLikeProse() {
		a.warn(variation.Line, "the remark that begins with %s is kept as a comment, and not as a variation", excerpt(variation.Steps[0].Written))
		return nil, nil
	}
	played, failure := play(variation)
	if failure != nil {
		cut, ok := variation.CutBefore(failure.index)
		if ok {
			var secondFailure *stepFailure
			played, secondFailure = play(cut)
			ok = secondFailure == nil
		}
		if !ok {
			a.warn(failure.step.Line, "a variation is kept as a comment, because of %s: %v", excerpt(failure.step.Written), failure.reason)
			return nil, nil
		}
		variation = cut
	}
	if !a.isNumberedAs(variation, played.game.Entry(start.depth)) {
		a.warn(variation.Line, "the variation that begins with %s is kept as a comment: its move number is another turn's", excerpt(variation.Steps[0].Written))
		return nil, nil
	}
	if failure != nil {
		a.warn(failure.step.Line, "a variation is kept as a comment from %s on: %v", excerpt(failure.step.Written), failure.reason)
	}
	return variation, played
}

// isNumberedAs reports whether a variation's number, if it has one, is that of the
// turn that it would replace. If not, its moves are meant for another position.
func (a *annotationReader) isNumberedAs(variation *pgn.Variation, first rules.Entry) bool {
	if !variation.Numbered {
		return true
	}
	return variation.FirstNumber == first.Number+a.numberOffset && variation.BlackFirst == (first.By == rules.Black)
}

// sharedActions counts the first actions of a turn that a variation only repeats, and so
// branches after. An action that the variation comments on is its own, and so is its last.
func sharedActions(played *replayer, turn []*Node) int {
	most := min(len(turn), played.game.Len()-played.startLen) - 1
	for i := range most {
		same := played.game.Entry(played.startLen+i).Action == turn[i].action
		commented := i < len(played.annotations) && played.annotations[i].hasCommentsOrGlyphs()
		if !same || commented && !isAnswer(turn[i+1].action) { // an answer takes over the comment of its move
			return i
		}
	}
	return most
}
