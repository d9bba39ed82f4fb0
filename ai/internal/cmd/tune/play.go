package main

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/spf13/cobra"

	"errant/ai"
	"errant/ai/internal/cmd/selfplay"
	"errant/ai/internal/search"
	"errant/internal/game/board"
	"errant/internal/proof/convert"
	"errant/rules"
)

func newPlayCommand() *cobra.Command {
	var games, nodes int
	var seed uint64
	cmd := &cobra.Command{
		Use:   "play GAME",
		Short: "Play games against itself, and print their quiet positions",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			variant, movement, err := parseGame(args[0])
			if err != nil {
				return err
			}
			searcher, random := search.New(search.Config{Rules: movement}), rand.New(rand.NewPCG(seed, 0))
			for range games {
				samples, err := playGame(cmd.Context(), start(variant, random), searcher, nodes, random)
				if err != nil {
					return err
				}
				var text bytes.Buffer // written whole, so that an interrupted run leaves a sound file
				for _, s := range samples {
					fmt.Fprintln(&text, &s)
				}
				text.WriteByte('\n')
				if _, err := text.WriteTo(cmd.OutOrStdout()); err != nil {
					return err
				}
			}
			return nil
		},
	}
	cmd.Flags().IntVar(&games, "games", 10000, "number of games")
	cmd.Flags().IntVar(&nodes, "nodes", 1500, "nodes a move")
	cmd.Flags().Uint64Var(&seed, "seed", 1, "seed for the openings")
	return cmd
}

// start is the usual position. In Peaceful Knights it often lacks a knight, as
// it may after the event: play alone would never show what one is worth.
func start(variant rules.Variant, random *rand.Rand) rules.Setup {
	setup := variant.Start()
	for _, c := range [...]board.Color{board.White, board.Black} {
		if variant == rules.Peaceful && random.IntN(4) == 0 {
			setup.Board[board.Relative(c, [...]board.Square{board.B1, board.G1}[random.IntN(2)])] = rules.Piece{}
		}
	}
	return setup
}

// playGame plays a few random turns, and then on until the result is plain.
func playGame(ctx context.Context, start rules.Setup, s *search.Searcher, nodes int, random *rand.Rand) (samples []sample, err error) {
	const longest = 200
	judge := selfplay.Adjudicator{WinScore: 900, WinTurns: 4, DrawScore: 15, DrawTurns: 10, DrawFrom: 70}
	s.Reset(search.Handicap{})
	g, err := selfplay.Opening(start, 4+random.IntN(8), random)
	for err == nil && !g.Outcome().Over() {
		game := convert.Positions(g.View(rules.Public).Positions())
		pos, result := game[len(game)-1], s.Search(ctx, game, search.Limits{Nodes: nodes}, nil)
		if isQuiet(pos, result.Turn()) && !result.Score.IsMate() {
			samples = append(samples, sample{position: pos, score: int(ai.Score(result.Score).For(pos.Turn()))})
		}
		switch verdict := judge.Hear(result.Score, true, pos.Turn(), g.Len()); {
		case verdict.Over():
			err = g.Conclude(verdict)
		case g.Len() >= longest:
			err = g.Conclude(rules.Outcome{Result: rules.Draw})
		default:
			err = g.Apply(convert.Actions(pos, result.Turn())[0])
		}
	}
	for i := range samples {
		samples[i].points = selfplay.Points(g.Outcome(), rules.White)
	}
	return samples, err
}

// isQuiet reports a turn with no check to answer, and no capture or promotion.
func isQuiet(pos board.Position, turn []board.Move) bool {
	last := turn[len(turn)-1]
	return !pos.InCheck() && last.Promotion() == board.NoRole && new(pos.AfterAll(turn[:len(turn)-1])).Captured(last) == board.NoRole
}
