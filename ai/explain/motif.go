package explain

import (
	"context"
	"slices"

	"errant/ai/solver"
	"errant/rules"
	"errant/rules/board"
)

// setMotif sets how a claim's victim is won, and the other pieces that take part.
// The prize is the capture of that victim.
func (e *explainer) setMotif(b branch, prize capture, claim *Claim) {
	switch {
	case prize.turn == b.first:
		claim.Motif, claim.Helper = b.immediateMotif()
	case b.exchangesUntil(prize):
		claim.Motif = Exchange
		claim.Helper = PlacedPiece{Square: prize.square}
	default:
		claim.Motif, claim.Helper, claim.Partner = e.pinOrSkewer(b, prize, *claim)
	}
	if claim.Motif == Combination && prize.turn == b.first+2 {
		claim.Motif, claim.Helper = e.twoMoveMotif(b, prize, *claim)
	}
	if claim.Motif == Fork {
		after := &b.positions[b.first+1]
		others := Forked(after, claim.Helper.Square, claim.Victim.Square).Without(claim.Victim.Square)
		claim.Partner = e.pieceAt(after, mostValuable(after, others))
	}
	if claim.Motif == Combination {
		claim.Motif = e.forcingMotif(b, prize)
	}
}

// mostValuable returns the square of the most valuable of some pieces.
func mostValuable(p *board.Position, squares board.Bitboard) board.Square {
	best := squares.First()
	for square := range squares.All() {
		if moreValuable(p, square, best) {
			best = square
		}
	}
	return best
}

// immediateMotif returns the motif and helper of a capture that is the winner's first turn.
func (b branch) immediateMotif() (Motif, PlacedPiece) {
	capturing := b.turns[b.first]
	if capturing.HasStep() && passedOver(capturing.Move).Has(capturing.Step.From) {
		return Uncovered, PlacedPiece{Role: rules.Knight, Square: capturing.Step.From}
	}
	return Hanging, PlacedPiece{}
}

// exchangesUntil reports whether both sides only capture on one square, from the
// winner's first turn until the prize is taken there.
func (b branch) exchangesUntil(prize capture) bool {
	for i := b.first; i <= prize.turn; i++ {
		if !b.capturedAt(i).Has(prize.square) {
			return false
		}
	}
	return true
}

// pinOrSkewer returns the motif, helper and partner if the winner's first move pins
// or skewers the victim. Only a royal piece, a queen or a rook is named as partner.
func (e *explainer) pinOrSkewer(b branch, prize capture, claim Claim) (motif Motif, helper, partner PlacedPiece) {
	move := b.turns[b.first].Move
	after := &b.positions[b.first+1]
	loser := b.winner.Other()
	victim := claim.Victim.Square
	mover := e.pieceAt(after, move.To)
	takenNext := prize.turn == b.first+2
	victimStays := prize.square == victim
	moverCaptures := victimStays && claim.Capturer.Square == move.From

	for square := range after.Side(loser).All() {
		other := e.pieceAt(after, square)
		royal := square == after.Royal(loser)
		if !royal && (worth(other.Role) < worth(rules.Rook) || claim.Victim.Role == rules.Ghost) {
			continue
		}
		pinWins := takenNext && (royal || victimStays && worth(other.Role) > worth(mover.Role))
		if pinWins && Pins(after, move.To, victim, square) {
			return Pin, mover, other
		}
		// A skewer of the royal piece takes a move more if a piece is first put in between.
		skewerWins := moverCaptures && (takenNext || royal && prize.turn == b.first+4)
		if skewerWins && Skewers(after, move.To, square, victim) {
			return Skewer, mover, other
		}
	}
	return Combination, PlacedPiece{}, PlacedPiece{}
}

// twoMoveMotif returns the motif and helper of a capture on the winner's second turn.
func (e *explainer) twoMoveMotif(b branch, prize capture, claim Claim) (Motif, PlacedPiece) {
	move := b.turns[b.first].Move
	after := &b.positions[b.first+1]
	loser := after.Turn()
	victim := claim.Victim.Square
	mover := e.pieceAt(after, move.To)
	victimStays := prize.square == victim
	moverCaptures := claim.Capturer.Square == move.From
	balance := min(solver.Balance(&b.positions[0], loser), solver.Balance(after, loser))

	switch {
	case victimStays && moverCaptures && Forked(after, move.To, victim) != 0:
		return Fork, mover
	case victimStays && !moverCaptures && mover.Role != rules.Ghost && Discovers(after, move.From, claim.Capturer.Square, victim):
		return DiscoveredAttack, PlacedPiece{Role: mover.Role, Square: move.From}
	case victimStays && everyStepOpens(after, b.turns[prize.turn].Move):
		return ForcedStep, PlacedPiece{Role: rules.Knight, Square: b.turns[b.first+1].Step.From}
	case IsTrapped(after, victim, 0) && !canSaveMaterial(e.ctx, after, victim, balance):
		return Trapped, PlacedPiece{}
	default:
		return Combination, PlacedPiece{}
	}
}

// canSaveMaterial reports whether a piece has a legal move, after any knight step,
// that is safe or that trades it without falling below a balance.
func canSaveMaterial(ctx context.Context, p *board.Position, from board.Square, balance int) bool {
	var plies board.MoveList
	p.Generate(&plies, board.AllMoves)
	return slices.ContainsFunc(plies.Moves(), func(ply board.Move) bool {
		next := p.After(ply)
		if ply.IsStep() {
			return canSaveMaterial(ctx, &next, from, balance)
		}
		if ply.From() != from {
			return false
		}
		attacked := next.Attackers(ply.To(), next.Occupied())&next.Side(next.Turn()) != 0
		return !attacked || balanceAfterCaptures(ctx, &next, p.Turn()) >= balance
	})
}

// everyStepOpens reports whether the side to move must make a knight step, and the
// only knight that can step is the only piece in the way of a capture.
func everyStepOpens(p *board.Position, capturing rules.Move) bool {
	line := passedOver(capturing)
	if !p.StepDue() || !p.Snipers(capturing.To).Has(capturing.From) || board.Several(line&p.Occupied()) {
		return false
	}
	var steps board.MoveList
	p.Generate(&steps, board.AllMoves)
	return !slices.ContainsFunc(steps.Moves(), func(step board.Move) bool { return !line.Has(step.From()) })
}

// forcingMotif returns the motif of a line in which checks or a threat of mate
// leave the loser no time to save the prize.
func (e *explainer) forcingMotif(b branch, prize capture) Motif {
	checks := 0
	for i := b.first + 1; i < prize.turn; i += 2 {
		if b.positions[i].InCheck() {
			checks++
		}
	}
	turnsBeforeCapture := (prize.turn - b.first) / 2
	if checks > 1 && checks == turnsBeforeCapture {
		return Checks
	}
	if e.start == nil { // The line is a puzzle's, which has no game to replay it in.
		return Combination
	}
	if _, threatened := mateThreat(e.ctx, e.gameAfter(b.turns[:prize.turn-1]), solver.ThreatTurns); threatened {
		return MateThreat
	}
	return Combination
}
