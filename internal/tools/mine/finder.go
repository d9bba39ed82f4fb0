package main

import (
	"fmt"
	"slices"

	"errant/ai/convert"
	"errant/ai/solver"
	"errant/puzzles"
	"errant/rules"
	"errant/rules/board"
)

// quickBudget is the solver's budget for a first check of a position.
const quickBudget = 8_000

// quietKeyOdds is one in how many scans for material in Peaceful Knights also try quiet
// first turns. Those are costly, since they have hundreds of replies.
const quietKeyOdds = 8

// An objective is a goal, and the most turns that it may take.
type objective struct {
	goal  puzzles.Goal
	turns int
}

func (o objective) String() string { return fmt.Sprint(o.goal, "-", o.turns) }

func mateIn(turns int) objective     { return objective{goal: puzzles.Mate, turns: turns} }
func materialIn(turns int) objective { return objective{goal: puzzles.Material, turns: turns} }

// A scan is a quick search for o objective, among all turns or only the forcing ones.
type scan struct {
	objective
	width solver.Width
}

func allTurns(o objective) scan     { return scan{objective: o, width: solver.Full} }
func forcingTurns(o objective) scan { return scan{objective: o, width: solver.Forcing} }

// scans lists what to search for in each game, in order. The first that succeeds gives
// the position its objective. A scan covers all turns where that finds enough to be worth its cost.
var scans = map[rules.Variant][]scan{
	rules.Knightmate: {
		allTurns(mateIn(1)), allTurns(mateIn(2)), forcingTurns(mateIn(3)), forcingTurns(mateIn(4)),
		allTurns(materialIn(1)), allTurns(materialIn(2)), forcingTurns(materialIn(3)),
	},
	rules.Peaceful: {
		allTurns(mateIn(1)), forcingTurns(mateIn(2)), forcingTurns(mateIn(3)),
		allTurns(materialIn(1)), allTurns(materialIn(2)),
	},
	rules.Ghostrider: {
		allTurns(mateIn(1)), allTurns(mateIn(2)), forcingTurns(mateIn(3)),
		allTurns(materialIn(1)), allTurns(materialIn(2)), forcingTurns(materialIn(3)),
	},
}

// A candidate is a puzzle that was found. It is one line of a pool.
type candidate struct {
	Puzzle   puzzles.Puzzle `json:"puzzle"`
	Interest int            `json:"interest"`
	Seed     uint64         `json:"seed"` // of its game, so that a search can be resumed
}

// A finder searches one game for puzzles as it is played.
type finder struct {
	*selfPlay
	only  []string // the names of the objectives and rare themes to search for, or empty for all
	found []candidate
	// lastProved holds the turn at which each objective was last proved.
	lastProved map[objective]int
}

func newFinder(v rules.Variant, seed uint64, only []string) *finder {
	return &finder{selfPlay: newSelfPlay(v, seed), only: only, lastProved: map[objective]int{}}
}

// findIn plays the game of a seed, and returns its puzzles of the named kinds, or of any.
func findIn(v rules.Variant, seed uint64, only []string) []candidate {
	f := newFinder(v, seed, only)
	for f.goesOn() {
		played := f.searchAndPlay()
		if !played {
			break
		}
	}
	return f.found
}

// searchAndPlay examines some options, and plays one. It reports false if there is none.
func (f *finder) searchAndPlay() bool {
	const usualOptions, manyOptions = 8, 25
	count := usualOptions
	// Only random turns overlook a threat of mate, and a single objective is cheap to search for.
	if threatensMate(f.position, 3) || len(f.only) == 1 {
		count = manyOptions
	}
	options := f.options(count)
	if !f.inOpening() {
		f.searchRareThemes(options)
	}
	var sound []convert.Turn
	for _, t := range options {
		refuted := f.examine(t)
		if !refuted {
			sound = append(sound, t)
		}
	}
	if len(sound) > 0 {
		options = sound
	}
	if len(options) == 0 {
		return false
	}
	f.play(f.choose(options))
	return true
}

func (f *finder) includes(name string) bool { return len(f.only) == 0 || slices.Contains(f.only, name) }

// inOpening reports whether it is too early to search, since the puzzles would be alike.
func (f *finder) inOpening() bool {
	const firstMove = 13
	return f.position.MoveNumber() < firstMove
}

// wants reports whether to search for an objective in this position.
func (f *finder) wants(o objective) bool {
	return f.includes(o.String()) && f.isCooledDown(o)
}

// isCooledDown reports whether a few turns have passed since an objective was last
// proved. Until then the positions have much the same puzzle, and a proof is costly.
func (f *finder) isCooledDown(o objective) bool {
	const cooldown = 3 // turns of both sides
	last, proved := f.lastProved[o]
	return !proved || len(f.past) >= last+cooldown
}

// examine reports whether the other side can force a goal after a turn, and keeps
// that as a puzzle if it makes a good one.
func (f *finder) examine(t convert.Turn) (refuted bool) {
	after := t.PlayedIn(f.position)
	if f.isObviousBlunder(&after) {
		return true
	}
	if f.inOpening() {
		return quicklyForces(&after, solver.Mate, 1, solver.Full)
	}
	for _, s := range scans[f.variant] {
		// A shorter scan also rules out positions for the next longer one.
		longer := objective{goal: s.goal, turns: s.turns + 1}
		if s.objective != mateIn(1) && !f.wants(s.objective) && !f.wants(longer) {
			continue
		}
		if s.objective == materialIn(2) && f.variant == rules.Peaceful && f.random.IntN(quietKeyOdds) > 0 {
			s.width = solver.Forcing
		}
		if !quicklyForces(&after, solver.Goals[string(s.goal)], s.turns, s.width) {
			continue
		}
		if f.wants(s.objective) && f.promising(&after, s) {
			f.keepIfGood(t, s.objective)
		}
		return true
	}
	return false
}

// isObviousBlunder reports whether the refutation of the last turn is too obvious for a puzzle.
func (f *finder) isObviousBlunder(after *board.Position) bool {
	return !after.InCheck() && canWinPieceAtOnce(after) && (f.variant != rules.Ghostrider || !cutsOffAGuard(after))
}

// isWorthAScan applies the tests of a puzzle that need no search.
func (f *finder) isWorthAScan(position *board.Position, goal puzzles.Goal) bool {
	player := position.Turn()
	lead := solver.Balance(position, player)
	if lead > maxLead || f.variant == rules.Peaceful && position.Rules() != board.Peaceful {
		return false
	}
	takesBack := lead < -1 || lead < solver.Balance(&f.position, player) // what was just lost, which is no gain
	return goal != puzzles.Material || !takesBack && !position.InCheck()
}

// promising applies the cheap tests of a puzzle, which need no full proof.
func (f *finder) promising(position *board.Position, s scan) bool {
	switch {
	case !f.isWorthAScan(position, s.goal):
		return false
	case f.variant == rules.Ghostrider && s.objective == materialIn(1):
		return cutsOffAGuard(position)
	case f.variant == rules.Knightmate && s.objective == materialIn(1):
		return false // Knightmate has no quota for these.
	default:
		_, few := seemsToHaveFewAnswers(position, s)
		return few
	}
}

// openExcerpt returns a game of an open variant that has just one turn, or nil.
func openExcerpt(v rules.Variant, last pastTurn) *rules.Game {
	game := gameFrom(v, last.before)
	if game == nil {
		return nil
	}
	if err := game.Apply(last.turn.Action(last.before)); err != nil {
		return nil
	}
	return game
}

// gameFrom starts a game from a position, with the fifty-move count at zero, or returns nil.
func gameFrom(v rules.Variant, position board.Position) *rules.Game {
	setup := v.FromBoard(position.Setup())
	setup.HalfMoves = 0
	game, err := rules.NewGame(setup)
	if err != nil {
		return nil
	}
	return game
}

// keepIfGood proves an objective after a turn. It keeps the puzzle if that is
// interesting, is from a competitive game, has few solutions and is quick to judge.
func (f *finder) keepIfGood(t convert.Turn, o objective) {
	f.lastProved[o] = len(f.past)
	var p *proof
	if f.variant == rules.Ghostrider {
		p = f.ghostProof(t, o)
	} else {
		p = f.proveIfInteresting(openExcerpt(f.variant, pastTurn{before: f.position, turn: t}), o)
	}
	if p != nil && p.interest() > 0 && p.hasFewAnswers() && p.quickToJudge() {
		f.keep(p)
	}
}

func (f *finder) keep(p *proof) {
	f.found = append(f.found, candidate{Puzzle: p.puzzle(), Interest: p.interest(), Seed: f.seed})
}

// proveIfInteresting returns the proof of an objective if the puzzle has an idea and
// decides a competitive game, or else nil.
func (f *finder) proveIfInteresting(game *rules.Game, o objective) *proof {
	if p := tryToProve(game, o); p != nil && p.hasIdea() && p.decidesTheGame(&f.engine) {
		return p
	}
	return nil
}

// proveIfDecisive is proveIfInteresting for a puzzle that needs no idea.
func (f *finder) proveIfDecisive(game *rules.Game, o objective) *proof {
	if p := tryToProve(game, o); p != nil && p.isPlayable() && p.decidesTheGame(&f.engine) {
		return p
	}
	return nil
}

// tryToProve returns nil if the game is nil, or the objective is not forced or is costly to prove.
func tryToProve(game *rules.Game, o objective) *proof {
	if game == nil || game.Outcome().Over() {
		return nil
	}
	if tracker := game.View(rules.SeatOf(game.ToAct())).Tracker(); tracker != nil && tracker.Count() > maxPlacements {
		return nil
	}
	p, _ := prove(game, o, newBudget(judgingBudget))
	return p
}

// quicklyForces reports whether a small search shows that the side to move can force a goal.
func quicklyForces(position *board.Position, goal solver.Goal, turns int, width solver.Width) bool {
	budget := newBudget(quickBudget)
	return solver.NewProver(budget, goal, position).ForcesWithin(position, turns, width) && budget.Err() == nil
}

// seemsToHaveFewAnswers is a quick estimate of [proof.hasFewAnswers], for a scan that has succeeded.
// It also returns the move of an answer.
func seemsToHaveFewAnswers(position *board.Position, s scan) (key board.Move, few bool) {
	budget := newBudget(8 * quickBudget)
	prover := solver.NewProver(budget, solver.Goals[string(s.goal)], position)
	answers := newAnswerCount(s.objective, len(convert.LegalPlies(position)), position.Rules() == board.Peaceful)
	for t := range convert.Turns(*position) {
		after := t.PlayedIn(*position)
		skipped := s.width == solver.Forcing && !after.InCheck() && position.Captured(t.Move) == board.NoRole
		if skipped || !prover.ForcesWithin(&after, s.turns-1, s.width) {
			continue
		}
		key = t.Move
		answers.add(t.Action(*position))
		if answers.tooMany() {
			return key, false
		}
	}
	return key, len(answers.moves) > 0 && budget.Err() == nil
}

// canWinPieceAtOnce reports whether the side to move can simply take a piece that is not
// guarded, or one that is worth much more than the piece that takes it.
func canWinPieceAtOnce(position *board.Position) bool {
	us := position.Turn()
	victims := position.Attacked(us) & position.Side(us.Other()) &^ position.ByRole(board.Pawn)
	if position.Rules() == board.Peaceful {
		victims &^= position.ByRole(board.Knight)
	}
	for victim := range victims.All() {
		attackers := position.Attackers(victim, position.Occupied())
		worth := solver.PieceValue(position.At(victim).Role())
		guarded := attackers&^position.Side(us) != 0
		if !guarded {
			return true
		}
		for capturer := range (attackers & position.Side(us) &^ position.ByRole(board.King)).All() {
			if worth-solver.PieceValue(position.At(capturer).Role()) >= solver.MaterialGain {
				return true
			}
		}
	}
	return false
}
