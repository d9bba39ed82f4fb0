package career

import (
	"cmp"
	"math"
	"slices"

	"errant/play/terms"
)

// Next is the one answer to "who next?", which the menu, the form, the ladder, the end
// of a game and the statistics all give. It starts where the player's experience says,
// and then follows their games.
func (s *Standing) Next() Rung { return s.Ladder[s.next] }

// nextAfter returns the index of the opponent to suggest after a game that has just been added.
// wasClimbing says that the game was against the ladder's next step.
//
// A player climbs the ladder step by step. A loss leads to an even match, and so does any
// game of a newcomer who is not climbing in order, so that they are placed quickly.
func (s *Standing) nextAfter(g countedGame, wasClimbing bool) int {
	score := g.score(g.userSide())
	opponent := s.ladderIndex(g.opponent())
	isPlacingGame := s.Rated() <= PlacingGames
	switch {
	case g.isRated() && score == 0:
		return min(s.evenMatch(), max(opponent, s.next))
	case g.isRated() && isPlacingGame && !wasClimbing:
		return s.evenMatch()
	case g.isRated(), score == 1 && g.Unrated == "":
		return s.nextStep()
	case score == 0 && opponent == s.next && g.Unrated != terms.EndedEarly:
		return max(s.next-1, 0) // Even a hint or a takeback was not enough.
	default:
		return s.next
	}
}

// nextStep returns the index just above the strongest opponent that has been beaten, or
// with none beaten the starting one. Once the top one is beaten, it returns the
// strongest that was skipped, or else the top one.
func (s *Standing) nextStep() int {
	if s.Beaten() == 0 {
		return s.nearest(float64(s.experience.OpponentRating))
	}
	top := len(s.Ladder) - 1
	for i, rung := range slices.Backward(s.Ladder) {
		if !rung.Beaten && (s.Ladder[top].Beaten || i > 0 && s.Ladder[i-1].Beaten) {
			return i
		}
	}
	return top
}

// nearest returns the index of the opponent whose rating is nearest to the target.
func (s *Standing) nearest(target float64) int {
	distance := func(r Rung) float64 { return math.Abs(float64(r.Rating) - target) }
	rung := slices.MinFunc(s.Ladder, func(a, b Rung) int { return cmp.Compare(distance(a), distance(b)) })
	return s.ladderIndex(rung.Opponent)
}
