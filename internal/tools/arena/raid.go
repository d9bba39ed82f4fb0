package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"

	"errant/ai/raids"
	"errant/ai/search"
	"errant/internal/tools/arena/raider"
	"errant/rules"
)

// A raid is a run of the raider against one player.
type raid struct {
	conditions
	name         string   // of the player, as on the command line
	plans        []string // if any are given, there is no screening
	maxMoves     int
	maxPauses    int
	screenNodes  int
	screenTrials int
	finalists    int
	trials       int
	paidBefore   int // how often a plan must have paid before it is measured again; 0 for no such measure
	seed         uint64
	resultsPath  string
	timeLimit    time.Duration
	answers      *raider.Answers
}

// Each use of a seed has a range of its own, so that no plan is measured on the seeds that chose it.
const (
	screeningSeeds = iota << 24
	measuringSeeds
	teachingSeeds
)

func newRaidCommand() *cobra.Command {
	r := raid{conditions: conditions{variant: rules.Ghostrider}}
	cmd := &cobra.Command{
		Use:   "raid PLAYER",
		Short: "Find the ghost's raids that pay most against a player, and measure them",
		Example: "  arena raid level:8 --results raids.jsonl --for 5m\n" +
			"  arena raid level:3 --plan 'white g1f3 f3e5 wait e5c6 c6d8'",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			r.name = args[0]
			err := r.run(cmd.Context(), cmd.OutOrStdout())
			if errors.Is(err, context.DeadlineExceeded) {
				fmt.Fprintln(cmd.OutOrStdout(), "out of time; with --results, the same command goes on from here")
				return nil
			}
			return err
		},
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&r.plans, "plan", nil, "measure this plan, and look for no other; may be repeated")
	flags.IntVar(&r.maxMoves, "moves", 5, "most ghost moves in a route, the capture included")
	flags.IntVar(&r.maxPauses, "pauses", 1, "most waiting moves and decoys in a plan")
	flags.IntVar(&r.screenNodes, "screen-nodes", 3000, "nodes a move for level 8 while the plans are screened")
	flags.IntVar(&r.screenTrials, "screen-trials", 3, "trials that every plan gets in the first round of screening")
	flags.IntVar(&r.finalists, "finalists", 4, "plans to measure after screening")
	flags.IntVar(&r.trials, "trials", 40, "trials on fresh seeds for each plan that is measured")
	flags.IntVar(&r.paidBefore, "remember", 0, "measure each plan again, once it has paid this often against a player who remembers that")
	flags.Uint64Var(&r.seed, "seed", 1, "seed for the player")
	r.addLimitFlags(cmd)
	flags.StringVar(&r.resultsPath, "results", "", "file to save the player's actions in; those already in it are not asked for again")
	flags.DurationVar(&r.timeLimit, "for", 0, "stop after this long")
	return cmd
}

func (r *raid) run(ctx context.Context, out io.Writer) error {
	if r.finalists < 1 {
		return errors.New("--finalists must be at least 1")
	}
	if r.timeLimit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, r.timeLimit)
		defer cancel()
	}
	r.answers = raider.NewAnswers()
	if r.resultsPath != "" {
		file, err := os.OpenFile(r.resultsPath, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o644)
		if err != nil {
			return err
		}
		defer file.Close()
		r.answers, err = raider.OpenAnswers(file)
		if err != nil {
			return fmt.Errorf("%s: %w", r.resultsPath, err)
		}
	}
	plans, err := r.choosePlans(ctx, out)
	if err != nil {
		return err
	}
	return r.measure(ctx, plans, out)
}

// choosePlans returns the plans on the command line, or else those that screening finds.
func (r *raid) choosePlans(ctx context.Context, out io.Writer) (plans []raider.Plan, err error) {
	for _, text := range r.plans {
		plan, err := raider.ParsePlan(text)
		if err != nil {
			return nil, err
		}
		plans = append(plans, plan)
	}
	if plans != nil {
		return plans, nil
	}
	cheap := conditions{variant: r.variant, nodes: r.screenNodes}
	p, err := newPlayer(r.name, cheap)
	if err != nil {
		return nil, err
	}
	defer closePlayer(p)
	tester := r.newTester(p, cheap)
	all := raider.Plans(r.maxMoves, r.maxPauses)
	records, err := tester.Screen(ctx, all, r.seed<<32+screeningSeeds, r.screenTrials, r.finalists)
	if err != nil {
		return nil, err
	}
	fmt.Fprintf(out, "screened %d plans with %d new actions of %s\n", len(all), tester.Asked, tester.Name)
	for _, record := range records {
		plans = append(plans, record.Plan)
	}
	return plans, nil
}

// measure prints the record of each plan.
func (r *raid) measure(ctx context.Context, plans []raider.Plan, out io.Writer) error {
	p, err := newPlayer(r.name, r.conditions)
	if err != nil {
		return err
	}
	defer closePlayer(p)
	tester := r.newTester(p, r.conditions)
	fmt.Fprintf(out, "against %s, seed %d:\n", tester.Name, r.seed)
	for _, plan := range plans {
		record, err := tester.Measure(ctx, plan, r.seed<<32+measuringSeeds, r.trials)
		fmt.Fprintln(out, record)
		if err == nil && r.paidBefore > 0 {
			err = r.measureRemembered(ctx, plan, out)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// measureRemembered plays a plan against a player who remembers each game in which it paid,
// and prints its record from when it has paid often enough.
func (r *raid) measureRemembered(ctx context.Context, plan raider.Plan, out io.Writer) error {
	const maxTries = 200
	p, err := newPlayer(r.name, r.conditions)
	if err != nil {
		return err
	}
	defer closePlayer(p)
	opponent, canRemember := p.(*opponentPlayer)
	if !canRemember {
		return errors.New("only a level or an opponent can remember")
	}
	tester := r.newTester(p, r.conditions)
	name := tester.Name
	timesPaid := 0
	for try := uint64(0); timesPaid < r.paidBefore; try++ {
		if try == maxTries {
			fmt.Fprintf(out, "  it paid only %d times in %d games\n", timesPaid, maxTries)
			return nil
		}
		outcome, err := tester.Try(ctx, plan, r.seed<<32+teachingSeeds+try)
		if err != nil {
			return err
		}
		routes, err := paidRoutes(outcome.Game, plan.Side)
		if err != nil {
			return err
		}
		for _, route := range routes {
			opponent.memory.Add(plan.Side, route)
			timesPaid++
		}
		tester.Name = fmt.Sprint(name, opponent.memory) // Its saved answers hold only with the same memory.
	}
	record, err := tester.Measure(ctx, plan, r.seed<<32+measuringSeeds, r.trials)
	fmt.Fprintf(out, "  after it has paid %d times: %s\n", timesPaid, record.Figures())
	return err
}

// paidRoutes ends a trial's game, and returns what the computer would remember of it.
func paidRoutes(g *rules.Game, raiding rules.Color) ([]raids.Route, error) {
	if !g.Outcome().Over() {
		if err := g.Conclude(rules.Outcome{Result: rules.WinFor(raiding), Reason: rules.Resignation}); err != nil {
			return nil, err
		}
	}
	return raids.Paid(g, raiding), nil
}

func (r *raid) newTester(p player, c conditions) *raider.Tester {
	return &raider.Tester{Defender: defender{p}, Name: r.name + ", " + c.limitText(), Answers: r.answers}
}

// A defender is a player as the raider sees one.
type defender struct{ player }

func (d defender) Act(ctx context.Context, g *rules.Game) (rules.Action, error) {
	answer, err := d.player.Act(ctx, g, search.Clock{})
	return answer.action, err
}
