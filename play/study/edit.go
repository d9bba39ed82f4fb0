package study

import (
	"errors"
	"slices"

	"errant/play/compose"
	"errant/rules"
)

// An edit is one change to the tree.
type edit struct {
	undo  func()
	shown *stop // before it
}

// CanEdit reports whether the board shows a position of the tree.
func (s *Study) CanEdit() bool {
	return s.whole != nil && s.retry == nil && s.preview == nil && !s.game.Pending()
}

// edited is called after each change.
func (s *Study) edited(undo func()) {
	s.edits = append(s.edits, edit{undo, s.at})
	s.changed()
}

func (s *Study) changed() {
	s.whole.link(s.root)
	if s.listing = nil; s.review != nil && s.review.end.deleted() {
		s.review.stop()
		s.review = nil
	}
	s.save()
}

func (s *Study) undo() error {
	last := len(s.edits) - 1
	if last < 0 {
		return errors.New("there is no change to take back")
	}
	e := s.edits[last]
	e.undo()
	s.edits = s.edits[:last]
	s.changed()
	s.show(e.shown)
	return nil
}

// add follows a game on from a stop, and makes a variation of what the tree lacks.
func (s *Study) add(from *stop, game *rules.Game) error {
	to, undo, err := s.whole.add(from, actionsFrom(game, from.node.Len()))
	if err != nil {
		return err
	}
	if undo != nil {
		s.edited(undo)
	}
	s.visit(to)
	return nil
}

func (s *Study) delete() {
	s.edited(s.whole.remove(s.at))
	s.visit(s.at.parent)
	s.Say(compose.Plain, "Deleted. Undo brings it back.")
}

// promote moves the variation shown up one level, or all the way.
func (s *Study) promote(toMainLine bool) (err error) {
	var steps []func()
	for again := true; again && err == nil; again = toMainLine && !s.at.inMainLine() {
		var undo func()
		if undo, err = s.whole.tree.Promote(s.at.node); err == nil {
			steps = append(steps, undo)
			s.whole.link(s.root)
		}
	}
	if steps != nil {
		s.edited(func() {
			for _, undo := range slices.Backward(steps) {
				undo()
			}
		})
	}
	return err
}
