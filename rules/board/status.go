package board

// Status says whether the side to move is checkmated, stalemated or neither.
type Status uint8

// The statuses.
const (
	Playing Status = iota
	Checkmate
	Stalemate
)

// Status detects checkmate and stalemate, at the start of a turn or after a knight
// step. It detects no other draw.
func (p *Position) Status() Status {
	var list MoveList
	p.Generate(&list, AllMoves)
	moves := list.Moves()
	switch {
	case len(moves) == 0 && p.InCheck():
		return Checkmate
	case len(moves) == 0:
		return Stalemate
	case moves[0].IsStep() && p.InCheck() && p.everyStepIsMated(moves):
		return Checkmate
	default:
		return Playing
	}
}

// Dead reports whether too little material is left for either side ever to give mate.
func (p *Position) Dead() bool {
	if p.roles[Pawn]|p.roles[Rook]|p.roles[Queen] != 0 {
		return false
	}
	knights, bishops := p.roles[Knight], p.roles[Bishop]
	switch p.rules {
	case Peaceful:
		return bishops == 0
	case Knightmate:
		// Play cannot lead to a mate by one side's bishops on one colour, but a set-up
		// position can have one ready.
		oneSided := bishops&p.sides[White] == 0 || bishops&p.sides[Black] == 0
		return knights == 0 && oneSided && SameSquareColor(bishops) && !p.matesInOne()
	default:
		return TooFewMinors(knights.Count(), bishops)
	}
}

// TooFewMinors reports whether an orthodox position is dead if, beside the kings, it
// has only this many knights and these bishops, of either side.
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

// matesInOne reports whether the side to move has a ply that gives checkmate.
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
