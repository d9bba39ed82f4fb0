package solver

import (
	"slices"

	"errant/ai/endgame"
	"errant/rules/board"
)

const (
	// fiftyMoves is the half-move count at which the game is drawn.
	fiftyMoves = 100
	// tableTurns is the depth from which an endgame table is quicker than a search.
	tableTurns = 4
	// longProof is the depth from which a narrow search still differs from a full one
	// after the first turn. The last turn is never narrowed.
	longProof = 4
	// maxTableEntries limits the memory of a very long search.
	maxTableEntries = 1 << 21
)

// Width says which of the player's turns a search considers. A narrow search costs far
// less, and what it proves is true, but it may miss a proof.
type Width uint8

// The widths. A turn is forcing if it gives check, answers a check or, for the Material
// goal, captures. The player's last turn is never restricted.
const (
	Forcing  Width = iota // forcing turns only
	OneQuiet              // forcing turns, and at most one other in each line
	Full                  // all turns
)

// Prover proves [Mate], [Draw], [Material] or [Defend] for one player, in a game with
// nothing hidden. It is a depth-first search in which the player needs one turn that
// works against every reply. At each of the player's turns it tries shorter and
// narrower searches first, since most replies lose quickly and by force. It ignores
// repetition, which a shortest win never needs.
type Prover struct {
	budget         *Budget
	goal           Goal
	player         board.Color
	target         int     // the balance that meets the Material goal
	eventAllowed   bool    // either side may still start Peaceful Knights
	opponentProver *Prover // looks for the opponent's mate, for the Defend goal

	table        map[board.Hash]bounds // the transposition table
	securedTable map[board.Hash]bool   // the results of gainIsSecure
	history      history
	killers      killers
	afterKeyMove board.Position // the position after the move that last worked in a long proof
}

// bounds is what is known about the number of turns that the goal needs from a position.
type bounds struct {
	tooFew [Full + 1]uint8 // for each width, a number of turns that is known to fail
	enough uint8           // a number that is known to work, or 0
}

// tableHash is a position's key in a prover's tables. It includes the rules, which the
// event can change during a search.
func tableHash(p *board.Position) board.Hash { return p.Hash() + board.Hash(p.Rules()) }

// NewProver returns a prover for the side to move in start. A gain of material is
// counted from that position.
func NewProver(budget *Budget, goal Goal, start *board.Position) *Prover {
	return &Prover{
		budget: budget, goal: goal, player: start.Turn(),
		target: Balance(start, start.Turn()) + MaterialGain,
		table:  map[board.Hash]bounds{}, securedTable: map[board.Hash]bool{},
	}
}

// Forces reports whether the player can force the goal from p, in at most a number of
// their own turns. Either side may be to move.
func (s *Prover) Forces(p *board.Position, turns int) bool { return s.ForcesWithin(p, turns, Full) }

// ForcesWithin is like [Prover.Forces], but considers only the turns that a width allows.
func (s *Prover) ForcesWithin(p *board.Position, turns int, width Width) bool {
	if p.Turn() == s.player {
		return s.attack(p, turns, width)
	}
	return s.defend(p, turns, width)
}

// needsForcingPlay reports whether the goal is mate or material, which checks and
// captures lead to. The other goals are met by a draw.
func (s *Prover) needsForcingPlay() bool { return s.goal == Mate || s.goal == Material }

// attack reports whether the player, who is to move, has a turn that forces the goal.
func (s *Prover) attack(p *board.Position, turns int, width Width) bool {
	// With so few turns, the width would restrict none of them.
	if !s.needsForcingPlay() || turns <= int(width)+1 {
		width = Full
	}
	if !s.budget.spend(1) {
		return false
	}
	switch {
	case turns == 0 || drawnUnlessMate(p):
		return !s.needsForcingPlay() && isDraw(p)
	case s.goal == Mate && turns >= tableTurns && endgame.Covers(p):
		result := endgame.Solve(p)
		return result.Verdict == endgame.Win && result.Moves() <= turns && p.HalfMoves()+result.Plies <= fiftyMoves
	case p.Stepped() || turns == 1 || p.HalfMoves()+2*turns >= fiftyMoves:
		// Skip the table. The first two cases are cheap, and in the third the result
		// depends on the half-move count, which the hash omits.
		return s.tryTurns(p, turns, width)
	}
	key := tableHash(p)
	known := s.table[key]
	if turns <= int(slices.Max(known.tooFew[width:])) {
		return false
	}
	if known.enough > 0 && turns >= int(known.enough) {
		return true
	}

	// Try a shorter search, then a narrower one, and only then this one.
	forced := s.attack(p, turns-1, width)
	narrower := min(int(width), turns-1) - 1
	if !forced && narrower >= 0 && s.needsForcingPlay() {
		forced = s.attack(p, turns, Width(narrower))
	}
	if !forced {
		forced = s.tryTurns(p, turns, width)
	}
	s.store(key, turns, width, forced)
	return forced
}

// store records a result in the transposition table, unless that is full.
func (s *Prover) store(key board.Hash, turns int, width Width, forced bool) {
	known := s.table[key]
	switch {
	case len(s.table) >= maxTableEntries:
		return
	case !forced:
		known.tooFew[width] = uint8(turns)
	case known.enough == 0 || turns < int(known.enough):
		known.enough = uint8(turns)
	}
	s.table[key] = known
}

// tryTurns reports whether one of the player's turns forces the goal. It tries those
// that the width allows and that could help, and then starting the Peaceful Knights
// event.
func (s *Prover) tryTurns(p *board.Position, turns int, width Width) bool {
	var forcing moveFilter
	anyToTry := true
	switch {
	case !s.needsForcingPlay() || turns > 1 && (width == Full || p.InCheck()):
		forcing.all = true
	case turns == 1:
		anyToTry = forcing.selectFinishing(p, s.gainNeeded(p))
	default:
		anyForcing := forcing.selectForcing(p, s.goal == Material)
		anyToTry = anyForcing || width == OneQuiet
	}
	if anyToTry && s.tryPlies(p, turns, width, &forcing) {
		return true
	}
	next, canStart := s.startEvent(p)
	return canStart && s.attack(&next, turns, width)
}

// gainNeeded returns the material, in pawns, that the player's last turn must gain
// unless it mates.
func (s *Prover) gainNeeded(p *board.Position) int {
	if s.goal != Material {
		return MateValue
	}
	return s.target - Balance(p, s.player)
}

// tryPlies reports whether one of the player's plies forces the goal. After a knight
// step it calls itself for the rest of the turn. The filter says which plies count as
// forcing.
func (s *Prover) tryPlies(p *board.Position, turns int, width Width, forcing *moveFilter) bool {
	const generationCost = 2 // in positions
	var list board.MoveList
	p.Generate(&list, board.AllMoves)
	if list.Len() == 0 || !s.budget.spend(generationCost) {
		return !s.needsForcingPlay() && !p.InCheck() // Stalemate meets a goal that a draw meets.
	}
	moves := list.Moves()
	if turns == 1 || width == Forcing {
		moves = forcing.apply(moves)
	}
	if turns == 1 {
		s.killers.moveToFront(moves)
	}
	var next board.Position
	for i, m := range moves {
		if turns > 1 {
			m = s.history.pickNext(p, moves, i)
		}
		next = *p
		next.Play(m)
		var works bool
		switch {
		case m.IsStep():
			works = s.tryPlies(&next, turns, width, forcing)
		case forcing.accepts(m):
			works = s.defend(&next, turns-1, width)
		default: // This is the one quiet turn that the width allows.
			works = s.defend(&next, turns-1, Forcing)
		}
		if works {
			s.reward(p, m, turns)
			return true
		}
	}
	return false
}

// reward records a ply of the player's that worked, so that it is tried early next time.
func (s *Prover) reward(p *board.Position, m board.Move, turns int) {
	s.history.reward(p, m, turns)
	switch {
	case turns == 1:
		s.killers.record(m)
	case turns >= longProof && !m.IsStep():
		s.afterKeyMove = p.After(m)
	}
}

// defend reports whether the goal is forced against every reply. The opponent is to move.
func (s *Prover) defend(p *board.Position, turns int, width Width) bool {
	if !s.budget.spend(1) {
		return false
	}
	switch {
	case s.goal == Defend:
		return !s.opponentMates(p)
	case s.goal == Mate && turns == 0 && !mayBeMated(p):
		return false
	case drawnUnlessMate(p):
		return s.goal == Draw || p.Status() == board.Checkmate
	case s.goal == Material && !p.Stepped() && s.gainIsSecure(p):
		return true
	}
	var list board.MoveList
	p.Generate(&list, board.AllMoves)
	if list.Len() == 0 {
		return s.goal == Draw || p.InCheck()
	}
	var next board.Position
	for i, m := range list.Moves() {
		if turns > 0 {
			m = s.history.pickNext(p, list.Moves(), i)
		}
		next = *p
		next.Play(m)
		if !s.ForcesWithin(&next, turns, width) {
			s.history.reward(p, m, turns)
			return false
		}
	}
	next, canStart := s.startEvent(p)
	return !canStart || s.defend(&next, turns, width)
}

// opponentMates reports whether the opponent, who is to move, can force mate within
// [ThreatTurns].
func (s *Prover) opponentMates(p *board.Position) bool {
	if s.opponentProver == nil {
		s.opponentProver = NewProver(s.budget, Mate, p)
		s.opponentProver.eventAllowed = s.eventAllowed
	}
	return s.opponentProver.Forces(p, ThreatTurns)
}

// startEvent returns p under the rules of Peaceful Knights. It reports false if the
// event cannot be started there.
func (s *Prover) startEvent(p *board.Position) (board.Position, bool) {
	if !s.eventAllowed || p.Rules() != board.Orthodox ||
		p.Pieces(board.White, board.Knight) == 0 || p.Pieces(board.Black, board.Knight) == 0 {
		return board.Position{}, false
	}
	setup := p.Setup()
	started, err := setup.Position(board.Peaceful)
	return started, err == nil
}

// drawnUnlessMate reports whether p is a dead position, or has reached the fifty-move
// limit.
func drawnUnlessMate(p *board.Position) bool { return p.HalfMoves() >= fiftyMoves || p.Dead() }

// isDraw reports whether the game is drawn in p, ignoring repetition.
func isDraw(p *board.Position) bool {
	status := p.Status()
	return status == board.Stalemate || status == board.Playing && drawnUnlessMate(p)
}

// mayBeMated is a quick test that is false only if the side to move cannot be mated in
// this turn. It ignores peaceful knights as obstacles, since a compulsory step can
// uncover the king.
func mayBeMated(p *board.Position) bool {
	return p.Attackers(p.Royal(p.Turn()), fixedObstacles(p))&p.Side(p.Turn().Other()) != 0
}
