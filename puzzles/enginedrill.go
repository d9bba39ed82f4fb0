package puzzles

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"errant/ai"
	"errant/ai/convert"
	"errant/ai/search"
	"errant/rules"
	"errant/rules/board"
	"errant/rules/text"
)

// drillNodes is the size of the computer's search for one turn: some tens of milliseconds.
const drillNodes = 20_000

// engineDrill is the exercise of a whole ending that no table has solved, played
// against the computer. The player has White, and any turn is right that neither
// loses a piece nor ends the game without mate.
type engineDrill struct {
	played  *rules.Game
	players [2]*ai.Player
	// advice is the latest hint, and afterAdvice the game after it and its reply. They are
	// cached until a turn is played, since the computer may not choose the same twice.
	advice      rules.Action
	afterAdvice *rules.Game
}

// randomEngineDrill places the pieces at random, so that none attacks an enemy.
func randomEngineDrill(random *rand.Rand, variant rules.Variant, pieces [2][]rules.Role) *engineDrill {
	d := new(engineDrill)
	for side := range d.players {
		d.players[side] = ai.New(ai.Options{Level: ai.MaxLevel, Nodes: drillNodes, Seed: random.Uint64()})
	}
	for {
		game, err := rules.NewGame(randomSetup(random, variant, pieces))
		if err != nil || game.Outcome().Over() {
			continue
		}
		position, _ := convert.TruePosition(game) // No ghosts share a square.
		attacksEnemy := func(side board.Color) bool { return position.Attacked(side)&position.Side(side.Other()) != 0 }
		if !attacksEnemy(board.White) && !attacksEnemy(board.Black) {
			d.played = game
			return d
		}
	}
}

func (d *engineDrill) game() *rules.Game { return copyGame(d.played) }
func (d *engineDrill) done() bool        { return d.played.Outcome().Over() }

// rightAnswer is the computer's choice or, if the defence refutes that at once, any
// action that it does not refute.
func (d *engineDrill) rightAnswer(ctx context.Context) (rules.Action, error) {
	if d.afterAdvice != nil {
		return d.advice, nil
	}
	choice, err := d.choose(ctx, d.played)
	if err != nil {
		return choice, err
	}
	for _, action := range append([]rules.Action{choice}, d.played.View(rules.WhiteSeat).Actions()...) {
		next, err := d.after(ctx, action)
		if err != nil {
			return action, err
		}
		if whyDrillIsFailed(next) == "" {
			d.advice = action
			d.afterAdvice = next
			return action, nil
		}
	}
	return choice, errors.New("nothing saves the win now: type restart")
}

// choose asks the computer to act for a side, on what that side knows.
func (d *engineDrill) choose(ctx context.Context, game *rules.Game) (rules.Action, error) {
	action, err := d.players[game.ToAct()].Choose(ctx, viewToAct(game), search.Clock{})
	if ctx.Err() != nil {
		return action, ctx.Err() // An interrupted search returns a poor action, and no error.
	}
	return action, err
}

func (d *engineDrill) prompt(rules.Letters) string {
	view := d.played.View(rules.WhiteSeat)
	if d.done() {
		turnsMade := view.MoveNumber()
		if view.Turn() == rules.White { // Black has stepped into mate, which completes the move.
			turnsMade--
		}
		return "Checkmate in " + text.Count(turnsMade, turnWord(view)) + "."
	}
	const fiftyMoves = 50
	return "Mate within " + text.Count(fiftyMoves-view.Setup().HalfMoves/2, turnWord(view)) + ", and lose no piece."
}

// after returns the game after an action and the defence to it.
func (d *engineDrill) after(ctx context.Context, action rules.Action) (*rules.Game, error) {
	if d.afterAdvice != nil && action == d.advice {
		return d.afterAdvice, nil
	}
	next := d.game()
	err := next.Apply(action)
	for err == nil && !next.Outcome().Over() && next.ToAct() == rules.Black {
		action, err = d.choose(ctx, next)
		if err == nil {
			err = next.Apply(action)
		}
	}
	return next, err
}

func (d *engineDrill) judge(ctx context.Context, action rules.Action) (judgement, error) {
	next, err := d.after(ctx, action)
	if err != nil {
		return judgement{}, err
	}
	if why := whyDrillIsFailed(next); why != "" {
		return judgement{text: "No: " + why + ".", refutation: next, refutedAt: d.played.Len()}, nil
	}
	d.played = next
	d.afterAdvice = nil
	if d.done() {
		return judgement{right: true, text: "Solved."}, nil
	}
	return judgement{right: true, text: "Keep going."}, nil
}

// whyDrillIsFailed says how White has lost a piece or the win, or returns "".
func whyDrillIsFailed(game *rules.Game) string {
	outcome := game.Outcome()
	lost := game.View(rules.WhiteSeat).Captured(rules.Black)
	switch {
	case len(lost) > 0:
		return fmt.Sprint("that loses the ", lost[0])
	case outcome.Over() && outcome.Result != rules.WhiteWins:
		return "that ends the game. " + outcome.String()
	default:
		return ""
	}
}
