package rules

import (
	"errant/rules/board"
	"errant/rules/notation"
)

// writtenMove is a move as notation gives it. The origin may be partial or missing,
// so it takes a position to tell which [Move] is meant.
type writtenMove struct {
	role               Role // NoRole for a move in coordinates, which fits any piece
	fromFile, fromRank byte // a letter and a digit, each 0 if it is omitted
	to                 Square
	capture            bool
	promotion          Role
	castle             notation.Castling
}

func fileLetter(s Square) byte { return 'a' + byte(s.File()) }
func rankDigit(s Square) byte  { return '1' + byte(s.Rank()) }

// origins returns the squares that match the move's origin.
func (w writtenMove) origins() Squares {
	squares := board.AllSquares
	if w.fromFile != 0 {
		squares &= board.FileA << (w.fromFile - 'a')
	}
	if w.fromRank != 0 {
		squares &= board.Rank1 << (8 * (w.fromRank - '1'))
	}
	return squares
}

// setOrigin writes the origin in full.
func (w *writtenMove) setOrigin(from Square) {
	w.fromFile, w.fromRank = fileLetter(from), rankDigit(from)
}

// write returns a move in short notation. It adds enough of the origin to rule out
// each other piece of the same role that reaches the square, if isLegal accepts that
// piece's move.
func (b *moverBoard) write(m Move, isLegal func(Move) bool) writtenMove {
	w := writtenMove{role: b.roleAt(m.From), to: m.To, capture: b.isVisibleCapture(m), promotion: m.Promotion}
	switch {
	case b.isCastling(m) && m.To > m.From:
		w.castle = notation.Kingside
	case b.isCastling(m):
		w.castle = notation.Queenside
	case w.role == Pawn && w.capture:
		w.fromFile = fileLetter(m.From)
	case m.From == m.To: // a ghost's standing claim
		w.setOrigin(m.From)
	case w.role != Pawn:
		attackers := b.attacksOf(w.role, m.To, b.solid) & b.own[w.role.Orthodox()]
		var others Squares
		for from := range attackers.Without(m.From).All() {
			if isLegal(Move{From: from, To: m.To}) {
				others |= from.Set()
			}
		}
		w.disambiguate(m.From, others)
	}
	return w
}

// disambiguate writes the least of the origin that rules out the other pieces:
// nothing, the file, the rank, or both.
func (w *writtenMove) disambiguate(from Square, others Squares) {
	file, rank := fileLetter(from), rankDigit(from)
	for _, origin := range [...][2]byte{{0, 0}, {file, 0}, {0, rank}, {file, rank}} {
		w.fromFile, w.fromRank = origin[0], origin[1]
		if w.origins()&others == 0 {
			return
		}
	}
}

// text spells the move, as in "Nbxd7". An unknown destination is "?": "G?", "Gg1-?".
func (w writtenMove) text(letters Letters) string {
	if w.castle != notation.NoCastling {
		return w.castle.String()
	}
	text := make([]byte, 0, len("Qa1xb2"))
	if w.role != Pawn {
		text = append(text, w.role.Letter(letters))
	}
	for _, part := range [...]byte{w.fromFile, w.fromRank} {
		if part != 0 {
			text = append(text, part)
		}
	}
	switch {
	case w.to == NoSquare && w.fromFile != 0:
		return string(text) + "-?"
	case w.to == NoSquare:
		return string(text) + "?"
	case w.capture:
		text = append(text, 'x')
	}
	text = append(text, fileLetter(w.to), rankDigit(w.to))
	if w.promotion != NoRole {
		text = append(text, '=', w.promotion.Letter(letters))
	}
	return string(text)
}

// commandText writes an action that is not a turn, as the parser reads it.
func commandText(a Action) string {
	switch a.Kind {
	case Reveal:
		return "reveal " + a.Square.String()
	case Block:
		return "block " + a.Square.String()
	case Allow:
		return "allow"
	default:
		return "event"
	}
}
