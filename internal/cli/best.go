package cli

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"errant/ai"
	"errant/ai/search"
	"errant/rules"
	"errant/saves"
)

func newBestCommand() *cobra.Command {
	var (
		reading readFlags
		side    sideFlag
		player  ai.Options
	)
	command := &cobra.Command{
		Use:   "best FILE",
		Short: "Print what the computer would do next",
		Long: `Best prints the computer's next turn in FILE's game, in PGN notation, on one
line. For a pending Ghostrider move it prints allow, or block and a square. It
knows only what the player to act knows. FILE may be - for standard input, and a
file of several games gets a line for each.

A turn would give a player's ghosts away, so a saved Ghostrider game that is still
running needs --as, with the side that is to act.

Knightmate's turns are in engine letters, unless --letters names the inventor's.
With --nodes, or below level 8, the same seed always gives the same answer.`,
		Example: `  errant best game.pgn
  errant best game.pgn --level 4 --seed 7
  echo '1. e4 e5' | errant best - --variant knightmate --movetime 200ms`,
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			options, err := reading.options()
			if err != nil {
				return err
			}
			if err := checkBudget(command, player); err != nil {
				return err
			}
			seat, err := side.seat()
			if err != nil {
				return err
			}
			games := mapGames(readGames(command, args[0], options), func(record *saves.Record, err error) (*saves.Record, error) {
				return gameToAnswer(record, err, seat)
			})
			return printGames(command, unratingRunningGames(command, games), func(w io.Writer, r *saves.Record) error {
				return printBest(command.Context(), w, ai.New(player), r.Game, printedLetters(options))
			})
		},
	}
	reading.add(command)
	side.add(command, "answer only for this `side`: white or black")
	flags := command.Flags()
	flags.IntVar((*int)(&player.Level), "level", int(ai.MaxLevel), "strength, from 1 to 8")
	flags.IntVar(&player.Nodes, "nodes", 0, "search this many positions, on one thread")
	flags.DurationVar(&player.MoveTime, "movetime", 0, "think for at most this `time`, such as 200ms")
	flags.Uint64Var(&player.Seed, "seed", 0, "seed for the level's choices")
	addOpponentFlag(command, &player.Opponent)
	return command
}

// checkBudget checks the flags that limit the search.
func checkBudget(command *cobra.Command, o ai.Options) error {
	given := command.Flags().Changed
	switch {
	case o.Level < ai.MinLevel || o.Level > ai.MaxLevel:
		return usagef("--level must be from %d to %d, not %d", ai.MinLevel, ai.MaxLevel, o.Level)
	case given("nodes") && o.Nodes <= 0:
		return usagef("--nodes must be above 0, not %d", o.Nodes)
	case given("movetime") && o.MoveTime <= 0:
		return usagef("--movetime must be above 0, not %v", o.MoveTime)
	}
	return nil
}

// gameToAnswer passes on the result of reading a game if `best` may name a turn in it,
// and otherwise says why not. The seat is that of --as.
func gameToAnswer(record *saves.Record, err error, seat rules.Seat) (*saves.Record, error) {
	side, asked := seat.Color()
	if _, running := errors.AsType[*saves.RunningGameError](err); running && !asked {
		return nil, fmt.Errorf("%w; if it is your turn, name your side with --as white or --as black", err)
	}
	record, err = saves.AsReferee(record, err) // the computer gets only the view of the side that asked
	switch {
	case err != nil:
		return nil, err
	case record.Game.Outcome().Over():
		return nil, fmt.Errorf("the game is over: %v", record.Game.Outcome())
	case asked && record.Game.ToAct() != side:
		return nil, fmt.Errorf("it is not %s's turn", side.Title())
	}
	return record, nil
}

// printBest prints the computer's next turn. A reveal or the start of the event comes
// before it as a comment, as in a record, so that the line can be added to the record.
func printBest(ctx context.Context, w io.Writer, player *ai.Player, game *rules.Game, letters rules.Letters) error {
	var line string
	for {
		view := game.View(rules.SeatOf(game.ToAct()))
		action, err := player.Choose(ctx, view, search.Clock{})
		if err != nil {
			return err
		}
		text := view.Notation(action, letters)
		if action.Kind != rules.StartEvent && action.Kind != rules.Reveal {
			_, err := fmt.Fprintln(w, line+text)
			return err
		}
		line += "{[%" + text + "]}"
		if err := game.Apply(action); err != nil {
			return err
		}
		if game.Outcome().Over() {
			_, err := fmt.Fprintln(w, line)
			return err
		}
		line += " "
	}
}
