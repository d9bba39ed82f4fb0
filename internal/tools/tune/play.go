package main

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"errant/ai"
	"errant/ai/convert"
	"errant/ai/search"
	"errant/internal/tools/selfplay"
	"errant/rules"
	"errant/rules/board"
)

type playOptions struct {
	games, nodes int
	seed         uint64
}

func newPlayCommand() *cobra.Command {
	var o playOptions
	cmd := &cobra.Command{
		Use:   "play GAME FILE",
		Short: "Play games against itself, until a file holds enough of them",
		Args:  cobra.ExactArgs(2),
		RunE:  func(cmd *cobra.Command, args []string) error { return o.run(cmd.Context(), args[0], args[1]) },
	}
	cmd.Flags().IntVar(&o.games, "games", 10000, "number of games, counting those in the file")
	cmd.Flags().IntVar(&o.nodes, "nodes", 400, "nodes for a move, after which it goes no deeper")
	cmd.Flags().Uint64Var(&o.seed, "seed", 1, "seed for the openings")
	return cmd
}

// run seeds each game by its number, so that a run that is stopped and resumed
// makes the same file.
func (o *playOptions) run(ctx context.Context, game, path string) error {
	variant, movement, err := selfplay.ParseVariant(game)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return err
	}
	defer file.Close()
	played := 0
	size, err := wholeLines(file, func(string) error { played++; return nil })
	if err == nil {
		err = file.Truncate(size)
	}
	s := search.New(search.Strongest(movement))
	for ; err == nil && played < o.games; played++ {
		var start board.Position
		if start, err = opening(variant, rand.New(rand.NewPCG(o.seed, uint64(played)))); err == nil {
			_, err = fmt.Fprintln(file, playGame(ctx, start, [2]*search.Searcher{s, s}, o.nodes))
		}
	}
	return err
}

// opening plays a few random turns. In Peaceful Knights it often lacks a knight,
// as a game may after the event: play alone would never show what one is worth.
func opening(variant rules.Variant, random *rand.Rand) (board.Position, error) {
	setup := variant.Start()
	for _, c := range [...]board.Color{board.White, board.Black} {
		if variant == rules.Peaceful && random.IntN(8) == 0 {
			setup.Board[board.Relative(c, [...]board.Square{board.B1, board.G1}[random.IntN(2)])] = rules.Piece{}
		}
	}
	g, err := selfplay.RandomOpening(setup, 4+random.IntN(6), random)
	if err != nil {
		return board.Position{}, err
	}
	return convert.Position(g.View(rules.Public)), nil
}

// playGame plays on until the result is plain. Its players are White and Black.
func playGame(ctx context.Context, start board.Position, players [2]*search.Searcher, nodes int) *record {
	const longest, draw = 200, 0.5
	for _, s := range players {
		s.Reset(search.Handicap{})
	}
	judge := selfplay.Adjudicator{WinScore: 900, WinTurns: 4, DrawScore: 15, DrawTurns: 10, DrawFrom: 70}
	r, game := &record{start: start, points: draw}, []board.Position{start}
	for len(game) < longest && !isDrawn(game) {
		p := &game[len(game)-1]
		result := players[p.Turn()].Search(ctx, game, search.Limits{Nodes: 4 * nodes, SoftNodes: nodes}, nil)
		next := p.AfterAll(result.Turn())
		if result.Score.IsMate() || next.Turn() == p.Turn() {
			r.points = draw + float64(cmp.Compare(ai.Score(result.Score).For(p.Turn()), 0))/2
			break
		}
		r.turns = append(r.turns, search.Variation{Line: result.Turn(), Score: result.Score})
		if verdict := judge.Record(result.Score, true, p.Turn(), len(game)); verdict.Over() {
			r.points = selfplay.Points(verdict, rules.White)
			break
		}
		game = append(game, next)
	}
	return r
}

// isDrawn takes one repetition for a draw, as the search does.
func isDrawn(game []board.Position) bool {
	now := &game[len(game)-1]
	reversible := game[max(len(game)-1-now.HalfMoves(), 0) : len(game)-1]
	return now.HalfMoves() >= 100 || now.Dead() ||
		slices.ContainsFunc(reversible, func(p board.Position) bool { return p.Hash() == now.Hash() })
}
