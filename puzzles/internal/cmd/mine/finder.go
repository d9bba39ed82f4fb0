package main

import (
	"context"
	"iter"

	"errant/ai"
	"errant/internal/game/board"
	"errant/internal/proof/convert"
	"errant/internal/proof/solver"
	"errant/puzzles"
	"errant/rules"
)

// glance is the budget of a first look at a position.
const glance = 60_000

// claim is a position that may be a puzzle: the end of game, with a goal to
// reach in at most so many turns.
type claim struct {
	game  *rules.Game
	goal  puzzles.Goal
	turns int
}

// prospector searches one game.
type prospector struct {
	game *rules.Game
	*players
	*collection
}

// eachPosition yields the claims at each position of an open game that has a
// turn before it. N is the number of actions that lead to the position.
func (p *prospector) eachPosition(claims func(n int, position *board.Position) []claim) iter.Seq[claim] {
	return func(yield func(claim) bool) {
		for n := 1; n < p.game.Len(); n++ {
			if p.game.Entry(n-1).Action.Kind != rules.Play {
				continue
			}
			for _, c := range claims(n, new(positionOf(p.game.ViewAt(n, rules.Public)))) {
				if !yield(c) {
					return
				}
			}
		}
	}
}

func positionOf(view *rules.View) board.Position {
	positions := view.Positions()
	return board.Position(positions[len(positions)-1])
}

// excerpt returns an open game after n actions, starting one turn earlier.
func (p *prospector) excerpt(n int) *rules.Game {
	setup := p.game.ViewAt(n-1, rules.Public).Setup()
	setup.HalfMoves = 0
	game, err := rules.NewGame(setup)
	if err != nil || game.Apply(p.game.Entry(n-1).Action) != nil {
		return nil
	}
	return game
}

// threatened returns the position as if the side to move had passed, if it is
// not in check and has enough left for the game to be a fight.
func threatened(position *board.Position) (*board.Position, bool) {
	const fewestMen = 5
	passed := *position
	passed.Pass()
	return &passed, !position.InCheck() && position.Side(position.Turn()).Count() >= fewestMen
}

// oversights yields some turns that could have been played after n actions of an
// open game, as excerpts. The players parry most threats; people miss more.
func (p *prospector) oversights(n, tries int) iter.Seq2[*rules.Game, *board.Position] {
	return func(yield func(*rules.Game, *board.Position) bool) {
		view := p.game.ViewAt(n, rules.Public)
		setup, actions := view.Setup(), view.Actions()
		setup.HalfMoves = 0
		for range tries {
			game, err := rules.NewGame(setup)
			if err != nil || game.Apply(actions[p.random.IntN(len(actions))]) != nil {
				continue
			}
			if position := positionOf(game.View(rules.Public)); !yield(game, &position) {
				return
			}
		}
	}
}

// setUp returns a game that starts from a position.
func setUp(variant rules.Variant, position *board.Position) *rules.Game {
	setup, err := rules.ParseFEN(variant, position.FEN())
	if err != nil {
		return nil
	}
	game, _ := rules.NewGame(setup) // Nil is a claim that proves nothing.
	return game
}

// forces is a first look at whether the side to move can force a goal.
func forces(position *board.Position, goal solver.Goal, turns int) bool {
	budget := solver.NewBudget(context.Background(), glance)
	return solver.NewProver(budget, goal, position).Forces(position, turns) && budget.Err() == nil
}

// winsMaterial reports whether a position makes an honest puzzle of winning
// material: the game is in the balance, the gain is no mere recapture, and a
// deeper search agrees that it decides the game without giving mate.
func (p *prospector) winsMaterial(n int, position *board.Position, turns int) bool {
	const decisive = 150
	player := position.Turn()
	before := positionOf(p.game.ViewAt(n-1, rules.Public))
	balance := solver.Balance(position, player)
	if balance < -1 || balance > 2 || balance < solver.Balance(&before, player) || position.InCheck() ||
		int(p.bestScore(n, 1)) < decisive+100*max(balance, 0) || !forces(position, solver.Material, turns) {
		return false
	}
	opinion := p.search([]rules.Position{rules.Position(*position)}, ai.Limits{Nodes: checkNodes})
	if score := opinion.Score.For(player); isMate(score) || int(score) < decisive+100*max(balance, 0) {
		return false
	}
	after, _ := convert.After(*position, opinion.Turns[0])
	budget := solver.NewBudget(context.Background(), glance)
	return solver.NewProver(budget, solver.Material, position).Forces(&after, turns-1) && budget.Err() == nil
}

// variations yields valid positions that are a few small changes from a real
// one: a piece moved or taken off. Prepare, if not nil, makes a last change.
func (p *prospector) variations(position *board.Position, tries int, prepare func(*board.Setup)) iter.Seq[*board.Position] {
	return func(yield func(*board.Position) bool) {
		for range tries {
			setup := position.Setup()
			setup.Castling, setup.EnPassant, setup.HalfMoves = 0, board.NoSquare, 0
			for range 1 + p.random.IntN(3) {
				p.vary(&setup, p.pick(position.Occupied()), position.Rules())
			}
			if prepare != nil {
				prepare(&setup)
			}
			// A check would need a move that can have given it.
			if varied, err := setup.Position(position.Rules()); err == nil && !varied.InCheck() && !yield(&varied) {
				return
			}
		}
	}
}

func (p *prospector) vary(setup *board.Setup, from board.Square, r board.Rules) {
	piece, to := setup.Board[from], board.Square(p.random.IntN(64))
	permanent := piece.Role() == board.King || piece.Role() == board.Knight && r == board.Peaceful
	switch piece.Role() {
	case board.Pawn:
		to = board.SquareAt(from.File(), to.Rank())
	case board.Bishop:
		if !board.OneShade(from.Set().With(to)) {
			to ^= 1
		}
	}
	if !permanent && p.random.IntN(3) == 0 {
		setup.Board[from] = board.NoPiece
	} else {
		shift(setup, from, to)
	}
}

// shift moves a piece, if the square is free.
func shift(setup *board.Setup, from, to board.Square) {
	if setup.Board[to] == board.NoPiece {
		setup.Board[from], setup.Board[to] = board.NoPiece, setup.Board[from]
	}
}

// pick draws one of the squares, or NoSquare from none.
func (p *players) pick(squares board.Bitboard) board.Square {
	for range p.random.IntN(max(squares.Count(), 1)) {
		squares &= squares - 1
	}
	return squares.First()
}
