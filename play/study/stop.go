package study

import (
	"slices"

	"errant/rules"
	"errant/saves"
)

// A stop is a position that can be shown: the start, or the one after an
// announcement. A move that can be blocked has one stop with its answer, and
// declining to block is not announced, so their number gives nothing away.
type stop struct {
	parent   *stop
	children []*stop // the first goes on with the stop's line; the rest are variations
	place    int     // in the listing

	own, told rules.Announcement // as its mover heard it, and as the opponent did

	node   *saves.Node // in a disclosed game
	public *rules.View // in one with secrets, which has nothing else
}

// publicStops is a game as both its players have heard it.
func publicStops(view *rules.View) *stop {
	var next []*stop
	for ; ; view = view.Earlier() {
		heard, _ := view.Last()
		at := &stop{children: next, own: heard, told: heard, public: view}
		for _, child := range next {
			child.parent = at
		}
		if next = []*stop{at}; view.Earlier() == nil {
			return at
		}
	}
}

// next returns the stop that goes on with the line, or nil.
func (s *stop) next() *stop {
	if len(s.children) == 0 {
		return nil
	}
	return s.children[0]
}

func (s *stop) lineEnd() *stop {
	for s.next() != nil {
		s = s.next()
	}
	return s
}

func (s *stop) beginsVariation() bool { return s.parent != nil && s != s.parent.next() }

// inMainLine reports whether no variation, and nothing deleted, leads to the stop.
func (s *stop) inMainLine() bool {
	for ; s != nil; s = s.parent {
		if s.beginsVariation() {
			return false
		}
	}
	return true
}

func (s *stop) deleted() bool {
	for ; s.parent != nil; s = s.parent {
		if !slices.Contains(s.parent.children, s) {
			return true
		}
	}
	return false
}

// walk visits the line that begins with s in the order of print: each move,
// then the variations that replace it, then the next move.
func (s *stop) walk(depth int, visit func(at *stop, depth int)) {
	for ; s != nil; s = s.next() {
		if visit(s, depth); !s.beginsVariation() {
			for _, variation := range s.parent.children[1:] {
				variation.walk(depth+1, visit)
			}
		}
	}
}

func (s *stop) note() saves.Note {
	switch {
	case s.node == nil:
		return saves.Note{}
	case s.parent == nil:
		return saves.Note{Comment: s.node.Intro}
	}
	return s.node.Note
}

// move is the node of what was announced, which may have an answer after it.
func (s *stop) move() *saves.Node {
	if isAnswer(s.node.Action()) {
		return s.node.Parent()
	}
	return s.node
}

func isAnswer(a rules.Action) bool { return a.Kind == rules.Allow || a.Kind == rules.Block }
