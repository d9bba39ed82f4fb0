package main

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"errant/ai/engine"
	"errant/ai/opponents"
	"errant/rules"
	"errant/rules/board"
)

// A measure counts, at a game's i-th turn, something that a style should bring about.
type measure struct {
	name  string
	shows func(opponents.Style) bool
	count func(turns []turn, i int) int
}

var measures = []measure{
	{"checks given", func(s opponents.Style) bool { return s.Checks > 0 }, func(turns []turn, i int) int {
		return oneIf(turns[i].news.Check || turns[i].news.GhostCheck)
	}},
	{"pawns taken", func(s opponents.Style) bool { return s.Greed > 0 }, func(turns []turn, i int) int {
		return oneIf(turns[i].victim() == board.Pawn)
	}},
	{"trades begun", func(s opponents.Style) bool { return s.Trades > 0 }, func(turns []turn, i int) int {
		retakes := func(i int) bool {
			return i > 0 && i < len(turns) && turns[i-1].victim() > board.Pawn && turns[i].action.Move.To == turns[i-1].action.Move.To
		}
		return oneIf(!retakes(i) && retakes(i+1) && turns[i+1].victim() > board.Pawn)
	}},
	{"enemy pawns blockaded", func(s opponents.Style) bool { return s.Blockade > 0 }, func(turns []turn, i int) int {
		return engine.Blockaded(&turns[i].seen, turns[i].by.Other()).Count()
	}},
	{"knights in the enemy's half", func(s opponents.Style) bool { return s.Ambush > 0 }, func(turns []turn, i int) int {
		t := &turns[i]
		return (t.seen.Pieces(t.by, board.Knight) &^ t.revealed & engine.Half(t.by.Other())).Count()
	}},
	{"queens beyond the second rank", func(s opponents.Style) bool { return s.Sortie > 0 }, func(turns []turn, i int) int {
		return engine.QueensOut(&turns[i].seen, turns[i].by).Count()
	}},
	{"pawn moves", func(s opponents.Style) bool { return s.March > 0 }, func(turns []turn, i int) int {
		return oneIf(turns[i].news.Role == rules.Pawn)
	}},
}

func (t *turn) victim() board.Role {
	if !t.action.HasMove() || t.action.Move.From == t.action.Move.To {
		return board.NoRole
	}
	return t.truth.At(t.action.Move.To).Role()
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func newStylesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "styles RESULTS...",
		Short: "Measure each opponent's style against the two levels beside it, in the games of ratings",
		Args:  cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			games, err := readGames(paths)
			for _, variant := range rules.Games() {
				if err == nil {
					err = printStyles(cmd.OutOrStdout(), variant, games)
				}
			}
			return err
		},
	}
}

func printStyles(out io.Writer, variant rules.Variant, games []keptGame) error {
	for _, member := range opponents.All() {
		i := slices.IndexFunc(measures, func(m measure) bool { return m.shows(member.Style) })
		if i < 0 {
			continue
		}
		own, err := measures[i].of(variant, games, member)
		if err != nil {
			return err
		}
		plain, err := measures[i].of(variant, games, opponents.AtLevel(member.Level), opponents.AtLevel(member.Level+1))
		if err != nil {
			return err
		}
		if len(own) > 1 && len(plain) > 1 {
			rate, variance := own.rate()
			plainRate, plainVariance := plain.rate()
			fmt.Fprintf(out, "%v, %s, %s for each 100 moves: %.1f against %.1f, a difference of %.1f ± %.1f\n",
				variant, member.Name, measures[i].name, rate, plainRate, rate-plainRate, 2*math.Sqrt(variance+plainVariance))
		}
	}
	return nil
}

// of measures some members' play up to move 30, after which the result has more
// say in it than the style.
func (m measure) of(variant rules.Variant, games []keptGame, members ...*opponents.Member) (s sample, err error) {
	const lastMove = 30
	for _, game := range games {
		for color, player := range game.players {
			plays := func(m *opponents.Member) bool { return strings.HasPrefix(player+"@", "opponent:"+m.Name+"@") }
			if game.variant != variant || !slices.ContainsFunc(members, plays) {
				continue
			}
			turns, err := game.turns(lastMove)
			if err != nil {
				return nil, err
			}
			var t tally
			for i := range turns {
				if turns[i].by == rules.Color(color) {
					t.count += float64(m.count(turns, i))
					t.moves++
				}
			}
			s = append(s, t)
		}
	}
	return s, nil
}

// A sample has a tally for each game, since the moves of one are not independent.
type sample []tally

type tally struct{ count, moves float64 }

// rate returns the count for each 100 moves, and its variance.
func (s sample) rate() (rate, variance float64) {
	var total tally
	for _, t := range s {
		total.count += t.count
		total.moves += t.moves
	}
	for _, t := range s {
		deviation := 100 * (t.count - total.count/total.moves*t.moves) / total.moves
		variance += deviation * deviation
	}
	return 100 * total.count / total.moves, variance
}
