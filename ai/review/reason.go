package review

import (
	"context"
	"slices"

	"errant/ai/convert"
	"errant/ai/explain"
	"errant/ai/search"
	"errant/rules"
	"errant/rules/board"
)

const (
	// mostPlacements is how many placements are searched for a reason.
	mostPlacements = 3
	// No line is longer than longestLine, and one that proves no claim is shown to shownLine.
	longestLine, shownLine = 24, 4
)

// An effort says how a line is played out.
type effort struct {
	turns   int // at least; it goes on through captures and checks, and to a mate
	trusted int // turns of each search's line, before the next search
	share   int // each search has this fraction of the judge's nodes
}

var (
	// A glance takes the search's line as it is.
	glance = effort{turns: 8, trusted: longestLine, share: 6}
	// A pursuit is for a loss that lies deeper. The far end of a search's line
	// is hardly searched, so each pair of turns gets a search of its own.
	pursuit = effort{turns: 16, trusted: 2, share: 4}
)

// A reason is what is wrong with a turn, the turn with its refutation, and the best line.
type reason struct {
	explain.Claim
	played, best []rules.Action
}

func (r reason) concrete() bool { return r.Kind != explain.Positional }

// general reports whether a claim is concrete, and needs no unusual placement of the ghosts.
func (r reason) general() bool { return r.concrete() && 2*r.Ghosts.Some >= r.Ghosts.All }

// explain finds a reason in the costliest placement that has one, unless another's is more general.
func (j *Judge) explain(ctx context.Context, c comparison, e effort) reason {
	chosen := reason{played: c.played.turns[:1], best: c.best.turns[:1]}
	for i, placement := range c.costly[:min(len(c.costly), mostPlacements)] {
		r := j.explainIn(ctx, c, placement, e)
		if r.general() {
			return r
		}
		if i == 0 || r.concrete() && !chosen.concrete() {
			chosen = r
		}
	}
	return chosen
}

func (j *Judge) explainIn(ctx context.Context, c comparison, placement rules.Squares, e effort) reason {
	bad, badEnd := j.playOut(ctx, c.before, placement, c.played, e)
	good, goodEnd := j.playOut(ctx, c.before, placement, c.best, e)
	r := reason{played: bad.turns[:min(len(bad.turns), 1+shownLine)], best: good.turns[:min(len(good.turns), shownLine)]}
	r.Claim = explain.FindClaim(ctx, explain.Mistake{
		Before: c.before, Placement: placement, Played: bad.forExplaining(c.played), Better: good.forExplaining(c.best),
		MinMaterial: leastMaterial(max(good.score-bad.score, c.best.score-c.played.score)),
	})
	switch {
	case !r.concrete():
		r.Aspect = worstAspect(badEnd, goodEnd, c.before.Turn())
	case r.Missed:
		r.best = r.Line
	default:
		r.played = r.Line
	}
	return r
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
func (j *Judge) playOut(ctx context.Context, before *rules.View, placement rules.Squares, l line, e effort) (line, *board.Position) {
	game, err := explain.StartGame(before, placement)
	if err != nil {
		return l, nil
	}
	out, scored := line{score: l.score}, !before.Variant().Hidden()
	history := before.Positions()
	var quiet *board.Position
	for next := e.trust(l, 1); len(next) > 0 && explain.PlayTurn(game, next[0]); {
		out.turns, next = append(out.turns, next[0]), next[1:]
		position, ok := convert.TruePosition(game)
		if !scored && game.Outcome().Result == rules.WinFor(before.Turn()) {
			out.score = search.Mate - 1
		}
		if !ok || game.Outcome().Over() {
			break
		}
		history = append(history, position)
		if position.Turn() == before.Turn() && (quiet == nil || isQuiet(history)) {
			quiet = &position
		}
		if len(out.turns) >= longestLine || len(out.turns) >= e.turns && !out.score.IsMate() && isQuiet(history) {
			break
		}
		if len(next) == 0 {
			rest := j.after(ctx, history, search.Limits{Nodes: j.nodes() / e.share})
			if next = e.trust(rest, 0); !scored {
				out.score, scored = rest.score, true
			}
		}
		if len(next) > 0 && before.Variant().Hidden() {
			if next[0] = attempt(game, next[0].Move); !explain.PlayTurn(game.Prefix(game.Len()), next[0]) {
				next = j.bestAttempt(ctx, game)
			}
		}
	}
	if len(out.turns) == 0 {
		out.turns = l.turns[:1]
	}
	return out, quiet
}

// trust returns as much of a line as is to be followed, after some turns that are given.
func (e effort) trust(l line, given int) []rules.Action {
	return l.turns[:min(len(l.turns), given+e.trusted)]
}

// isQuiet reports whether the latest turn neither took a piece nor gave check.
func isQuiet(history []board.Position) bool {
	now := &history[len(history)-1]
	return !now.InCheck() && len(history) > 1 && history[len(history)-2].Occupied().Count() == now.Occupied().Count()
}

// bestAttempt returns a line of one Ghostrider move that stands, if any does. It
// is for where the orthodox move will not do, as in a check through a ghost.
func (j *Judge) bestAttempt(ctx context.Context, game *rules.Game) (turns []rules.Action) {
	var best search.Score
	for _, choice := range game.View(rules.SeatOf(game.ToAct())).Choices() {
		tried := game.Prefix(game.Len())
		stands := explain.PlayTurn(tried, choice)
		if position, ok := convert.TruePosition(tried); stands && ok {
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
