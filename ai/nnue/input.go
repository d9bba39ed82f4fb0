package nnue

import (
	"math/bits"

	"errant/rules/board"
)

// An Input is a piece on a square, or a feature of a side, from one side's perspective.
type Input uint16

// An InputSet has a bit for each input that is on. White's words come first, and then
// Black's: a bitboard for each role, followed by the side's features.
type InputSet [2 * wordsPerSide]uint64

const wordsPerSide = roles + len(features{})

// Find fills the set for a position. The rules are those of the network, which before the
// event of Peaceful Knights are not the position's.
func (set *InputSet) Find(p *board.Position, rules board.Rules) {
	for i := range roles {
		pieces := p.ByRole(board.Pawn + board.Role(i))
		set[i] = uint64(pieces & p.Side(board.White))
		set[wordsPerSide+i] = uint64(pieces & p.Side(board.Black))
	}
	white, black := featuresOf(p, rules)
	*(*features)(set[roles:]) = white
	*(*features)(set[wordsPerSide+roles:]) = black
}

// AppendInputs appends the inputs of p's set, from one side's perspective.
func (set *InputSet) AppendInputs(inputs []Input, p *board.Position, side board.Color) []Input {
	v := &perspectives[side][royalWing(p, side)]
	for i, word := range set {
		for ; word != 0; word &= word - 1 {
			inputs = append(inputs, v.input(i, bits.TrailingZeros64(word)))
		}
	}
	return inputs
}

// A perspective is how one side numbers the bits of an [InputSet]. It has the input for
// each word's lowest bit.
//
// A side sees the board from its own end, and mirrored so that its royal piece is on the
// left. In training, a position thus stands for its mirror image too.
type perspective [len(InputSet{})]Input

// input uses xor, since that is how a square's rank and file are flipped.
func (v *perspective) input(word, bit int) Input { return v[word] ^ Input(bit) }

// perspectives is by side, and by its royalWing.
var perspectives = [2][2]perspective{
	{newPerspective(board.White, 0), newPerspective(board.White, 1)},
	{newPerspective(board.Black, 0), newPerspective(board.Black, 1)},
}

// royalWing is 0 if a side's royal piece is on the queenside, and 1 if on the kingside.
func royalWing(p *board.Position, side board.Color) int { return int(p.Royal(side)) / 4 & 1 }

// newPerspective numbers the side's own pieces, the enemy's, its own features and the
// enemy's, in that order.
func newPerspective(side board.Color, wing int) (v perspective) {
	const flipRanks, flipFiles = 56, 7
	flip := flipRanks*int(side) + flipFiles*wing
	for word := range v {
		owner := word/wordsPerSide ^ int(side)
		if i := word % wordsPerSide; i < roles {
			v[word] = Input((owner*roles+i)*64 + flip)
		} else {
			v[word] = Input(pieceInputs + owner*featureCount + (i-roles)*64)
		}
	}
	return v
}

// CountDifference returns how many more pieces of a role the side to move has than its opponent.
func CountDifference(p *board.Position, role board.Role) int {
	return p.Pieces(p.Turn(), role).Count() - p.Pieces(p.Turn().Other(), role).Count()
}
