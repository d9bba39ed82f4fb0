package explain

import (
	"context"
	"slices"

	"errant/ai/convert"
	"errant/ai/solver"
	"errant/rules"
	"errant/rules/board"
)

// An Idea is what a puzzle's key, its first turn, does. Fields that do not apply are zero.
type Idea struct {
	Kind IdeaKind
	// Pieces are placed as they stand after the key.
	Pieces  []PlacedPiece
	Squares rules.Squares
	// Behind would attack the royal piece but for the one knight that must step.
	Behind PlacedPiece
	// Threat is an action in a game in which the other side has passed.
	Threat PlayedAction
	// Clue is the view in which a ghost's square became certain.
	Clue *rules.View
	// The idea holds in Some of All the placements of the enemy's ghosts.
	Some, All int
}

// IdeaKind is a kind of idea.
type IdeaKind uint8

// The kinds. "It" is the key, the reply is the opponent's answer in the line, and
// the follow-up is the player's next turn.
const (
	NoIdea            IdeaKind = iota // none of the others
	Mates                             // it mates at once in Some placements, and in the rest after a block
	Draws                             // it draws at once; a knight's step takes the last square of the Pieces
	WinsAtOnce                        // it wins material by itself
	ForcesStep                        // only the knights among the Pieces can step, and the follow-up needs one gone
	Zugzwang                          // the goal could not be forced if the opponent might pass
	ThreatensMate                     // the Threat forces mate
	Parries                           // the opponent's Threat forced mate
	MakesFork                         // it attacks the Pieces
	MakesPin                          // it pins the first of the Pieces to the second
	MakesSkewer                       // it attacks the first of the Pieces, with the second behind
	MakesDiscovery                    // the first of the Pieces now attacks the second
	Traps                             // the first of the Pieces is attacked, and has no way out
	Lures                             // the royal piece takes the key's piece in reply, and the follow-up checks it
	DrivesGuard                       // it attacks the first of the Pieces, which moves and stops guarding the Squares, where the follow-up captures
	Deflects                          // the reply's piece stops guarding the Squares, where the follow-up lands
	OpensLine                         // the reply's piece leaves the Squares, which the follow-up passes over
	Smothers                          // the reply's piece lands on a flight square of its royal piece, which is then mated
	RemovesGuard                      // it takes the first of the Pieces, which guarded the Squares, where the follow-up lands
	Clears                            // it leaves the Squares, which the follow-up, by another piece, needs
	DrivesRoyal                       // it checks, and the royal piece moves in reply
	ForcesInterposing                 // it checks, and the reply puts the first of the Pieces in the way
	PreparesBlock                     // the player's block on the Squares undoes the opponent's next attempt
	ProvokesBlock                     // the opponent blocks it on the Squares
	ThreatensMaterial                 // the Threat would win material or promote
	Confines                          // the royal piece can no longer go to the Squares
	Promotes                          // it makes a new piece
	Offers                            // the reply takes the key's piece
	AttacksVictim                     // its piece attacks the first of the Pieces, which the line wins
	Takes                             // it takes the first of the Pieces
	Probes                            // it is refused in Some placements
	FindsGhost                        // it takes a ghost that the Clue has located, by ruling out the Squares
	Dodges                            // the king leaves a ghost check that comes from one of the Squares
	Blocks                            // it blocks the pending move
	Allows                            // it allows the pending move
)

// findIdea returns the first idea that fits the key, trying the most instructive
// first. Each of the methods that it calls returns the zero Idea if its kinds do not fit.
func (p *Point) findIdea(ctx context.Context) Idea {
	for _, find := range []func() Idea{
		p.ghostIdea,
		func() Idea { return p.parryIdea(ctx) },
		p.immediateIdea,
		p.tacticIdea,
		p.forcedStepIdea,
		p.decoyIdea,
		func() Idea { return p.mateThreatIdea(ctx, 1) },
		p.clearanceIdea,
		func() Idea { return p.zugzwangIdea(ctx) },
		p.directEffectIdea,
		func() Idea { return p.mateThreatIdea(ctx, p.Task.Turns()-1) },
		p.interpositionIdea,
		func() Idea { return p.materialThreatIdea(ctx) },
		p.blockIdea,
	} {
		if idea := find(); idea.Kind != NoIdea {
			return idea
		}
	}
	return Idea{}
}

// ghostIdea is the idea of a Ghostrider key that depends on what the player knows of the ghosts.
func (p *Point) ghostIdea() Idea {
	key := p.key()
	view := p.Task.View()
	tracker := view.Tracker()
	if tracker == nil {
		return Idea{}
	}
	refusals, all := countPlacements(view, key.Action, PlayedAction.isRefused)
	king := view.Threat().King
	ghostIsCertain := func(v *rules.View) bool { return v != nil && v.Tracker().Uses(key.Move.To) == v.Tracker().Count() }
	switch {
	case key.Kind == rules.Block:
		return Idea{Kind: Blocks}
	case key.Kind == rules.Allow:
		return Idea{Kind: Allows}
	case p.Goal == solver.Survive && key.Move.From == king:
		return Idea{Kind: Dodges, Squares: tracker.Squares() & board.KnightAttacks(king), Some: all - refusals, All: all}
	case refusals > 0:
		return Idea{Kind: Probes, Some: refusals, All: all}
	case p.Goal != solver.Mate && len(p.Line) == 1 && ghostIsCertain(view) && key.victim().Role == rules.Ghost:
		idea := Idea{Kind: FindsGhost, Clue: view}
		for ghostIsCertain(idea.Clue.Earlier()) {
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

// immediateIdea is the idea of a key that reaches the goal by itself.
func (p *Point) immediateIdea() Idea {
	key := p.key()
	outcome := key.outcome()
	switch {
	case outcome.Result == rules.Draw && !key.HasMove():
		return Idea{Kind: Draws, Pieces: shutInBy(key)}
	case outcome.Result == rules.Draw:
		return Idea{Kind: Draws}
	case outcome.Over():
		some, all := countPlacements(key.view(), key.Action, func(a PlayedAction) bool { return a.outcome() == outcome })
		return Idea{Kind: Mates, Some: some, All: all}
	case p.Task.Turns() == 1 && p.Gain.Kind != Positional && p.Gain.Capturer.Square == key.Move.From && p.blockIdea().Kind == NoIdea:
		return Idea{Kind: WinsAtOnce}
	default:
		return Idea{}
	}
}

// shutInBy returns the pieces that, after some other knight step, could move to
// the square that this step fills.
func shutInBy(step PlayedAction) (pieces []PlacedPiece) {
	for _, action := range step.view().Actions() {
		if !action.HasMove() || action.Move.To != step.Step.To {
			continue
		}
		piece := PlayedAction{Game: step.Game, Action: action}.mover()
		if !slices.Contains(pieces, piece) {
			pieces = append(pieces, piece)
		}
	}
	return pieces
}

// tacticIdea is the idea of a key that pins, skewers, forks or traps what the line wins.
func (p *Point) tacticIdea() Idea {
	key := p.key()
	victim := p.Gain.Victim
	if p.Gain.Kind != Material || !key.HasMove() || p.isUndone(0) || key.victim() == victim {
		return Idea{}
	}
	game := key.afterAllowing()
	position, ok := convert.TruePosition(game)
	if !ok {
		return Idea{}
	}
	pinner, behind := PinOf(&position, victim.Square)
	if pinner != key.Move.To && behind == position.Royal(position.Turn()) && p.Gain.Motif != DiscoveredAttack {
		return Idea{} // The victim is lost to the pin that was there already, which is a theme.
	}
	switch p.Gain.Motif {
	case Pin:
		return Idea{Kind: MakesPin, Pieces: []PlacedPiece{victim, p.Gain.Partner}}
	case Skewer:
		return Idea{Kind: MakesSkewer, Pieces: []PlacedPiece{p.Gain.Partner, victim}}
	case DiscoveredAttack:
		return Idea{Kind: MakesDiscovery, Pieces: []PlacedPiece{p.Gain.Capturer, victim}}
	}
	d := diagramOf(game)
	opponent := key.by().Other()
	// If the victim is well guarded, the point is how its guard is removed, and not the fork or the trap.
	undefended := threatenedBy(&position, key.Move.To).Has(victim.Square)
	if forked := Forked(&position, key.Move.To, victim.Square); forked != 0 && undefended {
		idea := Idea{Kind: MakesFork}
		for square := range forked.Without(victim.Square).All() {
			idea.Pieces = append(idea.Pieces, d.piece(square, opponent))
		}
		idea.Pieces = append(idea.Pieces, victim)
		return idea
	}
	if undefended && !key.givesCheck() && IsTrapped(&position, victim.Square, d.hiddenGhosts()) {
		return Idea{Kind: Traps, Pieces: []PlacedPiece{victim}}
	}
	return Idea{}
}

// forcedStepIdea is the idea of a key that wins because one of the opponent's knights must step.
func (p *Point) forcedStepIdea() Idea {
	if len(p.Line) < 2 || !p.Line[1].HasStep() {
		return Idea{}
	}
	key, reply := p.key(), p.Line[1]
	idea := Idea{Kind: ForcesStep}
	for _, choice := range reply.view().Choices() {
		knight := PlacedPiece{Role: rules.Knight, Square: choice.Step.From}
		if !slices.Contains(idea.Pieces, knight) {
			idea.Pieces = append(idea.Pieces, knight)
		}
	}
	onlyOneKnight := len(idea.Pieces) == 1

	d := diagramOf(reply.Game)
	behind := d.seenThrough(reply.Step.From).attackers(d.royal(reply.by()).Square, key.by())
	if onlyOneKnight && len(behind) == 1 && !key.givesCheck() {
		idea.Behind = behind[0]
	}
	_, next, ok := p.continuation()
	clearsRoute := ok && onlyOneKnight && route(next.Move).Has(reply.Step.From)
	stepsIntoMate := !reply.HasMove() && p.Goal == solver.Mate
	if clearsRoute || stepsIntoMate {
		return idea
	}
	return Idea{}
}

// decoyIdea is the idea of a check, an offer or an attack that forces an enemy piece to a worse square.
func (p *Point) decoyIdea() Idea {
	key := p.key()
	reply, next, ok := p.continuation()
	if !ok || !next.HasMove() {
		return Idea{}
	}
	takesKey := reply.Move.To == key.Move.To
	opponent := reply.by()
	target := next.Move.To
	beforeReply, afterReply := diagramOf(reply.Game), diagramOf(next.Game)
	royal := afterReply.royal(opponent)
	decoyed := reply.mover()
	moved := afterReply.piece(reply.Move.To, opponent) // the same piece, on its new square
	stopsGuarding := beforeReply.attacks(decoyed, opponent).Has(target) && !afterReply.seenThrough(next.Move.From).attacks(moved, opponent).Has(target)
	if !takesKey && !key.givesCheck() {
		isAttacked := beforeReply.attacks(beforeReply.piece(key.Move.To, key.by()), key.by()).Has(decoyed.Square)
		if isAttacked && stopsGuarding && p.Gain.Kind == Material && next.victim() == p.Gain.Victim && next.Move.From != key.Move.To && decoyed.Role != rules.Ghost {
			return Idea{Kind: DrivesGuard, Pieces: []PlacedPiece{decoyed}, Squares: target.Set()}
		}
		return Idea{}
	}
	switch {
	case moved == royal && takesKey && next.givesCheck():
		return Idea{Kind: Lures}
	case moved == royal || target == moved.Square:
		return Idea{}
	case stopsGuarding && !p.isTakenBack(2):
		return Idea{Kind: Deflects, Squares: target.Set()}
	case passedOver(next.Move).Has(decoyed.Square) && decoyed.Role != rules.Ghost:
		return Idea{Kind: OpensLine, Squares: decoyed.Square.Set()}
	case next.outcome().Reason == rules.Checkmate && afterReply.attacks(royal, opponent).Has(moved.Square) &&
		!diagramOf(next.afterAllowing()).seenThrough(royal.Square).isAttacked(moved.Square, next.by()):
		return Idea{Kind: Smothers}
	default:
		return Idea{}
	}
}

// clearanceIdea is the idea of a key that removes an obstacle to the player's next
// turn: an enemy guard, or the key's own piece.
func (p *Point) clearanceIdea() Idea {
	key := p.key()
	reply, next, ok := p.continuation()
	if !ok || !next.HasMove() || !key.HasMove() {
		return Idea{}
	}
	victim := key.victim()
	target := next.Move.To
	// Then the check is the point, and what the victim guarded is incidental.
	drivesRoyal := key.givesCheck() && reply.mover().isRoyal()
	switch {
	case victim.exists() && !drivesRoyal && target != reply.Move.To && diagramOf(key.Game).attacks(victim, reply.by()).Has(target):
		return Idea{Kind: RemovesGuard, Pieces: []PlacedPiece{victim}, Squares: target.Set()}
	case !drivesRoyal && !victim.exists() && next.Move.From != key.Move.To && target != key.Move.To && route(next.Move).Has(key.Move.From) && key.mover().Role != rules.Ghost:
		return Idea{Kind: Clears, Squares: key.Move.From.Set()}
	default:
		return Idea{}
	}
}

// directEffectIdea is the simplest that can be said of a key: what it does to the enemy's pieces.
func (p *Point) directEffectIdea() Idea {
	key := p.key()
	reply, _, ok := p.continuation()
	if !ok {
		return Idea{}
	}
	player, opponent := key.by(), reply.by()
	before, after := diagramOf(key.Game), diagramOf(reply.Game)
	royal := after.royal(opponent)
	lostFlights := before.safeFlights(royal, opponent) &^ after.safeFlights(royal, opponent)
	switch {
	case reply.Move.To == key.Move.To && reply.victim().exists():
		return Idea{Kind: Offers}
	case key.givesCheck() && reply.mover() == royal:
		return Idea{Kind: DrivesRoyal}
	case key.Move.Promotion != rules.NoRole:
		return Idea{Kind: Promotes}
	case !key.givesCheck() && lostFlights.Count() >= max(after.safeFlights(royal, opponent).Count(), 1) && p.Goal == solver.Mate:
		return Idea{Kind: Confines, Squares: lostFlights}
	case p.Gain.Kind == Material && after.attacks(after.piece(key.Move.To, player), player).Has(p.Gain.Victim.Square):
		return Idea{Kind: AttacksVictim, Pieces: []PlacedPiece{p.Gain.Victim}}
	case p.Goal == solver.Material && key.victim().exists():
		return Idea{Kind: Takes, Pieces: []PlacedPiece{key.victim()}}
	default:
		return Idea{}
	}
}

// interpositionIdea is the idea of a check that is answered by putting a piece in between.
func (p *Point) interpositionIdea() Idea {
	reply, _, ok := p.continuation()
	if !ok || !p.key().givesCheck() || !reply.interposed().exists() {
		return Idea{}
	}
	return Idea{Kind: ForcesInterposing, Pieces: []PlacedPiece{reply.interposed()}}
}

// blockIdea is the idea of a key that a hidden ghost blocks, or whose answer one blocks.
func (p *Point) blockIdea() Idea {
	line := p.Line
	switch {
	case len(line) > 1 && line[1].Kind == rules.Block:
		return Idea{Kind: ProvokesBlock, Squares: line[1].Square.Set()}
	case len(line) > 2 && line[2].Kind == rules.Block && line[2].by() == p.key().by():
		return Idea{Kind: PreparesBlock, Squares: line[2].Square.Set()}
	default:
		return Idea{}
	}
}
