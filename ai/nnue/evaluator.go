package nnue

import (
	"math/bits"

	"errant/ai/eval"
	"errant/rules/board"
)

// An Evaluator scores positions on one goroutine. It updates its accumulators from the last
// position that it scored, which in a search differs by only a few inputs. So it need not be
// told of moves that are made and taken back.
type Evaluator struct {
	accumulators [2]Layer // each side's hidden layer for last, before activation
	network      *Network
	rules        board.Rules

	last         board.Position
	features     [2]Features    // of last
	perspectives [2]perspective // of last

	// added and removed list, for each perspective, the inputs in which the next position differs.
	added, removed [2][inputListSize]Input
}

// inputListSize is a power of two, so that masking an index removes its bounds check. It
// has room for every square and feature.
const inputListSize = 512

// New returns an evaluator for a network that was trained under some rules.
func New(rules board.Rules, n *Network) *Evaluator {
	return &Evaluator{network: n, rules: rules, accumulators: [2]Layer{n.Biases, n.Biases}}
}

// Evaluate returns the network's score for the side to move, in hundredths of a pawn.
func (e *Evaluator) Evaluate(p *board.Position) int {
	e.updateAccumulators(p)
	head := &e.network.Heads[HeadOf(p)]
	mover := p.Turn() & 1
	sum := output(&e.accumulators[mover], &head.Weights[0]) + output(&e.accumulators[mover^1], &head.Weights[1])
	score := int(int64(sum)*eval.OddsScale/(HiddenScale*HiddenScale*OutputScale)) + int(head.Bias)
	for role := board.Pawn; role < board.King; role++ {
		score += int(e.network.Material[role]) * CountDifference(p, role)
	}
	return min(max(score, -eval.Limit), eval.Limit)
}

// updateAccumulators brings the evaluator from the last position to p.
func (e *Evaluator) updateAccumulators(p *board.Position) {
	features := FeaturesOf(p, e.rules)
	added, removed := e.listChanges(p, &features)
	for i := range e.accumulators {
		side := board.Color(i)
		accumulator := &e.accumulators[side]
		if v := perspectiveOf(p, side); v != e.perspectives[side] {
			// Its royal piece has crossed the middle, so every input is new.
			e.perspectives[side] = v
			*accumulator = e.network.Biases
			update(accumulator, &e.network.Weights, AppendInputs(e.added[side][:0], p, &features, side), nil)
		} else {
			update(accumulator, &e.network.Weights, e.added[side][:added], e.removed[side][:removed])
		}
	}
	e.last = *p
	e.features = features
}

// listChanges fills in the lists of added and removed inputs, and returns their lengths.
// Mispredicted branches would be most of its cost. So each input is written to both
// lists, and then counted only in the one where it belongs.
func (e *Evaluator) listChanges(p *board.Position, features *[2]Features) (added, removed int) {
	const mask = inputListSize - 1
	white, black := e.perspectives[board.White], e.perspectives[board.Black]
	changed := e.last.Side(board.White) ^ p.Side(board.White)
	for role := board.Pawn; role < board.RoleCount; role++ {
		changed |= e.last.ByRole(role) ^ p.ByRole(role)
	}
	for ; changed != 0; changed &= changed - 1 {
		s := changed.First()
		before, after := e.last.At(s), p.At(s)
		e.added[board.White][added&mask] = white.pieceInput(after, s)
		e.added[board.Black][added&mask] = black.pieceInput(after, s)
		e.removed[board.White][removed&mask] = white.pieceInput(before, s)
		e.removed[board.Black][removed&mask] = black.pieceInput(before, s)
		added += oneIf(after != board.NoPiece)
		removed += oneIf(before != board.NoPiece)
	}
	for owner := range features {
		for i, word := range features[owner] {
			for changed := word ^ e.features[owner][i]; changed != 0; changed &= changed - 1 {
				bit := bits.TrailingZeros64(changed)
				forWhite := white.featureInput(board.Color(owner), 64*i+bit)
				forBlack := black.featureInput(board.Color(owner), 64*i+bit)
				e.added[board.White][added&mask] = forWhite
				e.added[board.Black][added&mask] = forBlack
				e.removed[board.White][removed&mask] = forWhite
				e.removed[board.Black][removed&mask] = forBlack
				isSet := int(word >> (bit & 63) & 1)
				added += isSet
				removed += 1 - isSet
			}
		}
	}
	return added, removed
}
