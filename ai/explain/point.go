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
	// Try, if it is not zero, is a wrong answer that is known to be tempting.
	Try rules.Action
	// TryAt is the index of the action of the Line in whose place the Try is played.
	TryAt int
	// OwnTry says that the Try was the reader's own answer.
	OwnTry bool
}

// A Point is what a puzzle teaches. Like a [Claim], it is data that can be
// checked before it is put into words. The key is the solution's first turn.
type Point struct {
	Goal solver.Goal
	// Task stands before the key.
	Task solver.Task
	// Line begins with the key. It leaves out blocks that were declined, and
	// may end with recaptures that follow the goal.
	Line []PlayedAction

	Step Step
	Idea Idea
	// Net is how the key mates, if it does so at once.
	Net MatingNet
	// Gain is the material that the line wins, if that is the goal.
	Gain Claim
	// Threats are those of a key that does not check, if it threatens to win material.
	Threats []PlayedAction
	// Attacks are the key's other attacks, which neither its Idea nor a theme has.
	Attacks []Threat
	// Second has only the Line from the player's second turn and its Idea, if that is a decoy.
	Second *Point
	// Declined is a defence that the Line passes over, and the player's turns that punish it.
	Declined []PlayedAction
	// LaterStep is the player's last step in the Line, if it cuts off a guard.
	LaterStep CuttingStep
	// TakeBacks say why the opponent does not take back at the end of the Line.
	TakeBacks []TakeBack
	Try       Try
	// Later is set in place of Try if the wrong answer came after the key. It has only
	// the Task at that turn, the right action as its Line, and the Try.
	Later  *Point
	Themes []Theme
}

// FindPoint returns the point of a solution, which must have at least one action.
func FindPoint(ctx context.Context, s Solution) Point {
	p := Point{Goal: s.Goal, Task: s.Task}
	line := s.Line
	for len(line) > 1 && isPreliminary(p.Task.View(), line[0]) {
		p.Task, _ = p.Task.After(line[0]) // The solution's actions are legal.
		line = line[1:]
	}
	game := p.Task.Game()
	for i, action := range line {
		played := PlayedAction{Game: game, Action: action}
		if i == 0 || action.Kind != rules.Allow {
			p.Line = append(p.Line, played)
		}
		game = played.after()
	}
	if p.Goal == solver.Material {
		p.findGain(ctx)
	}
	p.Idea = p.findIdea(ctx)
	if p.Idea.Kind == Mates {
		p.Net = matingNetOf(p.key())
	}
	p.Themes = FindThemes(ctx, s)
	if p.Goal == solver.Material {
		p.Threats = p.findThreats(ctx)
		p.Attacks = p.findOtherAttacks()
		p.TakeBacks = p.findTakeBacks(ctx)
	}
	p.Second = p.findSecondIdea()
	p.LaterStep = p.findLaterStep()
	known := s.Try
	preliminaries := len(s.Line) - len(line)
	if s.TryAt > preliminaries {
		known = rules.Action{}
		p.Later = laterTry(ctx, s)
	}
	p.Try, p.Step = p.findTry(ctx, known)
	p.Try.Own = s.OwnTry && p.Try.Failure != NoTry && p.Try.Action == known
	if p.Later != nil {
		p.Try = Try{}
	}
	p.Declined = p.findDeclined(ctx)
	return p
}

// laterTry refutes a wrong answer to a later turn of a solution, or returns nil.
func laterTry(ctx context.Context, s Solution) *Point {
	p := &Point{Goal: s.Goal, Task: s.Task}
	for _, action := range s.Line[:s.TryAt] {
		p.Task, _ = p.Task.After(action) // The solution's actions are legal.
	}
	p.Line = []PlayedAction{{Game: p.Task.Game(), Action: s.Line[s.TryAt]}}
	p.Try = p.refute(solver.NewBudget(ctx, maxTries*proofBudget), s.Try)
	p.Try.Own = s.OwnTry
	if p.Try.Failure == NoTry {
		return nil
	}
	return p
}

// isPreliminary reports whether an action only leads up to the key: it is a reveal,
// or an attempt that is sure to be refused.
func isPreliminary(view *rules.View, action rules.Action) bool {
	refusals, all := countPlacements(view, action, PlayedAction.isRefused)
	return action.Kind == rules.Reveal || all > 0 && refusals == all
}

func (p *Point) key() PlayedAction { return p.Line[0] }

func (p *Point) last() PlayedAction { return p.Line[len(p.Line)-1] }

// continuation returns the opponent's reply to the key and the player's next turn.
// It reports false unless the line has both, and the key and the reply were played.
func (p *Point) continuation() (reply, next PlayedAction, ok bool) {
	player := p.key().by()
	if len(p.Line) < 3 || p.Line[1].by() == player || p.Line[2].by() != player || p.isUndone(0) || p.isUndone(1) {
		return PlayedAction{}, PlayedAction{}, false
	}
	reply, next = p.Line[1], p.Line[2]
	return reply, next, reply.HasMove() && (next.HasMove() || next.HasStep())
}

// isUndone reports whether the i-th action of the line is a move that is refused or blocked.
func (p *Point) isUndone(i int) bool {
	blocked := i+1 < len(p.Line) && p.Line[i+1].Kind == rules.Block
	return p.Line[i].Kind == rules.Play && (blocked || p.Line[i].isRefused())
}

// isTakenBack reports whether the piece that the line's i-th action moves is taken at once.
func (p *Point) isTakenBack(i int) bool {
	return i+1 < len(p.Line) && p.Line[i+1].HasMove() && p.Line[i+1].Move.To == p.Line[i].Move.To
}

// findSecondIdea returns the rest of the line from the player's second turn, if that is a decoy.
func (p *Point) findSecondIdea() *Point {
	if _, _, ok := p.continuation(); !ok {
		return nil
	}
	rest := &Point{Goal: p.Goal, Task: p.Task, Line: p.Line[2:]}
	rest.Idea = rest.decoyIdea()
	if rest.Idea.Kind != Deflects && rest.Idea.Kind != OpensLine {
		return nil
	}
	return rest
}

// findGain extends the line with the opponent's recaptures, and sets Gain to what
// it then wins. If that is nothing, the key was an exchange that prepares a second
// capture, so that one is added too.
func (p *Point) findGain(ctx context.Context) {
	p.addRecaptures(ctx)
	p.Gain = p.gainOfLine(ctx)
	end := p.last().afterAllowing()
	if p.Gain.Kind != Positional || end.ToAct() != p.Task.Player() {
		return
	}
	if second, ok := bestCapture(ctx, end, board.AllSquares); ok {
		p.Line = append(p.Line, second)
		p.addRecaptures(ctx)
		p.Gain = p.gainOfLine(ctx)
	}
}

// addRecaptures extends the line while the piece that last captured or promoted is worth taking.
func (p *Point) addRecaptures(ctx context.Context) {
	for {
		last := p.last()
		if !last.victim().exists() && last.Move.Promotion == rules.NoRole {
			return
		}
		recapture, ok := bestCapture(ctx, last.afterAllowing(), last.Move.To.Set())
		if !ok {
			return
		}
		p.Line = append(p.Line, recapture)
	}
}

// gainOfLine returns the claim for the material that the line wins, or the zero Claim.
func (p *Point) gainOfLine(ctx context.Context) Claim {
	start, ok := convert.TruePosition(p.key().Game)
	if !ok || p.key().Game.Pending() {
		return Claim{}
	}
	empty := branch{replay: replay{positions: []board.Position{start}}}
	solution := branch{replay: replay{positions: []board.Position{start}}, winner: p.Task.Player(), missed: true}
	for i, played := range p.Line {
		if played.Kind != rules.Play || p.isUndone(i) {
			continue
		}
		game := played.afterAllowing()
		position, ok := convert.TruePosition(game)
		if !ok || game.Outcome().Over() {
			return Claim{}
		}
		solution.turns = append(solution.turns, played.Action)
		solution.positions = append(solution.positions, position)
	}
	e := explainer{Mistake: Mistake{Before: p.Task.View()}, ctx: ctx}
	if claim, ok := e.describeGain(solution, empty, len(solution.turns)); ok && meetsGoal(claim) {
		return claim
	}
	return Claim{}
}

// meetsGoal reports whether a gain is as much as a puzzle asks for. A line that shows
// less has stopped short of its point.
func meetsGoal(gain Claim) bool {
	return gain.Kind != Material || gain.NetGain() >= solver.MaterialGain
}

// bestCapture returns the best capture on one of some squares, if any gains material.
func bestCapture(ctx context.Context, game *rules.Game, squares rules.Squares) (best PlayedAction, found bool) {
	start, ok := convert.TruePosition(game)
	if !ok || game.Outcome().Over() {
		return PlayedAction{}, false
	}
	side := game.ToAct()
	targets := squares & start.Side(side.Other())
	return mostProfitable(ctx, game, solver.Balance(&start, side), func(a PlayedAction) bool {
		return a.HasMove() && targets.Has(a.Move.To) && !a.isRefused()
	})
}

// mostProfitable returns the candidate action that leaves its player the best balance
// of material once the captures are played out, if any leaves more than toBeat.
func mostProfitable(ctx context.Context, game *rules.Game, toBeat int, isCandidate func(PlayedAction) bool) (best PlayedAction, found bool) {
	side := game.ToAct()
	for _, action := range game.View(rules.SeatOf(side)).Actions() {
		candidate := PlayedAction{Game: game, Action: action}
		if !isCandidate(candidate) {
			continue
		}
		after := candidate.afterAllowing()
		position, ok := convert.TruePosition(after)
		if !ok || after.Outcome().Result == rules.WinFor(side.Other()) { // A wrong guess at a ghost check loses.
			continue
		}
		if balance := balanceAfterCaptures(ctx, &position, side); balance > toBeat {
			toBeat = balance
			best, found = candidate, true
		}
	}
	return best, found
}
