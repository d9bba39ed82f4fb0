package explain

import (
	"slices"

	"errant/ai/solver"
	"errant/rules"
	"errant/rules/board"
)

// findMotif says how a claim's victim is won, and by the help of which men.
func (e *explainer) findMotif(s side, prize capture, claim *Claim) {
	switch {
	case prize.turn == s.first:
		claim.Motif, claim.Helper = e.atOnce(s, *claim)
	case s.exchanges(prize):
		claim.Motif, claim.Helper = Exchange, Man{Square: prize.square}
	default:
		claim.Motif, claim.Helper, claim.Partner = e.linedUp(s, prize, *claim)
	}
	if claim.Motif == Combination && prize.turn == s.first+2 {
		claim.Motif, claim.Helper = e.prepared(s, prize, *claim)
	}
	if claim.Motif == Combination {
		claim.Motif = e.forcing(s, prize)
	}
}

// atOnce is the motif of a capture that is the winner's first turn.
func (e *explainer) atOnce(s side, claim Claim) (Motif, Man) {
	before, now, men := &s.positions[0], &s.positions[s.first], e.men(s.positions[0])
	victim, capture := claim.Victim.Square, s.turns[s.first]
	line := board.Between(capture.Move.From, capture.Move.To)
	if played := s.turns[0]; !s.missed {
		if played.Move.To == victim {
			return EnPrise, Man{}
		}
		for square := range (line & vacated(played)).All() {
			switch helper := (Man{men[square].Role, square}); {
			case helper.Role == rules.Ghost && !e.Before.Revealed(before.Turn()).Has(square): // It was in nobody's way.
			case len(e.Better.Turns) > 0 && !vacated(e.Better.Turns[0]).Has(square):
				return Screen, helper
			default:
				return Unblocked, helper
			}
		}
		if from := played.Move.From; Attacks(before, from).Has(victim) && now.Attackers(victim, now.Occupied())&now.Side(before.Turn()) == 0 {
			return Unguarded, Man{men[from].Role, from}
		}
	}
	if capture.HasStep() && line.Has(capture.Step.From) {
		return Uncovered, Man{rules.Knight, capture.Step.From}
	}
	return Hanging, Man{}
}

func vacated(turn rules.Action) (squares rules.Squares) {
	if turn.HasStep() {
		squares = turn.Step.From.Set()
	}
	if turn.HasMove() {
		squares = squares.With(turn.Move.From)
	}
	return squares
}

// exchanges reports whether the winner and the loser do nothing but capture on
// one square until the prize is taken there.
func (s side) exchanges(prize capture) bool {
	for i := s.first; i <= prize.turn; i++ {
		if !s.taken(i).Has(prize.square) {
			return false
		}
	}
	return true
}

// linedUp is the motif of a first move that has the victim on one line with a
// greater man. A skewer of the royal piece may take a move more, past a shield.
func (e *explainer) linedUp(s side, prize capture, claim Claim) (motif Motif, mover, partner Man) {
	move, after, victim := s.turns[s.first].Move, &s.positions[s.first+1], claim.Victim.Square
	men, prompt := e.men(*after), prize.turn == s.first+2
	takes := prize.square == victim && claim.Taker.Square == move.From
	behind := func(front, back board.Square) bool {
		return board.Between(move.To, back)&after.Occupied() == front.Set() && after.Snipers(back).Has(move.To)
	}
	for square := range after.Side(s.winner.Other()).All() {
		mover, partner = Man{men[move.To].Role, move.To}, Man{men[square].Role, square}
		royal := square == after.Royal(s.winner.Other())
		greater := royal || worth(partner.Role) >= max(worth(claim.Victim.Role), worth(rules.Rook))
		switch {
		case !greater || claim.Victim.Role == rules.Ghost && !royal:
		case behind(victim, square) && prompt && (royal || prize.square == victim && worth(partner.Role) > worth(mover.Role)):
			return Pin, mover, partner
		case behind(square, victim) && takes && (prompt || royal && prize.turn == s.first+4):
			return Skewer, mover, partner
		}
	}
	return Combination, Man{}, Man{}
}

// forcing is the motif of a line in which the loser is kept busy until the prize is taken.
func (e *explainer) forcing(s side, prize capture) Motif {
	const threatTurns = 2
	checks := 0
	for i := s.first + 1; i < prize.turn; i += 2 {
		if s.positions[i].InCheck() {
			checks++
		}
	}
	if checks > 1 && 2*checks == prize.turn-s.first {
		return Checks
	}
	if e.start == nil { // A puzzle's line need not be one that can be played again.
		return Combination
	}
	game := e.start.Prefix(e.start.Len())
	for _, turn := range s.turns[:prize.turn-1] {
		Play(game, turn)
	}
	if _, threatened := threatIn(e.ctx, game, threatTurns); threatened {
		return MateThreat
	}
	return Combination
}

// prepared is the motif of a capture that one move of the winner's makes ready.
func (e *explainer) prepared(s side, prize capture, claim Claim) (Motif, Man) {
	move, after := s.turns[s.first].Move, &s.positions[s.first+1]
	men, victim := e.men(*after), claim.Victim.Square
	mover, reach := Man{men[move.To].Role, move.To}, Attacks(after, move.To)
	stayed, moverTakes := prize.square == victim, claim.Taker.Square == move.From
	switch {
	case stayed && moverTakes && reach.Has(victim) && Targets(after, move.To).Without(victim) != 0:
		return Fork, mover
	case stayed && !moverTakes && board.Between(claim.Taker.Square, victim).Has(move.From) && Attacks(after, claim.Taker.Square).Has(victim) &&
		mover.Role != rules.Ghost:
		return DiscoveredAttack, Man{mover.Role, move.From}
	case stayed && mustUncover(after, s.turns[prize.turn].Move):
		return ForcedStep, Man{rules.Knight, s.turns[s.first+1].Step.From}
	case worth(claim.Victim.Role) > 1 && !after.InCheck() && after.Attackers(victim, after.Occupied())&after.Side(s.winner) != 0 &&
		!e.escapes(after, victim, min(solver.Balance(&s.positions[0], after.Turn()), solver.Balance(after, after.Turn()))):
		return Trapped, Man{}
	default:
		return Combination, Man{}
	}
}

// mustUncover reports whether every step of the mover's knights is by one that
// stands in the way of a capture.
func mustUncover(p *board.Position, capture rules.Move) bool {
	var steps board.MoveList
	p.Generate(&steps, board.AllMoves)
	line := board.Between(capture.From, capture.To)
	return p.StepDue() && p.Snipers(capture.To).Has(capture.From) && !board.Several(line&p.Occupied()) &&
		!slices.ContainsFunc(steps.Moves(), func(step board.Move) bool { return !line.Has(step.From()) })
}

// escapes reports whether a man of the mover's can go anywhere that is not
// attacked, or where it keeps the balance.
func (e *explainer) escapes(p *board.Position, from board.Square, balance int) bool {
	var plies board.MoveList
	p.Generate(&plies, board.AllMoves)
	return slices.ContainsFunc(plies.Moves(), func(ply board.Move) bool {
		next := p.After(ply)
		if ply.IsStep() {
			return e.escapes(&next, from, balance)
		}
		attacked := next.Attackers(ply.To(), next.Occupied())&next.Side(next.Turn()) != 0
		return ply.From() == from && (!attacked || solver.Settled(solver.NewBudget(e.ctx, settleBudget), &next, p.Turn()) >= balance)
	})
}

// Attacks returns the squares on which the man on a square could capture.
func Attacks(p *board.Position, from board.Square) board.Bitboard {
	switch piece := p.At(from); {
	case piece.Role() == board.Pawn:
		return board.PawnAttacks(piece.Color(), from)
	case piece.Role() == board.Knight && p.Rules() == board.Peaceful:
		return 0
	default:
		return p.Attacks(piece.Role(), from, p.Occupied())
	}
}

// Targets returns the enemy's men that must mind the man on a square: the royal
// piece, one that is worth more, or one that is not guarded.
func Targets(p *board.Position, from board.Square) (found board.Bitboard) {
	attacker := p.At(from)
	enemies := p.Side(attacker.Color().Other())
	for square := range (Attacks(p, from) & enemies).All() {
		role := p.At(square).Role()
		safe := role == board.Pawn || role == board.Knight && p.Rules() == board.Peaceful ||
			solver.Worth(role) <= solver.Worth(attacker.Role()) && p.Attackers(square, p.Occupied())&enemies != 0
		if role == board.King || !safe {
			found = found.With(square)
		}
	}
	return found
}
