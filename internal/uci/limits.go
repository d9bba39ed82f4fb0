package uci

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"errant/ai/convert"
	"errant/ai/search"
	"errant/rules/board"
)

// numberedLimits are the arguments of "go" that a number follows.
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
		given[name] = int(min(max(n, 0), math.MaxInt32))
	}
	if slices.Contains(args, "infinite") {
		return search.Limits{}, nil
	}
	return limitsFor(given, turn), nil
}

// limitsFor turns the numbers given to "go" into limits. A limit of zero means the
// shortest search, whereas in search.Limits it would mean no limit.
func limitsFor(given map[string]int, turn board.Color) (limits search.Limits) {
	side := turn.String()[:1] // "w" or "b"
	if remaining, ok := given[side+"time"]; ok {
		clock := search.Clock{Remaining: max(milliseconds(remaining), 1), Increment: milliseconds(given[side+"inc"]), MovesToGo: given["movestogo"]}
		limits = clock.Limits()
	}
	if n, ok := given["movetime"]; ok {
		moveTime := max(milliseconds(n), 1)
		if limits.Time == 0 || moveTime < limits.Time {
			limits = search.Limits{Time: moveTime}
		}
	}
	if n, ok := given["nodes"]; ok {
		limits.Nodes = max(n, 1)
	}
	if n, ok := given["mate"]; ok {
		const mostMoves, roomForReductions = 1000, 6
		limits.Depth = 2*min(n, mostMoves) + roomForReductions
	}
	if n, ok := given["depth"]; ok {
		limits.Depth = max(n, 1)
	}
	return limits
}

func milliseconds(n int) time.Duration { return time.Duration(n) * time.Millisecond }

func isUnlimited(l search.Limits) bool {
	return l.Depth == 0 && l.Nodes == 0 && l.Time == 0
}

// readSearchMoves reads the turns after "searchmoves". It reports and skips those
// that are not legal, and fails if that leaves none.
func (s *session) readSearchMoves(args []string) (turns [][]board.Move, err error) {
	start := slices.Index(args, "searchmoves")
	if start < 0 {
		return nil, nil
	}
	for _, word := range args[start+1:] {
		if word == "ponder" || word == "infinite" || slices.Contains(numberedLimits, word) {
			break
		}
		if turn, illegal := readTurn(*s.position(), word); illegal == nil {
			turns = append(turns, convert.Plies(*s.position(), turn))
		} else {
			s.sendError(illegal)
			err = errors.New("searchmoves has no legal move")
		}
	}
	if len(turns) > 0 {
		return turns, nil
	}
	return nil, err
}
