package main

import (
	"bytes"
	"io"
	"math"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"errant/ai/nnue"
	"errant/rules/board"
)

// unevenNetwork has units that are off, on and clipped, and pieces that are worth something.
func unevenNetwork() *network {
	n := randomNetwork(rand.New(rand.NewPCG(1, 2)))
	for i := range n[hiddenBiasRow] {
		n[hiddenBiasRow][i] = 1.6*float32(i)/nnue.Hidden - 0.3
	}
	n[materialRow] = row{board.Pawn: 0.05, board.Rook: 0.2}
	return n
}

func TestAQuantisedNetworkScoresAsTheOriginalDoes(t *testing.T) {
	n := unevenNetwork()
	evaluator := nnue.New(board.Peaceful, n.quantised())
	for _, s := range someSamples(t, "peaceful", 2) {
		if got, want := evaluator.Evaluate(&s.position), new(pass).forward(n, &s.position); math.Abs(float64(got)-want) > 8 {
			t.Fatalf("%s scores %d, and %.1f in real numbers", s.position.FEN(), got, want)
		}
	}
}

func TestANetworkIsUnchangedByUnquantising(t *testing.T) {
	original := unevenNetwork().quantised()
	if *unquantised(original).quantised() != *original {
		t.Error("it came back as another")
	}
}

func TestBackwardGivesTheSlopeOfTheScore(t *testing.T) {
	position, err := board.ParseFEN(board.Knightmate, "r5k1/ppmb4/3bp1q1/8/3P4/4PM2/P1P5/2RQK2R b")
	if err != nil {
		t.Fatal(err)
	}
	var p pass
	n, gradient := unevenNetwork(), new(network)
	score := p.forward(n, &position)
	p.backward(n, gradient, 1)
	for r := range n {
		for i := r % 9; i < nnue.Hidden; i += 9 {
			slope := func(delta float32) float64 {
				defer func(weight float32) { n[r][i] = weight }(n[r][i])
				n[r][i] += delta
				return (p.forward(n, &position) - score) / float64(delta)
			}
			// The slopes on either side differ where a unit is just being clipped.
			const delta, tolerance = 1e-3, 0.3
			up, down, got := slope(delta), slope(-delta), float64(gradient[r][i])
			if got < min(up, down)-tolerance || got > max(up, down)+tolerance {
				t.Fatalf("row %d, unit %d: the slopes are %g and %g, and the gradient %g", r, i, down, up, got)
			}
		}
	}
}

func TestTrainingKernelsAgreeWithThePlainOnes(t *testing.T) {
	n, gradients := unevenNetwork(), new([2]network)
	inputs := []nnue.Input{nnue.Input(hiddenBiasRow), 0, 77, 400, nnue.Input(nnue.Inputs - 1)}
	fast, plain := half{inputs: inputs}, half{inputs: inputs}
	near := func(a, b float32) bool { return max(a-b, b-a) < 1e-5 }
	if got, want := forwardHalf(&fast, n, &n[firstHeadRow]), plainForward(&plain, n, &n[firstHeadRow]); !near(got, want) {
		t.Errorf("the sum is %v, want %v", got, want)
	}
	backwardHalf(&fast, &gradients[0], &n[firstHeadRow], &gradients[0][firstHeadRow], 3)
	plainBackward(&plain, &gradients[1], &n[firstHeadRow], &gradients[1][firstHeadRow], 3)
	for r := range n {
		for i, want := range gradients[1][r] {
			if got := gradients[0][r][i]; !near(got, want) {
				t.Fatalf("row %d, unit %d: the gradient is %v, want %v", r, i, got, want)
			}
		}
	}
}

func TestTrainingLearnsFromNothingThatMaterialCounts(t *testing.T) {
	var file bytes.Buffer
	var trained nnue.Network
	path := filepath.Join(t.TempDir(), "games")
	play(t, "knightmate", path, 20)
	options := trainOptions{steps: 15, rate: 0.01, lambda: 0.5, imitation: 0.5}
	if err := options.run("knightmate", []string{path}, &file, io.Discard); err != nil {
		t.Fatal(err)
	}
	if err := trained.UnmarshalBinary(file.Bytes()); err != nil {
		t.Fatal(err)
	}
	p, _ := board.ParseFEN(board.Knightmate, "1m2kbmr/pppppppp/8/8/8/8/PPPPPPPP/RMBQKBMR w")
	if got := nnue.New(board.Knightmate, &trained).Evaluate(&p); got < 100 {
		t.Errorf("three extra pieces score %d", got)
	}
}
