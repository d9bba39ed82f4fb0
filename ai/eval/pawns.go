package eval

import "errant/rules/board"

const (
	pawnHashBits = 12
	centreFiles  = board.FileA * 0b00111100 // c to f
)

// A pawnEntry of the pawn hash holds the terms that depend only on pawns and royal pieces.
type pawnEntry struct {
	key    board.Hash
	score  Pair // White's less Black's
	danger [2]Pair
	passed board.Bitboard
}

// addPawnStructure adds both sides' terms for pawns and royal pieces, and finds the passed
// pawns. It takes them from the pawn hash if it can. It must be the first to add any danger.
func (e *Evaluator) addPawnStructure(white, black *side) {
	const goldenRatio = 0x9e3779b97f4a7c15 // Multiplying by it spreads a small number over all the bits.
	royalSquares := board.Hash(1 + 64*uint64(white.royal) + uint64(black.royal))
	key := e.pos.PawnHash() ^ royalSquares*goldenRatio
	cached := &e.pawnHash[key>>(64-pawnHashBits)]
	if cached.key == key && e.counts == nil {
		white.score += cached.score
		white.danger, black.danger = cached.danger[board.White], cached.danger[board.Black]
		e.passed = cached.passed
		return
	}
	before := white.score - black.score
	e.passed = 0
	e.addPawns(white, black)
	e.addPawns(black, white)
	*cached = pawnEntry{key: key, score: white.score - black.score - before, danger: [2]Pair{white.danger, black.danger}, passed: e.passed}
}

// addPawns is one side's part of addPawnStructure.
func (e *Evaluator) addPawns(us, them *side) {
	c := us.color
	ours, theirs := e.pos.Pieces(c, board.Pawn), e.pos.Pieces(them.color, board.Pawn)
	opposed := frontSpan(them.color, theirs) // squares with an enemy pawn ahead on their file
	behindOurs := frontSpan(them.color, ours)
	supportable := besideSquares(ours | frontSpan(c, ours))
	isolatedPawns := ours &^ (supportable | besideSquares(behindOurs))
	cannotAdvance := board.Forward(them.color, them.attacks[board.Pawn]|theirs)
	backwardPawns := ours &^ supportable &^ isolatedPawns & cannotAdvance
	e.passed |= ours &^ (opposed | besideSquares(opposed) | behindOurs)

	e.add(us, placement+roleIndex(board.King)*halfBoard+us.onBoard.at(us.royal), 1)
	e.add(us, doubled, (ours & frontSpan(c, ours)).Count())
	e.add(us, isolated, (isolatedPawns & opposed).Count())
	e.add(us, isolated+1, (isolatedPawns &^ opposed).Count())
	e.add(us, backward, (backwardPawns & opposed).Count())
	e.add(us, backward+1, (backwardPawns &^ opposed).Count())
	for rest := ours; rest != 0; rest &= rest - 1 {
		e.addPieceSquare(us, roleIndex(board.Pawn), rest.First())
	}
	e.add(us, space, (behindOurs & centreFiles &^ them.attacks[board.Pawn]).Count())
	e.addDanger(us, guardingPawn, (ours & us.royalRing).Count())
	e.addDanger(us, stormingPawn, (them.attacks[board.Pawn] & us.royalRing).Count())
	e.addDanger(us, dangerSquare+us.onBoard.at(us.royal), 1)
	e.addByRank(us, phalanx, ours&(ours&^board.FileH<<1))
	e.addByRank(us, supported, ours&us.attacks[board.Pawn])
	e.addByRank(us, rammed, ours&board.Forward(them.color, theirs))
}

// addByRank counts each of some pawns in a table that is indexed by rank.
func (e *Evaluator) addByRank(us *side, table Term, pawns board.Bitboard) {
	for ; pawns != 0; pawns &= pawns - 1 {
		e.add(us, table+Term(relativeRank(us.color, pawns.First())), 1)
	}
}

// How free a passed pawn is to advance. Its stop square is the one in front of it.
const (
	stopOccupied Term = iota
	stopAttacked
	pathContested
	pathClear
)

// addPassedPawns scores passed pawns by what stands in their way and which royal piece is nearer.
func (e *Evaluator) addPassedPawns(us, them *side) {
	p := e.pos
	c := us.color
	for rest := e.passed & p.Side(c); rest != 0; rest &= rest - 1 {
		s := rest.First()
		rank := relativeRank(c, s)
		stop := board.Ahead(c, s) & 63
		path := frontSpan(c, s.Set())
		advance := max(rank-2, 0) // Some terms count once for each rank beyond the third.

		var freedom Term
		switch {
		case p.Occupied().Has(stop):
			freedom = stopOccupied
		case them.attacked.Has(stop):
			freedom = stopAttacked
		case path&(them.attacked|p.Side(them.color)) != 0:
			freedom = pathContested
		default:
			freedom = pathClear
		}
		e.add(us, passer+freedom*ranks+Term(rank), 1)
		if us.attacked.Has(stop) {
			e.add(us, passerGuarded+Term(rank), 1)
		}
		if p.Side(them.color).Has(stop) {
			e.add(us, passerBlocker+roleIndex(p.At(stop).Role()), advance)
		}
		e.add(us, passerOwnRoyal+Term(e.royalDistance[us.royal&63][stop]), advance)
		e.add(us, passerEnemyRoyal+Term(e.royalDistance[them.royal&63][stop]), advance)

		if them.nonPawns == 0 { // This is the rule of the square.
			promotion := (path & board.BackRanks).First() & 63
			pawnMoves := min(7-rank, 5) // Its first step may be a double one.
			if int(e.royalDistance[them.royal&63][promotion]) > pawnMoves+int(oneIf(p.Turn() != c)) {
				e.add(us, unstoppable, 1)
			}
		}
	}
}
