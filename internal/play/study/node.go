package study

import (
	"slices"

	"errant/rules"
	"errant/saves"
)

// A node is the start of a game, or one announcement and the position after it.
type node struct {
	parent   *node
	children []*node // the first goes on with the node's line; the rest are variations

	actions   []rules.Action // one, and the answer to it if it could be blocked
	notes     [2]saves.Note  // on those actions
	own, told rules.Announcement
	ply       int // how many nodes lie above it
	taken     int // how many actions lead to it, its own included
	place     int // in the list of moves

	public *rules.View // in a game with secrets, this stands in for the actions
}

// next returns the node that goes on with the line, or nil.
func (n *node) next() *node {
	if len(n.children) == 0 {
		return nil
	}
	return n.children[0]
}

func (n *node) lineEnd() *node {
	for n.next() != nil {
		n = n.next()
	}
	return n
}

func (n *node) child(actions []rules.Action) *node {
	if i := slices.IndexFunc(n.children, func(c *node) bool { return slices.Equal(c.actions, actions) }); i >= 0 {
		return n.children[i]
	}
	return nil
}

// walk visits the line that begins with n in the order of print: each move,
// then the variations that replace it, then the next move.
func (n *node) walk(depth int, visit func(n *node, depth int)) {
	for ; n != nil; n = n.next() {
		if visit(n, depth); n == n.parent.next() {
			for _, variation := range n.parent.children[1:] {
				variation.walk(depth+1, visit)
			}
		}
	}
}
