package cli

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"errant/play/profile"
	"errant/play/review"
	"errant/rules"
	"errant/saves"
)

func newReviewCommand() *cobra.Command {
	var (
		reading       readFlags
		nodes         int
		asJSON, asPGN bool
	)
	command := &cobra.Command{
		Use:   "review FILE",
		Short: "Judge a game, and say why its mistakes are mistakes",
		Long: `Review judges every turn of FILE's games. It begins with each side's accuracy,
the turns that decided the game and those that were well played. For each
inaccuracy (?!), mistake (?) and blunder (??) it then gives a better turn and,
if the board can show one, the reason. FILE may be - for standard input.

A Ghostrider game must be over, and each turn is judged by what its player knew.
A review is the same on any machine, and is stored for the next time.`,
		Example: `  errant review game.pgn
  errant review game.pgn --pgn > annotated.pgn
  errant review game.pgn --json --nodes 500000`,
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			options, err := reading.options()
			if err != nil {
				return err
			}
			if command.Flags().Changed("nodes") && nodes <= 0 {
				return usagef("--nodes must be above 0, not %d", nodes)
			}
			printer := &reviewPrinter{
				command: command,
				options: review.Options{Dir: profile.Load().ReviewsDir, Nodes: nodes, Player: rules.Public},
				letters: printedLetters(options),
			}
			printReview := printer.words
			if asJSON {
				printReview = printer.json
			} else if asPGN {
				printReview = printer.pgn
			}
			games := mapGames(readGames(command, args[0], options), refuseSecrets)
			return printGames(command, unratingRunningGames(command, games), printReview)
		},
	}
	reading.add(command)
	command.Flags().IntVar(&nodes, "nodes", 0, "search this many positions for each turn")
	command.Flags().BoolVar(&asJSON, "json", false, "print a JSON object for each turn")
	command.Flags().BoolVar(&asPGN, "pgn", false, "print the game with glyphs, comments and variations")
	command.MarkFlagsMutuallyExclusive("json", "pgn")
	return command
}

// refuseSecrets turns an unfinished game with hidden moves into an error.
func refuseSecrets(record *saves.Record, err error) (*saves.Record, error) {
	if err == nil && record.HasSecrets() {
		return nil, review.ErrSecret
	}
	return record, err
}

// A reviewPrinter has a method for each format of the output.
type reviewPrinter struct {
	command *cobra.Command
	options review.Options
	letters rules.Letters
	games   int // printed as JSON so far
}

// words prints whole sentences with no layout, to be read or heard: the summary, and
// then each turn that the review has something to say about.
func (p *reviewPrinter) words(_ io.Writer, record *saves.Record) error {
	out := p.command.OutOrStdout() // The title comes at once, since the rest takes seconds.
	fmt.Fprintf(out, "%s. %s.\n", record.Game.Variant().Title(), record.Game.Outcome())
	r, err := review.Complete(p.command.Context(), record.Game, p.options)
	if err != nil {
		return err
	}
	summary, _ := r.Summary() // The review is complete.
	fmt.Fprint(out, "\n", summary.Text(p.letters))
	for _, verdict := range r.Verdicts() {
		if verdict.DeservesComment() || verdict.IsPraised() {
			fmt.Fprint(out, "\n", review.Describe(verdict, p.letters))
		}
	}
	_, err = fmt.Fprintln(out)
	return err
}

func (p *reviewPrinter) json(w io.Writer, record *saves.Record) error {
	r, err := review.Complete(p.command.Context(), record.Game, p.options)
	if err != nil {
		return err
	}
	p.games++
	encoder := json.NewEncoder(w)
	for _, turn := range r.TurnReports(record.Game, p.games, p.letters) {
		if err := encoder.Encode(turn); err != nil {
			return err
		}
	}
	return nil
}

func (p *reviewPrinter) pgn(w io.Writer, record *saves.Record) error {
	r, err := review.Complete(p.command.Context(), record.Game, p.options)
	if err != nil {
		return err
	}
	return saves.Export(w, r.Annotate(record, p.letters), p.letters)
}
