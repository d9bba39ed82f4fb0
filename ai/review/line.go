package review

import (
	"context"

	"errant/ai/convert"
	"errant/ai/explain"
	"errant/ai/search"
	"errant/rules"
	"errant/rules/board"
)

// maxLineTurns is the longest that a line is extended to.
const maxLineTurns = 24

// An effort says how much work goes into the lines for a reason.
type effort struct {
	minTurns        int  // The line goes on past these through captures and checks, and to a mate.
	turnsPerSearch  int  // how much of each search's line is used, before the next search
	nodesDivisor    int  // each search has the judge's nodes divided by this
	placements      int  // how many of the costliest are tried, in Ghostrider
	acceptsUnproved bool // A gain of material may rest on the search alone.
	acceptsChecks   bool // A series of checks may be the reason.
}

var (
	// quickEffort takes each search's line as it is.
	quickEffort = effort{minTurns: 8, turnsPerSearch: maxLineTurns, nodesDivisor: 4, placements: 4}
	// carefulEffort is for a line that showed nothing. The far end of a search's line is
	// hardly searched, so each pair of turns gets a search of its own.
	carefulEffort = effort{minTurns: 10, turnsPerSearch: 2, nodesDivisor: 4, placements: 2}
	// lastEffort is for a blunder that still has no reason. It is rare, so it can have larger searches.
	lastEffort = effort{minTurns: 10, turnsPerSearch: 2, nodesDivisor: 1, placements: 1, acceptsUnproved: true}
	// freshEffort comes after that, with an empty table. Of several lines that win, a search
	// often settles on one that puts off the capture, and its table would lead it there again.
	freshEffort = effort{minTurns: 10, turnsPerSearch: 2, nodesDivisor: 2, placements: 1, acceptsUnproved: true, acceptsChecks: true}
)

// extend lengthens a line until its result is plain to see, since a search's line is
// cut short by its table and by captures.
//
// In Ghostrider the given line is one turn with its average score. The extended line
// has the score in the given placement.
func (j *Judge) extend(ctx context.Context, before *rules.View, placement rules.Squares, l line, e effort) line {
	game, err := explain.StartGame(before, placement)
	if err != nil {
		return l
	}
	player := before.Turn()
	hidden := before.Variant().Hidden()
	needsScore := hidden
	history := before.Positions()
	extended := line{score: l.score}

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
	return extended
}

// isLongEnough reports whether a line, whose positions end a history, needs no more turns.
func (e effort) isLongEnough(l line, history []board.Position) bool {
	if len(l.turns) >= maxLineTurns {
		return true
	}
	if l.score == 0 && len(l.turns) < 2*e.minTurns {
		return false // It may be on its way to a repetition.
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
	planned[0] = explain.GhostriderAction(game, planned[0].Move)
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
