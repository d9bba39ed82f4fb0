package main

import (
	"bytes"
	"io"
	"math"
	"os"
	"path/filepath"
	"testing"

	"errant/ai/eval"
	"errant/internal/tools/selfplay"
	"errant/rules/board"
)

func TestModelMatchesTheEvaluation(t *testing.T) {
	for _, name := range []string{"chess", "knightmate", "peaceful"} {
		_, rules, _ := selfplay.ParseVariant(name)
		samples := someSamples(t, name, 1)
		evaluator := eval.New(rules, eval.Fitted(rules))
		weights := vectorOf(eval.Fitted(rules))
		for _, s := range samples {
			want := float64(evaluator.Evaluate(&s.position))
			trace := evaluator.Trace(&s.position)
			if s.position.Turn() == board.Black {
				want = -want
			}
			if got := weights.predict(&trace).score; math.Abs(got-want) > 4 {
				t.Fatalf("%s: the model gives %.1f, and the evaluation %.0f", s.position.FEN(), got, want)
			}
		}
	}
}

func TestGradientIsTheSlopeOfTheLoss(t *testing.T) {
	p, err := board.ParseFEN(board.Knightmate, "r3r1k1/ppmb1m2/3bp1qp/3p1pp1/1p1P1PP1/4PMBP/PMP1B3/2RQK2R w - - 0 17")
	if err != nil {
		t.Fatal(err)
	}
	weights := vectorOf(eval.Fitted(board.Knightmate))
	examples := []example{{trace: eval.New(board.Knightmate, eval.Fitted(board.Knightmate)).Trace(&p), target: 0.9}}
	var gradient vector
	weights.addGradient(&gradient, &examples[0])
	for term := range weights {
		for i := range 2 {
			const delta = 1e-4
			before := weights.loss(examples)
			weights[term][i] += delta
			slope := (weights.loss(examples) - before) / delta
			weights[term][i] -= delta
			if math.Abs(slope-gradient[term][i]) > 1e-7 {
				t.Fatalf("term %d: the slope is %g, and the gradient %g", term, slope, gradient[term][i])
			}
		}
	}
}

func TestFitLearnsFromNothingThatMaterialCounts(t *testing.T) {
	var fitted bytes.Buffer
	data, zeros := filepath.Join(t.TempDir(), "games"), filepath.Join(t.TempDir(), "zeros")
	play(t, "knightmate", data, 20)
	if err := os.WriteFile(zeros, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	options := fitOptions{from: zeros, epochs: 60, rate: 3, lambda: 0.5, penalty: 0.001}
	var weights eval.Weights
	if err := options.run("knightmate", []string{data}, &fitted, io.Discard); err != nil {
		t.Fatal(err)
	}
	if err := weights.UnmarshalText(fitted.Bytes()); err != nil {
		t.Fatal(err)
	}
	p, _ := board.ParseFEN(board.Knightmate, "1m2kbmr/pppppppp/8/8/8/8/PPPPPPPP/RMBQKBMR w")
	if got := eval.New(board.Knightmate, &weights).Evaluate(&p); got < 100 {
		t.Errorf("three extra pieces score %d", got)
	}
}
