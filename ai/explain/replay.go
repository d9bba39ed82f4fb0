package explain

import (
	"slices"

	"errant/ai/convert"
	"errant/rules"
	"errant/rules/board"
)

// StartGame returns a game that starts in a view's position. In Ghostrider it has
// the enemy's ghosts on the given squares.
func StartGame(view *rules.View, placement rules.Squares) (*rules.Game, error) {
	if view.Variant().Hidden() {
		return view.Suppose(placement)
	}
	return rules.NewGame(view.Setup())
}

// PlayTurn plays a turn, and reports whether it was legal and not refused. Only a
// game's first turn may pass over a hidden ghost, since the rest of a line must not
// depend on a block being declined.
func PlayTurn(game *rules.Game, turn rules.Action) bool {
	if turn.Kind != rules.Play {
		return false
	}
	index := game.Len()
	if err := game.Replay(turn); err != nil {
		return false
	}
	if !game.Pending() {
		return game.Entry(index).Fate == rules.Played
	}
	if index > 0 {
		return false
	}
	err := game.Apply(rules.Action{Kind: rules.Allow})
	return err == nil
}

// GhostriderAction returns the action that makes an orthodox move, with the reveals
// and the claim that it needs.
func GhostriderAction(game *rules.Game, move rules.Move) rules.Action {
	if move.Promotion == rules.Knight {
		move.Promotion = rules.Ghost
	}
	view := game.View(rules.SeatOf(game.ToAct()))
	action := rules.Action{Move: move}
	choices := view.Choices()
	if i := slices.IndexFunc(choices, func(choice rules.Action) bool { return choice.Move == move }); i >= 0 {
		action = choices[i]
	}
	truth := game.Truth()
	enemy := game.ToAct().Other()
	hiddenGhosts := truth.Ghosts[enemy] &^ truth.Revealed[enemy]
	if view.At(move.From).Role == rules.Ghost && hiddenGhosts.Has(move.To) {
		action.Claim = true
	}
	return action
}

func copyGame(game *rules.Game) *rules.Game { return game.Prefix(game.Len()) }

// A replay is as much of a line as can be played.
type replay struct {
	turns []rules.Action
	// positions has one before each turn and one after the last, with ghosts as knights.
	positions []board.Position
	outcome   rules.Outcome
	blockable bool // the first turn passes over a hidden ghost
}

// replayLine plays a line in a copy of a game. It stops at a turn that cannot be
// played, or that leads to a position which orthodox chess cannot hold.
func replayLine(start *rules.Game, line []rules.Action) replay {
	game := copyGame(start)
	first, ok := convert.TruePosition(game)
	r := replay{positions: []board.Position{first}}
	if !ok {
		return r
	}
	for _, turn := range line {
		played := PlayTurn(game, turn)
		if !played {
			break
		}
		position, ok := convert.TruePosition(game)
		if !ok && !game.Outcome().Over() {
			break
		}
		r.turns = append(r.turns, turn)
		r.positions = append(r.positions, position)
		r.outcome = game.Outcome()
	}
	r.blockable = game.Len() > 1 && game.Entry(1).Action.Kind == rules.Allow
	return r
}

// endsInMateOf reports whether the line ends with a side checkmated.
func (r replay) endsInMateOf(side rules.Color) bool {
	return r.outcome == rules.Outcome{Result: rules.WinFor(side.Other()), Reason: rules.Checkmate}
}

// capturedAt returns the squares on which the i-th turn captures.
func (r replay) capturedAt(i int) board.Bitboard {
	enemy := r.positions[i].Turn().Other()
	return r.positions[i].Side(enemy) &^ r.positions[i+1].Side(enemy)
}

// victims returns the pieces that a side takes in the first turns, by their squares at the start.
func (r replay) victims(side rules.Color, turns int) (squares board.Bitboard) {
	for i := range min(turns, len(r.turns)) {
		for square := range (r.capturedAt(i) & r.positions[i].Side(side.Other())).All() {
			squares = squares.With(r.earlierSquare(square, i, 0))
		}
	}
	return squares
}

// leftUnguarded returns the squares that the piece moved in the first turn attacked, and no longer does.
func (r replay) leftUnguarded() rules.Squares {
	move := r.turns[0].Move
	return Attacks(&r.positions[0], move.From) &^ Attacks(&r.positions[1], move.To).With(move.To)
}

// keepsFirstCapture reports whether the first turn captures, and the second does not take back.
func (r replay) keepsFirstCapture() bool {
	return len(r.turns) > 1 && r.capturedAt(0) != 0 && !r.capturedAt(1).Has(r.turns[0].Move.To)
}

// earlierSquare takes the piece that is on a square in positions[later], and returns
// its square in positions[earlier].
func (r replay) earlierSquare(square board.Square, later, earlier int) board.Square {
	for i := later - 1; i >= earlier; i-- {
		turn := r.turns[i]
		move := turn.Move
		castles := r.positions[i].At(move.From).Role() == board.King && move.From.Rank() == move.To.Rank() &&
			max(move.From, move.To)-min(move.From, move.To) == 2
		rookFrom, rookTo := board.CastlingRook(move.To)
		switch {
		case turn.HasMove() && square == move.To:
			square = move.From
		case turn.HasStep() && square == turn.Step.To:
			square = turn.Step.From
		case castles && square == rookTo:
			square = rookFrom
		}
	}
	return square
}

// promotedPawn finds a side's pawn in positions[earlier] that is a queen or a rook
// in positions[later], and returns its earlier square.
func (r replay) promotedPawn(side rules.Color, earlier, later int) (board.Square, bool) {
	if later <= earlier {
		return board.NoSquare, false
	}
	end := &r.positions[later]
	for square := range (end.Pieces(side, board.Queen) | end.Pieces(side, board.Rook)).All() {
		if pawn := r.earlierSquare(square, later, earlier); r.positions[earlier].At(pawn).Role() == board.Pawn {
			return pawn, true
		}
	}
	return board.NoSquare, false
}

// turnsToRepetition returns how many turns the line takes to show a draw by
// repetition, or 0. It shows one by repeating a position of its own, or one that
// the game's history has twice.
func (r replay) turnsToRepetition(history []board.Position) int {
	timesInHistory := map[board.Hash]int{}
	for _, position := range history {
		timesInHistory[position.RepetitionHash()]++
	}
	inLine := map[board.Hash]bool{}
	for i, position := range r.positions[1:] {
		hash := position.RepetitionHash()
		if inLine[hash] || timesInHistory[hash] >= 2 {
			return i + 1
		}
		inLine[hash] = true
	}
	return 0
}
