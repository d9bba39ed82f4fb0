package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"errant/ai/convert"
	"errant/ai/search"
	"errant/rules"
	"errant/rules/board"
)

func newGiftsCommand() *cobra.Command {
	var show bool
	cmd := &cobra.Command{
		Use:   "gifts RESULTS...",
		Short: "Count the pieces that each player gave to a one-move capture",
		Args:  cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			games, err := readGames(paths)
			if err != nil {
				return err
			}
			shown := io.Discard
			if show {
				shown = cmd.OutOrStdout()
			}
			counts, err := countGifts(cmd.Context(), games, shown)
			for _, name := range slices.Sorted(maps.Keys(counts)) {
				c := counts[name]
				fmt.Fprintf(cmd.OutOrStdout(), "%s: %.2f ± %.2f for each 100 moves (%d in %d)\n",
					name, 100*float64(c.gifts)/float64(c.moves), 200*math.Sqrt(float64(max(c.gifts, 1)))/float64(c.moves), c.gifts, c.moves)
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&show, "show", false, "print each gift")
	return cmd
}

type giftCount struct{ gifts, moves int }

// countGifts counts by game and player. It takes the matches' games in turn, and
// stops for a player once the rate is known well enough.
func countGifts(ctx context.Context, games []keptGame, shown io.Writer) (map[string]giftCount, error) {
	const enough = 40
	slices.SortStableFunc(games, func(a, b keptGame) int { return cmp.Compare(a.Game, b.Game) })
	counts, judge := map[string]giftCount{}, giftJudge{}
	for _, game := range games {
		var names [2]string
		var wanted [2]bool
		for c, player := range game.players {
			name, _, _ := strings.Cut(player, "@")
			names[c] = game.variant.String() + " " + name
			wanted[c] = counts[names[c]].gifts < enough
		}
		if !wanted[rules.White] && !wanted[rules.Black] {
			continue
		}
		turns, err := game.turns(math.MaxInt)
		if err != nil {
			return counts, err
		}
		for _, t := range turns {
			if !wanted[t.by] {
				continue
			}
			count := counts[names[t.by]]
			if count.moves++; judge.isGift(ctx, &t) {
				count.gifts++
				fmt.Fprintf(shown, "%s: %s in %s\n", names[t.by], t.action.Coordinates(), t.truth.FEN())
			}
			counts[names[t.by]] = count
		}
	}
	return counts, nil
}

// A giftJudge holds a searcher for each game.
type giftJudge map[board.Rules]*search.Searcher

// isGift reports whether a turn left a piece to a capture that its player could see,
// for nothing: a search finds a turn that keeps the piece, and is a pawn better.
func (j giftJudge) isGift(ctx context.Context, t *turn) bool {
	const pawn, decided = 100, 1500
	plies := convert.Plies(t.truth, t.action)
	if _, legal := convert.After(t.truth, t.action); !legal || !hangsPiece(&t.truth, plies) {
		return false
	}
	if _, legal := convert.After(t.seen, t.action); !legal || !hangsPiece(&t.seen, convert.Plies(t.seen, t.action)) {
		return false
	}
	if j[t.truth.Rules()] == nil {
		j[t.truth.Rules()] = search.New(search.Config{Rules: t.truth.Rules()})
	}
	searcher, game := j[t.truth.Rules()], []board.Position{t.truth}
	searcher.Reset(search.Handicap{})
	for _, nodes := range [...]int{1000, 15_000} { // A glance clears most sacrifices, and a long look the rest.
		best := searcher.Search(ctx, game, search.Limits{Nodes: nodes}, nil)
		if hangsPiece(&t.truth, best.Turn()) {
			return false
		}
		played := searcher.Search(ctx, game, search.Limits{Nodes: nodes, Among: [][]board.Move{plies}}, nil)
		if min(best.Score, decided)-max(played.Score, -decided) < pawn {
			return false
		}
	}
	return true
}

func hangsPiece(p *board.Position, plies []board.Move) bool {
	last := len(plies) - 1
	return search.HangsPiece(new(p.AfterAll(plies[:last])), plies[last])
}
