package main

import (
	"math"
	"slices"

	"errant/rules"
)

// rating estimates a puzzle's difficulty from its proof. The weights are a
// judgement, not a fit: no games by people stand behind them. docs/puzzles.md
// has the same table.
func (p *proof) rating() int {
	points := 250.0
	points += 280 * float64(p.task.Turns()-1)
	points += 50 * math.Log2(float64(len(p.view.Actions()))/float64(len(p.answers)))
	points += 25 * math.Log2(1+float64(p.effort)/100)
	points += 70 * math.Log2(1+float64(p.temptations()))
	if slices.Contains(p.themes, "quiet-move") {
		points += 200
	}
	if slices.Contains(p.themes, "sacrifice") {
		points += 150
	}
	if p.view.Peaceful() {
		points += 150
	}
	if tracker := p.view.Tracker(); tracker != nil {
		points += 50 * math.Log2(float64(tracker.Count()))
		points += 100 * math.Log2(1+float64(p.gambles))
		points += 200 * float64(unseenMoves(p.view))
	}
	return int(math.Round(points/10)) * 10
}

// temptations counts the checks and captures that fail, with any knight step.
func (p *proof) temptations() int {
	var tempting []rules.Action
	right := moves(p.answers)
	for _, action := range p.view.Actions() {
		next, err := p.task.After(action)
		if err != nil || slices.Contains(p.answers, action) || !action.HasStep() && slices.Contains(right, rules.Action{Move: action.Move}) {
			continue
		}
		if news, _ := next.View().Last(); news.By == p.task.Player() && (news.Check || news.GhostCheck || news.Captured != rules.NoRole) {
			tempting = append(tempting, action)
		}
	}
	return len(moves(tempting))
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
