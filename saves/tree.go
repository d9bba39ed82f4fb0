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
	source    *Record // as it was when the tree was made
	root      *Node
	sourceEnd *Node // the last node of the source's game
	size      int   // the number of nodes below the root
	cursor    Cursor
}

// variations are a record's side lines. They branch from a private copy of the main
// line as it was when they were read. Record.Game may be changed later, and comparing
// it with that copy shows which variations still apply.
type variations struct {
	start  rules.Setup
	root   *Node
	length int // the number of main-line actions whose variations are kept
}

// Tree returns the game with its variations. Edits do not touch r: see [Tree.Record].
func (r *Record) Tree() *Tree {
	t := r.temporaryTree()
	t.source = r.Clone()
	return t
}

// temporaryTree is Tree without the copy of r, which must not change while the tree is in use.
func (r *Record) temporaryTree() *Tree {
	t := &Tree{source: r, root: &Node{Intro: r.Intro, endsTurn: true}}
	t.cursor.game = r.Game.Prefix(r.Game.Len())
	t.cursor.path = t.addLine(t.root, t.cursor.game)
	setNotes(t.cursor.path, r.Notes)
	t.sourceEnd = t.root.lineEnd()
	if r.variations.start != r.Game.Start() {
		return t
	}
	// Copy the variations for as long as the game follows the line that they were read with.
	stored := r.variations.root
	for _, n := range t.cursor.path[:min(len(t.cursor.path), r.variations.length)] {
		for _, variation := range stored.children[1:] {
			n.parent.children = append(n.parent.children, variation.clone(n.parent))
			t.size += variation.subtreeSize()
		}
		stored = stored.children[0]
		if stored.action != n.action {
			break
		}
	}
	return t
}

// Record returns the tree as a record, whose game is the main line. A game that
// had a result keeps it, unless the main line now ends in another on the board.
func (t *Tree) Record() *Record {
	end := t.root.lineEnd()
	outcome := t.source.Game.Outcome()
	r := t.source.Clone()
	r.Game = t.Game(end)
	r.Intro = t.root.Intro
	r.Notes = notesOf(t.cursor.path, 0)
	r.variations = variations{start: r.Game.Start(), root: t.root.clone(nil), length: end.depth}
	if end != t.sourceEnd {
		r.forgetEnding()
		outcome.Reason = rules.NoReason
	}
	_ = r.Game.ReplayOutcome(outcome) // it fails for an unfinished game, or if the board overrules it
	return r
}

// Root returns the node of the starting position.
func (t *Tree) Root() *Node { return t.root }

// Game returns a separate game of the actions as far as n, without a resignation
// or the like.
func (t *Tree) Game(n *Node) *rules.Game { return t.cursor.moveTo(n).Prefix(n.depth) }

// All visits the root and then every node, depth first, in time linear in their
// number. The game ends at the node. It is the tree's own, so do not keep or change it.
func (t *Tree) All() iter.Seq2[*Node, *rules.Game] {
	return func(yield func(*Node, *rules.Game) bool) {
		stack := []*Node{t.root}
		for len(stack) > 0 {
			n := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			if !yield(n, t.cursor.moveTo(n)) {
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
	game := t.cursor.moveTo(n)
	if err := game.Replay(action); err != nil {
		return nil, err
	}
	defer game.TakeBack(n.depth)
	action = game.Entry(n.depth).Action // in its standard form

	parent := n
	if t.endsFinishedGame(n) {
		parent = n.parent
		variations := parent.children[1:]
		if i := slices.IndexFunc(variations, func(other *Node) bool { return other.action == n.action }); i >= 0 {
			parent = variations[i] // the last action has been repeated before
		}
	}
	isWanted := func(child *Node) bool { return child.action == action && child.depth > n.depth }
	if i := slices.IndexFunc(parent.children, isWanted); i >= 0 {
		return parent.children[i], nil
	}
	tooLarge := t.size+game.Len()-parent.depth > pgn.MaxActions
	tooDeep := len(parent.children) > 0 && parent.nesting() >= pgn.MaxDepth
	if tooLarge || tooDeep {
		return nil, ErrTreeFull
	}
	added := t.addLine(parent, game)
	return added[len(added)-1], nil
}

// endsFinishedGame reports whether n is the last action of a game that has a result,
// and still ends the main line.
func (t *Tree) endsFinishedGame(n *Node) bool {
	endsMainLine := n != t.root && len(n.children) == 0 && n.nesting() == 0
	return n == t.sourceEnd && endsMainLine && t.source.Game.Outcome().Over()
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
	return t.setChildren(n.parent, n.siblings(), n.subtreeSize())
}

// setChildren replaces n's children, and returns a function that undoes it. removed is
// the number of nodes that leave the tree.
func (t *Tree) setChildren(n *Node, children []*Node, removed int) (undo func()) {
	before := n.children
	n.children = children
	t.size -= removed
	return func() {
		// Children that were added to n in the meantime stay.
		added := slices.DeleteFunc(slices.Clone(n.children), func(child *Node) bool { return slices.Contains(before, child) })
		n.children = slices.Concat(before, added)
		t.size += removed
	}
}

// addLine adds a line below n, made of the game's actions after n's own, and returns its nodes.
func (t *Tree) addLine(n *Node, game *rules.Game) []*Node {
	line := make([]*Node, 0, game.Len()-n.depth)
	for n.depth < game.Len() {
		entry := game.Entry(n.depth)
		next := &Node{action: entry.Action, depth: n.depth + 1, parent: n}
		next.endsTurn = entry.Action.Kind == rules.Allow || entry.Action.Kind == rules.Play && entry.Fate == rules.Played
		if isAnswer(entry.Action) {
			n.endsTurn = false // the move was pending, so its turn goes on to the answer
		}
		n.children = append(n.children, next)
		line = append(line, next)
		n = next
	}
	t.size += len(line)
	return line
}
