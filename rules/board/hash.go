package board

import (
	"math/bits"
	"slices"
)

// Hash is a Zobrist key of a position. It ignores the move counters and the rules.
type Hash uint64

var (
	pieceKeys           [PieceCount][64]Hash
	turnKey, steppedKey = Scramble(1 << 20), Scramble(1 << 21)
)

func init() {
	for piece := range pieceKeys {
		for s := range pieceKeys[piece] {
			pieceKeys[piece][s] = Scramble(uint64(piece*64 + s + 1))
		}
	}
}

// Scramble mixes the bits of x, with the constants of SplitMix64. It maps 0 to 0.
func Scramble(x uint64) Hash {
	x *= 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return Hash(x ^ x>>31)
}

// Hash returns the position's key for transposition tables.
func (p *Position) Hash() Hash { return p.hashWith(p.enPassant) }

// GuessHash predicts the Hash after m, for prefetching. The prediction may be wrong if m
// promotes, or involves castling rights or en passant.
func (p *Position) GuessHash(m Move) Hash {
	keys := &pieceKeys[p.At(m.From())&15]
	to := m.To()
	hash := p.hashWith(NoSquare) ^ keys[m.From()] ^ keys[to]
	if m.IsStep() {
		return hash ^ steppedKey
	}
	if p.stepped {
		hash ^= steppedKey
	}
	if victim := p.At(to); victim != NoPiece {
		hash ^= pieceKeys[victim&15][to]
	}
	return hash ^ turnKey
}

// RepetitionHash is like Hash, but includes the en passant square only if the capture is
// legal, as the rule on repetition requires.
func (p *Position) RepetitionHash() Hash {
	if p.enPassant != NoSquare && p.canTakeEnPassant() {
		return p.Hash()
	}
	return p.hashWith(NoSquare)
}

// hashWith adds the castling rights and an en passant square to the incremental hash.
func (p *Position) hashWith(enPassant Square) Hash {
	rights := uint64(p.castling | enPassant.Set())
	if rights == 0 {
		return p.hash
	}
	return p.hash ^ Scramble(^rights)
}

// canTakeEnPassant reports whether an en passant capture is legal in this turn, after
// some knight step if one is due.
func (p *Position) canTakeEnPassant() bool {
	var list MoveList
	p.Generate(&list, AllMoves)
	if !p.StepDue() {
		return slices.ContainsFunc(list.Moves(), Move.IsEnPassant)
	}
	var captures MoveList
	for _, step := range list.Moves() {
		next := p.After(step)
		next.addEnPassant(&captures, NoisyMoves)
		if captures.Len() > 0 {
			return true
		}
	}
	return false
}

// PawnHash is a hash of the squares of both sides' pawns.
func (p *Position) PawnHash() Hash {
	return quickScramble(uint64(quickScramble(uint64(p.roles[Pawn]))) ^ uint64(p.roles[Pawn]&p.sides[White]))
}

// PieceHash is a hash of the squares of c's pieces other than pawns.
func (p *Position) PieceHash(c Color) Hash { return quickScramble(uint64(p.Side(c) &^ p.roles[Pawn])) }

// quickScramble mixes the bits of x less well than [Scramble], but with one
// multiplication.
func quickScramble(x uint64) Hash {
	high, low := bits.Mul64(x, 0x9e3779b97f4a7c15)
	return Hash(high ^ low)
}
