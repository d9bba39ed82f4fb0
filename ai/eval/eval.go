// Package eval scores positions without searching.
//
// It is a tapered evaluation: each term has a middlegame and an endgame weight, and the
// material left on the board blends the two. The games share one list of terms. Each has
// its own weights, which internal/tools/tune fits to self-play (Texel tuning).
//
// The royal piece is the king, or Knightmate's royal knight. Commoners have the role
// board.Knight. Indices are often masked, as in square&63, to remove their bounds checks.
package eval

import (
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
	board.Orthodox:   loadOnce("weights/chess.txt"),
	board.Knightmate: loadOnce("weights/knightmate.txt"),
	board.Peaceful:   loadOnce("weights/peaceful.txt"),
}

// loadOnce returns a function that reads a built-in file when it is first called.
func loadOnce(name string) func() *Weights {
	return sync.OnceValue(func() *Weights {
		w := new(Weights)
		text, err := weightFiles.ReadFile(name)
		if err == nil {
			err = w.UnmarshalText(text)
		}
		if err != nil {
			panic("eval: " + name + ": " + err.Error())
		}
		return w
	})
}

// Fitted returns the built-in weights of a game. They must not be changed.
func Fitted(rules board.Rules) *Weights { return fitted[rules]() }

// An Evaluator scores positions of one game, on one goroutine.
type Evaluator struct {
	weights       Weights // a copy, which saves a load for each term
	rules         board.Rules
	geometry      *geometry
	royalDistance *[64]squareIndex // the royal piece's moves from one square to another
	counts        *termCounts      // set only while tracing

	// What follows describes the position being evaluated.
	pos    *board.Position
	sides  [2]side
	passed board.Bitboard // both sides' passed pawns

	pawnHash [1 << pawnHashBits]pawnEntry
}

// A side is what has been found so far about one player's pieces.
type side struct {
	color  board.Color
	royal  board.Square
	score  Pair
	danger Pair // to its royal piece

	// These give a square's index in the piece-square tables: on the board, and relative
	// to each royal piece.
	onBoard, fromOwnRoyal, fromEnemyRoyal *squareIndex

	attacks       [8]board.Bitboard // by role
	attacked      board.Bitboard    // the squares that it attacks at all
	attackedTwice board.Bitboard
	mobilityArea  board.Bitboard // where its pieces can usefully go
	nonPawns      board.Bitboard // its pieces, but for pawns, the royal piece and peaceful knights
	knightChecks  board.Bitboard // where an enemy knight or commoner would give check
	royalRing     board.Bitboard // the squares next to the royal piece
	royalZone     board.Bitboard // those, the squares in front of them, and where it can move
}

// New returns an evaluator for a game.
func New(rules board.Rules, weights *Weights) *Evaluator {
	e := &Evaluator{weights: *weights, rules: rules, geometry: sharedGeometry()}
	e.royalDistance = &e.geometry.kingDistance
	if rules == board.Knightmate {
		e.royalDistance = &e.geometry.knightDistance
	}
	// Adding each piece's value to its piece-square table saves a term for every piece.
	for t := placement; t < nearOwnRoyal; t++ {
		e.weights[t] += weights[material+(t-placement)/halfBoard]
	}
	return e
}

// Evaluate returns the score of p for the side to move, in hundredths of a pawn.
// [Trace] gives the formula.
func (e *Evaluator) Evaluate(p *board.Position) int {
	e.sumTerms(p)
	white, black := &e.sides[board.White], &e.sides[board.Black]
	sum := white.score - black.score
	mid := sum.Mid() - dangerPenalty(white.danger.Mid()) + dangerPenalty(black.danger.Mid())
	end := sum.End() - dangerPenalty(white.danger.End()) + dangerPenalty(black.danger.End())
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

// sumTerms sets each side's score and danger. Each stage needs the attacks that those
// before it have found.
func (e *Evaluator) sumTerms(p *board.Position) {
	e.pos = p
	white, black := &e.sides[board.White], &e.sides[board.Black]
	e.initSide(white, board.White)
	e.initSide(black, board.Black)
	e.add(&e.sides[p.Turn()&1], tempo, 1)

	e.addPawnStructure(white, black)
	e.addPieces(white, black)
	e.addPieces(black, white)
	e.addThreats(white, black)
	e.addThreats(black, white)
	e.addRoyalSafety(white, black)
	e.addRoyalSafety(black, white)
	e.addPassedPawns(white, black)
	e.addPassedPawns(black, white)
}

// initSide clears a side's sums, and sets what depends only on its pawns and the royal pieces.
func (e *Evaluator) initSide(s *side, c board.Color) {
	p := e.pos
	royal := p.Royal(c)
	pawns := p.Pieces(c, board.Pawn)
	s.color = c
	s.royal = royal
	s.score, s.danger = 0, 0
	s.onBoard = &e.geometry.halfBoard[c&1]
	s.fromOwnRoyal = &e.geometry.offsets[c&1][royal&63]
	s.fromEnemyRoyal = &e.geometry.offsets[c&1][p.Royal(c.Other())&63]

	s.royalRing = board.KingAttacks(royal)
	s.knightChecks = board.KnightAttacks(royal)
	s.nonPawns = p.Side(c) &^ (pawns | royal.Set())
	royalAttacks := s.royalRing
	switch e.rules {
	case board.Knightmate: // The royal piece moves as a knight, and commoners as kings.
		royalAttacks, s.knightChecks = s.knightChecks, royalAttacks
	case board.Peaceful:
		s.nonPawns &^= p.ByRole(board.Knight)
	}
	s.royalZone = s.royalRing | board.Forward(c, s.royalRing) | royalAttacks

	west, east := board.Forward(c, pawns&^board.FileA>>1), board.Forward(c, pawns&^board.FileH<<1)
	s.attacks[board.Pawn] = west | east
	s.attacks[board.King] = royalAttacks
	s.attacked = west | east | royalAttacks
	s.attackedTwice = west&east | (west|east)&royalAttacks
}

// add counts a term n times for s.
func (e *Evaluator) add(s *side, t Term, n int) {
	s.score += e.weights[t] * Pair(n)
	if e.counts != nil {
		e.counts.linear[t] += int16(n - 2*n*int(s.color)) // n for White, and -n for Black
	}
}

// addDanger counts a term n times against s's royal piece.
func (e *Evaluator) addDanger(s *side, t Term, n int) {
	s.danger += e.weights[t] * Pair(n)
	if e.counts != nil {
		e.counts.danger[s.color][t] += int16(n)
	}
}

// dangerPenalty grows with the square of the danger, since threats combine.
func dangerPenalty(danger int) int {
	danger = max(danger, 0)
	return danger * danger / DangerDivisor
}
