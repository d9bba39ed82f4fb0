package search

import "errant/rules/board"

// pieceValue has round values for exchanges and move ordering. They need only rank the
// pieces, and the fitted values rank them alike in every game.
var pieceValue = [8]Score{board.Pawn: 100, board.Knight: 330, board.Bishop: 330, board.Rook: 520, board.Queen: 1050}

// hangsPiece reports whether a move can be answered by the capture of a piece, in an
// exchange that wins two pawns' worth more than the move took.
func hangsPiece(p *board.Position, m board.Move) bool {
	return !m.IsStep() && canWinPiece(p.After(m), pieceValue[p.Captured(m)]+2*pieceValue[board.Pawn])
}

// canWinPiece reports whether the side to move, after any knight step that is due, can
// capture more than a pawn in an exchange that gains at least threshold.
func canWinPiece(p board.Position, threshold Score) bool {
	var plies board.MoveList
	if p.StepDue() {
		p.Generate(&plies, board.AllMoves)
	} else {
		p.Generate(&plies, board.NoisyMoves)
	}
	for _, m := range plies.Moves() {
		if m.IsStep() && canWinPiece(p.After(m), threshold) {
			return true
		}
		if p.Captured(m) > board.Pawn && seeAtLeast(&p, m, threshold) {
			return true
		}
	}
	return false
}

// seeAtLeast is static exchange evaluation (SEE). It reports whether m gains at least
// threshold once both sides have captured on its square for as long as that pays.
func seeAtLeast(p *board.Position, m board.Move, threshold Score) bool {
	to := m.To()
	mover := p.At(m.From()).Role()
	balance := pieceValue[p.Captured(m)&7] - threshold
	if promoted := m.Promotion(); promoted != board.NoRole {
		balance += pieceValue[promoted] - pieceValue[board.Pawn]
		mover = promoted
	}
	if balance < 0 { // It fails even if there is no recapture.
		return false
	}
	balance -= pieceValue[mover]
	if balance >= 0 { // It succeeds even if the mover is lost for nothing.
		return true
	}

	// Each side in turn captures with its least valuable attacker. The side that is to
	// capture when the loop ends has lost the exchange.
	occupied := p.Occupied().Without(m.From())
	attackers := p.Attackers(to, occupied) & occupied
	side := p.Turn().Other()
	for attackers&p.Side(side) != 0 {
		own := attackers & p.Side(side)
		role := board.Pawn
		for own&p.ByRole(role) == 0 {
			role++
		}
		if role == board.King && attackers&^own != 0 { // It cannot capture a defended piece.
			break
		}
		side = side.Other()
		balance = -balance - 1 - pieceValue[role&7]
		if balance >= 0 {
			break
		}
		own &= p.ByRole(role)
		occupied ^= own & -own                                       // Remove one of them,
		attackers = (attackers | p.Sliders(to, occupied)) & occupied // and add any slider behind it.
	}
	return side != p.Turn()
}
