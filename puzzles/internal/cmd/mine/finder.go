package main

import (
	"iter"
	"slices"

	"errant/ai"
	"errant/internal/game/board"
	"errant/internal/proof/convert"
	"errant/internal/proof/solver"
	"errant/puzzles"
	"errant/rules"
)

// quickBudget is the budget of a first look at a position.
const quickBudget = 60_000

// candidate is a position that may be a puzzle: the end of game, with a goal to
// reach in at most so many turns.
type candidate struct {
	game  *rules.Game
	goal  puzzles.Goal
	turns int
}

// finder searches one game.
type finder struct {
	game *rules.Game
	*players
	*collection
}

// eachPosition gathers what is found at each position of an open game that has a
// turn before it. N is the number of actions that lead to the position.
func (p *finder) eachPosition(find func(n int, position *board.Position) []candidate) (found []candidate) {
	for n := 1; n < p.game.Len(); n++ {
		if p.game.Entry(n-1).Action.Kind == rules.Play {
			found = append(found, find(n, new(convert.Position(p.game.ViewAt(n, rules.Public))))...)
		}
	}
	return found
}

// excerpt returns an open game after n actions, starting one turn earlier.
func (p *finder) excerpt(n int) *rules.Game {
	return replay(p.game.ViewAt(n-1, rules.Public).Setup(), p.game.Entry(n-1).Action)
}

// replay plays actions, with the fifty-move count begun afresh, or returns nil.
// Ghosts that have been moved are passed over at other times than before, so it
// allows whatever is not blocked next.
func replay(setup rules.Setup, actions ...rules.Action) *rules.Game {
	setup.HalfMoves = 0
	actions = slices.DeleteFunc(actions, func(a rules.Action) bool { return a.Kind == rules.Allow })
	game, err := rules.NewGame(setup)
	for i := 0; i < len(actions) && err == nil; i++ {
		err = game.Apply(actions[i])
		if err == nil && game.Pending() && (i+1 == len(actions) || actions[i+1].Kind != rules.Block) {
			err = game.Apply(rules.Action{Kind: rules.Allow})
		}
	}
	if err != nil {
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
func (p *finder) oversights(n, tries int) iter.Seq2[*rules.Game, *board.Position] {
	return func(yield func(*rules.Game, *board.Position) bool) {
		view := p.game.ViewAt(n, rules.Public)
		actions := view.Actions()
		for range tries {
			game := replay(view.Setup(), actions[p.random.IntN(len(actions))])
			if game != nil && !yield(game, new(convert.Position(game.View(rules.Public)))) {
				return
			}
		}
	}
}

// setUp returns a game that starts from a position.
func setUp(variant rules.Variant, position *board.Position) *rules.Game {
	return replay(convert.FromBoard(variant, position.Setup()))
}

// forces is a first look at whether the side to move can force a goal.
func forces(position *board.Position, goal solver.Goal, turns int) bool {
	return stillForces(position, position, goal, turns)
}

// stillForces is the same from a later position.
func stillForces(start, later *board.Position, goal solver.Goal, turns int) bool {
	budget := newBudget(quickBudget)
	return solver.NewProver(budget, goal, start).Forces(later, turns) && budget.Err() == nil
}

// legal lists a position's plies.
func legal(position *board.Position) []board.Move {
	var list board.MoveList
	position.Generate(&list, board.AllMoves)
	return list.Moves()
}

// winsMaterial reports whether a position makes an honest puzzle of winning
// material: the game is in the balance, the gain is no mere recapture, and a
// deeper search agrees that it decides the game without giving mate.
func (p *finder) winsMaterial(n int, position *board.Position, turns int) bool {
	const decisive = 150
	player := position.Turn()
	before := convert.Position(p.game.ViewAt(n-1, rules.Public))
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
	return stillForces(position, &after, solver.Material, turns-1)
}

// variations yields valid positions that are a few small changes from a real
// one: a piece moved or taken off. Prepare, if not nil, makes a last change.
func (p *finder) variations(position *board.Position, tries int, prepare func(*board.Setup)) iter.Seq[*board.Position] {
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

func (p *finder) vary(setup *board.Setup, from board.Square, r board.Rules) {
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
