package explain

import (
	"errant/ai/solver"
	"errant/rules"
	"errant/rules/board"
)

// A FirstTurn is the turn with which a claim's winner begins, and what makes it forcing.
type FirstTurn struct {
	Piece PlacedPiece // on the square that it leaves
	To    rules.Square
	Takes PlacedPiece

	// Step is the knight step before the move, and CutsOff a guard of the taken piece that it blocks.
	Step    rules.Move
	CutsOff PlacedPiece

	Checks, Promotes bool
	// Recaptured is true if the loser answers by taking the Piece.
	Recaptured bool

	// The threats are set only for a gain that is no named tactic, and not for a check.

	ThreatensMate bool
	// Threat is the one that explains the gain, and OtherThreat is made with it.
	Threat, OtherThreat Threat
}

// attacks reports whether one of the turn's threats is to a piece.
func (f FirstTurn) attacks(piece PlacedPiece) bool {
	return f.Threat.Victim == piece || f.OtherThreat.Victim == piece
}

// A Threat is a capture that would win material, if the same side could move again.
type Threat struct {
	Attacker, Victim PlacedPiece
	// Pinned is true if the Victim is pinned to the royal piece or the queen.
	Pinned bool
}

func (t Threat) exists() bool { return t.Victim.exists() }

// firstTurn describes the first turn of a branch's winner.
func (e *explainer) firstTurn(b branch, claim Claim) FirstTurn {
	move := b.turns[b.first].Move
	before, after := &b.positions[b.first], &b.positions[b.first+1]
	first := FirstTurn{
		Piece:      e.pieceAt(before, move.From),
		To:         move.To,
		Step:       b.turns[b.first].Step,
		Checks:     after.InCheck(),
		Promotes:   move.Promotion != rules.NoRole,
		Recaptured: len(claim.Line) > b.first+1 && b.capturedAt(b.first+1).Has(move.To),
	}
	if captured := b.capturedAt(b.first); captured != 0 {
		first.Takes = e.pieceAt(before, captured.First())
	}
	for guard := range (before.Attackers(move.To, before.Occupied()) & before.Side(b.winner.Other())).All() {
		if b.turns[b.first].HasStep() && board.Between(guard, move.To).Has(first.Step.To) {
			first.CutsOff = e.pieceAt(before, guard)
		}
	}
	again, canPass := passed(*after)
	if !canPass || claim.Kind != Material || claim.Motif != Combination && claim.Motif != MateThreat {
		return first
	}

	mateIn := b.forWinner(e.Search(again).Score).MateIn()
	first.ThreatensMate = 0 < mateIn && mateIn <= ShortMate
	if first.ThreatensMate {
		return first
	}
	if !first.Takes.exists() || !first.Recaptured { // A piece that is traded threatens nothing.
		first.Threat, first.OtherThreat = e.findThreats(b, claim)
	}
	return first
}

// findThreats returns the threats of the winner's first turn that explain a claim: one to the
// victim or to a piece that the played move has left, and a second that makes it hard to meet.
func (e *explainer) findThreats(b branch, claim Claim) (main, second Threat) {
	before, after := &b.positions[b.first], &b.positions[b.first+1]
	mover := b.turns[b.first].Move.To
	victims := claim.Victim.Square.Set()
	if claim.Turns == 1 { // It has been taken already, so the point is what falls next.
		victims = b.victims(b.winner, len(claim.Line))
	}
	main = e.findThreat(after, mover.Set(), victims)
	if !main.exists() && !b.missed {
		main = e.findThreat(after, mover.Set(), b.leftUnguarded())
	}
	if !main.exists() {
		main = e.findThreat(after, board.AllSquares, victims)
	}
	if !main.exists() {
		return Threat{}, Threat{}
	}
	// The second must be the turn's own: by the piece that it moves, or by one that it uncovers.
	others := ^after.ByRole(board.Pawn).With(main.Victim.Square)
	second = e.findThreat(after, board.AllSquares, others)
	uncovered := board.Between(second.Attacker.Square, second.Victim.Square)&before.Occupied()&^after.Occupied() != 0
	if !uncovered {
		second = e.findThreat(after, mover.Set(), others)
	}
	return main, second
}

// findThreat returns the most profitable capture that one of some attackers threatens on one
// of some squares, in a position with no check.
func (e *explainer) findThreat(p *board.Position, attackers, squares rules.Squares) Threat {
	again, _ := passed(*p)
	threat, balance, found := bestCaptureOn(e.ctx, &again, attackers, squares)
	if !found || balance <= solver.Balance(&again, again.Turn()) {
		return Threat{}
	}
	move := threat.turn.Move
	return Threat{Attacker: e.pieceAt(p, move.From), Victim: e.pieceAt(p, move.To), Pinned: isPinned(p, move.To)}
}

// isPinned reports whether a piece of the side to move is pinned to its royal piece, or
// to its queen by a lesser piece. One of the pinner's own peaceful knights may stand in the line.
func isPinned(p *board.Position, square board.Square) bool {
	side := p.Turn()
	for behind := range p.Pieces(side, board.Queen).With(p.Royal(side)).All() {
		for slider := range (p.Snipers(behind) &^ p.Side(side)).All() {
			line := board.Between(slider, behind)
			others := line.Without(square) & p.Occupied()
			open := others == 0 || !board.Several(others) && others&p.Side(side) == 0 && isPeacefulKnight(p, others.First())
			if line.Has(square) && open && moreValuable(p, behind, slider) {
				return true
			}
		}
	}
	return false
}
