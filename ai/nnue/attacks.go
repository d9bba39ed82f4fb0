package nnue

import "errant/rules/board"

// A side is what one player's pieces attack, and the features that are found with that.
type side struct {
	color  board.Color
	royal  board.Square
	pieces board.Bitboard // those that can be captured: not the royal piece, nor peaceful knights
	// blockers stop its sliding pieces. Its own peaceful knights do not, since they may step aside.
	blockers board.Bitboard

	attacks                 [8]board.Bitboard // by role
	attacked, attackedTwice board.Bitboard
	features                features
}

// findAttacks fills in the side for one player, with the mobility of its pieces.
func (s *side) findAttacks(p *board.Position, rules board.Rules, c board.Color) {
	s.color = c
	s.royal = p.Royal(c)
	s.pieces = p.Side(c) &^ p.ByRole(board.King)
	s.blockers = p.Occupied()
	knights := p.Pieces(c, board.Knight)
	if rules == board.Peaceful {
		s.pieces &^= knights
		s.blockers &^= knights
	}
	pawns := p.Pieces(c, board.Pawn)
	s.attacks[board.Pawn] = board.AllPawnAttacks(c, pawns)
	s.attacks[board.King] = p.Attacks(board.King, s.royal, 0)
	s.attacked = s.attacks[board.Pawn] | s.attacks[board.King]
	s.attackedTwice = s.attacks[board.Pawn] & s.attacks[board.King]

	area := ^(pawns | board.AllPawnAttacks(c.Other(), p.Pieces(c.Other(), board.Pawn)))
	for rest := knights; rest != 0; rest &= rest - 1 {
		squares := p.Attacks(board.Knight, rest.First(), 0)
		if rules == board.Peaceful {
			s.addMobility(board.Knight, squares&^p.Occupied())
		} else {
			s.addPiece(board.Knight, squares, area)
		}
	}
	for rest := p.Pieces(c, board.Bishop); rest != 0; rest &= rest - 1 {
		s.addPiece(board.Bishop, board.BishopAttacks(rest.First(), s.blockers), area)
	}
	for rest := p.Pieces(c, board.Rook); rest != 0; rest &= rest - 1 {
		s.addPiece(board.Rook, board.RookAttacks(rest.First(), s.blockers), area)
	}
	for rest := p.Pieces(c, board.Queen); rest != 0; rest &= rest - 1 {
		from := rest.First()
		s.addPiece(board.Queen, board.BishopAttacks(from, s.blockers)|board.RookAttacks(from, s.blockers), area)
	}
}

// addPiece records a piece's attacks, and its mobility within an area.
func (s *side) addPiece(role board.Role, attacks, area board.Bitboard) {
	s.attacks[role&7] |= attacks
	s.attackedTwice |= s.attacked & attacks
	s.attacked |= attacks
	s.addMobility(role, attacks&area)
}

// gradeOfMobility groups the larger numbers of moves, so that a feature changes less often.
var gradeOfMobility = [32]uint8{0, 1, 2, 3, 4, 5, 5, 6, 6, 7, 7, 7, 8, 8, 8, 8, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9}

func (s *side) addMobility(role board.Role, moves board.Bitboard) {
	s.features.set(mobility, int(role-board.Knight)*mobilityGrades+int(gradeOfMobility[moves.Count()&31]))
}
