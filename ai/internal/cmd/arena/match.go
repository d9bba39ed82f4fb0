package main

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"errant/ai"
	"errant/rules"
)

// A match is a number of games between two players.
type match struct {
	terms
	names        [2]string
	games, jobs  int
	openingTurns int
	seed         uint64
	playOut      bool
	resultsPath  string
	allowance    time.Duration
}

// playsMatches makes a command play the pairings that its arguments ask for. The
// first argument is the variant.
func playsMatches(cmd *cobra.Command, pairings func(args []string) [][2]string) *cobra.Command {
	var m match
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return m.runAll(cmd.Context(), cmd.OutOrStdout(), args[0], pairings(args[1:]))
	}
	flags := cmd.Flags()
	flags.IntVar(&m.games, "games", 100, "number of games; each opening is played with both colours")
	flags.IntVar(&m.jobs, "jobs", 2, "games at a time")
	flags.IntVar(&m.openingTurns, "opening", 4, "random turns to begin with, counting both sides'")
	flags.Uint64Var(&m.seed, "seed", 1, "seed for the openings and the players")
	flags.Var(&m.control, "clock", "time control, as in 40/2s")
	flags.DurationVar(&m.moveTime, "movetime", 100*time.Millisecond, "time for a move when there is no clock")
	flags.BoolVar(&m.playOut, "play-out", false, "never end a game on the players' scores")
	flags.StringVar(&m.resultsPath, "results", "", "file that keeps the games; those already in it are not played again")
	flags.DurationVar(&m.allowance, "for", 0, "start no game after this long")
	return cmd
}

func newMatchCommand() *cobra.Command {
	return playsMatches(&cobra.Command{
		Use:     "match VARIANT PLAYER PLAYER",
		Short:   "Play a match, and print the first player's score",
		Example: "  arena match knightmate level:8 fairy-stockfish --clock 40/2s --games 400\n  arena match peaceful level:8 'uci:./old-errant uci'",
		Args:    cobra.ExactArgs(3),
	}, func(players []string) [][2]string { return [][2]string{[2]string(players)} })
}

func newLadderCommand() *cobra.Command {
	var from, to int
	cmd := &cobra.Command{Use: "ladder VARIANT", Short: "Play each level against the one below", Args: cobra.ExactArgs(1)}
	playsMatches(cmd, func([]string) (steps [][2]string) {
		for level := from + 1; level <= to; level++ {
			steps = append(steps, [2]string{fmt.Sprint("level:", level), fmt.Sprint("level:", level-1)})
		}
		return steps
	})
	cmd.Flags().IntVar(&from, "from", int(ai.MinLevel), "lowest level")
	cmd.Flags().IntVar(&to, "to", int(ai.MaxLevel), "highest level")
	return cmd
}

// title tells a match from any other that a results file may hold.
func (m *match) title() string {
	pace := m.moveTime.String() + " a move"
	if m.control.timed() {
		pace = m.control.String()
	}
	return fmt.Sprintf("%v, %s against %s, %s, opening %d, seed %d", m.variant, m.names[0], m.names[1], pace, m.openingTurns, m.seed)
}

func (m *match) runAll(ctx context.Context, out io.Writer, variant string, pairings [][2]string) (err error) {
	if m.variant, err = rules.ParseVariant(variant); err != nil {
		return err
	}
	kept, err := openResults(m.resultsPath)
	if err != nil {
		return err
	}
	defer kept.file.Close() // A nil file only returns an error.
	started := time.Now()
	inTime := func() bool { return m.allowance == 0 || time.Since(started) < m.allowance }
	for _, m.names = range pairings {
		err := m.run(ctx, kept, inTime)
		fmt.Fprintf(out, "%s: %s\n", m.title(), summary(kept.of(m.title(), m.games)))
		if err != nil {
			return err
		}
	}
	return nil
}

// run plays the games that have no result yet.
func (m *match) run(ctx context.Context, kept *results, inTime func() bool) error {
	played := kept.of(m.title(), m.games)
	queue := make(chan int, max(m.games, 0))
	for number := range m.games {
		if _, done := played[number]; !done {
			queue <- number
		}
	}
	close(queue)
	group, ctx := errgroup.WithContext(ctx)
	for range min(m.jobs, len(queue)) {
		group.Go(func() error { return m.playQueue(ctx, queue, kept, inTime) })
	}
	return group.Wait()
}

func (m *match) playQueue(ctx context.Context, queue <-chan int, kept *results, inTime func() bool) error {
	var players [2]player
	for i, name := range m.names {
		p, err := newPlayer(name, m.terms)
		if err != nil {
			return err
		}
		if peer, ok := p.(interface{ Close() }); ok {
			defer peer.Close()
		}
		players[i] = p
	}
	for number := range queue {
		if !inTime() {
			break
		}
		game, err := m.play(ctx, players, number)
		if err != nil || ctx.Err() != nil { // A cancelled search is no test of a player.
			return err
		}
		if err := kept.add(game); err != nil {
			return err
		}
	}
	return nil
}
