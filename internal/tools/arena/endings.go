package main

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/spf13/cobra"

	"errant/ai/convert"
	"errant/ai/search"
	"errant/rules"
	"errant/rules/board"
	"errant/rules/catalog"
)

func newEndingsCommand() *cobra.Command {
	var t terms
	var count int
	var seed uint64
	cmd := &cobra.Command{
		Use:     "endings VARIANT PLAYER...",
		Short:   "Play random won endings against level 8",
		Example: "  arena endings peaceful level:3 level:4",
		Args:    cobra.MinimumNArgs(2),
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if t.variant, err = rules.ParseVariant(args[0]); err != nil {
			return err
		}
		for _, name := range args[1:] {
			random, won, moves := rand.New(rand.NewPCG(seed, 0)), 0, 0
			for number := range count {
				start := randomEnding(t.variant, number, random)
				g, err := playEnding(cmd.Context(), t, name, start, seed<<32+uint64(number))
				if err != nil {
					return err
				}
				if g.Outcome().Result == rules.WhiteWins {
					won, moves = won+1, moves+g.View(rules.Public).MoveNumber()
				} else {
					fmt.Fprintf(cmd.OutOrStdout(), "  %s: %v\n", start.FEN(), g.Outcome())
				}
			}
			fmt.Fprintf(cmd.OutOrStdout(), "%v, %s: won %d of %d, in %d moves on average\n", t.variant, name, won, count, moves/max(won, 1))
		}
		return nil
	}
	cmd.Flags().IntVar(&count, "games", 60, "number of endings")
	cmd.Flags().IntVar(&t.nodes, "nodes", 20_000, "positions a move for level 8")
	cmd.Flags().Uint64Var(&seed, "seed", 1, "seed for the positions and the players")
	return cmd
}

// randomEnding gives White a queen in the even endings. In the odd ones it has a rook,
// or two where one is not enough. White moves, and has no piece under attack.
func randomEnding(v rules.Variant, number int, random *rand.Rand) rules.Setup {
	movement := catalog.Of(v).Movement
	white, black := []board.Role{board.King, board.Queen}, []board.Role{board.King}
	if number%2 == 1 {
		if white[1] = board.Rook; movement != board.Orthodox {
			white = append(white, board.Rook)
		}
	}
	if movement == board.Peaceful {
		white, black = append(white, board.Knight), append(black, board.Knight)
	}
	for {
		setup, squares := board.Setup{EnPassant: board.NoSquare, MoveNumber: 1}, random.Perm(64)
		for color, roles := range [...][]board.Role{board.White: white, board.Black: black} {
			for _, role := range roles {
				setup.Board[squares[0]], squares = board.MakePiece(board.Color(color), role), squares[1:]
			}
		}
		if p, err := setup.Position(movement); err == nil && p.Attacked(board.Black)&p.Side(board.White) == 0 {
			return convert.FromBoard(v, setup)
		}
	}
}

func playEnding(ctx context.Context, t terms, name string, start rules.Setup, seed uint64) (*rules.Game, error) {
	var players [2]player
	for color, name := range [...]string{rules.White: name, rules.Black: "level:8"} {
		p, err := newPlayer(name, t)
		if err != nil {
			return nil, err
		}
		if _, ours := p.(*levelPlayer); !ours {
			return nil, fmt.Errorf("%s cannot start from an ending: name a level or an opponent", name)
		}
		if players[color], err = p, p.Begin(seed); err != nil {
			return nil, err
		}
	}
	g, err := rules.NewGame(start)
	for err == nil && !g.Outcome().Over() {
		var r reply
		if r, err = players[g.ToAct()].Act(ctx, g, search.Clock{}); err == nil {
			err = g.Apply(r.action)
		}
	}
	return g, err
}
