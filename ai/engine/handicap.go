package engine

import (
	"errant/ai/opponents"
	"errant/ai/search"
	"errant/rules"
	"errant/rules/board"
)

// VisiblePosition returns the position that a seat sees, with the ghosts that it can see
// as knights. It reports false if orthodox chess has no such position.
func VisiblePosition(v *rules.View) (board.Position, bool) {
	if !v.Variant().Hidden() {
		return v.Position(), true
	}
	setup := v.Setup().ToBoard()
	p, err := setup.Position(v.Variant().Description().Movement)
	return p, err == nil
}

// playerColor returns the side that the computer acts for. In Ghostrider that may not be
// the side to move, since a block is decided out of turn.
func playerColor(v *rules.View) board.Color {
	if side, seated := v.Seat().Color(); seated && v.Variant().Hidden() {
		return side
	}
	return v.Turn()
}

// Handicap returns the player's errors and biases for the action that is due in a view.
func (s Settings) Handicap(v *rules.View, seed uint64) search.Handicap {
	const sacrificeMargin = 130 // on top of the noise
	skill := s.SkillIn(v)
	if skill.IsFull() {
		return search.Handicap{Seed: seed, Noise: openingNoise(v)}
	}
	us := playerColor(v)
	h := search.Handicap{Seed: seed, Side: us, Noise: skill.Noise, Oversight: skill.Oversight, Lapse: skill.Lapse}
	style := s.character().Style
	if root, ok := VisiblePosition(v); ok && style != (opponents.Style{}) && !isWonEnding(&root, us) {
		// Only the change from the root counts, or a style would alter the value of a draw.
		atRoot := styleBonus(style, &root, us)
		h.EvalBias = func(p *board.Position) search.Score { return styleBonus(style, p, us) - atRoot }
	}
	if v.Peaceful() { // Its pieces are worth less.
		h.Noise = h.Noise * 3 / 4
	}
	if skill.Lapse == 0 {
		h.SacrificeMargin = sacrificeMargin + h.Noise
	}
	if last, ok := v.Last(); ok && last.Move.To != rules.NoSquare {
		h.LastMoved = last.Move.To.Set()
		if captured(last) {
			h.LastCaptured = h.LastMoved
		}
	}
	h.MoveBias = s.moveBias(v, us, h.Noise)
	return h
}

// captured reports whether an announced move took a piece or a ghost.
func captured(a rules.Announcement) bool { return a.Captured != rules.NoRole || a.GhostsTaken != 0 }

// openingNoise returns a little noise for the first moves of a game with a nearly full
// board, so that even full strength varies its openings.
func openingNoise(v *rules.View) search.Score {
	const lastMove, minPieces, noise = 4, 28, 12
	pieces := 0
	for _, piece := range v.Setup().Board {
		if piece.Role != rules.NoRole {
			pieces++
		}
	}
	if v.MoveNumber() <= lastMove && pieces >= minPieces {
		return noise
	}
	return 0
}
