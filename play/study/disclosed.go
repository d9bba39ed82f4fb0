package study

import (
	"errant/rules"
	"errant/saves"
)

// A Disclosed is a game with nothing left to hide, and its variations. It is the only
// type here that can show every ghost, and only a game that is finished, or has no
// hidden moves, is made into one.
type Disclosed struct {
	tree *saves.Tree
	// positions has an entry for every node of the tree. It is nil for a pending move,
	// which is shown only together with its answer.
	positions map[*saves.Node]*position
	root      *position
	outcome   rules.Outcome // as the record gives it
	end       *position     // where the game reached that outcome

	// cursor follows the position that is shown. It is separate from the tree's own,
	// which every save moves, so that its views keep what they have deduced about ghosts.
	cursor *saves.Cursor
	// saved is the tree as a record, for the file alone to use. It is nil once the tree has changed.
	saved *saves.Record
}

func disclose(record *saves.Record) *Disclosed {
	tree := record.Tree()
	d := &Disclosed{
		tree:      tree,
		positions: map[*saves.Node]*position{},
		outcome:   record.Game.Outcome(),
		cursor:    tree.NewCursor(),
	}
	for node, game := range tree.All() {
		d.positions[node] = d.newPosition(node, game)
	}
	d.root = d.positions[tree.Root()]
	d.end = d.root.lineEnd()
	return d
}

// setTags changes tags of the game, and returns a function that undoes that.
func (d *Disclosed) setTags(tags ...saves.Tag) (undo func(), err error) {
	// Once a game has a name only its tag turns the board, so write down which way that is now.
	if source := d.tree.Source(); source.Tag(saves.TagOrientation) == "" {
		side := Orientation(source.Players, source.Chapter())
		tags = append([]saves.Tag{{Name: saves.TagOrientation, Value: side.String()}}, tags...)
	}
	undoTags, err := d.tree.SetTags(tags...)
	if err != nil {
		return nil, err
	}
	oldOutcome, oldEnd := d.outcome, d.end
	d.saved = nil
	if outcome := d.tree.Source().Game.Outcome(); outcome != d.outcome {
		d.outcome, d.end = outcome, d.root.lineEnd()
	}
	return func() {
		undoTags()
		d.outcome, d.end = oldOutcome, oldEnd
		d.saved = nil
	}, nil
}

// newPosition returns the position of a node, given a game that ends there. It returns
// nil if the node is a pending move.
func (d *Disclosed) newPosition(node *saves.Node, game *rules.Game) *position {
	if game.Pending() {
		return nil
	}
	whiteHeard, _ := game.SettledView(rules.WhiteSeat).Last() // at the start there is none
	blackHeard := whiteHeard
	if game.Variant().Hidden() {
		blackHeard, _ = game.SettledView(rules.BlackSeat).Last()
	}
	if whiteHeard.By == rules.Black {
		return &position{disclosed: d, node: node, moverHeard: blackHeard, opponentHeard: whiteHeard}
	}
	return &position{disclosed: d, node: node, moverHeard: whiteHeard, opponentHeard: blackHeard}
}

// before returns the nearest position above a node, or nil for the root.
func (d *Disclosed) before(node *saves.Node) *position {
	for node = node.Parent(); node != nil; node = node.Parent() {
		if p := d.positions[node]; p != nil {
			return p
		}
	}
	return nil
}

// after returns the nearest positions below a node, in the tree's order.
func (d *Disclosed) after(node *saves.Node) []*position {
	var positions []*position
	for _, child := range node.Children() {
		if p := d.positions[child]; p != nil {
			positions = append(positions, p)
		} else {
			positions = append(positions, d.after(child)...)
		}
	}
	return positions
}

// add plays actions from a position, and adds those that the tree lacks. It returns the
// position that they lead to, and a function that removes what was added. That function
// is nil if nothing was. After an error the tree is as it was.
func (d *Disclosed) add(from *position, actions []rules.Action) (to *position, undo func(), err error) {
	node := from.node
	for _, action := range actions {
		node, err = d.tree.Add(node, action)
		if err != nil {
			if undo != nil {
				undo()
			}
			return nil, nil, err
		}
		// The parent is new too after the end of a finished game, where the tree
		// begins a variation by repeating the last action.
		for _, added := range []*saves.Node{node.Parent(), node} {
			if _, known := d.positions[added]; known {
				continue
			}
			d.positions[added] = d.newPosition(added, d.tree.Game(added))
			if undo == nil { // deleting the first new node removes the rest with it
				undo = func() { d.tree.Delete(added) }
			}
		}
	}
	return d.positions[node], undo, nil
}

// remove deletes a position and all that follows it. If it is the only answer to a
// pending move, that move goes too.
func (d *Disclosed) remove(at *position) (undo func()) {
	if move := at.moveNode(); move != at.node && len(move.Children()) == 1 {
		return d.tree.Delete(move)
	}
	return d.tree.Delete(at.node)
}

// gameAt returns a separate game that ends at a position.
func (d *Disclosed) gameAt(at *position) *rules.Game {
	line := d.cursor.Reach(at.node)
	// Views that exist before the copy is made are shared with it, and so are cached
	// for the next visit.
	line.ViewAt(at.node.Len(), rules.WhiteSeat)
	line.ViewAt(at.node.Len(), rules.BlackSeat)
	return line.Prefix(at.node.Len())
}

// fullView returns a game's last position with all its ghosts. The rules give that view
// only once a game is over, so this ends a copy of the game.
func fullView(game *rules.Game) *rules.View {
	ended := copyOf(game)
	_ = ended.Conclude(rules.Outcome{Result: rules.Draw}) // it may be over already
	return ended.View(rules.AllSeeing)
}

// copyOf returns a separate game with the same actions, without a resignation or the like.
func copyOf(game *rules.Game) *rules.Game { return game.Prefix(game.Len()) }
