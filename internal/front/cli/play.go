package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"errant/ai"
	"errant/internal/play/matchup"
	"errant/saves"
	"errant/tui"
)

type playFlags struct {
	opponent, side, clock string
	level                 int
	seed                  uint64
}

func newPlayCommand() *cobra.Command {
	var flags playFlags
	command := &cobra.Command{
		Use:   "play VARIANT",
		Short: "Start a game at once",
		Long: `Start a game without the menu: by default as White, against the computer at
level 3, with no clock. The game is saved after every move.`,
		Example: `  errant play knightmate
  errant play peaceful --level 6 --side black --clock 5+3
  errant play ghostrider --vs human`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeVariant,
		RunE: func(command *cobra.Command, args []string) error {
			record, err := flags.record(command, args[0])
			if err != nil {
				return err
			}
			return startGame(command, record)
		},
	}
	command.Flags().StringVar(&flags.opponent, "vs", matchup.OpponentNames[matchup.Computer], "the `OPPONENT`: ai, or a human at the same keyboard")
	command.Flags().IntVar(&flags.level, "level", int(ai.DefaultLevel), "the computer's `LEVEL`, from 1 to 8")
	command.Flags().StringVar(&flags.side, "side", matchup.SideNames[matchup.White], "your `SIDE`: white, black or random")
	command.Flags().StringVar(&flags.clock, "clock", "", "a time control in `MINUTES+SECONDS`, such as 5+3")
	command.Flags().Uint64Var(&flags.seed, "seed", 0, "a `NUMBER` that makes the computer's play repeatable")
	addFENFlag(command)
	addPlainFlag(command)

	var clocks []string
	for _, clock := range matchup.Clocks {
		clocks = append(clocks, clock.Control)
	}
	for name, values := range map[string][]string{
		"vs": matchup.OpponentNames, "side": matchup.SideNames, "clock": clocks, "level": strings.Split("12345678", ""),
	} {
		// It fails only for a flag that does not exist.
		_ = command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
	}
	return command
}

func (f playFlags) record(command *cobra.Command, name string) (*saves.Record, error) {
	variant, err := variantArgument(name)
	if err != nil {
		return nil, err
	}
	choices, err := f.choices(command)
	if err != nil {
		return nil, err
	}
	game, err := gameFromFENFlag(command, variant)
	if err != nil {
		return nil, err
	}
	return choices.Record(game), nil
}

func (f playFlags) choices(command *cobra.Command) (matchup.Choices, error) {
	settings, _ := saves.LoadSettings(saves.SettingsPath()) // a damaged file is reported on screen
	opponent, isOpponent := matchup.Named[matchup.Opponent](matchup.OpponentNames, f.opponent)
	side, isSide := matchup.Named[matchup.Side](matchup.SideNames, f.side)
	c := matchup.Choices{Opponent: opponent, Side: side, Name: settings.Name, Guest: settings.Guest, Level: ai.Level(f.level), Seed: f.seed}
	switch {
	case !isOpponent:
		return c, usagef("--vs must be ai or human, not %.40q", f.opponent)
	case !isSide:
		return c, usagef("--side must be white, black or random, not %.40q", f.side)
	case c.Level < ai.MinLevel || c.Level > ai.MaxLevel:
		return c, usagef("--level must be from 1 to 8, not %d", f.level)
	}
	if !command.Flags().Changed("seed") {
		c.Seed = matchup.NewSeed()
	}
	if command.Flags().Changed("clock") {
		var err error
		if c.Control, err = saves.ParseTimeControl(f.clock); err != nil {
			return c, usagef("--clock: %w", err)
		}
	}
	return c, nil
}

// runScreens shows the full-screen interface on the command's streams.
func runScreens(command *cobra.Command, options ...tui.Option) error {
	terminal := tui.WithTerminal(command.InOrStdin(), command.OutOrStdout())
	return tui.New(append(options, terminal)...).Run(command.Context())
}
