package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math"
	"slices"

	"errant/ai"
	"errant/ai/search"
	"errant/puzzles"
	"errant/rules"
)

const (
	// panelSize is how many of the rated opponents try each puzzle, spread evenly
	// from the weakest up to one of panelLevel. Stronger ones solve nearly all.
	panelSize           = 6
	panelLevel ai.Level = 4
	// estimateDeviation is the standard deviation that is assumed for a puzzle's estimated rating.
	estimateDeviation = 200.0
)

// rate proves, tags and rates again every puzzle of a file.
func rate(path string) error {
	all, err := load(path)
	if err != nil {
		return err
	}
	panel := newPanel()
	var unproved []error
	for i, stored := range all {
		game, err := readGame(stored)
		if err != nil {
			return err
		}
		p, err := prove(game, objective{goal: stored.Goal, turns: stored.Turns}, newBudget(0))
		if err != nil {
			unproved = append(unproved, fmt.Errorf("puzzle %s: %w", stored.ID, err))
			continue
		}
		all[i].Turns = p.task.Turns()
		all[i].Solution = p.task.Write(p.line)
		all[i].Themes = p.themes
		var results []result
		for j := range panel {
			results = append(results, panel[j].try(p))
		}
		all[i].Rating = 10 * int(math.Round(calibrate(p.estimate(), results)/10))
	}
	for _, s := range panel {
		log.Printf("%s solved %d of %d", s.opponent, s.solved, len(all))
	}
	if err := save(path, all); err != nil {
		return err
	}
	return errors.Join(unproved...)
}

// A panelist is a rated opponent that tries the puzzles.
type panelist struct {
	opponent ai.Opponent
	player   *ai.Player
	solved   int
}

// A result is one panelist's rating, and whether it solved a puzzle.
type result struct {
	rating float64
	solved bool
}

func newPanel() (panel []panelist) {
	weak := slices.DeleteFunc(ai.Opponents(), func(o ai.Opponent) bool { return o.Level() > panelLevel })
	for i := range panelSize {
		o := weak[i*(len(weak)-1)/panelSize]
		panel = append(panel, panelist{opponent: o, player: ai.New(ai.Options{Opponent: o, Seed: uint64(i + 1)})})
	}
	return panel
}

// try has the opponent play each of the player's actions in the solution. It has
// solved the puzzle if all are right, or one is right in another way.
func (s *panelist) try(p *proof) result {
	rating, _ := s.opponent.Rating(p.view.Variant())
	for i, expected := range p.line {
		task := p.tasks[i]
		if !task.PlayerActs() {
			continue
		}
		action, err := s.player.Choose(context.Background(), task.View(), search.Clock{})
		if action == expected {
			continue
		}
		if err != nil || !task.Works(newBudget(proofBudget), action) {
			return result{rating: float64(rating), solved: false}
		}
		if action.Move != expected.Move {
			break
		}
	}
	s.solved++
	return result{rating: float64(rating), solved: true}
}

// calibrate returns the likeliest rating, given an estimate and some results. As
// in a game, 400 points are odds of ten to one. It bisects on the slope of the
// log-likelihood, which falls as the rating rises.
func calibrate(estimate float64, results []result) float64 {
	const perPoint, steps = math.Ln10 / 400, 30
	low, high := estimate-10*estimateDeviation, estimate+10*estimateDeviation
	for range steps {
		rating := (low + high) / 2
		slope := (estimate - rating) / (estimateDeviation * estimateDeviation)
		for _, r := range results {
			slope += perPoint / (1 + math.Exp(perPoint*(rating-r.rating)))
			if r.solved {
				slope -= perPoint
			}
		}
		if slope > 0 {
			low = rating
		} else {
			high = rating
		}
	}
	return low
}

// estimate is a puzzle's difficulty before anyone has tried it. The weights are a
// judgement, not a fit.
func (p *proof) estimate() float64 {
	const (
		base            = 350
		perExtraTurn    = 280
		perChoiceBit    = 50 // for each doubling of the legal moves, or of the placements of the ghosts
		perForcingBit   = 70 // for each doubling of the checks and captures
		forTwoPartTurns = 150
		perUnseenMove   = 100
	)
	points := base + perExtraTurn*float64(p.task.Turns()-1)
	points += perChoiceBit * math.Log2(float64(len(distinctMoves(p.view.Actions()))))
	points += perForcingBit * math.Log2(1+float64(len(p.otherForcingMoves())))
	themePoints := map[puzzles.Theme]float64{"quiet-move": 200, "sacrifice": 150, "defence": 300, "self-stalemate": 400}
	for theme, extra := range themePoints {
		if slices.Contains(p.themes, theme) {
			points += extra
		}
	}
	if p.view.Peaceful() {
		points += forTwoPartTurns
	}
	if tracker := p.view.Tracker(); tracker != nil {
		points += perChoiceBit*math.Log2(float64(tracker.Count())) + perUnseenMove*float64(unseenMoves(p.view))
	}
	return math.Round(points)
}

// unseenMoves counts the enemy's ghost moves whose square was not announced.
func unseenMoves(view *rules.View) int {
	unseen := 0
	for _, news := range view.Log() {
		if news.Kind == rules.GhostMoved && news.Move.To == rules.NoSquare {
			unseen++
		}
	}
	return unseen
}
