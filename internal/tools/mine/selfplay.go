package main

import (
	"context"
	"math/rand/v2"
	"slices"

	"errant/ai"
	"errant/ai/convert"
	"errant/ai/engine"
	"errant/ai/search"
	"errant/ai/solver"
	"errant/rules"
	"errant/rules/board"
)

// The sizes of a weak and a strong player's search. The strong one makes no errors on
// purpose, and searches about as far as level 5.
const weakNodes, strongNodes = 250, 2000

// selfPlay is a game between two weak, attacking players. At each turn the player has
// several options. Those that can be refuted become puzzles, and it plays one of the
// others, so that the game stays level. Ghostrider is played as orthodox chess, since
// every orthodox move is legal in it too.
type selfPlay struct {
	variant  rules.Variant
	seed     uint64
	random   *rand.Rand
	engine   engine.Engine
	position board.Position
	past     []pastTurn
}

// A pastTurn is a turn, and the position in which it was played.
type pastTurn struct {
	before board.Position
	turn   convert.Turn
}

func newSelfPlay(v rules.Variant, seed uint64) *selfPlay {
	movement := board.Orthodox
	if v == rules.Knightmate {
		movement = board.Knightmate
	}
	return &selfPlay{variant: v, seed: seed, random: rand.New(rand.NewPCG(seed, uint64(v))), position: board.Start(movement)}
}

// oneIn is true with a chance of one in n.
func (g *selfPlay) oneIn(n int) bool { return g.random.IntN(n) == 0 }

// play makes a turn. A game of Peaceful Knights begins as orthodox chess, and changes its
// rules at a random turn or when the first knight is taken, so that some have fewer knights.
func (g *selfPlay) play(t convert.Turn) {
	g.past = append(g.past, pastTurn{before: g.position, turn: t})
	g.position = t.PlayedIn(g.position)
	if g.variant != rules.Peaceful || g.position.Rules() == board.Peaceful {
		return
	}
	const startOdds, allKnights = 12, 4
	starts := g.oneIn(startOdds) || g.position.ByRole(board.Knight).Count() != allKnights
	if !starts {
		return
	}
	if peaceful, err := new(g.position.Setup()).Position(board.Peaceful); err == nil {
		g.position = peaceful
	}
}

// goesOn reports whether the game is still early and level, and has the knights that its variant needs.
func (g *selfPlay) goesOn() bool {
	const maxImbalance = 5
	balance := solver.Balance(&g.position, board.White)
	if g.position.MoveNumber() >= lastEarlyMove || max(balance, -balance) > maxImbalance || g.position.Status() != board.Playing {
		return false
	}
	switch g.variant {
	case rules.Knightmate:
		return true
	case rules.Ghostrider:
		return g.position.ByRole(board.Knight) != 0
	default:
		return g.position.Pieces(board.White, board.Knight) != 0 && g.position.Pieces(board.Black, board.Knight) != 0
	}
}

// preferred returns the turn that a search of some size prefers. It reports false if that
// turn ends with its step.
func (g *selfPlay) preferred(nodes int) (convert.Turn, bool) {
	best := bestLine(&g.engine, g.position, search.Limits{Nodes: nodes}).Turns
	if len(best) == 0 || !best[0].HasMove() {
		return convert.Turn{}, false
	}
	plies := convert.Plies(g.position, best[0])
	t := convert.Turn{Move: plies[len(plies)-1]}
	if len(plies) == 2 {
		t.Step = plies[0]
	}
	return t, true
}

// options returns the preferred turn, and up to count random ones.
func (g *selfPlay) options(count int) []convert.Turn {
	var options []convert.Turn
	if t, ok := g.preferred(weakNodes); ok {
		options = append(options, t)
	}
	firstPlies := convert.LegalPlies(&g.position)
	for range count {
		t := convert.Turn{Move: g.randomPly(firstPlies)}
		if t.Move.IsStep() {
			moves := convert.LegalPlies(new(g.position.After(t.Move)))
			if len(moves) == 0 {
				continue
			}
			t = convert.Turn{Step: t.Move, Move: moves[g.random.IntN(len(moves))]}
			// The search's move with this more aggressive step becomes the first option.
			if len(options) == 1 && slices.Contains(moves, options[0].Move) {
				options = slices.Insert(options, 0, convert.Turn{Step: t.Step, Move: options[0].Move})
			}
		}
		if !slices.Contains(options, t) {
			options = append(options, t)
		}
	}
	return options
}

// randomPly draws a few plies and returns one. It favours a ghost's move, and a knight
// step towards the enemy's king, since those lead to the puzzles of their games.
func (g *selfPlay) randomPly(plies []board.Move) board.Move {
	const draws = 3
	king := g.position.Royal(g.position.Turn().Other())
	squaredDistance := func(s board.Square) int {
		files, ranks := s.File()-king.File(), s.Rank()-king.Rank()
		return files*files + ranks*ranks
	}
	approach := func(m board.Move) int { return squaredDistance(m.From()) - squaredDistance(m.To()) }
	best := plies[g.random.IntN(len(plies))]
	for range draws - 1 {
		m := plies[g.random.IntN(len(plies))]
		movesGhost := g.variant == rules.Ghostrider && g.position.At(m.From()).Role() == board.Knight
		if movesGhost || m.IsStep() && approach(m) > approach(best) {
			best = m
		}
	}
	return best
}

// choose picks one of the options that cannot be refuted. It usually takes a threat of
// mate if there is one, sometimes a ghost's move or any at random, and otherwise the first.
func (g *selfPlay) choose(sound []convert.Turn) convert.Turn {
	const randomOdds, ghostOdds = 5, 3
	threat := slices.IndexFunc(sound, func(t convert.Turn) bool { return threatensMate(t.PlayedIn(g.position), 2) })
	if threat >= 0 && !g.oneIn(randomOdds) {
		return sound[threat]
	}
	ghostMove := slices.IndexFunc(sound, func(t convert.Turn) bool { return pastTurn{before: g.position, turn: t}.isQuietKnightMove() })
	if g.variant == rules.Ghostrider && ghostMove >= 0 && g.position.Captured(sound[0].Move) == board.NoRole && g.oneIn(ghostOdds) {
		return sound[ghostMove]
	}
	if g.oneIn(randomOdds) {
		return sound[g.random.IntN(len(sound))]
	}
	return sound[0]
}

// threatensMate reports whether the side to move would be mated by checks if it passed.
func threatensMate(position board.Position, turns int) bool {
	if position.InCheck() {
		return false
	}
	position.Pass()
	return quicklyForces(&position, solver.Mate, turns, solver.Forcing)
}

// bestLine searches a position that has no history.
func bestLine(e *engine.Engine, position board.Position, limits search.Limits) ai.Line {
	best := e.Search(context.Background(), []board.Position{position}, limits, nil)
	return ai.Line{Score: ai.Score(best.Score).For(position.Turn()), Turns: convert.Actions(position, best.Line)}
}
