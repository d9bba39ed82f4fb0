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

// tableDrill is the exercise of an ending that the endgame tables have solved. The
// player has White, and any move that keeps the win is right.
type tableDrill struct {
	played   *rules.Game
	shortest int // the moves that perfect play needed at the start
}

// randomTableDrill finds a won position of some pieces against a lone royal knight,
// in which the mate takes more than half of the longest possible.
func randomTableDrill(random *rand.Rand, pieces [2][]rules.Role, longest int) (*tableDrill, error) {
	const attempts = 10_000
	for range attempts {
		game, err := rules.NewGame(randomSetup(random, rules.Knightmate, pieces))
		if err != nil {
			continue
		}
		if result := solveEnding(game); result.Verdict == endgame.Win && 2*result.Moves() > longest {
			return &tableDrill{played: game, shortest: result.Moves()}, nil
		}
	}
	return nil, errors.New("the drill has no won position")
}

func solveEnding(game *rules.Game) endgame.Result { return endgame.Solve(new(positionOf(game))) }

func (e *tableDrill) game() *rules.Game { return copyGame(e.played) }
func (e *tableDrill) done() bool        { return e.played.Outcome().Over() }

func (e *tableDrill) rightAnswer(context.Context) (rules.Action, error) {
	return perfectMove(e.played), nil
}

// perfectMove returns the tables' best move in a game that is not over.
func perfectMove(game *rules.Game) rules.Action {
	position := positionOf(game)
	return convert.Actions(position, []board.Move{endgame.Best(&position)})[0]
}

func (e *tableDrill) prompt(rules.Letters) string {
	switch movesMade := (e.played.Len() + 1) / 2; {
	case !e.done():
		return fmt.Sprintf("Mate in %d.", solveEnding(e.played).Moves())
	case movesMade == e.shortest:
		return fmt.Sprintf("Checkmate in %s, which is perfect play.", text.Count(movesMade, "move"))
	default:
		return fmt.Sprintf("Checkmate in %s. Perfect play takes %d.", text.Count(movesMade, "move"), e.shortest)
	}
}

func (e *tableDrill) judge(_ context.Context, action rules.Action) (judgement, error) {
	next := e.game()
	err := next.Apply(action)
	if err == nil && !next.Outcome().Over() {
		err = next.Apply(perfectMove(next))
	}
	if err != nil {
		return judgement{}, err
	}
	if why := whyWinIsLost(next); why != "" {
		return judgement{text: "No: " + why + ".", refutation: next, refutedAt: e.played.Len()}, nil
	}
	wasted := solveEnding(next).Moves() + 1 - solveEnding(e.played).Moves()
	e.played = next
	switch {
	case e.done():
		return judgement{right: true, text: "Solved."}, nil
	case wasted > 0:
		return judgement{right: true, text: "That still wins, but it costs " + text.Count(wasted, "move") + "."}, nil
	default:
		return judgement{right: true, text: "The quickest way."}, nil
	}
}

// whyWinIsLost says why White can no longer win, or returns "".
func whyWinIsLost(game *rules.Game) string {
	const fiftyMovePlies = 100
	result := solveEnding(game)
	outcome := game.Outcome()
	switch {
	case outcome.Reason == rules.Checkmate:
		return ""
	case outcome.Over():
		return "that ends the game. " + outcome.String()
	case result.Verdict != endgame.Win:
		return "that lets the win go"
	case game.Truth().Setup.HalfMoves+result.Plies > fiftyMovePlies:
		return "the mate would come too late for the fifty-move rule"
	default:
		return ""
	}
}
