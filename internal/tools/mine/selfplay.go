package main

import (
	"context"
	"iter"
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

// turn is a move, after a knight step if one is due.
type turn struct{ step, move board.Move }

func (t turn) from(position board.Position) board.Position {
	if t.step != board.NoMove {
		position.Play(t.step)
	}
	position.Play(t.move)
	return position
}

// legalIn reports whether the turn can be played in a position other than its own.
func (t turn) legalIn(position board.Position) bool {
	if t.step != board.NoMove {
		if !slices.Contains(legal(&position), t.step) {
			return false
		}
		position.Play(t.step)
	}
	return slices.Contains(legal(&position), t.move)
}

// action returns the turn as the referee of an open game takes it.
func (t turn) action(position board.Position) rules.Action {
	return convert.Actions(position, slices.DeleteFunc([]board.Move{t.step, t.move}, func(m board.Move) bool { return m == board.NoMove }))[0]
}

// legal lists a position's plies.
func legal(position *board.Position) []board.Move {
	var list board.MoveList
	position.Generate(&list, board.AllMoves)
	return slices.Clone(list.Moves())
}

// turnsOf yields every turn that does not end with its step.
func turnsOf(position board.Position) iter.Seq[turn] {
	return func(yield func(turn) bool) {
		for _, first := range legal(&position) {
			if !first.IsStep() {
				if !yield(turn{move: first}) {
					return
				}
				continue
			}
			for _, second := range legal(new(position.After(first))) {
				if !yield(turn{first, second}) {
					return
				}
			}
		}
	}
}

// selfPlay is a game between two hasty players who love to attack. At each turn
// one weighs several ideas. Those that can be punished are the puzzles, and it
// plays one of the others, so that the game stays a contest. Ghostrider is played
// as orthodox chess, whose moves are all its own.
type selfPlay struct {
	variant rules.Variant
	random  *rand.Rand
	engine  engine.Engine
	now     board.Position
	past    []played
}

type played struct {
	before board.Position
	turn   turn
}

func newSelfPlay(v rules.Variant, seed uint64) *selfPlay {
	movement := board.Orthodox
	if v == rules.Knightmate {
		movement = board.Knightmate
	}
	return &selfPlay{variant: v, random: rand.New(rand.NewPCG(seed, uint64(v))), now: board.Start(movement)}
}

func (g *selfPlay) play(t turn) {
	g.past = append(g.past, played{g.now, t})
	g.now = t.from(g.now)
	// Peaceful Knights starts at any time, so some games have lost knights by then.
	const oneIn = 12
	knights := g.now.ByRole(board.Knight)
	if g.variant != rules.Peaceful || g.now.Rules() == board.Peaceful || g.random.IntN(oneIn) > 0 && knights.Count() == 4 {
		return
	}
	if started, err := new(g.now.Setup()).Position(board.Peaceful); err == nil {
		g.now = started
	}
}

// goesOn reports whether the game is still early, level and of its variant.
func (g *selfPlay) goesOn() bool {
	const widestGap = 5
	balance := solver.Balance(&g.now, board.White)
	unmounted := g.now.Pieces(board.White, board.Knight) == 0 || g.now.Pieces(board.Black, board.Knight) == 0
	return g.now.MoveNumber() < lastMove && max(balance, -balance) <= widestGap && g.now.Status() == board.Playing &&
		(g.variant == rules.Knightmate || !unmounted || g.variant == rules.Ghostrider && g.now.ByRole(board.Knight) != 0)
}

// ideas returns the turn that a shallow search likes, and so many others at random.
func (g *selfPlay) ideas(others int) []turn {
	const nodes = 250
	var ideas []turn
	if best := bestLine(&g.engine, g.now, search.Limits{Nodes: nodes}).Turns; len(best) > 0 && best[0].HasMove() {
		plies := append([]board.Move{board.NoMove}, convert.Plies(g.now, best[0])...)
		ideas = append(ideas, turn{plies[len(plies)-2], plies[len(plies)-1]})
	}
	firsts := legal(&g.now)
	for range others {
		t := turn{move: g.draw(firsts)}
		if t.move.IsStep() {
			moves := legal(new(g.now.After(t.move)))
			if len(moves) == 0 {
				continue
			}
			t = turn{t.move, moves[g.random.IntN(len(moves))]}
			// The best move with a bolder step is an idea too, and the first of them.
			if len(ideas) == 1 && slices.Contains(moves, ideas[0].move) {
				ideas = slices.Insert(ideas, 0, turn{t.step, ideas[0].move})
			}
		}
		if !slices.Contains(ideas, t) {
			ideas = append(ideas, t)
		}
	}
	return ideas
}

// draw picks a ply at random. It leans to a ghost's move, and to a knight step
// towards the enemy's king, since those make the puzzles of their games.
func (g *selfPlay) draw(plies []board.Move) board.Move {
	const draws = 3
	king := g.now.Royal(g.now.Turn().Other())
	distance := func(s board.Square) int {
		files, ranks := s.File()-king.File(), s.Rank()-king.Rank()
		return files*files + ranks*ranks
	}
	best := plies[g.random.IntN(len(plies))]
	for range draws - 1 {
		m := plies[g.random.IntN(len(plies))]
		if m.IsStep() && distance(m.To())-distance(m.From()) < distance(best.To())-distance(best.From()) ||
			g.variant == rules.Ghostrider && g.now.At(m.From()).Role() == board.Knight {
			best = m
		}
	}
	return best
}

// choose picks one of the ideas that cannot be punished: a threat of mate if
// there is one, and otherwise mostly the first.
func (g *selfPlay) choose(sound []turn) turn {
	const whim = 5
	if i := slices.IndexFunc(sound, func(t turn) bool { return threatensMate(t.from(g.now), 2) }); i >= 0 && g.random.IntN(whim) > 0 {
		return sound[i]
	}
	rides := slices.IndexFunc(sound, func(t turn) bool { return played{g.now, t}.rides() })
	if g.variant == rules.Ghostrider && rides >= 0 && g.now.Captured(sound[0].move) == board.NoRole && g.random.IntN(3) == 0 {
		return sound[rides]
	}
	if g.random.IntN(whim) == 0 {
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
	return glance(&position, solver.Mate, turns, solver.Forcing)
}

// bestLine searches a position that has no history.
func bestLine(e *engine.Engine, position board.Position, limits search.Limits) ai.Line {
	best := e.Search(context.Background(), []board.Position{position}, limits, nil)
	return ai.Line{Score: ai.Score(best.Score).For(position.Turn()), Turns: convert.Actions(position, best.Line)}
}
