package nnue

import "errant/rules/board"

// An Input is a piece on a square, as one side sees it.
type Input uint16

// A View is how one side sees the board: from its own end, and mirrored so that its
// royal piece is on the left. A position and its mirror image thus teach the same.
type View struct {
	side board.Color
	flip board.Square
}

// ViewOf returns a side's view of p.
func ViewOf(p *board.Position, side board.Color) View {
	return View{side, board.Square(56*int(side) + 7*(p.Royal(side).File()/4))}
}

// Append adds the inputs for the pieces on some of p's squares.
func (v View) Append(inputs []Input, p *board.Position, squares board.Bitboard) []Input {
	for ; squares != 0; squares &= squares - 1 {
		s := squares.First()
		piece := p.At(s)
		kind := int(piece.Color()^v.side)*roles + int(piece.Role()-board.Pawn)
		inputs = append(inputs, Input(kind*64+int(s^v.flip)))
	}
	return inputs
}

// Lead returns how many more pieces of a role the side to move has.
func Lead(p *board.Position, role board.Role) int {
	return p.Pieces(p.Turn(), role).Count() - p.Pieces(p.Turn().Other(), role).Count()
}
