package board

// Sliding attacks use "kindergarten" lookups: a multiplication gathers the six
// inner squares of a line into an index. The tables fit in the first-level
// cache, and filling them does not delay the program's start as magics would.
const (
	gatherByFile Bitboard = FileA << 1
	gatherByRank Bitboard = 0x0080402010080400
)

var (
	knightAttacks, kingAttacks [64]Bitboard
	pawnAttacks                [2][64]Bitboard
	ranks, rising, falling     [64]Bitboard // the rank and diagonals through a square
	crosses, saltires          [64]Bitboard // a rook's and a bishop's reach on an empty board
	acrossFiles, alongFileA    [8][64]Bitboard
	between, lines             [64][64]Bitboard
)

// KnightAttacks returns the squares a knight's leap from s.
func KnightAttacks(s Square) Bitboard { return knightAttacks[s&63] }

// KingAttacks returns the squares next to s.
func KingAttacks(s Square) Bitboard { return kingAttacks[s&63] }

// PawnAttacks returns the squares that c's pawn on s attacks.
func PawnAttacks(c Color, s Square) Bitboard { return pawnAttacks[c&1][s&63] }

// AllPawnAttacks returns the squares that any of c's pawns attacks.
func AllPawnAttacks(c Color, pawns Bitboard) Bitboard {
	return Forward(c, pawns&^FileA>>1|pawns&^FileH<<1)
}

// AllKnightAttacks returns the squares that are a knight's leap from any square of b.
func AllKnightAttacks(b Bitboard) Bitboard {
	const filesAB, filesGH = FileA | FileA<<1, FileH | FileH>>1
	oneFile := b&^FileA>>1 | b&^FileH<<1
	twoFiles := b&^filesAB>>2 | b&^filesGH<<2
	return oneFile<<16 | oneFile>>16 | twoFiles<<8 | twoFiles>>8
}

// BishopAttacks returns a bishop's reach, up to and including blockers.
func BishopAttacks(s Square, occupied Bitboard) Bitboard {
	return slide(s, rising[s&63], occupied) | slide(s, falling[s&63], occupied)
}

// RookAttacks returns a rook's reach, up to and including blockers.
func RookAttacks(s Square, occupied Bitboard) Bitboard {
	file := s & 7
	return slide(s, ranks[s&63], occupied) | alongFileA[s>>3&7][occupied>>file&FileA*gatherByRank>>58]<<file
}

// Attacks returns what an orthodox piece other than a pawn attacks from s.
func Attacks(r Role, s Square, occupied Bitboard) Bitboard {
	switch r {
	case Knight:
		return KnightAttacks(s)
	case Bishop:
		return BishopAttacks(s, occupied)
	case Rook:
		return RookAttacks(s, occupied)
	case Queen:
		return BishopAttacks(s, occupied) | RookAttacks(s, occupied)
	case King:
		return KingAttacks(s)
	default:
		return 0
	}
}

// Between returns the squares strictly between a and b, if they share a line.
func Between(a, b Square) Bitboard { return between[a&63][b&63] }

// Line returns the whole rank, file or diagonal through a and b, if any.
func Line(a, b Square) Bitboard { return lines[a&63][b&63] }

func slide(s Square, line, occupied Bitboard) Bitboard {
	return line & acrossFiles[s&7][occupied&line*gatherByFile>>58]
}

type direction struct{ files, ranks int }

func (d direction) from(s Square) Square { return SquareAt(s.File()+d.files, s.Rank()+d.ranks) }

// ray walks from s to the edge or the first blocker.
func (d direction) ray(s Square, occupied Bitboard) Bitboard {
	var reach Bitboard
	for s = d.from(s); s != NoSquare && reach&occupied == 0; s = d.from(s) {
		reach |= s.Set()
	}
	return reach
}

// bothWays is the ray in this direction and the opposite one.
func (d direction) bothWays(s Square, occupied Bitboard) Bitboard {
	return d.ray(s, occupied) | direction{-d.files, -d.ranks}.ray(s, occupied)
}

func init() {
	east, north := direction{1, 0}, direction{0, 1}
	for s := range NoSquare {
		fillFrom(s)
		ranks[s] = east.bothWays(s, 0)
		rising[s] = direction{1, 1}.bothWays(s, 0)
		falling[s] = direction{1, -1}.bothWays(s, 0)
		crosses[s], saltires[s] = ranks[s]|north.bothWays(s, 0), rising[s]|falling[s]
	}
	for inner := range Bitboard(64) {
		onRank := inner << 1
		var onFile Bitboard
		for s := range onRank.All() {
			onFile |= SquareAt(0, s.File()).Set()
		}
		for i := range 8 {
			acrossFiles[i][inner] = east.bothWays(SquareAt(i, 0), onRank) * FileA
			alongFileA[i][onFile*gatherByRank>>58] = north.bothWays(SquareAt(0, i), onFile)
		}
	}
}

func fillFrom(s Square) {
	for _, leap := range [...]direction{{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}} {
		knightAttacks[s] |= leap.from(s).Set()
	}
	for _, d := range [...]direction{{0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}, {-1, 0}, {-1, 1}} {
		kingAttacks[s] |= d.from(s).Set()
		line := d.bothWays(s, 0).With(s)
		var passed Bitboard
		for to := d.from(s); to != NoSquare; to = d.from(to) {
			between[s][to], lines[s][to] = passed, line
			passed |= to.Set()
		}
	}
	pawnAttacks[White][s] = AllPawnAttacks(White, s.Set())
	pawnAttacks[Black][s] = AllPawnAttacks(Black, s.Set())
}
