package study

import (
	"slices"

	"errant/rules"
	"errant/saves"
)

// A Tree is a game and its variations. It is the only type here that can show
// everything, and only a game that is finished or played in the open has one.
type Tree struct {
	record *saves.Record
	root   *node
	played []*node // for each action of the record, its node

	// The nodes hold no positions. Those of one line at a time are in a game.
	game *rules.Game
	line []*node // by ply
}

// Tree returns a new tree of the game, or nil while it has secrets.
func (r *Replay) Tree() *Tree {
	if r.secret {
		return nil
	}
	game, at := r.record.Game, &node{notes: [2]saves.Note{{Comment: r.record.Intro}}}
	t := &Tree{record: r.record, root: at, game: game.Prefix(0), line: []*node{at}}
	// A game may end with a move still pending, which then was never played.
	for i := 0; i < game.Len() && game.Entry(i).Fate != rules.Pending; i = at.taken {
		actions, notes := []rules.Action{game.Entry(i).Action}, [2]saves.Note{r.record.Note(i)}
		if i+1 < game.Len() && isAnswer(game.Entry(i+1).Action) {
			actions, notes[1] = append(actions, game.Entry(i+1).Action), r.record.Note(i+1)
		}
		at, _ = t.grow(at, actions) // the same game has accepted them once
		at.notes = notes
		t.played = append(t.played, slices.Repeat([]*node{at}, len(actions))...)
	}
	return t
}

func isAnswer(a rules.Action) bool { return a.Kind == rules.Allow || a.Kind == rules.Block }

// grow gives a node a new last child.
func (t *Tree) grow(parent *node, actions []rules.Action) (*node, error) {
	t.cutAt(parent)
	for _, action := range actions {
		if err := t.game.Replay(action); err != nil {
			t.cutAt(parent)
			return nil, err
		}
	}
	n := &node{parent: parent, actions: actions, ply: parent.ply + 1, taken: t.game.Len()}
	by := t.game.Entry(parent.taken).By
	n.own, _ = t.game.SettledView(rules.SeatOf(by)).Last()
	n.told, _ = t.game.SettledView(rules.SeatOf(by.Other())).Last()
	parent.children, t.line = append(parent.children, n), append(t.line, n)
	return n, nil
}

// reach makes the game pass through a node.
func (t *Tree) reach(n *node) {
	var missing []*node
	for ; n.ply >= len(t.line) || t.line[n.ply] != n; n = n.parent {
		missing = append(missing, n)
	}
	if missing != nil {
		t.cutAt(n)
	}
	for _, n := range slices.Backward(missing) {
		for _, action := range n.actions {
			_ = t.game.Replay(action) // it was accepted when the node was made
		}
		t.line = append(t.line, n)
	}
}

// cutAt makes the game end at a node.
func (t *Tree) cutAt(n *node) {
	if t.reach(n); t.game.Len() > n.taken {
		t.game, t.line = t.game.Prefix(n.taken), t.line[:n.ply+1]
	}
}

// gameAt returns a separate game that ends at a node.
func (t *Tree) gameAt(n *node) *rules.Game {
	t.reach(n)
	// Views that are made before the copy are shared, and with them their deductions.
	t.game.ViewAt(n.taken, rules.WhiteSeat)
	t.game.ViewAt(n.taken, rules.BlackSeat)
	return t.game.Prefix(n.taken)
}

// outcome is the record's ending, at the node where its game ended.
func (t *Tree) outcome(n *node) rules.Outcome {
	if last := len(t.played) - 1; last < 0 && n == t.root || last >= 0 && n == t.played[last] {
		return t.record.Game.Outcome()
	}
	return rules.Outcome{}
}

// everything is a game's last position with all its ghosts. The referee shows
// that only once a game is over, so this ends a copy.
func everything(game *rules.Game) *rules.View {
	ended := game.Prefix(game.Len())
	_ = ended.Conclude(rules.Outcome{Result: rules.Draw}) // it may be over already
	return ended.View(rules.AllSeeing)
}
