package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"

	"errant/ai/convert"
	"errant/ai/solver"
	"errant/puzzles"
	"errant/rules"
	"errant/rules/board"
	"errant/saves"
)

const (
	// proofBudget is the budget for proving a candidate and finding all its answers.
	proofBudget = 4_000_000
	// judgingBudget is the most that judging one answer may cost: some tens of milliseconds.
	judgingBudget = 1_500_000
	// maxPlacements is the most placements of the ghosts that a player is asked to consider.
	maxPlacements = 30
)

var errUnproved = errors.New("the goal cannot be forced")

// A proof is a puzzle whose goal the solver can force, with its solution and themes.
type proof struct {
	goal   puzzles.Goal
	task   solver.Task
	view   *rules.View
	line   []rules.Action
	tasks  []solver.Task // before each action of the line, and after the last
	themes []puzzles.Theme
}

func newBudget(positions int) *solver.Budget {
	return solver.NewBudget(context.Background(), positions)
}

func newTask(game *rules.Game, o objective) solver.Task {
	return solver.NewTask(game, solver.Goals[string(o.goal)], o.turns)
}

// prove finds the shortest way to a goal, and its themes.
func prove(game *rules.Game, o objective, budget *solver.Budget) (*proof, error) {
	task, forced := newTask(game, o).Shortest(budget)
	if !forced {
		return nil, errUnproved
	}
	p := newProof(o.goal, task, task.Line(budget))
	if !p.end().Reached(budget) || budget.Err() != nil {
		return nil, errUnproved
	}
	p.themes = p.findThemes()
	return p, nil
}

// newProof returns the proof of a task by a legal line, without themes.
func newProof(goal puzzles.Goal, task solver.Task, line []rules.Action) *proof {
	p := &proof{goal: goal, task: task, view: task.View(), line: line, tasks: []solver.Task{task}}
	for i, action := range line {
		next, _ := p.tasks[i].After(action) // The line is legal.
		p.tasks = append(p.tasks, next)
	}
	return p
}

func (p *proof) end() solver.Task { return p.tasks[len(p.tasks)-1] }

// isAlwaysRefused reports whether an attempt is refused in every placement, and so
// only puts the answer off.
func (p *proof) isAlwaysRefused(action rules.Action) bool {
	tracker := p.view.Tracker()
	if tracker == nil {
		return false
	}
	return !slices.ContainsFunc(tracker.Placements(), func(placement rules.Squares) bool {
		game, err := p.view.Suppose(placement)
		if err == nil {
			err = game.Apply(action)
		}
		return err == nil && game.Entry(0).Fate != rules.Refused
	})
}

// distinctMoves lists the different ordinary moves, or blocks, among some actions.
func distinctMoves(actions []rules.Action) []rules.Action {
	var different []rules.Action
	for _, a := range actions {
		bare := rules.Action{Kind: a.Kind, Move: a.Move, Square: a.Square}
		if a.Kind != rules.Reveal && !slices.Contains(different, bare) {
			different = append(different, bare)
		}
	}
	return different
}

// quickToJudge reports whether the solution and the most tempting other answers
// are each judged within the budget.
func (p *proof) quickToJudge() bool {
	const sample = 4
	tempting := p.otherForcingMoves()
	for _, action := range slices.Concat(tempting[:min(len(tempting), sample)], p.line[:1]) {
		budget := newBudget(judgingBudget)
		p.task.Judge(budget, action)
		if budget.Err() != nil {
			return false
		}
	}
	return true
}

// otherForcingMoves lists the checks and captures other than the key, each with one knight step.
func (p *proof) otherForcingMoves() (tempting []rules.Action) {
	position, ok := truePosition(p.task)
	seen := distinctMoves(p.line[:1])
	for _, action := range p.view.Actions() {
		bare := rules.Action{Move: action.Move}
		if !ok || action.Kind != rules.Play || slices.Contains(seen, bare) {
			continue
		}
		after, legal := convert.After(position, action)
		if legal && (after.InCheck() || after.Occupied().Count() < position.Occupied().Count()) {
			tempting = append(tempting, action)
			seen = append(seen, bare)
		}
	}
	return tempting
}

// truePosition returns a task's position, with any ghosts as knights. It reports
// false if two ghosts share a square.
func truePosition(t solver.Task) (board.Position, bool) { return convert.TruePosition(t.Game()) }

// puzzle returns the puzzle, with an ID made of the variant's initial and a digest of the record.
func (p *proof) puzzle() puzzles.Puzzle {
	pgn := shortPGN(p.task.Game())
	sum := sha256.Sum256([]byte(pgn))
	variant := p.view.Variant()
	return puzzles.Puzzle{
		ID: fmt.Sprintf("%c%x", variant.String()[0], sum[:4]), Variant: variant, PGN: pgn,
		Goal: p.goal, Turns: p.task.Turns(), Solution: p.task.Write(p.line), Themes: p.themes,
	}
}

// readGame reads a puzzle's record.
func readGame(puzzle puzzles.Puzzle) (*rules.Game, error) {
	record, err := saves.First(saves.Read(strings.NewReader(puzzle.PGN), saves.ReadOptions{}))
	if err != nil {
		return nil, fmt.Errorf("puzzle %s: %w", puzzle.ID, err)
	}
	return record.Game, nil
}

// shortPGN writes a game with only the tags that its moves need.
func shortPGN(game *rules.Game) string {
	var full, short strings.Builder
	_ = saves.Write(&full, &saves.Record{Game: game}) // A Builder cannot fail.
	for line := range strings.Lines(full.String()) {
		name, _, _ := strings.Cut(line, " ")
		isTag := strings.HasSuffix(line, "\"]\n")
		if !isTag || slices.Contains([]string{"[Variant", "[SetUp", "[FEN"}, name) {
			short.WriteString(line)
		}
	}
	return strings.TrimSpace(short.String()) + "\n"
}
