package saves

import (
	"slices"

	"errant/rules"
)

// A Cursor is one game that follows the nodes of a [Tree] as they are asked for. It
// replays only the actions that differ from its last line, so a walk over the tree
// plays each action once.
type Cursor struct {
	game *rules.Game
	path []*Node // the node of each of the game's actions
}

// NewCursor returns a cursor that the tree's own methods do not move.
func (t *Tree) NewCursor() *Cursor {
	return &Cursor{game: t.cursor.game.Prefix(t.cursor.game.Len()), path: slices.Clone(t.cursor.path)}
}

// Reach makes the cursor's game pass through n, and returns it. The game may go on past
// n. It is the cursor's own, so do not keep or change it.
func (c *Cursor) Reach(n *Node) *rules.Game {
	var missing []*Node // from n upwards
	for !c.passesThrough(n) {
		missing = append(missing, n)
		n = n.parent
	}
	if len(missing) > 0 {
		c.moveTo(n)
	}
	for _, next := range slices.Backward(missing) {
		_ = c.game.Replay(next.action) // it was checked when its node was made
		c.path = append(c.path, next)
	}
	return c.game
}

func (c *Cursor) passesThrough(n *Node) bool {
	return n.depth == 0 || n.depth <= len(c.path) && c.path[n.depth-1] == n
}

// moveTo is Reach for a game that ends at n.
func (c *Cursor) moveTo(n *Node) *rules.Game {
	c.Reach(n).TakeBack(n.depth)
	c.path = c.path[:n.depth]
	return c.game
}
