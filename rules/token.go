package rules

import (
	"errant/rules/board"
	"errant/rules/notation"
)

// token is a move as it is written, which is less than a [Move]: it takes a
// position to tell which move a token means.
type token struct {
	role               Role // NoRole in coordinates, which fit any piece
	fromFile, fromRank byte // as letter and digit, or 0 if left out
	to                 Square
	capture            bool
	promotion          Role
	castle             notation.Castling
}

func fileLetter(s Square) byte { return 'a' + byte(s.File()) }
func rankDigit(s Square) byte  { return '1' + byte(s.Rank()) }

// origins returns the squares that the token allows the piece to start from.
func (t token) origins() Squares {
	squares := board.AllSquares
	if t.fromFile != 0 {
		squares &= board.FileA << (t.fromFile - 'a')
	}
	if t.fromRank != 0 {
		squares &= board.Rank1 << (8 * (t.fromRank - '1'))
	}
	return squares
}

// token writes a move in short notation. A piece of the same kind that reaches
// the same square is a rival if possible says so.
func (l *layout) token(m Move, possible func(rival Move) bool) token {
	t := token{role: l.roleAt(m.From), to: m.To, capture: l.takesInSight(m), promotion: m.Promotion}
	switch {
	case l.castles(m) && m.To > m.From:
		t.castle = notation.Kingside
	case l.castles(m):
		t.castle = notation.Queenside
	case t.role == Pawn && t.capture:
		t.fromFile = fileLetter(m.From)
	case m.From == m.To:
		t.fromFile, t.fromRank = fileLetter(m.From), rankDigit(m.From)
	case t.role != Pawn:
		var rivals Squares
		for from := range (l.reach(t.role, m.To, l.solid) & l.own[t.role.Orthodox()]).Without(m.From).All() {
			if possible(Move{From: from, To: m.To}) {
				rivals |= from.Set()
			}
		}
		t.tellFrom(m.From, rivals)
	}
	return t
}

// tellFrom adds as little of the origin as rules the rivals out.
func (t *token) tellFrom(from Square, rivals Squares) {
	file, rank := fileLetter(from), rankDigit(from)
	for _, part := range [...][2]byte{{}, {file, 0}, {0, rank}, {file, rank}} {
		if t.fromFile, t.fromRank = part[0], part[1]; t.origins()&rivals == 0 {
			return
		}
	}
}

func (t token) text(letters Letters) string {
	if t.castle != notation.NoCastling {
		return t.castle.String()
	}
	text := make([]byte, 0, len("Qa1xb2"))
	if t.role != Pawn {
		text = append(text, t.role.Letter(letters))
	}
	for _, part := range [...]byte{t.fromFile, t.fromRank} {
		if part != 0 {
			text = append(text, part)
		}
	}
	switch {
	case t.to == NoSquare && t.fromFile != 0:
		return string(text) + "-?"
	case t.to == NoSquare:
		return string(text) + "?"
	case t.capture:
		text = append(text, 'x')
	}
	text = append(text, fileLetter(t.to), rankDigit(t.to))
	if t.promotion != NoRole {
		text = append(text, '=', t.promotion.Letter(letters))
	}
	return string(text)
}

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
