package puzzles

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"regexp"
	"strings"

	"errant/ai/solver"
	"errant/rules"
	"errant/saves"
)

// FromRecords makes a puzzle of each record of a PGN file. Each one's position
// and goal are worked out when it starts: see layout.go.
//
// A bad record does not stop the others: their puzzles come with an error that
// joins one for each bad record.
func FromRecords(records iter.Seq2[*saves.Record, error]) ([]Puzzle, error) {
	var puzzles []Puzzle
	var bad []error
	for record, err := range records {
		switch {
		case err != nil:
			bad = append(bad, err)
		case record.Game.Prefix(0).Outcome().Over():
			bad = append(bad, fmt.Errorf("position %d: the game is already over", len(puzzles)+len(bad)+1))
		default:
			puzzle := ownPuzzle(record.Game)
			puzzle.FromFile = true
			puzzles = append(puzzles, puzzle)
		}
	}
	return puzzles, errors.Join(bad...)
}

// exportStart matches the first key of a JSON object. A PGN comment also begins
// with a brace, but not with a quoted word and a colon.
var exportStart = regexp.MustCompile(`^\s*\{\s*"[a-z_]+"\s*:`)

// IsExport reports whether a file's text is puzzles as JSON, and not PGN.
func IsExport(text string) bool { return exportStart.MatchString(text) }

// FromExport reads puzzles as `errant puzzles export` writes them, or as jq
// indents them. If variant is not nil, it returns only that game's puzzles. Bad
// objects are reported as in [FromRecords].
func FromExport(text string, variant *rules.Variant) ([]Puzzle, error) {
	var puzzles []Puzzle
	var bad []error
	for line, object := range jsonObjects(text) {
		puzzle, err := readExported(object)
		switch {
		case err != nil:
			bad = append(bad, fmt.Errorf("line %d: %w", line, err))
		case variant == nil || variant.Game() == puzzle.Variant.Game():
			puzzles = append(puzzles, puzzle)
		}
	}
	if len(puzzles) == 0 && variant != nil {
		bad = append(bad, fmt.Errorf("the file has no %s puzzle", variant.Title()))
	}
	return puzzles, errors.Join(bad...)
}

// jsonObjects splits a text before each line that opens an object, and yields
// each part with its line number. So a damaged object spoils no other.
func jsonObjects(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		var object strings.Builder
		number, firstLine := 0, 0
		for line := range strings.Lines(text) {
			number++
			if strings.TrimSpace(line) == "" {
				continue
			}
			if object.Len() > 0 && strings.HasPrefix(strings.TrimSpace(line), "{") {
				if !yield(firstLine, object.String()) {
					return
				}
				object.Reset()
			}
			if object.Len() == 0 {
				firstLine = number
			}
			object.WriteString(line)
		}
		if object.Len() > 0 {
			yield(firstLine, object.String())
		}
	}
}

// readExported reads one JSON object, and checks that its puzzle can be set.
func readExported(object string) (Puzzle, error) {
	var puzzle Puzzle
	if err := json.Unmarshal([]byte(object), &puzzle); err != nil {
		return Puzzle{}, err
	}
	// Unlike readRecord, this refuses the save of a game that still has secrets.
	record, err := saves.First(saves.Read(strings.NewReader(puzzle.PGN), saves.ReadOptions{}))
	if err != nil {
		return Puzzle{}, fmt.Errorf("its pgn: %w", err)
	}
	if record.Game.Variant() != puzzle.Variant {
		return Puzzle{}, fmt.Errorf("its variant is %s, but its pgn is of %s", puzzle.Variant, record.Game.Variant())
	}
	if _, err := puzzle.exercise(record.Game); err != nil {
		return Puzzle{}, err
	}
	puzzle.FromFile = true
	return puzzle, nil
}

// checkGoal returns an error unless the goal that a file states can be forced.
// Otherwise every answer would be judged wrong.
func (p Puzzle) checkGoal(ctx context.Context, game *rules.Game) error {
	goal, provable := solver.Goals[string(p.Goal)]
	if !provable {
		return nil
	}
	budget := solver.NewBudget(ctx, judgingBudget)
	forced := solver.NewTask(game, goal, p.Turns).Forced(budget)
	if budget.Err() == nil && !forced {
		return fmt.Errorf("its goal, %s with turns %d, cannot be forced", p.Goal, p.Turns)
	}
	return budget.Err()
}
