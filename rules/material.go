package rules

import "errant/rules/board"

// pointValues are the customary values of the pieces, in pawns.
var pointValues = [board.RoleCount]int{board.Pawn: 1, board.Knight: 3, board.Bishop: 3, board.Rook: 5, board.Queen: 9}

// Lead returns by how many pawns' worth of material a side is ahead, or a negative
// number if it is behind. A ghost counts until the seat has heard of its capture.
func (v *View) Lead(side Color) int { return v.material(side) - v.material(side.Other()) }

func (v *View) material(side Color) int {
	first := v
	for first.earlier != nil {
		first = first.earlier
	}
	ghosts := int(first.startingGhosts[side])
	for _, role := range v.Captured(side.Other()) {
		if role == Ghost {
			ghosts--
		}
	}
	points := ghosts * pointValues[Ghost.Orthodox()]
	for sq := range NoSquare {
		if piece := v.At(sq); piece.Color == side && piece.Role != Ghost {
			points += pointValues[piece.Role.Orthodox()]
		}
	}
	return points
}
