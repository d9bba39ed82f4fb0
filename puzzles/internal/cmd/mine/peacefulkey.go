package main

import (
	"fmt"
	"iter"

	"errant/internal/game/board"
	"errant/internal/proof/solver"
)

// key is a first turn that forces a goal in Peaceful Knights. Its themes are
// tested by argument: what could the defender do if the knights stood otherwise?
type key struct {
	start      board.Position
	goal       solver.Goal
	turns      int
	step, move board.Move

	budget *solver.Budget
	prover *solver.Prover
}

func newKey(start board.Position, goal solver.Goal, turns int) key {
	budget := newBudget(proofBudget)
	return key{start: start, goal: goal, turns: turns, budget: budget, prover: solver.NewProver(budget, goal, &start)}
}

// all yields the keys of the position, as copies of k.
func (k key) all() iter.Seq[key] {
	return func(yield func(key) bool) {
		for k.step, k.move = range turnsOf(k.start) {
			if after := k.after(); k.prover.Forces(&after, k.turns-1) && !yield(k) {
				return
			}
		}
	}
}

// turnsOf yields each knight step with each move that can follow it. Where no
// step is due, it is NoMove.
func turnsOf(position board.Position) iter.Seq2[board.Move, board.Move] {
	return func(yield func(step, move board.Move) bool) {
		var firsts, seconds board.MoveList
		position.Generate(&firsts, board.AllMoves)
		for _, first := range firsts.Moves() {
			if !first.IsStep() {
				if !yield(board.NoMove, first) {
					return
				}
				continue
			}
			stepped := position.After(first)
			stepped.Generate(&seconds, board.AllMoves)
			for _, second := range seconds.Moves() {
				if !yield(first, second) {
					return
				}
			}
		}
	}
}

func afterTurn(position board.Position, step, move board.Move) board.Position {
	if step != board.NoMove {
		position.Play(step)
	}
	position.Play(move)
	return position
}

func (k key) after() board.Position { return afterTurn(k.start, k.step, k.move) }

func (k key) kind() kind {
	aim := "material"
	if k.goal == solver.Mate {
		aim = fmt.Sprint("mate ", k.turns)
	}
	switch {
	case k.forcesStep():
		return kind("forced " + aim)
	case k.interferes():
		return kind("interference " + aim)
	case k.uncovers():
		return kind("uncover " + aim)
	default:
		return kind(aim)
	}
}

// uncovers reports whether the move passes over the square that the knight left.
func (k key) uncovers() bool { return path(k.move).Has(k.step.From()) }

func path(m board.Move) board.Bitboard { return board.Between(m.From(), m.To()) }

// interferes reports whether a defence would pass over the square that the knight took.
func (k key) interferes() bool {
	after, knight := k.after(), k.step.To()
	setup := after.Setup()
	setup.Board[knight] = board.NoPiece
	without, err := setup.Position(board.Peaceful)
	if err != nil {
		return false
	}
	for step, move := range turnsOf(without) {
		if path(move).Has(knight) && k.defends(afterTurn(without, step, move), move) {
			return true
		}
	}
	return false
}

// forcesStep reports whether there would be a defence if the knights could stay
// where they are.
func (k key) forcesStep() bool {
	after := k.after()
	if k.goal != solver.Mate || !after.StepDue() {
		return false
	}
	stayed, ok := steppedTo(after, after.Pieces(after.Turn(), board.Knight).First())
	if !ok {
		return false
	}
	for _, move := range turnsOf(stayed) {
		if k.defends(stayed.After(move), move) {
			return true
		}
	}
	return stayed.Status() == board.Stalemate
}

// defends reports whether a move that led to a position defeats the key. Against
// a gain of material it must take the piece that made it.
func (k key) defends(position board.Position, move board.Move) bool {
	if k.goal == solver.Material {
		return move.To() == k.move.To()
	}
	return !k.prover.Forces(&position, k.turns-1)
}

// steppedTo returns a position as if its knight on post had just stepped there.
func steppedTo(position board.Position, post board.Square) (board.Position, bool) {
	for from := range (board.KnightAttacks(post) &^ position.Occupied()).All() {
		setup := position.Setup()
		setup.Board[from], setup.Board[post] = setup.Board[post], board.NoPiece
		if earlier, err := setup.Position(board.Peaceful); err == nil {
			return earlier.After(earlier.Find(from, post, board.NoRole)), true
		}
	}
	return position, false
}
