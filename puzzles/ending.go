package puzzles

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"errant/ai/convert"
	"errant/ai/endgame"
	"errant/rules"
	"errant/rules/board"
	"errant/rules/text"
)

// randomEnding returns a won position of some pieces against a lone royal knight,
// whose mate is over half the longest.
func randomEnding(random *rand.Rand, men [2][]rules.Role, longest int) (*ending, error) {
	const tries = 10_000
	for range tries {
		game, err := rules.NewGame(scatter(random, rules.Knightmate, men))
		if err != nil {
			continue
		}
		if result := solveEnding(game); result.Verdict == endgame.Win && 2*result.Moves() > longest {
			return &ending{played: game, shortest: result.Moves()}, nil
		}
	}
	return nil, errors.New("the drill has no won position")
}

// scatter puts each side's men on random squares.
func scatter(random *rand.Rand, variant rules.Variant, men [2][]rules.Role) rules.Setup {
	setup := rules.Setup{Variant: variant, EnPassant: rules.NoSquare, MoveNumber: 1}
	squares := random.Perm(64)
	for i := range max(len(men[rules.White]), len(men[rules.Black])) {
		for side, roles := range men {
			if i < len(roles) {
				setup.Board[squares[0]], squares = rules.Piece{Color: rules.Color(side), Role: roles[i]}, squares[1:]
			}
		}
	}
	return setup
}

func solveEnding(game *rules.Game) endgame.Result { return endgame.Solve(new(positionOf(game))) }

// ending is the exercise of a drill that a table has solved. The player has White.
type ending struct {
	played   *rules.Game
	shortest int // the moves that perfect play needed at the start
}

func (e *ending) game() *rules.Game { return e.played.Prefix(e.played.Len()) }
func (e *ending) done() bool        { return e.played.Outcome().Over() }

func (e *ending) answer(context.Context) (rules.Action, error) { return perfectMove(e.played), nil }

// perfectMove needs a game that is not over.
func perfectMove(game *rules.Game) rules.Action {
	position := positionOf(game)
	return convert.Actions(position, []board.Move{endgame.Best(&position)})[0]
}

func (e *ending) prompt(rules.Letters) string {
	switch taken := (e.played.Len() + 1) / 2; {
	case !e.done():
		return fmt.Sprintf("Mate in %d.", solveEnding(e.played).Moves())
	case taken == e.shortest:
		return fmt.Sprintf("Checkmate in %s, which is perfect play.", text.Count(taken, "move"))
	default:
		return fmt.Sprintf("Checkmate in %s. Perfect play takes %d.", text.Count(taken, "move"), e.shortest)
	}
}

func (e *ending) judge(_ context.Context, action rules.Action) (ruling, error) {
	next := e.game()
	err := next.Apply(action)
	if err == nil && !next.Outcome().Over() {
		err = next.Apply(perfectMove(next))
	}
	if err != nil {
		return ruling{}, err
	}
	if why := spoilt(next); why != "" {
		return ruling{text: "No: " + why + ".", refutation: next, after: e.played.Len()}, nil
	}
	lost := solveEnding(next).Moves() + 1 - solveEnding(e.played).Moves()
	e.played = next
	switch {
	case e.done():
		return ruling{right: true, text: "Solved."}, nil
	case lost > 0:
		return ruling{right: true, text: "That still wins, but it costs " + text.Count(lost, "move") + "."}, nil
	default:
		return ruling{right: true, text: "The quickest way."}, nil
	}
}

// spoilt says why White can no longer win, or returns "".
func spoilt(game *rules.Game) string {
	const fiftyMoves = 100
	switch result, outcome := solveEnding(game), game.Outcome(); {
	case outcome.Reason == rules.Checkmate:
		return ""
	case outcome.Over():
		return "that ends the game. " + outcome.String()
	case result.Verdict != endgame.Win:
		return "that lets the win go"
	case game.Truth().Setup.HalfMoves+result.Plies > fiftyMoves:
		return "the mate would come too late for the fifty-move rule"
	default:
		return ""
	}
}
