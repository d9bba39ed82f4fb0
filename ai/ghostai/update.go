package ghostai

import (
	"cmp"
	"math"
	"slices"

	"errant/ai/ghostai/model"
	"errant/ai/search"
	"errant/rules"
	"errant/rules/board"
	"errant/rules/ghost"
)

const (
	// studyCost is about the nodes of the shallowest look at one placement.
	studyCost  = 500
	maxStudied = 48
)

// A path is one way in which a placement can have come through an announcement.
type path struct {
	attempt ghost.Attempt
	next    int // the index of the placement that it leads to
}

// An update carries a belief through one announcement.
type update struct {
	before     ghost.Sight
	owner      rules.Color // of the ghosts
	odds       *model.Odds // for a move of the owner's, if habits are to count
	news       rules.Announcement
	placements []rules.Squares // those possible afterwards, sorted
}

// after is the Bayesian update: the belief in v, given the one before its last
// announcement. It judges an enemy move by habits, if not nil, and by about so many nodes.
func (b belief) after(v *rules.View, tracker *rules.Tracker, habits *model.Model, t *worker, nodes int) belief {
	u := update{before: sightOf(v.Earlier()), placements: tracker.Placements()}
	u.news, _ = v.Last()
	if u.owner = u.before.Player.Other(); u.news.By != u.owner || !u.news.EndsTurn() || len(u.placements) < 2 {
		nodes = 0
	} else if habits != nil {
		u.odds = habits.OddsIn(&u.before.Visible)
	}
	return u.carry(b, t, nodes)
}

func (u *update) carry(b belief, t *worker, nodes int) belief {
	habit := func(rules.Squares, ghost.Attempt) float64 { return 1 }
	if u.odds != nil {
		habit = u.odds.Played(attemptOf(rules.Action{Move: u.news.Move}))
	}
	next := make(belief, len(u.placements))
	for i, placement := range u.placements {
		next[i].Placement = placement
	}

	// The likeliest placements are searched. The rest get the average result.
	studied := min(nodes/studyCost, maxStudied)
	var paths []path
	var usual average
	for i, h := range b {
		paths = u.appendPaths(paths[:0], h.Placement)
		var likelihoods []float64
		if i < studied && len(paths) > 0 && !t.spent() {
			position := u.before.With(h.Placement)
			likelihoods = t.likelihoods(&position, paths, int(float64(nodes)*h.Weight/2))
		}
		for j, p := range paths {
			likelihood := usual.value()
			if likelihoods != nil {
				likelihood = math.Pow(likelihoods[j], u.trust())
				usual.add(likelihood, h.Weight)
			}
			next[p.next].Weight += h.Weight * likelihood * habit(h.Placement, p.attempt)
		}
	}
	// This is the order that normalised gives, found much sooner than by its stable sort.
	next = slices.DeleteFunc(next, func(h Hypothesis) bool { return h.Weight <= 0 })
	slices.SortFunc(next, func(x, y Hypothesis) int {
		return cmp.Or(cmp.Compare(y.Weight, x.Weight), cmp.Compare(x.Placement, y.Placement))
	})
	return next.normalised()
}

// trust is how much a search's opinion of a move counts. Habits tell much the same,
// and most of all about a ghost's move.
func (u *update) trust() float64 {
	switch {
	case u.odds == nil:
		return 1
	case u.news.Kind == rules.Moved:
		return 0.5
	default:
		return 0.25
	}
}

// appendPaths leaves the rules to the tracker: a path counts if it ends in a
// placement that is still possible.
func (u *update) appendPaths(paths []path, placement rules.Squares) []path {
	u.eachPath(placement, func(a ghost.Attempt, next rules.Squares) {
		if i, found := slices.BinarySearch(u.placements, next); found {
			paths = append(paths, path{a, i})
		}
	})
	return paths
}

// eachPath calls add for every placement that one might have become.
func (u *update) eachPath(placement rules.Squares, add func(ghost.Attempt, rules.Squares)) {
	news := &u.news
	a := attemptOf(rules.Action{Move: news.Move, Claim: news.Claim})
	switch {
	case news.By != u.owner:
		add(a, placement&^news.GhostsTaken)
	case news.Kind == rules.Moved && a.Promotion == board.Knight:
		add(a, placement.With(a.To))
	case news.Kind != rules.GhostMoved || a.From != rules.NoSquare && a.Standing():
		add(a, placement)
	default:
		origins := known(a.From, placement&^u.before.Revealed[u.owner])
		targets := known(a.To, ^u.before.Solid()) &^ placement
		for a.From = range origins.All() {
			for a.To = range (board.KnightAttacks(a.From) & targets).All() {
				add(a, placement.Without(a.From).With(a.To))
			}
		}
	}
}

// known returns a square if it was announced, and otherwise where it can be.
func known(square rules.Square, otherwise rules.Squares) rules.Squares {
	if square == rules.NoSquare {
		return otherwise
	}
	return square.Set()
}

// likelihoods says how readily the enemy would make each move in a position.
func (t *worker) likelihoods(p *ghost.Position, paths []path, nodes int) []float64 {
	root, ok := orthodox(p)
	if !ok {
		return nil
	}
	game := []board.Position{root}
	// Many moves to score cost more than the one search for the best.
	best := t.search(game, search.Limits{Nodes: max(nodes/(1+len(paths)/3), 1), Depth: 8})
	attempts, likelihoods := make([]ghost.Attempt, len(paths)), make([]float64, len(paths))
	for i, path := range paths {
		attempts[i] = path.attempt
	}
	for i, score := range t.scoreAttempts(p, game, attempts, max(best.Depth, 1)) {
		likelihoods[i] = moveLikelihood(best.Score - score)
	}
	return likelihoods
}

// moveLikelihood is how likely a move is, beside the best, when it is worse by loss.
// The long tail is for blunders, and for what the enemy could not see.
func moveLikelihood(loss search.Score) float64 {
	x := float64(max(loss, 0))
	return math.Exp(-x/25) + 0.1*math.Exp(-x/120) + 0.002
}
