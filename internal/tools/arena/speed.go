package main

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"errant/ai/search"
	"errant/internal/tools/selfplay"
	"errant/rules"
	"errant/rules/board"
)

func newSpeedCommand() *cobra.Command {
	var comparison speedComparison
	var perftDepth int
	var variantName string
	cmd := &cobra.Command{
		Use:   "speed ENGINE ENGINE",
		Short: "Compare two UCI engines' speed at perft and search, on one thread",
		Long: `Speed gives both engines the same work, in alternation. It divides their nodes by
their processor time, less that of starting up, so other load matters little.
Ghostrider searches orthodox positions: measure it with --variant chess.`,
		Example: "  arena speed './errant uci' './old-errant uci' --variant peaceful --perft 3",
		Args:    cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			variant, movement, err := selfplay.ParseVariant(variantName)
			if err != nil {
				return err
			}
			comparison.variant = variant
			comparison.engines = [2]string(args)
			if err := comparison.run(cmd.OutOrStdout(), fmt.Sprint("perft ", perftDepth), perftTask(perftDepth)); err != nil {
				return err
			}
			positions := samplePositions(cmd.Context(), movement)
			return comparison.run(cmd.OutOrStdout(), fmt.Sprintf("search of %d positions", len(positions)), searchTask(positions))
		},
	}
	cmd.Flags().StringVar(&variantName, "variant", "knightmate", "knightmate, peaceful or chess")
	cmd.Flags().IntVar(&perftDepth, "perft", 6, "depth of the perft")
	cmd.Flags().IntVar(&comparison.rounds, "rounds", 3, "times to do each piece of work")
	return cmd
}

// A speedTask gives an engine some work, and returns the nodes that it reports.
type speedTask func(*uciPlayer) (nodes int, err error)

// emptyTask measures the cost of starting an engine.
func emptyTask(*uciPlayer) (int, error) { return 0, nil }

func perftTask(depth int) speedTask {
	return func(p *uciPlayer) (int, error) {
		p.send("position startpos\ngo perft %d", depth)
		line, err := p.await("Nodes", nil)
		nodes, _ := numberAfter(line, "searched:")
		return nodes, err
	}
}

func searchTask(positions []board.Position) speedTask {
	const nodesEach = 100_000
	return func(p *uciPlayer) (total int, err error) {
		for _, position := range positions {
			var searched int
			p.send("position fen %s\ngo nodes %d", position.FEN(), nodesEach)
			_, err := p.await("bestmove", func(info []string) error {
				nodes, _ := numberAfter(info, "nodes")
				searched = max(searched, nodes)
				return nil
			})
			if err != nil {
				return 0, err
			}
			total += searched
		}
		return total, nil
	}
}

// A speedComparison gives two engines the same tasks, for some rounds.
type speedComparison struct {
	variant rules.Variant
	engines [2]string // command lines
	rounds  int
}

// measure runs a task in a new process, and returns that process's processor time.
func (c speedComparison) measure(engine string, task speedTask) (nodes int, cpuTime time.Duration, err error) {
	p, err := startUCI(engine, conditions{variant: c.variant})
	if err != nil {
		return 0, 0, err
	}
	err = p.NewGame(0)
	if err == nil {
		nodes, err = task(p)
	}
	p.Close()
	return nodes, p.cmd.ProcessState.UserTime() + p.cmd.ProcessState.SystemTime(), err
}

// run prints each engine's speed at a task, and the first one's as a multiple of the second's.
func (c speedComparison) run(out io.Writer, title string, task speedTask) error {
	const shortestMeasurable = 100 * time.Millisecond
	var nodes [2]int
	var cpuTime [2]time.Duration
	for range c.rounds {
		for i, engine := range c.engines {
			_, startUp, err := c.measure(engine, emptyTask)
			if err != nil {
				return err
			}
			count, total, err := c.measure(engine, task)
			if err != nil {
				return err
			}
			nodes[i] += count
			cpuTime[i] += total - startUp
		}
	}
	var speeds [2]float64
	for i, engine := range c.engines {
		if cpuTime[i] < shortestMeasurable {
			fmt.Fprintf(out, "%s is too little work to time %s\n", title, engine)
			return nil
		}
		speeds[i] = float64(nodes[i]) / cpuTime[i].Seconds()
		fmt.Fprintf(out, "%s, %s: %d nodes in %.2f s, %.2f million a second\n", title, engine, nodes[i], cpuTime[i].Seconds(), speeds[i]/1e6)
	}
	fmt.Fprintf(out, "%s: %.2f times as fast\n", title, speeds[0]/speeds[1])
	return nil
}

// samplePositions takes every tenth move of a few quick games, while they are
// undecided and have too many pieces for the endgame tables.
func samplePositions(ctx context.Context, movement board.Rules) (positions []board.Position) {
	const (
		games, maxTurns         = 8, 120
		nodes, noise            = 1000, 40 // The noise makes the games differ.
		decidedScore, minPieces = 600, 10
		firstSample, interval   = 9, 20 // in turns, counting both sides'
	)
	s := search.New(search.Config{Rules: movement})
	for seed := range uint64(games) {
		s.Reset(search.Handicap{Seed: seed, Noise: noise})
		game := []board.Position{board.Start(movement)}
		for len(game) < maxTurns {
			p := game[len(game)-1]
			result := s.Search(ctx, game, search.Limits{Nodes: nodes}, nil)
			if len(result.Line) == 0 || max(result.Score, -result.Score) > decidedScore || p.Occupied().Count() < minPieces {
				break
			}
			if len(game)%interval == firstSample {
				positions = append(positions, p)
			}
			game = append(game, p.AfterAll(result.Turn()))
		}
	}
	return positions
}
