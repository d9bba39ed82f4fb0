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
	// maxPlacements is how many placements of the ghosts are searched for a reason.
	maxPlacements = 3
	// maxLineTurns is the longest that a line is extended to.
	maxLineTurns = 24
	// shownTurns is how much is shown of a line that proves no claim.
	shownTurns = 4
)

// An effort says how much work goes into extending a line.
type effort struct {
	minTurns       int // The line goes on past these through captures and checks, and to a mate.
	turnsPerSearch int // how much of each search's line is used, before the next search
	nodesDivisor   int // each search has the judge's nodes divided by this
}

var (
	// quickEffort takes each search's line as it is.
	quickEffort = effort{minTurns: 8, turnsPerSearch: maxLineTurns, nodesDivisor: 6}
	// deepEffort is for a loss that lies deeper. The far end of a search's line is
	// hardly searched, so each pair of turns gets a search of its own.
	deepEffort = effort{minTurns: 16, turnsPerSearch: 2, nodesDivisor: 4}
)

// A reason is what is wrong with a turn, and the two lines to show for it.
type reason struct {
	explain.Claim
	played []rules.Action // the turn and its refutation
	best   []rules.Action
}

func (r reason) isConcrete() bool { return r.Kind != explain.Positional }

// isGeneral reports whether the claim is concrete, and holds in at least half the
// placements of the ghosts.
func (r reason) isGeneral() bool { return r.isConcrete() && 2*r.Ghosts.Some >= r.Ghosts.All }

// findReason tries the costliest placements in turn. It returns the first general
// reason, or else the first concrete one, or else the first of all.
func (j *Judge) findReason(ctx context.Context, c comparison, e effort) reason {
	chosen := reason{played: c.played.turns[:1], best: c.best.turns[:1]}
	for i, placement := range firstN(c.placements, maxPlacements) {
		r := j.reasonIn(ctx, c, placement, e)
		if r.isGeneral() {
			return r
		}
		if i == 0 || r.isConcrete() && !chosen.isConcrete() {
			chosen = r
		}
	}
	return chosen
}

// reasonIn finds the reason in one placement of the enemy's ghosts.
func (j *Judge) reasonIn(ctx context.Context, c comparison, placement rules.Squares, e effort) reason {
	bad, badEnd := j.extend(ctx, c.before, placement, c.played, e)
	good, goodEnd := j.extend(ctx, c.before, placement, c.best, e)
	claim := explain.FindClaim(ctx, explain.Mistake{
		Before:      c.before,
		Placement:   placement,
		Played:      lineToExplain(bad, c.played),
		Better:      lineToExplain(good, c.best),
		MinMaterial: minMaterial(max(good.score-bad.score, c.best.score-c.played.score)),
	})
	r := reason{Claim: claim, played: firstN(bad.turns, 1+shownTurns), best: firstN(good.turns, shownTurns)}
	switch {
	case !r.isConcrete():
		r.Aspect = worstAspect(badEnd, goodEnd, c.before.Turn())
	case r.Missed:
		r.best = r.Line
	default:
		r.played = r.Line
	}
	return r
}

// minMaterial is the least material, in pawns, that may be given as the reason for
// a fall in the score. A pawn is no reason for a fall of a rook's worth.
func minMaterial(fall search.Score) int {
	const fallPerPawn, maxPawns = 400, 3
	return min(1+max(int(fall), 0)/fallPerPawn, maxPawns)
}

// lineToExplain converts an extended line. It counts as drawn only if the original
// line was too, since a draw in one placement says nothing of a Ghostrider turn's worth.
func lineToExplain(extended, original line) explain.Line {
	return explain.Line{Turns: extended.turns, Mate: extended.score.MateIn(), Drawn: extended.score == 0 && original.score == 0}
}

// extend lengthens a line until its result is plain to see, since a search's line is
// cut short by its table and by captures. It also returns the line's last quiet
// position with the player to move, or nil.
//
// In Ghostrider the given line is one turn with its average score. The extended line
// has the score in the given placement.
func (j *Judge) extend(ctx context.Context, before *rules.View, placement rules.Squares, l line, e effort) (line, *board.Position) {
	game, err := explain.StartGame(before, placement)
	if err != nil {
		return l, nil
	}
	player := before.Turn()
	hidden := before.Variant().Hidden()
	needsScore := hidden
	history := before.Positions()
	extended := line{score: l.score}
	var quiet *board.Position

	planned := firstN(l.turns, 1+e.turnsPerSearch)
	for len(planned) > 0 {
		played := explain.PlayTurn(game, planned[0])
		if !played {
			break
		}
		extended.turns = append(extended.turns, planned[0])
		planned = planned[1:]
		if needsScore && game.Outcome().Result == rules.WinFor(player) {
			extended.score = search.Mate - 1
		}
		position, ok := convert.TruePosition(game)
		if !ok || game.Outcome().Over() {
			break
		}
		history = append(history, position)
		if position.Turn() == player && (quiet == nil || endsQuietly(history)) {
			quiet = &position
		}
		if e.isLongEnough(extended, history) {
			break
		}
		if len(planned) == 0 {
			replies := j.searchReplies(ctx, history, search.Limits{Nodes: j.nodes() / e.nodesDivisor})
			planned = firstN(replies.turns, e.turnsPerSearch)
			if needsScore {
				extended.score = replies.score
				needsScore = false
			}
		}
		if hidden && len(planned) > 0 {
			planned = j.adaptToGhostrider(ctx, game, planned)
		}
	}
	if len(extended.turns) == 0 {
		extended.turns = l.turns[:1]
	}
	return extended, quiet
}

// isLongEnough reports whether a line, whose positions end a history, needs no more turns.
func (e effort) isLongEnough(l line, history []board.Position) bool {
	if len(l.turns) >= maxLineTurns {
		return true
	}
	return len(l.turns) >= e.minTurns && !l.score.IsMate() && endsQuietly(history)
}

func firstN[T any](list []T, n int) []T { return list[:min(len(list), n)] }

// endsQuietly reports whether a history's last turn neither took a piece nor gave check.
func endsQuietly(history []board.Position) bool {
	if len(history) < 2 {
		return false
	}
	before, now := &history[len(history)-2], &history[len(history)-1]
	return !now.InCheck() && before.Occupied().Count() == now.Occupied().Count()
}

// adaptToGhostrider turns the first move of an orthodox line into a Ghostrider action.
// If that cannot be played, as when it ignores a check through a ghost, the line
// becomes the best single action that can.
func (j *Judge) adaptToGhostrider(ctx context.Context, game *rules.Game, planned []rules.Action) []rules.Action {
	planned[0] = ghostriderAction(game, planned[0].Move)
	playable := explain.PlayTurn(game.Prefix(game.Len()), planned[0])
	if playable {
		return planned
	}
	return j.bestPlayable(ctx, game)
}

// bestPlayable returns a line of the best Ghostrider action that is not refused, by a
// shallow search, or nil if there is none.
func (j *Judge) bestPlayable(ctx context.Context, game *rules.Game) (best []rules.Action) {
	var bestScore search.Score
	for _, choice := range game.View(rules.SeatOf(game.ToAct())).Choices() {
		tried := game.Prefix(game.Len())
		played := explain.PlayTurn(tried, choice)
		position, ok := convert.TruePosition(tried)
		if !played || !ok {
			continue
		}
		score := j.searchReplies(ctx, []board.Position{position}, search.Limits{Depth: 2}).score
		if best == nil || score > bestScore {
			best = []rules.Action{choice}
			bestScore = score
		}
	}
	return best
}

// ghostriderAction returns the action that makes an orthodox move, with the reveals
// and the claim that it needs.
func ghostriderAction(game *rules.Game, move rules.Move) rules.Action {
	if move.Promotion == rules.Knight {
		move.Promotion = rules.Ghost
	}
	view := game.View(rules.SeatOf(game.ToAct()))
	action := rules.Action{Move: move}
	choices := view.Choices()
	if i := slices.IndexFunc(choices, func(choice rules.Action) bool { return choice.Move == move }); i >= 0 {
		action = choices[i]
	}
	truth := game.Truth()
	enemy := game.ToAct().Other()
	hiddenGhosts := truth.Ghosts[enemy] &^ truth.Revealed[enemy]
	if view.At(move.From).Role == rules.Ghost && hiddenGhosts.Has(move.To) {
		action.Claim = true
	}
	return action
}
