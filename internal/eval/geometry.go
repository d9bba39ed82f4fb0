package eval

import (
	"sync"

	"errant/internal/board"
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

// folded numbers the squares of half the board, as c sees it.
func folded(c board.Color, s board.Square) Term {
	s = board.Relative(c, s)
	return Term(4*s.Rank() + min(s.File(), 7-s.File()))
}

// offset numbers the ways in which s can lie from a royal piece, as c sees it.
func offset(c board.Color, s, royal board.Square) Term {
	files := s.File() - royal.File()
	ahead := rankOf(c, s) - rankOf(c, royal)
	return Term(8*(ahead+7) + max(files, -files))
}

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

var (
	kingSteps   = sync.OnceValue(func() *[64][64]uint8 { return stepsBy(board.KingAttacks) })
	knightSteps = sync.OnceValue(func() *[64][64]uint8 { return stepsBy(board.KnightAttacks) })
)

// stepsBy counts a piece's moves between all squares of an empty board.
func stepsBy(reach func(board.Square) board.Bitboard) *[64][64]uint8 {
	var steps [64][64]uint8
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
	return &steps
}
