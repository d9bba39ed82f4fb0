package solver

import (
	"errant/internal/game/board"
	"errant/internal/proof/endgame"
)

const (
	// fiftyMoves is the count of quiet turns that draws.
	fiftyMoves = 100
	// tableTurns is the depth from which an endgame table is quicker than search.
	tableTurns = 4
	// mostRemembered caps the memory of a very long search.
	mostRemembered = 1 << 21
)

// Prover proves [Mate], [Draw] or [Material] for one player of an open game,
// by a depth-first search in which the player needs one good turn and the
// opponent one good reply. It ignores repetition, which a shortest win never needs.
type Prover struct {
	budget  *Budget
	goal    Goal
	player  board.Color
	target  int  // the balance that meets the Material goal
	event   bool // either side may still start Peaceful Knights
	known   map[board.Hash]bounds
	history history
}

// bounds is what is known about the turns that a position needs.
type bounds struct{ tooFew, enough int }

// NewProver returns a prover for the side to move in start, from which gains
// of material are counted.
func NewProver(budget *Budget, goal Goal, start *board.Position) *Prover {
	return &Prover{
		budget: budget, goal: goal, player: start.Turn(),
		target: Balance(start, start.Turn()) + MaterialGain,
		known:  map[board.Hash]bounds{},
	}
}

// Forces reports whether the player can force the goal from p, whoever is to
// move, with at most so many more turns.
func (s *Prover) Forces(p *board.Position, turns int) bool {
	if p.Turn() == s.player {
		return s.attack(p, turns)
	}
	return s.defend(p, turns)
}

// attack reports whether some turn of the player's forces the goal.
func (s *Prover) attack(p *board.Position, turns int) bool {
	switch {
	case !s.budget.spend(1):
		return false
	case turns == 0 || drawn(p):
		return s.goal == Draw && isDraw(p)
	case p.Stepped() || turns == 1 && !p.StepDue() || p.HalfMoves()+2*turns >= fiftyMoves:
		return s.tryMoves(p, turns)
	}
	key := p.Hash() + board.Hash(p.Rules())
	known := s.known[key]
	switch {
	case turns <= known.tooFew:
		return false
	case known.enough > 0 && turns >= known.enough:
		return true
	}
	forced := s.tryMoves(p, turns)
	if forced {
		known.enough = turns
	} else {
		known.tooFew = turns
	}
	if len(s.known) < mostRemembered {
		s.known[key] = known
	}
	return forced
}

func (s *Prover) tryMoves(p *board.Position, turns int) bool {
	if s.goal == Mate && turns >= tableTurns && endgame.Covers(p) {
		result := endgame.Solve(p)
		return result.Verdict == endgame.Win && result.Moves() <= turns && p.HalfMoves()+result.Plies <= fiftyMoves
	}
	var list board.MoveList
	if p.Generate(&list, board.AllMoves); list.Len() == 0 {
		return s.goal == Draw && !p.InCheck()
	}
	if turns > 1 {
		s.history.sort(p, list.Moves())
	}
	var next board.Position
	for _, m := range list.Moves() {
		next = *p
		next.Play(m)
		if m.IsStep() && s.attack(&next, turns) || !m.IsStep() && s.defend(&next, turns-1) {
			s.history.reward(p, m, turns)
			return true
		}
	}
	next, ok := s.startEvent(p)
	return ok && s.attack(&next, turns)
}

// defend reports whether the goal is forced against every reply.
func (s *Prover) defend(p *board.Position, turns int) bool {
	switch {
	case !s.budget.spend(1):
		return false
	case s.goal == Mate && turns == 0 && !exposed(p):
		return false
	case drawn(p):
		return s.goal == Draw || p.Status() == board.Checkmate
	case s.goal == Material && !p.Stepped() && s.secured(p):
		return true
	}
	var list board.MoveList
	if p.Generate(&list, board.AllMoves); list.Len() == 0 {
		return s.goal == Draw || p.InCheck()
	}
	if turns > 0 {
		s.history.sort(p, list.Moves())
	}
	var next board.Position
	for _, m := range list.Moves() {
		next = *p
		next.Play(m)
		if !s.Forces(&next, turns) {
			s.history.reward(p, m, turns)
			return false
		}
	}
	next, ok := s.startEvent(p)
	return !ok || s.defend(&next, turns)
}

// startEvent returns p under the rules of Peaceful Knights, if they may start.
func (s *Prover) startEvent(p *board.Position) (board.Position, bool) {
	if !s.event || p.Rules() != board.Orthodox ||
		p.Pieces(board.White, board.Knight) == 0 || p.Pieces(board.Black, board.Knight) == 0 {
		return board.Position{}, false
	}
	setup := p.Setup()
	started, err := setup.Position(board.Peaceful)
	return started, err == nil
}

// drawn reports whether the game is drawn, unless p is checkmate.
func drawn(p *board.Position) bool { return p.HalfMoves() >= fiftyMoves || p.Dead() }

func isDraw(p *board.Position) bool {
	status := p.Status()
	return status == board.Stalemate || status == board.Playing && drawn(p)
}

// exposed is a quick test that the side to move could be mated where it stands.
// It looks through peaceful knights, since a forced step can be fatal.
func exposed(p *board.Position) bool {
	solid := p.Occupied()
	if p.Rules() == board.Peaceful {
		solid &^= p.ByRole(board.Knight)
	}
	return p.Attackers(p.Royal(p.Turn()), solid)&p.Side(p.Turn().Other()) != 0
}
