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
	conditions
	names        [2]string // of the players, as on the command line
	games        int
	jobs         int // games that run at once
	openingTurns int
	seed         uint64
	playOut      bool // no game is adjudicated
	bounds       eloBounds
	resultsPath  string
	timeLimit    time.Duration // no game starts after this long; 0 for no limit
	started      time.Time
}

// maxSequentialGames ends a sequential test for which --games was not given.
const maxSequentialGames = 20_000

func newMatchCommand() *cobra.Command {
	var m match
	cmd := &cobra.Command{
		Use:   "match VARIANT PLAYER PLAYER",
		Short: "Play a match, and print the first player's score",
		Long:  "A player is level:N, opponent:NAME, opponent:NAME@STRENGTH, build:FOLDER, uci:COMMAND, responder:PLAYER or random.",
		Example: "  arena match knightmate level:8 uci:fairy-stockfish --clock 40/2s --games 400\n" +
			"  arena match peaceful 'uci:./errant uci' 'uci:./old-errant uci' --sprt 0,10\n" +
			"  arena match ghostrider build:. build:../old-errant",
		Args: cobra.ExactArgs(3),
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		m.names = [2]string(args[1:])
		if m.bounds.isSet() && !cmd.Flags().Changed("games") {
			m.games = maxSequentialGames
		}
		results, err := m.prepare(args[0])
		if err != nil {
			return err
		}
		defer results.close()
		err = m.run(cmd.Context(), results)

		// The games so far are reported even if one failed.
		games := results.ofMatch(m.title(), m.games)
		fmt.Fprintf(cmd.OutOrStdout(), "%s: %s\n", m.title(), summary(games))
		if m.variant.Hidden() && len(games) > 0 {
			fmt.Fprintln(cmd.OutOrStdout(), refusalSummary(games))
		}
		if m.bounds.isSet() {
			test := sequentialTest{bounds: m.bounds}
			test.update(games)
			fmt.Fprintln(cmd.OutOrStdout(), test.report())
		}
		return err
	}
	m.addFlags(cmd)
	cmd.Flags().Var(&m.bounds, "sprt", "stop once it is clear which of two Elo gains, as in 0,10, the first player has")
	return cmd
}

// addFlags adds the flags that the commands match and ratings share.
func (m *match) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.IntVar(&m.games, "games", 100, "number of games; each opening is played with both colours")
	flags.IntVar(&m.jobs, "jobs", 2, "games at a time")
	flags.IntVar(&m.openingTurns, "opening", 4, "random turns to begin with, counting both sides'")
	flags.Uint64Var(&m.seed, "seed", 1, "seed for the openings and the players")
	flags.Var(&m.control, "clock", "time control, as in 40/2s")
	m.addLimitFlags(cmd)
	flags.BoolVar(&m.playOut, "play-out", false, "never adjudicate a game by the players' scores")
	flags.StringVar(&m.resultsPath, "results", "", "file to save the games in; those already in it are not played again")
	flags.DurationVar(&m.timeLimit, "for", 0, "start no game after this long")
}

// title identifies the match among those in a results file.
func (m *match) title() string {
	opening := fmt.Sprint(m.openingTurns)
	if m.variant.Hidden() && m.openingTurns > 0 {
		opening += " or 0"
	}
	return fmt.Sprintf("%v, %s against %s, %s, opening %s, seed %d", m.variant, m.names[0], m.names[1], m.limitText(), opening, m.seed)
}

// prepare sets the variant, starts the time limit and opens the results.
func (m *match) prepare(variantName string) (*resultStore, error) {
	variant, err := rules.ParseVariant(variantName)
	if err != nil {
		return nil, err
	}
	m.variant = variant
	m.started = time.Now()
	return openResults(m.resultsPath)
}

// run plays the games that have no result yet.
func (m *match) run(ctx context.Context, results *resultStore) error {
	played := results.ofMatch(m.title(), m.games)
	queue := make(chan int, max(m.games, 0))
	for number := range m.games {
		if _, done := played[number]; !done {
			queue <- number
		}
	}
	close(queue)
	group, ctx := errgroup.WithContext(ctx)
	for range min(m.jobs, len(queue)) {
		group.Go(func() error { return m.playQueue(ctx, queue, results) })
	}
	return group.Wait()
}

// playQueue makes its own two players, and plays the games whose numbers it takes from
// the queue. It stops early when the time limit has passed or the sequential test has
// a verdict.
func (m *match) playQueue(ctx context.Context, queue <-chan int, results *resultStore) error {
	var players [2]player
	for i, name := range m.names {
		p, err := newPlayer(name, m.conditions)
		if err != nil {
			return err
		}
		defer closePlayer(p)
		players[i] = p
	}
	test := sequentialTest{bounds: m.bounds}
	for number := range queue {
		if m.bounds.isSet() {
			test.update(results.ofMatch(m.title(), m.games))
		}
		outOfTime := m.timeLimit > 0 && time.Since(m.started) >= m.timeLimit
		if outOfTime || test.hasVerdict() {
			break
		}
		result, err := m.playGame(ctx, players, number)
		if err != nil || ctx.Err() != nil { // A game with a cancelled search must not count.
			return err
		}
		if err := results.add(result); err != nil {
			return err
		}
	}
	return nil
}
