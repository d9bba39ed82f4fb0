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
	judgingBudget = 900_000
	// mostPlacements is as many as a player can be asked to think of.
	mostPlacements = 30
)

var errUnproved = errors.New("the goal cannot be forced")

// proof is a puzzle that holds, and what the solver learnt on the way.
type proof struct {
	goal   puzzles.Goal
	task   solver.Task
	view   *rules.View
	line   []rules.Action
	steps  []solver.Task // before each action of the line, and after the last
	themes []puzzles.Theme
}

func newBudget(positions int) *solver.Budget {
	return solver.NewBudget(context.Background(), positions)
}

func newTask(game *rules.Game, a aim) solver.Task {
	return solver.NewTask(game, solver.Goals[string(a.goal)], a.turns)
}

// prove finds the shortest way to a goal, and its themes.
func prove(game *rules.Game, a aim, budget *solver.Budget) (*proof, error) {
	task, forced := newTask(game, a).Shortest(budget)
	if !forced {
		return nil, errUnproved
	}
	p := &proof{goal: a.goal, task: task, view: task.View(), line: task.Line(budget), steps: []solver.Task{task}}
	for i, action := range p.line {
		next, _ := p.steps[i].After(action) // The solver has just played it.
		p.steps = append(p.steps, next)
	}
	if !p.end().Reached(budget) || budget.Err() != nil {
		return nil, errUnproved
	}
	p.addThemes()
	return p, nil
}

// works reports whether a first action reaches the goal too.
func (p *proof) works(action rules.Action) bool { return p.task.Works(newBudget(0), action) }

func (p *proof) end() solver.Task { return p.steps[len(p.steps)-1] }

// gainsNothing reports whether an attempt is refused in every placement, and so
// only puts the answer off.
func (p *proof) gainsNothing(action rules.Action) bool {
	tracker := p.view.Tracker()
	if tracker == nil {
		return false
	}
	return !slices.ContainsFunc(tracker.Placements(), func(placement rules.Squares) bool {
		game, err := p.view.Suppose(placement)
		return err == nil && game.Apply(action) == nil && game.Entry(0).Fate != rules.Refused
	})
}

// moves lists the different ordinary moves, or blocks, among some actions.
func moves(actions []rules.Action) []rules.Action {
	var different []rules.Action
	for _, a := range actions {
		if bare := (rules.Action{Kind: a.Kind, Move: a.Move, Square: a.Square}); a.Kind != rules.Reveal && !slices.Contains(different, bare) {
			different = append(different, bare)
		}
	}
	return different
}

// unique reports whether there are few answers. It is the costliest test.
func (p *proof) unique() bool {
	budget := newBudget(proofBudget)
	works, answers := p.task.Trial(budget), newTally(aim{p.goal, p.task.Turns()}, len(p.view.Choices()), p.view.Peaceful())
	actions := p.view.Actions()
	if p.view.Tracker() != nil && p.task.Turns() > 2 {
		actions = append(p.temptations(), p.line[0]) // To rule out every quiet move costs too much.
	}
	for _, action := range actions {
		variation := !action.HasStep() && action.Move == p.line[0].Move || action.Reveals != 0 && p.task.Turns() > 1
		if action == p.line[0] || !variation && action.Kind != rules.Reveal && works(action) && !p.gainsNothing(action) {
			if !answers.add(action) {
				return false
			}
		}
	}
	return budget.Err() == nil
}

// tally counts a puzzle's answers.
type tally struct {
	steps, moves         map[rules.Move]bool
	mostSteps, mostMoves int
	oneStepWillDo        bool
}

// newTally allows one move. It allows two in the long puzzles of Peaceful Knights,
// where most of the knight steps must fail, and four against a threat, since a side
// with fewer is nearly always lost.
func newTally(a aim, choices int, peaceful bool) tally {
	t := tally{map[rules.Move]bool{}, map[rules.Move]bool{}, 1, 1, peaceful && a.goal == puzzles.Defend}
	if peaceful {
		t.mostSteps = (choices - 1) / 2
	}
	switch {
	case a.goal == puzzles.Defend:
		t.mostMoves = 4
	case peaceful && a.turns > 1:
		t.mostMoves = 2
	}
	return t
}

// add reports whether the answers are still few enough.
func (t tally) add(answer rules.Action) bool {
	t.steps[answer.Step], t.moves[answer.Move] = true, true
	return len(t.steps) <= t.mostSteps && (len(t.moves) <= t.mostMoves || t.oneStepWillDo && len(t.steps) == 1)
}

// quickToJudge reports whether the solution and the most tempting other answers
// are each judged within the budget.
func (p *proof) quickToJudge() bool {
	const sample = 4
	tempting := p.temptations()
	for _, action := range append(tempting[:min(len(tempting), sample):min(len(tempting), sample)], p.line[0]) {
		budget := newBudget(judgingBudget)
		if p.task.Judge(budget, action); budget.Err() != nil {
			return false
		}
	}
	return true
}

// temptations lists the other checks and captures, each with one knight step.
func (p *proof) temptations() (tempting []rules.Action) {
	position, ok := truePosition(p.task)
	seen := moves(p.line[:1])
	for _, action := range p.view.Actions() {
		bare := rules.Action{Move: action.Move}
		if !ok || action.Kind != rules.Play || slices.Contains(seen, bare) {
			continue
		}
		after, legal := convert.After(position, action)
		if legal && (after.InCheck() || after.Occupied().Count() < position.Occupied().Count()) {
			tempting, seen = append(tempting, action), append(seen, bare)
		}
	}
	return tempting
}

// truePosition returns a task's position, with any ghosts as knights, if it can be.
func truePosition(t solver.Task) (board.Position, bool) { return convert.TruePosition(t.Game()) }

func (p *proof) puzzle() puzzles.Puzzle {
	pgn := shortPGN(p.task.Game())
	sum := sha256.Sum256([]byte(pgn))
	variant := p.view.Variant()
	return puzzles.Puzzle{
		ID: fmt.Sprintf("%c%x", variant.String()[0], sum[:4]), Variant: variant, PGN: pgn,
		Goal: p.goal, Turns: p.task.Turns(), Solution: p.task.Write(p.line), Themes: p.themes, Rating: int(p.estimate()),
	}
}

// gameOf reads a puzzle's record.
func gameOf(puzzle puzzles.Puzzle) (*rules.Game, error) {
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
		if !strings.HasSuffix(line, "\"]\n") || slices.Contains([]string{"[Variant", "[SetUp", "[FEN"}, name) {
			short.WriteString(line)
		}
	}
	return strings.TrimSpace(short.String()) + "\n"
}
