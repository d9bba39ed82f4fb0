package ghostai

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"errant/ai/ghostai/model"
	"errant/ai/search"
	"errant/rules"
	"errant/rules/board"
	"errant/rules/ghost"
)

// updateBelief returns the belief in the task's view. It starts from an earlier belief
// and applies each announcement since, with most nodes for the latest. If that and the
// tracker's deduction need over half of the task's time, it returns a uniform belief.
func (p *Player) updateBelief(t *task) belief {
	s := t.searchers[0]
	ctx, cancel := s.halfTime()
	defer cancel()
	tracker, err := t.view.Deduce(ctx)
	if err != nil {
		return uniformBelief(t.view, tracker, t.random)
	}
	views := p.viewsToUpdate(ctx, t.view, tracker)
	b := p.beliefs.get(views[len(views)-1].view)
	nodes := s.nodesLeft() / 5 // for the latest announcement
	var moveModel *model.Model
	if t.strategy != nil {
		moveModel = model.Fitted()
		nodes /= 2 // The model tells much of what the searches would.
	}
	for age, v := range slices.Backward(views) {
		if age == len(views)-1 && b != nil {
			continue // The oldest view's belief came from the cache.
		}
		if ctx.Err() != nil {
			return uniformBelief(t.view, tracker, t.random)
		}
		if b != nil {
			b = b.afterAnnouncement(v, moveModel, s, nodes/(1+age*age/4))
		}
		if len(b) == 0 {
			b = uniformBelief(v.view, v.tracker, t.random)
		}
		p.beliefs.put(v.view, b)
	}
	if t.view.Threat().GhostCheck && t.view.Phase() == rules.OrdinaryMove {
		return b.withFloor().withEvenCheckers(new(sightOf(t.view)))
	}
	return b.withFloor()
}

// A trackedView is a view with its tracker, which lists the placements possible there.
type trackedView struct {
	view    *rules.View
	tracker *rules.Tracker
}

// viewsToUpdate lists v and the views before it, newest first. The last is where the
// update starts: a view with a cached belief, or else the earliest that is worth the work.
func (p *Player) viewsToUpdate(ctx context.Context, v *rules.View, tracker *rules.Tracker) []trackedView {
	const (
		// With more placements than this, a uniform sample says more than the likeliest few.
		maxPlacements = 16 * maxHypotheses
		// This many steps back are taken whatever the allowance.
		minSteps = 4
		// This is a generous time for taking one hypothesis through one announcement.
		timePerHypothesis = 8 * time.Microsecond
	)
	allowance := 64 * maxHypotheses // in hypotheses, over all the steps
	if deadline, ok := ctx.Deadline(); ok {
		allowance = min(allowance, int(time.Until(deadline)/timePerHypothesis))
	}
	views := []trackedView{{view: v, tracker: tracker}}
	for p.beliefs.get(v) == nil && v.Earlier() != nil && (allowance > 0 || len(views) <= minSteps) {
		if tracker.Count() == 0 || tracker.Count() > maxPlacements { // With 0 there are too many to list.
			break
		}
		v = v.Earlier()
		var err error
		tracker, err = v.Deduce(ctx)
		if err != nil {
			break
		}
		allowance -= min(tracker.Count(), maxHypotheses)
		views = append(views, trackedView{view: v, tracker: tracker})
	}
	return views
}

// A beliefUpdate takes a belief through one announcement, by Bayes' rule.
type beliefUpdate struct {
	before       ghost.Sight
	owner        rules.Color // of the ghosts that the belief is about
	announcement rules.Announcement
	moveOdds     *model.MoveOdds // for a move of the owner's, if the fitted model is to count
	placements   []rules.Squares // those possible afterwards, sorted
}

// A transition is one way in which a placement can have changed with an announcement.
type transition struct {
	attempt ghost.Attempt
	next    int // the index in beliefUpdate.placements of the placement that it leads to
}

// afterAnnouncement returns the belief in v, given b for the view before. It judges how
// likely an enemy move was by searching about so many nodes, and by moveModel if not nil.
func (b belief) afterAnnouncement(v trackedView, moveModel *model.Model, s *searcher, nodes int) belief {
	u := beliefUpdate{before: sightOf(v.view.Earlier()), placements: v.tracker.Placements()}
	u.owner = u.before.Player.Other()
	u.announcement, _ = v.view.Last()
	isEnemyMove := u.announcement.By == u.owner && u.announcement.EndsTurn()
	if !isEnemyMove || len(u.placements) < 2 {
		return u.apply(b, s, 0)
	}
	if moveModel != nil {
		u.moveOdds = moveModel.MoveOddsIn(&u.before.Visible)
	}
	return u.apply(b, s, nodes)
}

// apply returns the belief after the announcement. Each placement passes its weight along
// its transitions, in proportion to how likely the owner was to choose them. With no
// nodes nothing is searched, and s may be nil.
func (u *beliefUpdate) apply(b belief, s *searcher, nodes int) belief {
	const (
		nodesPerPlacement = 500 // about the cost of the shallowest search
		maxSearched       = 48
	)
	modelChance := func(rules.Squares, ghost.Attempt) float64 { return 1 }
	if u.moveOdds != nil {
		modelChance = u.moveOdds.ChanceOf(attemptOf(rules.Action{Move: u.announcement.Move}))
	}
	next := make(belief, len(u.placements))
	for i, placement := range u.placements {
		next[i].Placement = placement
	}

	// The likeliest placements are searched. The rest get the mean of those results.
	searched := min(nodes/nodesPerPlacement, maxSearched)
	var transitions []transition
	var meanLikelihood average
	for i, h := range b {
		transitions = u.appendTransitions(transitions[:0], h.Placement)
		var likelihoods []float64
		if i < searched && len(transitions) > 0 && !s.exhausted() {
			position := u.before.With(h.Placement)
			likelihoods = s.moveLikelihoods(&position, transitions, int(float64(nodes)*h.Weight/2))
		}
		for j, tr := range transitions {
			likelihood := meanLikelihood.value()
			if likelihoods != nil {
				likelihood = math.Pow(likelihoods[j], u.searchExponent())
				meanLikelihood.add(likelihood, h.Weight)
			}
			next[tr.next].Weight += h.Weight * likelihood * modelChance(h.Placement, tr.attempt)
		}
	}
	// This is the order that normalised gives, found much sooner than by its stable sort.
	next = slices.DeleteFunc(next, func(h Hypothesis) bool { return h.Weight <= 0 })
	slices.SortFunc(next, func(x, y Hypothesis) int {
		return cmp.Or(cmp.Compare(y.Weight, x.Weight), cmp.Compare(x.Placement, y.Placement))
	})
	return next.normalised()
}

// searchExponent weakens a likelihood from the search when the fitted model counts too.
// The two tell much the same, most of all about a ghost's move.
func (u *beliefUpdate) searchExponent() float64 {
	switch {
	case u.moveOdds == nil:
		return 1
	case u.announcement.Kind == rules.Moved:
		return 0.5
	default:
		return 0.25
	}
}

// appendTransitions appends the transitions from a placement. It leaves the rules to the
// tracker: a transition counts if it ends in a placement that is still possible.
func (u *beliefUpdate) appendTransitions(transitions []transition, placement rules.Squares) []transition {
	u.forEachSuccessor(placement, func(a ghost.Attempt, next rules.Squares) {
		if i, found := slices.BinarySearch(u.placements, next); found {
			transitions = append(transitions, transition{attempt: a, next: i})
		}
	})
	return transitions
}

// forEachSuccessor calls visit for every placement that this one might have become with
// the announcement, and the attempt that would have made it so.
func (u *beliefUpdate) forEachSuccessor(placement rules.Squares, visit func(ghost.Attempt, rules.Squares)) {
	heard := &u.announcement
	a := attemptOf(rules.Action{Move: heard.Move, Claim: heard.Claim})
	staysInPlace := a.From != rules.NoSquare && a.Standing()
	switch {
	case heard.By != u.owner:
		visit(a, placement&^heard.GhostsTaken)
	case heard.Kind == rules.Moved && a.Promotion == board.Knight:
		visit(a, placement.With(a.To))
	case heard.Kind != rules.GhostMoved || staysInPlace:
		visit(a, placement)
	default:
		origins := announcedOr(a.From, placement&^u.before.Revealed[u.owner])
		targets := announcedOr(a.To, ^u.before.Solid()) &^ placement
		for from := range origins.All() {
			for to := range (board.KnightAttacks(from) & targets).All() {
				a.From, a.To = from, to
				visit(a, placement.Without(from).With(to))
			}
		}
	}
}

// announcedOr returns the set of one announced square, or otherwise if it is NoSquare.
func announcedOr(square rules.Square, otherwise rules.Squares) rules.Squares {
	if square == rules.NoSquare {
		return otherwise
	}
	return square.Set()
}

// moveLikelihoods says how likely the side to move is to choose each transition's attempt,
// relative to its best move. It returns nil for a position that cannot be searched.
func (s *searcher) moveLikelihoods(p *ghost.Position, transitions []transition, nodes int) []float64 {
	const depthLimit = 8
	root, ok := asOrthodox(p)
	if !ok {
		return nil
	}
	game := []board.Position{root}
	// The attempts are scored to the depth that this search reaches. Three of them cost
	// about as much as it does.
	best := s.search(game, search.Limits{Nodes: max(nodes/(1+len(transitions)/3), 1), Depth: depthLimit})
	attempts := make([]ghost.Attempt, len(transitions))
	for i, tr := range transitions {
		attempts[i] = tr.attempt
	}
	likelihoods := make([]float64, len(transitions))
	for i, score := range s.scoreAttempts(p, game, attempts, max(best.Depth, 1)) {
		likelihoods[i] = likelihoodOfLoss(best.Score - score)
	}
	return likelihoods
}

// likelihoodOfLoss is how likely a move is, relative to the best, when it scores this much
// less. The long tail is for blunders, and for what the enemy could not see.
func likelihoodOfLoss(loss search.Score) float64 {
	const (
		inaccuracyScale            = 25
		blunderShare, blunderScale = 0.1, 120
		floor                      = 0.002
	)
	x := float64(max(loss, 0))
	return math.Exp(-x/inaccuracyScale) + blunderShare*math.Exp(-x/blunderScale) + floor
}
