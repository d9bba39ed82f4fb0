package puzzles

import (
	"cmp"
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

// playoutNodes is the computer's search for a turn of a playout: some tens of milliseconds.
const playoutNodes = 20_000

// playout is the exercise of a drill that no table has solved: a whole ending
// against the computer. The player has White, and any turn is right that neither
// loses a piece nor ends the game short of mate.
type playout struct {
	played  *rules.Game
	players [2]*ai.Player
	// advice and what comes of it are kept until a turn is played, since the computer
	// need not choose alike twice.
	advice  rules.Action
	advised *rules.Game
}

// randomPlayout scatters the men until none attacks another.
func randomPlayout(random *rand.Rand, variant rules.Variant, men [2][]rules.Role) *playout {
	p := new(playout)
	for side := range p.players {
		p.players[side] = ai.New(ai.Options{Level: ai.MaxLevel, Nodes: playoutNodes, Seed: random.Uint64()})
	}
	for {
		game, err := rules.NewGame(scatter(random, variant, men))
		if err != nil || game.Outcome().Over() {
			continue
		}
		position, _ := convert.TruePosition(game) // No ghosts share a square.
		apart := (position.Attacked(board.White)&position.Side(board.Black))|(position.Attacked(board.Black)&position.Side(board.White)) == 0
		if p.played = game; apart {
			return p
		}
	}
}

func (p *playout) game() *rules.Game { return p.played.Prefix(p.played.Len()) }
func (p *playout) done() bool        { return p.played.Outcome().Over() }

// answer is the computer's choice or, if the defence punishes that at once, any other.
func (p *playout) answer(ctx context.Context) (rules.Action, error) {
	if p.advised != nil {
		return p.advice, nil
	}
	choice, err := p.choose(ctx, p.played)
	if err != nil {
		return choice, err
	}
	for _, action := range append([]rules.Action{choice}, p.played.View(rules.WhiteSeat).Actions()...) {
		next, err := p.after(ctx, action)
		if err != nil {
			return action, err
		}
		if setback(next) == "" {
			p.advice, p.advised = action, next
			return action, nil
		}
	}
	return choice, errors.New("nothing saves the win now: type restart")
}

// choose asks the computer to act for a side, on what that side knows.
func (p *playout) choose(ctx context.Context, game *rules.Game) (rules.Action, error) {
	action, err := p.players[game.ToAct()].Choose(ctx, game.View(rules.SeatOf(game.ToAct())), search.Clock{})
	return action, cmp.Or(ctx.Err(), err)
}

func (p *playout) prompt(rules.Letters) string {
	view := p.played.View(rules.WhiteSeat)
	if p.done() {
		return "Checkmate in " + text.Count(view.MoveNumber()-int(view.Turn().Other()), turnWord(view)) + "."
	}
	const fiftyMoves = 50
	return "Mate within " + text.Count(fiftyMoves-view.Setup().HalfMoves/2, turnWord(view)) + ", and lose no piece."
}

// after returns the game after an action and the defence to it.
func (p *playout) after(ctx context.Context, action rules.Action) (*rules.Game, error) {
	if p.advised != nil && action == p.advice {
		return p.advised, nil
	}
	next := p.game()
	err := next.Apply(action)
	for err == nil && !next.Outcome().Over() && next.ToAct() == rules.Black {
		if action, err = p.choose(ctx, next); err == nil {
			err = next.Apply(action)
		}
	}
	return next, err
}

func (p *playout) judge(ctx context.Context, action rules.Action) (ruling, error) {
	next, err := p.after(ctx, action)
	if err != nil {
		return ruling{}, err
	}
	if why := setback(next); why != "" {
		return ruling{text: "No: " + why + ".", refutation: next, after: p.played.Len()}, nil
	}
	if p.played, p.advised = next, nil; p.done() {
		return ruling{right: true, text: "Solved."}, nil
	}
	return ruling{right: true, text: "Keep going."}, nil
}

// setback says how White has spoilt a playout, or returns "".
func setback(game *rules.Game) string {
	switch outcome, lost := game.Outcome(), game.View(rules.WhiteSeat).Captured(rules.Black); {
	case len(lost) > 0:
		return fmt.Sprint("that loses the ", lost[0])
	case outcome.Over() && outcome.Result != rules.WhiteWins:
		return "that ends the game. " + outcome.String()
	default:
		return ""
	}
}
