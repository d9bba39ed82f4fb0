package board

import (
	"math/bits"
	"slices"
)

// Hash identifies a position, all but certainly. It leaves out the counters
// and the rules.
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

// Scramble spreads the bits of x, with the constants of SplitMix64. It keeps 0.
func Scramble(x uint64) Hash {
	x *= 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return Hash(x ^ x>>31)
}

// Hash returns the position's key for transposition tables.
func (p *Position) Hash() Hash { return p.hashWith(p.enPassant) }

// GuessHash is the Hash after m, if m is plain: it is meant for prefetching,
// and knows nothing of promotion, castling or en passant.
func (p *Position) GuessHash(m Move) Hash {
	keys, to := &pieceKeys[p.At(m.From())&15], m.To()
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

// RepetitionHash is like Hash, but as the rule of repetition demands it counts
// en passant only if the capture is legal.
func (p *Position) RepetitionHash() Hash {
	if p.enPassant != NoSquare && p.canTakeEnPassant() {
		return p.Hash()
	}
	return p.hashWith(NoSquare)
}

func (p *Position) hashWith(enPassant Square) Hash {
	rights := uint64(p.castling | enPassant.Set())
	if rights == 0 {
		return p.hash
	}
	return p.hash ^ Scramble(^rights)
}

func (p *Position) canTakeEnPassant() bool {
	var list MoveList
	p.Generate(&list, AllMoves)
	if !p.StepDue() {
		return slices.ContainsFunc(list.Moves(), Move.IsEnPassant)
	}
	var captures MoveList
	for _, step := range list.Moves() {
		next := p.After(step)
		if next.addEnPassant(&captures, NoisyMoves); captures.Len() > 0 {
			return true
		}
	}
	return false
}

// PawnHash identifies the places of both sides' pawns.
func (p *Position) PawnHash() Hash {
	return fold(uint64(fold(uint64(p.roles[Pawn]))) ^ uint64(p.roles[Pawn]&p.sides[White]))
}

// PieceHash identifies the squares of c's pieces other than pawns.
func (p *Position) PieceHash(c Color) Hash { return fold(uint64(p.Side(c) &^ p.roles[Pawn])) }

// fold spreads the bits of x less well than [Scramble], but with one multiplication.
func fold(x uint64) Hash {
	high, low := bits.Mul64(x, 0x9e3779b97f4a7c15)
	return Hash(high ^ low)
}
