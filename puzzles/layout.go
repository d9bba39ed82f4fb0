package puzzles

import (
	"context"

	"errant/ai"
	"errant/ai/review"
	"errant/ai/solver"
	"errant/rules"
)

// This file finds the puzzle in a PGN record. A record with a FEN and moves has
// one of three layouts: its moves are the solution, or the opponent's move and
// then the solution, or they only lead up to the puzzle.

// longestSolution is the most actions that are taken as a solution without a
// proof. A longer record is a game.
const longestSolution = 20

// A layout is a reading of a record: where its puzzle starts.
type layout struct {
	start int    // the number of actions before the puzzle
	note  string // tells the player of this reading, without giving the key away
}

const (
	solverFirstNote   = "The game's moves are read as the solution."
	opponentFirstNote = "The game's first move is read as the opponent's, and the rest as the solution."
	leadUpNote        = "The game's moves are read as leading up to the puzzle."
	unprovedNote      = " No goal could be proved."
)

// findGoal gives the puzzle a goal. It returns the game up to the puzzle's
// position, and a note if the record could have been read in another way.
func (p *Puzzle) findGoal(ctx context.Context, game *rules.Game) (position *rules.Game, note string, err error) {
	last := lastOpenPosition(game)
	if game.Len() == 0 || game.Start() == game.Variant().Start() {
		return last, "", p.findAnyGoal(ctx, last)
	}

	likeliest := likeliestLayout(game)
	if proved, ok := p.proveLayout(ctx, game, likeliest); ok {
		return game.Prefix(proved.start), proved.note, nil
	}
	if game.Len() > longestSolution {
		return last, leadUpNote, p.findAnyGoal(ctx, last)
	}
	leadsUp := p.proveLeadUp(ctx, game)
	if leadsUp {
		return last, leadUpNote, nil
	}

	// A lone move is the opponent's if it is a mistake, and otherwise the solution.
	_, hasWinner := game.Outcome().Winner()
	if !hasWinner && firstReply(game) == game.Len() && last.Len() == game.Len() && !firstMoveIsSound(ctx, game) {
		return last, leadUpNote + unprovedNote, p.askForEngineMove(ctx, last)
	}
	position = game.Prefix(likeliest.start)
	p.askForMove(position, game.Entry(likeliest.start).Action)
	return position, likeliest.note + unprovedNote, ctx.Err()
}

// likeliestLayout takes the solver to be the record's winner or, if it names
// none, the side that moves last.
func likeliestLayout(game *rules.Game) layout {
	solverSide, hasWinner := game.Outcome().Winner()
	if !hasWinner {
		solverSide = lastMover(game)
	}
	reply := firstReply(game)
	if solverSide == game.Entry(0).By || reply == game.Len() {
		return layout{start: 0, note: solverFirstNote}
	}
	return layout{start: reply, note: opponentFirstNote}
}

// proveLayout looks for a goal that the record's own move reaches in the
// likeliest layout.
//
// A solution may also end with the opponent's reply, so without a winner the
// first move is tried as well. The reverse is never tried: the capture of a
// sacrificed piece would pass for a win of material.
func (p *Puzzle) proveLayout(ctx context.Context, game *rules.Game, likeliest layout) (layout, bool) {
	proved := p.proveRecordedMove(ctx, game, likeliest.start)
	_, hasWinner := game.Outcome().Winner()
	if likeliest.start == 0 || hasWinner {
		return likeliest, proved
	}
	other := *p
	firstMoveWorks := other.proveRecordedMove(ctx, game, 0)
	if firstMoveWorks && (!proved || other.Goal == Mate) {
		*p = other
		return layout{start: 0, note: solverFirstNote}, true
	}
	return likeliest, proved
}

// proveRecordedMove gives the puzzle a goal that the game's n-th action reaches, if there is one.
func (p *Puzzle) proveRecordedMove(ctx context.Context, game *rules.Game, n int) bool {
	action := game.Entry(n).Action
	return p.prove(ctx, game.Prefix(n), func(task solver.Task, b *solver.Budget) bool { return task.Works(b, action) })
}

// proveLeadUp gives the puzzle a goal in the game's last position, unless that
// looks like the end of a solution: the loser is to move, or can only recapture.
func (p *Puzzle) proveLeadUp(ctx context.Context, game *rules.Game) bool {
	end := copyGame(game) // without any resignation
	winner, hasWinner := game.Outcome().Winner()
	if end.Outcome().Over() || hasWinner && winner != end.ToAct() {
		return false
	}
	lastAction := game.Entry(game.Len() - 1).Action
	mayEndSolution := firstReply(game) < game.Len() && lastAction.HasMove() && !game.Variant().Hidden()
	found := *p
	proved := found.prove(ctx, end, anyGoal)
	if !proved {
		return false
	}
	key, err := end.Parse(found.Solution[0], rules.EngineLetters)
	recaptures := err == nil && found.Goal == Material && key.Move.To == lastAction.Move.To
	if mayEndSolution && recaptures {
		return false
	}
	*p = found
	return true
}

func anyGoal(solver.Task, *solver.Budget) bool { return true }

// findAnyGoal gives the puzzle a goal that can be proved in a position, or else the engine's move.
func (p *Puzzle) findAnyGoal(ctx context.Context, position *rules.Game) error {
	proved := p.prove(ctx, position, anyGoal)
	if proved {
		return nil
	}
	return p.askForEngineMove(ctx, position)
}

func (p *Puzzle) askForEngineMove(ctx context.Context, position *rules.Game) error {
	best, err := ai.Hint(ctx, viewToAct(position))
	if err == nil {
		p.askForMove(position, best)
	}
	return err
}

// lastOpenPosition returns the longest start of a game that is not over.
func lastOpenPosition(game *rules.Game) *rules.Game {
	game = copyGame(game) // without any resignation
	for game.Len() > 0 && game.Outcome().Over() {
		game = game.Prefix(game.Len() - 1)
	}
	return game
}

// firstReply returns the index of the second player's first action, or the game's
// length if there is none. Letting a Ghostrider move stand does not count.
func firstReply(game *rules.Game) int {
	for i := range game.Len() {
		if entry := game.Entry(i); entry.By != game.Entry(0).By && entry.Action.Kind != rules.Allow {
			return i
		}
	}
	return game.Len()
}

// lastMover returns who did the last thing other than letting a move stand.
func lastMover(game *rules.Game) rules.Color {
	last := game.Len() - 1
	for last > 0 && game.Entry(last).Action.Kind == rules.Allow {
		last--
	}
	return game.Entry(last).By
}

// firstMoveIsSound reports whether the review finds no fault with a game's first action.
func firstMoveIsSound(ctx context.Context, game *rules.Game) bool {
	first := game.Entry(0)
	if first.Action.Kind != rules.Play || first.Fate != rules.Played {
		return false
	}
	verdict := new(review.Judge).Turn(ctx, game.ViewAt(0, rules.SeatOf(first.By)), first.Action)
	return verdict.Grade() == review.Sound
}
