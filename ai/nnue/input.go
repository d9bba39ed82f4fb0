package nnue

import "errant/rules/board"

// An Input is a piece on a square, from one side's perspective.
type Input uint16

// A Perspective is how one side sees the board: from its own end, and mirrored so that its
// royal piece is on the left. In training, a position thus stands for its mirror image too.
type Perspective struct {
	side board.Color
	flip board.Square // xored with each square
}

// PerspectiveOf returns a side's perspective in p.
func PerspectiveOf(p *board.Position, side board.Color) Perspective {
	const flipRanks, flipFiles = 56, 7
	onRight := p.Royal(side).File() / 4
	return Perspective{side: side, flip: board.Square(flipRanks*int(side) + flipFiles*onRight)}
}

// AppendInputs appends the inputs for the pieces on some of p's squares.
func (v Perspective) AppendInputs(inputs []Input, p *board.Position, squares board.Bitboard) []Input {
	for ; squares != 0; squares &= squares - 1 {
		s := squares.First()
		piece := p.At(s)
		kind := int(piece.Color()^v.side)*roles + int(piece.Role()-board.Pawn) // The side's own pieces come first.
		inputs = append(inputs, Input(kind*64+int(s^v.flip)))
	}
	return inputs
}

// CountDifference returns how many more pieces of a role the side to move has than its opponent.
func CountDifference(p *board.Position, role board.Role) int {
	return p.Pieces(p.Turn(), role).Count() - p.Pieces(p.Turn().Other(), role).Count()
}
