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
	var depth, rounds int
	var game string
	cmd := &cobra.Command{
		Use:   "speed ENGINE PEER",
		Short: "Compare two UCI engines' speed at perft and search, on one thread",
		Long: `Speed gives both engines the same work, by turns, and divides their nodes by the
processor time that it took, less that of starting. So other load matters little.`,
		Example: "  arena speed './errant uci' fairy-stockfish",
		Args:    cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			variant, movement, err := selfplay.ParseGame(game)
			if err != nil {
				return err
			}
			r, positions := race{variant, [2]string(args), rounds}, samplePositions(cmd.Context(), movement)
			if err := r.run(cmd.OutOrStdout(), fmt.Sprint("perft ", depth), perft(depth)); err != nil {
				return err
			}
			return r.run(cmd.OutOrStdout(), fmt.Sprintf("search of %d positions", len(positions)), searches(positions))
		},
	}
	cmd.Flags().StringVar(&game, "variant", "knightmate", "game to search")
	cmd.Flags().IntVar(&depth, "perft", 6, "depth of the perft")
	cmd.Flags().IntVar(&rounds, "rounds", 3, "times to do each piece of work")
	return cmd
}

// A task puts an engine to work, and returns the nodes that it reports.
type task func(*uciPeer) (int, error)

func perft(depth int) task {
	return func(p *uciPeer) (int, error) {
		p.send("position startpos\ngo perft %d", depth)
		line, err := p.await("Nodes", nil)
		nodes, _ := numberAfter(line, "searched:")
		return nodes, err
	}
}

func searches(positions []board.Position) task {
	return func(p *uciPeer) (total int, err error) {
		for _, position := range positions {
			var last int
			p.send("position fen %s\ngo nodes 100000", position.FEN())
			_, err := p.await("bestmove", func(info []string) error {
				nodes, _ := numberAfter(info, "nodes")
				last = max(last, nodes)
				return nil
			})
			if err != nil {
				return 0, err
			}
			total += last
		}
		return total, nil
	}
}

// A race gives two engines the same tasks, for some rounds.
type race struct {
	variant rules.Variant
	engines [2]string
	rounds  int
}

// cost runs a task in a process of its own, and returns the processor time.
func (r race) cost(engine string, work task) (nodes int, spent time.Duration, err error) {
	p, err := startUCI(engine, terms{variant: r.variant})
	if err != nil {
		return 0, 0, err
	}
	if err = p.Begin(0); err == nil {
		nodes, err = work(p)
	}
	p.Close()
	return nodes, p.cmd.ProcessState.UserTime() + p.cmd.ProcessState.SystemTime(), err
}

func (r race) run(out io.Writer, title string, work task) error {
	var nodes [2]int
	var spent [2]time.Duration
	for turn := range 2 * r.rounds {
		i := turn % 2
		_, overhead, err := r.cost(r.engines[i], searches(nil))
		if err != nil {
			return err
		}
		n, total, err := r.cost(r.engines[i], work)
		if err != nil {
			return err
		}
		nodes[i] += n
		spent[i] += total - overhead
	}
	var speeds [2]float64
	for i, engine := range r.engines {
		if spent[i] < 100*time.Millisecond {
			fmt.Fprintf(out, "%s is too little work to time %s\n", title, engine)
			return nil
		}
		speeds[i] = float64(nodes[i]) / spent[i].Seconds()
		fmt.Fprintf(out, "%s, %s: %d nodes in %.2f s, %.2f million a second\n", title, engine, nodes[i], spent[i].Seconds(), speeds[i]/1e6)
	}
	fmt.Fprintf(out, "%s: %.2f times as fast\n", title, speeds[0]/speeds[1])
	return nil
}

// samplePositions takes every tenth move of a few quick games, while they are
// undecided and too full for endgame tables.
func samplePositions(ctx context.Context, movement board.Rules) (positions []board.Position) {
	s := search.New(search.Config{Rules: movement})
	for seed := range uint64(8) {
		s.Reset(search.Handicap{Seed: seed, Noise: 40})
		for game := []board.Position{board.Start(movement)}; len(game) < 120; {
			p := game[len(game)-1]
			result := s.Search(ctx, game, search.Limits{Nodes: 1000}, nil)
			if len(result.Line) == 0 || max(result.Score, -result.Score) > 600 || p.Occupied().Count() < 10 {
				break
			}
			if len(game)%20 == 9 {
				positions = append(positions, p)
			}
			game = append(game, p.AfterAll(result.Turn()))
		}
	}
	return positions
}
