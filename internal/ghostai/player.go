package ghostai

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"errant/internal/board"
	"errant/internal/engine"
	"errant/internal/ghost"
	"errant/internal/search"
	"errant/rules"
)

// A Player plays one side of one game, on one goroutine at a time.
type Player struct {
	settings  engine.Settings
	searchers []*search.Searcher
	believed  []believed  // the latest beliefs, newest last
	allowed   *rules.View // the view in which it last let a move pass
}

type believed struct {
	view   *rules.View
	belief belief
}

// A Decision is an action and what the player expects of it.
type Decision = engine.Decision

// NewPlayer returns a player. It is cheap until it thinks.
func NewPlayer(s engine.Settings) *Player {
	// A level's nodes are meant for one world, and here there are several.
	s.Level.Nodes *= 4
	return &Player{settings: s}
}

// Decide chooses an action for the seat whose view this is. If ctx ends first,
// it returns the best so far.
func (p *Player) Decide(ctx context.Context, v *rules.View, clock search.Clock) (Decision, error) {
	return p.DecideAmong(ctx, v, clock, nil)
}

// DecideAmong is like Decide, but if given guesses it takes them on trust.
func (p *Player) DecideAmong(ctx context.Context, v *rules.View, clock search.Clock, guesses []Guess) (Decision, error) {
	if phase := v.Phase(); v.Tracker() == nil || phase != rules.OrdinaryMove && phase != rules.BlockOffer {
		return Decision{}, errNotToAct
	}
	s := p.sit(ctx, v, p.share(v, p.settings.Limits(clock)))
	b := belief(slices.Clone(guesses)).normalised()
	if len(b) == 0 {
		b = p.believe(s)
	}
	if v.Phase() == rules.BlockOffer {
		const blockWorlds = 5
		decision := s.thinkers[0].weighBlock(v, b.draw(blockWorlds, s.random))
		if decision.Action.Kind == rules.Allow {
			p.allowed = v.Earlier()
		}
		return decision, nil
	}
	d := s.deliberate(b, nil)
	return d.decision(d.rank((*world).trust)), nil
}

// Compare returns the best action that the player finds, and its score for the
// move that was played instead, from the same search.
func (p *Player) Compare(ctx context.Context, v *rules.View, played rules.Action) (Decision, search.Score, error) {
	if v.Tracker() == nil || v.Phase() != rules.OrdinaryMove {
		return Decision{}, 0, errNotToAct
	}
	s := p.sit(ctx, v, p.settings.Limits(search.Clock{}))
	d := s.deliberate(p.believe(s), &played)
	ranking := d.rank((*world).trust)
	best := d.decision(ranking)
	for _, r := range ranking {
		if d.options[r.option].required {
			return best, scoreOf(r.worth), nil
		}
	}
	// It stood in no world drawn: it was a sure loss, or else a free try.
	if v.Threat().GhostCheck && played.Move.From != v.Threat().King {
		return best, scoreOf(0), nil
	}
	return best, best.Score, nil
}

// AcceptsDraw reports whether the player whose view this is should take a draw.
// It keeps no state, so it may be asked while a [Player] thinks.
func AcceptsDraw(ctx context.Context, v *rules.View) bool {
	const nodes, worlds = 60_000, 6
	if v.Tracker() == nil || v.Outcome().Over() {
		return false
	}
	p := NewPlayer(engine.Settings{Nodes: nodes})
	s, sight := p.sit(ctx, v, search.Limits{Nodes: nodes}), sightOf(v)
	var expected average
	for _, guess := range p.believe(s).draw(worlds, s.random) {
		position := sight.With(guess.Placement)
		if root, ok := orthodox(&position); ok {
			score := s.thinkers[0].search([]board.Position{root}, search.Limits{Nodes: nodes / worlds / 2}).Score
			if sight.Turn != sight.Player {
				score = -score
			}
			expected.add(worthOf(score), guess.Weight)
		}
	}
	pieces := sight.Bodies().Count() + sight.Ghosts(sight.Player).Count() + v.Tracker().Ghosts()
	return engine.DrawSuits(scoreOf(expected.value()), sight.MoveNumber, pieces)
}

var errNotToAct = errors.New("the view is not that of the Ghostrider player who must act")

// share gives one action its part of the turn's budget. A turn may hold a choice
// to block, and then several attempts, of which the first is the hard one.
func (p *Player) share(v *rules.View, limits search.Limits) search.Limits {
	player, _ := v.Seat().Color()
	last, heard := v.Last()
	switch {
	case v.Phase() == rules.BlockOffer:
		return limits.Share(1, 6)
	case heard && last.By == player && !last.EndsTurn():
		return limits.Share(1, 4)
	case heard && p.allowed != nil && v.Earlier().Earlier() == p.allowed:
		return limits.Share(2, 3)
	default:
		return limits.Share(9, 10)
	}
}

// A sitting is the thinking for one action.
type sitting struct {
	view     *rules.View
	thinkers []*thinker
	random   *rand.Rand
}

func (p *Player) sit(ctx context.Context, v *rules.View, limits search.Limits) *sitting {
	// All chance comes from the seed and from what the seat has heard.
	random := rand.New(rand.NewPCG(p.settings.Seed, uint64(len(v.Log()))))
	handicap := p.settings.Level.Handicap(random.Uint64())
	config, threads := search.Config{Rules: board.Orthodox}, 1
	if p.settings.Level.IsTop() {
		const openingMoves, openingNoise = 4, 12
		if config.Megabytes = 8; v.MoveNumber() <= openingMoves {
			handicap.Noise = openingNoise
		}
		if limits.Nodes == 0 {
			threads = max(p.settings.Threads, 1)
		}
	}
	s := &sitting{view: v, random: random}
	for len(p.searchers) < threads {
		p.searchers = append(p.searchers, search.New(config))
	}
	budget := newBudget(ctx, limits)
	for _, searcher := range p.searchers[:threads] {
		searcher.SetHandicap(handicap)
		s.thinkers = append(s.thinkers, &thinker{budget: budget, searcher: searcher})
	}
	return s
}

// believe brings the belief up to date, with most care for the latest moves.
func (p *Player) believe(s *sitting) belief {
	const remembered = 6
	var steps []*rules.View
	b := p.recall(s.view)
	for v := s.view; b == nil; b = p.recall(v) {
		if v.Earlier() == nil {
			b = evenBelief(v, s.random)
			break
		}
		steps, v = append(steps, v), v.Earlier()
	}
	t := s.thinkers[0]
	nodes := t.size() / beliefShare
	for age, v := range slices.Backward(steps) {
		if b = b.after(v, t, nodes/(1+age*age/4)); len(b) == 0 {
			b = evenBelief(v, s.random)
		}
		p.believed = append(p.believed[max(len(p.believed)-remembered, 0):], believed{v, b})
	}
	return b
}

var beliefShare = 5

func (p *Player) recall(v *rules.View) belief {
	for _, known := range p.believed {
		if known.view == v {
			return known.belief
		}
	}
	return nil
}

var worldCost, maxWorlds = 2500, 24

func (s *sitting) deliberate(b belief, required *rules.Action) *deliberation {
	past, t := pastSights(s.view), s.thinkers[0]
	sight := &past[len(past)-1]
	d := &deliberation{options: optionsOf(s.view, sight, b)}
	if required != nil {
		o := newOption(*required, sight, b)
		o.required = true
		d.options = append(slices.DeleteFunc(d.options, func(other option) bool { return other.action == o.action }), o)
	}
	for _, guess := range b.draw(min(1+t.size()/worldCost, maxWorlds), s.random) {
		if w := newWorld(guess, past, d.options); w != nil {
			d.worlds = append(d.worlds, w)
		}
	}
	if len(d.worlds) == 0 {
		return d
	}
	d.survey(t)
	if len(d.options) > 1 && !t.spent() {
		d.haunt(t, unseenGhosts(s.view))
		d.deepen(s.thinkers)
	}
	return d
}

// pastSights lists the turns that could be repeated, ending with the present.
func pastSights(v *rules.View) []ghost.Sight {
	const mostTurns = 12
	sights := []ghost.Sight{sightOf(v)}
	for v.Earlier() != nil && len(sights) <= min(sights[0].HalfMoves, mostTurns) {
		news, _ := v.Last()
		if v = v.Earlier(); news.EndsTurn() {
			sights = append(sights, sightOf(v))
		}
	}
	slices.Reverse(sights)
	return sights
}

// decision returns the first of a ranking. If nothing stands in any world, the
// worlds were wrong, and it takes the option least likely to lose.
func (d *deliberation) decision(ranking []ranked) Decision {
	if len(ranking) > 0 {
		return Decision{Action: d.options[ranking[0].option].action, Score: scoreOf(ranking[0].worth)}
	}
	safest := d.options[0]
	for _, o := range d.options {
		if o.risk < safest.risk {
			safest = o
		}
	}
	return Decision{Action: safest.action}
}
