package solver

import (
	"slices"

	"errant/ai/endgame"
	"errant/rules/board"
)

const (
	// fiftyMoves is the count of quiet turns that draws.
	fiftyMoves = 100
	// tableTurns is the depth from which an endgame table is quicker than search.
	tableTurns = 4
	// longProof is the depth from which a narrow search differs from a full one
	// after the first turn, since the last is never limited.
	longProof = 4
	// mostRemembered caps the memory of a very long search.
	maxTableEntries = 1 << 21
)

// Width limits a search to some of the player's turns. What a narrow search
// proves is true, and it costs far less, but it may miss a proof.
type Width uint8

// The widths. A turn is forcing if it checks, answers a check or, where the goal
// is material, captures. The last turn is never limited.
const (
	Forcing  Width = iota // forcing turns only
	OneQuiet              // and one other
	Full
)

// Prover proves [Mate], [Draw], [Material] or [Defend] for one player of an open
// game, by a depth-first search in which the player needs one good turn and the
// opponent one good reply. At each of the player's turns it tries shorter and
// narrower searches first, since most replies lose quickly and by force. It
// ignores repetition, which a shortest win never needs.
type Prover struct {
	budget         *Budget
	goal           Goal
	player         board.Color
	target         int     // the balance that meets the Material goal
	eventAllowed   bool    // either side may still start Peaceful Knights
	opponentProver *Prover // of the opponent's mate, for the Defend goal
	table          map[board.Hash]bounds
	securedTable   map[board.Hash]bool // whether a gain is secured
	history        history
	killers        killers
	afterKeyMove   board.Position // after the latest key of a long proof
}

// bounds is what is known about the turns that a position needs.
type bounds struct {
	tooFew [Full + 1]uint8 // by width
	enough uint8
}

// NewProver returns a prover for the side to move in start, from which gains
// of material are counted.
func NewProver(budget *Budget, goal Goal, start *board.Position) *Prover {
	return &Prover{
		budget: budget, goal: goal, player: start.Turn(),
		target: Balance(start, start.Turn()) + MaterialGain,
		table:  map[board.Hash]bounds{}, securedTable: map[board.Hash]bool{},
	}
}

// Forces reports whether the player can force the goal from p, whoever is to
// move, with at most so many more turns.
func (s *Prover) Forces(p *board.Position, turns int) bool { return s.ForcesWithin(p, turns, Full) }

// ForcesWithin is [Prover.Forces] with a limit on the player's choice of turns.
func (s *Prover) ForcesWithin(p *board.Position, turns int, width Width) bool {
	if p.Turn() == s.player {
		return s.attack(p, turns, width)
	}
	return s.defend(p, turns, width)
}

// wins reports whether the goal is one that checks and captures lead to.
func (s *Prover) needsForcingPlay() bool { return s.goal == Mate || s.goal == Material }

// attack reports whether some turn of the player's forces the goal.
func (s *Prover) attack(p *board.Position, turns int, width Width) bool {
	if !s.needsForcingPlay() || turns <= int(width)+1 {
		width = Full
	}
	switch {
	case !s.budget.spend(1):
		return false
	case turns == 0 || drawnUnlessMate(p):
		return !s.needsForcingPlay() && isDraw(p)
	case s.goal == Mate && turns >= tableTurns && endgame.Covers(p):
		result := endgame.Solve(p)
		return result.Verdict == endgame.Win && result.Moves() <= turns && p.HalfMoves()+result.Plies <= fiftyMoves
	case p.Stepped() || turns == 1 || p.HalfMoves()+2*turns >= fiftyMoves:
		return s.tryTurns(p, turns, width)
	}
	key := p.Hash() + board.Hash(p.Rules())
	switch known := s.table[key]; {
	case turns <= int(slices.Max(known.tooFew[width:])):
		return false
	case known.enough > 0 && turns >= int(known.enough):
		return true
	}
	forced := s.attack(p, turns-1, width)
	if narrower := min(int(width), turns-1) - 1; !forced && narrower >= 0 && s.needsForcingPlay() {
		forced = s.attack(p, turns, Width(narrower))
	}
	forced = forced || s.tryTurns(p, turns, width)
	s.store(key, turns, width, forced)
	return forced
}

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

// tryTurns tries each turn that the width allows and that can matter.
func (s *Prover) tryTurns(p *board.Position, turns int, width Width) bool {
	var forcing moveFilter
	var some bool
	switch {
	case !s.needsForcingPlay() || turns > 1 && (width == Full || p.InCheck()):
		forcing.all, some = true, true
	case turns == 1:
		some = forcing.selectFinishing(p, s.gainNeeded(p))
	default:
		some = forcing.selectForcing(p, s.goal == Material) || width == OneQuiet
	}
	if some && s.tryPlies(p, turns, width, &forcing) {
		return true
	}
	next, ok := s.startEvent(p)
	return ok && s.attack(&next, turns, width)
}

// wanted returns how many pawns' worth a last turn must gain, unless it mates.
func (s *Prover) gainNeeded(p *board.Position) int {
	if s.goal != Material {
		return MateWorth
	}
	return s.target - Balance(p, s.player)
}

func (s *Prover) tryPlies(p *board.Position, turns int, width Width, forcing *moveFilter) bool {
	var list board.MoveList
	if p.Generate(&list, board.AllMoves); list.Len() == 0 || !s.budget.spend(2) {
		return !s.needsForcingPlay() && !p.InCheck()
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
		rest := width
		if !forcing.accepts(m) {
			rest = Forcing
		}
		if m.IsStep() && s.tryPlies(&next, turns, width, forcing) || !m.IsStep() && s.defend(&next, turns-1, rest) {
			s.reward(p, m, turns)
			return true
		}
	}
	return false
}

// reward notes a ply of the player's that worked.
func (s *Prover) reward(p *board.Position, m board.Move, turns int) {
	s.history.reward(p, m, turns)
	switch {
	case turns == 1:
		s.killers.record(m)
	case turns >= longProof && !m.IsStep():
		s.afterKeyMove = p.After(m)
	}
}

// defend reports whether the goal is forced against every reply.
func (s *Prover) defend(p *board.Position, turns int, width Width) bool {
	switch {
	case !s.budget.spend(1):
		return false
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
	if p.Generate(&list, board.AllMoves); list.Len() == 0 {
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
	next, ok := s.startEvent(p)
	return !ok || s.defend(&next, turns, width)
}

// mated reports whether the opponent, who is to move, mates within [ThreatTurns].
func (s *Prover) opponentMates(p *board.Position) bool {
	if s.opponentProver == nil {
		s.opponentProver = NewProver(s.budget, Mate, p)
		s.opponentProver.eventAllowed = s.eventAllowed
	}
	return s.opponentProver.Forces(p, ThreatTurns)
}

// startEvent returns p under the rules of Peaceful Knights, if they may start.
func (s *Prover) startEvent(p *board.Position) (board.Position, bool) {
	if !s.eventAllowed || p.Rules() != board.Orthodox ||
		p.Pieces(board.White, board.Knight) == 0 || p.Pieces(board.Black, board.Knight) == 0 {
		return board.Position{}, false
	}
	setup := p.Setup()
	started, err := setup.Position(board.Peaceful)
	return started, err == nil
}

// drawn reports whether the game is drawn, unless p is checkmate.
func drawnUnlessMate(p *board.Position) bool { return p.HalfMoves() >= fiftyMoves || p.Dead() }

func isDraw(p *board.Position) bool {
	status := p.Status()
	return status == board.Stalemate || status == board.Playing && drawnUnlessMate(p)
}

// exposed is a quick test that the side to move could be mated where it stands.
// It looks through peaceful knights, since a forced step can be fatal.
func mayBeMated(p *board.Position) bool {
	return p.Attackers(p.Royal(p.Turn()), fixedObstacles(p))&p.Side(p.Turn().Other()) != 0
}
