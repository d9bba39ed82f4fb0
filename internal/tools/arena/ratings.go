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

// anchorRating is given to the default level in every game, and fixes the scale.
const anchorRating = 1200

func newRatingsCommand() *cobra.Command {
	var m match
	var reach int
	cmd := &cobra.Command{
		Use:     "ratings VARIANT",
		Short:   "Rate the cast by a round robin",
		Long:    "Every two opponents meet. Neighbours play --games, or fewer if they think long, and others fewer still.",
		Example: "  arena ratings peaceful --nodes 32000 --results games.jsonl",
		Args:    cobra.ExactArgs(1),
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return m.withResults(args[0], func(kept *results) error {
			members, most := opponents.All(), m.games
			var meetings []meeting
			for apart := 1; apart <= reach; apart++ {
				for low, high := 0, apart; high < len(members); low, high = low+1, high+1 {
					pair := m.between(members[high], members[low], most/(apart*apart*apart))
					if err := pair.run(cmd.Context(), kept); err != nil {
						return err
					}
					meetings = append(meetings, meetingOf(high, low, kept.of(pair.title(), pair.games)))
				}
			}
			printRatings(cmd.OutOrStdout(), members, meetings)
			return nil
		})
	}
	m.addFlags(cmd)
	cmd.Flags().IntVar(&reach, "reach", len(opponents.All()), "the most places apart that two opponents meet at")
	return cmd
}

// between returns the match of two members. Its title has their strengths, so that
// a change to one leaves the games among the others standing.
func (m match) between(a, b *opponents.Member, games int) *match {
	const cheap, fullStrength = 1000, 100_000 // nodes for a move by each
	nodes, limited := 0, false
	for i, member := range [...]*opponents.Member{a, b} {
		strength := member.Strength(m.variant)
		m.names[i] = fmt.Sprintf("opponent:%s@%g", member.Name, strength)
		if skill := engine.SkillAt(strength); skill.IsFull() {
			nodes, limited = nodes+cmp.Or(m.nodes, fullStrength), true
		} else {
			nodes += skill.Nodes
		}
	}
	if !limited {
		m.nodes = 0
	}
	// For a given cost, the margins are least when games go with its square root.
	m.games = 2 * max(int(float64(games)*math.Sqrt(cheap/float64(max(nodes, cheap)))/2), 1)
	return &m
}

// A meeting is the games between two players, and the first one's points.
type meeting struct {
	first, second int
	games, points float64
}

func meetingOf(first, second int, games map[int]record) meeting {
	m := meeting{first: first, second: second, games: float64(len(games))}
	for _, game := range games {
		m.points += game.Points
	}
	return m
}

// prior is some supposed games, in which each member scores 70% against the one
// below. It keeps a rating finite and sensible where the real games are few.
func prior(members int) (meetings []meeting) {
	const games, share = 10, 0.7
	for i := 1; i < members; i++ {
		meetings = append(meetings, meeting{i, i - 1, games, games * share})
	}
	return meetings
}

func printRatings(out io.Writer, members []*opponents.Member, meetings []meeting) {
	anchor := slices.Index(members, opponents.AtLevel(int(ai.DefaultLevel)))
	fit := fitRatings(len(members), slices.Concat(meetings, prior(len(members))))
	games := make([]float64, len(members))
	for _, m := range meetings {
		games[m.first] += m.games
		games[m.second] += m.games
	}
	for i, member := range members {
		above, margin := fit.gap(i, anchor)
		fmt.Fprintf(out, "%-9s %4.0f ± %3.0f in %4.0f games", member.Name, anchorRating+above, margin, games[i])
		if i > 0 {
			step, margin := fit.gap(i, i-1)
			fmt.Fprintf(out, ", %3.0f ± %3.0f above %s", step, margin, members[i-1].Name)
		}
		fmt.Fprintln(out)
	}
}
