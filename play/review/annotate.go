package review

import (
	"fmt"
	"slices"
	"strings"

	"errant/ai"
	"errant/rules"
	"errant/rules/text"
	"errant/saves"
)

// glyphs are the marks as PGN numbers them.
var glyphs = [...]string{ai.Inaccuracy: "$6", ai.Mistake: "$2", ai.Blunder: "$4"}

// Annotate returns the game's record with the verdicts so far as glyphs, comments
// and variations, and the accuracies as tags. What the record had stays. Moves in
// comments are in the given letters.
func (r *Review) Annotate(record *saves.Record, letters rules.Letters) *saves.Record {
	tree := record.Tree()
	line := []*saves.Node{tree.Root()}
	for len(line) <= record.Game.Len() {
		line = append(line, line[len(line)-1].Children()[0])
	}
	for _, v := range r.Verdicts() {
		if v.Grade() != ai.Sound {
			annotate(tree, line[v.Index:], v, letters)
		}
	}
	annotated := tree.Record()
	for _, side := range []rules.Color{rules.White, rules.Black} {
		if accuracy, ok := r.Accuracy(side); ok {
			name := side.Title() + "Accuracy"
			annotated.Tags = slices.DeleteFunc(annotated.Tags, func(tag saves.Tag) bool { return tag.Name == name })
			annotated.Tags = append(annotated.Tags, saves.Tag{Name: name, Value: fmt.Sprintf("%.0f", accuracy)})
		}
	}
	return annotated
}

// annotate takes the main line from the position before a verdict's turn.
func annotate(tree *saves.Tree, line []*saves.Node, v Verdict, letters rules.Letters) {
	before, note := line[0], &line[1].Note
	if len(line) > 2 && line[2].Action().Kind == rules.Allow {
		note = &line[2].Note
	}
	comment := v.Reason + " Better was " + v.Before.Notation(v.Best, letters) + "."
	// A line that supposes other ghosts than the true ones cannot be part of the game.
	if game := tree.Game(before); v.Placement == game.Truth().Ghosts[v.By().Other()] {
		addLine(tree, before, v.BestGame(), 0, "")
		addLine(tree, before, v.RefutationGame(), 0, "The answer to "+v.Before.Notation(v.Played, letters)+":")
	} else {
		if game.Replay(v.Best) == nil && game.Entry(v.Index).Fate == rules.Played {
			addLine(tree, before, game, v.Index, "")
		}
		if refutation := Refutation(v, letters); len(refutation) > 0 {
			comment += " " + text.Sentence(Supposing(v)+", "+strings.Join(refutation, " ")+" follows")
		}
	}
	if !strings.Contains(note.Comment, v.Reason) {
		note.Comment = strings.TrimSpace(note.Comment + " " + comment)
	}
	if glyph := glyphs[v.Grade()]; !slices.Contains(strings.Fields(note.Glyphs), glyph) {
		note.Glyphs = strings.TrimSpace(note.Glyphs + " " + glyph)
	}
}

// addLine adds a game's actions, from one on, after a node, as far as the tree
// takes them. The intro goes where they part from what was there.
func addLine(tree *saves.Tree, node *saves.Node, game *rules.Game, from int, intro string) {
	for i := from; game != nil && i < game.Len(); i++ {
		known := node.Children()
		next, err := tree.Add(node, game.Entry(i).Action)
		if err != nil {
			return
		}
		if len(known) > 0 && !slices.Contains(known, next) {
			next.Intro = intro
		}
		node = next
	}
}
