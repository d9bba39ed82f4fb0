package model

import (
	"math"

	"errant/rules/board"
	"errant/rules/ghost"
)

// PieceValues are rough values by role, in hundredths of a pawn. The knight's is a ghost's.
var PieceValues = [board.RoleCount]int{
	board.Pawn: 90, board.Knight: 400, board.Bishop: 340, board.Rook: 480, board.Queen: 1000, board.King: 2000,
}

// How safely a piece stands. These are offsets in a table of terms.
const (
	notAttacked term = iota
	attackedAndDefended
	attackedAndUndefended
	attackedByLesserPiece
	safetyLevels
)

// A publicPosition is a position as both players see it, with what the features need.
// "Us" is the side to move.
type publicPosition struct {
	*ghost.Visible
	us, them     board.Color
	endingShare  float64        // from 0 with every piece on the board to 1 with none
	ourAttacks   board.Bitboard // by visible pieces
	theirAttacks board.Bitboard
	approaches   [3]board.Bitboard // the squares for each of the approaching terms
}

func newPublicPosition(v *ghost.Visible) *publicPosition {
	p := &publicPosition{Visible: v, us: v.Turn, them: v.Turn.Other(), endingShare: 1 - middlegameShare(v)}
	p.ourAttacks = visibleAttacks(v, p.us)
	p.theirAttacks = visibleAttacks(v, p.them)
	checks := board.KnightAttacks(v.King(p.them)) &^ v.Side(p.us)
	attacksQueen := board.AllKnightAttacks(v.Pieces(p.them, board.Queen)) &^ v.Side(p.us)
	attacksRook := board.AllKnightAttacks(v.Pieces(p.them, board.Rook))
	forks := checks & (attacksQueen | attacksRook)
	p.approaches = [...]board.Bitboard{board.AllKnightAttacks(attacksQueen), board.AllKnightAttacks(checks), board.AllKnightAttacks(forks)}
	return p
}

// visibleAttacks returns the squares that c's visible pieces attack.
func visibleAttacks(v *ghost.Visible, c board.Color) board.Bitboard {
	attacks := board.AllPawnAttacks(c, v.Pieces(c, board.Pawn))
	solid := v.Solid()
	for role := board.Knight; role <= board.King; role++ {
		for square := range v.Pieces(c, role).All() {
			attacks |= board.Attacks(role, square, solid)
		}
	}
	return attacks
}

// RoleAt returns the visible piece on a square. A revealed ghost is a knight.
func RoleAt(v *ghost.Visible, square board.Square) board.Role {
	if (v.Solid() &^ v.NonGhosts()).Has(square) {
		return board.Knight
	}
	return v.NonGhostAt(square)
}

// appendGhostFeatures describes a square for a ghost of the side to move. Table is
// leaving or reaching.
func (p *publicPosition) appendGhostFeatures(features []feature, table term, square board.Square) []feature {
	add := func(t term, amount float64) { features = append(features, feature{term: table + t, amount: amount}) }
	king := p.King(p.them)
	rank := board.Relative(p.us, square).Rank()
	files, ranks := square.File()-king.File(), square.Rank()-king.Rank()
	kingDistance := max(files, -files, ranks, -ranks)
	add(onRank+term(rank), 1)
	add(onFile+term(min(square.File(), 7-square.File())), 1)
	add(fromKing+term(kingDistance), 1)
	// The rank and the distance are centred, and scaled to about ±1.
	add(inEnding, p.endingShare)
	add(inEnding+1, p.endingShare*float64(rank-3)/3)
	add(inEnding+2, p.endingShare*float64(kingDistance-4)/3)

	attackedByPawn := board.PawnAttacks(p.us, square)&p.Pieces(p.them, board.Pawn) != 0
	if attackedByPawn {
		add(attackedBy, 1)
	} else if p.theirAttacks.Has(square) {
		add(attackedBy+1+oneIf(p.ourAttacks.Has(square)), 1)
	}
	isUnsafe := attackedByPawn || (p.theirAttacks &^ p.ourAttacks).Has(square)
	jumps := board.KnightAttacks(square)
	threatenedPieces := 0
	for victim := range (jumps & p.Side(p.them)).All() {
		role := RoleAt(p.Visible, victim)
		if role < board.Rook && p.theirAttacks.Has(victim) {
			continue // It is defended, and worth no more than the ghost.
		}
		add(attacking+2*term(role-board.Pawn)+oneIf(isUnsafe), 1)
		if role != board.Pawn {
			threatenedPieces++
		}
	}
	if threatenedPieces > 1 {
		add(forking+oneIf(isUnsafe), 1)
	}
	for i, squares := range p.approaches {
		if squares.Has(square) {
			add(approaching+term(i), 1)
		}
	}
	for friend := range (jumps & p.Side(p.us) & p.theirAttacks).All() {
		add(defending+oneIf(p.ourAttacks.Has(friend)), 1)
	}
	victim := RoleAt(p.Visible, square)
	if table == reaching && p.Side(p.them).Has(square) && victim != board.King {
		capture := capturing + 2*term(victim-board.Pawn) + oneIf(p.theirAttacks.Has(square))
		features = append(features, feature{term: capture, amount: 1})
	}
	return features
}

// safety says how safely the piece on from would stand on to.
func (p *publicPosition) safety(from, to board.Square) term {
	if !p.theirAttacks.Has(to) {
		return notAttacked
	}
	for attacker := range p.Attackers(to, p.them).All() {
		if PieceValues[RoleAt(p.Visible, attacker)] < PieceValues[p.NonGhostAt(from)] {
			return attackedByLesserPiece
		}
	}
	if p.Attackers(to, p.us).Without(from) == 0 {
		return attackedAndUndefended
	}
	return attackedAndDefended
}

// appendVisibleFeatures describes a move that is not a ghost's. The feature ifCovered
// applies as well if one of the mover's ghosts defends the square that it goes to.
func (p *publicPosition) appendVisibleFeatures(features []feature, a ghost.Attempt) (_ []feature, ifCovered feature) {
	amountOf := func(value int) float64 {
		const minorPiece = 300
		return math.Sqrt(float64(value) / minorPiece)
	}
	moverValue := PieceValues[p.NonGhostAt(a.From)]
	gain := PieceValues[RoleAt(p.Visible, a.To)]
	safety := p.safety(a.From, a.To)
	if safety != notAttacked {
		if gain > 0 && gain >= moverValue { // It is at least an even trade.
			gain += PieceValues[board.Pawn] - moverValue
			safety = attackedAndDefended
		} else {
			gain = 0
		}
	}
	escapes := p.safety(a.From, a.From) > attackedAndDefended && safety <= attackedAndDefended
	if escapes {
		features = append(features, feature{term: visibleMove + 1, amount: amountOf(moverValue)})
	}
	features = append(features, feature{term: visibleMove, amount: amountOf(gain)}, feature{term: visibleMove + 2 + safety, amount: 1})
	return features, feature{term: covered + safety, amount: 1}
}

// visibleMoves lists the moves that involve no ghost of either side.
func (p *publicPosition) visibleMoves() (moves []ghost.Attempt) {
	sight := ghost.Sight{Visible: *p.Visible, Player: p.us}
	for a := range sight.Candidates(p.NonGhosts()) {
		if !p.IsBlindCapture(a) {
			moves = append(moves, a)
		}
	}
	return moves
}

// inCheck reports a check of either kind. The model says little about the answer to one.
func (p *publicPosition) inCheck() bool { return p.GhostCheck || p.Checkers(p.us) != 0 }

// MoveOdds say how likely the side to move is to choose each move, for any placement of
// its ghosts. One ghost's part in them does not depend on the other ghosts, so thousands
// of placements cost little more than one.
type MoveOdds struct {
	model    *Model
	position *publicPosition
	// The odds of a ghost's move are the product of these for its two squares.
	leave, reach [64]float64
	visibleTotal float64     // the total odds of the moves that are not a ghost's
	ghostTotal   [64]float64 // what a ghost on each square adds to that total
}

// MoveOddsIn returns the odds in a position.
func (m *Model) MoveOddsIn(v *ghost.Visible) *MoveOdds {
	p := newPublicPosition(v)
	o := &MoveOdds{model: m, position: p}
	buffer := make([]feature, 0, 32)
	var addedByCover [64]float64 // to the total, if a ghost defends the square
	for _, a := range p.visibleMoves() {
		features, ifCovered := p.appendVisibleFeatures(buffer, a)
		odds := math.Exp(m.logOdds(features))
		o.visibleTotal += odds
		addedByCover[a.To] += odds * math.Expm1(m[ifCovered.term])
	}
	for square := range (^p.Side(p.us) | p.Revealed[p.us]).All() {
		o.leave[square] = math.Exp(m.logOdds(p.appendGhostFeatures(buffer, leaving, square)))
		o.reach[square] = math.Exp(m.logOdds(p.appendGhostFeatures(buffer, reaching, square)))
	}
	for from := range (^p.NonGhosts()).All() {
		for to := range (board.KnightAttacks(from) &^ p.King(p.them).Set()).All() {
			o.ghostTotal[from] += o.leave[from]*o.reach[to] + max(addedByCover[to], 0)
		}
	}
	return o
}

// ChanceOf takes the move that was announced, whose squares may be unknown if a ghost made
// it. The function that it returns gives the probability of that move in one placement of
// the mover's ghosts, where a is the move with its squares filled in.
func (o *MoveOdds) ChanceOf(announced ghost.Attempt) func(placement board.Bitboard, a ghost.Attempt) float64 {
	const floor = 0.0005 // No move is out of the question.
	if o.position.inCheck() {
		return func(board.Bitboard, ghost.Attempt) float64 { return 1 }
	}
	visibleOdds, coverFactor := 1.0, 1.0
	if announced.From != board.NoSquare && o.position.NonGhosts().Has(announced.From) {
		features, ifCovered := o.position.appendVisibleFeatures(nil, announced)
		visibleOdds = math.Exp(o.model.logOdds(features))
		coverFactor = math.Exp(o.model[ifCovered.term])
	}
	return func(placement board.Bitboard, a ghost.Attempt) float64 {
		total := o.visibleTotal
		for square := range placement.All() {
			total += o.ghostTotal[square]
		}
		switch {
		case placement.Has(a.From) && !a.Standing():
			return o.leave[a.From]*o.reach[a.To]/total + floor
		case board.KnightAttacks(a.To)&placement != 0:
			return visibleOdds*coverFactor/total + floor
		default:
			return visibleOdds/total + floor
		}
	}
}
