package nnue

import (
	"bytes"
	"math"
	"math/rand/v2"
	"testing"

	"errant/rules/board"
)

func randomLayer(random *rand.Rand, limit int) (layer Layer) {
	for i := range layer {
		layer[i] = int16(random.IntN(2*limit+1) - limit)
	}
	return layer
}

func randomNetwork(random *rand.Rand) *Network {
	n := &Network{Biases: randomLayer(random, 100)}
	for i := range n.Weights {
		n.Weights[i] = randomLayer(random, 60)
	}
	for i := range n.Heads {
		n.Heads[i] = Head{Weights: [2]Layer{randomLayer(random, MaxOutput), randomLayer(random, MaxOutput)}, Bias: int32(i)}
	}
	return n
}

// randomPositions returns the positions of some random games.
func randomPositions(rules board.Rules, count int) (positions []board.Position) {
	random := rand.New(rand.NewPCG(1, uint64(rules)))
	var plies board.MoveList
	for p := board.Start(rules); len(positions) < count; positions = append(positions, p) {
		p.Generate(&plies, board.AllMoves)
		if plies.Len() == 0 || p.MoveNumber() > 100 {
			p = board.Start(rules)
		} else {
			p.Play(plies.Moves()[random.IntN(plies.Len())])
		}
	}
	return positions
}

func TestKernelsEqualThePlainOnes(t *testing.T) {
	if !vectorised {
		t.Skip("this processor has no kernels")
	}
	random := rand.New(rand.NewPCG(1, 2))
	weights := &randomNetwork(random).Weights
	for round := range 2000 {
		limit := 1<<(round%16) - 1
		got := accumulator{
			layers:       [2]Layer{randomLayer(random, limit), randomLayer(random, limit)},
			perspectives: [2]perspective{perspectives[board.White][random.IntN(2)], perspectives[board.Black][random.IntN(2)]},
		}
		for i := range got.inputs {
			got.inputs[i] = random.Uint64()
		}
		next := got.inputs
		for range round % 65 {
			next[random.IntN(len(next))] ^= 1 << random.IntN(64)
		}
		want := got
		vectorUpdate(&got, weights, &next)
		plainUpdate(&want, weights, &next)
		if got != want {
			t.Fatalf("round %d: the accumulator is %v, want %v", round, got, want)
		}
		outputs := randomLayer(random, MaxOutput)
		if got, want := vectorOutput(&got.layers[0], &outputs), plainOutput(&want.layers[0], &outputs); got != want {
			t.Fatalf("round %d: the output is %d, want %d", round, got, want)
		}
	}
}

func TestAScoreDoesNotDependOnEarlierPositions(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	network := randomNetwork(random)
	for _, rules := range []board.Rules{board.Orthodox, board.Knightmate, board.Peaceful} {
		e := New(rules, network)
		positions := randomPositions(rules, 2000)
		for i := range positions {
			p := &positions[max(i-random.IntN(4), 0)]
			if got, want := e.Evaluate(p), New(rules, network).Evaluate(p); got != want {
				t.Fatalf("%s scores %d, and %d with a new evaluator", p.FEN(), got, want)
			}
		}
	}
}

func TestMirrorImagesScoreAlike(t *testing.T) {
	e := New(board.Knightmate, randomNetwork(rand.New(rand.NewPCG(5, 6))))
	for _, p := range randomPositions(board.Knightmate, 500) {
		for _, flip := range []board.Square{7, 56} {
			colour := board.Color(flip / 56)
			image := board.Setup{Turn: p.Turn() ^ colour, EnPassant: board.NoSquare, MoveNumber: 1}
			for s := range p.Occupied().All() {
				image.Board[s^flip] = board.MakePiece(p.At(s).Color()^colour, p.At(s).Role())
			}
			q, err := image.Position(board.Knightmate)
			if err != nil || e.Evaluate(&q) != e.Evaluate(&p) {
				t.Fatalf("%s scores %d, and %s %d: %v", p.FEN(), e.Evaluate(&p), q.FEN(), e.Evaluate(&q), err)
			}
		}
	}
}

func TestTrainedNetworksAreUsedOnlyWithKernelsAndValueEveryPiece(t *testing.T) {
	for rules, load := range trained {
		if used := Trained(rules) != nil; used != vectorised {
			t.Errorf("rules %d: used is %v, and kernels %v", rules, used, vectorised)
		}
		e := New(rules, load())
		start := board.Start(rules)
		level := e.Evaluate(&start)
		if level < -20 || level > 70 {
			t.Errorf("rules %d: the start scores %d", rules, level)
		}
		for _, lost := range []board.Square{board.A8, board.C8, board.D8, board.F7} {
			setup := start.Setup()
			setup.Board[lost] = board.NoPiece
			setup.Castling = 0
			if p, err := setup.Position(rules); err != nil || e.Evaluate(&p) <= level {
				t.Errorf("%s scores %d, and the start %d: %v", p.FEN(), e.Evaluate(&p), level, err)
			}
		}
	}
}

// The worst case has each square's largest weight, and every feature that adds to it.
func TestNoAccumulatorOfATrainedNetworkCanOverflow(t *testing.T) {
	for rules, load := range trained {
		n := load()
		for unit := range Hidden {
			for _, sign := range []int{1, -1} {
				var largest [64]int
				sum := sign * int(n.Biases[unit])
				for input := range n.Weights {
					weight := max(sign*int(n.Weights[input][unit]), 0)
					if input < pieceInputs {
						largest[input%64] = max(largest[input%64], weight)
					} else {
						sum += weight
					}
				}
				for _, weight := range largest {
					sum += weight
				}
				if sum > math.MaxInt16 {
					t.Errorf("rules %d: unit %d can reach %d", rules, unit, sign*sum)
				}
			}
		}
	}
}

func FuzzNetwork(f *testing.F) {
	whole, err := randomNetwork(rand.New(rand.NewPCG(7, 8))).MarshalBinary()
	if err != nil {
		f.Fatal(err)
	}
	f.Add(whole)
	f.Add(whole[1:])
	f.Fuzz(func(t *testing.T, data []byte) {
		var n Network
		err := n.UnmarshalBinary(data)
		if again, _ := n.MarshalBinary(); (err == nil) != bytes.Equal(again, data) {
			t.Errorf("%d bytes came back as %d others: %v", len(data), len(again), err)
		}
	})
}

// BenchmarkEvaluate follows random games, one ply at a time.
func BenchmarkEvaluate(b *testing.B) {
	e := New(board.Knightmate, randomNetwork(rand.New(rand.NewPCG(1, 1))))
	positions := randomPositions(board.Knightmate, 1<<10)
	for i := 0; b.Loop(); i++ {
		e.Evaluate(&positions[i%len(positions)])
	}
}
