package eval

import "errant/rules/board"

const (
	pawnCacheBits = 12
	centreFiles   = board.FileA * 0b00111100
)

// A pawnEntry of the pawn hash holds the terms of pawns and royal pieces alone.
type pawnEntry struct {
	key    board.Hash
	score  Pair
	danger [2]Pair
	passed board.Bitboard
}

func (e *Evaluator) pawnsAndRoyals(white, black *side) {
	key := e.pos.PawnHash() ^ board.Hash(1+64*uint64(white.royal)+uint64(black.royal))*0x9e3779b97f4a7c15
	cached := &e.pawnCache[key>>(64-pawnCacheBits)]
	if cached.key == key && e.tally == nil {
		white.score += cached.score
		white.danger, black.danger, e.passed = cached.danger[0], cached.danger[1], cached.passed
		return
	}
	before := white.score - black.score
	e.passed = 0
	e.pawns(white, black)
	e.pawns(black, white)
	*cached = pawnEntry{key, white.score - black.score - before, [2]Pair{white.danger, black.danger}, e.passed}
}

func (e *Evaluator) pawns(us, them *side) {
	c := us.color
	own, foes := e.pos.Pieces(c, board.Pawn), e.pos.Pieces(them.color, board.Pawn)
	opposed := beyond(them.color, foes)
	canBeHelped := sideways(own | beyond(c, own))
	lone := own &^ (canBeHelped | sideways(beyond(them.color, own)))
	lagging := own &^ canBeHelped &^ lone & board.Forward(them.color, them.attacks[board.Pawn]|foes)
	e.passed |= own &^ (opposed | sideways(opposed) | beyond(them.color, own))

	e.add(us, placement+kind(board.King)*halfBoard+us.folded.at(us.royal), 1)
	e.add(us, doubled, (own & beyond(c, own)).Count())
	e.add(us, isolated, (lone & opposed).Count())
	e.add(us, isolated+1, (lone &^ opposed).Count())
	e.add(us, backward, (lagging & opposed).Count())
	e.add(us, backward+1, (lagging &^ opposed).Count())
	for rest := own; rest != 0; rest &= rest - 1 {
		e.place(us, kind(board.Pawn), rest.First())
	}
	e.add(us, space, (beyond(them.color, own) & centreFiles &^ them.attacks[board.Pawn]).Count())
	e.endanger(us, guardingPawn, (own & us.ring).Count())
	e.endanger(us, stormingPawn, (them.attacks[board.Pawn] & us.ring).Count())
	e.endanger(us, dangerSquare+us.folded.at(us.royal), 1)
	e.byRank(us, phalanx, own&(own&^board.FileH<<1))
	e.byRank(us, supported, own&us.attacks[board.Pawn])
	e.byRank(us, rammed, own&board.Forward(them.color, foes))
}

func (e *Evaluator) byRank(us *side, first Term, pawns board.Bitboard) {
	for ; pawns != 0; pawns &= pawns - 1 {
		e.add(us, first+Term(rankOf(us.color, pawns.First())), 1)
	}
}

// passers judges passed pawns by what stands in their way and who is nearer.
func (e *Evaluator) passers(us, them *side) {
	p, c := e.pos, us.color
	for rest := e.passed & p.Side(c); rest != 0; rest &= rest - 1 {
		s := rest.First()
		rank, stop, path := rankOf(c, s), board.Ahead(c, s)&63, beyond(c, s.Set())
		urgency := max(rank-2, 0)

		var freedom Term
		switch {
		case p.Occupied().Has(stop):
		case them.any.Has(stop):
			freedom = 1
		case path&(them.any|p.Side(them.color)) != 0:
			freedom = 2
		default:
			freedom = 3
		}
		e.add(us, passer+freedom*ranks+Term(rank), 1)
		if us.any.Has(stop) {
			e.add(us, passerGuarded+Term(rank), 1)
		}
		if p.Side(them.color).Has(stop) {
			e.add(us, passerBlocker+kind(p.At(stop).Role()), urgency)
		}
		e.add(us, passerOwnRoyal+Term(e.steps[us.royal&63][stop]), urgency)
		e.add(us, passerFoeRoyal+Term(e.steps[them.royal&63][stop]), urgency)

		if them.officers == 0 {
			goal := (path & board.BackRanks).First() & 63
			if int(e.steps[them.royal&63][goal]) > min(7-rank, 5)+int(oneIf(p.Turn() != c)) {
				e.add(us, unstoppable, 1)
			}
		}
	}
}
