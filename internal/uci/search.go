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

// A task is the background work of one "go" command.
type task struct {
	cancel context.CancelFunc
	done   chan struct{}

	unlimited    bool
	endPondering context.CancelFunc // nil unless it ponders
}

// isEndless reports whether the task goes on until "stop" or "ponderhit".
func (t *task) isEndless() bool { return t.unlimited || t.endPondering != nil }

// ponderHit turns pondering into a normal search.
func (t *task) ponderHit() {
	if t.endPondering != nil {
		t.endPondering()
		t.endPondering = nil
	}
}

// startTask runs work in the background as the session's running task. cancel must make
// the work end.
func (s *session) startTask(cancel context.CancelFunc, work func()) {
	t := &task{cancel: cancel, done: make(chan struct{})}
	s.running = t
	go func() {
		defer close(t.done)
		defer cancel()
		work()
	}()
}

// startSearch carries out "go". Pondering is a search without limits. After "ponderhit"
// a normal search follows, which finds the work so far in the engine's hash table.
func (s *session) startSearch(ctx context.Context, args []string) error {
	if s.game == nil {
		return errors.New("there is no position")
	}
	limits, err := readLimits(args, s.position().Turn())
	if err != nil {
		return err
	}
	limits.Among, err = s.readSearchMoves(args)
	if err != nil {
		return err
	}
	limits.Lines = s.lines
	unlimited := isUnlimited(limits)
	ponders := slices.Contains(args, "ponder")
	if s.engine == nil {
		s.reset()
	}
	ctx, cancel := context.WithCancel(ctx)
	pondering, endPondering := context.WithCancel(ctx)
	s.startTask(cancel, func() {
		defer endPondering()
		var result search.Result
		if ponders {
			result = s.search(pondering, search.Limits{Lines: limits.Lines, Among: limits.Among}, true)
		}
		if !ponders || ctx.Err() == nil {
			result = s.search(ctx, limits, unlimited)
		}
		s.sendBestMove(result)
	})
	s.running.unlimited = unlimited
	if ponders {
		s.running.endPondering = endPondering
	}
	return nil
}

// search runs the engine. If untilCancelled is set, it does not return before ctx ends.
func (s *session) search(ctx context.Context, limits search.Limits, untilCancelled bool) search.Result {
	result := s.engine.Search(ctx, s.game, limits, s.sendInfo)
	if untilCancelled {
		<-ctx.Done() // The protocol forbids an answer before then, even for a mate.
	}
	return result
}

// sendBestMove sends the last information about a search, and its answer.
func (s *session) sendBestMove(result search.Result) {
	s.sendInfo(result)
	best := convert.Actions(*s.position(), result.Line)
	switch {
	case len(best) == 0:
		s.send("bestmove 0000")
	case len(best) > 1 && s.ponder:
		s.send("bestmove %s ponder %s", best[0].Coordinates(), best[1].Coordinates())
	default:
		s.send("bestmove %s", best[0].Coordinates())
	}
}

// perft answers as Stockfish does, so that tools can compare the two.
func (s *session) perft(depthText string) error {
	const deepest = 8 // because perft cannot be stopped
	var depth int
	if err := readSpin(&depth, "perft", depthText, deepest); err != nil {
		return err
	}
	s.startTask(func() {}, func() {
		var total uint64
		for turn, count := range s.position().Divide(depth) {
			s.send("%s: %d", turn, count)
			total += count
		}
		s.send("\nNodes searched: %d", total)
	})
	return nil
}

// sendInfo sends an "info" line for each of a result's variations.
func (s *session) sendInfo(r search.Result) {
	speed := float64(r.Nodes) / max(r.Elapsed, time.Microsecond).Seconds()
	for i, variation := range r.Variations() {
		score := formatScore(variation.Score)
		line := convert.Actions(*s.position(), variation.Line)
		if len(line) == 0 {
			s.send("info depth 0 score %s", score)
			return
		}
		var multiPV string
		if s.lines > 1 {
			multiPV = fmt.Sprintf(" multipv %d", i+1)
		}
		var turns strings.Builder
		for _, turn := range line {
			turns.WriteString(" " + turn.Coordinates())
		}
		s.send("info depth %d%s score %s nodes %d nps %.0f time %d pv%s", r.Depth, multiPV, score, r.Nodes, speed, r.Elapsed.Milliseconds(), &turns)
	}
}

func formatScore(score search.Score) string {
	if score.IsMate() {
		return fmt.Sprintf("mate %d", score.MateIn())
	}
	return fmt.Sprintf("cp %d", score)
}
