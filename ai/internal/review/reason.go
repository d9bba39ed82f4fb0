package review

import (
	"context"
	"slices"

	"errant/ai/internal/search"
	"errant/internal/game/board"
	"errant/internal/proof/convert"
	"errant/internal/proof/explain"
	"errant/rules"
)

const (
	// mostPlacements is how many placements are searched for a reason.
	mostPlacements = 3
	// A line is played out to at least shortLine turns, and a mate to longLine.
	// One that proves no claim is shown to shownLine.
	shortLine, longLine, shownLine = 8, 24, 4
)

// explain returns what is wrong with a turn, the turn with its refutation, and the best line.
func (j *Judge) explain(ctx context.Context, c comparison) (claim explain.Claim, played, best []rules.Action) {
	claim, played, best = explain.Claim{}, c.played.turns[:1], c.best.turns[:1]
	for i, placement := range c.costly[:min(len(c.costly), mostPlacements)] {
		bad, badEnd := j.playOut(ctx, c.before, placement, c.played)
		good, goodEnd := j.playOut(ctx, c.before, placement, c.best)
		found := explain.Turn(ctx, explain.Case{
			Before: c.before, Placement: placement,
			Played: bad.forExplaining(c.played), Better: good.forExplaining(c.best), Least: leastMaterial(good.score - bad.score),
		})
		if i > 0 && found.Kind == explain.Positional {
			continue
		}
		claim, played, best = found, bad.turns[:min(len(bad.turns), 1+shownLine)], good.turns[:min(len(good.turns), shownLine)]
		switch {
		case claim.Kind == explain.Positional:
			claim.Aspect = worstAspect(badEnd, goodEnd, c.before.Turn())
		case claim.Missed:
			return claim, played, claim.Line
		default:
			return claim, claim.Line, best
		}
	}
	return claim, played, best
}

// leastMaterial is the least, in pawns, that may stand as the reason for a fall
// in the score. A pawn is no reason for a fall of a rook's worth.
func leastMaterial(fall search.Score) int {
	const pawnExplains, most = 400, 3
	return min(1+max(int(fall), 0)/pawnExplains, most)
}

// forExplaining takes the line that l was played out from, since a draw in one
// placement says nothing of an attempt's worth.
func (l line) forExplaining(from line) explain.Line {
	return explain.Line{Turns: l.turns, Mate: l.score.MateIn(), Drawn: l.score == 0 && from.score == 0}
}

// playOut lengthens a line until it shows what it comes to, and returns its last
// quiet position, if any. A search's line is cut short by its table, and by
// captures. In Ghostrider the line so far is one attempt with its average score,
// which gives way to that in the placement.
func (j *Judge) playOut(ctx context.Context, before *rules.View, placement rules.Squares, l line) (line, *board.Position) {
	game, err := explain.Begin(before, placement)
	if err != nil {
		return l, nil
	}
	out, scored := line{score: l.score}, !before.Variant().Hidden()
	history := convert.Positions(before.Positions())
	var quiet *board.Position
	for next := l.turns; len(next) > 0 && explain.Play(game, next[0]); {
		out.turns, next = append(out.turns, next[0]), next[1:]
		position, ok := convert.Truth(game)
		if !scored && game.Outcome().Result == rules.WinFor(before.Turn()) {
			out.score = search.Mate - 1
		}
		if !ok || game.Outcome().Over() || len(out.turns) >= longLine || len(out.turns) >= shortLine && !out.score.IsMate() {
			break
		}
		if history = append(history, position); position.Turn() == before.Turn() && (quiet == nil || isQuiet(&position, history)) {
			quiet = &position
		}
		if len(next) == 0 {
			rest := j.after(ctx, history, search.Limits{Nodes: j.nodes() / 6})
			if next = rest.turns; !scored {
				out.score, scored = rest.score, true
			}
		}
		if len(next) > 0 && before.Variant().Hidden() {
			if next[0] = attempt(game, next[0].Move); !explain.Play(game.Prefix(game.Len()), next[0]) {
				next = j.bestAttempt(ctx, game)
			}
		}
	}
	if len(out.turns) == 0 {
		out.turns = l.turns[:1]
	}
	return out, quiet
}

// isQuiet reports whether the latest turn neither took a piece nor gave check.
func isQuiet(now *board.Position, history []board.Position) bool {
	return !now.InCheck() && len(history) > 1 && history[len(history)-2].Occupied().Count() == now.Occupied().Count()
}

// bestAttempt returns a line of one Ghostrider move that stands, if any does. It
// is for where the orthodox move will not do, as in a check through a ghost.
func (j *Judge) bestAttempt(ctx context.Context, game *rules.Game) (turns []rules.Action) {
	var best search.Score
	for _, choice := range game.View(rules.SeatOf(game.ToAct())).Choices() {
		tried := game.Prefix(game.Len())
		stands := explain.Play(tried, choice)
		if position, ok := convert.Truth(tried); stands && ok {
			if score := j.after(ctx, []board.Position{position}, search.Limits{Depth: 2}).score; turns == nil || score > best {
				turns, best = []rules.Action{choice}, score
			}
		}
	}
	return turns
}

// attempt returns the Ghostrider action that makes an orthodox move.
func attempt(game *rules.Game, move rules.Move) rules.Action {
	if move.Promotion == rules.Knight {
		move.Promotion = rules.Ghost
	}
	view, truth, enemy := game.View(rules.SeatOf(game.ToAct())), game.Truth(), game.ToAct().Other()
	action, choices := rules.Action{Move: move}, view.Choices()
	if i := slices.IndexFunc(choices, func(choice rules.Action) bool { return choice.Move == move }); i >= 0 {
		action = choices[i] // with the reveals that it needs
	}
	if view.At(move.From).Role == rules.Ghost && (truth.Ghosts[enemy] &^ truth.Revealed[enemy]).Has(move.To) {
		action.Claim = true
	}
	return action
}
