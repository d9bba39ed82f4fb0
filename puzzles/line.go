package puzzles

import (
	"context"
	"slices"
	"strings"

	"errant/rules"
	"errant/rules/text"
	"errant/saves"
)

// A Line is one way through a game's variations, for one side to play from memory.
type Line struct {
	repertoire *repertoire
	last       *saves.Node // the last action that the player is asked for
}

// A repertoire is a game's tree, with the side that practises it. It never changes.
type repertoire struct {
	start rules.Setup
	// playerActs is true for the nodes after which it is the player who acts.
	playerActs map[*saves.Node]bool
}

// Lines returns the lines of a game that ask something of a side, in the order in which
// they are written. The opponent plays each of its variations. So does the player, apart
// from those that are marked as bad. Where the player has a choice, the first good action
// is asked for, and any other is given away, since it could not be guessed.
func Lines(record *saves.Record, player rules.Color) []Line {
	tree := record.Tree()
	r := &repertoire{start: record.Game.Start(), playerActs: map[*saves.Node]bool{}}
	for node, game := range tree.All() {
		r.playerActs[node] = game.ToAct() == player
	}
	return r.appendLines(nil, tree.Root())
}

// appendLines appends the lines that end at a node or below it.
func (r *repertoire) appendLines(lines []Line, node *saves.Node) []Line {
	before := len(lines)
	for i, child := range node.Children() {
		if i == 0 || !r.playerActs[node] || !isMarkedBad(child) {
			lines = r.appendLines(lines, child)
		}
	}
	if len(lines) == before && r.isAsked(node) {
		lines = append(lines, Line{repertoire: r, last: node})
	}
	return lines
}

// isAsked reports whether a node is the player's first good action in its position.
func (r *repertoire) isAsked(node *saves.Node) bool {
	parent := node.Parent()
	if !r.playerActs[parent] {
		return false
	}
	first := slices.IndexFunc(parent.Children(), func(child *saves.Node) bool { return !isMarkedBad(child) })
	return first >= 0 && parent.Children()[first] == node
}

// isMarkedBad reports whether an action has the glyph ?, ?? or ?!.
func isMarkedBad(node *saves.Node) bool {
	isBad := func(symbol string) bool { return symbol == "?" || symbol == "??" || symbol == "?!" }
	return slices.ContainsFunc(strings.Fields(node.Note.Symbols()), isBad)
}

// Start begins an attempt at the line, from the start of its game.
func (l Line) Start(_ context.Context, letters rules.Letters) (*Session, error) {
	game, err := rules.NewGame(l.repertoire.start)
	if err != nil {
		return nil, err
	}
	run := &lineRun{repertoire: l.repertoire, played: game}
	comments := map[int]string{}
	for node := l.last; node.Parent() != nil; node = node.Parent() {
		run.left = append(run.left, node)
		comments[node.Len()] = shortComment(node)
	}
	slices.Reverse(run.left)
	if err := run.playOpponent(); err != nil {
		return nil, err
	}
	s := newSession(run, letters)
	s.comments = comments
	return s, nil
}

// shortComment returns as much of a node's comment as fits under a board.
func shortComment(node *saves.Node) string {
	const longest = 120
	return text.Shorten(text.Line(saves.ParseComment(node.Note.Comment).Text), longest)
}

// lineRun is the exercise of a [Line].
type lineRun struct {
	*repertoire
	played *rules.Game
	left   []*saves.Node // the first is the player's
}

func (r *lineRun) game() *rules.Game { return copyGame(r.played) }
func (r *lineRun) done() bool        { return len(r.left) == 0 }

func (r *lineRun) prompt(letters rules.Letters) string {
	view := viewToAct(r.played)
	switch {
	case r.done():
		return "That is the end of the line."
	case r.isAsked(r.left[0]):
		return "Play the chapter's " + turnWord(view) + "."
	}
	return "In this line, play " + rules.ScreenNotation(view.Notation(r.left[0].Action(), letters)) + "."
}

func (r *lineRun) rightAnswer(context.Context) (rules.Action, error) { return r.left[0].Action(), nil }

func (r *lineRun) judge(_ context.Context, action rules.Action) (judgement, error) {
	next := r.game()
	if err := next.Apply(action); err != nil {
		return judgement{}, err
	}
	action = next.Entry(r.played.Len()).Action // in its standard form
	if action == r.left[0].Action() {
		r.played = next
		r.left = r.left[1:]
		return judgement{right: true}, r.playOpponent()
	}
	word := turnWord(viewToAct(r.played))
	others := r.left[0].Parent().Children()
	i := slices.IndexFunc(others, func(other *saves.Node) bool { return other.Action() == action })
	switch {
	case i < 0:
		return judgement{text: "That is not the chapter's " + word + "."}, nil
	case isMarkedBad(others[i]):
		return judgement{text: strings.TrimSpace("The chapter marks that " + word + " as bad. " + shortComment(others[i]))}, nil
	}
	return judgement{excused: true, text: "That is in the chapter too, but this line has another " + word + "."}, nil
}

// playOpponent plays the line's actions up to the player's next.
func (r *lineRun) playOpponent() error {
	for !r.done() && !r.playerActs[r.left[0].Parent()] {
		if err := r.played.Replay(r.left[0].Action()); err != nil {
			return err
		}
		r.left = r.left[1:]
	}
	return nil
}
