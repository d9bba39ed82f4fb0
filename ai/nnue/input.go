package nnue

import (
	"math/bits"

	"errant/rules/board"
)

// An Input is a piece on a square, or a feature of a side, from one side's perspective.
type Input uint16

// A perspective is how one side sees the board: from its own end, and mirrored so that its
// royal piece is on the left. In training, a position thus stands for its mirror image too.
type perspective struct {
	side board.Color
	flip board.Square // xored with each square
}

func perspectiveOf(p *board.Position, side board.Color) perspective {
	const flipRanks, flipFiles = 56, 7
	onRight := p.Royal(side).File() / 4
	return perspective{side: side, flip: board.Square(flipRanks*int(side) + flipFiles*onRight)}
}

// pieceInput numbers the side's own pieces first.
func (v perspective) pieceInput(piece board.Piece, s board.Square) Input {
	kind := int(piece.Color()^v.side)*roles + int(piece.Role()-board.Pawn)
	return Input(kind*64 + int(s^v.flip))
}

// featureInput numbers the side's own features first.
func (v perspective) featureInput(owner board.Color, feature int) Input {
	return Input(pieceInputs + int(owner^v.side)*featureCount + feature)
}

// AppendInputs appends all of a position's inputs, from one side's perspective.
func AppendInputs(inputs []Input, p *board.Position, features *[2]Features, side board.Color) []Input {
	v := perspectiveOf(p, side)
	for s := range p.Occupied().All() {
		inputs = append(inputs, v.pieceInput(p.At(s), s))
	}
	for owner := range features {
		for i, word := range features[owner] {
			for ; word != 0; word &= word - 1 {
				inputs = append(inputs, v.featureInput(board.Color(owner), 64*i+bits.TrailingZeros64(word)))
			}
		}
	}
	return inputs
}

// CountDifference returns how many more pieces of a role the side to move has than its opponent.
func CountDifference(p *board.Position, role board.Role) int {
	return p.Pieces(p.Turn(), role).Count() - p.Pieces(p.Turn().Other(), role).Count()
}
