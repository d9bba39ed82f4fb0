package model

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"testing"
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
