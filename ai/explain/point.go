package explain

import (
	"context"

	"errant/ai/convert"
	"errant/ai/solver"
	"errant/rules"
	"errant/rules/board"
)

// A Solution is a puzzle to explain.
type Solution struct {
	// Task stands at the puzzle's position, and has the Goal.
	Task solver.Task
	Goal solver.Goal
	// Line is both sides' actions, up to the goal.
	Line []rules.Action
	// Try, if it is not zero, is a wrong answer that is known to tempt.
	Try rules.Action
}

// A Point is what a puzzle teaches. Like a [Claim], it is data that can be
// checked before it is a sentence.
type Point struct {
	Goal solver.Goal
	// Task stands before the key.
	Task solver.Task
	// Line begins with the key. It leaves out blocks that were declined, and
	// may end with recaptures that follow the goal.
	Line []Deed

	Step Step
	Idea Idea
	// Net is how the key mates, if it does so at once.
	Net Net
	// Gain is the material that the line wins, if that is the goal.
	Gain Claim
	Try  Try
}

// A Deed is an action, and the game in which it is taken.
type Deed struct {
	Game *rules.Game
	rules.Action
}

// Puzzle returns the point of a solution, which must have at least one action.
func Puzzle(ctx context.Context, s Solution) Point {
	p := Point{Goal: s.Goal, Task: s.Task}
	for len(s.Line) > 1 && idle(p.Task.View(), s.Line[0]) {
		p.Task, _ = p.Task.After(s.Line[0]) // It has been played before.
		s.Line = s.Line[1:]
	}
	for game := p.Task.Game(); len(s.Line) > 0; s.Line = s.Line[1:] {
		deed := Deed{game, s.Line[0]}
		if game = deed.after(); deed.Kind != rules.Allow || len(p.Line) == 0 {
			p.Line = append(p.Line, deed)
		}
	}
	if p.Goal == solver.Material {
		p.Gain = p.gain(ctx)
	}
	p.Idea = p.idea(ctx)
	if p.Idea.Kind == Mates {
		p.Net = netOf(p.key())
	}
	p.Try, p.Step = p.naturalTry(ctx, s.Try)
	return p
}

// idle reports whether an action only leads up to the key: a reveal, or an
// attempt that is sure to be refused.
func idle(view *rules.View, action rules.Action) bool {
	some, all := countWorlds(view, action, refused)
	return action.Kind == rules.Reveal || all > 0 && some == all
}

func (p *Point) key() Deed { return p.Line[0] }

// sequel returns the opponent's answer to the key and the player's next turn.
func (p *Point) sequel() (reply, next Deed, ok bool) {
	if len(p.Line) < 3 || p.Line[1].by() == p.key().by() || p.Line[2].by() != p.key().by() || p.undone(0) || p.undone(1) {
		return Deed{}, Deed{}, false
	}
	return p.Line[1], p.Line[2], p.Line[1].HasMove() && (p.Line[2].HasMove() || p.Line[2].HasStep())
}

func (d Deed) by() rules.Color { return d.Game.ToAct() }

func (d Deed) view() *rules.View { return d.Game.View(rules.SeatOf(d.by())) }

func (d Deed) after() *rules.Game {
	game := d.Game.Prefix(d.Game.Len())
	_ = game.Apply(d.Action) // A deed is legal.
	return game
}

// settled is after, with any block declined.
func (d Deed) settled() *rules.Game {
	game := d.after()
	if game.Pending() {
		return Deed{game, rules.Action{Kind: rules.Allow}}.after()
	}
	return game
}

// mover is the man that makes the ordinary move, before it does.
func (d Deed) mover() Man { return Man{d.view().At(d.Move.From).Role, d.Move.From} }

// victim is the man that the move lands on, if any.
func (d Deed) victim() Man {
	if man := diagramOf(d.Game).man(d.Move.To, d.by().Other()); d.HasMove() && (d.mover().Role != rules.Ghost || man.Role != rules.Ghost || d.Claim) {
		return man
	}
	return Man{}
}

func (d Deed) checks() bool {
	game := d.settled()
	threat := game.View(rules.SeatOf(d.by().Other())).Threat()
	return game.ToAct() != d.by() && (threat.Check || threat.GhostCheck)
}

func refused(d Deed) bool { return d.after().Entry(d.Game.Len()).Fate == rules.Refused }

// countWorlds counts the placements that a Ghostrider player must allow for, and
// those in which something is true of an action.
func countWorlds(view *rules.View, action rules.Action, holds func(Deed) bool) (some, all int) {
	tracker := view.Tracker()
	if tracker == nil {
		return 0, 0
	}
	for _, placement := range tracker.Placements() {
		if world, err := view.Suppose(placement); err == nil && world.Pending() == (view.Phase() == rules.BlockOffer) {
			if all++; holds(Deed{world, action}) {
				some++
			}
		}
	}
	return some, all
}

// undone reports whether the i-th deed of the line is refused or blocked.
func (p *Point) undone(i int) bool {
	return p.Line[i].Kind == rules.Play && (refused(p.Line[i]) || i+1 < len(p.Line) && p.Line[i+1].Kind == rules.Block)
}

// gain says what the line wins, once the opponent has taken back what it can. If
// that leaves nothing, the key was an exchange that makes a second capture ready.
func (p *Point) gain(ctx context.Context) Claim {
	p.recapture(ctx)
	claim := p.haul(ctx)
	if last := p.Line[len(p.Line)-1]; claim.Kind == Positional && last.settled().ToAct() == p.Task.Player() {
		if capture, ok := bestCapture(ctx, last.settled(), board.AllSquares); ok {
			p.Line = append(p.Line, capture)
			p.recapture(ctx)
			claim = p.haul(ctx)
		}
	}
	return claim
}

// recapture lengthens the line for as long as the man that last captured or promoted is worth taking.
func (p *Point) recapture(ctx context.Context) {
	for {
		last := p.Line[len(p.Line)-1]
		if last.victim().Role == rules.NoRole && last.Move.Promotion == rules.NoRole {
			return
		}
		recapture, ok := bestCapture(ctx, last.settled(), last.Move.To.Set())
		if !ok {
			return
		}
		p.Line = append(p.Line, recapture)
	}
}

// haul is what changes hands in those turns of the line that stand.
func (p *Point) haul(ctx context.Context) Claim {
	start, whole := convert.TruePosition(p.key().Game)
	won := side{trace: trace{positions: []board.Position{start}}, winner: p.Task.Player(), missed: true}
	for i, deed := range p.Line {
		if deed.Kind == rules.Play && !p.undone(i) {
			position, ok := convert.TruePosition(deed.settled())
			won.turns, won.positions = append(won.turns, deed.Action), append(won.positions, position)
			whole = whole && ok && !deed.settled().Outcome().Over()
		}
	}
	if !whole || p.key().Game.Pending() {
		return Claim{}
	}
	e := explainer{Case: Case{Before: p.Task.View(), Played: Line{Turns: make([]rules.Action, 1)}}, ctx: ctx}
	if claim, ok := e.haul(won, side{trace: trace{positions: won.positions[:1]}}, len(won.turns)); ok {
		return claim
	}
	return Claim{}
}

// bestCapture returns the best way to take on one of some squares, if that is worth doing.
func bestCapture(ctx context.Context, game *rules.Game, on rules.Squares) (best Deed, ok bool) {
	start, whole := convert.TruePosition(game)
	if !whole || game.Outcome().Over() {
		return Deed{}, false
	}
	side := game.ToAct()
	most := solver.Balance(&start, side)
	for _, action := range game.View(rules.SeatOf(side)).Actions() {
		deed := Deed{game, action}
		if !action.HasMove() || !(on & start.Side(side.Other())).Has(action.Move.To) || refused(deed) {
			continue
		}
		if position, whole := convert.TruePosition(deed.settled()); whole {
			if balance := solver.Settled(solver.NewBudget(ctx, settleBudget), &position, side); balance > most {
				best, most, ok = deed, balance, true
			}
		}
	}
	return best, ok
}
