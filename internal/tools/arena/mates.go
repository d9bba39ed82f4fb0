package main

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"time"

	"github.com/spf13/cobra"

	"errant/ai/engine"
	"errant/ai/search"
	"errant/ai/solver"
	"errant/rules/board"
)

func newMatesCommand() *cobra.Command {
	var count int
	var moveTime time.Duration
	cmd := &cobra.Command{
		Use:   "mates",
		Short: "Time the top level on Peaceful Knights mates in two, on one thread",
		Args:  cobra.NoArgs,
		Run: func(cmd *cobra.Command, _ []string) {
			timeMates(cmd.Context(), cmd.OutOrStdout(), matesInTwo(cmd.Context(), count), moveTime)
		},
	}
	cmd.Flags().IntVar(&count, "positions", 100, "number of positions")
	cmd.Flags().DurationVar(&moveTime, "movetime", time.Second, "time for each")
	return cmd
}

// matesInTwo takes the first mate in exactly two turns from each of some random games.
func matesInTwo(ctx context.Context, count int) (positions []board.Position) {
	random := rand.New(rand.NewPCG(1, 1))
	var list board.MoveList
	for p := board.Start(board.Peaceful); len(positions) < count; {
		p.Generate(&list, board.AllMoves)
		if list.Len() == 0 || p.MoveNumber() > 60 {
			p = board.Start(board.Peaceful)
			continue
		}
		p.Play(list.Moves()[random.IntN(list.Len())])
		prover := solver.NewProver(solver.NewBudget(ctx, 0), solver.Mate, &p)
		if !p.Stepped() && !prover.Forces(&p, 1) && prover.Forces(&p, 2) {
			positions, p = append(positions, p), board.Start(board.Peaceful)
		}
	}
	return positions
}

func timeMates(ctx context.Context, out io.Writer, positions []board.Position, moveTime time.Duration) {
	e := engine.Engine{Megabytes: engine.Megabytes}
	var found int
	var longest time.Duration
	for _, p := range positions {
		started := time.Now()
		result := e.Search(ctx, []board.Position{p}, search.Limits{Time: moveTime}, nil)
		longest = max(longest, time.Since(started))
		prover := solver.NewProver(solver.NewBudget(ctx, 0), solver.Mate, &p)
		if next := p.AfterAll(result.Turn()); prover.Forces(&next, 1) {
			found++
		} else {
			fmt.Fprintln(out, "missed:", p.FEN())
		}
	}
	fmt.Fprintf(out, "found %d of %d mates in two; the slowest took %v\n", found, len(positions), longest.Round(time.Millisecond))
}
