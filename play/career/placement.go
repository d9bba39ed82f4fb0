package career

import (
	"cmp"
	"math"
	"slices"

	"errant/ai/rating"
)

const (
	// PlacingGames is how many rated games it takes to place a newcomer.
	PlacingGames = 5
	// A newcomer may belong anywhere on the ladder, so the first deviation is wide.
	firstRating, firstDeviation = 1000, 600
	// steepestFall is the most that a game costs. With so wide a deviation, one upset
	// would take nearly all.
	steepestFall = 300
	// reach is how far beyond the opponents a newcomer's strength is looked for.
	reach = 200
)

// A formula says how a game is rated. It is stored with the game, so that a better
// one leaves the ratings that a player has been shown as they were.
type formula int

const (
	plainGlicko  formula = iota
	placedGlicko         // with [steepestFall], and the placing games weighed together
)

// after returns the rating that one more rated game would leave.
func (s *Standing) after(game rating.Game, by formula) rating.Rating {
	next := s.Rating.After(game.Opponent, game.Score)
	if by == plainGlicko {
		return next
	}
	if len(s.rated) == PlacingGames-1 {
		next.Value = placed(append(slices.Clone(s.rated), game), next.Value)
	}
	if game.Score == 1 {
		return next.AtLeast(s.Rating.Value)
	}
	return next.AtLeast(s.Rating.Value - steepestFall)
}

// placed weighs the placing games together, since one at a time Glicko cannot cross
// the ladder in so few. An unbroken run goes at least as far as Glicko has taken it.
func placed(games []rating.Game, stepwise float64) float64 {
	low, high, points := games[0].Opponent, games[0].Opponent, 0.0
	for _, g := range games {
		low, high, points = min(low, g.Opponent), max(high, g.Opponent), points+g.Score
	}
	switch estimate := rating.Estimate(games, low-reach, high+reach); points {
	case 0:
		return min(estimate, stepwise)
	case PlacingGames:
		return max(estimate, stepwise)
	default:
		return estimate
	}
}

// Even is the opponent nearest to the player's rating. While a newcomer is being
// placed it is the one in the middle of where the results so far leave them, which
// is a binary search of the ladder that allows for upsets.
func (s *Standing) Even() Rung {
	target := s.Rating.Value
	if s.Rated() > 0 && !s.Placed() {
		target = rating.Estimate(s.rated, s.Ladder[0].Rating-reach, s.Ladder[len(s.Ladder)-1].Rating+reach)
	}
	distance := func(r Rung) float64 { return math.Abs(float64(r.Rating) - target) }
	return slices.MinFunc(s.Ladder, func(a, b Rung) int { return cmp.Compare(distance(a), distance(b)) })
}
