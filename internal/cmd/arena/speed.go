package main

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"errant/internal/board"
	"errant/internal/engine"
	"errant/internal/search"
	"errant/rules"
)

func newSpeedCommand() *cobra.Command {
	var peerName string
	var moveTime time.Duration
	cmd := &cobra.Command{
		Use:   "speed",
		Short: "Compare Knightmate perft and search speed with a UCI engine's, on one thread",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			peer, err := startUCI(peerName, terms{variant: rules.Knightmate})
			if err != nil {
				return err
			}
			defer peer.Close()
			if err := comparePerft(cmd.OutOrStdout(), peer); err != nil {
				return err
			}
			return compareSearch(cmd.Context(), cmd.OutOrStdout(), peer, moveTime)
		},
	}
	cmd.Flags().StringVar(&peerName, "peer", "fairy-stockfish", "the engine's command")
	cmd.Flags().DurationVar(&moveTime, "movetime", 250*time.Millisecond, "time for each position")
	return cmd
}

func comparePerft(out io.Writer, peer *uciPeer) error {
	const depth = 6
	if err := peer.Begin(0); err != nil {
		return err
	}
	start, started := board.Start(board.Knightmate), time.Now()
	count := start.Perft(depth)
	ours := time.Since(started)

	started = time.Now()
	peer.send("position startpos\ngo perft %d", depth)
	line, err := peer.await("Nodes", nil)
	if err != nil {
		return err
	}
	theirs := time.Since(started)
	if n, _ := numberAfter(line, "searched:"); uint64(n) != count {
		return fmt.Errorf("perft %d is %d here, and %d for %s", depth, count, n, peer.name)
	}
	fmt.Fprintf(out, "perft %d = %d: errant %.2f s, %s %.2f s: %.1f times as fast\n",
		depth, count, ours.Seconds(), peer.name, theirs.Seconds(), theirs.Seconds()/ours.Seconds())
	return nil
}

// effort sums searches.
type effort struct {
	nodes int
	time  time.Duration
}

func (e effort) speed() float64 { return float64(e.nodes) / e.time.Seconds() }

// compareSearch takes turns with the peer, so that other load falls on both alike.
func compareSearch(ctx context.Context, out io.Writer, peer *uciPeer, moveTime time.Duration) error {
	e := engine.Engine{Megabytes: 16} // the peer's default
	var ours, theirs effort
	positions := samplePositions(ctx, board.Knightmate)
	for _, p := range positions {
		result := e.Search(ctx, []board.Position{p}, search.Limits{Time: moveTime}, nil)
		ours = effort{ours.nodes + result.Nodes, ours.time + result.Elapsed}

		var last effort
		peer.send("position fen %s\ngo movetime %d", p.FEN(), moveTime.Milliseconds())
		_, err := peer.await("bestmove", func(info []string) error {
			if nodes, ok := numberAfter(info, "nodes"); ok {
				milliseconds, _ := numberAfter(info, "time")
				last = effort{nodes, time.Duration(milliseconds) * time.Millisecond}
			}
			return nil
		})
		if err != nil {
			return err
		}
		theirs = effort{theirs.nodes + last.nodes, theirs.time + last.time}
	}
	fmt.Fprintf(out, "search of %d positions: errant %.0f nodes/s, %s %.0f nodes/s: %.1f times as fast\n",
		len(positions), ours.speed(), peer.name, theirs.speed(), ours.speed()/theirs.speed())
	return nil
}

// samplePositions takes every tenth move of a few quick games, while they are undecided.
func samplePositions(ctx context.Context, r board.Rules) (positions []board.Position) {
	for seed := range uint64(8) {
		selfPlay(ctx, r, search.Handicap{Seed: seed, Noise: 40}, func(p *board.Position, score search.Score) bool {
			if p.Turn() == board.White && p.MoveNumber()%10 == 5 {
				positions = append(positions, *p)
			}
			return max(score, -score) < 600 && p.MoveNumber() < 60
		})
	}
	return positions
}

// selfPlay plays a quick game with some errors, for as long as visit wants more.
func selfPlay(ctx context.Context, r board.Rules, h search.Handicap, visit func(*board.Position, search.Score) bool) {
	s := search.New(search.Config{Rules: r})
	s.Reset(h)
	for game := []board.Position{board.Start(r)}; ; {
		p := game[len(game)-1]
		result := s.Search(ctx, game, search.Limits{Nodes: 1000}, nil)
		if len(result.Line) == 0 || !visit(&p, result.Score) {
			return
		}
		game = append(game, p.AfterAll(result.Turn()))
	}
}
