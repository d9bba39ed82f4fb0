package raider

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"errant/rules"
)

// A Defender is the player under test.
type Defender interface {
	// NewGame prepares for a game. The first call of Act may come in the middle of it.
	NewGame(seed uint64) error
	// Act answers for the side that must act, from that side's view alone.
	Act(ctx context.Context, g *rules.Game) (rules.Action, error)
}

// A Tester tries plans against one defender.
type Tester struct {
	Defender Defender
	// Name tells this defender and its settings from others in the same Answers.
	Name    string
	Answers *Answers
	// Asked counts the actions that the defender has had to think about.
	Asked int
}

// Try plays one trial, in which the defender thinks about every action of its own.
func (t *Tester) Try(ctx context.Context, plan Plan, seed uint64) (Outcome, error) {
	return t.try(ctx, plan, seed, fmt.Sprintln(t.Name, seed, plan))
}

// try plays one trial, with the answers that are already known under a label.
func (t *Tester) try(ctx context.Context, plan Plan, seed uint64, label string) (Outcome, error) {
	started := false
	outcome, err := runTrial(plan, func(g *rules.Game) (rules.Action, error) {
		view := g.View(rules.SeatOf(g.ToAct()))
		key := answerKey(label, view)
		if text, known := t.Answers.byKey[key]; known {
			return view.Parse(text, rules.EngineLetters)
		}
		if !started {
			started = true
			if err := t.Defender.NewGame(seed); err != nil {
				return rules.Action{}, err
			}
		}
		t.Asked++
		action, err := t.Defender.Act(ctx, g)
		if err != nil {
			return action, err
		}
		if ctx.Err() != nil { // A search that was cut short must not count.
			return action, ctx.Err()
		}
		return action, t.Answers.add(key, view.Notation(action, rules.EngineLetters))
	})
	if err != nil {
		return outcome, fmt.Errorf("%v, seed %d: %w", plan, seed, err)
	}
	return outcome, nil
}

// Measure tries a plan with so many seeds in a row. After an error it returns the trials so far.
func (t *Tester) Measure(ctx context.Context, plan Plan, firstSeed uint64, trials int) (Record, error) {
	record := Record{Plan: plan}
	for i := range trials {
		outcome, err := t.Try(ctx, plan, firstSeed+uint64(i))
		if err != nil {
			return record, err
		}
		record.add(outcome)
	}
	return record, nil
}

// Screen finds the plans that pay most, by successive halving. All plans get the first
// trials. Each later round keeps an eighth of them and doubles their trials, until no more
// than finalists remain. The plans share answers, so a record here is cheap, and since
// it was selected it is also too good: measure the finalists on other seeds.
func (t *Tester) Screen(ctx context.Context, plans []Plan, firstSeed uint64, firstTrials, finalists int) ([]Record, error) {
	const reduction = 8
	records := make([]Record, len(plans))
	for i, plan := range plans {
		records[i].Plan = plan
	}
	for trials := max(firstTrials, 1); len(records) > finalists; trials *= 2 {
		for i := range records {
			record := &records[i]
			for record.Trials < trials {
				seed := firstSeed + uint64(record.Trials)
				outcome, err := t.try(ctx, record.Plan, seed, fmt.Sprintln(t.Name, seed))
				if err != nil {
					return nil, err
				}
				record.add(outcome)
			}
		}
		records = best(records, max(len(records)/reduction, finalists))
	}
	return records, nil
}

// best returns count records: by turns, the best remaining by queens and by material.
func best(records []Record, count int) (chosen []Record) {
	byQueens := func(a, b Record) int {
		return cmp.Or(cmp.Compare(b.Queens, a.Queens), cmp.Compare(b.material, a.material), cmp.Compare(len(a.Plan.Steps), len(b.Plan.Steps)))
	}
	byMaterial := func(a, b Record) int { return cmp.Or(cmp.Compare(b.material, a.material), byQueens(a, b)) }
	rankings := [][]Record{
		slices.SortedStableFunc(slices.Values(records), byQueens),
		slices.SortedStableFunc(slices.Values(records), byMaterial),
	}
	taken := map[string]bool{}
	for place := range records {
		for _, ranking := range rankings {
			name := ranking[place].Plan.String()
			if !taken[name] && len(chosen) < count {
				taken[name] = true
				chosen = append(chosen, ranking[place])
			}
		}
	}
	return chosen
}

// A Record is the total of a plan's trials.
type Record struct {
	Plan           Plan
	Trials, Queens int
	trades         int
	material       int
	squares        int // the sum of the squares of each trial's material
}

func (r *Record) add(o Outcome) {
	r.Trials++
	r.material += o.Material
	r.squares += o.Material * o.Material
	if o.WonQueen {
		r.Queens++
	}
	if o.TradedQueens {
		r.trades++
	}
}

// QueenShare returns the share of the trials that won the queen.
func (r Record) QueenShare() float64 { return float64(r.Queens) / float64(r.Trials) }

func (r Record) String() string { return r.Plan.String() + ": " + r.Figures() }

// Figures gives the share of queens with its Wilson interval, which holds near 0 and 100%
// too, and the mean material with its margin. Both are of two standard errors.
func (r Record) Figures() string {
	if r.Trials == 0 {
		return "no trials"
	}
	const z = 2
	n := float64(r.Trials)
	share := r.QueenShare()
	centre := (share + z*z/(2*n)) / (1 + z*z/n)
	halfWidth := z * math.Sqrt(share*(1-share)/n+z*z/(4*n*n)) / (1 + z*z/n)
	mean := float64(r.material) / n
	variance := max(float64(r.squares)/n-mean*mean, 0)
	return fmt.Sprintf("wins the queen in %d of %d, %.0f%% (%.0f to %.0f); trades queens in %d; material %+.1f ± %.1f",
		r.Queens, r.Trials, 100*share, 100*max(centre-halfWidth, 0), 100*(centre+halfWidth), r.trades, mean, z*math.Sqrt(variance/n))
}
