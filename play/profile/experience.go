package profile

import "slices"

// ExperienceQuestion is what a new player is asked, once.
const ExperienceQuestion = "How much chess do you know?"

// An Experience is how much chess the user knows, which decides where their opponents
// and puzzles start. The zero value is a user who has not said.
type Experience struct {
	// Name is the value of the setting, and Label the answer to [ExperienceQuestion].
	Name, Label string
	// OpponentRating and PuzzleRating are the ratings to start near. Zero starts at the lowest.
	OpponentRating, PuzzleRating int
}

// Experiences are the answers, from the least. Each starts well below such a player's
// strength at orthodox chess, since the games are new to them.
var Experiences = []Experience{
	{Name: "new", Label: "Beginner: I know how the pieces move"},
	{Name: "casual", Label: "Casual: I play now and then", OpponentRating: 700, PuzzleRating: 650},
	{Name: "club", Label: "Club player: I play regularly", OpponentRating: 1200, PuzzleRating: 1000},
	{Name: "strong", Label: "Strong: I play in tournaments", OpponentRating: 1700, PuzzleRating: 1300},
}

// Known reports whether the user has answered.
func (e Experience) Known() bool { return e.Name != "" }

// StatedExperience returns the user's answer. Unlike the fields, it may be read on any goroutine.
func (s *Settings) StatedExperience() Experience {
	s.changing.Lock()
	defer s.changing.Unlock()
	i := slices.IndexFunc(Experiences, func(e Experience) bool { return e.Name == s.Experience })
	if i < 0 {
		return Experience{}
	}
	return Experiences[i]
}
