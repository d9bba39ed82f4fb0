package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"errant/ai/search"
	"errant/internal/tools/selfplay"
	"errant/rules"
)

// newAdjudicator returns the rules by which a match ends a game early.
func newAdjudicator() *selfplay.Adjudicator {
	return &selfplay.Adjudicator{WinScore: 600, WinTurns: 6, DrawScore: 25, DrawTurns: 16, DrawFrom: 80}
}

// playGame plays the match's game with this number. Games 2n and 2n+1 are a pair: they
// have the same opening, and the first player is White in the even one.
func (m *match) playGame(ctx context.Context, players [2]player, number int) (gameResult, error) {
	result := gameResult{Match: m.title(), Number: number}
	pair := uint64(number / 2)
	openingTurns := m.openingTurns
	if m.variant.Hidden() && pair%2 == 1 {
		openingTurns = 0 // A random opening would hide the tricks that work from the starting position.
	}
	g, err := selfplay.RandomOpening(m.variant.Start(), openingTurns, rand.New(rand.NewPCG(m.seed, pair)))
	if err != nil {
		return result, err
	}
	for i, p := range players {
		if err := p.NewGame(m.seed<<32 + uint64(2*number+i)); err != nil {
			return result, err
		}
	}
	clocks := [...]search.Clock{
		rules.White: m.control.newClock((g.Len() + 1) / 2),
		rules.Black: m.control.newClock(g.Len() / 2),
	}
	adjudicator := newAdjudicator()
	for !g.Outcome().Over() {
		side := g.ToAct()
		mover := (int(side) + number) % 2
		started := time.Now()
		answer, err := players[mover].Act(ctx, g, clocks[side])
		spent := time.Since(started)
		result.Seconds[mover] += spent.Seconds()
		flagFell := m.control.charge(&clocks[side], spent)
		if flagFell {
			result.FlagFell[mover] = true
		}
		if s, ok := players[mover].(scorer); ok && !m.playOut {
			answer.score, answer.hasScore = s.Score(ctx, g)
		}
		if err == nil {
			err = m.apply(g, adjudicator, answer)
		}
		if err != nil {
			return result, fmt.Errorf("game %d, %s after %s: %w", number, m.names[mover], moveText(g), err)
		}
		result.countAttempt(mover, g.Entry(g.Len()-1))
	}
	result.Points = selfplay.Points(g.Outcome(), result.firstPlayerColor())
	result.Reason = g.Outcome().Reason.String()
	result.Moves = moveText(g)
	return result, nil
}

// apply plays a reply's action, and ends the game if it can now be adjudicated.
func (m *match) apply(g *rules.Game, adjudicator *selfplay.Adjudicator, r reply) error {
	side := g.ToAct()
	if err := g.Apply(r.action); err != nil {
		return err
	}
	if g.Outcome().Over() || m.playOut {
		return nil
	}
	if outcome := adjudicator.Record(r.score, r.hasScore, side, g.Len()); outcome.Over() {
		return g.Conclude(outcome)
	}
	return nil
}

// moveText returns a game's actions, separated by spaces.
func moveText(g *rules.Game) string {
	texts := make([]string, g.Len())
	for i := range texts {
		texts[i] = g.Entry(i).Text
	}
	return strings.Join(texts, " ")
}
