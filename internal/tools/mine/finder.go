package main

import (
	"fmt"
	"slices"

	"errant/ai/solver"
	"errant/puzzles"
	"errant/rules"
	"errant/rules/board"
)

// glanceBudget is the budget of a first look at a position.
const glanceBudget = 8_000

// quietShare is one in how many looks for a gain in Peaceful Knights try quiet
// keys, which have hundreds of replies.
const quietShare = 8

// aim is a goal, and the most turns that it may take.
type aim struct {
	goal  puzzles.Goal
	turns int
}

func (a aim) String() string { return fmt.Sprint(a.goal, "-", a.turns) }

// look is a first look for an aim.
type look struct {
	aim
	width solver.Width
}

// looks lists what to look for in each game, in order. The first that is found
// is the position's aim. Each is as wide as its yield pays for.
var looks = map[rules.Variant][]look{
	rules.Knightmate: {
		{aim{puzzles.Mate, 1}, solver.Full}, {aim{puzzles.Mate, 2}, solver.Full}, {aim{puzzles.Mate, 3}, solver.Forcing},
		{aim{puzzles.Material, 1}, solver.Full}, {aim{puzzles.Material, 2}, solver.Full},
		{aim{puzzles.Material, 3}, solver.Forcing},
	},
	rules.Peaceful: {
		{aim{puzzles.Mate, 1}, solver.Full}, {aim{puzzles.Mate, 2}, solver.Forcing}, {aim{puzzles.Mate, 3}, solver.Forcing},
		{aim{puzzles.Material, 1}, solver.Full}, {aim{puzzles.Material, 2}, solver.Full},
	},
	rules.Ghostrider: {
		{aim{puzzles.Mate, 1}, solver.Full}, {aim{puzzles.Mate, 2}, solver.Full}, {aim{puzzles.Mate, 3}, solver.Forcing},
		{aim{puzzles.Material, 1}, solver.Full}, {aim{puzzles.Material, 2}, solver.Full}, {aim{puzzles.Material, 3}, solver.Forcing},
	},
}

// find is a line of the pool.
type find struct {
	Puzzle   puzzles.Puzzle `json:"puzzle"`
	Interest int            `json:"interest"`
}

// finder searches one game as it is played.
type finder struct {
	*selfPlay
	only  []string
	found []find
	// tried holds the turn at which each aim was last proved. The next few positions
	// have much the same puzzle, and a proof is the costly part.
	tried map[aim]int
}

// findIn plays the game of a seed, and returns its puzzles of the given aims, or of any.
func findIn(v rules.Variant, seed uint64, only []string) []find {
	f := &finder{selfPlay: newSelfPlay(v, seed), only: only, tried: map[aim]int{}}
	for f.goesOn() {
		others := 8
		if threatensMate(f.now, 3) || len(only) == 1 {
			others = 25 // The search parries most threats, and one aim is cheap to look for.
		}
		ideas := f.ideas(others)
		switch {
		case f.opening():
		case v == rules.Ghostrider:
			f.probes()
		case v == rules.Knightmate:
			f.royalForks()
			f.defences()
		case f.now.Rules() == board.Peaceful:
			f.pins(ideas)
			f.defences()
		}
		if sound := slices.DeleteFunc(slices.Clone(ideas), f.punished); len(sound) > 0 {
			ideas = sound
		}
		if len(ideas) == 0 {
			break
		}
		f.play(f.choose(ideas))
	}
	return f.found
}

// opening reports whether it is too early to look, as the puzzles would be alike.
func (f *finder) opening() bool {
	const firstMove = 13
	return f.now.MoveNumber() < firstMove
}

func (f *finder) wants(a aim) bool {
	return (len(f.only) == 0 || slices.Contains(f.only, a.String())) && f.rested(a)
}

func (f *finder) rested(a aim) bool {
	const rest = 3 // turns of both sides
	last, tried := f.tried[a]
	return !tried || len(f.past) >= last+rest
}

// punished reports whether the other side can force a goal after a turn, and
// keeps that as a puzzle if it makes a good one.
func (f *finder) punished(t turn) bool {
	after := t.from(f.now)
	if !after.InCheck() && hangs(&after) && (f.variant != rules.Ghostrider || !screensAVictim(&after)) {
		return true // Nobody need look further, so it is no puzzle.
	}
	if f.opening() {
		return glance(&after, solver.Mate, 1, solver.Full)
	}
	for _, l := range looks[f.variant] {
		if l.aim != (aim{puzzles.Mate, 1}) && !f.wants(l.aim) && !f.wants(aim{l.goal, l.turns + 1}) {
			continue
		}
		if l.aim == (aim{puzzles.Material, 2}) && f.variant == rules.Peaceful && f.random.IntN(quietShare) > 0 {
			l.width = solver.Forcing
		}
		if !glance(&after, solver.Goals[string(l.goal)], l.turns, l.width) {
			continue
		}
		if f.wants(l.aim) && f.promising(&after, l) {
			f.examine(t, l.aim)
		}
		return true
	}
	return false
}

// promising applies the tests of a puzzle that need no proof.
func (f *finder) promising(position *board.Position, l look) bool {
	player := position.Turn()
	lead := solver.Balance(position, player)
	switch {
	case lead > widestLead || f.variant == rules.Peaceful && position.Rules() != board.Peaceful:
		return false
	case l.goal == puzzles.Material && (lead < -1 || lead < solver.Balance(&f.now, player) || position.InCheck()):
		return false // To take back what was just lost is no gain.
	case f.variant == rules.Ghostrider && l.aim == aim{puzzles.Material, 1}:
		return screensAVictim(position)
	case f.variant == rules.Knightmate && l.aim == aim{puzzles.Material, 1}:
		return false
	default:
		return seemsUnique(position, l)
	}
}

func openExcerpt(v rules.Variant, last played) *rules.Game {
	game := setUp(v, last.before)
	if game == nil || game.Apply(last.turn.action(last.before)) != nil {
		return nil
	}
	return game
}

// setUp starts a game from a position, with the fifty-move count begun afresh, or returns nil.
func setUp(v rules.Variant, position board.Position) *rules.Game {
	setup := v.FromBoard(position.Setup())
	setup.HalfMoves = 0
	game, err := rules.NewGame(setup)
	if err != nil {
		return nil
	}
	return game
}

// examine proves the candidate that follows a turn, and keeps it if it is
// interesting, from a contest, of one solution and quick to judge.
func (f *finder) examine(t turn, a aim) {
	f.tried[a] = len(f.past)
	var p *proof
	if f.variant == rules.Ghostrider {
		p = f.ghostProof(t, a)
	} else {
		p = f.sound(openExcerpt(f.variant, played{f.now, t}), a)
	}
	if p != nil && p.interest() > 0 && p.unique() && p.quickToJudge() {
		f.found = append(f.found, find{p.puzzle(), p.interest()})
	}
}

// sound returns the proof of a candidate that has an idea and decides a contest, or nil.
func (f *finder) sound(game *rules.Game, a aim) *proof {
	if p := tryToProve(game, a); p != nil && p.hasIdea() && p.decisive(&f.engine) {
		return p
	}
	return nil
}

// tryToProve returns nil for a candidate that is missing, false or costly.
func tryToProve(game *rules.Game, a aim) *proof {
	if game == nil || game.Outcome().Over() {
		return nil
	}
	if tracker := game.View(rules.SeatOf(game.ToAct())).Tracker(); tracker != nil && tracker.Count() > mostPlacements {
		return nil
	}
	p, _ := prove(game, a, newBudget(judgingBudget))
	return p
}

// glance is a first look at whether the side to move can force a goal.
func glance(position *board.Position, goal solver.Goal, turns int, width solver.Width) bool {
	budget := newBudget(glanceBudget)
	return solver.NewProver(budget, goal, position).ForcesWithin(position, turns, width) && budget.Err() == nil
}

// seemsUnique is a first look at whether a goal that is forced has one answer.
func seemsUnique(position *board.Position, l look) bool {
	budget := newBudget(8 * glanceBudget)
	prover := solver.NewProver(budget, solver.Goals[string(l.goal)], position)
	answers := newTally(l.aim, len(legal(position)), position.Rules() == board.Peaceful)
	for t := range turnsOf(*position) {
		after := t.from(*position)
		narrow := l.width == solver.Forcing && !after.InCheck() && position.Captured(t.move) == board.NoRole
		if !narrow && prover.ForcesWithin(&after, l.turns-1, l.width) && !answers.add(t.action(*position)) {
			return false
		}
	}
	return len(answers.moves) > 0 && budget.Err() == nil
}

// hangs reports whether the side to move can simply take a piece that is not
// guarded, or one that is worth much more than its taker.
func hangs(position *board.Position) bool {
	us, occupied := position.Turn(), position.Occupied()
	victims := position.Attacked(us) & position.Side(us.Other()) &^ position.ByRole(board.Pawn)
	if position.Rules() == board.Peaceful {
		victims &^= position.ByRole(board.Knight)
	}
	for victim := range victims.All() {
		attackers, worth := position.Attackers(victim, occupied), solver.Worth(position.At(victim).Role())
		if attackers&^position.Side(us) == 0 {
			return true
		}
		for taker := range (attackers & position.Side(us) &^ position.ByRole(board.King)).All() {
			if worth-solver.Worth(position.At(taker).Role()) >= solver.MaterialGain {
				return true
			}
		}
	}
	return false
}
