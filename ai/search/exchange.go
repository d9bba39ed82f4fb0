package search

import "errant/rules/board"

// pieceValue gives the pieces round values for exchanges and ordering. They need
// only rank the pieces, which the fitted values do alike in every game.
var pieceValue = [8]Score{board.Pawn: 100, board.Knight: 330, board.Bishop: 330, board.Rook: 520, board.Queen: 1050}

// HangsPiece reports whether a ply can be answered by the capture of a piece, in an
// exchange that wins two pawns' worth more than the ply took.
func HangsPiece(p *board.Position, m board.Move) bool {
	return !m.IsStep() && winsPiece(p.After(m), pieceValue[p.Captured(m)]+2*pieceValue[board.Pawn])
}

func winsPiece(p board.Position, least Score) bool {
	var plies board.MoveList
	if p.StepDue() {
		p.Generate(&plies, board.AllMoves)
	} else {
		p.Generate(&plies, board.NoisyMoves)
	}
	for _, m := range plies.Moves() {
		if m.IsStep() && winsPiece(p.After(m), least) || p.Captured(m) > board.Pawn && seeAtLeast(&p, m, least) {
			return true
		}
	}
	return false
}

// seeAtLeast is static exchange evaluation (SEE): whether m wins at least threshold
// once both sides have captured on its square for as long as that pays.
func seeAtLeast(p *board.Position, m board.Move, threshold Score) bool {
	to, mover := m.To(), p.At(m.From()).Role()
	balance := pieceValue[p.Captured(m)&7] - threshold
	if promoted := m.Promotion(); promoted != board.NoRole {
		balance += pieceValue[promoted] - pieceValue[board.Pawn]
		mover = promoted
	}
	if balance < 0 {
		return false
	}
	if balance -= pieceValue[mover]; balance >= 0 {
		return true
	}

	occupied := p.Occupied().Without(m.From())
	attackers := p.Attackers(to, occupied) & occupied
	side := p.Turn().Other()
	for attackers&p.Side(side) != 0 {
		role, own := board.Pawn, attackers&p.Side(side)
		for own&p.ByRole(role) == 0 {
			role++
		}
		if role == board.King && attackers&^own != 0 {
			break
		}
		side = side.Other()
		if balance = -balance - 1 - pieceValue[role&7]; balance >= 0 {
			break
		}
		own &= p.ByRole(role)
		occupied ^= own & -own
		attackers = (attackers | p.Sliders(to, occupied)) & occupied
	}
	return side != p.Turn()
}
