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

// A record is one game of a match, as the results file keeps it.
type record struct {
	Match   string     `json:"match"`
	Game    int        `json:"game"`   // the first player is White in the even ones
	Points  float64    `json:"points"` // the first player's
	Reason  string     `json:"reason"`
	Late    [2]bool    `json:"late"`    // whether each player's flag fell
	Seconds [2]float64 `json:"seconds"` // that each player thought for
	Moves   string     `json:"moves"`
}

func (r record) halves() int { return min(max(int(2*r.Points), 0), 2) }

var adjudicator = selfplay.Adjudicator{WinScore: 600, WinTurns: 6, DrawScore: 25, DrawTurns: 16, DrawFrom: 80}

// play plays one game of the match.
func (m *match) play(ctx context.Context, players [2]player, number int) (record, error) {
	r := record{Match: m.title(), Game: number}
	// The games of a pair get the same opening.
	g, err := selfplay.Opening(m.variant.Start(), m.openingTurns, rand.New(rand.NewPCG(m.seed, uint64(number/2))))
	if err != nil {
		return r, err
	}
	for i, p := range players {
		if err := p.Begin(m.seed<<32 + uint64(2*number+i)); err != nil {
			return r, err
		}
	}
	clocks := [...]search.Clock{rules.White: m.control.start((g.Len() + 1) / 2), rules.Black: m.control.start(g.Len() / 2)}
	judge := adjudicator
	for !g.Outcome().Over() {
		side := g.ToAct()
		i := (int(side) + number) % 2
		started := time.Now()
		answer, err := players[i].Act(ctx, g, clocks[side])
		spent := time.Since(started)
		r.Seconds[i] += spent.Seconds()
		r.Late[i] = m.control.charge(&clocks[side], spent) || r.Late[i]
		if s, ok := players[i].(scorer); ok && !m.playOut {
			answer.score, answer.scored = s.Score(ctx, g)
		}
		if err == nil {
			err = m.apply(g, &judge, answer)
		}
		if err != nil {
			return r, fmt.Errorf("game %d, %s after %s: %w", number, m.names[i], moves(g), err)
		}
	}
	r.Points, r.Reason, r.Moves = selfplay.Points(g.Outcome(), rules.Color(number%2)), g.Outcome().Reason.String(), moves(g)
	return r, nil
}

func (m *match) apply(g *rules.Game, judge *selfplay.Adjudicator, r reply) error {
	side := g.ToAct()
	if r.resigns {
		return g.Conclude(rules.Outcome{Result: rules.WinFor(side.Other()), Reason: rules.Resignation})
	}
	if err := g.Apply(r.action); err != nil || g.Outcome().Over() || m.playOut {
		return err
	}
	if verdict := judge.Hear(r.score, r.scored, side, g.Len()); verdict.Over() {
		return g.Conclude(verdict)
	}
	return nil
}

func moves(g *rules.Game) string {
	texts := make([]string, g.Len())
	for i := range texts {
		texts[i] = g.Entry(i).Text
	}
	return strings.Join(texts, " ")
}
