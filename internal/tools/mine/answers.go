package main

import (
	"errant/puzzles"
	"errant/rules"
)

// hasFewAnswers reports whether few first turns reach the goal. It is the costliest
// test of a puzzle.
func (p *proof) hasFewAnswers() bool {
	key := p.line[0]
	budget := newBudget(proofBudget)
	works := p.task.ActionTester(budget)
	answers := newAnswerCount(objective{goal: p.goal, turns: p.task.Turns()}, len(p.view.Choices()), p.view.Peaceful())
	actions := p.view.Actions()
	if p.view.Tracker() != nil && p.task.Turns() > 2 {
		actions = append(p.otherForcingMoves(), key) // To rule out every quiet move costs too much.
	}
	for _, action := range actions {
		// The key's move with other reveals is the same answer. So is a move with a
		// reveal that could as well come on a later turn.
		sameAnswer := !action.HasStep() && action.Move == key.Move || action.Reveals != 0 && p.task.Turns() > 1
		isAnswer := action == key || !sameAnswer && action.Kind != rules.Reveal && works(action) && !p.isAlwaysRefused(action)
		if !isAnswer {
			continue
		}
		answers.add(action)
		if answers.tooMany() {
			return false
		}
	}
	return budget.Err() == nil
}

// An answerCount collects the knight steps and the moves of a puzzle's answers.
type answerCount struct {
	steps, moves       map[rules.Move]bool
	maxSteps, maxMoves int
	// anyMoveAfterOneStep lifts the limit on moves if all the answers have the same step.
	anyMoveAfterOneStep bool
}

// newAnswerCount allows one move. It allows two in the long puzzles of Peaceful Knights,
// and four against a threat, since a side with fewer is nearly always lost. In Peaceful
// Knights, choices counts the knight steps, most of which must fail.
func newAnswerCount(o objective, choices int, peaceful bool) answerCount {
	c := answerCount{
		steps: map[rules.Move]bool{}, moves: map[rules.Move]bool{},
		maxSteps: 1, maxMoves: 1, anyMoveAfterOneStep: peaceful && o.goal == puzzles.Defend,
	}
	if peaceful {
		c.maxSteps = (choices - 1) / 2
	}
	switch {
	case o.goal == puzzles.Defend:
		c.maxMoves = 4
	case peaceful && o.turns > 1:
		c.maxMoves = 2
	}
	return c
}

func (c answerCount) add(answer rules.Action) {
	c.steps[answer.Step] = true
	c.moves[answer.Move] = true
}

func (c answerCount) tooMany() bool {
	if len(c.steps) > c.maxSteps {
		return true
	}
	return len(c.moves) > c.maxMoves && (!c.anyMoveAfterOneStep || len(c.steps) > 1)
}
