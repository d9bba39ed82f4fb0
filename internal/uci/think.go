package uci

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"errant/ai/convert"
	"errant/ai/search"
)

// A thought is the work of one "go".
type thought struct {
	cancel context.CancelFunc
	done   chan struct{}

	unlimited    bool
	endPondering context.CancelFunc // nil unless it ponders
}

// endless reports whether the thought goes on until it is told otherwise.
func (t *thought) endless() bool { return t.unlimited || t.endPondering != nil }

func (t *thought) ponderHit() {
	if t.endPondering != nil {
		t.endPondering()
		t.endPondering = nil
	}
}

func (s *session) start(cancel context.CancelFunc, work func()) {
	t := &thought{cancel: cancel, done: make(chan struct{})}
	s.running = t
	go func() {
		defer close(t.done)
		defer cancel()
		work()
	}()
}

// think starts a search. One that ponders is a search without limits, and after
// "ponderhit" the usual one, which finds the work so far in the engine's table.
func (s *session) think(ctx context.Context, args []string) error {
	if s.game == nil {
		return errors.New("there is no position")
	}
	limits, err := readLimits(args, s.position().Turn())
	if err != nil {
		return err
	}
	unlimited, ponders := isUnlimited(limits), slices.Contains(args, "ponder")
	if limits.Among, err = s.readSearchMoves(args); err != nil {
		return err
	}
	if limits.Lines = s.lines; s.engine == nil {
		s.reset()
	}
	ctx, cancel := context.WithCancel(ctx)
	pondering, endPondering := context.WithCancel(ctx)
	s.start(cancel, func() {
		defer endPondering()
		var result search.Result
		if ponders {
			result = s.search(pondering, search.Limits{Lines: limits.Lines, Among: limits.Among}, true)
		}
		if !ponders || ctx.Err() == nil {
			result = s.search(ctx, limits, unlimited)
		}
		s.answer(result)
	})
	if s.running.unlimited = unlimited; ponders {
		s.running.endPondering = endPondering
	}
	return nil
}

func (s *session) search(ctx context.Context, limits search.Limits, untilTold bool) search.Result {
	result := s.engine.Search(ctx, s.game, limits, s.report)
	if untilTold {
		<-ctx.Done() // The protocol forbids an answer before then, even for a mate.
	}
	return result
}

func (s *session) answer(result search.Result) {
	s.report(result)
	switch best := convert.Actions(*s.position(), result.Line); {
	case len(best) == 0:
		s.say("bestmove 0000")
	case len(best) > 1 && s.ponder:
		s.say("bestmove %s ponder %s", best[0].Coordinates(), best[1].Coordinates())
	default:
		s.say("bestmove %s", best[0].Coordinates())
	}
}

// perft answers as Stockfish does, so that tools can compare the two.
func (s *session) perft(depthText string) error {
	const deepest = 8 // since it cannot be stopped
	var depth int
	if err := readSpin(&depth, "perft", depthText, deepest); err != nil {
		return err
	}
	s.start(func() {}, func() {
		var total uint64
		for turn, count := range s.position().Divide(depth) {
			s.say("%s: %d", turn, count)
			total += count
		}
		s.say("\nNodes searched: %d", total)
	})
	return nil
}

func (s *session) report(r search.Result) {
	speed := float64(r.Nodes) / max(r.Elapsed, time.Microsecond).Seconds()
	for i, variation := range r.Variations() {
		score := writeScore(variation.Score)
		line := convert.Actions(*s.position(), variation.Line)
		if len(line) == 0 {
			s.say("info depth 0 score %s", score)
			return
		}
		var place string
		if s.lines > 1 {
			place = fmt.Sprintf(" multipv %d", i+1)
		}
		var turns strings.Builder
		for _, turn := range line {
			turns.WriteString(" " + turn.Coordinates())
		}
		s.say("info depth %d%s score %s nodes %d nps %.0f time %d pv%s", r.Depth, place, score, r.Nodes, speed, r.Elapsed.Milliseconds(), &turns)
	}
}

func writeScore(score search.Score) string {
	if score.IsMate() {
		return fmt.Sprintf("mate %d", score.MateIn())
	}
	return fmt.Sprintf("cp %d", score)
}
