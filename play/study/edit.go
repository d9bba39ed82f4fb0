package study

import (
	"errors"
	"slices"

	"errant/play/compose"
	"errant/rules"
)

// An edit is one change to the tree, as the undo stack holds it.
type edit struct {
	undo        func()
	shownBefore *position
}

// CanEdit reports whether the board shows a position of the tree, and not a retry, a
// previewed line or a pending move.
func (s *Study) CanEdit() bool {
	return s.disclosed != nil && s.retry == nil && s.preview == nil && !s.game.Pending()
}

// recordEdit is called after each change to the tree, with the function that reverses it.
func (s *Study) recordEdit(undo func()) {
	s.edits = append(s.edits, edit{undo: undo, shownBefore: s.current})
	s.treeChanged()
}

// treeChanged drops what an edit or an undo has made out of date, and saves the study.
func (s *Study) treeChanged() {
	s.listing = nil
	s.disclosed.saved = nil
	if s.review != nil && s.review.end.deleted() {
		s.review.stop()
		s.review = nil
	}
	s.save()
}

func (s *Study) undo() error {
	if len(s.edits) == 0 {
		return errors.New("there is no change to take back")
	}
	last := s.edits[len(s.edits)-1]
	s.edits = s.edits[:len(s.edits)-1]
	last.undo()
	s.show(last.shownBefore) // which is in the chapter that has changed
	s.treeChanged()
	return nil
}

// add goes to the end of a game that passes through the position from. The moves that
// the tree lacks become a variation.
func (s *Study) add(from *position, game *rules.Game) error {
	to, undo, err := s.disclosed.add(from, actionsFrom(game, from.node.Len()))
	if err != nil {
		return err
	}
	if undo != nil {
		s.recordEdit(undo)
	}
	s.visit(to)
	return nil
}

// delete removes the move shown and all that follows it.
func (s *Study) delete() {
	undo := s.disclosed.remove(s.current)
	s.recordEdit(undo)
	s.visit(s.current.parent())
	s.Say(compose.Plain, "Deleted. Undo brings it back.")
}

// promote moves the variation shown up one level, or up to the main line. All its
// steps count as one edit, even if the last of them fails.
func (s *Study) promote(toMainLine bool) error {
	var undoSteps []func()
	var err error
	for {
		var undo func()
		undo, err = s.disclosed.tree.Promote(s.current.node)
		if err != nil {
			break
		}
		undoSteps = append(undoSteps, undo)
		if !toMainLine || s.current.inMainLine() {
			break
		}
	}
	if len(undoSteps) > 0 {
		s.recordEdit(func() {
			for _, undo := range slices.Backward(undoSteps) {
				undo()
			}
		})
	}
	return err
}
