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

// Reach returns the cursor's game, once that passes through n. It may go on beyond n.
// The game is only lent: do not keep or change it.
func (c *Cursor) Reach(n *Node) *rules.Game {
	var missing []*Node
	for ; !c.passesThrough(n); n = n.parent {
		missing = append(missing, n)
	}
	if len(missing) > 0 {
		c.seek(n)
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

// seek is Reach for a game that ends at n.
func (c *Cursor) seek(n *Node) *rules.Game {
	c.Reach(n).TakeBack(n.depth)
	c.path = c.path[:n.depth]
	return c.game
}
