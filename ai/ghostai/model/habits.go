package model

import (
	"math"

	"errant/rules/board"
	"errant/rules/ghost"
)

// Values are rough worths of the pieces by role, in hundredths of a pawn.
var Values = [board.RoleCount]int{board.Pawn: 90, board.Knight: 400, board.Bishop: 340, board.Rook: 480, board.Queen: 1000, board.King: 2000}

// looseness counts the ways that a piece can stand: not attacked, attacked but
// defended, attacked and undefended, attacked by a lesser piece.
const looseness = 4

// A scene is a position as both players see it, from the side to move.
type scene struct {
	*ghost.Visible
	us, them  board.Color
	ending    float64
	guarded   board.Bitboard // the squares that we attack
	contested board.Bitboard // those that they do
	stalks    [3]board.Bitboard
}

func newScene(v *ghost.Visible) *scene {
	s := &scene{Visible: v, us: v.Turn, them: v.Turn.Other(), ending: 1 - phase(v)}
	s.guarded, s.contested = attacks(v, s.us), attacks(v, s.them)
	checks := board.KnightAttacks(v.King(s.them)) &^ v.Side(s.us)
	onQueen := board.AllKnightAttacks(v.Pieces(s.them, board.Queen)) &^ v.Side(s.us)
	s.stalks = [...]board.Bitboard{board.AllKnightAttacks(onQueen), board.AllKnightAttacks(checks), board.AllKnightAttacks(checks & (onQueen | board.AllKnightAttacks(v.Pieces(s.them, board.Rook))))}
	return s
}

// attacks returns the squares that c's visible pieces attack.
func attacks(v *ghost.Visible, c board.Color) board.Bitboard {
	reached, solid := board.AllPawnAttacks(c, v.Pieces(c, board.Pawn)), v.Solid()
	for role := board.Knight; role <= board.King; role++ {
		for s := range v.Pieces(c, role).All() {
			reached |= board.Attacks(role, s, solid)
		}
	}
	return reached
}

// RoleAt returns the visible piece on a square, which may be a revealed ghost.
func RoleAt(v *ghost.Visible, s board.Square) board.Role {
	if (v.Solid() &^ v.Bodies()).Has(s) {
		return board.Knight
	}
	return v.Body(s)
}

func oneIf(condition bool) term {
	if condition {
		return 1
	}
	return 0
}

// ghostOn describes a square for a ghost of the side to move, in the table at base.
func (s *scene) ghostOn(list []feature, base term, square board.Square) []feature {
	add := func(t term, amount float64) { list = append(list, feature{base + t, amount}) }
	king, rank := s.King(s.them), board.Relative(s.us, square).Rank()
	distance := max(square.File()-king.File(), king.File()-square.File(), square.Rank()-king.Rank(), king.Rank()-square.Rank())
	add(onRank+term(rank), 1)
	add(onFile+term(min(square.File(), 7-square.File())), 1)
	add(fromKing+term(distance), 1)
	add(inEnding, s.ending)
	add(inEnding+1, s.ending*float64(rank-3)/3)
	add(inEnding+2, s.ending*float64(distance-4)/3)

	byPawn := board.PawnAttacks(s.us, square)&s.Pieces(s.them, board.Pawn) != 0
	unsafe := oneIf(byPawn || (s.contested &^ s.guarded).Has(square))
	if byPawn {
		add(attackedBy, 1)
	} else if s.contested.Has(square) {
		add(attackedBy+1+oneIf(s.guarded.Has(square)), 1)
	}
	reach, prizes := board.KnightAttacks(square), 0
	for victim := range (reach & s.Side(s.them)).All() {
		if role := RoleAt(s.Visible, victim); role >= board.Rook || !s.contested.Has(victim) {
			add(attacking+2*term(role-board.Pawn)+unsafe, 1)
			prizes += int(oneIf(role != board.Pawn))
		}
	}
	if prizes > 1 {
		add(forking+unsafe, 1)
	}
	for i, squares := range s.stalks {
		if squares.Has(square) {
			add(stalking+term(i), 1)
		}
	}
	for ward := range (reach & s.Side(s.us) & s.contested).All() {
		add(guarding+oneIf(s.guarded.Has(ward)), 1)
	}
	if victim := RoleAt(s.Visible, square); base == reaching && s.Side(s.them).Has(square) && victim != board.King {
		list = append(list, feature{capturing + 2*term(victim-board.Pawn) + oneIf(s.contested.Has(square)), 1})
	}
	return list
}

// loose says how the piece on from would stand on to.
func (s *scene) loose(from, to board.Square) term {
	if !s.contested.Has(to) {
		return 0
	}
	for attacker := range s.Attackers(to, s.them).All() {
		if Values[RoleAt(s.Visible, attacker)] < Values[s.Body(from)] {
			return 3
		}
	}
	return 1 + oneIf(s.Attackers(to, s.us).Without(from) == 0)
}

// visibleMove describes a move that is not a ghost's. Cover applies as well if a
// ghost guards the square that it goes to.
func (s *scene) visibleMove(list []feature, a ghost.Attempt) (_ []feature, cover feature) {
	const unit = 300
	worth, loose := Values[s.Body(a.From)], s.loose(a.From, a.To)
	gain := Values[RoleAt(s.Visible, a.To)]
	if gain > 0 && loose > 0 && gain >= worth {
		gain, loose = gain-worth+Values[board.Pawn], 1
	} else if loose > 0 {
		gain = 0
	}
	if s.loose(a.From, a.From) > 1 && loose <= 1 {
		list = append(list, feature{visible + 1, math.Sqrt(float64(worth) / unit)})
	}
	return append(list, feature{visible, math.Sqrt(float64(gain) / unit)}, feature{visible + 2 + loose, 1}), feature{covered + loose, 1}
}

// visibleMoves lists the moves that need no ghost, of either side.
func (s *scene) visibleMoves() (moves []ghost.Attempt) {
	sight := ghost.Sight{Visible: *s.Visible, Player: s.us}
	for a := range sight.Candidates(s.Bodies()) {
		if !s.Probes(a) {
			moves = append(moves, a)
		}
	}
	return moves
}

// inCheck reports a position in which habits count for little.
func (s *scene) inCheck() bool { return s.GhostCheck || s.Checkers(s.us) != 0 }

// Odds say how likely the side to move is to make each move, wherever its ghosts are.
// A ghost's part in them does not depend on the others, so thousands of placements
// cost little more than one.
type Odds struct {
	model        *Model
	scene        *scene
	leave, reach [64]float64
	others       float64     // the sum for the moves that are not ghosts'
	added        [64]float64 // to that sum, by a ghost on each square
}

// OddsIn returns the odds in a position.
func (m *Model) OddsIn(v *ghost.Visible) *Odds {
	s := newScene(v)
	o, list := &Odds{model: m, scene: s}, make([]feature, 0, 32)
	var ifCovered [64]float64
	for _, a := range s.visibleMoves() {
		features, cover := s.visibleMove(list, a)
		odds := math.Exp(m.sum(features))
		o.others += odds
		ifCovered[a.To] += odds * math.Expm1(m[cover.term])
	}
	for square := range (^s.Side(s.us) | s.Revealed[s.us]).All() {
		o.leave[square], o.reach[square] = math.Exp(m.sum(s.ghostOn(list, leaving, square))), math.Exp(m.sum(s.ghostOn(list, reaching, square)))
	}
	for from := range (^s.Bodies()).All() {
		for to := range (board.KnightAttacks(from) &^ s.King(s.them).Set()).All() {
			o.added[from] += o.leave[from]*o.reach[to] + max(ifCovered[to], 0)
		}
	}
	return o
}

// Played returns the chance of an attempt that was played, as a function of where
// the mover's ghosts were. A ghost's move is named in each call, and any other here.
func (o *Odds) Played(other ghost.Attempt) func(placement board.Bitboard, a ghost.Attempt) float64 {
	const whim = 0.0005 // No move is out of the question.
	plain, cover, inCheck := 1.0, 1.0, o.scene.inCheck()
	if other.From != board.NoSquare && o.scene.Bodies().Has(other.From) {
		features, f := o.scene.visibleMove(nil, other)
		plain, cover = math.Exp(o.model.sum(features)), math.Exp(o.model[f.term])
	}
	return func(placement board.Bitboard, a ghost.Attempt) float64 {
		if inCheck {
			return 1
		}
		total := o.others
		for s := range placement.All() {
			total += o.added[s]
		}
		switch {
		case placement.Has(a.From) && !a.Standing():
			return o.leave[a.From]*o.reach[a.To]/total + whim
		case board.KnightAttacks(a.To)&placement != 0:
			return plain*cover/total + whim
		default:
			return plain/total + whim
		}
	}
}
