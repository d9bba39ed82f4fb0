package engine

import (
	"errant/ai/opponents"
	"errant/ai/search"
	"errant/rules/board"
)

// leaning is what a style adds to the evaluation of a position, for the side us.
func leaning(s opponents.Style, p *board.Position, us board.Color) search.Score {
	them := us.Other()
	pawns, theirPawns, pieces := p.Pieces(us, board.Pawn), p.Pieces(them, board.Pawn), officers(p, us)
	sum := s.Greed*(pawns.Count()-theirPawns.Count()) -
		s.Trades*(pieces|officers(p, them)).Count() +
		s.Blockade*Blockaded(p, them).Count() +
		s.Ambush*(p.Pieces(us, board.Knight)&Half(them)).Count() +
		s.Sortie*QueensOut(p, us).Count()
	if s.March != 0 {
		for pawn := range pawns.All() {
			sum += s.March * (board.Relative(us, pawn).Rank() - 1)
		}
	}
	if s.Attack != 0 {
		royal := p.Royal(them)
		for piece := range pieces.All() {
			files, ranks := piece.File()-royal.File(), piece.Rank()-royal.Rank()
			sum += s.Attack * (7 - max(files, -files, ranks, -ranks))
		}
	}
	return search.Score(sum)
}

// Blockaded returns a side's pawns that have an enemy piece or pawn in front of them.
func Blockaded(p *board.Position, c board.Color) board.Bitboard {
	return p.Pieces(c, board.Pawn) & board.Forward(c.Other(), p.Side(c.Other()))
}

// QueensOut returns a side's queens that are beyond its second rank.
func QueensOut(p *board.Position, c board.Color) board.Bitboard {
	return p.Pieces(c, board.Queen) &^ (board.RelativeRank(c, 0) | board.RelativeRank(c, 1))
}

// Half returns a side's half of the board.
func Half(c board.Color) board.Bitboard {
	return board.RelativeRank(c, 0) | board.RelativeRank(c, 1) | board.RelativeRank(c, 2) | board.RelativeRank(c, 3)
}
