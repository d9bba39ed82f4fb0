package explain

import (
	"errant/ai/convert"
	"errant/rules"
	"errant/rules/board"
)

// Begin returns a game that starts in a view's position. In Ghostrider it has the
// enemy's ghosts on a placement.
func Begin(view *rules.View, placement rules.Squares) (*rules.Game, error) {
	if view.Variant().Hidden() {
		return view.Suppose(placement)
	}
	return rules.NewGame(view.Setup())
}

// Play plays a turn, and reports whether it stands. Only a game's first may pass
// over a ghost, since the rest of a line must not depend on a block being declined.
func Play(game *rules.Game, turn rules.Action) bool {
	at := game.Len()
	if turn.Kind != rules.Play || game.Replay(turn) != nil {
		return false
	}
	if game.Pending() {
		return at == 0 && game.Apply(rules.Action{Kind: rules.Allow}) == nil
	}
	return game.Entry(at).Fate == rules.Played
}

// A trace is as much of a line as stands.
type trace struct {
	turns []rules.Action
	// positions has one before each turn and one after the last, with ghosts as knights.
	positions []board.Position
	outcome   rules.Outcome
	blockable bool // the first turn passes over a hidden ghost
}

func follow(start *rules.Game, line []rules.Action) (t trace) {
	game := start.Prefix(start.Len())
	position, ok := convert.TruePosition(game)
	for t.positions = append(t.positions, position); ok && len(t.turns) < len(line); {
		turn := line[len(t.turns)]
		if !Play(game, turn) {
			break
		}
		if position, ok = convert.TruePosition(game); ok || game.Outcome().Over() {
			t.turns, t.positions, t.outcome = append(t.turns, turn), append(t.positions, position), game.Outcome()
		}
	}
	t.blockable = game.Len() > 1 && game.Entry(1).Action.Kind == rules.Allow
	return t
}

// mated reports whether the line ends in checkmate of a side.
func (t trace) mated(side rules.Color) bool {
	return t.outcome == rules.Outcome{Result: rules.WinFor(side.Other()), Reason: rules.Checkmate}
}

// taken returns the squares on which the i-th turn captures.
func (t trace) taken(i int) board.Bitboard {
	enemy := t.positions[i].Turn().Other()
	return t.positions[i].Side(enemy) &^ t.positions[i+1].Side(enemy)
}

// earlier follows the man that is on a square after so many turns back to where
// it stood after fewer.
func (t trace) earlier(square board.Square, turns, fewer int) board.Square {
	for i := turns - 1; i >= fewer; i-- {
		move, step := t.turns[i].Move, t.turns[i].Step
		castles := t.positions[i].At(move.From).Role() == board.King && move.From.Rank() == move.To.Rank() &&
			max(move.From, move.To)-min(move.From, move.To) == 2
		switch rookFrom, rookTo := board.CastlingRook(move.To); {
		case t.turns[i].HasMove() && square == move.To:
			square = move.From
		case t.turns[i].HasStep() && square == step.To:
			square = step.From
		case castles && square == rookTo:
			square = rookFrom
		}
	}
	return square
}

// repeats returns how many turns the line takes to show a draw by repetition, or 0.
// It shows one by repeating a position of its own, or one that the game has had twice.
func (t trace) repeats(game []board.Position) int {
	timesInGame := map[board.Hash]int{}
	for _, position := range game {
		timesInGame[position.RepetitionHash()]++
	}
	inLine := map[board.Hash]bool{}
	for i, position := range t.positions[1:] {
		hash := position.RepetitionHash()
		if inLine[hash] || timesInGame[hash] >= 2 {
			return i + 1
		}
		inLine[hash] = true
	}
	return 0
}
