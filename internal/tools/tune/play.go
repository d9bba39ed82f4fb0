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
		Use:   "play VARIANT FILE",
		Short: "Play games against itself, until a file holds enough of them",
		Args:  cobra.ExactArgs(2),
		RunE:  func(cmd *cobra.Command, args []string) error { return o.run(cmd.Context(), args[0], args[1]) },
	}
	cmd.Flags().IntVar(&o.games, "games", 10000, "number of games, counting those in the file")
	cmd.Flags().IntVar(&o.nodes, "nodes", 400, "nodes for a move, after which it goes no deeper")
	cmd.Flags().Uint64Var(&o.seed, "seed", 1, "seed for the openings")
	return cmd
}

// run appends games to a file. It seeds each by its number, so that a run that is stopped
// and resumed makes the same file.
func (o *playOptions) run(ctx context.Context, variantName, path string) error {
	variant, movement, err := selfplay.ParseVariant(variantName)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return err
	}
	defer file.Close()
	inFile := 0
	size, err := forEachCompleteLine(file, func(string) error {
		inFile++
		return nil
	})
	if err != nil {
		return err
	}
	if err := file.Truncate(size); err != nil { // This drops an unfinished last line.
		return err
	}
	s := search.New(search.Strongest(movement))
	for number := inFile; number < o.games; number++ {
		start, err := randomStart(variant, rand.New(rand.NewPCG(o.seed, uint64(number))))
		if err != nil {
			return err
		}
		game := playGame(ctx, start, [2]*search.Searcher{s, s}, o.nodes)
		if _, err := fmt.Fprintln(file, game); err != nil {
			return err
		}
	}
	return nil
}

// randomStart returns the position after four to nine random turns. In Peaceful Knights a
// side sometimes lacks a knight, as it may after the event: knights cannot be captured,
// so play alone would never show what one is worth.
func randomStart(variant rules.Variant, random *rand.Rand) (board.Position, error) {
	const missingKnightOneIn = 8
	setup := variant.Start()
	for _, c := range [...]board.Color{board.White, board.Black} {
		if variant == rules.Peaceful && random.IntN(missingKnightOneIn) == 0 {
			knight := [...]board.Square{board.B1, board.G1}[random.IntN(2)]
			setup.Board[board.Relative(c, knight)] = rules.Piece{}
		}
	}
	g, err := selfplay.RandomOpening(setup, 4+random.IntN(6), random)
	if err != nil {
		return board.Position{}, err
	}
	return g.View(rules.Public).Position(), nil
}

// playGame plays until the result is clear. Players is by colour.
func playGame(ctx context.Context, start board.Position, players [2]*search.Searcher, nodes int) *record {
	const maxTurns, draw = 200, 0.5
	for _, s := range players {
		s.Reset(search.Handicap{})
	}
	adjudicator := selfplay.Adjudicator{WinScore: 900, WinTurns: 4, DrawScore: 15, DrawTurns: 10, DrawFrom: 70}
	r := &record{start: start, whitePoints: draw}
	game := []board.Position{start}
	for len(game) < maxTurns && !isDrawn(game) {
		p := &game[len(game)-1]
		result := players[p.Turn()].Search(ctx, game, search.Limits{Nodes: 4 * nodes, SoftNodes: nodes}, nil)
		next := p.AfterAll(result.Turn())
		noLegalTurn := next.Turn() == p.Turn()
		if result.Score.IsMate() || noLegalTurn {
			signForWhite := cmp.Compare(ai.Score(result.Score).For(p.Turn()), 0)
			r.whitePoints = draw + float64(signForWhite)/2
			break
		}
		r.turns = append(r.turns, search.Variation{Line: result.Turn(), Score: result.Score})
		if outcome := adjudicator.Record(result.Score, true, p.Turn(), len(game)); outcome.Over() {
			r.whitePoints = selfplay.Points(outcome, rules.White)
			break
		}
		game = append(game, next)
	}
	return r
}

// isDrawn reports a draw by rule. To keep games short, it takes one repetition for a draw.
func isDrawn(game []board.Position) bool {
	const fiftyMoves = 100
	now := &game[len(game)-1]
	repeatable := game[max(len(game)-1-now.HalfMoves(), 0) : len(game)-1]
	return now.HalfMoves() >= fiftyMoves || now.Dead() ||
		slices.ContainsFunc(repeatable, func(p board.Position) bool { return p.Hash() == now.Hash() })
}
