package puzzles

import (
	"context"
	"fmt"
	"strings"

	"errant/ai/solver"
	"errant/rules"
	"errant/rules/text"
)

// judgingBudget limits a search to some seconds, for a puzzle of the player's own.
// Those of the collection need far less.
const judgingBudget = 100_000_000

// provedGoal is an exercise that the solver judges, so every way to the goal is right.
type provedGoal struct {
	task    solver.Task
	goal    Goal
	begun   bool // the player has completed a turn
	reached bool
}

func (p *provedGoal) game() *rules.Game { return p.task.Game() }
func (p *provedGoal) done() bool        { return p.reached }

func (p *provedGoal) rightAnswer(ctx context.Context) (rules.Action, error) {
	budget := solver.NewBudget(ctx, judgingBudget)
	action, ok := p.task.Best(budget)
	if budget.Err() == nil && !ok {
		return action, errNoSolution
	}
	return action, budget.Err()
}

func (p *provedGoal) judge(ctx context.Context, action rules.Action) (judgement, error) {
	budget := solver.NewBudget(ctx, judgingBudget)
	judged := p.task.Judge(budget, action)
	if err := budget.Err(); err != nil {
		return judgement{}, err
	}
	if refutation := judged.Refutation; refutation != nil {
		return judgement{text: p.whyWrong(*refutation), refutation: refutation.Game, refutedAt: refutation.From}, nil
	}
	next := judged.Next
	// A reveal or a refused attempt uses no turn.
	stillToMove := next.Turns() == p.task.Turns() && action.Kind != rules.Block && next.View().Phase() != rules.BlockOffer
	p.task = next
	p.reached = judged.Reached
	switch {
	case p.reached:
		return judgement{right: true, text: "Solved."}, nil
	case stillToMove:
		return judgement{right: true, text: "That does no harm. It is still your turn."}, nil
	}
	p.begun = true
	return judgement{right: true, text: "Right. Keep going."}, nil
}

func (p *provedGoal) prompt(rules.Letters) string {
	view := p.task.View()
	player := p.task.Player()
	if p.reached {
		return p.successText(view)
	}
	goal := p.goalPhrase(view)
	if tracker := view.Tracker(); tracker != nil && tracker.Ghosts() > 0 {
		goal += ", wherever " + player.Other().Title() + "'s ghosts are"
	}
	switch {
	case view.Phase() == rules.BlockOffer && p.goal == Mate:
		return fmt.Sprintf("%s to block or allow, and force mate.", player.Title())
	case view.Phase() == rules.BlockOffer && p.goal == Material:
		return fmt.Sprintf("%s to block or allow, and win material.", player.Title())
	case p.begun:
		return "Now " + goal + "."
	default:
		return player.Title() + " to play and " + goal + "."
	}
}

// goalPhrase is the goal as a verb phrase.
func (p *provedGoal) goalPhrase(view *rules.View) string {
	turns := text.Count(p.task.Turns(), turnWord(view))
	switch p.goal {
	case Mate:
		return "mate in " + turns
	case Draw:
		return "force a draw in " + turns
	case Material:
		return "win material (two pawns' worth or more) in " + turns
	case Ghost:
		if p.task.Turns() > 1 {
			return "take a ghost in " + turns
		}
		return "take a ghost"
	case Defend:
		return "stop the mate that " + p.task.Player().Other().Title() + " threatens"
	default:
		return "survive the ghost check"
	}
}

// successText says what has been achieved, once the goal is reached.
func (p *provedGoal) successText(view *rules.View) string {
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

// whyWrong says why an answer fails. If the ghosts' squares are uncertain, it names
// a placement in which the answer does.
func (p *provedGoal) whyWrong(refutation solver.Refutation) string {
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
