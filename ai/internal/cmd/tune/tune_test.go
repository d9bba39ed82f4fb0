package main

import (
	"bytes"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"errant/ai/internal/eval"
	"errant/ai/internal/search"
	"errant/internal/game/board"
)

func TestModelMatchesTheEvaluation(t *testing.T) {
	for _, name := range []string{"chess", "knightmate", "peaceful"} {
		variant, rules, _ := parseGame(name)
		samples, err := playGame(t.Context(), variant.Start(), search.New(search.Config{Rules: rules}), 50, rand.New(rand.NewPCG(1, 0)))
		if err != nil || len(samples) == 0 {
			t.Fatalf("%s: %d samples, and %v", name, len(samples), err)
		}
		evaluator, weights := eval.New(rules, eval.Fitted(rules)), vectorOf(eval.Fitted(rules))
		for _, s := range samples {
			want, trace := float64(evaluator.Evaluate(&s.position)), evaluator.Trace(&s.position)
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
	examples := []example{{eval.New(board.Knightmate, eval.Fitted(board.Knightmate)).Trace(&p), 0.9}}
	var gradient vector
	weights.addGradient(&gradient, &examples[0])
	for term := range weights {
		for i := range 2 {
			const nudge = 1e-4
			before := weights.loss(examples)
			weights[term][i] += nudge
			slope := (weights.loss(examples) - before) / nudge
			weights[term][i] -= nudge
			if math.Abs(slope-gradient[term][i]) > 1e-7 {
				t.Fatalf("term %d: the slope is %g, and the gradient %g", term, slope, gradient[term][i])
			}
		}
	}
}

func TestFitLearnsFromNothingThatMaterialCounts(t *testing.T) {
	var games, fitted bytes.Buffer
	play := newPlayCommand()
	play.SetArgs([]string{"knightmate", "--games", "20", "--nodes", "30"})
	play.SetOut(&games)
	if err := play.ExecuteContext(t.Context()); err != nil {
		t.Fatal(err)
	}
	data, zeros := filepath.Join(t.TempDir(), "games"), filepath.Join(t.TempDir(), "zeros")
	for path, text := range map[string][]byte{data: games.Bytes(), zeros: nil} {
		if err := os.WriteFile(path, text, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	options := fitOptions{from: zeros, epochs: 60, rate: 3, foresight: 0.5, pull: 0.001}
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

func FuzzSample(f *testing.F) {
	f.Add("7k/8/8/8/8/8/8/KR6 w - - 0 1;-35;0.5")
	f.Add(";;")
	f.Fuzz(func(t *testing.T, line string) {
		s, err := parseSample(board.Knightmate, line)
		if err != nil {
			return
		}
		if again, err := parseSample(board.Knightmate, s.String()); err != nil || again.String() != s.String() {
			t.Errorf("%q came back as %q: %v", &s, &again, err)
		}
	})
}
