package study

import (
	"slices"

	"errant/rules"
	"errant/saves"
)

// A Disclosed is a game with nothing left to hide, and its variations. It is the
// only type here that can show everything, and only a game that is finished or
// played in the open has one.
type Disclosed struct {
	tree    *saves.Tree
	root    *stop
	stops   map[*saves.Node]*stop // nil for a move that waits for its answer
	outcome rules.Outcome         // the record's
	end     *stop                 // where that happened

	// The stops hold no positions. One game passes through a line at a time, and
	// lends the games that are cut from it its views, with all that they deduced.
	line *rules.Game
	path []*saves.Node // for each of its actions
}

func disclose(record *saves.Record) *Disclosed {
	d := &Disclosed{tree: record.Tree(), stops: map[*saves.Node]*stop{}, outcome: record.Game.Outcome()}
	for node, game := range d.tree.All() {
		d.hear(node, game)
	}
	d.root = d.stops[d.tree.Root()]
	d.link(d.root)
	d.end, d.line = d.root.lineEnd(), record.Game.Prefix(record.Game.Len())
	for node := d.tree.Root(); len(node.Children()) > 0; {
		node = node.Children()[0]
		d.path = append(d.path, node)
	}
	return d
}

// hear makes the stop of a node, from a game that ends there.
func (d *Disclosed) hear(node *saves.Node, game *rules.Game) {
	if d.stops[node] = nil; game.Pending() {
		return
	}
	at := &stop{node: node}
	at.own, _ = game.SettledView(rules.WhiteSeat).Last()
	if at.told = at.own; game.Variant().Hidden() {
		if at.told, _ = game.SettledView(rules.BlackSeat).Last(); at.own.By == rules.Black {
			at.own, at.told = at.told, at.own
		}
	}
	d.stops[node] = at
}

// link arranges the stops below one as the tree now has them.
func (d *Disclosed) link(at *stop) {
	at.children = at.children[:0]
	for _, node := range at.node.Children() {
		answers := []*saves.Node{node}
		if d.stops[node] == nil {
			answers = node.Children()
		}
		for _, answer := range answers {
			child := d.stops[answer]
			child.parent, at.children = at, append(at.children, child)
			d.link(child)
		}
	}
}

// add returns the stop that some actions lead to, and how to take away again
// what the tree lacked of them, which is nil if it had them all.
func (d *Disclosed) add(from *stop, actions []rules.Action) (to *stop, undo func(), err error) {
	var made []*saves.Node
	node := from.node
	for _, action := range actions {
		if node, err = d.tree.Add(node, action); err != nil {
			break
		}
		// After the end of a finished game, the tree repeats the last action too.
		for _, fresh := range []*saves.Node{node.Parent(), node} {
			if _, known := d.stops[fresh]; !known {
				d.hear(fresh, d.tree.Game(fresh))
				made = append(made, fresh)
			}
		}
	}
	if made != nil {
		undo = func() { d.tree.Delete(made[0]) }
	}
	if err != nil && undo != nil {
		undo()
	}
	return d.stops[node], undo, err
}

// remove deletes a stop and all that follows it.
func (d *Disclosed) remove(at *stop) (undo func()) {
	if move := at.move(); move != at.node && len(move.Children()) == 1 {
		return d.tree.Delete(move)
	}
	return d.tree.Delete(at.node)
}

// gameAt returns a separate game that ends at a stop.
func (d *Disclosed) gameAt(at *stop) *rules.Game {
	var missing []*saves.Node
	node := at.node
	for ; node.Len() > len(d.path) || node.Len() > 0 && d.path[node.Len()-1] != node; node = node.Parent() {
		missing = append(missing, node)
	}
	if missing != nil {
		d.line, d.path = d.line.Prefix(node.Len()), d.path[:node.Len()]
	}
	for _, node := range slices.Backward(missing) {
		_ = d.line.Replay(node.Action()) // the tree has accepted it once
		d.path = append(d.path, node)
	}
	for _, seat := range []rules.Seat{rules.WhiteSeat, rules.BlackSeat} {
		d.line.ViewAt(at.node.Len(), seat) // made before the cut, it is shared
	}
	return d.line.Prefix(at.node.Len())
}

// everything is a game's last position with all its ghosts. The referee shows
// that only once a game is over, so this ends a copy.
func everything(game *rules.Game) *rules.View {
	ended := game.Prefix(game.Len())
	_ = ended.Conclude(rules.Outcome{Result: rules.Draw}) // it may be over already
	return ended.View(rules.AllSeeing)
}
