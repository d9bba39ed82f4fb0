package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"errant/ai"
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
		Long: `Review judges every turn of FILE's games. For each inaccuracy (?!), mistake (?)
and blunder (??) it gives the reason, the refutation and a better turn, and at
the end each side's accuracy. FILE may be - for standard input.

A Ghostrider game must be over, and each turn is judged by what its player knew.
A review is the same on any machine, and is kept for the next time.`,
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
			printer := &reviewPrinter{command: command, options: review.Options{Dir: profile.Load().ReviewsDir, Nodes: nodes, Player: rules.Public}, letters: printedLetters(options)}
			each := printer.words
			if asJSON {
				each = printer.json
			} else if asPGN {
				each = printer.pgn
			}
			games := refusing(readGames(command, args[0], options), stillSecret)
			return printGames(command, unratingRunningGames(command, games), each)
		},
	}
	reading.add(command)
	command.Flags().IntVar(&nodes, "nodes", 0, "search this many positions for each turn")
	command.Flags().BoolVar(&asJSON, "json", false, "print a JSON object for each turn")
	command.Flags().BoolVar(&asPGN, "pgn", false, "print the game with glyphs, comments and variations")
	command.MarkFlagsMutuallyExclusive("json", "pgn")
	return command
}

func stillSecret(record *saves.Record) error {
	if record.HasSecrets() {
		return review.ErrSecret
	}
	return nil
}

type reviewPrinter struct {
	command *cobra.Command
	options review.Options
	letters rules.Letters
	games   int // printed as JSON so far
}

// each reviews a game, and tells of each verdict as soon as it has those before it.
func (p *reviewPrinter) each(record *saves.Record, tell func(review.Verdict)) (*review.Review, error) {
	r, err := review.New(record.Game, p.options)
	if err != nil {
		return nil, err
	}
	for verdict := range r.InOrder(p.command.Context()) {
		tell(verdict)
	}
	return r, p.command.Context().Err()
}

// words prints whole sentences with no layout, to be read or heard as they come.
func (p *reviewPrinter) words(_ io.Writer, record *saves.Record) error {
	out := p.command.OutOrStdout()
	line := func(turns []string) string { return strings.Join(turns, " ") }
	fmt.Fprintf(out, "%s. %s.\n", record.Game.Variant().Title(), record.Game.Outcome())
	r, err := p.each(record, func(v review.Verdict) {
		if v.Grade() == ai.Sound {
			return
		}
		fmt.Fprintf(out, "\n%s %s\n", review.Label(v, p.letters), review.Judgement(v))
		if turns := review.Refutation(v, p.letters); len(turns) > 0 {
			fmt.Fprintf(out, "%s: %s\n", strings.TrimSuffix("Refutation, "+review.Supposing(v), ", "), line(turns))
		}
		better := rules.ScreenNotation(v.Before.Notation(v.Best, p.letters))
		if turns := review.BestLine(v, p.letters); len(turns) > 1 {
			better += ", and then " + line(turns[1:])
		}
		fmt.Fprintf(out, "Better was %s. %s's chances fall from %.0f%% to %.0f%%.\n", better, v.By().Title(), 100*v.BestChances, 100*v.Chances)
	})
	if err != nil {
		return err
	}
	summary := strings.TrimSpace(r.Summary(rules.White) + "\n" + r.Summary(rules.Black))
	_, err = fmt.Fprintf(out, "\n%s\n\n", cmp.Or(summary, "No turn was played."))
	return err
}

// reviewedTurn is a line of review --json.
type reviewedTurn struct {
	Game        int      `json:"game"`
	Move        int      `json:"move"`
	Side        string   `json:"side"`
	Played      string   `json:"played"`
	Best        string   `json:"best"`
	Mark        string   `json:"mark"`
	Chances     float64  `json:"chances"`
	BestChances float64  `json:"best_chances"`
	Accuracy    float64  `json:"accuracy"`
	Reason      string   `json:"reason,omitempty"`
	Refutation  []string `json:"refutation,omitzero"`
	BestLine    []string `json:"best_line,omitzero"`
	Placement   []string `json:"placement,omitempty"`
}

func (p *reviewPrinter) json(w io.Writer, record *saves.Record) error {
	encoder := json.NewEncoder(w)
	round := func(share float64) float64 { return math.Round(1000*share) / 1000 }
	r, err := p.each(record, func(review.Verdict) {})
	if err != nil {
		return err
	}
	p.games++
	for _, v := range r.Verdicts() {
		accuracy, _ := r.Accuracy(v.By())
		turn := reviewedTurn{
			Game: p.games, Accuracy: math.Round(accuracy),
			Move: v.Before.MoveNumber(), Side: v.By().String(), Mark: v.Grade().Mark(),
			Played: review.AsRecorded(record.Game, v.Index, p.letters), Best: v.Before.Notation(v.Best, p.letters),
			Chances: round(v.Chances), BestChances: round(v.BestChances),
		}
		if v.Best == v.Played {
			turn.Best = turn.Played
		}
		if v.Grade() != ai.Sound {
			turn.Reason, turn.Placement = v.Reason, strings.Fields(v.Placement.String())
			turn.Refutation, turn.BestLine = review.Refutation(v, p.letters), review.BestLine(v, p.letters)
		}
		if err := encoder.Encode(turn); err != nil {
			return err
		}
	}
	return nil
}

func (p *reviewPrinter) pgn(w io.Writer, record *saves.Record) error {
	r, err := p.each(record, func(review.Verdict) {})
	if err != nil {
		return err
	}
	return saves.Export(w, r.Annotate(record, p.letters), p.letters)
}
