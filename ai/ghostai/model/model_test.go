package model

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"testing"

	"errant/rules/board"
)

func TestTheFittedModelIsWrittenAsItWasRead(t *testing.T) {
	if got := Fitted().Encode(); !bytes.Equal(got, fittedText) {
		t.Errorf("it is written as %s", got)
	}
}

func TestATableOfTheWrongSizeIsNamed(t *testing.T) {
	err := new(Model).Decode(bytes.Replace(fittedText, []byte(`"scale": [`), []byte(`"scale": [1, `), 1))
	if err == nil || !strings.Contains(err.Error(), `"scale"`) {
		t.Errorf("got %v", err)
	}
}

func TestFittingFindsTheOddsOfACoin(t *testing.T) {
	var m Model
	heads := outcome{features: []feature{{term: scale, amount: 1}}, observed: 0.8}
	tails := outcome{observed: 0.2}
	m.Fit([]Example{{heads, tails}}, 0)
	if want := math.Log(4); math.Abs(m[scale]-want) > 0.01 {
		t.Errorf("the weight is %.3f, not %.3f", m[scale], want)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(fittedText)
	f.Fuzz(func(t *testing.T, text []byte) {
		var m Model
		if m.Decode(text) == nil && slices.ContainsFunc(m[:], func(w float64) bool { return !(math.Abs(w) <= maxWeight) }) {
			t.Errorf("it accepted %v", m)
		}
	})
}

func TestTermsAreForTheSideToMoveAndTaper(t *testing.T) {
	var m Model
	knight := material + 2*term(board.Knight-board.Pawn)
	m[knight], m[knight+1], m[advance+1] = 0.5, 0.25, 0.05 // 100, 50 and 10 hundredths of a pawn
	for fen, want := range map[string]int{
		"r1bqkb1r/8/8/8/8/2N5/8/R1BQKB1R w": 100,
		"r1bqkb1r/8/8/8/8/2N5/8/R1BQKB1R b": -100,
		"4k3/p7/8/8/8/2N5/8/4K3 w":          50,
		"4k3/p7/8/8/2n5/8/8/4K3 b":          70,
	} {
		p, err := board.ParseFEN(board.Orthodox, fen)
		if got := m.Terms().Evaluate(&p); err != nil || got != want {
			t.Errorf("%s scores %d, want %d: %v", fen, got, want, err)
		}
	}
}
