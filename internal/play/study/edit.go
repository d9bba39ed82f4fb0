package study

import (
	"errors"
	"slices"

	"errant/rules"
)

// An edit is how to take back one change to the tree.
type edit struct {
	node     *node // that was changed
	children []*node
	shown    *node // before the change
}

// change is to be called before a node is changed.
func (s *Study) change(n *node) {
	s.edits, s.list = append(s.edits, edit{n, slices.Clone(n.children), s.at}), nil
}

func (s *Study) undo() error {
	last := len(s.edits) - 1
	if last < 0 {
		return errors.New("there is no change to take back")
	}
	e := s.edits[last]
	e.node.children, s.edits, s.list = e.children, s.edits[:last], nil
	s.show(e.shown)
	return nil
}

// add goes on by a move, which becomes a variation unless the tree has it.
func (s *Study) add(actions []rules.Action) (err error) {
	child := s.at.child(actions)
	if child == nil {
		s.change(s.at)
		child, err = s.tree.grow(s.at, actions)
	}
	if err == nil {
		s.visit(child)
	}
	return err
}
