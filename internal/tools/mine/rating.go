package main

import (
	"errors"
	"fmt"
	"log"
	"math"
	"slices"

	"errant/puzzles"
	"errant/rules"
)

// estimateDeviation is the standard deviation that is assumed for a puzzle's estimated rating.
const estimateDeviation = 200.0

// rate proves, tags and rates the puzzles of a file: all of them, or only those that have
// no rating yet. It saves as it goes, so that a run for the unrated ones can be resumed.
func rate(path string, onlyUnrated bool) error {
	const saveEvery = 25
	all, err := load(path)
	if err != nil {
		return err
	}
	ladder := newLadder()
	var unproved []error
	for i, stored := range all {
		if onlyUnrated && stored.Rating != 0 {
			continue
		}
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
		all[i].Rating = p.rating(ladder)
		if i%saveEvery != 0 {
			continue
		}
		log.Printf("%d of %d", i, len(all))
		if err := save(path, all); err != nil {
			return err
		}
	}
	if err := save(path, all); err != nil {
		return err
	}
	return errors.Join(unproved...)
}

// rating is the likeliest rating of a puzzle, given its estimate and the opponents'
// results, corrected for the ways in which a program differs from a person.
func (p *proof) rating(l *ladder) int {
	var results []result
	// The weakest program sees at once that a turn ends the game, so the results would
	// say nothing of how hard it is to think of a draw.
	if p.goal != puzzles.Draw {
		results = l.climb(p)
	}
	return p.correct(calibrate(p.estimate(), results))
}

// correct turns a rating among the opponents into one for people, in tens.
func (p *proof) correct(points float64) int {
	const step = 10
	// The weakest opponents blunder like beginners, but still look at every turn and reply.
	points = max(points, p.estimate()-estimateDeviation)
	// A strong opponent misses a goal that is one turn away only if it prefers another win.
	if p.task.Turns() == 1 {
		points = min(points, p.estimate()+2*estimateDeviation)
	}
	return step * int(math.Round((points+p.pointsForPeople())/step))
}

// pointsForPeople is a judgement of the work that costs a program nothing. Even the
// weakest tries every knight step of the first turn, and lists the ghosts' squares without a slip.
func (p *proof) pointsForPeople() float64 {
	const forQuietStep, perUnseenMove = 300, 100
	points := 0.0
	stepDenies := slices.Contains(p.themes, "blockade") || slices.Contains(p.themes, "interference") || slices.Contains(p.themes, "forced-step")
	if stepDenies && p.task.Turns() == 1 {
		points += forQuietStep
	}
	if p.view.Tracker() != nil {
		points += perUnseenMove * float64(unseenMoves(p.view))
	}
	return points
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
		points += perChoiceBit * math.Log2(float64(tracker.Count()))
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
