package board

// Move is one ply: an ordinary move or a peaceful knight's step. Castling is the royal
// piece's move of two files. Bits 0 to 5 hold the origin, and 6 to 11 the destination.
type Move uint16

// NoMove is the absence of a move.
const NoMove Move = 0

// The top four bits of a Move mark the special moves. A promotion stores its role in the
// lower three of them.
const (
	stepFlag      Move = 1 << 12
	enPassantFlag Move = 2 << 12
	castleFlag    Move = 3 << 12
	promotionFlag Move = 8 << 12
	flagBits      Move = 15 << 12
)

func makeMove(from, to Square) Move { return Move(from) | Move(to)<<6 }

// From returns the square that the piece leaves.
func (m Move) From() Square { return Square(m & 63) }

// To returns the square that the piece reaches.
func (m Move) To() Square { return Square(m >> 6 & 63) }

// IsStep reports whether m is a peaceful knight's step.
func (m Move) IsStep() bool { return m&flagBits == stepFlag }

// IsEnPassant reports whether m captures en passant.
func (m Move) IsEnPassant() bool { return m&flagBits == enPassantFlag }

// IsCastle reports whether m castles.
func (m Move) IsCastle() bool { return m&flagBits == castleFlag }

// Promotion returns the role that a pawn becomes, or [NoRole].
func (m Move) Promotion() Role {
	if m&promotionFlag == 0 {
		return NoRole
	}
	return Role(m >> 12 & 7)
}

// Coordinates writes m as engines do: "e2e4", "a7a8m".
func (m Move) Coordinates(r Rules) string {
	text := m.From().String() + m.To().String()
	if role := m.Promotion(); role != NoRole {
		text += string(r.Alphabet().Letter(MakePiece(Black, role)))
	}
	return text
}

// MaxMoves bounds the number of legal plies in a position. A real game can reach 218, but
// a set-up full of queens and promoting pawns has nearly 300.
const MaxMoves = 320

// MoveList is a reusable buffer for generated moves.
type MoveList struct {
	count     int
	countOnly bool // skip storing most moves, because perft's last ply needs only their number
	moves     [MaxMoves]Move
}

// Moves returns the buffer's contents, which the caller may reorder.
func (l *MoveList) Moves() []Move { return l.moves[:l.count] }

// Len returns the number of moves.
func (l *MoveList) Len() int { return l.count }

func (l *MoveList) add(m Move) {
	l.moves[l.count] = m
	l.count++
}

// addAll adds a move from one square to each of the targets.
func (l *MoveList) addAll(from Square, targets Bitboard, flag Move) {
	if l.countOnly {
		l.count += targets.Count()
		return
	}
	n := l.count
	for ; targets != 0; targets &= targets - 1 {
		l.moves[n] = makeMove(from, targets.First()) | flag
		n++
	}
	l.count = n
}

// addPawns adds a pawn move to each of the targets, from the square whose number is lower
// by offset.
func (l *MoveList) addPawns(targets Bitboard, offset int) {
	if l.countOnly {
		l.count += targets.Count()
		return
	}
	n := l.count
	for ; targets != 0; targets &= targets - 1 {
		to := targets.First()
		l.moves[n] = makeMove(to-Square(offset), to)
		n++
	}
	l.count = n
}

// addPromotions is like addPawns, but adds the four promotions for each target.
func (l *MoveList) addPromotions(targets Bitboard, offset int) {
	for ; targets != 0; targets &= targets - 1 {
		to := targets.First()
		for role := Queen; role >= Knight; role-- {
			l.add(makeMove(to-Square(offset), to) | promotionFlag | Move(role)<<12)
		}
	}
}
