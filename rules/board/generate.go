package board

// Stage selects which moves to generate.
type Stage uint8

// The stages. Knight steps count as quiet.
const (
	NoisyMoves Stage = 1 << iota // captures and promotions
	QuietMoves
	AllMoves = NoisyMoves | QuietMoves
)

// Generate replaces the list's contents with the legal plies of a stage. In Peaceful
// Knights those are the knight steps if one is due, and otherwise the ordinary moves.
func (p *Position) Generate(list *MoveList, stage Stage) {
	list.count = 0
	if p.rules == Peaceful {
		p.generatePeaceful(list, stage)
		return
	}
	us, occupied := p.turn, p.Occupied()
	royal := p.Royal(us)
	checkers, pinned := p.checksAndPins(occupied)
	if flights := p.royalAttacks(royal) & p.targets(stage); flights != 0 {
		list.addAll(royal, flights&^p.attacked(us.Other(), occupied.Without(royal)), 0)
	}
	if Several(checkers) {
		return // Only the royal piece can answer a double check.
	}
	allowed := AllSquares
	if checkers != 0 {
		allowed = checkers | Between(royal, checkers.First()) // Capture or interpose.
	} else if stage&QuietMoves != 0 && p.castling != 0 {
		p.addCastling(list)
	}
	p.addMoves(list, stage, p.Side(us)&^pinned, allowed)
	// A pinned piece may move only along the line of its pin.
	for ; pinned != 0; pinned &= pinned - 1 {
		p.addMoves(list, stage, pinned&-pinned, allowed&Line(royal, pinned.First()))
	}
	if p.enPassant != NoSquare {
		p.addEnPassant(list, stage)
	}
}

// Find returns the legal ply with these squares and this promotion, or [NoMove].
func (p *Position) Find(from, to Square, promotion Role) Move {
	var list MoveList
	p.Generate(&list, AllMoves)
	for _, m := range list.Moves() {
		if m.From() == from && m.To() == to && m.Promotion() == promotion {
			return m
		}
	}
	return NoMove
}

// targets returns where a piece other than a pawn may land in a stage.
func (p *Position) targets(stage Stage) Bitboard {
	var targets Bitboard
	if stage&NoisyMoves != 0 {
		targets = p.capturable()
	}
	if stage&QuietMoves != 0 {
		targets |= ^p.Occupied()
	}
	return targets
}

// capturable returns the enemy pieces, other than peaceful knights.
func (p *Position) capturable() Bitboard {
	if p.rules == Peaceful {
		return p.Side(p.turn.Other()) &^ p.roles[Knight]
	}
	return p.Side(p.turn.Other())
}

// checksAndPins returns the enemy pieces that attack the mover's royal piece, and the
// mover's pieces that are pinned to it. Only the squares in occupied block a line.
func (p *Position) checksAndPins(occupied Bitboard) (checkers, pinned Bitboard) {
	royal := p.Royal(p.turn) & 63
	enemies := p.Side(p.turn.Other())
	checkers = PawnAttacks(p.turn, royal) & p.roles[Pawn]
	if p.rules != Peaceful {
		checkers |= p.minorAttacks(royal) & p.roles[Knight]
	}
	for snipers := p.Snipers(royal) & enemies; snipers != 0; snipers &= snipers - 1 {
		blockers := Between(royal, snipers.First()) & occupied
		if blockers == 0 {
			checkers |= snipers & -snipers
		} else if !Several(blockers) {
			pinned |= blockers
		}
	}
	return checkers & enemies, pinned &^ enemies
}

// addMoves adds the moves of the pieces on movers that end on an allowed square. It
// skips the royal piece and en passant.
func (p *Position) addMoves(list *MoveList, stage Stage, movers, allowed Bitboard) {
	occupied, targets := p.Occupied(), p.targets(stage)&allowed
	p.addPawnMoves(list, stage, movers&p.roles[Pawn], allowed)
	for rest := movers & p.roles[Knight]; rest != 0; rest &= rest - 1 {
		list.addAll(rest.First(), p.minorAttacks(rest.First())&targets, 0)
	}
	for rest := movers & (p.roles[Bishop] | p.roles[Queen]); rest != 0; rest &= rest - 1 {
		list.addAll(rest.First(), BishopAttacks(rest.First(), occupied)&targets, 0)
	}
	for rest := movers & (p.roles[Rook] | p.roles[Queen]); rest != 0; rest &= rest - 1 {
		list.addAll(rest.First(), RookAttacks(rest.First(), occupied)&targets, 0)
	}
}

// addPawnMoves adds the pawns' moves that end on an allowed square, except en passant.
func (p *Position) addPawnMoves(list *MoveList, stage Stage, pawns, allowed Bitboard) {
	us, empty := p.turn, ^p.Occupied()
	forward := 8 - 16*int(us) // the change in square number: 8 for White, -8 for Black
	pushed := Forward(us, pawns) & empty
	if stage&NoisyMoves != 0 {
		victims := p.capturable() & allowed
		westward := Forward(us, (pawns&^FileA)>>1) & victims
		eastward := Forward(us, (pawns&^FileH)<<1) & victims
		list.addPawns(westward&^BackRanks, forward-1)
		list.addPawns(eastward&^BackRanks, forward+1)
		if (westward|eastward|pushed)&BackRanks != 0 {
			list.addPromotions(westward&BackRanks, forward-1)
			list.addPromotions(eastward&BackRanks, forward+1)
			list.addPromotions(pushed&allowed&BackRanks, forward)
		}
	}
	if stage&QuietMoves != 0 {
		list.addPawns(pushed&allowed&^BackRanks, forward)
		doublePushed := Forward(us, pushed&RelativeRank(us, 2)) & empty
		list.addPawns(doublePushed&allowed, 2*forward)
	}
}

// addEnPassant adds the legal en passant captures.
func (p *Position) addEnPassant(list *MoveList, stage Stage) {
	// The square is occupied if a peaceful knight has stepped onto it.
	if p.enPassant == NoSquare || stage&NoisyMoves == 0 || p.At(p.enPassant) != NoPiece {
		return
	}
	for pawns := PawnAttacks(p.turn.Other(), p.enPassant) & p.Pieces(p.turn, Pawn); pawns != 0; pawns &= pawns - 1 {
		m := makeMove(pawns.First(), p.enPassant) | enPassantFlag
		if p.leavesRoyalSafe(m) {
			list.add(m)
		}
	}
}

// leavesRoyalSafe plays a move on a copy, and reports whether the mover is then out of
// check. It is slow, and is used only where looking at pins is not enough.
func (p *Position) leavesRoyalSafe(m Move) bool {
	next := p.After(m)
	return next.Checkers(p.turn) == 0
}
