package main

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"errant/ai"
	"errant/ai/engine"
	"errant/ai/opponents"
)

// anchorRating is given to the default level in every variant, and fixes the scale.
const anchorRating = 1200

func newRatingsCommand() *cobra.Command {
	var m match
	var maxDistance int
	cmd := &cobra.Command{
		Use:     "ratings VARIANT",
		Short:   "Rate the opponents by a round robin",
		Long:    "Every two opponents meet. Neighbours play --games, or fewer if they think long, and others fewer still.",
		Example: "  arena ratings peaceful --nodes 32000 --results games.jsonl",
		Args:    cobra.ExactArgs(1),
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		results, err := m.prepare(args[0])
		if err != nil {
			return err
		}
		defer results.close()
		characters := opponents.All()
		var pairings []pairing
		for distance := 1; distance <= maxDistance; distance++ {
			games := m.games / (distance * distance * distance)
			for weaker := 0; weaker+distance < len(characters); weaker++ {
				stronger := weaker + distance
				between := m.between(characters[stronger], characters[weaker], games)
				if err := between.run(cmd.Context(), results); err != nil {
					return err
				}
				pairings = append(pairings, pairingOf(stronger, weaker, results.ofMatch(between.title(), between.games)))
			}
		}
		printRatings(cmd.OutOrStdout(), characters, pairings)
		return nil
	}
	m.addFlags(cmd)
	cmd.Flags().IntVar(&maxDistance, "reach", len(opponents.All()), "the most places apart that two opponents meet at")
	return cmd
}

// between returns a copy of the match for two opponents, with at least one pair of
// games. Its title has their strengths, so that after a change to one strength the
// saved games among the other opponents still count.
func (m match) between(a, b *opponents.Character, games int) *match {
	const (
		cheapNodes  = 1000    // up to this cost of a move by each side, all the games are played
		nodesByTime = 100_000 // the assumed cost of a move by time
	)
	cost := 0
	oneGoesByTime := false
	for i, character := range [...]*opponents.Character{a, b} {
		strength := character.Strength(m.variant)
		m.names[i] = fmt.Sprintf("opponent:%s@%g", character.Name, strength)
		if skill := engine.SkillOf(character, m.variant); skill.Nodes == 0 {
			cost += cmp.Or(m.nodes, nodesByTime)
			oneGoesByTime = true
		} else {
			cost += skill.Nodes
		}
	}
	if !oneGoesByTime {
		m.nodes = 0 // The flag has no effect here, so it stays out of the title.
	}
	// For a given total cost, the margins are least when each pairing's games are in
	// inverse proportion to the square root of their cost.
	share := math.Sqrt(cheapNodes / float64(max(cost, cheapNodes)))
	m.games = 2 * max(int(float64(games)*share/2), 1)
	return &m
}

func pairingOf(first, second int, games map[int]gameResult) pairing {
	p := pairing{first: first, second: second, games: float64(len(games))}
	for _, game := range games {
		p.points += game.Points
	}
	return p
}

// priorPairings returns imaginary games, in which each opponent scores 70% against the
// one below. They keep a rating finite and sensible where the real games are few.
func priorPairings(players int) (pairings []pairing) {
	const games, score = 10, 0.7
	for i := 1; i < players; i++ {
		pairings = append(pairings, pairing{first: i, second: i - 1, games: games, points: games * score})
	}
	return pairings
}

// printRatings prints each opponent's rating, and its lead over the one below.
func printRatings(out io.Writer, characters []*opponents.Character, pairings []pairing) {
	anchor := slices.Index(characters, opponents.AtLevel(int(ai.DefaultLevel)))
	fit := fitRatings(len(characters), slices.Concat(pairings, priorPairings(len(characters))))
	games := make([]float64, len(characters))
	for _, p := range pairings {
		games[p.first] += p.games
		games[p.second] += p.games
	}
	for i, character := range characters {
		aboveAnchor, margin := fit.eloDifference(i, anchor)
		fmt.Fprintf(out, "%-9s %4.0f ± %3.0f in %4.0f games", character.Name, anchorRating+aboveAnchor, margin, games[i])
		if i > 0 {
			step, margin := fit.eloDifference(i, i-1)
			fmt.Fprintf(out, ", %3.0f ± %3.0f above %s", step, margin, characters[i-1].Name)
		}
		fmt.Fprintln(out)
	}
}
