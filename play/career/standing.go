package career

import (
	"fmt"
	"slices"

	"errant/ai"
	"errant/ai/rating"
	"errant/rules"
)

// A Tally counts games by their result.
type Tally struct {
	Won   int `json:"won"`
	Drawn int `json:"drawn"`
	Lost  int `json:"lost"`
}

func (t *Tally) add(score float64) {
	switch score {
	case 1:
		t.Won++
	case 0:
		t.Lost++
	default:
		t.Drawn++
	}
}

// Games returns the number of games.
func (t Tally) Games() int { return t.Won + t.Drawn + t.Lost }

// Share returns the average score, from 0 to 1.
func (t Tally) Share() float64 {
	return (float64(t.Won) + float64(t.Drawn)/2) / float64(max(t.Games(), 1))
}

func (t Tally) String() string {
	if t.Games() == 0 {
		return "not played yet"
	}
	return fmt.Sprintf("%d won, %d drawn, %d lost", t.Won, t.Drawn, t.Lost)
}

// A Rung is one opponent on a ladder.
type Rung struct {
	Opponent ai.Opponent
	// Rating is the opponent's, and Margin the uncertainty of that measurement.
	Rating, Margin int
	// Tally is the player's results against the opponent.
	Tally Tally
	// Beaten is set by a win that nothing made unrated, such as a hint or a takeback.
	Beaten bool
}

// Title is the opponent's name and rating: "Squire (1200)".
func (r Rung) Title() string { return fmt.Sprintf("%s (%d)", r.Opponent, r.Rating) }

// A Standing is a player's record against the computer in one variant.
type Standing struct {
	Variant rules.Variant
	Rating  rating.Rating
	// Ratings is the rating at the start, and after each rated game.
	Ratings []int
	Tally   Tally
	// BySide is indexed by the player's colour.
	BySide [2]Tally
	// Ladder has every opponent, the weakest first.
	Ladder []Rung

	ratedGames []rating.GameResult
}

// standingOf computes a variant's standing from all the games of a record, in order.
func standingOf(variant rules.Variant, games []countedGame) *Standing {
	s := &Standing{
		Variant: variant,
		Rating:  rating.Rating{Value: initialRating, Deviation: initialDeviation},
		Ratings: []int{initialRating},
	}
	for _, opponent := range ai.Opponents() {
		points, margin := opponent.Rating(variant)
		s.Ladder = append(s.Ladder, Rung{Opponent: opponent, Rating: points, Margin: margin})
	}
	for _, g := range games {
		if g.Computer != "" && g.Variant == variant.String() {
			s.add(g)
		}
	}
	return s
}

// add counts one more game against the computer.
func (s *Standing) add(g countedGame) {
	score := g.score(g.userSide())
	s.Tally.add(score)
	s.BySide[g.userSide()].add(score)
	if i := s.ladderIndex(g.opponent()); i >= 0 {
		s.Ladder[i].Tally.add(score)
		if score == 1 && g.Unrated == "" {
			s.Ladder[i].Beaten = true
		}
	}
	if g.isRated() {
		rated := rating.GameResult{Opponent: g.Rating, Score: score}
		s.Rating = s.ratingAfter(rated, g.Formula)
		s.ratedGames = append(s.ratedGames, rated)
		s.Ratings = append(s.Ratings, s.Rating.Points())
	}
}

// ladderIndex returns an opponent's place on the ladder, or -1.
func (s *Standing) ladderIndex(opponent ai.Opponent) int {
	return slices.IndexFunc(s.Ladder, func(r Rung) bool { return r.Opponent == opponent })
}

// Rung returns an opponent's rung, or the lowest for an unknown opponent.
func (s *Standing) Rung(opponent ai.Opponent) Rung {
	return s.Ladder[max(s.ladderIndex(opponent), 0)]
}

// Rated returns the number of rated games.
func (s *Standing) Rated() int { return len(s.ratedGames) }

// Placed reports whether the player has finished the [PlacingGames].
func (s *Standing) Placed() bool { return s.Rated() >= PlacingGames }

// Beaten returns the number of opponents that the player has beaten.
func (s *Standing) Beaten() (count int) {
	for _, rung := range s.Ladder {
		if rung.Beaten {
			count++
		}
	}
	return count
}

// Next returns the opponent just above the strongest that has been beaten. Once the
// top one is beaten, it returns the strongest that was skipped, or else the top one.
func (s *Standing) Next() Rung {
	top := len(s.Ladder) - 1
	for i, rung := range slices.Backward(s.Ladder) {
		if !rung.Beaten && (i == 0 || s.Ladder[i-1].Beaten || s.Ladder[top].Beaten) {
			return rung
		}
	}
	return s.Ladder[top]
}

// Points is the rating as it is shown, with a question mark until the player is placed.
func (s *Standing) Points() string {
	if !s.Placed() {
		return fmt.Sprint(s.Rating.Points(), "?")
	}
	return fmt.Sprint(s.Rating.Points())
}

// Headline gives the player's rating in a sentence or two.
func (s *Standing) Headline() string {
	switch {
	case s.Rated() == 0:
		return fmt.Sprintf("No rating yet: %d rated games will place you.", PlacingGames)
	case !s.Placed():
		return fmt.Sprintf("Your rating is about %d, after %d of the %d games that place you.", s.Rating.Points(), s.Rated(), PlacingGames)
	default:
		return fmt.Sprintf("Your rating is %d, after %d rated games. Your best is %d.", s.Rating.Points(), s.Rated(), slices.Max(s.Ratings[PlacingGames:]))
	}
}

// RatingPhrase gives the player's rating in a few words.
func (s *Standing) RatingPhrase() string {
	if s.Rated() == 0 {
		return "no rating yet"
	}
	return "your rating " + s.Points()
}

// LadderProgress says how many opponents have been beaten, as in "beaten 3 of 12".
func (s *Standing) LadderProgress() string {
	return fmt.Sprintf("beaten %d of %d", s.Beaten(), len(s.Ladder))
}

// Outlook says what a win, a draw and a loss against an opponent would do to the rating.
func (s *Standing) Outlook(rung Rung) string {
	points := func(score float64) int {
		return s.ratingAfter(rating.GameResult{Opponent: rung.Rating, Score: score}, placedGlicko).Points()
	}
	if s.Rated() == PlacingGames-1 {
		return fmt.Sprintf("Places you at: win %d, draw %d, loss %d.", points(1), points(0.5), points(0))
	}
	change := func(score float64) int { return points(score) - s.Rating.Points() }
	return fmt.Sprintf("At stake: win %+d, draw %+d, loss %+d.", change(1), change(0.5), change(0))
}

// Status returns "beaten" or "next" for such an opponent, and "" for any other.
func (s *Standing) Status(rung Rung) string {
	switch {
	case rung.Beaten:
		return "beaten"
	case rung.Opponent == s.Next().Opponent:
		return "next"
	default:
		return ""
	}
}
