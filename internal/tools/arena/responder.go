package main

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"errant/ai"
	"errant/ai/ghostai"
	"errant/ai/opponents"
	"errant/ai/search"
	"errant/rules"
)

const (
	// askedPlacements is how many of the likeliest placements a responder asks its copy about.
	// They share one move's time, so the responder uses twice its enemy's.
	askedPlacements = 4
	// unpredictedWeight is the weight of the responder's ordinary belief, beside that of the
	// moves that the copy predicted. It is about the chance of guessing a move without a copy.
	unpredictedWeight = 0.1
)

// A responder is the best-responder: level 8, with a copy of its enemy. It sees no ghosts.
// After each enemy move it asks the copy what it would have played from the likeliest
// placements, and believes the answers that fit what was announced. So it scores well
// against an enemy that is predictable.
type responder struct {
	*opponentPlayer
	enemyCopy player
	seed      uint64
	stories   []story // the likeliest first
}

// newResponder takes the name of the player to copy, as in "responder:level:8".
func newResponder(enemyName string, c conditions) (player, error) {
	if !c.variant.Hidden() || c.control.isSet() {
		return nil, errors.New("a responder plays Ghostrider, by --movetime or --nodes")
	}
	shared := c
	shared.moveTime /= askedPlacements
	shared.nodes = (c.nodes + askedPlacements - 1) / askedPlacements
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
	return r.opponentPlayer.NewGame(seed)
}

func (r *responder) Close() { closePlayer(r.enemyCopy) }

func (r *responder) Act(ctx context.Context, g *rules.Game, clock search.Clock) (reply, error) {
	known := knowledgeOf(g)
	next := storySet{index: map[rules.Squares]int{}}
	for i, s := range r.stories {
		var predict predictor
		if i < askedPlacements && (len(r.stories) > 1 || known.heardGhostMove()) {
			predict = func(g *rules.Game) (rules.Action, error) { return r.askCopy(ctx, g) }
		}
		s.predicted = 0
		if err := known.extend(s, predict, &next); err != nil {
			return reply{}, err
		}
	}
	r.stories = next.stories
	r.hidden.Revise(ctx, known.view, next.addPredictions)
	slices.SortStableFunc(r.stories, func(a, b story) int { return cmp.Compare(b.weight, a.weight) })
	return r.opponentPlayer.Act(ctx, g, clock)
}

// askCopy returns what the copy would do in a supposed game. Its seed is not the enemy's.
func (r *responder) askCopy(ctx context.Context, g *rules.Game) (rules.Action, error) {
	if err := r.enemyCopy.NewGame(r.seed); err != nil {
		return rules.Action{}, err
	}
	answer, err := r.enemyCopy.Act(ctx, g, search.Clock{})
	return answer.action, err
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
