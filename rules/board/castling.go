package board

// Corners are the squares of the rooks that can castle.
const Corners = BackRanks & (FileA | FileH)

// CastlingRook returns the rook's move when the royal piece castles to royalTo.
func CastlingRook(royalTo Square) (from, to Square) {
	if royalTo.File() == G1.File() {
		return royalTo + 1, royalTo - 1
	}
	return royalTo - 2, royalTo + 1
}

// CastlingTarget returns where the royal piece lands when it castles with the
// rook on a corner.
func CastlingTarget(rook Square) Square {
	if FileH.Has(rook) {
		return rook - 1
	}
	return rook + 2
}

// addCastling adds the legal castling moves. The side to move must not be in check.
func (p *Position) addCastling(list *MoveList) {
	royal := p.Royal(p.turn)
	for rooks := p.castling & p.Side(p.turn); rooks != 0; rooks &= rooks - 1 {
		rook := rooks.First()
		if Between(royal, rook)&p.Occupied() != 0 {
			continue
		}
		to := CastlingTarget(rook)
		crossed := (royal + to) / 2
		castle := makeMove(royal, to) | castleFlag
		if p.leavesRoyalSafe(makeMove(royal, crossed)) && p.leavesRoyalSafe(castle) {
			list.add(castle)
		}
	}
}
