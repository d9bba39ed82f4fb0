package main

import (
	"fmt"

	"errant/internal/game/board"
	"errant/internal/proof/convert"
	"errant/internal/proof/solver"
	"errant/puzzles"
	"errant/rules"
)

var peacefulRecipe = recipe{
	quotas: map[kind]int{
		"mate 1": 50, "mate 2": 40,
		"uncover mate 1": 45, "uncover mate 2": 20, "uncover material": 10,
		"interference mate 1": 45, "interference mate 2": 25, "interference material": 25,
		"forced mate 1": 28, "forced mate 2": 15,
		"stalemate 1": 30, "stalemate 2": 8,
	},
	play:     playPeaceful,
	find:     findPeaceful,
	classify: classifyPeaceful,
}

// playPeaceful starts the event at once in half the games, and in the rest
// during the middle game, when knights may have been exchanged.
func playPeaceful(p *players) *rules.Game {
	start := p.random.IntN(2) * (16 + p.random.IntN(30))
	event := rules.Action{Kind: rules.StartEvent}
	return p.play(rules.PeacefulEvent, func(game *rules.Game) rules.Action {
		if game.Len() >= start && game.View(rules.Public).Check(event) == nil {
			return event
		}
		return p.openTurn(game)
	})
}

func classifyPeaceful(p *proof) kind {
	if p.goal == puzzles.Draw {
		last := len(p.line) - 1
		if p.tag(p.steps[last].PlayerActs() && !p.line[last].HasMove(), "self-stalemate") && p.mostStepsFail() {
			return kind(fmt.Sprint("stalemate ", p.task.Turns()))
		}
		return ""
	}
	k, turn := newKey(convert.Position(p.view), solver.Goals[string(p.goal)], p.task.Turns()), p.line[0]
	if !turn.HasStep() {
		return ""
	}
	k.step = k.start.Find(turn.Step.From, turn.Step.To, board.NoRole)
	stepped := k.start.After(k.step)
	k.move = stepped.Find(turn.Move.From, turn.Move.To, convert.Promotion(turn.Move))
	p.tag(k.uncovers(), "uncover")
	p.tag(k.interferes(), "interference")
	p.tag(k.forcesStep(), "forced-step")
	if !p.mostStepsFail() {
		return ""
	}
	return k.kind()
}

func (p *proof) mostStepsFail() bool {
	working := map[rules.Move]bool{}
	for _, action := range p.answers {
		working[action.Step] = true
	}
	return p.view.Phase() == rules.KnightStep && 2*len(working) < len(p.view.Choices())
}
