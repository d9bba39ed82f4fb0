package rules

import (
	"fmt"

	"errant/rules/board"
)

var twoSteps = HelpTerm{Example: "Nf3, e4", Meaning: "a knight step and then a move, at once or one at a time"}

var peaceful = Description{
	Name:     "peaceful",
	Title:    "Peaceful Knights",
	Goal:     "Step a knight, then move. Knights never fight.",
	Aliases:  []string{"peacefulknight", "peacefulknightschess"},
	Emblem:   board.B1,
	Moves:    []HelpTerm{twoSteps},
	Movement: board.Peaceful,
	minor:    Knight,
	royal:    King,
}

var peacefulEvent = Description{
	Name:    "peaceful-event",
	Title:   "Peaceful Knights (event)",
	Goal:    "Orthodox chess, until a player calls Peaceful Knights.",
	Aliases: []string{"peacefulknightsasanevent"},
	Form: &Form{
		Of: Peaceful, Label: "As an event",
		Note: "As an event, the game is orthodox chess until either player starts Peaceful Knights.",
	},
	Moves: []HelpTerm{{Example: "event", Meaning: "start Peaceful Knights, before your move"}, twoSteps},
	Event: true,
	minor: Knight,
	royal: King,
}

func needKnights(position *board.Position) error {
	for _, c := range [...]Color{White, Black} {
		if position.Pieces(c, board.Knight) == 0 {
			return fmt.Errorf("%s has no knight, and Peaceful Knights needs one on each side", c.Title())
		}
	}
	return nil
}

// afterEvent returns the state once the event is started, or why it cannot be.
func (s *openState) afterEvent() (*openState, error) {
	switch {
	case s.position.Rules() == board.Peaceful:
		return nil, illegalf("the knights are peaceful already")
	case !s.variant.Description().Event:
		return nil, errNoEvent
	}
	if err := needKnights(&s.position); err != nil {
		return nil, illegalf("%v", err)
	}
	setup := s.position.Setup()
	position, err := setup.Position(board.Peaceful)
	if err != nil { // The pieces are as valid as before, so only check can be wrong.
		return nil, illegalf("starting the event would put %s in check", setup.Turn.Other().Title())
	}
	return &openState{variant: s.variant, position: position}, nil
}

// afterStep returns the state between a knight step and the ordinary move.
func (s *openState) afterStep(step Move) (*openState, error) {
	position := &s.position
	if !position.StepDue() {
		return nil, s.whyNoStep()
	}
	l := s.layout()
	switch role := l.roleAt(step.From); {
	case role != NoRole && role != Knight:
		return nil, illegalf("a knight must step first, before any other piece moves")
	case role == Knight && l.enemies.Has(step.To) && l.reach(Knight, step.From, 0).Has(step.To):
		return nil, illegalf("knights never capture here: they step to empty squares")
	}
	ply := position.Find(step.From, step.To, step.Promotion.Orthodox())
	if ply == board.NoMove {
		return nil, l.whyNot(step)
	}
	return &openState{variant: s.variant, position: position.After(ply), step: step}, nil
}

func (s *openState) whyNoStep() error {
	switch {
	case s.position.Stepped():
		return illegalf("a knight has stepped already: now move any other piece")
	case s.position.Rules() == board.Peaceful:
		return illegalf("no knight can step, so this turn is the ordinary move alone")
	case s.variant.Description().Event:
		return illegalf("a turn has one move until the event is started")
	default:
		return errOneMove
	}
}

// whyNotPeaceful explains an ordinary move that only peaceful knights forbid.
func (s *openState) whyNotPeaceful(m Move) error {
	position := &s.position
	if position.Rules() != board.Peaceful {
		return nil
	}
	switch l := s.layout(); {
	case l.roleAt(m.From) == Knight:
		return s.whyNoStep()
	case position.Pieces(l.turn.Other(), board.Knight).Has(m.To) && l.attacks(m.From).Has(m.To):
		return illegalf("knights cannot be captured here")
	default:
		return nil
	}
}
