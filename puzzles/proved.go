package puzzles

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"errant/ai/solver"
	"errant/rules"
	"errant/rules/text"
)

// judgingBudget bounds a search for a puzzle of the player's own, to seconds.
// Those of the collection need far less.
const judgingBudget = 100_000_000

var errNoSolution = errors.New("the solver finds no solution to this puzzle")

// proved is an exercise that the solver judges, so every way to the goal is right.
type proved struct {
	task    solver.Task
	goal    Goal
	begun   bool // the player has completed a turn
	reached bool
}

func (p *proved) game() *rules.Game { return p.task.Game() }
func (p *proved) done() bool        { return p.reached }

func (p *proved) answer(ctx context.Context) (rules.Action, error) {
	budget := solver.NewBudget(ctx, judgingBudget)
	action, ok := p.task.Best(budget)
	if budget.Err() == nil && !ok {
		return action, errNoSolution
	}
	return action, budget.Err()
}

func (p *proved) judge(ctx context.Context, action rules.Action) (ruling, error) {
	budget := solver.NewBudget(ctx, judgingBudget)
	judged := p.task.Judge(budget, action)
	if err := budget.Err(); err != nil {
		return ruling{}, err
	}
	if refutation := judged.Refutation; refutation != nil {
		return ruling{text: p.whyWrong(*refutation), refutation: refutation.Game, after: refutation.From}, nil
	}
	next, reached := judged.Next, judged.Reached
	word := "Right. Keep going."
	switch {
	case reached:
		word = "Solved."
	case next.Turns() == p.task.Turns() && action.Kind != rules.Block && next.View().Phase() != rules.BlockOffer:
		word = "That does no harm. It is still your turn."
	default:
		p.begun = true
	}
	p.task, p.reached = next, reached
	return ruling{right: true, text: word}, nil
}

func (p *proved) prompt(rules.Letters) string {
	view, player := p.task.View(), p.task.Player()
	if p.reached {
		return p.ending(view)
	}
	aim := p.aim(view)
	if tracker := view.Tracker(); tracker != nil && tracker.Ghosts() > 0 {
		aim += ", wherever " + player.Other().Title() + "'s ghosts are"
	}
	switch {
	case view.Phase() == rules.BlockOffer && p.goal == Mate:
		return fmt.Sprintf("%s to block or allow, and force mate.", player.Title())
	case view.Phase() == rules.BlockOffer && p.goal == Material:
		return fmt.Sprintf("%s to block or allow, and win material.", player.Title())
	case p.begun:
		return "Now " + aim + "."
	default:
		return player.Title() + " to play and " + aim + "."
	}
}

// aim is the goal as a verb phrase.
func (p *proved) aim(view *rules.View) string {
	switch p.goal {
	case Mate:
		return "mate in " + text.Count(p.task.Turns(), turnWord(view))
	case Draw:
		return "force a draw in " + text.Count(p.task.Turns(), turnWord(view))
	case Material:
		return "win material (two pawns' worth or more) in " + text.Count(p.task.Turns(), turnWord(view))
	case Ghost:
		if p.task.Turns() > 1 {
			return "take a ghost in " + text.Count(p.task.Turns(), turnWord(view))
		}
		return "take a ghost"
	case Defend:
		return "stop the mate that " + p.task.Player().Other().Title() + " threatens"
	default:
		return "survive the ghost check"
	}
}

func (p *proved) ending(view *rules.View) string {
	switch {
	case view.Outcome().Over():
		return view.Outcome().String() + "."
	case p.goal == Material:
		return "The material is won, and cannot be won back."
	case p.goal == Ghost:
		return "The ghost is taken."
	case p.goal == Defend:
		return "The mate is stopped."
	default:
		return "The check is answered."
	}
}

func (p *proved) whyWrong(refutation solver.Refutation) string {
	var why string
	switch outcome := refutation.Game.Outcome(); {
	case p.goal == Defend:
		why = "it does not stop the mate"
	case outcome.Over():
		why = "it ends the game: " + outcome.String()
	case p.goal == Mate && p.task.Turns() <= 1:
		why = "it is not mate"
	case p.goal == Mate:
		why = "there is a defence, and no mate in time"
	case p.goal == Draw:
		why = "it does not force a draw"
	case p.goal == Material:
		why = "it does not win enough against the best defence"
	case p.goal == Ghost:
		why = "it takes no ghost"
	default:
		why = "it does not answer the check"
	}
	enemy := p.task.Player().Other()
	if tracker := p.task.View().Tracker(); tracker != nil && tracker.Count() > 1 {
		placement := refutation.Game.Prefix(refutation.From).Truth().Ghosts[enemy]
		return fmt.Sprintf("If %s, %s.", ghostsOn(enemy, placement), why)
	}
	return "No: " + strings.Replace(why, "it ", "that ", 1) + "."
}

// turnWord is what a player calls a turn: in most of the games it is one move.
func turnWord(view *rules.View) string {
	if view.Peaceful() {
		return "turn"
	}
	return "move"
}
