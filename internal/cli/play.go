package cli

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"errant/ai"
	"errant/play/matchup"
	"errant/play/terms"
	"errant/rules/text"
	"errant/saves"
	"errant/tui"
	"errant/tui/ui"
)

type playFlags struct {
	opponent, side, clock string
	name, guest, odds     string
	level                 int
	character             ai.Opponent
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
  errant play ghostrider --opponent wraith
  errant play ghostrider --vs human`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeVariant,
		RunE:              func(command *cobra.Command, args []string) error { return flags.play(command, args[0]) },
	}
	command.Flags().StringVar(&flags.opponent, "vs", matchup.OpponentNames[matchup.Computer], "`WHO` plays you: ai, or a human at the same keyboard")
	command.Flags().IntVar(&flags.level, "level", int(ai.DefaultLevel), "the computer's `LEVEL`, from 1 to 8")
	command.Flags().StringVar(&flags.side, "side", matchup.SideNames[matchup.White], "your `SIDE`: white, black or random")
	command.Flags().StringVar(&flags.clock, "clock", "", "a time control in `MINUTES+SECONDS`, such as 5+3")
	command.Flags().Uint64Var(&flags.seed, "seed", 0, "a `NUMBER` that makes the computer's play repeatable, and the game unrated")
	command.Flags().StringVar(&flags.name, "name", "", "your `NAME` in this game")
	command.Flags().StringVar(&flags.guest, "guest", "", "a human opponent's `NAME`, for the score between you")
	command.Flags().StringVar(&flags.odds, "odds", terms.OddsNames[terms.NoOdds], "the `ODDS` that you give a human: "+text.List(terms.OddsNames[1:], "or"))
	addOpponentFlag(command, &flags.character)
	addFENFlag(command)
	addPlainFlag(command)

	var clocks []string
	for _, clock := range matchup.Clocks {
		clocks = append(clocks, clock.Control)
	}
	for name, values := range map[string][]string{
		"vs": matchup.OpponentNames, "side": matchup.SideNames, "clock": clocks, "odds": terms.OddsNames, "level": strings.Split("12345678", ""),
	} {
		// It fails only for a flag that does not exist.
		_ = command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
	}
	return command
}

// play checks the flags, and starts a game of the named variant.
func (f playFlags) play(command *cobra.Command, name string) error {
	variant, err := variantArgument(name)
	if err != nil {
		return err
	}
	opponent, isOpponent := matchup.Named[matchup.Opponent](matchup.OpponentNames, f.opponent)
	side, isSide := matchup.Named[matchup.Side](matchup.SideNames, f.side)
	odds, areOdds := matchup.Named[terms.OddsKind](terms.OddsNames, f.odds)
	control, clockErr := saves.ParseTimeControl(f.clock)
	switch {
	case !isOpponent:
		return usagef("--vs must be ai or human, not %.40q", f.opponent)
	case !isSide:
		return usagef("--side must be white, black or random, not %.40q", f.side)
	case f.level < int(ai.MinLevel) || f.level > int(ai.MaxLevel):
		return usagef("--level must be from 1 to 8, not %d", f.level)
	case f.character != "" && opponent != matchup.Computer:
		return usagef("--opponent names the computer, so it cannot go with --vs %s", f.opponent)
	case !areOdds:
		return usagef("--odds must be %s, not %.40q", text.List(terms.OddsNames, "or"), f.odds)
	case (odds != terms.NoOdds || f.guest != "") && opponent != matchup.Friend:
		return usagef("--guest and --odds are for two people, so they need --vs human")
	case clockErr != nil:
		return usagef("--clock: %w", clockErr)
	}
	if !command.Flags().Changed("seed") {
		f.seed = matchup.NewSeed()
	}
	game, err := gameFromFENFlag(command, variant)
	if err != nil {
		return err
	}
	settings, _ := saves.LoadSettings(saves.SettingsPath()) // a damaged file is reported on screen
	choices := matchup.Choices{
		Opponent: opponent, Side: side, Name: cmp.Or(f.name, settings.Name), Guest: cmp.Or(f.guest, settings.Guest), Odds: odds,
		Level: ai.Level(f.level), Character: f.character, Control: control, Seed: f.seed,
		SeedChosen: command.Flags().Changed("seed"),
	}
	game, err = choices.Handicap(game)
	if err != nil {
		return usagef("--odds: %w", err)
	}
	return startGame(command, choices.Record(game))
}

// runScreens shows the full-screen interface on the command's streams. It starts on
// the menu if start is nil.
func runScreens(command *cobra.Command, start ui.Route) error {
	options := []tui.Option{tui.WithStart(start)}
	if letters, given := givenLetters(command); given {
		options = append(options, tui.WithLetters(letters))
	}
	terminal := tui.WithTerminal(command.InOrStdin(), command.OutOrStdout())
	return tui.New(append(options, terminal)...).Run(command.Context())
}
