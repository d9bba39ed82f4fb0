package main

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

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
	test         sprt
	resultsPath  string
	allowance    time.Duration
	started      time.Time
}

// mostTestGames ends a sequential test that has no limit of its own.
const mostTestGames = 20_000

// playsMatches makes a command play the pairings that its arguments ask for. The
// first argument is the variant.
func playsMatches(cmd *cobra.Command, pairings func(args []string) [][2]string) *cobra.Command {
	var m match
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if m.test.wanted() && !cmd.Flags().Changed("games") {
			m.games = mostTestGames
		}
		return m.withResults(args[0], func(kept *results) error {
			for _, m.names = range pairings(args[1:]) {
				err := m.run(cmd.Context(), kept)
				games, t := kept.of(m.title(), m.games), trial{sprt: m.test}
				fmt.Fprintf(cmd.OutOrStdout(), "%s: %s\n", m.title(), summary(games))
				if t.advance(games); t.wanted() {
					fmt.Fprintln(cmd.OutOrStdout(), t.report())
				}
				if err != nil {
					return err
				}
			}
			return nil
		})
	}
	m.addFlags(cmd)
	cmd.Flags().Var(&m.test, "sprt", "stop once it is clear which of two Elo gains, as in 0,10, the first player has")
	return cmd
}

func (m *match) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.IntVar(&m.games, "games", 100, "number of games; each opening is played with both colours")
	flags.IntVar(&m.jobs, "jobs", 2, "games at a time")
	flags.IntVar(&m.openingTurns, "opening", 4, "random turns to begin with, counting both sides'")
	flags.Uint64Var(&m.seed, "seed", 1, "seed for the openings and the players")
	flags.Var(&m.control, "clock", "time control, as in 40/2s")
	flags.DurationVar(&m.moveTime, "movetime", 100*time.Millisecond, "time for a move when there is no clock")
	flags.IntVar(&m.nodes, "nodes", 0, "positions a move for level 8, in place of a time")
	flags.BoolVar(&m.playOut, "play-out", false, "never end a game on the players' scores")
	flags.StringVar(&m.resultsPath, "results", "", "file that keeps the games; those already in it are not played again")
	flags.DurationVar(&m.allowance, "for", 0, "start no game after this long")
}

func newMatchCommand() *cobra.Command {
	return playsMatches(&cobra.Command{
		Use:     "match VARIANT PLAYER PLAYER",
		Short:   "Play a match, and print the first player's score",
		Example: "  arena match knightmate level:8 fairy-stockfish --clock 40/2s --games 400\n  arena match peaceful level:8 'uci:./old-errant uci' --sprt 0,10\n  arena match ghostrider level:8 build:../old-errant",
		Args:    cobra.ExactArgs(3),
	}, func(players []string) [][2]string { return [][2]string{[2]string(players)} })
}

// title tells a match from any other that a results file may hold.
func (m *match) title() string {
	pace := m.moveTime.String() + " a move"
	if m.control.timed() {
		pace = m.control.String()
	}
	if m.nodes > 0 {
		pace = fmt.Sprint(m.nodes, " nodes for level 8")
	}
	return fmt.Sprintf("%v, %s against %s, %s, opening %d, seed %d", m.variant, m.names[0], m.names[1], pace, m.openingTurns, m.seed)
}

// withResults sets the variant, opens the results and starts the allowance of time.
func (m *match) withResults(variant string, play func(*results) error) (err error) {
	if m.variant, err = rules.ParseVariant(variant); err != nil {
		return err
	}
	kept, err := openResults(m.resultsPath)
	if err != nil {
		return err
	}
	defer kept.file.Close() // A nil file only returns an error.
	m.started = time.Now()
	return play(kept)
}

// run plays the games that have no result yet.
func (m *match) run(ctx context.Context, kept *results) error {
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
		group.Go(func() error { return m.playQueue(ctx, queue, kept) })
	}
	return group.Wait()
}

func (m *match) playQueue(ctx context.Context, queue <-chan int, kept *results) error {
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
	t := trial{sprt: m.test}
	for number := range queue {
		if t.wanted() {
			t.advance(kept.of(m.title(), m.games))
		}
		if t.decided() || m.allowance > 0 && time.Since(m.started) >= m.allowance {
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
