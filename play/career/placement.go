package career

import (
	"slices"

	"errant/ai/rating"
)

const (
	// PlacingGames is how many rated games it takes to give a newcomer a settled rating.
	PlacingGames = 5

	initialRating = 1000
	// initialDeviation is wide because a newcomer may belong anywhere on the ladder.
	initialDeviation = 600
	// maxLoss is the most points that one game costs. With so wide a deviation, one
	// upset would otherwise take nearly all of a newcomer's.
	maxLoss = 300
	// estimateMargin is how far above and below the opponents' ratings a newcomer's
	// strength is looked for.
	estimateMargin = 200
	// experienceMargin is how far a player's strength may be from what they say of it.
	experienceMargin = 500
)

// A formula says how a game is rated. It is stored with the game, so that adding a
// better one does not change the ratings that a player has been shown.
type formula int

const (
	plainGlicko formula = iota
	// placedGlicko limits a loss to maxLoss, and rates the placing games together.
	placedGlicko
)

// ratingAfter returns the rating that one more rated game would leave.
func (s *Standing) ratingAfter(game rating.GameResult, by formula) rating.Rating {
	next := s.Rating.After(game.Opponent, game.Score)
	if by == plainGlicko {
		return next
	}
	if len(s.ratedGames) == PlacingGames-1 {
		placingGames := append(slices.Clone(s.ratedGames), game)
		next.Value = placementRating(placingGames, next.Value)
	}
	if game.Score == 1 { // a win never lowers the rating
		return next.AtLeast(s.Rating.Value)
	}
	return next.AtLeast(s.Rating.Value - maxLoss)
}

// placementRating rates the placing games together, because Glicko, which takes them
// one at a time, cannot cross the ladder in so few. The argument glicko is where Glicko
// has taken the rating. A run of only wins or only losses goes at least that far.
func placementRating(games []rating.GameResult, glicko float64) float64 {
	weakest, strongest := games[0].Opponent, games[0].Opponent
	totalScore := 0.0
	for _, g := range games {
		weakest = min(weakest, g.Opponent)
		strongest = max(strongest, g.Opponent)
		totalScore += g.Score
	}
	estimate := rating.Estimate(games, weakest-estimateMargin, strongest+estimateMargin)
	switch totalScore {
	case 0:
		return min(estimate, glicko)
	case PlacingGames:
		return max(estimate, glicko)
	default:
		return estimate
	}
}

// EvenMatch returns the opponent nearest to the player's rating. For a newcomer who is
// being placed, it is the one nearest to the strength that the results so far suggest.
// That amounts to a binary search of the ladder that allows for upsets.
func (s *Standing) EvenMatch() Rung { return s.Ladder[s.evenMatch()] }

// evenMatch returns the index of [Standing.EvenMatch].
func (s *Standing) evenMatch() int {
	switch {
	case s.Rated() == 0 && s.experience.Known():
		return s.nearest(float64(s.experience.OpponentRating))
	case s.Rated() == 0 || s.Placed():
		return s.nearest(s.Rating.Value)
	default:
		low, high := s.plausibleRatings()
		return s.nearest(rating.Estimate(s.ratedGames, low, high))
	}
}

// plausibleRatings returns the range in which a newcomer's strength is looked for. If they
// have said how much chess they know, it is near that and near the opponents that they have met.
func (s *Standing) plausibleRatings() (low, high int) {
	if !s.experience.Known() {
		return s.Ladder[0].Rating - estimateMargin, s.Ladder[len(s.Ladder)-1].Rating + estimateMargin
	}
	low = s.experience.OpponentRating
	high = s.experience.OpponentRating
	for _, g := range s.ratedGames {
		low = min(low, g.Opponent)
		high = max(high, g.Opponent)
	}
	return low - experienceMargin, high + experienceMargin
}
