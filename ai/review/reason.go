package review

import (
	"context"

	"errant/ai/explain"
	"errant/ai/search"
	"errant/ai/solver"
	"errant/rules"
	"errant/rules/board"
)

// shownTurns is how much is shown of a better line that proves no claim.
const shownTurns = 4

// A reason is what is wrong with a turn, and the better line that goes with it.
type reason struct {
	explain.Claim
	best []rules.Action
	// explained is how much of the player's chances the claim accounts for. In Ghostrider
	// that is what it costs where it holds, times the probability that it does.
	explained float64
}

func (r reason) isConcrete() bool { return r.Kind != explain.Positional }

// rank orders the reasons of different placements. A piece that is simply taken counts double,
// since it is what a player should have seen first.
func (r reason) rank() float64 {
	if r.Kind == explain.Material && r.Length == 1 {
		return 2 * r.explained
	}
	return r.explained
}

// explainMark returns the verdict on a marked turn, with its reason, and the claim that this states.
func (j *Judge) explainMark(ctx context.Context, c comparison) (Verdict, explain.Claim) {
	v := c.verdict()
	half, better := j.findWrongHalf(ctx, c)
	c.best = better
	v.Best = better.turns[0]

	r := j.findReason(ctx, c, half, quickEffort)
	if !r.isConcrete() && v.IsMistake() {
		careful := carefulEffort
		careful.acceptsUnproved = v.Grade() == Blunder // Its refutation is worth seeing, even if it is long.
		r = j.findReason(ctx, c, half, careful)
	}
	if !r.isConcrete() && v.Grade() == Blunder {
		r = j.findReason(ctx, c, half, lastEffort)
	}
	if !r.isConcrete() && v.Grade() == Blunder {
		c.played.turns, c.best.turns = c.played.turns[:1], c.best.turns[:1]
		fresh := Judge{Nodes: j.Nodes}
		fresh.engine.Event = j.engine.Event
		r = fresh.findReason(ctx, c, half, freshEffort)
	}
	r.WrongHalf = half
	r.KeepsOtherHalf = v.Best.Step == v.Played.Step || v.Best.Move == v.Played.Move
	v.Reason = explain.Writer{}.Claim(r.Claim)
	v.Fault = r.Fault()
	v.Placement = r.Ghosts.Placement
	switch {
	case !r.isConcrete():
	case r.Missed:
		v.BestLine = r.Line
	default:
		v.Refutation = r.Line[1:]
		v.BestLine = firstN(r.best, shownTurns)
	}
	return v, r.Claim
}

// findReason tries the costliest placements in turn, and returns the reason that accounts
// for most of the turn's loss. One that accounts for little of it is not the reason.
func (j *Judge) findReason(ctx context.Context, c comparison, half explain.Half, e effort) (chosen reason) {
	// These are low because a Ghostrider turn's chances are stretched, to read like those of an open game.
	const leastShare, ampleShare = 0.3, 1
	loss := c.best.chances() - c.played.chances()
	for _, placement := range firstN(c.placements, e.placements) {
		r := j.reasonIn(ctx, c, half, placement, e)
		if r.isConcrete() && r.explained >= leastShare*loss && (!chosen.isConcrete() || r.rank() > chosen.rank()) {
			chosen = r
		}
		if chosen.isConcrete() && chosen.rank() >= ampleShare*loss {
			break
		}
	}
	return chosen
}

// reasonIn finds the reason in one placement of the enemy's ghosts.
func (j *Judge) reasonIn(ctx context.Context, c comparison, half explain.Half, placement rules.Squares, e effort) reason {
	bad := j.extend(ctx, c.before, placement, c.played, e)
	good := j.extend(ctx, c.before, placement, c.best, e)
	player := c.before.Turn()
	claim := explain.FindClaim(ctx, explain.Mistake{
		Before:          c.before,
		Placement:       placement,
		Weights:         c.weights,
		Played:          lineToExplain(bad, c.played),
		Better:          lineToExplain(good, c.best),
		WrongHalf:       half,
		AcceptsUnproved: e.acceptsUnproved,
		AcceptsChecks:   e.acceptsChecks,
		MinMaterial:     minMaterial(good.score, bad.score),
		Search:          func(p board.Position) explain.Line { return j.bestPlay(ctx, p, player, j.nodes()/2) },
	})
	explained := good.chances() - bad.chances()
	if c.before.Variant().Hidden() {
		explained *= claim.Ghosts.Probability
		if isRemote(claim) {
			return reason{}
		}
	}
	return reason{Claim: claim, best: good.turns, explained: explained}
}

// isRemote reports whether a Ghostrider claim is too unlikely to be given as a reason. An
// unlikely loss of material must cost a pawn on average.
func isRemote(claim explain.Claim) bool {
	const least, unlikely = 0.1, 0.25
	probability := claim.Ghosts.Probability
	costsLittle := claim.Kind == explain.Material && probability*float64(claim.NetGain()) < 1
	return probability < least || probability < unlikely && costsLittle
}

// bestPlay searches a position with no history, and scores it for a player.
func (j *Judge) bestPlay(ctx context.Context, p board.Position, player rules.Color, nodes int) explain.Line {
	found := j.searchReplies(ctx, []board.Position{p}, search.Limits{Nodes: max(nodes, 1)})
	if p.Turn() == player {
		found.score = -found.score
	}
	return explain.Line{Turns: found.turns, Score: found.score}
}

// minMaterial is the least material, in pawns, that may be given as the reason for a fall
// from one score to another. A pawn is no reason for a fall of a piece's worth. Scores count
// only as far as the game is open, since past that they grow for any reason.
func minMaterial(from, to search.Score) int {
	const largeFall, decided = 350, 450
	if min(max(from, -decided), decided)-min(max(to, -decided), decided) >= largeFall {
		return solver.MaterialGain
	}
	return 1
}

// lineToExplain converts an extended line. It counts as drawn only if the original
// line was too, since a draw in one placement says nothing of a Ghostrider turn's worth.
func lineToExplain(extended, original line) explain.Line {
	return explain.Line{Turns: extended.turns, Score: extended.score, Drawn: extended.score == 0 && original.score == 0}
}
