package uci

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"errant/ai"
	"errant/internal/game/board"
)

// A thought is a search that is running, or has not been waited for.
type thought struct {
	endless bool
	cancel  context.CancelFunc
	done    chan struct{}
}

// think starts a search.
func (s *session) think(ctx context.Context, args []string) error {
	if s.game == nil {
		return errors.New("there is no position")
	}
	limits, err := readLimits(args, s.position().Turn())
	if err != nil {
		return err
	}
	if s.engine == nil {
		s.reset()
	}
	ctx, cancel := context.WithCancel(ctx)
	t := &thought{endless: limits == ai.Limits{}, cancel: cancel, done: make(chan struct{})}
	s.running = t
	go func() {
		defer close(t.done)
		result := s.engine.Search(ctx, s.game, limits, s.report)
		if t.endless {
			<-ctx.Done() // The protocol forbids an answer before "stop".
		}
		s.report(result)
		if best := result.Lines[0].Turns; len(best) == 0 {
			s.say("bestmove 0000")
		} else {
			s.say("bestmove %s", best[0].Coordinates())
		}
	}()
	return nil
}

// perft answers as Stockfish does, so that tools can compare the two.
func (s *session) perft(depth string) error {
	const deepest = 8 // since it cannot be stopped
	n, err := readSpin("perft", depth, deepest)
	if err == nil {
		s.say("Nodes searched: %d", s.position().Perft(n))
	}
	return err
}

func (s *session) report(r ai.Report) {
	best := r.Lines[0]
	score := writeScore(best.Score.For(s.position().Turn()))
	if len(best.Turns) == 0 {
		s.say("info depth 0 score %s", score)
		return
	}
	var line strings.Builder
	for _, turn := range best.Turns {
		line.WriteString(" " + turn.Coordinates())
	}
	speed := float64(r.Nodes) / max(r.Elapsed, time.Microsecond).Seconds()
	s.say("info depth %d score %s nodes %d nps %.0f time %d pv%s", r.Depth, score, r.Nodes, speed, r.Elapsed.Milliseconds(), &line)
}

func writeScore(score ai.Score) string {
	switch _, turns, mate := score.Mate(); {
	case !mate:
		return fmt.Sprintf("cp %d", score)
	case score < 0:
		return fmt.Sprintf("mate %d", -turns)
	default:
		return fmt.Sprintf("mate %d", turns)
	}
}

// stop ends any search now.
func (s *session) stop() {
	if s.running != nil {
		s.running.cancel()
	}
	s.finish()
}

// finish waits for a search that has a limit, and stops one that has none.
func (s *session) finish() {
	if t := s.running; t != nil {
		if t.endless {
			t.cancel()
		}
		<-t.done
		t.cancel()
		s.running = nil
	}
}

var numberedLimits = []string{"wtime", "btime", "winc", "binc", "movestogo", "movetime", "nodes", "depth", "mate"}

// readLimits reads the arguments of "go", skipping those that it does not know.
func readLimits(args []string, turn board.Color) (ai.Limits, error) {
	given := map[string]int{}
	for i, name := range args {
		if !slices.Contains(numberedLimits, name) {
			continue
		}
		if i+1 == len(args) {
			return ai.Limits{}, fmt.Errorf("%s needs a number", name)
		}
		n, err := strconv.ParseInt(args[i+1], 10, 64)
		if err != nil {
			return ai.Limits{}, fmt.Errorf("%s is %.20q, and must be a number", name, args[i+1])
		}
		given[name] = int(min(max(n, 0), 1<<31-1))
	}
	if slices.Contains(args, "infinite") {
		return ai.Limits{}, nil
	}
	return limitsFor(given, turn), nil
}

// limitsFor takes a limit of zero for the least search, and not for none.
func limitsFor(given map[string]int, turn board.Color) (limits ai.Limits) {
	side := turn.String()[:1]
	if remaining, ok := given[side+"time"]; ok {
		limits.Clock = ai.Clock{Remaining: max(milliseconds(remaining), 1), Increment: milliseconds(given[side+"inc"])}
		limits.MovesToGo = given["movestogo"]
	}
	if n, ok := given["movetime"]; ok {
		limits.MoveTime = max(milliseconds(n), 1)
	}
	if n, ok := given["nodes"]; ok {
		limits.Nodes = max(n, 1)
	}
	if n, ok := given["mate"]; ok {
		limits.Depth = 2*min(n, 1000) + 6 // with room for reductions
	}
	if n, ok := given["depth"]; ok {
		limits.Depth = max(n, 1)
	}
	return limits
}

func milliseconds(n int) time.Duration { return time.Duration(n) * time.Millisecond }
