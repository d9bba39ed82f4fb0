package board

// Status says whether the side to move can go on.
type Status uint8

// The statuses.
const (
	Playing Status = iota
	Checkmate
	Stalemate
)

// Status judges the position for mate and stalemate, at the start of a turn or
// after a knight step. It knows no other draw.
func (p *Position) Status() Status {
	var list MoveList
	p.Generate(&list, AllMoves)
	switch moves := list.Moves(); {
	case len(moves) == 0 && p.InCheck():
		return Checkmate
	case len(moves) == 0:
		return Stalemate
	case moves[0].IsStep() && p.InCheck() && p.everyStepLoses(moves):
		return Checkmate
	default:
		return Playing
	}
}

// Dead reports whether the pieces that are left can never give mate.
func (p *Position) Dead() bool {
	if p.roles[Pawn]|p.roles[Rook]|p.roles[Queen] != 0 {
		return false
	}
	knights, bishops := p.roles[Knight], p.roles[Bishop]
	switch p.rules {
	case Peaceful:
		return bishops == 0
	case Knightmate:
		oneSided := bishops&p.sides[White] == 0 || bishops&p.sides[Black] == 0
		return knights == 0 && oneSided && SameSquareColor(bishops) && !p.matesInOne()
	default:
		return TooFewMinors(knights.Count(), bishops)
	}
}

// TooFewMinors reports whether orthodox kings with only these knights and
// bishops, of either side, make a dead position.
func TooFewMinors(knights int, bishops Bitboard) bool {
	return knights == 0 && SameSquareColor(bishops) || knights == 1 && bishops == 0
}

// CanGiveCheck reports whether c has a piece that could ever give check.
func (p *Position) CanGiveCheck(c Color) bool {
	pieces := p.Side(c) &^ p.roles[King]
	if p.rules == Peaceful {
		pieces &^= p.roles[Knight]
	}
	return pieces != 0
}

func (p *Position) matesInOne() bool {
	var list MoveList
	p.Generate(&list, AllMoves)
	for _, m := range list.Moves() {
		if next := p.After(m); next.InCheck() && next.Status() == Checkmate {
			return true
		}
	}
	return false
}
