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
	// Threat is by the Piece, and OtherThreat by any other.
	Threat, OtherThreat Threat
}

// A Threat is a capture that would win material, if the same side could move again.
type Threat struct {
	Attacker, Victim PlacedPiece
	// Pinned is true if the Victim is pinned to the royal piece or the queen.
	Pinned bool
}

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
	// A threat to the victim says most, and then one to a piece that the played move has left.
	targets := []rules.Squares{claim.Victim.Square.Set(), 0, board.AllSquares}
	if !b.missed {
		targets[1] = b.leftUnguarded()
	}
	first.Threat = e.findThreat(after, move.To.Set(), targets)
	// Another piece's threat counts if it is to the victim, or the turn has uncovered it.
	first.OtherThreat = e.findThreat(after, ^move.To.Set(), targets[:1])
	if other := e.findThreat(after, ^move.To.Set(), targets[2:]); other.Victim.exists() {
		if line := board.Between(other.Attacker.Square, other.Victim.Square); line&before.Occupied()&^after.Occupied() != 0 {
			first.OtherThreat = other
		}
	}
	return first
}

// findThreat returns the most profitable capture that one of some attackers threatens in a
// position with no check, on the first set of squares that has one.
func (e *explainer) findThreat(p *board.Position, attackers rules.Squares, squares []rules.Squares) Threat {
	again, _ := passed(*p)
	for _, targets := range squares {
		threat, balance, found := bestCaptureOn(e.ctx, &again, attackers, targets)
		if found && balance > solver.Balance(&again, again.Turn()) {
			move := threat.turn.Move
			return Threat{Attacker: e.pieceAt(p, move.From), Victim: e.pieceAt(p, move.To), Pinned: isPinned(p, move.To)}
		}
	}
	return Threat{}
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
