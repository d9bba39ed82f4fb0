package main

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"errant/ai"
	"errant/ai/convert"
	"errant/ai/engine"
	"errant/ai/eval"
	"errant/ai/ghostai"
	"errant/ai/opponents"
	"errant/ai/search"
	"errant/internal/tools/selfplay"
	"errant/rules"
	"errant/rules/board"
)

const (
	// askedPlacements is how many of the likeliest placements a responder asks its copy about,
	// and minAskedWeight is the least probability that is worth a question.
	askedPlacements = 4
	minAskedWeight  = 0.03
	// questionsPerMove is about how many questions it asks in a turn. They share one move's
	// time, so that the responder uses about twice its enemy's.
	questionsPerMove = 6
	// unpredictedWeight is the weight of the responder's ordinary belief, beside that of the
	// moves that the copy predicted. It is about the chance of guessing a move without a copy.
	unpredictedWeight = 0.1
	// trust is the chance that the enemy answers as the copy did, and not with the best reply.
	trust = 0.8
	// minGain is the share of a point that a ghost move must gain to replace level 8's choice,
	// which comes from a far deeper search.
	minGain = 0.1
)

// A responder is the best-responder: level 8, with a copy of its enemy. It sees no ghosts.
// Before each move it asks the copy what it would reply from the likeliest placements. It
// plays a ghost's move that wins against those replies, if there is one, and afterwards it
// believes the replies that fit what is announced. So it beats an enemy that is predictable.
type responder struct {
	*opponentPlayer
	enemyCopy player
	evaluator engine.Engine
	seed      uint64
	stories   []story // the likeliest first
}

// newResponder takes the name of the player to copy, as in "responder:level:8".
func newResponder(enemyName string, c conditions) (player, error) {
	if !c.variant.Hidden() || c.control.isSet() {
		return nil, errors.New("a responder plays Ghostrider, by --movetime or --nodes")
	}
	shared := c
	shared.moveTime /= questionsPerMove
	shared.nodes = (c.nodes + questionsPerMove - 1) / questionsPerMove
	enemyCopy, err := newPlayer(enemyName, shared)
	if err != nil {
		return nil, err
	}
	return &responder{opponentPlayer: newOpponentPlayer(opponents.AtLevel(int(ai.MaxLevel)), c), enemyCopy: enemyCopy}, nil
}

func (r *responder) NewGame(seed uint64) error {
	start, err := rules.NewGame(rules.Ghostrider.Start())
	if err != nil {
		return err
	}
	r.seed = seed
	r.stories = []story{{game: start, weight: 1}}
	r.evaluator.Searcher(board.Orthodox).Reset(search.Handicap{})
	return r.opponentPlayer.NewGame(seed)
}

func (r *responder) Close() { closePlayer(r.enemyCopy) }

func (r *responder) Act(ctx context.Context, g *rules.Game, clock search.Clock) (reply, error) {
	known := knowledgeOf(g)
	r.updateStories(ctx, known)
	choice, err := r.opponentPlayer.Act(ctx, g, clock)
	if err != nil || known.view.Phase() != rules.OrdinaryMove || isProbe(known.view, choice.action) {
		return choice, err
	}
	choice.action, err = r.respond(ctx, known.view, choice.action)
	return choice, err
}

// updateStories brings the stories and level 8's belief up to the present.
func (r *responder) updateStories(ctx context.Context, known *knowledge) {
	next := storySet{index: map[rules.Squares]int{}}
	for _, s := range r.stories {
		known.extend(s, &next)
	}
	r.hidden.Revise(ctx, known.view, next.addPredictions)
	r.stories = next.stories
	slices.SortStableFunc(r.stories, func(a, b story) int { return cmp.Compare(b.weight, a.weight) })
}

// addPredictions mixes the predicted moves into a belief, and gives each story its weight there.
func (set *storySet) addPredictions(belief []ghostai.Hypothesis) {
	total := unpredictedWeight
	for i, s := range set.stories {
		total += s.predicted
		set.stories[i].weight = 0
	}
	for i := range belief {
		h := &belief[i]
		h.Weight *= unpredictedWeight / total
		if at, ok := set.index[h.Placement]; ok {
			h.Weight += set.stories[at].predicted / total
			set.stories[at].weight = h.Weight
		}
	}
}

// isProbe reports whether an action is a pawn's capture on a square that looks empty.
func isProbe(v *rules.View, a rules.Action) bool {
	return v.At(a.Move.From).Role == rules.Pawn && a.Move.From.File() != a.Move.To.File() && v.At(a.Move.To).Role == rules.NoRole
}

// silentMoves lists the moves of which the enemy would hear only that a ghost has moved.
func silentMoves(v *rules.View) (moves []rules.Action) {
	if threat := v.Threat(); threat.Check || threat.GhostCheck {
		return nil
	}
	hidden := v.Ghosts(v.Turn()) &^ v.Revealed(v.Turn())
	enemyKing := rules.Piece{Color: v.Turn().Other(), Role: rules.King}
	for _, a := range v.Choices() {
		givesCheck := false
		for square := range board.KnightAttacks(a.Move.To).All() {
			givesCheck = givesCheck || v.At(square) == enemyKing
		}
		if hidden.Has(a.Move.From) && v.At(a.Move.To).Role == rules.NoRole && a.Reveals == 0 && !givesCheck {
			moves = append(moves, a)
		}
	}
	return moves
}

// respond returns level 8's choice, or a silent move that does clearly better against the
// copy's replies. One question serves for all the silent moves, since they sound the same.
func (r *responder) respond(ctx context.Context, v *rules.View, choice rules.Action) (rules.Action, error) {
	asked := r.stories[:min(len(r.stories), askedPlacements)]
	for len(asked) > 0 && asked[len(asked)-1].weight < minAskedWeight {
		asked = asked[:len(asked)-1]
	}
	replies, err := r.askCopy(ctx, asked, choice)
	if err != nil {
		return choice, err
	}
	silent := silentMoves(v)
	silentReplies := replies
	if len(silent) > 0 && !slices.Contains(silent, choice) {
		silentReplies, err = r.askCopy(ctx, asked, silent[0])
		if err != nil {
			return choice, err
		}
	}
	toBeat := r.value(ctx, asked, choice, replies) + minGain
	for _, move := range silent {
		if value := r.value(ctx, asked, move, silentReplies); value > toBeat {
			toBeat = value
			choice = move
			replies = silentReplies
		}
	}
	for i, attempts := range replies {
		if len(attempts) > 0 {
			asked[i].expected = attempts[len(attempts)-1]
		}
	}
	return choice, nil
}

// askCopy returns, for each story, the copy's attempts in the turn after a move. The copy's
// seed is not the enemy's.
func (r *responder) askCopy(ctx context.Context, stories []story, move rules.Action) ([][]rules.Action, error) {
	const maxAttempts = 3
	replies := make([][]rules.Action, len(stories))
	for i, s := range stories {
		enemy := s.game.ToAct().Other()
		g := s.game.Prefix(s.game.Len())
		tryUnblocked(g, move)
		if err := r.enemyCopy.NewGame(r.seed); err != nil {
			return nil, err
		}
		for g.ToAct() == enemy && !g.Outcome().Over() && len(replies[i]) < maxAttempts {
			answer, err := r.enemyCopy.Act(ctx, g, search.Clock{})
			if err != nil {
				return nil, err
			}
			replies[i] = append(replies[i], answer.action)
			tryUnblocked(g, answer.action)
		}
	}
	return replies, nil
}

// tryUnblocked makes an attempt, which is not blocked. An illegal one changes nothing.
func tryUnblocked(g *rules.Game, attempt rules.Action) {
	if g.Apply(attempt) == nil && g.Pending() {
		_ = g.Apply(rules.Action{Kind: rules.Allow}) // A pending move can always be allowed.
	}
}

// value returns the share of a point that a move is worth against the replies in some stories.
func (r *responder) value(ctx context.Context, stories []story, move rules.Action, replies [][]rules.Action) float64 {
	var sum, weights float64
	for i, s := range stories {
		side := s.game.ToAct()
		g := s.game.Prefix(s.game.Len())
		tryUnblocked(g, move)
		againstBest := r.expectation(ctx, g, side)
		for _, attempt := range replies[i] {
			if g.ToAct() != side {
				tryUnblocked(g, attempt)
			}
		}
		sum += s.weight * (trust*r.expectation(ctx, g, side) + (1-trust)*againstBest)
		weights += s.weight
	}
	return sum / max(weights, minAskedWeight)
}

// expectation returns a side's share of a point by a shallow search, with the ghosts as knights.
// It is NaN if two ghosts share a square, so that no move is then found better than another.
func (r *responder) expectation(ctx context.Context, g *rules.Game, side rules.Color) float64 {
	if g.Outcome().Over() {
		return selfplay.Points(g.Outcome(), side)
	}
	position, ok := convert.TruePosition(g)
	if !ok {
		return math.NaN()
	}
	score := r.evaluator.Search(ctx, []board.Position{position}, search.Limits{Depth: 2}, nil).Score
	if position.Turn() != side {
		score = -score
	}
	return eval.Expectation(float64(score))
}
