package study

import (
	"slices"

	"errant/rules"
	"errant/saves"
)

// A position is a point of the game that the board can show: the start, or the moment
// after an announcement. In Ghostrider a move that can be blocked shares one position
// with its answer. Declining to block is not announced, so counting the positions
// gives nothing away.
//
// In a disclosed game, a position's neighbours are looked up in the game's tree. A
// game with secrets has no tree, so its positions form a linked list.
type position struct {
	// The last announcement, as each player heard it.
	moverHeard, opponentHeard rules.Announcement
	listingIndex              int // its index in Listing.positions

	// Set in a disclosed game.
	disclosed *Disclosed
	node      *saves.Node
	parsed    *parsedComment // nil until its comment is read

	// Set in a game with secrets.
	knownView      *rules.View
	earlier, later *position
}

// knownPositions returns the first position of a game as one seat has heard it,
// given that seat's view of its end. The seat is the public one unless a side was asked for.
func knownPositions(end *rules.View) *position {
	var first *position
	for view := end; view != nil; view = view.Earlier() {
		heard, _ := view.Last() // at the start there is none
		p := &position{moverHeard: heard, opponentHeard: heard, knownView: view, later: first}
		if first != nil {
			first.earlier = p
		}
		first = p
	}
	return first
}

// parent returns the position before p, or nil at the start.
func (p *position) parent() *position {
	if p.disclosed == nil {
		return p.earlier
	}
	return p.disclosed.before(p.node)
}

// children returns the positions that can follow p. The first continues p's line, and
// the rest begin variations.
func (p *position) children() []*position {
	switch {
	case p.disclosed != nil:
		return p.disclosed.after(p.node)
	case p.later != nil:
		return []*position{p.later}
	default:
		return nil
	}
}

// next returns the position that continues p's line, or nil.
func (p *position) next() *position {
	if children := p.children(); len(children) > 0 {
		return children[0]
	}
	return nil
}

// lineEnd returns the last position of p's line.
func (p *position) lineEnd() *position {
	for next := p.next(); next != nil; next = p.next() {
		p = next
	}
	return p
}

func (p *position) beginsVariation() bool {
	parent := p.parent()
	return parent != nil && p != parent.next()
}

// inMainLine reports whether p is in the main line. A deleted position is not.
func (p *position) inMainLine() bool {
	for ; p != nil; p = p.parent() {
		if p.beginsVariation() {
			return false
		}
	}
	return true
}

// deleted reports whether p, or a move that leads to it, has been removed from the tree.
func (p *position) deleted() bool {
	for ; p.parent() != nil; p = p.parent() {
		if !slices.Contains(p.parent().children(), p) {
			return true
		}
	}
	return false
}

// walk visits the line that begins with p in the order in which PGN prints it: each
// move, then the variations that replace it, then the next move. The argument depth
// is the line's nesting level. A nil p is an empty line.
func (p *position) walk(depth int, visit func(at *position, depth int)) {
	for ; p != nil; p = p.next() {
		visit(p, depth)
		if p.beginsVariation() {
			continue // its siblings are visited from the line that it branches from
		}
		for _, variation := range p.parent().children()[1:] {
			variation.walk(depth+1, visit)
		}
	}
}

// note returns the annotations of the position's move or, at the start, the comment on
// the game. A game with secrets shows none.
func (p *position) note() saves.Note {
	switch {
	case p.node == nil:
		return saves.Note{}
	case p.parent() == nil:
		return saves.Note{Comment: p.node.Intro}
	}
	return p.node.Note
}

// moveNode returns the node of the announced move. That is p.node, unless p.node is
// the answer to a move that could be blocked.
func (p *position) moveNode() *saves.Node {
	if isAnswer(p.node.Action()) {
		return p.node.Parent()
	}
	return p.node
}

// isAnswer reports whether an action allows or blocks a pending Ghostrider move.
func isAnswer(a rules.Action) bool { return a.Kind == rules.Allow || a.Kind == rules.Block }
