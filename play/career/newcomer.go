package career

import (
	"context"
	"slices"

	"errant/play/profile"
	"errant/saves"
)

// NeedsExperience reports whether to ask how much chess the user knows. See [Today.IsNewcomer].
func (c *Career) NeedsExperience(ctx context.Context) bool {
	c.Load()
	if !c.Today().IsNewcomer {
		return false
	}
	c.CatchUp(ctx) // The library may have games that are not counted yet.
	return !c.hasPlayedComputer()
}

func (c *Career) hasPlayedComputer() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.ContainsFunc(c.file.Value.Games, func(g countedGame) bool { return g.Computer != "" })
}

// SetExperience stores the user's answer. It holds for this run even if it cannot be saved.
func (c *Career) SetExperience(experience profile.Experience) error {
	return c.user.Settings.Change(func(s *saves.Settings) { s.Experience = experience.Name })
}

// StartFor says whom a user with this experience would meet first.
func (c *Career) StartFor(experience profile.Experience) string {
	first := standingOf(c.Latest(), experience, nil).Next()
	return "You start against " + string(first.Opponent) + ". From there it follows your results."
}
