package ghostai

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"errant/ai/internal/search"
	"errant/internal/game/board"
	"errant/internal/game/ghost"
	"errant/rules"
)

// A Hypothesis is a placement of the enemy's ghosts, and how likely it is.
type Hypothesis struct {
	Placement rules.Squares
	Weight    float64
}

// A belief is hypotheses whose weights add up to 1, the likeliest first.
type belief []Hypothesis

const (
	maxHypotheses = 2048 // every placement of two ghosts
	// studyCost is about the nodes of the shallowest look at one placement.
	studyCost  = 500
	maxStudied = 48
)

func (b belief) normalised() belief {
	b = slices.DeleteFunc(b, func(h Hypothesis) bool { return h.Weight <= 0 })
	slices.SortStableFunc(b, func(x, y Hypothesis) int { return cmp.Compare(y.Weight, x.Weight) })
	b = b[:min(len(b), maxHypotheses)]
	var total float64
	for _, g := range b {
		total += g.Weight
	}
	for i := range b {
		// No model of the enemy is good enough to rule a placement out.
		const floor = 1e-9
		b[i].Weight = max(b[i].Weight/total, floor)
	}
	return slices.Clone(b) // A remembered belief must not hold on to all that was cut.
}

// evenBelief weighs all that the tracker allows alike, or a sample of it.
func evenBelief(v *rules.View, tracker *rules.Tracker, random *rand.Rand) belief {
	placements, sight := tracker.Placements(), sightOf(v)
	if len(placements) > maxHypotheses {
		for i := range maxHypotheses {
			j := i + random.IntN(len(placements)-i)
			placements[i], placements[j] = placements[j], placements[i]
		}
	}
	if len(placements) == 0 {
		placements = scatter(&sight, tracker, random)
	}
	b := make(belief, min(len(placements), maxHypotheses))
	for i := range b {
		b[i] = Hypothesis{placements[i], 1}
	}
	return b.normalised()
}

// scatter makes up placements when there are too many to list.
func scatter(sight *ghost.Sight, tracker *rules.Tracker, random *rand.Rand) []rules.Squares {
	revealed := sight.Revealed[sight.Player.Other()]
	free := slices.Collect((tracker.Squares() &^ revealed).All())
	placements := []rules.Squares{revealed}
	for range maxHypotheses / 4 {
		placement := revealed
		for _, i := range random.Perm(len(free))[:min(tracker.Ghosts()-revealed.Count(), len(free))] {
			placement |= free[i].Set()
		}
		if position := sight.With(placement); position.CheckGhosts() == nil {
			placements = append(placements, placement)
		}
	}
	return placements[min(1, len(placements)-1):]
}

// evident returns the squares on which a ghost is very likely.
func (b belief) evident() (squares rules.Squares) {
	const likely = 0.7
	var chances [64]float64
	for _, h := range b {
		for s := range h.Placement.All() {
			if chances[s] += h.Weight; chances[s] >= likely {
				squares = squares.With(s)
			}
		}
	}
	return squares
}

// A path is one way in which a placement can have come through an announcement.
type path struct {
	attempt ghost.Attempt
	next    int // the index of the placement that it leads to
}

// An update carries a belief through one announcement.
type update struct {
	before     ghost.Sight
	news       rules.Announcement
	placements []rules.Squares // those possible afterwards, sorted
}

// after is the Bayesian update: the belief in v, given the one before its last
// announcement. It spends about nodes on judging an enemy move.
func (b belief) after(v *rules.View, tracker *rules.Tracker, t *worker, nodes int) belief {
	u := update{before: sightOf(v.Earlier()), placements: tracker.Placements()}
	u.news, _ = v.Last()
	if u.news.By == u.before.Player || !u.news.EndsTurn() || len(u.placements) < 2 {
		nodes = 0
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
				likelihood = likelihoods[j]
				usual.add(likelihood, h.Weight)
			}
			next[p.next].Weight += h.Weight * likelihood
		}
	}
	// This is the order that normalised gives, found much sooner than by its stable sort.
	next = slices.DeleteFunc(next, func(h Hypothesis) bool { return h.Weight <= 0 })
	slices.SortFunc(next, func(x, y Hypothesis) int {
		return cmp.Or(cmp.Compare(y.Weight, x.Weight), cmp.Compare(x.Placement, y.Placement))
	})
	return next.normalised()
}

// appendPaths leaves the rules to the tracker: a path counts if it ends in a
// placement that is still possible.
func (u *update) appendPaths(paths []path, placement rules.Squares) []path {
	add := func(a ghost.Attempt, next rules.Squares) {
		if i, found := slices.BinarySearch(u.placements, next); found {
			paths = append(paths, path{a, i})
		}
	}
	news, enemy := &u.news, u.before.Player.Other()
	a := attemptOf(rules.Action{Move: news.Move, Claim: news.Claim})
	switch {
	case news.By != enemy:
		add(a, placement&^news.GhostsTaken)
	case news.Kind == rules.Moved && a.Promotion == board.Knight:
		add(a, placement.With(a.To))
	case news.Kind != rules.GhostMoved || a.From != rules.NoSquare && a.Standing():
		add(a, placement)
	default:
		origins := known(a.From, placement&^u.before.Revealed[enemy])
		targets := known(a.To, ^u.before.Solid()) &^ placement
		for a.From = range origins.All() {
			for a.To = range (board.KnightAttacks(a.From) & targets).All() {
				add(a, placement.Without(a.From).With(a.To))
			}
		}
	}
	return paths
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

// draw picks count placements evenly through the belief (systematic resampling),
// so that each is as frequent as it is likely, and merges those that are the same.
func (b belief) draw(count int, random *rand.Rand) belief {
	var drawn belief
	step := 1 / float64(count)
	next := step * random.Float64()
	for _, h := range b {
		var weight float64
		for next -= h.Weight; next < 0; next += step {
			weight += step
		}
		if weight > 0 {
			drawn = append(drawn, Hypothesis{h.Placement, weight})
		}
	}
	if drawn == nil { // Rounding.
		return belief{{b[0].Placement, 1}}
	}
	return drawn.normalised()
}

// average is a weighted mean, which is 1 while it has no terms.
type average struct{ sum, weight float64 }

func (a *average) add(x, weight float64) { a.sum, a.weight = a.sum+x*weight, a.weight+weight }

func (a *average) value() float64 {
	if a.weight == 0 {
		return 1
	}
	return a.sum / a.weight
}
