package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"errant/ai/convert"
	"errant/ai/search"
	"errant/rules"
)

// A uciPlayer is another program that speaks UCI.
type uciPlayer struct {
	*process
	conditions conditions
}

func newUCIPlayer(command string, c conditions) (player, error) { return startUCI(command, c) }

// startUCI runs a command line, such as "./errant uci", and sets the engine up to
// play the variant on one thread.
func startUCI(command string, c conditions) (*uciPlayer, error) {
	words := strings.Fields(command)
	if len(words) == 0 {
		return nil, errors.New("name the engine's program after a colon")
	}
	if _, err := convert.Movement(c.variant); err != nil {
		return nil, err
	}
	p, err := startProcess(words[0], words[1:]...)
	if err != nil {
		return nil, err
	}
	p.send("uci")
	if _, err := p.await("uciok", nil); err != nil {
		p.Close()
		return nil, err
	}
	p.send("setoption name UCI_Variant value %v", c.variant)
	p.send("setoption name Threads value 1")
	p.send("setoption name Move Overhead value 0")
	p.send("setoption name Minimum Thinking Time value 0")
	return &uciPlayer{process: p, conditions: c}, nil
}

func (p *uciPlayer) NewGame(uint64) error {
	p.send("ucinewgame")
	p.send("isready")
	_, err := p.await("readyok", nil)
	return err
}

func (p *uciPlayer) Act(_ context.Context, g *rules.Game, clock search.Clock) (reply, error) {
	var turns []string
	for i := range g.Len() {
		turns = append(turns, g.Entry(i).Action.Coordinates())
	}
	p.send("position startpos moves %s", strings.Join(turns, " "))
	if p.conditions.control.isSet() {
		remaining := clock.Remaining.Milliseconds()
		p.send("go wtime %d btime %d movestogo %d", remaining, remaining, clock.MovesToGo)
	} else {
		p.send("go movetime %d", p.conditions.moveTime.Milliseconds())
	}
	var r reply
	bestMove, err := p.await("bestmove", func(info []string) error {
		if score, ok := scoreIn(info); ok {
			r.score = score
			r.hasScore = true
		}
		return nil
	})
	if err != nil {
		return r, err
	}
	if len(bestMove) < 2 {
		return r, fmt.Errorf("%q names no move", bestMove)
	}
	r.action, err = g.Parse(bestMove[1], rules.EngineLetters)
	return r, err
}

// scoreIn reads the score from an "info" line. It ignores the distance to a mate.
func scoreIn(info []string) (search.Score, bool) {
	if centipawns, ok := numberAfter(info, "cp"); ok {
		return search.Score(centipawns), true
	}
	moves, ok := numberAfter(info, "mate")
	sign := min(max(moves, -1), 1)
	return search.Mate * search.Score(sign), ok
}

// numberAfter returns the number that follows a word.
func numberAfter(words []string, word string) (int, bool) {
	i := slices.Index(words, word)
	if i < 0 || i+1 == len(words) {
		return 0, false
	}
	n, err := strconv.Atoi(words[i+1])
	return n, err == nil
}
