package saves

import (
	"fmt"
	"iter"
	"slices"

	"errant/rules"
	"errant/saves/pgn"
)

// ErrTreeFull means that an edit would take a tree past its limits.
var ErrTreeFull = fmt.Errorf("a game holds at most 20,000 actions with its variations, nested %d deep", pgn.MaxDepth)

// A Tree is a game with its variations, to be walked and edited. Like a record,
// it holds the whole truth, and is not safe for concurrent use.
type Tree struct {
	source *Record // as it was when the tree was made
	root   *Node
	end    *Node // of the source's game
	size   int   // the nodes below the root
	cursor Cursor
}

// variations are a record's side lines. They hang from a copy of its main line,
// which is never changed, so that they can be told from those of another game
// after Record.Game has been.
type variations struct {
	start  rules.Setup
	root   *Node
	length int // of the main line that still has its variations
}

// Tree returns the game with its variations. Edits do not touch r: see [Tree.Record].
func (r *Record) Tree() *Tree {
	t := r.tree()
	t.source = r.Clone()
	return t
}

// tree is Tree for a record that does not change while the tree is in use.
func (r *Record) tree() *Tree {
	t := &Tree{source: r, root: &Node{Intro: r.Intro, endsTurn: true}}
	t.cursor.game = r.Game.Prefix(r.Game.Len())
	t.cursor.path = t.grow(t.root, t.cursor.game)
	setNotes(t.cursor.path, r.Notes)
	t.end = t.root.lineEnd()
	if r.variations.start != r.Game.Start() {
		return t
	}
	kept := r.variations.root
	for _, n := range t.cursor.path[:min(len(t.cursor.path), r.variations.length)] {
		for _, variation := range kept.children[1:] {
			n.parent.children = append(n.parent.children, variation.clone(n.parent))
			t.size += variation.count()
		}
		if kept = kept.children[0]; kept.action != n.action {
			break
		}
	}
	return t
}

// Record returns the tree as a record, whose game is the main line. A game that
// had a result keeps it, unless the main line now ends in another on the board.
func (t *Tree) Record() *Record {
	end, outcome := t.root.lineEnd(), t.source.Game.Outcome()
	r := t.source.Clone()
	r.Game = t.Game(end)
	r.Intro, r.Notes = t.root.Intro, notesOf(t.cursor.path, 0)
	r.variations = variations{r.Game.Start(), t.root.clone(nil), end.depth}
	if end != t.end {
		r.forgetEnding()
		outcome.Reason = rules.NoReason
	}
	_ = r.Game.ReplayOutcome(outcome) // it refuses no result, and one that the board overrules
	return r
}

// Root returns the node of the starting position.
func (t *Tree) Root() *Node { return t.root }

// Game returns a separate game of the actions as far as n, without a resignation
// or the like.
func (t *Tree) Game(n *Node) *rules.Game { return t.cursor.seek(n).Prefix(n.depth) }

// All visits the root and then every node, depth first, in time linear in their
// number. The game, which stands at the node, is only lent: do not keep or change it.
func (t *Tree) All() iter.Seq2[*Node, *rules.Game] {
	return func(yield func(*Node, *rules.Game) bool) {
		for stack := []*Node{t.root}; len(stack) > 0; {
			n := stack[len(stack)-1]
			if stack = stack[:len(stack)-1]; !yield(n, t.cursor.seek(n)) {
				return
			}
			for _, child := range slices.Backward(n.children) {
				stack = append(stack, child)
			}
		}
	}
}

// Add returns the node for an action after n, which it makes if there is none,
// or says why the action is not legal there. After the end of a finished game it
// opens a variation that repeats the last action, so that the game stays as played.
func (t *Tree) Add(n *Node, action rules.Action) (*Node, error) {
	game := t.cursor.seek(n)
	if err := game.Replay(action); err != nil {
		return nil, err
	}
	defer game.TakeBack(n.depth)
	action = game.Entry(n.depth).Action // in its standard form

	from := n
	if n == t.end && n != t.root && len(n.children) == 0 && n.nesting() == 0 && t.source.Game.Outcome().Over() {
		from = n.parent
		if i := slices.IndexFunc(from.children[1:], func(other *Node) bool { return other.action == n.action }); i >= 0 {
			from = from.children[1+i]
		}
	}
	isNext := func(child *Node) bool { return child.action == action && child.depth > n.depth }
	if i := slices.IndexFunc(from.children, isNext); i >= 0 {
		return from.children[i], nil
	}
	if t.size+game.Len()-from.depth > pgn.MaxActions || len(from.children) > 0 && from.nesting() >= pgn.MaxDepth {
		return nil, ErrTreeFull
	}
	return t.grow(from, game)[0].lineEnd(), nil
}

// Promote makes the variation that n is in change places with the line that it
// branches from. Edits must be undone in reverse order.
func (t *Tree) Promote(n *Node) (undo func(), err error) {
	for n.parent != nil && !n.isVariation() {
		n = n.parent
	}
	if n.parent == nil {
		return func() {}, nil
	}
	undo = t.setChildren(n.parent, append([]*Node{n}, n.siblings()...), 0)
	if n.parent.nesting()+n.parent.nestingBelow() > pgn.MaxDepth {
		undo()
		return nil, ErrTreeFull
	}
	return undo, nil
}

// Delete removes n and all that follows it. The first variation of it, if there is
// one, takes its place. Edits must be undone in reverse order.
func (t *Tree) Delete(n *Node) (undo func()) {
	if n.parent == nil {
		return t.setChildren(n, nil, t.size)
	}
	return t.setChildren(n.parent, n.siblings(), n.count())
}

func (t *Tree) setChildren(n *Node, children []*Node, removed int) (undo func()) {
	before := n.children
	n.children, t.size = children, t.size-removed
	return func() {
		// What has been added to n since is no edit to undo, and stays.
		added := slices.DeleteFunc(slices.Clone(n.children), func(child *Node) bool { return slices.Contains(before, child) })
		n.children, t.size = slices.Concat(before, added), t.size+removed
	}
}

// grow adds a new line below n, of the game's actions after n's own, and returns it.
func (t *Tree) grow(n *Node, game *rules.Game) []*Node {
	line := make([]*Node, 0, game.Len()-n.depth)
	for n.depth < game.Len() {
		entry := game.Entry(n.depth)
		next := &Node{action: entry.Action, depth: n.depth + 1, parent: n}
		next.endsTurn = entry.Action.Kind == rules.Allow || entry.Action.Kind == rules.Play && entry.Fate == rules.Played
		if isAnswer(entry.Action) {
			n.endsTurn = false // it was pending
		}
		n.children, line = append(n.children, next), append(line, next)
		n = next
	}
	t.size += len(line)
	return line
}
