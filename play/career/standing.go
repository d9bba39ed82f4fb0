package career

import (
	"fmt"
	"slices"

	"errant/ai"
	"errant/ai/rating"
	"errant/play/profile"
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

// Title is the opponent's name and rating: "Squire, rated 1200".
func (r Rung) Title() string { return fmt.Sprintf("%s, rated %d", r.Opponent, r.Rating) }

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
	experience profile.Experience
	next       int // the index in Ladder of the opponent to suggest
}

// standingOf computes a variant's standing from all the games of a record, in order.
func standingOf(variant rules.Variant, experience profile.Experience, games []countedGame) *Standing {
	s := &Standing{
		Variant:    variant,
		Rating:     rating.Rating{Value: initialRating, Deviation: initialDeviation},
		Ratings:    []int{initialRating},
		experience: experience,
	}
	for _, opponent := range ai.Opponents() {
		points, margin := opponent.Rating(variant)
		s.Ladder = append(s.Ladder, Rung{Opponent: opponent, Rating: points, Margin: margin})
	}
	s.next = s.nextStep()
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
	wasClimbing := s.ladderIndex(g.opponent()) == s.nextStep()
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
	s.next = s.nextAfter(g, wasClimbing)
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

// Headline gives the player's rating in a sentence or two.
func (s *Standing) Headline() string {
	switch {
	case s.Rated() == 0:
		return fmt.Sprintf("No rating yet: it comes after %d rated games.", PlacingGames)
	case !s.Placed():
		return fmt.Sprintf("No rating yet: it comes after %d rated games, and you have played %d.", PlacingGames, s.Rated())
	default:
		return fmt.Sprintf("Your rating is %d, after %d rated games. Your best is %d.", s.Rating.Points(), s.Rated(), slices.Max(s.Ratings[PlacingGames:]))
	}
}

// Status returns "next" or else "beaten" for such an opponent, and "" for any other.
func (s *Standing) Status(rung Rung) string {
	switch {
	case rung.Opponent == s.Next().Opponent:
		return "next"
	case rung.Beaten:
		return "beaten"
	default:
		return ""
	}
}
