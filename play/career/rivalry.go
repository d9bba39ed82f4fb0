package career

import (
	"fmt"
	"slices"
	"strings"

	"errant/rules"
)

// A Rivalry is the score between two people, over all variants. Names are compared
// without regard to letter case.
type Rivalry struct {
	Names [2]string
	// Tally is from the first player's point of view.
	Tally Tally
}

func (r Rivalry) String() string {
	score := fmt.Sprintf("%s %d, %s %d", r.Names[0], r.Tally.Won, r.Names[1], r.Tally.Lost)
	if r.Tally.Drawn > 0 {
		score += fmt.Sprintf(", drawn %d", r.Tally.Drawn)
	}
	return score
}

func (r Rivalry) sentence() string { return "Score: " + r.String() + "." }

func (r Rivalry) short() string { return fmt.Sprintf("score %d-%d", r.Tally.Won, r.Tally.Lost) }

// add counts a game if it was between the two people.
func (r *Rivalry) add(g countedGame) {
	if g.Computer != "" {
		return
	}
	for _, side := range []rules.Color{rules.White, rules.Black} {
		if strings.EqualFold(g.Players[side], r.Names[0]) && strings.EqualFold(g.Players[side.Other()], r.Names[1]) {
			r.Tally.add(g.score(side))
			return
		}
	}
}

func rivalryOf(names [2]string, games []countedGame) Rivalry {
	r := Rivalry{Names: names}
	for _, g := range games {
		r.add(g)
	}
	return r
}

// Rivalries lists every pair of people who have played, the latest first.
func (c *Career) Rivalries() []Rivalry {
	c.mu.Lock()
	defer c.mu.Unlock()
	var rivalries []Rivalry
	indexOf := map[[2]string]int{}
	for _, g := range slices.Backward(c.file.Value.Games) {
		if g.Computer != "" {
			continue
		}
		pair := [2]string{strings.ToLower(g.Players[0]), strings.ToLower(g.Players[1])}
		slices.Sort(pair[:])
		if _, known := indexOf[pair]; !known {
			indexOf[pair] = len(rivalries)
			rivalries = append(rivalries, Rivalry{Names: g.Players})
		}
		rivalries[indexOf[pair]].add(g)
	}
	return rivalries
}
