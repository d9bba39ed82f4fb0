package main

import (
	"fmt"
	"slices"

	"errant/internal/game/board"
	"errant/internal/proof/solver"
	"errant/puzzles"
	"errant/rules"
)

var ghostriderRecipe = recipe{
	quotas: map[kind]int{
		"ghost just named": 15, "ghost named earlier": 25, "ghost that stayed": 38, "ghost never named": 28,
		"survive by the king": 30, "survive by a capture": 55,
		"reveal": 40, "block": 15,
		"mate 1": 45, "mate 1 among gambles": 10, "mate 2": 30,
	},
	play:     playGhostrider,
	find:     findGhostrider,
	classify: classifyGhostrider,
}

func classifyGhostrider(p *proof) kind {
	const mostPlacements = 80
	tracker := p.view.Tracker()
	sure := tracker.Count() <= mostPlacements && p.weighPlacements()
	var k kind
	switch p.goal {
	case puzzles.Ghost:
		p.tag(true, "find-the-ghost")
		if !p.steps[1].Game().Outcome().Over() && p.worthTaking() {
			k = clueTo(p.line[0].Move.To, p.view, p.task.Game().Start())
		}
	case puzzles.Survive:
		p.tag(true, "ghost-check")
		k = p.surviveKind()
	default:
		k = p.hiddenMateKind()
	}
	if !sure || p.view.Revealed(p.task.Player().Other()) != 0 {
		return ""
	}
	return k
}

// weighPlacements counts the gambles. It reports whether the solution's first
// action is neither refused nor open to a block in any placement and, in a
// puzzle of one turn, reaches the goal at once.
func (p *proof) weighPlacements() bool {
	var gambles []rules.Action
	sure, right := true, moves(p.answers)
	for _, placement := range p.view.Tracker().Placements() {
		game, err := p.view.Suppose(placement)
		if err != nil || game.Pending() != p.task.Game().Pending() {
			continue
		}
		known := newTask(candidate{game, p.goal, p.task.Turns()})
		next, err := known.After(p.line[0])
		sure = sure && err == nil && !next.PlayerActs() && !next.Game().Pending() &&
			(p.task.Turns() > 1 || next.Reached(newBudget(0)))
		if p.task.Turns() > 1 {
			continue
		}
		for _, action := range p.view.Actions() {
			if next, err := known.After(action); err == nil && next.Reached(newBudget(0)) {
				gambles = append(gambles, action)
			}
		}
	}
	p.gambles = len(slices.DeleteFunc(moves(gambles), func(a rules.Action) bool { return slices.Contains(right, a) }))
	return sure
}

// clueTo says how the mover knows that a ghost is on the target.
func clueTo(target rules.Square, view *rules.View, start rules.Setup) kind {
	log, enemy := view.Log(), view.Turn().Other()
	named := func(news rules.Announcement) bool {
		return news.By == enemy && news.Kind == rules.GhostMoved && news.Move.To == target ||
			news.Refusal == rules.Occupied && news.Move.To == target
	}
	switch last := log[len(log)-1]; {
	case named(last):
		return "ghost just named"
	case unseenMoves(view) == 0:
		return ""
	case slices.ContainsFunc(log, named):
		return "ghost named earlier"
	case start.Board[target] == rules.Piece{Color: enemy, Role: rules.Ghost}:
		return "ghost that stayed"
	default:
		return "ghost never named"
	}
}

// worthTaking reports whether the capture of a ghost gives up no more than it takes.
func (p *proof) worthTaking() bool {
	before, err := truePosition(p.task.Game())
	after, errAfter := truePosition(p.steps[1].Game())
	if err != nil || errAfter != nil {
		return false
	}
	cheap := before.At(p.line[0].Move.From).Role() <= board.Bishop
	return cheap || stillForces(&before, &after, solver.Material, 0)
}

// anyAnswer reports whether a right first action, with what comes of it, passes a test.
func (p *proof) anyAnswer(test func(rules.Action, solver.Task) bool) bool {
	return slices.ContainsFunc(p.answers, func(a rules.Action) bool {
		next, err := p.task.After(a)
		return err == nil && test(a, next)
	})
}

func (p *proof) surviveKind() kind {
	king := p.view.Threat().King
	kingEscapes := p.anyAnswer(func(a rules.Action, next solver.Task) bool { return a.Move.From == king && !next.PlayerActs() })
	after := p.steps[1].Game()
	last, _ := p.view.Last()
	switch {
	case last.Move.To != rules.NoSquare:
		return "" // The check came with a capture, which gave its square away.
	case after.Outcome().Over() || solver.NewTask(after, solver.Mate, 1).Forced(newBudget(proofBudget)):
		return ""
	case !kingEscapes:
		return "survive by a capture"
	case p.gambles > 0 && p.line[0].Move.From == king:
		return "survive by the king"
	default:
		return ""
	}
}

func (p *proof) hiddenMateKind() kind {
	key := p.line[0]
	plain := !slices.ContainsFunc(p.steps[1:len(p.steps)-1], func(t solver.Task) bool { return t.Game().Pending() })
	// The reveal must be needed: no move may mate at once without one.
	needsReveal := key.Reveals != 0 &&
		!p.anyAnswer(func(a rules.Action, next solver.Task) bool { return a.Reveals == 0 && next.Reached(newBudget(0)) })
	p.tag(needsReveal || key.Kind == rules.Block, "reveal-or-block")
	uncertain := p.tag(p.view.Tracker().Count() > 1, "mate-anywhere")
	switch {
	case !plain || len(p.line) > 2*p.task.Turns()-1:
		return ""
	case key.Kind == rules.Block:
		return "block"
	case needsReveal:
		return "reveal"
	case !uncertain:
		return ""
	case p.gambles > 0:
		return "mate 1 among gambles"
	default:
		return kind(fmt.Sprint("mate ", p.task.Turns()))
	}
}
