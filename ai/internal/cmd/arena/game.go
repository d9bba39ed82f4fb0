package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"errant/ai/internal/search"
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

// opening plays random turns. The games of a pair get the same ones.
func opening(variant rules.Variant, turns int, random *rand.Rand) (*rules.Game, error) {
	g, err := rules.NewGame(variant.Start())
	for err == nil && (g.Len() < turns || g.Pending()) {
		actions := slices.DeleteFunc(g.View(rules.SeatOf(g.ToAct())).Actions(), func(a rules.Action) bool {
			return a.Kind != rules.Allow && (a.Kind != rules.Play || a.Claim || a.Reveals != 0)
		})
		if len(actions) == 0 {
			break
		}
		err = g.Apply(actions[random.IntN(len(actions))])
	}
	if err == nil && g.Outcome().Over() {
		return opening(variant, turns, random)
	}
	return g, err
}

// play plays one game of the match.
func (m *match) play(ctx context.Context, players [2]player, number int) (record, error) {
	r := record{Match: m.title(), Game: number}
	g, err := opening(m.variant, m.openingTurns, rand.New(rand.NewPCG(m.seed, uint64(number/2))))
	if err != nil {
		return r, err
	}
	for i, p := range players {
		if err := p.Begin(m.seed<<32 + uint64(2*number+i)); err != nil {
			return r, err
		}
	}
	clocks := [...]search.Clock{rules.White: m.control.start((g.Len() + 1) / 2), rules.Black: m.control.start(g.Len() / 2)}
	var judge judge
	for !g.Outcome().Over() {
		side := g.ToAct()
		i := (int(side) + number) % 2
		started := time.Now()
		answer, err := players[i].Act(ctx, g, clocks[side])
		spent := time.Since(started)
		r.Seconds[i] += spent.Seconds()
		r.Late[i] = m.control.charge(&clocks[side], spent) || r.Late[i]
		if err == nil {
			err = m.apply(g, &judge, answer)
		}
		if err != nil {
			return r, fmt.Errorf("game %d, %s after %s: %w", number, m.names[i], moves(g), err)
		}
	}
	r.Points, r.Reason, r.Moves = 0.5, g.Outcome().Reason.String(), moves(g)
	if winner, won := g.Outcome().Winner(); won {
		r.Points = float64((int(winner) + number + 1) % 2)
	}
	return r, nil
}

func (m *match) apply(g *rules.Game, j *judge, r reply) error {
	side := g.ToAct()
	if r.resigns {
		return g.Conclude(rules.Outcome{Result: rules.WinFor(side.Other()), Reason: rules.Resignation})
	}
	if err := g.Apply(r.action); err != nil || g.Outcome().Over() || m.playOut {
		return err
	}
	if verdict := j.hear(r, side, g.Len()); verdict.Over() {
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

// A judge ends a game once both players have long agreed on its result.
type judge struct {
	winning [2]int // turns in a row that put each side far ahead
	level   int    // turns in a row with the score near zero
}

func (j *judge) hear(r reply, side rules.Color, turns int) rules.Outcome {
	const (
		winScore, winTurns             = 600, 6
		drawScore, drawTurns, drawFrom = 25, 16, 80
	)
	j.winning[side] = streak(j.winning[side], r.scored && r.score >= winScore)
	j.winning[side.Other()] = streak(j.winning[side.Other()], r.scored && r.score <= -winScore)
	j.level = streak(j.level, r.scored && max(r.score, -r.score) <= drawScore)
	for c, length := range j.winning {
		if length >= winTurns {
			return rules.Outcome{Result: rules.WinFor(rules.Color(c)), Reason: rules.Resignation}
		}
	}
	if j.level >= drawTurns && turns >= drawFrom {
		return rules.Outcome{Result: rules.Draw, Reason: rules.Agreement}
	}
	return rules.Outcome{}
}

func streak(length int, continues bool) int {
	if continues {
		return length + 1
	}
	return 0
}
