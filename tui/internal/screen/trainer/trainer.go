// Package trainer draws the menus, boards and reports of package course: the
// puzzles, lessons and endgame drills.
package trainer

import (
	"errant/internal/play/course"
	"errant/tui/internal/ui"
)

// screens is what the trainer's screens share.
type screens struct {
	env     *ui.Env
	trainer *course.Trainer
}

// New returns the screen of a [course.Menu], a [course.Mode] or a [course.Report].
func New(env *ui.Env, trainer *course.Trainer, place course.Place) ui.Screen {
	switch s := (screens{env, trainer}); place := place.(type) {
	case course.Mode:
		return s.newBoard(place)
	case course.Report:
		return &report{env: env, Report: place}
	default:
		return &chooser{screens: s, menu: place.(course.Menu)}
	}
}

// replace closes the top screen, and goes to a place if there is one.
func (s screens) replace(place course.Place) {
	switch place := place.(type) {
	case nil:
		s.env.Pop()
	case course.NewGame:
		s.env.Redirect(ui.NewGame{Setup: place.Variant.Start()})
	default:
		s.env.Replace(New(s.env, s.trainer, place))
	}
}

// warning says why progress is not being saved, if it is not.
func (s screens) warning() string {
	if err := s.trainer.Warning(); err != nil {
		return "! " + ui.Sentence(err.Error())
	}
	return ""
}
