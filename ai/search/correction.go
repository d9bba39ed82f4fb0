package search

import "errant/rules/board"

const correctionBits = 12

// A correctionHistory is how far searches have differed from the static evaluation: by side
// to move, and then by a hash of the pawns, of White's pieces, of Black's, and of the last
// two moves.
type correctionHistory [2]struct {
	byPawns, byWhite, byBlack, byMoves [1 << correctionBits]historyScore
}

func (c *correctionHistory) entries(f *frame) (pawns, white, black, moves *historyScore) {
	const shift = 64 - correctionBits
	p := &f.pos
	tables := &c[p.Turn()&1]
	return &tables.byPawns[p.PawnHash()>>shift],
		&tables.byWhite[p.PieceHash(board.White)>>shift],
		&tables.byBlack[p.PieceHash(board.Black)>>shift],
		&tables.byMoves[board.Scramble(uint64(f.lastTwoMoves))>>shift]
}

// estimate returns the static evaluation's likely error, from positions like this one.
func (c *correctionHistory) estimate(f *frame, params *Params) Score {
	pawns, white, black, moves := c.entries(f)
	sum := Score(*pawns) + Score(*white) + Score(*black)
	sum += Score(*moves) * Score(params[moveCorrectionWeight]) / 16
	return sum / Score(params[correctionDivisor])
}

// update records that a search to some depth scored difference more than the static evaluation.
func (c *correctionHistory) update(f *frame, difference Score, depth int, params *Params) {
	const limit = maxHistory / 4
	bonus := int(difference) * depth * params[correctionRate] / 8
	bonus = min(max(bonus, -limit), limit)
	pawns, white, black, moves := c.entries(f)
	pawns.update(bonus)
	white.update(bonus)
	black.update(bonus)
	moves.update(bonus)
}

// A movePair has the piece and destination of two moves, in 16 bits each.
type movePair uint32

// then drops the older move, and adds a new one.
func (p movePair) then(piece board.Piece, to board.Square) movePair {
	return p<<16 | movePair(piece)<<8 | movePair(to)
}
