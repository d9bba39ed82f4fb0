package board

// Stage selects which moves to generate.
type Stage uint8

// The stages. Knight steps count as quiet.
const (
	NoisyMoves Stage = 1 << iota // captures and promotions
	QuietMoves
	AllMoves = NoisyMoves | QuietMoves
)

// Generate replaces the list with the legal plies of a stage: the knight steps
// if one is due, and otherwise the ordinary moves.
func (p *Position) Generate(list *MoveList, stage Stage) {
	list.count = 0
	if p.rules == Peaceful {
		p.generatePeaceful(list, stage)
		return
	}
	us, occupied := p.turn, p.Occupied()
	royal := p.Royal(us)
	checkers, pinned := p.checksAndPins(occupied)
	if flights := p.royalReach(royal) & p.targets(stage); flights != 0 {
		list.addAll(royal, flights&^p.attacked(us.Other(), occupied.Without(royal)), 0)
	}
	if Several(checkers) {
		return
	}
	allowed := AllSquares
	if checkers != 0 {
		allowed = checkers | Between(royal, checkers.First())
	} else if stage&QuietMoves != 0 && p.castling != 0 {
		p.addCastling(list)
	}
	p.addMoves(list, stage, p.Side(us)&^pinned, allowed)
	for ; pinned != 0; pinned &= pinned - 1 {
		p.addMoves(list, stage, pinned&-pinned, allowed&Line(royal, pinned.First()))
	}
	if p.enPassant != NoSquare {
		p.addEnPassant(list, stage)
	}
}

// Find returns the legal ply between two squares, or [NoMove].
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

func (p *Position) capturable() Bitboard {
	if p.rules == Peaceful {
		return p.Side(p.turn.Other()) &^ p.roles[Knight]
	}
	return p.Side(p.turn.Other())
}

// checksAndPins returns the pieces that attack the mover's royal piece, and the
// mover's pieces that alone shield it, were these the occupied squares.
func (p *Position) checksAndPins(occupied Bitboard) (checkers, pinned Bitboard) {
	royal, enemies := p.Royal(p.turn)&63, p.Side(p.turn.Other())
	checkers = PawnAttacks(p.turn, royal) & p.roles[Pawn]
	if p.rules != Peaceful {
		checkers |= p.minorReach(royal) & p.roles[Knight]
	}
	for snipers := p.Snipers(royal) & enemies; snipers != 0; snipers &= snipers - 1 {
		switch shields := Between(royal, snipers.First()) & occupied; {
		case shields == 0:
			checkers |= snipers & -snipers
		case !Several(shields):
			pinned |= shields
		}
	}
	return checkers & enemies, pinned &^ enemies
}

// addMoves adds the moves of movers, other than the royal piece, that end on an
// allowed square. It leaves out en passant.
func (p *Position) addMoves(list *MoveList, stage Stage, movers, allowed Bitboard) {
	occupied, targets := p.Occupied(), p.targets(stage)&allowed
	p.addPawnMoves(list, stage, movers&p.roles[Pawn], allowed)
	for rest := movers & p.roles[Knight]; rest != 0; rest &= rest - 1 {
		list.addAll(rest.First(), p.minorReach(rest.First())&targets, 0)
	}
	for rest := movers & (p.roles[Bishop] | p.roles[Queen]); rest != 0; rest &= rest - 1 {
		list.addAll(rest.First(), BishopAttacks(rest.First(), occupied)&targets, 0)
	}
	for rest := movers & (p.roles[Rook] | p.roles[Queen]); rest != 0; rest &= rest - 1 {
		list.addAll(rest.First(), RookAttacks(rest.First(), occupied)&targets, 0)
	}
}

func (p *Position) addPawnMoves(list *MoveList, stage Stage, pawns, allowed Bitboard) {
	us, empty := p.turn, ^p.Occupied()
	forward := 8 - 16*int(us)
	pushed := Forward(us, pawns) & empty
	if stage&NoisyMoves != 0 {
		victims := p.capturable() & allowed
		west, east := Forward(us, pawns&^FileA>>1)&victims, Forward(us, pawns&^FileH<<1)&victims
		list.addPawns(west&^BackRanks, forward-1)
		list.addPawns(east&^BackRanks, forward+1)
		if (west|east|pushed)&BackRanks != 0 {
			list.addPromotions(west&BackRanks, forward-1)
			list.addPromotions(east&BackRanks, forward+1)
			list.addPromotions(pushed&allowed&BackRanks, forward)
		}
	}
	if stage&QuietMoves != 0 {
		list.addPawns(pushed&allowed&^BackRanks, forward)
		list.addPawns(Forward(us, pushed&RelativeRank(us, 2))&empty&allowed, 2*forward)
	}
}

func (p *Position) addEnPassant(list *MoveList, stage Stage) {
	// A peaceful knight may have stepped onto the square.
	if p.enPassant == NoSquare || stage&NoisyMoves == 0 || p.At(p.enPassant) != NoPiece {
		return
	}
	for pawns := PawnAttacks(p.turn.Other(), p.enPassant) & p.Pieces(p.turn, Pawn); pawns != 0; pawns &= pawns - 1 {
		if m := makeMove(pawns.First(), p.enPassant) | enPassantFlag; p.keepsSafe(m) {
			list.add(m)
		}
	}
}

// keepsSafe tries a move. It is the slow way, for cases that pins cannot settle.
func (p *Position) keepsSafe(m Move) bool {
	next := p.After(m)
	return next.Checkers(p.turn) == 0
}
