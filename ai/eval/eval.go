// Package eval judges positions without searching.
//
// It is a tapered evaluation. The games share one list of terms, and each has its
// own weights, which internal/tools/tune fits to self-play (Texel tuning).
package eval

import (
	"cmp"
	"embed"
	"math"
	"sync"

	"errant/rules/board"
)

// Limit bounds every evaluation, well short of the scores for mates.
const Limit = 20000

// OddsScale is the score that multiplies the odds of winning by e. The tuner
// holds it fixed, which gives scores the same meaning in every game.
const OddsScale = 200

// Expectation returns the share of a point that a score is worth.
func Expectation(score float64) float64 { return 1 / (1 + math.Exp(-score/OddsScale)) }

//go:embed weights/*.txt
var weightFiles embed.FS

var fitted = map[board.Rules]func() *Weights{
	board.Orthodox:   loader("weights/chess.txt"),
	board.Knightmate: loader("weights/knightmate.txt"),
	board.Peaceful:   loader("weights/peaceful.txt"),
}

func loader(name string) func() *Weights {
	return sync.OnceValue(func() *Weights {
		w := new(Weights)
		text, err := weightFiles.ReadFile(name)
		if err = cmp.Or(err, w.UnmarshalText(text)); err != nil {
			panic("eval: " + name + ": " + err.Error())
		}
		return w
	})
}

// Fitted returns the built-in weights of a game. They must not be changed.
func Fitted(rules board.Rules) *Weights { return fitted[rules]() }

// An Evaluator judges positions of one game, on one goroutine.
type Evaluator struct {
	weights  Weights // a copy, which saves a load for each term
	rules    board.Rules
	geometry *geometry
	steps    *[64]squareIndex // the royal piece's moves from one square to another
	tally    *tally           // set while tracing

	// What follows describes the position being judged.
	pos    *board.Position
	sides  [2]side
	passed board.Bitboard

	pawnCache [1 << pawnCacheBits]pawnEntry
}

// side is what is known so far of one player's pieces.
type side struct {
	color                              board.Color
	royal                              board.Square
	score, danger                      Pair
	folded, fromOwnRoyal, fromFoeRoyal *squareIndex
	attacks                            [8]board.Bitboard // by role
	any, twice                         board.Bitboard    // the squares attacked at all, and more than once
	room                               board.Bitboard    // where its pieces can usefully go
	officers                           board.Bitboard    // what can capture, other than pawns and the royal piece
	knightChecks                       board.Bitboard    // where an enemy knight or commoner would check
	ring, zone                         board.Bitboard    // beside the royal piece; that, and where it can go
}

// New returns an evaluator for a game.
func New(rules board.Rules, weights *Weights) *Evaluator {
	e := &Evaluator{weights: *weights, rules: rules, geometry: sharedGeometry()}
	e.steps = &e.geometry.kingSteps
	// Adding each piece's worth to its squares spares a term for every piece.
	for t := placement; t < nearOwnRoyal; t++ {
		e.weights[t] += weights[material+(t-placement)/halfBoard]
	}
	if rules == board.Knightmate {
		e.steps = &e.geometry.knightSteps
	}
	return e
}

// Evaluate returns the worth of p to the side to move, in hundredths of a pawn.
func (e *Evaluator) Evaluate(p *board.Position) int {
	e.survey(p)
	white, black := &e.sides[board.White], &e.sides[board.Black]
	sum := white.score - black.score
	mid := sum.Mid() - squared(white.danger.Mid()) + squared(black.danger.Mid())
	end := sum.End() - squared(white.danger.End()) + squared(black.danger.End())
	phase := e.phase()
	score := (mid*phase + end*(FullPhase-phase)) / FullPhase

	leader := board.White
	if score < 0 {
		leader = board.Black
	}
	score = score * (FullScale + e.weights[e.scaleTerm(leader)].End()) / FullScale
	score = min(max(score+e.mopUp(), -Limit), Limit)
	if p.Turn() == board.Black {
		return -score
	}
	return score
}

// Trace takes the evaluation of p apart.
func (e *Evaluator) Trace(p *board.Position) Trace {
	e.tally = new(tally)
	defer func() { e.tally = nil }()
	e.survey(p)
	for s := range p.Occupied().All() {
		e.tally.count(p.At(s).Color(), material+kind(p.At(s).Role()))
	}
	return Trace{
		Linear: features(&e.tally.linear),
		Danger: [2][]Feature{features(&e.tally.danger[board.White]), features(&e.tally.danger[board.Black])},
		Scale:  [2]Term{e.scaleTerm(board.White), e.scaleTerm(board.Black)},
		Phase:  e.phase(),
		Fixed:  e.mopUp(),
	}
}

// survey sums the terms. Each stage needs the attacks that those before it found.
func (e *Evaluator) survey(p *board.Position) {
	e.pos = p
	white, black := &e.sides[board.White], &e.sides[board.Black]
	e.prepare(white, board.White)
	e.prepare(black, board.Black)
	e.add(&e.sides[p.Turn()&1], tempo, 1)

	e.pawnsAndRoyals(white, black)
	e.pieces(white, black)
	e.pieces(black, white)
	e.threats(white, black)
	e.threats(black, white)
	e.royalSafety(white, black)
	e.royalSafety(black, white)
	e.passers(white, black)
	e.passers(black, white)
}

func (e *Evaluator) prepare(s *side, c board.Color) {
	p := e.pos
	royal, pawns := p.Royal(c), p.Pieces(c, board.Pawn)
	west, east := board.Forward(c, pawns&^board.FileA>>1), board.Forward(c, pawns&^board.FileH<<1)
	s.ring, s.knightChecks = board.KingAttacks(royal), board.KnightAttacks(royal)
	s.officers = p.Side(c) &^ (pawns | royal.Set())
	reach := s.ring
	switch e.rules {
	case board.Knightmate:
		reach, s.knightChecks = s.knightChecks, reach
	case board.Peaceful:
		s.officers &^= p.ByRole(board.Knight)
	}
	s.color, s.royal, s.score, s.danger = c, royal, 0, 0
	s.folded = &e.geometry.folded[c&1]
	s.fromOwnRoyal, s.fromFoeRoyal = &e.geometry.offsets[c&1][royal&63], &e.geometry.offsets[c&1][p.Royal(c.Other())&63]
	s.attacks[board.Pawn], s.attacks[board.King] = west|east, reach
	s.any, s.twice = west|east|reach, west&east|(west|east)&reach
	s.zone = s.ring | board.Forward(c, s.ring) | reach
}

// add counts a term n times for s.
func (e *Evaluator) add(s *side, t Term, n int) {
	s.score += e.weights[t] * Pair(n)
	if e.tally != nil {
		e.tally.linear[t] += int16(n - 2*n*int(s.color))
	}
}

// endanger counts a term n times against s's royal piece.
func (e *Evaluator) endanger(s *side, t Term, n int) {
	s.danger += e.weights[t] * Pair(n)
	if e.tally != nil {
		e.tally.danger[s.color][t] += int16(n)
	}
}

func squared(danger int) int {
	danger = max(danger, 0)
	return danger * danger / DangerDivisor
}
