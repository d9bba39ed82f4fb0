package eval

import (
	"sync"

	"errant/rules/board"
)

// A squareIndex gives each square a small number: a distance, or its index in a table of weights.
type squareIndex [64]uint8

func (index *squareIndex) at(s board.Square) Term { return Term(index[s&63]) }

// A geometry holds tables of what is quicker to look up than to compute.
type geometry struct {
	// halfBoard is by side. It numbers the squares from that side's end, and gives a square
	// and its mirror image on the other wing the same number.
	halfBoard [2]squareIndex
	// offsets is by side and a royal piece's square. It numbers the squares by their signed
	// rank distance and their file distance from that one.
	offsets [2][64]squareIndex
	// These count the moves from one square to another on an empty board.
	kingDistance, knightDistance [64]squareIndex
}

var sharedGeometry = sync.OnceValue(func() *geometry {
	g := &geometry{kingDistance: moveDistances(board.KingAttacks), knightDistance: moveDistances(board.KnightAttacks)}
	for _, c := range [...]board.Color{board.White, board.Black} {
		for s := range board.NoSquare {
			g.halfBoard[c][s] = uint8(4*relativeRank(c, s) + min(s.File(), 7-s.File()))
			for royal := range board.NoSquare {
				files := s.File() - royal.File()
				ranksAhead := relativeRank(c, s) - relativeRank(c, royal)
				g.offsets[c][royal][s] = uint8(8*(ranksAhead+7) + max(files, -files))
			}
		}
	}
	return g
})

// relativeRank counts from 0 at c's own end.
func relativeRank(c board.Color, s board.Square) int { return board.Relative(c, s).Rank() }

// besideSquares returns the squares one file to either side of b's.
func besideSquares(b board.Bitboard) board.Bitboard { return b&^board.FileA>>1 | b&^board.FileH<<1 }

// frontSpan returns all the squares ahead of b's, in the direction of c's pawns.
func frontSpan(c board.Color, b board.Bitboard) board.Bitboard {
	if c == board.White {
		b |= b << 8
		b |= b << 16
		return (b | b<<32) << 8
	}
	b |= b >> 8
	b |= b >> 16
	return (b | b>>32) >> 8
}

// moveDistances counts a piece's moves between all the squares of an empty board, by
// breadth-first search.
func moveDistances(attacks func(board.Square) board.Bitboard) (distances [64]squareIndex) {
	for from := range board.NoSquare {
		seen, frontier := from.Set(), from.Set()
		for moves := uint8(0); frontier != 0; moves++ {
			var next board.Bitboard
			for s := range frontier.All() {
				distances[from][s] = moves
				next |= attacks(s)
			}
			frontier = next &^ seen
			seen |= next
		}
	}
	return distances
}
