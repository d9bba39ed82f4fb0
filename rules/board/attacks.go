package board

// Sliding attacks use "kindergarten" bitboards: one multiplication gathers the six inner
// squares of a line into the top six bits, which index a table. Unlike magic bitboards,
// the tables fit in the first-level cache and do not delay the program's start.
const (
	gatherByFile Bitboard = FileA << 1         // for a line with one square on each file
	gatherByRank Bitboard = 0x0080402010080400 // for the a-file
	gatherShift           = 64 - 6
)

var (
	knightAttacks, kingAttacks [64]Bitboard
	pawnAttacks                [2][64]Bitboard

	// These are the lines through each square, without the square itself.
	rankThrough, diagonalThrough, antidiagonalThrough [64]Bitboard
	// These are the attacks from each square on an empty board.
	rookRays, bishopRays [64]Bitboard
	// rankAttacks[file][blockers] is the attacks along a rank, copied to all eight ranks.
	// fileAAttacks[rank][blockers] is the attacks along the a-file.
	rankAttacks, fileAAttacks [8][64]Bitboard

	between, lines [64][64]Bitboard
)

// KnightAttacks returns the squares that are a knight's move from s.
func KnightAttacks(s Square) Bitboard { return knightAttacks[s&63] }

// KingAttacks returns the squares next to s.
func KingAttacks(s Square) Bitboard { return kingAttacks[s&63] }

// PawnAttacks returns the squares that c's pawn on s attacks.
func PawnAttacks(c Color, s Square) Bitboard { return pawnAttacks[c&1][s&63] }

// AllPawnAttacks returns the squares that any of c's pawns attacks.
func AllPawnAttacks(c Color, pawns Bitboard) Bitboard {
	return Forward(c, (pawns&^FileA)>>1|(pawns&^FileH)<<1)
}

// AllKnightAttacks returns the squares that are a knight's move from any square of b.
func AllKnightAttacks(b Bitboard) Bitboard {
	const filesAB, filesGH = FileA | FileA<<1, FileH | FileH>>1
	oneFile := (b&^FileA)>>1 | (b&^FileH)<<1
	twoFiles := (b&^filesAB)>>2 | (b&^filesGH)<<2
	return oneFile<<16 | oneFile>>16 | twoFiles<<8 | twoFiles>>8
}

// BishopAttacks returns the squares that a bishop on s attacks. Each ray ends at the
// first occupied square, and includes it.
func BishopAttacks(s Square, occupied Bitboard) Bitboard {
	return lineAttacks(s, diagonalThrough[s&63], occupied) | lineAttacks(s, antidiagonalThrough[s&63], occupied)
}

// RookAttacks returns the squares that a rook on s attacks. Each ray ends at the first
// occupied square, and includes it.
func RookAttacks(s Square, occupied Bitboard) Bitboard {
	// Shift the rook's file onto the a-file, look up its attacks, and shift them back.
	file := s & 7
	blockers := ((occupied >> file) & FileA) * gatherByRank >> gatherShift
	return fileAAttacks[s>>3&7][blockers]<<file | lineAttacks(s, rankThrough[s&63], occupied)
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

// Line returns the whole rank, file or diagonal through a and b, or 0 if there is none.
func Line(a, b Square) Bitboard { return lines[a&63][b&63] }

// lineAttacks returns the squares that a slider on s attacks along a rank or diagonal.
func lineAttacks(s Square, line, occupied Bitboard) Bitboard {
	return line & rankAttacks[s&7][(occupied&line)*gatherByFile>>gatherShift]
}

// direction is an offset on the board. It is used only to fill the tables.
type direction struct{ files, ranks int }

var (
	east      = direction{files: 1}
	north     = direction{ranks: 1}
	northEast = direction{files: 1, ranks: 1}
	southEast = direction{files: 1, ranks: -1}
)

func (d direction) opposite() direction { return direction{files: -d.files, ranks: -d.ranks} }

// next returns the square one offset from s, or NoSquare off the board.
func (d direction) next(s Square) Square { return SquareAt(s.File()+d.files, s.Rank()+d.ranks) }

// ray returns the squares beyond s, up to the edge or the first occupied square.
func (d direction) ray(s Square, occupied Bitboard) Bitboard {
	var reach Bitboard
	for s = d.next(s); s != NoSquare && reach&occupied == 0; s = d.next(s) {
		reach |= s.Set()
	}
	return reach
}

// bothWays returns the rays from s in this direction and in the opposite one.
func (d direction) bothWays(s Square, occupied Bitboard) Bitboard {
	return d.ray(s, occupied) | d.opposite().ray(s, occupied)
}

func init() {
	for s := range NoSquare {
		initSquareTables(s)
	}
	initSliderTables()
}

// initSquareTables fills the tables that are indexed by a square.
func initSquareTables(s Square) {
	knightAttacks[s] = AllKnightAttacks(s.Set())
	pawnAttacks[White][s] = AllPawnAttacks(White, s.Set())
	pawnAttacks[Black][s] = AllPawnAttacks(Black, s.Set())
	rankThrough[s] = east.bothWays(s, 0)
	diagonalThrough[s] = northEast.bothWays(s, 0)
	antidiagonalThrough[s] = southEast.bothWays(s, 0)
	rookRays[s] = rankThrough[s] | north.bothWays(s, 0)
	bishopRays[s] = diagonalThrough[s] | antidiagonalThrough[s]

	for _, axis := range [...]direction{east, north, northEast, southEast} {
		line := axis.bothWays(s, 0).With(s)
		for _, d := range [...]direction{axis, axis.opposite()} {
			kingAttacks[s] |= d.next(s).Set()
			var passed Bitboard
			for to := d.next(s); to != NoSquare; to = d.next(to) {
				between[s][to] = passed
				lines[s][to] = line
				passed |= to.Set()
			}
		}
	}
}

// initSliderTables fills rankAttacks and fileAAttacks, for each way to occupy the six
// inner squares of a line.
func initSliderTables() {
	for inner := range Bitboard(64) {
		onRank := inner << 1
		var onFile Bitboard
		for s := range onRank.All() {
			onFile |= SquareAt(0, s.File()).Set()
		}
		for i := range 8 {
			rankAttacks[i][inner] = east.bothWays(SquareAt(i, 0), onRank) * FileA
			fileAAttacks[i][onFile*gatherByRank>>gatherShift] = north.bothWays(SquareAt(0, i), onFile)
		}
	}
}
