package review

import (
	"context"

	"errant/ai/convert"
	"errant/ai/engine"
	"errant/ai/eval"
	"errant/ai/explain"
	"errant/ai/ghostai"
	"errant/ai/search"
	"errant/ai/solver"
	"errant/rules"
	"errant/rules/board"
)

// maxStake is the most that the loss of a ghost can lower a score, with room for the search's error.
const maxStake = 600

// A comparison is the search's lines for a played turn and for the best turn.
type comparison struct {
	before       *rules.View
	played, best line
	// placements are those of the enemy's ghosts in which the turn costs most. An
	// open game has a single, empty one.
	placements []rules.Squares
	gamble     ghostai.Gamble // set if the played turn is one
	doubt      float64        // as in [Verdict]
	depth      int            // of the search, in an open game

	// These are set only in Ghostrider.
	weights   map[rules.Squares]float64 // the probability of each placement
	otherMove line                      // the best move but the played one
}

// A line is some turns, and their score for the player who is being judged.
type line struct {
	turns []rules.Action
	score search.Score
}

// chances is the share of the point that the player can expect from the line.
func (l line) chances() float64 { return eval.Expectation(float64(l.score)) }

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

// missesMate reports whether the player had a short mate, and has none after the played turn.
func (c comparison) missesMate() bool {
	mateIn := c.best.score.MateIn()
	return 0 < mateIn && mateIn <= explain.ShortMate && c.played.score.MateIn() <= 0
}

// verdict returns the comparison's verdict, without a reason.
func (c comparison) verdict() Verdict {
	v := Verdict{
		Before:      c.before,
		Played:      c.played.turns[0],
		Best:        c.best.turns[0],
		Chances:     c.played.chances(),
		BestChances: c.best.chances(),
		Doubt:       c.doubt,
		MissedMate:  c.missesMate(),
	}
	// A raid that also leaves the queen hanging or misses a mate is graded like any other turn.
	costsMoreThanGhost := v.MissedMate || v.IsMistake() && c.best.score-c.played.score > maxStake
	if !costsMoreThanGhost {
		v.Gamble = c.gamble
	}
	return v
}

// compareHidden compares two Ghostrider turns by their average over the placements
// of the enemy's ghosts.
func (j *Judge) compareHidden(ctx context.Context, before *rules.View, played rules.Action, nodes int) comparison {
	if j.ghostPlayer == nil {
		j.ghostPlayer = ghostai.NewPlayer(engine.Settings{})
	}
	found, err := j.ghostPlayer.Compare(ctx, before, played, nodes)
	if err != nil { // The record plays on past the end of the game.
		found.Best = played
	}
	c := comparison{
		before:     before,
		played:     line{turns: []rules.Action{played}, score: found.PlayedScore},
		best:       line{turns: []rules.Action{found.Best}, score: found.BestScore},
		placements: found.Costly,
		gamble:     found.Gamble,
		weights:    map[rules.Squares]float64{},
	}
	for _, h := range found.Belief {
		c.weights[h.Placement] = h.Weight
	}
	if found.Other.Action.HasMove() {
		c.otherMove = line{turns: []rules.Action{found.Other.Action}, score: found.Other.Score}
	}
	return c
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
		depth:      found.Depth,
	}
	if len(c.best.turns) == 0 || c.best.turns[0] == played {
		c.best = c.played
		return c
	}
	after, _ := convert.After(root, played) // The turn is legal.
	limits := search.Limits{Nodes: 2 * nodes, Depth: max(found.Depth-1, 1)}
	if mateIn := found.Score.MateIn(); 0 < mateIn && mateIn <= explain.ShortMate {
		if stillMates(ctx, &root, &after, mateIn) {
			c.best = c.played
			return c
		}
		limits.Depth = 0 // A short mate is found at a depth that says little of another turn.
	}
	replies := j.searchReplies(ctx, append(history, after), limits)
	c.played = line{turns: append(c.played.turns, replies.turns...), score: replies.score}
	return c
}

// stillMates reports whether the solver proves that the turn from root to after mates within so many turns.
func stillMates(ctx context.Context, root, after *board.Position, turns int) bool {
	const positions = 500_000
	budget := solver.NewBudget(ctx, positions)
	return solver.NewProver(budget, solver.Mate, root).Forces(after, turns-1) && budget.Err() == nil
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

// searchAmong returns the best of the turns that pass a test, in an open game. It
// reports false if none does.
func (j *Judge) searchAmong(ctx context.Context, before *rules.View, limits search.Limits, test func(rules.Action) bool) (line, bool) {
	history := before.Positions()
	root := history[len(history)-1]
	for _, turn := range before.Actions() {
		if turn.Kind == rules.Play && test(turn) {
			limits.Among = append(limits.Among, convert.Plies(root, turn))
		}
	}
	if len(limits.Among) == 0 {
		return line{}, false
	}
	found := j.engine.Search(ctx, history, limits, nil)
	best := line{turns: convert.Actions(root, found.Line), score: found.Score}
	return best, len(best.turns) > 0
}
