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

// startPeer runs a command line, such as "./errant uci".
func startPeer(command string, t terms) (*process, error) {
	words := strings.Fields(command)
	if len(words) == 0 {
		return nil, errors.New("name the engine's program after a colon")
	}
	if _, err := convert.Movement(t.variant); err != nil {
		return nil, err
	}
	return startProcess(words[0], words[1:]...)
}

// coordinates lists a game's turns as engines write them.
func coordinates(g *rules.Game) (turns []string) {
	for i := range g.Len() {
		turns = append(turns, g.Entry(i).Action.Coordinates())
	}
	return turns
}

// read completes a reply from the engine's line that names its move.
func (r reply) read(g *rules.Game, line []string) (reply, error) {
	if len(line) < 2 {
		return r, fmt.Errorf("%q names no move", line)
	}
	var err error
	r.action, err = g.Parse(line[1], rules.EngineLetters)
	return r, err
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

// A uciPeer is an engine that speaks UCI.
type uciPeer struct {
	*process
	terms terms
}

func newUCIPeer(command string, t terms) (player, error) { return startUCI(command, t) }

func startUCI(command string, t terms) (*uciPeer, error) {
	p, err := startPeer(command, t)
	if err != nil {
		return nil, err
	}
	p.send("uci")
	if _, err := p.await("uciok", nil); err != nil {
		p.Close()
		return nil, err
	}
	p.send("setoption name UCI_Variant value %v", t.variant)
	p.send("setoption name Threads value 1")
	p.send("setoption name Move Overhead value 0")
	p.send("setoption name Minimum Thinking Time value 0")
	return &uciPeer{p, t}, nil
}

func (p *uciPeer) Begin(uint64) error {
	p.send("ucinewgame")
	p.send("isready")
	_, err := p.await("readyok", nil)
	return err
}

func (p *uciPeer) Act(_ context.Context, g *rules.Game, clock search.Clock) (reply, error) {
	p.send("position startpos moves %s", strings.Join(coordinates(g), " "))
	if left := clock.Remaining.Milliseconds(); p.terms.control.timed() {
		p.send("go wtime %d btime %d movestogo %d", left, left, clock.MovesToGo)
	} else {
		p.send("go movetime %d", p.terms.moveTime.Milliseconds())
	}
	var r reply
	line, err := p.await("bestmove", func(info []string) error {
		if points, ok := numberAfter(info, "cp"); ok {
			r.score, r.scored = search.Score(points), true
		} else if moves, ok := numberAfter(info, "mate"); ok {
			r.score, r.scored = search.Mate*search.Score(min(max(moves, -1), 1)), true
		}
		return nil
	})
	if err != nil {
		return r, err
	}
	return r.read(g, line)
}

var errResigns = errors.New("it resigns")

// An xboardPeer is an engine that speaks the XBoard protocol.
type xboardPeer struct {
	*process
	terms terms
	heard int // the turns that it knows of
}

func newXBoardPeer(command string, t terms) (player, error) {
	if !t.control.timed() {
		return nil, errors.New("an XBoard engine needs --clock")
	}
	p, err := startPeer(command, t)
	if err != nil {
		return nil, err
	}
	p.send("xboard")
	p.send("protover 2")
	return &xboardPeer{process: p, terms: t}, nil
}

func (p *xboardPeer) Begin(uint64) error {
	variant, seconds := p.terms.variant.String(), int(p.terms.control.time.Seconds())
	if p.terms.variant == rules.Chess {
		variant = "normal"
	}
	p.heard = 0
	p.send("memory 16\nnew\nvariant %s\nforce\neasy\npost", variant)
	p.send("level %d %d:%02d 0", p.terms.control.moves, seconds/60, seconds%60)
	p.send("ping 1")
	_, err := p.await("pong", nil)
	return err
}

func (p *xboardPeer) Act(_ context.Context, g *rules.Game, clock search.Clock) (reply, error) {
	for _, turn := range coordinates(g)[p.heard:] {
		p.send("%s", turn)
	}
	p.heard = g.Len() + 1
	centiseconds := clock.Remaining.Milliseconds() / 10
	p.send("time %d\notim %d\ngo", centiseconds, centiseconds)
	var r reply
	line, err := p.await("move", func(words []string) error {
		switch words[0] {
		case "resign":
			return errResigns
		case "Illegal":
			return fmt.Errorf("it said %q", strings.Join(words, " "))
		}
		// Thinking is shown as: depth score time nodes line.
		if _, err := strconv.Atoi(words[0]); err == nil {
			points, ok := numberAfter(words, words[0])
			r.score, r.scored = search.Score(points), ok
		}
		return nil
	})
	p.send("force")
	if errors.Is(err, errResigns) {
		return reply{resigns: true}, nil
	} else if err != nil {
		return r, err
	}
	return r.read(g, line)
}
