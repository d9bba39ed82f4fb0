package engine

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"

	"errant/ai/book"
	"errant/ai/convert"
	"errant/ai/search"
	"errant/rules"
	"errant/rules/board"
)

// DefaultMegabytes is the size of the top level's transposition table. The garbage
// collector lets the process grow to twice what it holds, so the table stays modest.
const DefaultMegabytes = 16

// A Player plays one side of an open game, on one goroutine at a time.
type Player struct {
	settings Settings
	engine   Engine // used only at full strength
}

// A Decision is an action and the score that its player expects.
type Decision struct {
	Action rules.Action
	Score  search.Score
}

// NewPlayer returns a player. It takes little memory until it searches.
func NewPlayer(s Settings) *Player {
	return &Player{settings: s, engine: Engine{Megabytes: cmp.Or(s.Megabytes, DefaultMegabytes), Threads: s.Threads}}
}

// Decide chooses what to do in an open game that is not over. If ctx ends first, it
// returns the best so far.
func (p *Player) Decide(ctx context.Context, v *rules.View, clock search.Clock) (Decision, error) {
	if p.settings.LowMemory {
		defer func() { p.engine.searcher = nil }()
	}
	game := v.Positions()
	root := &game[len(game)-1]
	// The seed changes with each move, or one oversight would last all game.
	seed := p.settings.Seed + uint64(board.Scramble(uint64(root.Hash())+uint64(root.MoveNumber())))
	if decision, found := p.bookMove(root, seed); found {
		return decision, nil
	}
	skill := p.settings.SkillIn(v)
	handicap := p.settings.Handicap(v, seed)
	limits := p.settings.Limits(skill, clock)
	if event := (rules.Action{Kind: rules.StartEvent}); v.Check(event) == nil {
		eventLimits := limits.Share(1, 16) // for each of two searches
		if !skill.IsFull() {               // A share of so few nodes would not see past the first turn.
			eventLimits.Nodes = limits.Nodes
		}
		if score, better := eventIsBetter(ctx, game, handicap, eventLimits); better {
			return Decision{Action: event, Score: score}, nil
		}
		limits = limits.Share(7, 8)
	}
	var result search.Result
	if skill.IsFull() {
		p.engine.Event = EventAhead(v)
		p.engine.Searcher(root.Rules()).SetHandicap(handicap)
		result = p.engine.Search(ctx, game, limits, nil)
	} else {
		result = searchFromScratch(ctx, game, EventAhead(v), handicap, limits)
	}
	actions := convert.Actions(*root, result.Turn())
	if len(actions) == 0 {
		return Decision{}, errors.New("there is no legal move")
	}
	action := actions[0]
	if root.Stepped() { // The view is a draft, so the turn must begin with the step already chosen.
		action.Step = v.Choices()[0].Step
	}
	return Decision{Action: action, Score: result.Score}, nil
}

// bookMove picks one of the opening book's good turns, if this opponent uses the book.
func (p *Player) bookMove(root *board.Position, seed uint64) (Decision, bool) {
	if !p.settings.character().Book {
		return Decision{}, false
	}
	turn, found := book.Find(root).Choose(rand.New(rand.NewPCG(seed, 0)))
	if !found {
		return Decision{}, false
	}
	return Decision{Action: convert.Actions(*root, turn.Plies)[0], Score: turn.Score}, true
}

// eventIsBetter searches the position under both sets of rules, and returns its score in
// Peaceful Knights. The event cannot be taken back, so it must be clearly better.
func eventIsBetter(ctx context.Context, game []board.Position, h search.Handicap, limits search.Limits) (search.Score, bool) {
	const margin = 50
	h.EvalBias = nil // It is measured from the current position, under one set of rules.
	setup := game[len(game)-1].Setup()
	peaceful, err := setup.Position(board.Peaceful)
	if err != nil {
		return 0, false
	}
	withEvent := searchFromScratch(ctx, []board.Position{peaceful}, false, h, limits).Score
	withoutEvent := searchFromScratch(ctx, game, true, h, limits).Score
	if withEvent.IsMate() && withoutEvent.IsMate() {
		return withEvent, withEvent > withoutEvent
	}
	return withEvent, withEvent > withoutEvent+margin+h.Noise
}

// EventAhead reports whether orthodox play may yet turn into Peaceful Knights.
func EventAhead(v *rules.View) bool { return v.Variant().Description().Event && !v.Peaceful() }

// AcceptsDraw reports whether c should accept a draw in an open game. Every level answers alike.
func AcceptsDraw(ctx context.Context, v *rules.View, c rules.Color) bool {
	const nodes = 40_000
	game := v.Positions()
	root := &game[len(game)-1]
	score := searchFromScratch(ctx, game, false, search.Handicap{}, search.Limits{Nodes: nodes}).Score
	if root.Turn() != c {
		score = -score
	}
	return DrawIsAcceptable(score, root.MoveNumber(), root.Occupied().Count())
}

// DrawIsAcceptable reports whether a player who expects this score should accept a draw:
// when it is worse, or when it is about level late in the game.
func DrawIsAcceptable(score search.Score, moveNumber, pieces int) bool {
	const (
		worse, aboutLevel   = -80, 30
		lateMove, fewPieces = 30, 14
	)
	isLate := moveNumber >= lateMove || pieces <= fewPieces
	return score <= worse || isLate && score <= aboutLevel
}
