package career

import (
	"fmt"
	"slices"
	"strings"

	"errant/rules"
)

// A Rivalry is the score between two people, over all the games. A name is the
// same in any letter case.
type Rivalry struct {
	Names [2]string
	// Tally is the first player's.
	Tally Tally
}

func (r Rivalry) String() string {
	score := fmt.Sprintf("%s %d, %s %d", r.Names[0], r.Tally.Won, r.Names[1], r.Tally.Lost)
	if r.Tally.Drawn > 0 {
		score += fmt.Sprintf(", drawn %d", r.Tally.Drawn)
	}
	return score
}

// add counts a game if it was between the two.
func (r *Rivalry) add(g game) {
	for _, side := range []rules.Color{rules.White, rules.Black} {
		if g.Computer == "" && strings.EqualFold(g.Players[side], r.Names[0]) && strings.EqualFold(g.Players[side.Other()], r.Names[1]) {
			r.Tally.add(g.score(side))
			return
		}
	}
}

func rivalryOf(names [2]string, games []game) Rivalry {
	r := Rivalry{Names: names}
	for _, g := range games {
		r.add(g)
	}
	return r
}

// Rivalries lists every pair that has played, the latest first.
func (c *Career) Rivalries() (rivalries []Rivalry) {
	c.mu.Lock()
	defer c.mu.Unlock()
	places := map[[2]string]int{}
	for _, g := range slices.Backward(c.file.Value.Games) {
		if g.Computer != "" {
			continue
		}
		pair := [2]string{strings.ToLower(g.Players[0]), strings.ToLower(g.Players[1])}
		slices.Sort(pair[:])
		if _, met := places[pair]; !met {
			places[pair], rivalries = len(rivalries), append(rivalries, Rivalry{Names: g.Players})
		}
		rivalries[places[pair]].add(g)
	}
	return rivalries
}
