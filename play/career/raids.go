package career

import (
	"fmt"

	"errant/ai"
	"errant/ai/raids"
)

// Raids returns the user's raids that have paid in finished Ghostrider games against the
// computer, and what an opponent says about the latest. The remark is empty if there is none.
// Every opponent knows of them all, or one trick would still work once on each rung.
//
// It reads the record unless that has been done, so a screen does not call it.
func (c *Career) Raids(opponent ai.Opponent) (expected []ai.Raid, remark string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.loaded {
		c.load()
	}
	var memory raids.Memory
	var latest countedGame
	for _, g := range c.file.Value.Games {
		for _, route := range g.Raids {
			memory.Add(g.userSide(), route)
			latest = g
		}
	}
	if len(memory) == 0 {
		return nil, ""
	}
	return memory, remarkOn(latest, opponent)
}

// remarkOn returns what an opponent says about the last raid of a game.
func remarkOn(g countedGame, opponent ai.Opponent) string {
	route := g.Raids[len(g.Raids)-1]
	ambush := route[len(route)-2]
	if g.opponent() == opponent {
		return fmt.Sprintf(`%s: "I remember your ghost on %v."`, opponent, ambush)
	}
	return fmt.Sprintf(`%s: "I have heard of your ghost on %v."`, opponent, ambush)
}
