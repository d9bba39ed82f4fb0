package main

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"errant/ai/convert"
	"errant/ai/search"
	"errant/rules"
)

func techniqueNames() []string { return slices.Sorted(maps.Keys(search.Techniques)) }

func newTechniquesCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "techniques VARIANT", Short: "Play the search against itself without each technique", Args: cobra.ExactArgs(1)}
	return playsMatches(cmd, func([]string) (pairings [][2]string) {
		for _, name := range techniqueNames() {
			pairings = append(pairings, [2]string{"search", "search:" + name})
		}
		return pairings
	})
}

// A searchPlayer is the bare search at full strength, with no solver or endgame
// tables, and perhaps without some of its techniques.
type searchPlayer struct {
	terms
	searcher *search.Searcher
}

// newSearchPlayer takes the techniques to leave out, as in "null-move+margins".
func newSearchPlayer(argument string, t terms) (player, error) {
	movement, err := convert.Movement(t.variant)
	if err != nil {
		return nil, err
	}
	config := search.Strongest(movement)
	config.Megabytes = 4
	for name := range strings.FieldsFuncSeq(argument, func(r rune) bool { return r == '+' }) {
		switch technique, known := search.Techniques[name]; {
		case known:
			config.Without |= technique
		case name == "network":
			config.Network = nil
		case name == "tuning":
			config.Margins = nil
		default:
			return nil, fmt.Errorf("no technique is called %q; try network, tuning, %s", name, strings.Join(techniqueNames(), ", "))
		}
	}
	return &searchPlayer{t, search.New(config)}, nil
}

func (p *searchPlayer) Begin(uint64) error {
	p.searcher.Reset(search.Handicap{})
	return nil
}

func (p *searchPlayer) Act(ctx context.Context, g *rules.Game, clock search.Clock) (reply, error) {
	game, limits := convert.Positions(g.View(rules.Public).Positions()), search.Limits{Time: p.moveTime}
	if p.control.timed() {
		limits = clock.Limits()
	}
	result := p.searcher.Search(ctx, game, limits, nil)
	return reply{action: convert.Actions(game[len(game)-1], result.Turn())[0], score: result.Score, scored: true}, nil
}
