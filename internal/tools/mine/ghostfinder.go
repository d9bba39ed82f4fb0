package main

import (
	"errors"
	"slices"

	"errant/ai/convert"
	"errant/ai/solver"
	"errant/puzzles"
	"errant/rules"
	"errant/rules/board"
)

// maxTurnsHeard is the longest run of announcements before a puzzle.
const maxTurnsHeard = 6

// ghostProof proves an objective after a turn, under Ghostrider's rules. It first does so
// with the enemy's ghosts known, which is cheap. Then it starts the puzzle's record before
// their latest moves, which hides them, for as long as the puzzle still holds.
func (f *finder) ghostProof(t convert.Turn, o objective) *proof {
	turns := append(slices.Clone(f.past[max(0, len(f.past)+1-maxTurnsHeard):]), pastTurn{before: f.position, turn: t})
	last := len(turns) - 1
	lastTwo := max(0, last-1)
	if o.goal == puzzles.Ghost {
		return f.proveIfInteresting(ghostExcerpt(turns[lastTwo:]), o)
	}
	game := ghostExcerpt(turns[last:])
	if turns[last].isQuietKnightMove() { // That turn would already hide a ghost.
		game = gameFrom(rules.Ghostrider, t.PlayedIn(f.position))
	}
	p := f.proveIfInteresting(game, o)
	if p == nil || o.goal == puzzles.Material && p.task.Turns() > 2 {
		return p
	}

	var ghostMoves []int // the enemy's, the latest first
	for i := last; i >= 0 && len(ghostMoves) < 2; i -= 2 {
		if turns[i].isQuietKnightMove() {
			ghostMoves = append(ghostMoves, i)
		}
	}
	for _, i := range ghostMoves {
		hidden := tryToProve(ghostExcerpt(turns[min(i, lastTwo):]), objective{goal: o.goal, turns: p.task.Turns()})
		if hidden == nil || !hidden.hasIdea() {
			break
		}
		p = hidden
		if o.goal == puzzles.Material {
			break
		}
	}
	return p
}

// hideAGhost returns the proof of a puzzle as if one of the enemy's ghosts had just moved
// to its square, if the puzzle holds for some such move. Otherwise it returns known.
func (f *finder) hideAGhost(known *proof, position board.Position) *proof {
	const maxTries = 4
	o := objective{goal: known.goal, turns: known.task.Turns()}
	tried := 0
	for _, move := range f.ghostMovesInto(position) {
		if tried == maxTries {
			break
		}
		if !survivesEveryGhostMove(move.before, o) {
			continue
		}
		tried++
		hidden := f.proveIfDecisive(ghostExcerpt([]pastTurn{move}), o)
		if hidden != nil && hidden.task.Turns() == o.turns {
			return hidden
		}
	}
	return known
}

// ghostMovesInto lists, in random order, the quiet knight moves that could have led to a position.
func (f *finder) ghostMovesInto(position board.Position) (moves []pastTurn) {
	mover := position.Turn().Other()
	for to := range position.Pieces(mover, board.Knight).All() {
		for from := range (board.KnightAttacks(to) &^ position.Occupied()).All() {
			setup := position.Setup()
			setup.Board[from], setup.Board[to] = setup.Board[to], setup.Board[from]
			setup.Turn = mover
			setup.EnPassant = board.NoSquare
			if before, err := setup.Position(board.Orthodox); err == nil && !before.InCheck() {
				moves = append(moves, pastTurn{before: before, turn: convert.Turn{Move: before.Find(from, to, board.NoRole)}})
			}
		}
	}
	f.random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	return moves
}

// survivesEveryGhostMove is a quick test that an objective can be forced after each quiet knight move.
func survivesEveryGhostMove(position board.Position, o objective) bool {
	width := solver.Full
	if o.turns > 2 {
		width = solver.Forcing
	}
	for t := range convert.Turns(position) {
		after := t.PlayedIn(position)
		isUnseen := pastTurn{before: position, turn: t}.isQuietKnightMove() && !after.InCheck()
		if isUnseen && !quicklyForces(&after, solver.Goals[string(o.goal)], o.turns, width) {
			return false
		}
	}
	return true
}

// ghostExcerpt plays some turns as Ghostrider, from a start where the ghosts are known, or returns nil.
func ghostExcerpt(turns []pastTurn) *rules.Game {
	game := gameFrom(rules.Ghostrider, turns[0].before)
	if game == nil {
		return nil
	}
	for _, past := range turns {
		if err := past.playAsGhostrider(game); err != nil {
			return nil
		}
	}
	return game
}

// isQuietKnightMove reports whether a knight moved and took nothing.
func (p pastTurn) isQuietKnightMove() bool {
	return p.before.At(p.turn.Move.From()).Role() == board.Knight && p.before.Captured(p.turn.Move) == board.NoRole
}

// playAsGhostrider makes the orthodox move in a Ghostrider game.
func (p pastTurn) playAsGhostrider(game *rules.Game) error {
	move := p.turn.Action(p.before).Move
	choices := game.View(rules.SeatOf(game.ToAct())).Choices()
	i := slices.IndexFunc(choices, func(a rules.Action) bool { return a.Move == move })
	if i < 0 {
		return errors.New("the move is not available")
	}
	action := choices[i]
	action.Claim = p.before.At(move.From).Role() == board.Knight && p.before.At(move.To).Role() == board.Knight
	return game.Apply(action)
}

// searchProbes tries each move of a ghost away from a pawn that attacks it. If the
// pawn's capture is then refused, that may show where the other ghost is.
func (f *finder) searchProbes() {
	o := objective{goal: puzzles.Ghost, turns: 1}
	us := f.position.Turn()
	ghosts := f.position.Pieces(us, board.Knight)
	attackedByPawns := ghosts & board.AllPawnAttacks(us.Other(), f.position.Pieces(us.Other(), board.Pawn))
	if attackedByPawns == 0 || ghosts&^f.position.Attacked(us.Other()) != 0 {
		return
	}
	for _, m := range convert.LegalPlies(&f.position) {
		if t := (convert.Turn{Move: m}); attackedByPawns.Has(m.From()) && (pastTurn{before: f.position, turn: t}).isQuietKnightMove() && f.isCooledDown(o) {
			f.keepIfGood(t, o)
		}
	}
}

// cutsOffAGuard reports whether a ghost of the side to move stands between a piece
// which that side attacks and the piece's guard. The piece looks safe to a player who cannot see that.
func cutsOffAGuard(position *board.Position) bool {
	us := position.Turn()
	enemies := position.Side(us.Other())
	occupied := position.Occupied()
	visible := occupied &^ position.Pieces(us, board.Knight)
	for victim := range (position.Attacked(us) & enemies &^ position.ByRole(board.Pawn)).All() {
		if position.Sliders(victim, visible)&^position.Sliders(victim, occupied)&enemies != 0 {
			return true
		}
	}
	return false
}
