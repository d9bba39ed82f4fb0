package rules

import (
	"fmt"

	"errant/rules/board"
)

var stepAndMoveHelp = HelpTerm{Example: "Nf3, e4", Meaning: "a knight step and then a move, at once or one at a time"}

var peaceful = Description{
	Name:     "peaceful",
	Title:    "Peaceful Knights",
	Goal:     "Step a knight, then move. Knights never fight.",
	Aliases:  []string{"peacefulknight", "peacefulknightschess"},
	Emblem:   board.B1,
	Moves:    []HelpTerm{stepAndMoveHelp},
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
	Moves: []HelpTerm{{Example: "event", Meaning: "start Peaceful Knights, before your move"}, stepAndMoveHelp},
	Event: true,
	minor: Knight,
	royal: King,
}

// requireKnights returns an error unless each side has a knight.
func requireKnights(position *board.Position) error {
	for _, c := range [...]Color{White, Black} {
		if position.Pieces(c, board.Knight) == 0 {
			return fmt.Errorf("%s has no knight, and Peaceful Knights needs one on each side", c.Title())
		}
	}
	return nil
}

// afterEvent returns the state after switching to Peaceful Knights, or an error if
// the event cannot be started now.
func (s *openState) afterEvent() (*openState, error) {
	switch {
	case s.position.Rules() == board.Peaceful:
		return nil, illegalf("the knights are peaceful already")
	case !s.variant.Description().Event:
		return nil, errNoEvent
	}
	if err := requireKnights(&s.position); err != nil {
		return nil, illegalf("%v", err)
	}
	setup := s.position.Setup()
	position, err := setup.Position(board.Peaceful)
	if err != nil { // The position was valid before, so only a new check can be the cause.
		return nil, illegalf("starting the event would put %s in check", setup.Turn.Other().Title())
	}
	return &openState{variant: s.variant, position: position}, nil
}

// afterStep returns the state between a knight step and the ordinary move, or an
// error if the step is illegal.
func (s *openState) afterStep(step Move) (*openState, error) {
	if !s.position.StepDue() {
		return nil, s.whyNoStep()
	}
	b := s.moverBoard()
	role := b.roleAt(step.From)
	if role != NoRole && role != Knight {
		return nil, illegalf("a knight must step first, before any other piece moves")
	}
	if role == Knight && b.enemies.Has(step.To) && board.KnightAttacks(step.From).Has(step.To) {
		return nil, illegalf("knights never capture here: they step to empty squares")
	}
	ply := s.findPly(step)
	if ply == board.NoMove {
		return nil, b.whyIllegal(step)
	}
	return &openState{variant: s.variant, position: s.position.After(ply), step: step}, nil
}

// whyNoStep explains why no knight step is due.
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

// whyNotPeaceful returns an error if an ordinary move moves or captures a peaceful
// knight, and otherwise nil.
func (s *openState) whyNotPeaceful(m Move) error {
	if s.position.Rules() != board.Peaceful {
		return nil
	}
	b := s.moverBoard()
	if b.roleAt(m.From) == Knight {
		return s.whyNoStep()
	}
	enemyKnights := s.position.Pieces(b.turn.Other(), board.Knight)
	if enemyKnights.Has(m.To) && b.attacksFrom(m.From).Has(m.To) {
		return illegalf("knights cannot be captured here")
	}
	return nil
}
