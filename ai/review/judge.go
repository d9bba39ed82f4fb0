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

// DefaultNodes is the usual size of the search for one turn. Being a count and
// not a time, it gives the same review on a slow machine as on a fast one.
const DefaultNodes = 80_000

// secondLook is how many times larger the search is that has the last word on
// what looks like a mistake. Some are only the first search's horizon.
const secondLook = 3

// A Judge judges one player's turns, best in the order of the game, since each
// search helps the next. The zero value is ready.
type Judge struct {
	// Nodes is the size of the search for one turn, or 0 for the default.
	Nodes int

	open   engine.Engine
	hidden *ghostai.Player
}

func (j *Judge) nodes() int { return cmp.Or(j.Nodes, DefaultNodes) }

// A comparison is what the search makes of a turn and of the best.
type comparison struct {
	before       *rules.View
	played, best line
	// costly are the placements to look for a reason in. An open game has one, of no ghosts.
	costly []rules.Squares
}

// A line is some turns, of which the player's is the first, and its score for the player.
type line struct {
	turns []rules.Action
	score search.Score
}

// Turn judges a legal turn from its player's view.
func (j *Judge) Turn(ctx context.Context, before *rules.View, played rules.Action) Verdict {
	verdict, _ := j.turn(ctx, before, played)
	return verdict
}

// turn also returns the claim behind the verdict's reason.
func (j *Judge) turn(ctx context.Context, before *rules.View, played rules.Action) (Verdict, explain.Claim) {
	c := j.compare(ctx, before, played, j.nodes())
	if new(c.verdict()).Grade() >= Mistake {
		c = j.compare(ctx, before, played, secondLook*j.nodes())
	}
	v := c.verdict()
	if v.Grade() == Sound {
		return v, explain.Claim{}
	}
	r := j.explain(ctx, c, glance)
	if !r.concrete() && v.Grade() >= Mistake {
		if deeper := j.explain(ctx, c, pursuit); deeper.concrete() {
			r = deeper
		}
	}
	v.Reason, v.Fault = explain.Writer{}.Claim(r.Claim), r.Fault()
	v.Refutation, v.BestLine, v.Placement = r.played[1:], r.best, r.Ghosts.Placement
	return v, r.Claim
}

func (j *Judge) compare(ctx context.Context, before *rules.View, played rules.Action, nodes int) comparison {
	compare := j.compareOpen
	if before.Variant().Hidden() {
		compare = j.compareHidden
	}
	c := compare(ctx, before, played, nodes)
	if c.best.turns[0] == played || c.played.score >= c.best.score {
		c.best = c.played
	}
	return c
}

// verdict has no reason yet.
func (c comparison) verdict() Verdict {
	mateIn := c.best.score.MateIn()
	return Verdict{
		Before: c.before, Played: c.played.turns[0], Best: c.best.turns[0],
		Chances: eval.Expectation(float64(c.played.score)), BestChances: eval.Expectation(float64(c.best.score)),
		MissedMate: 0 < mateIn && mateIn <= explain.ShortMate && c.played.score.MateIn() <= 0,
	}
}

func (j *Judge) compareHidden(ctx context.Context, before *rules.View, played rules.Action, nodes int) comparison {
	if j.hidden == nil {
		j.hidden = ghostai.NewPlayer(engine.Settings{})
	}
	found, err := j.hidden.Compare(ctx, before, played, 3*nodes/2)
	if err != nil { // The record plays on past the end of the game.
		found.Best = played
	}
	return comparison{before, line{[]rules.Action{played}, found.PlayedScore}, line{[]rules.Action{found.Best}, found.BestScore}, found.Costly}
}

func (j *Judge) compareOpen(ctx context.Context, before *rules.View, played rules.Action, nodes int) comparison {
	game := before.Positions()
	root := game[len(game)-1]
	j.open.Event = before.Variant() == rules.PeacefulEvent
	found := j.open.Search(ctx, game, search.Limits{Nodes: nodes}, nil)
	best := line{convert.Actions(root, found.Line), found.Score}
	c := comparison{before, line{[]rules.Action{played}, found.Score}, best, []rules.Squares{0}}
	if len(best.turns) == 0 || best.turns[0] == played {
		c.best = c.played
		return c
	}
	after, _ := convert.After(root, played)
	rest := j.after(ctx, append(game, after), search.Limits{Nodes: 2 * nodes, Depth: max(found.Depth-1, 1)})
	c.played = line{append(c.played.turns, rest.turns...), rest.score}
	return c
}

// after searches the position that a turn led to, which is the last of a game's,
// and scores it for the side that played the turn.
func (j *Judge) after(ctx context.Context, game []board.Position, limits search.Limits) line {
	now := game[len(game)-1]
	switch status := now.Status(); {
	case status == board.Checkmate && now.Stepped(): // The step mated its own player.
		return line{score: -search.Mate + 1}
	case status == board.Checkmate:
		return line{score: search.Mate - 1}
	case status == board.Stalemate || now.Dead() || drawnByRule(game):
		return line{}
	}
	found := j.open.Search(ctx, game, limits, nil)
	rest := line{convert.Actions(now, found.Line), -found.Score}
	switch { // A mate is one turn further from here.
	case rest.score.IsMate() && rest.score > 0:
		rest.score--
	case rest.score.IsMate():
		rest.score++
	}
	return rest
}

// drawnByRule reports whether a game's last position is drawn by repetition or
// the fifty-move rule, which a search overlooks at its root.
func drawnByRule(game []board.Position) bool {
	const fiftyMoves, threefold = 100, 3
	now, times := &game[len(game)-1], 0
	for i := range game {
		if game[i].RepetitionHash() == now.RepetitionHash() {
			times++
		}
	}
	return times >= threefold || now.HalfMoves() >= fiftyMoves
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
