package uci

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"errant/internal/game/board"
	"errant/internal/search"
)

// A thought is a search that is running, or has not been waited for.
type thought struct {
	endless bool
	cancel  context.CancelFunc
	done    chan struct{}
}

// think starts a search. It always answers with a best move, if only the null
// move, so that the other side is never left waiting.
func (s *session) think(ctx context.Context, args []string) {
	if s.game == nil {
		s.say("info string error: there is no position")
		s.say("bestmove 0000")
		return
	}
	if len(args) == 2 && args[0] == "perft" {
		s.perft(args[1])
		return
	}
	limits, err := readLimits(args, s.game[len(s.game)-1].Turn())
	if err != nil {
		s.say("info string error: %v", err)
		s.say("bestmove 0000")
		return
	}
	ctx, cancel := context.WithCancel(ctx)
	t := &thought{endless: limits == search.Limits{}, cancel: cancel, done: make(chan struct{})}
	s.running = t
	go func() {
		defer close(t.done)
		result := s.engine.Search(ctx, s.game, limits, s.report)
		if t.endless {
			<-ctx.Done() // The protocol forbids an answer before "stop".
		}
		s.report(result)
		if len(result.Line) == 0 {
			s.say("bestmove 0000")
		} else {
			s.say("bestmove %s", writeLine(s.variant.rules, result.Turn()))
		}
	}()
}

// perft answers as Stockfish does, so that tools can compare the two.
func (s *session) perft(depth string) {
	const deepest = 8 // since it cannot be stopped
	n, err := readSpin("perft", depth, deepest)
	if err != nil {
		s.say("info string error: %v", err)
		return
	}
	s.say("Nodes searched: %d", s.game[len(s.game)-1].Perft(n))
}

func (s *session) report(r search.Result) {
	score := fmt.Sprintf("cp %d", r.Score)
	if r.Score.IsMate() {
		score = fmt.Sprintf("mate %d", r.Score.MateIn())
	}
	if len(r.Line) == 0 {
		s.say("info depth 0 score %s", score)
		return
	}
	speed := float64(r.Nodes) / max(r.Elapsed, time.Microsecond).Seconds()
	s.say("info depth %d score %s nodes %d nps %.0f time %d pv %s",
		r.Depth, score, r.Nodes, speed, r.Elapsed.Milliseconds(), writeLine(s.variant.rules, r.Line))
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
func readLimits(args []string, turn board.Color) (search.Limits, error) {
	given := map[string]int{}
	for i, name := range args {
		if !slices.Contains(numberedLimits, name) {
			continue
		}
		if i+1 == len(args) {
			return search.Limits{}, fmt.Errorf("%s needs a number", name)
		}
		n, err := strconv.ParseInt(args[i+1], 10, 64)
		if err != nil {
			return search.Limits{}, fmt.Errorf("%s is %.20q, and must be a number", name, args[i+1])
		}
		given[name] = int(min(max(n, 0), 1<<31-1))
	}
	if slices.Contains(args, "infinite") {
		return search.Limits{}, nil
	}
	return limitsFor(given, turn), nil
}

// limitsFor takes a limit of zero for the least search, and not for none.
func limitsFor(given map[string]int, turn board.Color) (limits search.Limits) {
	side := turn.String()[:1]
	if remaining, ok := given[side+"time"]; ok {
		clock := search.Clock{Remaining: milliseconds(remaining), Increment: milliseconds(given[side+"inc"]), MovesToGo: given["movestogo"]}
		limits = clock.Limits()
	}
	if n, ok := given["movetime"]; ok && (limits.Time == 0 || milliseconds(n) < limits.Time) {
		limits.Aim, limits.Time = 0, max(milliseconds(n), 1)
	}
	if n, ok := given["nodes"]; ok {
		limits.Nodes = max(n, 1)
	}
	if n, ok := given["mate"]; ok {
		limits.Depth = 2*min(n, search.MaxDepth) + 6 // with room for reductions
	}
	if n, ok := given["depth"]; ok {
		limits.Depth = max(n, 1)
	}
	return limits
}

func milliseconds(n int) time.Duration { return time.Duration(n) * time.Millisecond }
