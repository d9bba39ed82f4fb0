package review

import (
	"cmp"
	"context"

	"errant/ai/convert"
	"errant/ai/engine"
	"errant/ai/eval"
	"errant/ai/explain"
	"errant/ai/ghostai"
	"errant/ai/search"
	"errant/rules"
	"errant/rules/board"
)

// DefaultNodes is the usual size of the search for one turn. It is a count and not
// a time, so that a review is the same on a slow machine as on a fast one.
const DefaultNodes = 80_000

// recheckFactor is how many times larger the search is that confirms a mistake. Some
// apparent mistakes are only an effect of the first search's horizon.
const recheckFactor = 3

// maxStake is the most that the loss of a ghost can lower a score, with room for the search's error.
const maxStake = 600

// A Judge judges one player's turns. It is fastest in the order of the game, since
// each search fills the table for the next. The zero value is ready to use.
type Judge struct {
	// Nodes is the size of the search for one turn, or 0 for [DefaultNodes].
	Nodes int

	engine      engine.Engine   // for the open games
	ghostPlayer *ghostai.Player // for Ghostrider
}

func (j *Judge) nodes() int { return cmp.Or(j.Nodes, DefaultNodes) }

// A comparison is the search's lines for a played turn and for the best turn.
type comparison struct {
	before       *rules.View
	played, best line
	// placements are those of the enemy's ghosts in which the turn costs most. An
	// open game has a single, empty one.
	placements []rules.Squares
	gamble     ghostai.Gamble // set if the played turn is one
}

// A line is some turns, and their score for the player who is being judged.
type line struct {
	turns []rules.Action
	score search.Score
}

// Turn judges a legal turn from its player's view.
func (j *Judge) Turn(ctx context.Context, before *rules.View, played rules.Action) Verdict {
	verdict, _ := j.judge(ctx, before, played)
	return verdict
}

// judge is [Judge.Turn], but also returns the claim that the verdict's reason states.
func (j *Judge) judge(ctx context.Context, before *rules.View, played rules.Action) (Verdict, explain.Claim) {
	c := j.compare(ctx, before, played, j.nodes())
	v := c.verdict()
	if v.IsMistake() {
		c = j.compare(ctx, before, played, recheckFactor*j.nodes())
		v = c.verdict()
	}
	if !v.IsMarked() {
		return v, explain.Claim{}
	}
	r := j.findReason(ctx, c, quickEffort)
	if !r.isConcrete() && v.IsMistake() {
		if deeper := j.findReason(ctx, c, deepEffort); deeper.isConcrete() {
			r = deeper
		}
	}
	v.Reason = explain.Writer{}.Claim(r.Claim)
	v.Fault = r.Fault()
	v.Refutation = r.played[1:]
	v.BestLine = r.best
	v.Placement = r.Ghosts.Placement
	return v, r.Claim
}

// JudgeAlternative judges another action in the position of a verdict.
func JudgeAlternative(ctx context.Context, original Verdict, action rules.Action) Verdict {
	switch action {
	case original.Played:
		return original
	case original.Best:
		return Verdict{
			Index: original.Index, Before: original.Before, Played: action, Best: action,
			Chances: original.BestChances, BestChances: original.BestChances,
		}
	}
	verdict := new(Judge).Turn(ctx, original.Before, action)
	verdict.Index = original.Index
	return verdict
}

// compare searches the played turn and the best one. If the played turn is as good,
// and no gamble, it stands for the best too.
func (j *Judge) compare(ctx context.Context, before *rules.View, played rules.Action, nodes int) comparison {
	var c comparison
	if before.Variant().Hidden() {
		c = j.compareHidden(ctx, before, played, nodes)
	} else {
		c = j.compareOpen(ctx, before, played, nodes)
	}
	switch {
	case c.gamble.Exists():
		c.played.score = min(c.played.score, c.best.score)
	case c.best.turns[0] == played || c.played.score >= c.best.score:
		c.best = c.played
	}
	return c
}

// verdict returns the comparison's verdict, without a reason.
func (c comparison) verdict() Verdict {
	mateIn := c.best.score.MateIn()
	v := Verdict{
		Before:      c.before,
		Played:      c.played.turns[0],
		Best:        c.best.turns[0],
		Chances:     eval.Expectation(float64(c.played.score)),
		BestChances: eval.Expectation(float64(c.best.score)),
		MissedMate:  0 < mateIn && mateIn <= explain.ShortMate && c.played.score.MateIn() <= 0,
	}
	// A raid that also leaves the queen hanging or misses a mate is graded like any other turn.
	costsMoreThanGhost := v.MissedMate || v.IsMistake() && c.best.score-c.played.score > maxStake
	if !costsMoreThanGhost {
		v.Gamble = c.gamble
	}
	return v
}

// compareHidden compares two Ghostrider turns by their average over the placements
// of the enemy's ghosts. It gets half as many nodes again, since the placements share them.
func (j *Judge) compareHidden(ctx context.Context, before *rules.View, played rules.Action, nodes int) comparison {
	if j.ghostPlayer == nil {
		j.ghostPlayer = ghostai.NewPlayer(engine.Settings{})
	}
	found, err := j.ghostPlayer.Compare(ctx, before, played, 3*nodes/2)
	if err != nil { // The record plays on past the end of the game.
		found.Best = played
	}
	return comparison{
		before:     before,
		played:     line{turns: []rules.Action{played}, score: found.PlayedScore},
		best:       line{turns: []rules.Action{found.Best}, score: found.BestScore},
		placements: found.Costly,
		gamble:     found.Gamble,
	}
}

// compareOpen searches for the best turn and, if the played one is another, searches
// that to the same depth.
func (j *Judge) compareOpen(ctx context.Context, before *rules.View, played rules.Action, nodes int) comparison {
	history := before.Positions()
	root := history[len(history)-1]
	j.engine.Event = before.Variant() == rules.PeacefulEvent
	found := j.engine.Search(ctx, history, search.Limits{Nodes: nodes}, nil)
	c := comparison{
		before:     before,
		played:     line{turns: []rules.Action{played}, score: found.Score},
		best:       line{turns: convert.Actions(root, found.Line), score: found.Score},
		placements: []rules.Squares{0},
	}
	if len(c.best.turns) == 0 || c.best.turns[0] == played {
		c.best = c.played
		return c
	}
	after, _ := convert.After(root, played) // The turn is legal.
	replies := j.searchReplies(ctx, append(history, after), search.Limits{Nodes: 2 * nodes, Depth: max(found.Depth-1, 1)})
	c.played = line{turns: append(c.played.turns, replies.turns...), score: replies.score}
	return c
}

// searchReplies searches the last position of a history. It returns the best play
// from there, scored for the side that has just moved.
func (j *Judge) searchReplies(ctx context.Context, history []board.Position, limits search.Limits) line {
	now := history[len(history)-1]
	status := now.Status()
	switch {
	case status == board.Checkmate && now.Stepped(): // A knight step has mated its own player.
		return line{score: -search.Mate + 1}
	case status == board.Checkmate:
		return line{score: search.Mate - 1}
	case status == board.Stalemate || now.Dead() || drawnByRule(history):
		return line{}
	}
	found := j.engine.Search(ctx, history, limits, nil)
	replies := line{turns: convert.Actions(now, found.Line), score: -found.Score}
	// A mate is one turn further away for the side that has just moved.
	if replies.score.IsMate() && replies.score > 0 {
		replies.score--
	} else if replies.score.IsMate() {
		replies.score++
	}
	return replies
}

// drawnByRule reports whether a history's last position is drawn by repetition or
// the fifty-move rule, which a search does not test at its root.
func drawnByRule(history []board.Position) bool {
	const fiftyMovePlies, threefold = 100, 3
	now := &history[len(history)-1]
	occurrences := 0
	for i := range history {
		if history[i].RepetitionHash() == now.RepetitionHash() {
			occurrences++
		}
	}
	return occurrences >= threefold || now.HalfMoves() >= fiftyMovePlies
}
