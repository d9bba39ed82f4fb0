package main

import (
	"slices"

	"errant/rules"
)

// A story is a whole Ghostrider game that would have told the responder just what it has
// heard. Another program can be asked about a placement only by way of such a game.
type story struct {
	game      *rules.Game
	weight    float64      // the probability of its placement at the responder's last action
	expected  rules.Action // the enemy's next move, if the copy was asked
	predicted float64      // the weight, once the enemy has made that move
}

// A storySet has one story for each placement of the enemy's ghosts.
type storySet struct {
	stories []story
	index   map[rules.Squares]int
}

// maxStories is enough for every placement of two ghosts.
const maxStories = 2048

// add keeps a copy of a story if its placement is new.
func (set *storySet) add(s story, enemy rules.Color) {
	placement := s.game.Truth().Ghosts[enemy]
	if at, ok := set.index[placement]; ok {
		set.stories[at].predicted += s.predicted
	} else if len(set.stories) < maxStories {
		s.game = s.game.Prefix(s.game.Len())
		s.expected = rules.Action{}
		set.index[placement] = len(set.stories)
		set.stories = append(set.stories, s)
	}
}

// knowledge is all that the side to act knows of a game.
type knowledge struct {
	side    rules.Color
	view    *rules.View
	log     []rules.Announcement
	actions []rules.Action // its own
}

func knowledgeOf(g *rules.Game) *knowledge {
	side := g.ToAct()
	view := g.View(rules.SeatOf(side))
	return &knowledge{side: side, view: view, log: view.Log(), actions: actionsBy(g, side)}
}

func actionsBy(g *rules.Game, side rules.Color) (actions []rules.Action) {
	for i := range g.Len() {
		if entry := g.Entry(i); entry.By == side {
			actions = append(actions, entry.Action)
		}
	}
	return actions
}

// extend adds to a set every way to continue a story up to the present.
func (k *knowledge) extend(s story, set *storySet) {
	s.predicted = 0
	k.extendWith(s, k.actions[len(actionsBy(s.game, k.side)):], set)
}

// extendWith is extend, given the side's own actions that the story still lacks. It leaves
// the story's game as it found it.
func (k *knowledge) extendWith(s story, own []rules.Action, set *storySet) {
	g := s.game
	view := g.View(rules.SeatOf(k.side))
	log := view.Log()
	if g.Outcome().Over() || !k.beginsWith(log) {
		return
	}
	var candidates []rules.Action
	isEnemy := g.ToAct() != k.side
	switch {
	case isEnemy:
		candidates = k.enemyActions(g, len(log))
	case len(own) > 0:
		candidates = own[:1]
		own = own[1:]
	case slices.Equal(log, k.log) && view.Phase() == k.view.Phase():
		set.add(s, k.side.Other())
	}
	length := g.Len()
	for _, action := range candidates {
		if g.Apply(action) != nil {
			continue
		}
		next := s
		if isEnemy && action == s.expected {
			next.predicted = s.weight
		}
		k.extendWith(next, own, set)
		g.TakeBack(length)
	}
}

// beginsWith reports whether a story's log can grow into the real one. The side's own
// latest move is not compared, since a capture or a block may yet be added to it.
func (k *knowledge) beginsWith(log []rules.Announcement) bool {
	if len(log) > 0 && log[len(log)-1].By == k.side {
		log = log[:len(log)-1]
	}
	return len(log) <= len(k.log) && slices.Equal(log, k.log[:len(log)])
}

// enemyActions lists the enemy's actions in g that may explain the announcement with this
// index, or the move on offer after the last.
func (k *knowledge) enemyActions(g *rules.Game, index int) (actions []rules.Action) {
	view := g.View(rules.SeatOf(k.side.Other()))
	if g.Pending() {
		return view.Actions()
	}
	offer, _ := k.view.Offer()
	heard := rules.Announcement{Kind: rules.Moved, Move: offer.Move}
	if index < len(k.log) {
		heard = k.log[index]
	}
	for _, action := range view.Actions() {
		var fits bool
		switch {
		case action.Kind == rules.Reveal:
			fits = heard.Kind == rules.GhostRevealed && action.Square == heard.Square
		case heard.Kind == rules.GhostMoved:
			fits = view.At(action.Move.From).Role == rules.Ghost && action.Reveals == heard.Reveals && action.Claim == heard.Claim
		default:
			fits = action.Move == heard.Move
		}
		if fits {
			actions = append(actions, action)
		}
	}
	return actions
}
