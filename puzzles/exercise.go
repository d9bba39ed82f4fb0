package puzzles

import (
	"context"
	"errors"

	"errant/ai/explain"
	"errant/rules"
)

// An exercise is the part of a [Session] that differs between puzzles, lessons and drills.
type exercise interface {
	// game returns a copy of the game as it stands.
	game() *rules.Game
	// prompt says what the player must do or, once it is done, how it ended.
	prompt(rules.Letters) string
	done() bool
	// judge takes a legal action. If it is right, judge plays it and the opponent's reply.
	judge(context.Context, rules.Action) (judgement, error)
	// rightAnswer returns an action that judge would accept.
	rightAnswer(context.Context) (rules.Action, error)
}

// A judgement says whether an action is right.
type judgement struct {
	right bool
	// excused means that an action which is not right is no fault either.
	excused bool
	text    string
	// refutation, if not nil, is a game that goes on with a wrong action and what
	// follows it. The action is at index refutedAt.
	refutation *rules.Game
	refutedAt  int
}

var errNoSolution = errors.New("the solver finds no solution to this puzzle")

func copyGame(game *rules.Game) *rules.Game { return game.Prefix(game.Len()) }

// viewToAct returns the view of the side that must act.
func viewToAct(game *rules.Game) *rules.View { return game.View(rules.SeatOf(game.ToAct())) }

// turnWord is "turn" in Peaceful Knights, and "move" in the other games.
func turnWord(view *rules.View) string { return explain.TurnWord(view.Peaceful()) }
