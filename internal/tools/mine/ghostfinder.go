package main

import (
	"errors"
	"slices"

	"errant/puzzles"
	"errant/rules"
	"errant/rules/board"
)

// mostTurnsHeard is the longest run of announcements before a puzzle.
const mostTurnsHeard = 6

// ghostProof proves the candidate that follows a turn. It begins with the enemy's
// ghosts known, which is cheap, and then lets them vanish if the puzzle still holds.
func (f *finder) ghostProof(t turn, a aim) *proof {
	turns := append(slices.Clone(f.past[max(0, len(f.past)+1-mostTurnsHeard):]), played{f.now, t})
	var rides []int // the enemy's, the latest first
	for i := len(turns) - 1; i >= 0; i -= 2 {
		if turns[i].rides() {
			rides = append(rides, i)
		}
	}
	if a.goal == puzzles.Ghost {
		return f.sound(ghostExcerpt(turns[max(0, len(turns)-2):]), a)
	}
	game := ghostExcerpt(turns[len(turns)-1:])
	if len(rides) > 0 && rides[0] == len(turns)-1 {
		game = setUp(rules.Ghostrider, t.from(f.now))
	}
	p := f.sound(game, a)
	if p == nil || a.goal == puzzles.Material && p.task.Turns() > 2 {
		return p
	}
	for _, ride := range rides[:min(len(rides), 2)] {
		unseen := tryToProve(ghostExcerpt(turns[min(ride, max(0, len(turns)-2)):]), aim{a.goal, p.task.Turns()})
		if unseen == nil || !unseen.hasIdea() {
			break
		}
		if p = unseen; a.goal == puzzles.Material {
			break
		}
	}
	return p
}

// ghostExcerpt plays some turns as Ghostrider, from a start where the ghosts are known, or returns nil.
func ghostExcerpt(turns []played) *rules.Game {
	game := setUp(rules.Ghostrider, turns[0].before)
	for _, each := range turns {
		if game == nil || each.attempt(game) != nil {
			return nil
		}
	}
	return game
}

// rides reports whether a knight moved and took nothing.
func (p played) rides() bool {
	return p.before.At(p.turn.move.From()).Role() == board.Knight && p.before.Captured(p.turn.move) == board.NoRole
}

// attempt makes an orthodox move in a Ghostrider game.
func (p played) attempt(game *rules.Game) error {
	move, mover := p.turn.action(p.before).Move, game.ToAct()
	choices := game.View(rules.SeatOf(mover)).Choices()
	i := slices.IndexFunc(choices, func(a rules.Action) bool { return a.Move == move })
	if i < 0 {
		return errors.New("the move is not available")
	}
	action := choices[i]
	action.Claim = p.before.At(move.From).Role() == board.Knight && p.before.At(move.To).Role() == board.Knight
	return game.Apply(action)
}

// probes looks at each way in which a ghost could slip away from a pawn that
// attacks it. If the pawn's capture is then refused, that may give away the other.
func (f *finder) probes() {
	a, us := aim{puzzles.Ghost, 1}, f.now.Turn()
	ghosts := f.now.Pieces(us, board.Knight)
	hunted := ghosts & board.AllPawnAttacks(us.Other(), f.now.Pieces(us.Other(), board.Pawn))
	if hunted == 0 || ghosts&^f.now.Attacked(us.Other()) != 0 {
		return
	}
	for _, m := range legal(&f.now) {
		if t := (turn{move: m}); hunted.Has(m.From()) && (played{f.now, t}).rides() && f.wants(a) {
			f.examine(t, a)
		}
	}
}

// screensAVictim reports whether a knight of the mover's stands between a piece
// that it attacks and a guard. The piece looks safe to a player who cannot see that.
func screensAVictim(position *board.Position) bool {
	us, occupied := position.Turn(), position.Occupied()
	enemies, seen := position.Side(us.Other()), occupied&^position.Pieces(us, board.Knight)
	for victim := range (position.Attacked(us) & enemies &^ position.ByRole(board.Pawn)).All() {
		if position.Sliders(victim, seen)&^position.Sliders(victim, occupied)&enemies != 0 {
			return true
		}
	}
	return false
}
