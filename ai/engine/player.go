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

// Megabytes is the size of the top level's transposition table. The garbage
// collector lets the process grow to twice what it holds, so it stays modest.
const Megabytes = 16

// A Player plays one side of an open game, on one goroutine at a time.
type Player struct {
	settings Settings
	top      Engine
}

// A Decision is an action and what the player expects of it.
type Decision struct {
	Action rules.Action
	Score  search.Score
}

// NewPlayer returns a player. It is cheap until it thinks.
func NewPlayer(s Settings) *Player {
	return &Player{settings: s, top: Engine{Megabytes: cmp.Or(s.Megabytes, Megabytes), Threads: s.Threads}}
}

// Decide chooses what to do in an open game that is not over. If ctx ends first, it
// returns the best so far.
func (p *Player) Decide(ctx context.Context, v *rules.View, clock search.Clock) (Decision, error) {
	if p.settings.Frugal {
		defer func() { p.top.searcher = nil }()
	}
	game := v.Positions()
	// The seed changes with each move, or one oversight would last all game.
	root := &game[len(game)-1]
	seed := p.settings.Seed + uint64(board.Scramble(uint64(root.Hash())+uint64(root.MoveNumber())))
	if decision, found := p.fromBook(root, seed); found {
		return decision, nil
	}
	skill, handicap := p.settings.SkillIn(v), p.settings.Handicap(v, seed)
	limits := p.settings.Limits(skill, clock)
	if event := (rules.Action{Kind: rules.StartEvent}); v.Check(event) == nil {
		weighing := limits.Share(1, 16)
		if !skill.IsFull() { // A share of so few nodes would not see past the first turn.
			weighing.Nodes = limits.Nodes
		}
		if score, better := weighEvent(ctx, game, handicap, weighing); better {
			return Decision{event, score}, nil
		}
		limits = limits.Share(7, 8)
	}
	var result search.Result
	if p.top.Event = EventAhead(v); skill.IsFull() {
		p.top.Searcher(root.Rules()).SetHandicap(handicap)
		result = p.top.Search(ctx, game, limits, nil)
	} else {
		result = searchAfresh(ctx, game, p.top.Event, handicap, limits)
	}
	actions := convert.Actions(*root, result.Turn())
	if len(actions) == 0 {
		return Decision{}, errors.New("there is no legal move")
	}
	if root.Stepped() { // The view is a draft, and its turns begin with its step.
		actions[0].Step = v.Choices()[0].Step
	}
	return Decision{actions[0], result.Score}, nil
}

// fromBook lets a player who knows the book vary its openings among the sound turns.
func (p *Player) fromBook(root *board.Position, seed uint64) (Decision, bool) {
	if !p.settings.member().Book {
		return Decision{}, false
	}
	turn, found := book.Find(root).Choose(rand.New(rand.NewPCG(seed, 0)))
	if !found {
		return Decision{}, false
	}
	return Decision{convert.Actions(*root, turn.Plies)[0], turn.Score}, true
}

// weighEvent searches the position under both sets of rules. The event cannot
// be taken back, so it must be clearly better.
func weighEvent(ctx context.Context, game []board.Position, h search.Handicap, limits search.Limits) (search.Score, bool) {
	const margin = 50
	h.Bias = nil // It is measured from the position as it stands, under one set of rules.
	setup := game[len(game)-1].Setup()
	peaceful, err := setup.Position(board.Peaceful)
	if err != nil {
		return 0, false
	}
	with := searchAfresh(ctx, []board.Position{peaceful}, false, h, limits).Score
	without := searchAfresh(ctx, game, true, h, limits).Score
	if with.IsMate() && without.IsMate() {
		return with, with > without
	}
	return with, with > without+margin+h.Noise
}

// EventAhead reports whether orthodox play may yet turn into Peaceful Knights.
func EventAhead(v *rules.View) bool { return v.Variant().Description().Event && !v.Peaceful() }

// AcceptsDraw reports whether c should take a draw in an open game: when worse,
// or when level with the game well on. Every level answers alike.
func AcceptsDraw(ctx context.Context, v *rules.View, c rules.Color) bool {
	game := v.Positions()
	root := &game[len(game)-1]
	score := searchAfresh(ctx, game, false, search.Handicap{}, search.Limits{Nodes: 40000}).Score
	if root.Turn() != c {
		score = -score
	}
	return DrawSuits(score, root.MoveNumber(), root.Occupied().Count())
}

// DrawSuits reports whether a player who expects this score should take a draw.
func DrawSuits(score search.Score, moveNumber, pieces int) bool {
	const worse, level = -80, 30
	return score <= worse || score <= level && (moveNumber >= 30 || pieces <= 14)
}
