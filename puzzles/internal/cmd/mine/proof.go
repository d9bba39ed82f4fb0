package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"

	"errant/internal/game/board"
	"errant/internal/proof/convert"
	"errant/internal/proof/solver"
	"errant/puzzles"
	"errant/rules"
	"errant/saves"
)

const (
	// proofBudget is the budget for proving a candidate and finding all its answers.
	proofBudget = 5_000_000
	// judgingBudget is the most that judging one answer may cost: some tens of milliseconds.
	judgingBudget = 700_000
	// mostRightMoves is how many different moves may solve the least demanding mates.
	mostRightMoves = 2
)

var errUnproved = errors.New("the goal cannot be forced")

// proof is a candidate that holds, and what the solver learnt on the way.
type proof struct {
	goal    puzzles.Goal
	task    solver.Task
	view    *rules.View
	effort  int            // the positions searched to find the shortest way
	answers []rules.Action // every first action that works
	line    []rules.Action
	steps   []solver.Task // before each action of the line, and after the last
	themes  []puzzles.Theme
	// gambles counts the moves that would work for some placements but not all.
	gambles int
}

func newBudget(positions int) *solver.Budget {
	return solver.NewBudget(context.Background(), positions)
}

func newTask(c candidate) solver.Task {
	return solver.NewTask(c.game, solver.Goals[string(c.goal)], c.turns)
}

func prove(c candidate, positions int) (*proof, error) {
	if c.game == nil || c.game.Outcome().Over() {
		return nil, errUnproved
	}
	budget := newBudget(positions)
	task, ok := newTask(c).Shortest(budget)
	if !ok {
		return nil, errUnproved
	}
	p := &proof{goal: c.goal, task: task, view: task.View(), effort: budget.Spent()}
	p.answers, p.line = task.Answers(budget), task.Line(budget)
	if err := budget.Err(); err != nil {
		return nil, err
	}
	p.steps = []solver.Task{task}
	for _, action := range p.line {
		task, _ = task.After(action) // The solver has just played it.
		p.steps = append(p.steps, task)
	}
	p.addCommonThemes()
	return p, nil
}

func (p *proof) addCommonThemes() {
	switch p.goal {
	case puzzles.Mate:
		p.tag(true, puzzles.Theme(fmt.Sprintf("mate-in-%d", p.task.Turns())))
	case puzzles.Material:
		p.tag(true, "material")
	}
	if p.task.Turns() > 1 {
		first := p.announced(0)
		p.tag(first.Captured == rules.NoRole && first.GhostsTaken == 0 && first.Move.Promotion == rules.NoRole &&
			!first.Check && !first.GhostCheck && !p.view.Threat().Check, "quiet-move")
		p.tag(p.sacrifices(), "sacrifice")
	}
}

// sacrifices reports whether some turn of the player's and its reply lose two
// pawns' worth or more.
func (p *proof) sacrifices() bool {
	balance := func(t solver.Task) int {
		position, err := truePosition(t.Game())
		if err != nil {
			return 0
		}
		return solver.Balance(&position, t.Player())
	}
	return slices.ContainsFunc(p.steps, func(t solver.Task) bool {
		return t.PlayerActs() && balance(t) <= balance(p.task)-solver.MaterialGain
	})
}

// truePosition returns a game's position, with any ghosts as knights.
func truePosition(game *rules.Game) (board.Position, error) {
	if view := game.View(rules.Public); view.Positions() != nil {
		return convert.Position(view), nil
	}
	return new(convert.ToBoard(withKnights(game.Truth(), game.Truth().Ghosts))).Position(board.Orthodox)
}

// announced returns what the player knows of the line's i-th action.
func (p *proof) announced(i int) rules.Announcement {
	news, _ := p.steps[i+1].View().Last()
	return news
}

// tag adds a theme if it applies, and reports whether it does.
func (p *proof) tag(applies bool, theme puzzles.Theme) bool {
	if applies {
		p.themes = append(p.themes, theme)
	}
	return applies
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

// fair reports whether there is something to find: a choice, with few right answers.
func (p *proof) fair() bool {
	right, all := len(moves(p.answers)), len(moves(p.view.Actions()))
	switch {
	case p.view.Tracker() != nil:
		return right < all // Harmless refusals count as right, so the rest is up to classify.
	case p.goal == puzzles.Draw:
		return true
	case p.goal == puzzles.Mate && (p.task.Turns() == 1 || p.view.Peaceful()):
		return right <= mostRightMoves && all > 4
	default:
		return right == 1 && all > 4
	}
}

// quickToJudge reports whether the solution and a spread of other answers are
// each judged within the budget.
func (p *proof) quickToJudge() bool {
	const sample = 6
	actions := p.view.Actions()
	tried := slices.Clone(p.answers[:min(len(p.answers), sample)])
	for i := 0; i < len(actions); i += 1 + len(actions)/sample {
		tried = append(tried, actions[i])
	}
	for _, action := range tried {
		budget := newBudget(judgingBudget)
		if _, wrong := p.task.Refute(budget, action); !wrong {
			next, _ := p.task.After(action) // It is one of the view's own.
			next.Line(budget)
		}
		if budget.Err() != nil {
			return false
		}
	}
	return true
}

func (p *proof) puzzle() puzzles.Puzzle {
	pgn := shortPGN(p.task.Game())
	sum := sha256.Sum256([]byte(pgn))
	variant := p.view.Variant()
	return puzzles.Puzzle{
		ID: fmt.Sprintf("%c%x", variant.String()[0], sum[:4]), Variant: variant, PGN: pgn,
		Goal: p.goal, Turns: p.task.Turns(), Solution: p.task.Write(p.line), Themes: p.themes, Rating: p.rating(),
	}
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
