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
	depth    int // the number of actions from the start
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

// isVariation reports whether n is the first node of a variation.
func (n *Node) isVariation() bool {
	return n.parent != nil && (len(n.parent.children) == 0 || n.parent.children[0] != n)
}

// siblings returns the other children of n's parent.
func (n *Node) siblings() []*Node {
	return slices.DeleteFunc(slices.Clone(n.parent.children), func(child *Node) bool { return child == n })
}

// lineEnd returns the last node of n's own line.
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

// nestingBelow counts the further parentheses around the most deeply nested node below n.
func (n *Node) nestingBelow() (depth int) {
	for i, child := range n.children {
		below := child.nestingBelow()
		if i > 0 { // every child but the first is in parentheses
			below++
		}
		depth = max(depth, below)
	}
	return depth
}

// subtreeSize counts n and all the nodes below it.
func (n *Node) subtreeSize() int {
	count := 1
	for _, child := range n.children {
		count += child.subtreeSize()
	}
	return count
}

// clone copies n and all the nodes below it, for another parent.
func (n *Node) clone(parent *Node) *Node {
	clone := *n
	clone.parent = parent
	clone.children = make([]*Node, len(n.children))
	for i, child := range n.children {
		clone.children[i] = child.clone(&clone)
	}
	return &clone
}

// isAnswer reports whether an action is the opponent's answer to a move that could be blocked.
func isAnswer(a rules.Action) bool { return a.Kind == rules.Block || a.Kind == rules.Allow }

// setNotes gives the nodes of a line their notes from a record. The comment and glyphs of
// a move that could be blocked go to its answer, since each answer begins its own line.
func setNotes(line []*Node, notes []Note) {
	for i, n := range line {
		if i < len(notes) {
			n.Note = notes[i]
		}
		if i > 0 && isAnswer(n.action) {
			move := &line[i-1].Note
			gatherRemarks(&n.Note, move, &n.Note)
		}
	}
}

// notesOf is the inverse of setNotes. It leaves out the comments and glyphs of nodes whose
// depth is less than from. PGN has a place for an Intro only at the start of a variation,
// so any other is joined to its node's comment.
func notesOf(line []*Node, from int) []Note {
	notes := make([]Note, len(line))
	for i, n := range line {
		notes[i] = n.Note
		switch {
		case n.depth < from:
			notes[i].Comment, notes[i].Glyphs = "", ""
		case !n.isVariation():
			notes[i].Comment = joinWords(n.Intro, n.Note.Comment)
		}
		if i > 0 && isAnswer(n.action) {
			gatherRemarks(&notes[i-1], &notes[i-1], &notes[i])
		}
	}
	return notes
}

// gatherRemarks moves the comments and glyphs of a move and of its answer into target,
// which is one of the two. Each keeps its own clock.
func gatherRemarks(target, move, answer *Note) {
	comment := joinWords(move.Comment, answer.Comment)
	glyphs := joinWords(move.Glyphs, answer.Glyphs)
	move.Comment, move.Glyphs = "", ""
	answer.Comment, answer.Glyphs = "", ""
	target.Comment = comment
	target.Glyphs = glyphs
}

// joinWords joins two texts, either of which may be empty, with a space.
func joinWords(a, b string) string { return strings.TrimSpace(a + " " + b) }
