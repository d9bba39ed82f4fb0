package review

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	judging "errant/ai/review"
	"errant/rules"
	"errant/rules/text"
	"errant/saves"
)

// glyphs are the review's signs as PGN numbers them.
var glyphs = map[string]string{"!": "$1", "!?": "$5", "?!": "$6", "?": "$2", "??": "$4"}

// moveGlyphs are PGN's assessments of a move, of which a move has at most one.
var moveGlyphs = map[string]string{"$1": "!", "$2": "?", "$3": "!!", "$4": "??", "$5": "!?", "$6": "?!"}

// reasonPattern matches the sentence of a marked turn's reason, in this release or an earlier
// one. Past its first word, the only capitals in it are those of White and Black.
const reasonPattern = `(?:A ghost|After|Allows|Does not|Ends the|Gives|Is a|Leaves|Lets|Loses|Misses|No|Opens|Puts|Steps into|Takes|The) (?:[^.A-Z]|White|Black)+\.`

// reviewComment matches what [Review.Annotate] adds to a comment.
var reviewComment = regexp.MustCompile(` ?(?:(?:An inaccuracy|A mistake|A blunder)\.(?: (?:The|Both) [^.]*knight step[^.]*\.)?(?: ` + reasonPattern + `)?|` +
	reasonPattern + `) Better was [^.]+\.` +
	`(?: With (?:White|Black)'s ghosts? on [^.]+ follows\.| The answer is [^.]+\.)?` +
	`| ?A gamble\. It wins the [^.]+\. Safer was [^.]+\.` +
	`| ?(?:The only good move|A sound sacrifice)\. [^.]+ (?:with any other move|then forces mate)\.`)

// Annotate returns the game's record with the verdicts so far as glyphs, comments
// and variations, and the accuracies as tags. The marks and comments of an earlier
// review are replaced, and the rest of the record stays. Moves in comments are in
// the given letters.
func (r *Review) Annotate(record *saves.Record, letters rules.Letters) *saves.Record {
	tree := record.Tree()
	mainLine := []*saves.Node{tree.Root()}
	for len(mainLine) <= record.Game.Len() {
		mainLine = append(mainLine, mainLine[len(mainLine)-1].Children()[0])
	}
	reviewedBefore := slices.ContainsFunc(record.Tags, isAccuracyTag)
	for _, v := range r.Verdicts() {
		turn := mainLine[v.Index+1]
		if len(mainLine) > v.Index+2 && mainLine[v.Index+2].Action().Kind == rules.Allow {
			turn = mainLine[v.Index+2] // A tree has the note of a move that could be blocked on the answer to it.
		}
		if reviewedBefore {
			removeReview(&turn.Note)
		}
		if v.IsMarked() {
			endsOpenGame := turn.Len() == record.Game.Len() && !record.Game.Outcome().Over()
			comment := annotateTurn(tree, mainLine[v.Index], v, letters, endsOpenGame)
			setGlyph(&turn.Note, glyphs[v.Sign()])
			appendSentence(&turn.Note, comment)
		}
		if v.IsPraised() {
			setGlyph(&turn.Note, glyphs[v.Sign()])
			appendSentence(&turn.Note, assess(v))
		}
		if v.Gamble.Exists() {
			setGlyph(&turn.Note, glyphs[v.Sign()])
			appendSentence(&turn.Note, "A gamble. "+v.GambleOdds()+" Safer was "+v.Before.Notation(v.Best, letters)+".")
		}
	}
	annotated := tree.Record()
	for _, side := range []rules.Color{rules.White, rules.Black} {
		if accuracy, ok := r.Accuracy(side); ok {
			name := accuracyTag(side)
			annotated.Tags = slices.DeleteFunc(annotated.Tags, func(tag saves.Tag) bool { return tag.Name == name })
			annotated.Tags = append(annotated.Tags, saves.Tag{Name: name, Value: fmt.Sprintf("%.0f", accuracy)})
		}
	}
	return annotated
}

func accuracyTag(side rules.Color) string { return side.Title() + "Accuracy" }

func isAccuracyTag(tag saves.Tag) bool {
	return tag.Name == accuracyTag(rules.White) || tag.Name == accuracyTag(rules.Black)
}

// assess names a turn's grade or merit, and gives the reason if there is one.
func assess(v judging.Verdict) string {
	return strings.TrimSpace(text.Sentence(v.Assessment()) + " " + v.Reason)
}

// annotateTurn adds a verdict's lines as variations at the node before its turn,
// and returns the comment for the turn. After the last turn of an unfinished game
// the refutation goes in the comment, since in the tree it would continue the game.
func annotateTurn(tree *saves.Tree, before *saves.Node, v judging.Verdict, letters rules.Letters, endsOpenGame bool) string {
	comment := assess(v) + " Better was " + v.Before.Notation(v.Best, letters) + "."
	refutation := strings.Join(v.RefutationNotation(letters), " ")
	game := tree.Game(before)

	// A line that assumes other ghosts than the true ones cannot be part of the game.
	if v.Placement != game.Truth().Ghosts[v.By().Other()] {
		err := game.Replay(v.Best)
		if err == nil && game.Entry(v.Index).Fate == rules.Played {
			addLine(tree, before, game, v.Index, "")
		}
		if refutation != "" {
			comment += " " + text.Sentence(v.GhostAssumption()+", "+refutation+" follows")
		}
		return comment
	}

	addLine(tree, before, v.BestGame(), 0, "")
	if !endsOpenGame {
		addLine(tree, before, v.RefutationGame(), 0, "The answer to "+v.Before.Notation(v.Played, letters)+":")
	} else if refutation != "" {
		comment += " The answer is " + refutation + "."
	}
	return comment
}

// removeReview takes an earlier review's comment and glyph out of a note. Its
// variations stay, since someone may have added to them.
func removeReview(note *saves.Note) {
	matches := reviewComment.FindAllStringIndex(note.Comment, -1)
	if len(matches) == 0 {
		return
	}
	last := matches[len(matches)-1]
	note.Comment = strings.TrimSpace(note.Comment[:last[0]] + note.Comment[last[1]:])
	marks := strings.Fields(note.Glyphs)
	for i, mark := range slices.Backward(marks) {
		if glyphs[moveGlyphs[mark]] != "" {
			note.Glyphs = strings.Join(slices.Delete(marks, i, i+1), " ")
			return
		}
	}
}

// setGlyph makes a glyph the note's only assessment of the move. One that it
// replaces is named in the comment, so that the annotator's opinion is not lost.
func setGlyph(note *saves.Note, glyph string) {
	marks := []string{glyph}
	for mark := range strings.FieldsSeq(note.Glyphs) {
		symbol, assessesMove := moveGlyphs[mark]
		switch {
		case !assessesMove:
			marks = append(marks, mark)
		case mark != glyph:
			appendSentence(note, "Marked "+symbol+" before the review.")
		}
	}
	note.Glyphs = strings.Join(marks, " ")
}

// appendSentence adds to a note's comment, after a full stop if that ends in mid-sentence.
func appendSentence(note *saves.Note, sentence string) {
	comment := strings.TrimSpace(note.Comment)
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(comment, `"')”’`))
	endsInCommand := last == ']' // such as [%eval 0.3]
	if comment != "" && !endsInCommand && !unicode.Is(unicode.Sentence_Terminal, last) {
		comment += "."
	}
	note.Comment = strings.TrimSpace(comment + " " + sentence)
}

// addLine adds a game's actions, from index from on, after a node, as far as the
// tree accepts them. The intro becomes the comment before each new variation.
func addLine(tree *saves.Tree, node *saves.Node, game *rules.Game, from int, intro string) {
	for i := from; game != nil && i < game.Len(); i++ {
		siblings := node.Children()
		next, err := tree.Add(node, game.Entry(i).Action)
		if err != nil {
			return
		}
		if len(siblings) > 0 && !slices.Contains(siblings, next) {
			next.Intro = intro
		}
		node = next
	}
}
