package saves

import (
	"slices"
	"strings"

	"errant/rules"
)

// A Node is an action in a tree, or the root, which stands for the start.
type Node struct {
	// Note is what is said after the action. For a move that could be blocked,
	// the comment and glyphs are kept on the Allow or Block that answers it.
	Note Note
	// Intro is the comment before a variation's first action, or before the game.
	Intro string

	action   rules.Action
	endsTurn bool
	depth    int
	parent   *Node
	children []*Node
}

// Action returns what leads to the node from its parent.
func (n *Node) Action() rules.Action { return n.action }

// Len returns the number of actions from the start to the node.
func (n *Node) Len() int { return n.depth }

// Parent returns the node before n, or nil for the root.
func (n *Node) Parent() *Node { return n.parent }

// Children returns what may follow n: first the line's own next action, and then
// the variations. The slice must not be changed.
func (n *Node) Children() []*Node { return n.children }

func (n *Node) isVariation() bool {
	return n.parent != nil && (len(n.parent.children) == 0 || n.parent.children[0] != n)
}

func (n *Node) siblings() []*Node {
	return slices.DeleteFunc(slices.Clone(n.parent.children), func(child *Node) bool { return child == n })
}

func (n *Node) lineEnd() *Node {
	for len(n.children) > 0 {
		n = n.children[0]
	}
	return n
}

// turn returns the whole turn that n is part of, along n's own line.
func (n *Node) turn() []*Node {
	for !n.endsTurn && len(n.children) > 0 {
		n = n.children[0]
	}
	turn := []*Node{n}
	for ; !n.parent.endsTurn; n = n.parent {
		turn = append(turn, n.parent)
	}
	slices.Reverse(turn)
	return turn
}

// nesting counts the parentheses that PGN has around n.
func (n *Node) nesting() (depth int) {
	for ; n != nil; n = n.parent {
		if n.isVariation() {
			depth++
		}
	}
	return depth
}

// nestingBelow is how many more there are around the deepest node below n.
func (n *Node) nestingBelow() (depth int) {
	for i, child := range n.children {
		depth = max(depth, child.nestingBelow()+min(i, 1))
	}
	return depth
}

func (n *Node) count() int {
	count := 1
	for _, child := range n.children {
		count += child.count()
	}
	return count
}

func (n *Node) clone(parent *Node) *Node {
	clone := *n
	clone.parent, clone.children = parent, make([]*Node, len(n.children))
	for i, child := range n.children {
		clone.children[i] = child.clone(&clone)
	}
	return &clone
}

// setNotes gives a line the notes that a record has for it. What is said of a move
// goes to its answer, since another answer makes another line of the same move.
func setNotes(line []*Node, notes []Note) {
	for i, n := range line {
		if i < len(notes) {
			n.Note = notes[i]
		}
		if i > 0 && isAnswer(n.action) {
			move := &line[i-1].Note
			n.Note.Comment, n.Note.Glyphs = joinWords(move.Comment, n.Note.Comment), joinWords(move.Glyphs, n.Note.Glyphs)
			move.Comment, move.Glyphs = "", ""
		}
	}
}

// notesOf is the inverse of setNotes, for what is said from some depth on. Only a
// variation has a place for an introduction, so any other joins its comment.
func notesOf(line []*Node, from int) []Note {
	notes := make([]Note, len(line))
	for i, n := range line {
		switch notes[i] = n.Note; {
		case n.depth < from:
			notes[i].Comment, notes[i].Glyphs = "", ""
		case !n.isVariation():
			notes[i].Comment = joinWords(n.Intro, n.Note.Comment)
		}
		if i > 0 && isAnswer(n.action) {
			move, answer := &notes[i-1], &notes[i]
			move.Comment, move.Glyphs = joinWords(move.Comment, answer.Comment), joinWords(move.Glyphs, answer.Glyphs)
			answer.Comment, answer.Glyphs = "", ""
		}
	}
	return notes
}

func joinWords(a, b string) string { return strings.TrimSpace(a + " " + b) }
