package eval

import (
	"sync"

	"errant/rules/board"
)

// kinds is the number of roles, and kind a role's place in a table.
const kinds = Term(board.King)

func kind(r board.Role) Term { return Term(r - board.Pawn) }

func oneIf(condition bool) Term {
	if condition {
		return 1
	}
	return 0
}

// A squareIndex numbers the squares for one of the tables of weights.
type squareIndex [64]uint8

func (c *squareIndex) at(s board.Square) Term { return Term(c[s&63]) }

// A geometry holds what is quicker to look up than to work out.
type geometry struct {
	folded      [2]squareIndex     // by side: half the board, as that side sees it
	offsets     [2][64]squareIndex // by side and royal square: the ways to lie from it
	kingSteps   [64]squareIndex    // the moves from one square to another
	knightSteps [64]squareIndex
}

var sharedGeometry = sync.OnceValue(func() *geometry {
	a := &geometry{kingSteps: stepsBy(board.KingAttacks), knightSteps: stepsBy(board.KnightAttacks)}
	for _, c := range [...]board.Color{board.White, board.Black} {
		for s := range board.NoSquare {
			a.folded[c][s] = uint8(4*rankOf(c, s) + min(s.File(), 7-s.File()))
			for royal := range board.NoSquare {
				files, ahead := s.File()-royal.File(), rankOf(c, s)-rankOf(c, royal)
				a.offsets[c][royal][s] = uint8(8*(ahead+7) + max(files, -files))
			}
		}
	}
	return a
})

func rankOf(c board.Color, s board.Square) int { return board.Relative(c, s).Rank() }

func sideways(b board.Bitboard) board.Bitboard { return b&^board.FileA>>1 | b&^board.FileH<<1 }

// beyond returns the squares ahead of b's, in the direction of c's pawns.
func beyond(c board.Color, b board.Bitboard) board.Bitboard {
	if c == board.White {
		b |= b << 8
		b |= b << 16
		return (b | b<<32) << 8
	}
	b |= b >> 8
	b |= b >> 16
	return (b | b>>32) >> 8
}

// stepsBy counts a piece's moves between all squares of an empty board.
func stepsBy(reach func(board.Square) board.Bitboard) (steps [64]squareIndex) {
	for from := range board.NoSquare {
		seen := from.Set()
		for n, frontier := uint8(0), seen; frontier != 0; n++ {
			var next board.Bitboard
			for s := range frontier.All() {
				steps[from][s] = n
				next |= reach(s)
			}
			frontier = next &^ seen
			seen |= next
		}
	}
	return steps
}
