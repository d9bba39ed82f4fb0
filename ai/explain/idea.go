package explain

import (
	"context"
	"slices"

	"errant/ai/convert"
	"errant/ai/solver"
	"errant/rules"
	"errant/rules/board"
)

// An Idea is what a puzzle's key does. Fields that do not apply are zero.
type Idea struct {
	Kind IdeaKind
	// Men stand where they are after the key.
	Men     []Man
	Squares rules.Squares
	// Behind would attack the royal piece but for the one knight that must step.
	Behind Man
	// Threat is taken in a game in which the other side has passed.
	Threat Deed
	// Clue is the view in which a ghost's square became certain.
	Clue *rules.View
	// Some of All the placements bear the idea out.
	Some, All int
}

// IdeaKind is a kind of idea. The reply is the opponent's in the line, and the
// sequel the player's next turn.
type IdeaKind uint8

// The kinds.
const (
	Prepares   IdeaKind = iota // none of the others
	Mates                      // at once in Some placements, and in the rest after a block: see the Net
	Draws                      // at once; a knight's step stands in the way of the Men
	Wins                       // material at once: see the Gain
	ForcesStep                 // only the knights among the Men can step, and the sequel needs one gone
	Zugzwang                   // the goal could not be forced if the opponent might pass
	Threatens                  // the Threat forces mate
	Parries                    // the opponent's Threat forced mate
	Forks                      // it attacks the Men
	Pins                       // the first of the Men to the second
	Skewers                    // it attacks the first of the Men, with the second behind
	Discovers                  // the first of the Men now attacks the second
	Traps                      // one of the Men is attacked, and so is every square that it can reach
	Lures                      // the royal piece takes the key's man in reply
	Deflects                   // the reply's man stops guarding the Squares, where the sequel lands
	Opens                      // the reply's man leaves the Squares, which the sequel passes over
	Smothers                   // the reply's man lands where its royal piece, once mated, would have fled
	Undermines                 // it takes one of the Men, which guarded the Squares, where the sequel lands
	Clears                     // it leaves the Squares, which the sequel, by another man, needs
	Drives                     // it checks, and the royal piece moves in reply
	Interposes                 // it checks, and the reply puts one of the Men in the way
	Baits                      // the player's block on the Squares undoes the opponent's next attempt
	Flushes                    // the opponent blocks it on the Squares
	Menaces                    // the Threat would win material or promote
	Confines                   // the royal piece can no longer go to the Squares
	Offers                     // the reply takes the key's man
	Assails                    // its man attacks one of the Men, which the line wins
	Takes                      // it takes one of the Men
	Probes                     // it is refused in Some placements
	Finds                      // it takes a ghost that the Clue has placed; that ruled out the Squares
	Dodges                     // the king leaves a ghost check that comes from one of the Squares
	Blocks                     // it undoes the move on offer
	Allows                     // it lets the move on offer stand
)

// idea returns the first that fits, of the ideas in the order in which they teach most.
func (p *Point) idea(ctx context.Context) Idea {
	for _, find := range []func() Idea{
		p.ghostIdea,
		func() Idea { return p.parry(ctx) },
		p.ending, p.tactic, p.forcedStep, p.decoy,
		func() Idea { return p.threat(ctx, 1) },
		p.preparation,
		func() Idea { return p.zugzwang(ctx) },
		p.pressure,
		func() Idea { return p.threat(ctx, p.Task.Turns()-1) },
		p.interposition,
		func() Idea { return p.menace(ctx) },
		p.block,
	} {
		if idea := find(); idea.Kind != Prepares {
			return idea
		}
	}
	return Idea{}
}

func (p *Point) ghostIdea() Idea {
	key, view := p.key(), p.Task.View()
	tracker := view.Tracker()
	if tracker == nil {
		return Idea{}
	}
	some, all := countWorlds(view, key.Action, refused)
	placed := func(v *rules.View) bool { return v != nil && v.Tracker().Uses(key.Move.To) == v.Tracker().Count() }
	switch threat := view.Threat(); {
	case key.Kind == rules.Block:
		return Idea{Kind: Blocks}
	case key.Kind == rules.Allow:
		return Idea{Kind: Allows}
	case p.Goal == solver.Survive && key.Move.From == threat.King:
		return Idea{Kind: Dodges, Squares: tracker.Squares() & board.KnightAttacks(threat.King), Some: all - some, All: all}
	case some > 0:
		return Idea{Kind: Probes, Some: some, All: all}
	case p.Goal != solver.Mate && len(p.Line) == 1 && placed(view) && key.victim().Role == rules.Ghost:
		idea := Idea{Kind: Finds, Clue: view}
		for placed(idea.Clue.Earlier()) {
			idea.Clue = idea.Clue.Earlier()
		}
		if earlier := idea.Clue.Earlier(); earlier != nil {
			idea.Squares = earlier.Tracker().Squares() &^ idea.Clue.Tracker().Squares()
		}
		return idea
	default:
		return Idea{}
	}
}

// ending is the idea of a key that is all of the solution.
func (p *Point) ending() Idea {
	key := p.key()
	switch outcome := key.settled().Outcome(); {
	case outcome.Result == rules.Draw && !key.HasMove():
		return Idea{Kind: Draws, Men: hemmedIn(key)}
	case outcome.Result == rules.Draw:
		return Idea{Kind: Draws}
	case outcome.Over():
		some, all := countWorlds(key.view(), key.Action, func(d Deed) bool { return d.settled().Outcome() == outcome })
		return Idea{Kind: Mates, Some: some, All: all}
	case p.Task.Turns() == 1 && p.Gain.Kind != Positional && p.Gain.Taker.Square == key.Move.From && p.block().Kind == Prepares:
		return Idea{Kind: Wins}
	default:
		return Idea{}
	}
}

// hemmedIn returns the men that could go where a knight steps, after some other step.
func hemmedIn(step Deed) (men []Man) {
	view := step.view()
	for _, action := range view.Actions() {
		if man := (Man{view.At(action.Move.From).Role, action.Move.From}); action.HasMove() && action.Move.To == step.Step.To && !slices.Contains(men, man) {
			men = append(men, man)
		}
	}
	return men
}

// tactic is the idea of a key that attacks what the line wins.
func (p *Point) tactic() Idea {
	key := p.key()
	if p.Gain.Kind != Material || !key.HasMove() || p.undone(0) || key.victim() == p.Gain.Victim {
		return Idea{}
	}
	d, us, them, victim := diagramOf(key.settled()), key.by(), key.by().Other(), p.Gain.Victim
	switch p.Gain.Motif {
	case Pin:
		return Idea{Kind: Pins, Men: []Man{victim, p.Gain.Partner}}
	case Skewer:
		return Idea{Kind: Skewers, Men: []Man{p.Gain.Partner, victim}}
	case DiscoveredAttack:
		return Idea{Kind: Discovers, Men: []Man{p.Gain.Taker, victim}}
	}
	if position, ok := convert.TruePosition(key.settled()); ok {
		if forked := Targets(&position, key.Move.To); forked.Count() > 1 && forked.Has(victim.Square) {
			idea := Idea{Kind: Forks}
			for square := range forked.Without(victim.Square).All() {
				idea.Men = append(idea.Men, d.man(square, them))
			}
			idea.Men = append(idea.Men, victim)
			return idea
		}
	}
	if victim.Role != rules.Pawn && !key.checks() && len(d.attackers(victim.Square, us)) > 0 && d.safeExits(victim, them) == 0 {
		return Idea{Kind: Traps, Men: []Man{victim}}
	}
	return Idea{}
}

// forcedStep is the idea of a key that wins because the opponent's knights cannot stay.
func (p *Point) forcedStep() Idea {
	if len(p.Line) < 2 || !p.Line[1].HasStep() {
		return Idea{}
	}
	idea, reply := Idea{Kind: ForcesStep}, p.Line[1]
	for _, step := range reply.view().Choices() {
		if knight := (Man{rules.Knight, step.Step.From}); !slices.Contains(idea.Men, knight) {
			idea.Men = append(idea.Men, knight)
		}
	}
	d := diagramOf(reply.Game)
	if behind := d.without(reply.Step.From.Set()).attackers(d.royal(reply.by()).Square, p.key().by()); len(behind) == 1 && len(idea.Men) == 1 && !p.key().checks() {
		idea.Behind = behind[0]
	}
	_, next, ok := p.sequel()
	if ok && len(idea.Men) == 1 && path(next.Move).With(next.Move.To).Has(reply.Step.From) || !reply.HasMove() && p.Goal == solver.Mate {
		return idea
	}
	return Idea{}
}

// decoy is the idea of a key that forces one of the enemy's men to the wrong square.
func (p *Point) decoy() Idea {
	reply, next, ok := p.sequel()
	if key := p.key(); !ok || !next.HasMove() || !key.checks() && reply.Move.To != key.Move.To {
		return Idea{}
	}
	man, them, target := reply.mover(), reply.by(), next.Move.To
	before, after := diagramOf(reply.Game), diagramOf(next.Game)
	royal := after.royal(them)
	switch moved := after.man(reply.Move.To, them); {
	case moved == royal && reply.Move.To == p.key().Move.To:
		return Idea{Kind: Lures}
	case moved == royal || target == moved.Square:
		return Idea{}
	case before.reach(man, them).Has(target) && !after.without(next.Move.From.Set()).reach(moved, them).Has(target):
		return Idea{Kind: Deflects, Squares: target.Set()}
	case path(next.Move).Has(man.Square) && man.Role != rules.Ghost:
		return Idea{Kind: Opens, Squares: man.Square.Set()}
	case next.settled().Outcome().Reason == rules.Checkmate && after.reach(royal, them).Has(moved.Square) &&
		len(diagramOf(next.settled()).without(royal.Square.Set()).attackers(moved.Square, next.by())) == 0:
		return Idea{Kind: Smothers}
	default:
		return Idea{}
	}
}

// preparation is the idea of a key that takes something out of the sequel's way.
func (p *Point) preparation() Idea {
	key := p.key()
	reply, next, ok := p.sequel()
	if !ok || !next.HasMove() || !key.HasMove() {
		return Idea{}
	}
	switch victim := key.victim(); {
	case victim.Role != rules.NoRole && next.Move.To != reply.Move.To && diagramOf(key.Game).reach(victim, key.by().Other()).Has(next.Move.To):
		return Idea{Kind: Undermines, Men: []Man{victim}, Squares: next.Move.To.Set()}
	case next.Move.From != key.Move.To && path(next.Move).With(next.Move.To).Has(key.Move.From) && key.mover().Role != rules.Ghost:
		return Idea{Kind: Clears, Squares: key.Move.From.Set()}
	default:
		return Idea{}
	}
}

// pressure is the plainest that can be said of a key: what it does to the enemy's men.
func (p *Point) pressure() Idea {
	key := p.key()
	reply, _, ok := p.sequel()
	if !ok {
		return Idea{}
	}
	them, before, after := reply.by(), diagramOf(key.Game), diagramOf(reply.Game)
	royal := after.royal(them)
	switch lost := before.safeExits(royal, them) &^ after.safeExits(royal, them); {
	case reply.Move.To == key.Move.To && reply.victim().Role != rules.NoRole:
		return Idea{Kind: Offers}
	case key.checks() && reply.mover() == royal:
		return Idea{Kind: Drives}
	case !key.checks() && lost != 0 && p.Goal == solver.Mate:
		return Idea{Kind: Confines, Squares: lost}
	case p.Gain.Kind == Material && after.reach(after.man(key.Move.To, key.by()), key.by()).Has(p.Gain.Victim.Square):
		return Idea{Kind: Assails, Men: []Man{p.Gain.Victim}}
	case p.Goal == solver.Material && key.victim().Role != rules.NoRole:
		return Idea{Kind: Takes, Men: []Man{key.victim()}}
	default:
		return Idea{}
	}
}

// interposition is the idea of a check that a man has to come between.
func (p *Point) interposition() Idea {
	reply, _, ok := p.sequel()
	if !ok || !p.key().checks() || reply.shield().Role == rules.NoRole {
		return Idea{}
	}
	return Idea{Kind: Interposes, Men: []Man{reply.shield()}}
}

// block is the idea of a key that runs into a hidden ghost, or whose answer does.
func (p *Point) block() Idea {
	switch line := p.Line; {
	case len(line) > 1 && line[1].Kind == rules.Block:
		return Idea{Kind: Flushes, Squares: line[1].Square.Set()}
	case len(line) > 2 && line[2].Kind == rules.Block && line[2].by() == p.key().by():
		return Idea{Kind: Baits, Squares: line[2].Square.Set()}
	default:
		return Idea{}
	}
}

// menace is the idea of a key after which the player would win material, given
// another turn. It names the capture or promotion that would win most.
func (p *Point) menace(ctx context.Context) (idea Idea) {
	game, ok := passed(p.key().settled())
	if _, _, answered := p.sequel(); !ok || !answered || p.Goal != solver.Material || p.key().victim().Role != rules.NoRole {
		return Idea{}
	}
	start, _ := convert.TruePosition(game)
	us, view := game.ToAct(), game.View(rules.SeatOf(game.ToAct()))
	most := solver.Balance(&start, us) + solver.MaterialGain - 1
	for _, action := range view.Actions() {
		threat := Deed{game, action}
		wins := action.HasMove() && (view.At(action.Move.To).Role != rules.NoRole || action.Move.Promotion == rules.Queen)
		if !wins || action.Reveals != 0 || refused(threat) || threat.after().Pending() {
			continue
		}
		if position, whole := convert.TruePosition(threat.after()); whole {
			if balance := solver.Settled(solver.NewBudget(ctx, settleBudget), &position, us); balance > most {
				idea, most = Idea{Kind: Menaces, Threat: threat}, balance
			}
		}
	}
	return idea
}

// threat is the idea of a key after which the player would mate in so many turns.
func (p *Point) threat(ctx context.Context, turns int) Idea {
	if p.Task.Turns() == 1 || p.Goal == solver.Draw {
		return Idea{}
	}
	if threat, ok := threatIn(ctx, p.key().settled(), turns); ok {
		return Idea{Kind: Threatens, Threat: threat}
	}
	return Idea{}
}

// parry is the idea of a key that stops the opponent's mate.
func (p *Point) parry(ctx context.Context) Idea {
	if p.Goal != solver.Defend {
		return Idea{}
	}
	if threat, ok := threatIn(ctx, p.key().Game, solver.ThreatTurns); ok {
		return Idea{Kind: Parries, Threat: threat}
	}
	return Idea{}
}

func (p *Point) zugzwang(ctx context.Context) Idea {
	game, ok := passed(p.key().settled())
	if reply, _, answered := p.sequel(); answered && reply.Move.To == p.key().Move.To {
		return Idea{} // An offer that is taken says more.
	}
	if !ok || p.Goal != solver.Mate || game.Variant().Hidden() {
		return Idea{}
	}
	budget := solver.NewBudget(ctx, proofBudget)
	if !solver.NewTask(game, solver.Mate, p.Task.Turns()-1).Forced(budget) && budget.Err() == nil {
		return Idea{Kind: Zugzwang}
	}
	return Idea{}
}

// threatIn returns how the side that is not to move would begin a mate in so many turns.
func threatIn(ctx context.Context, game *rules.Game, turns int) (Deed, bool) {
	game, ok := passed(game)
	if !ok {
		return Deed{}, false
	}
	budget := solver.NewBudget(ctx, proofBudget)
	action, ok := solver.NewTask(game, solver.Mate, turns).Best(budget)
	return Deed{game, action}, ok && action.HasMove() && budget.Err() == nil
}

// passed returns a game in which the other side is to move, if there can be one.
func passed(game *rules.Game) (*rules.Game, bool) {
	truth := game.Truth()
	setup := truth.Setup
	setup.Turn, setup.EnPassant = setup.Turn.Other(), rules.NoSquare
	for side, ghosts := range truth.Ghosts {
		for square := range ghosts.All() {
			setup.Board[square] = rules.Piece{Color: rules.Color(side), Role: rules.Ghost}
		}
	}
	// A set-up can hold neither a revealed ghost nor two on one square.
	unfit := truth.Revealed[0] | truth.Revealed[1] | truth.Ghosts[0]&truth.Ghosts[1]
	other, err := rules.NewGame(setup)
	return other, err == nil && unfit == 0 && !game.Outcome().Over() && !other.Outcome().Over()
}
