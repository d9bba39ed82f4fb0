package chart

import (
	"slices"
	"testing"

	"errant/tui/ui"
)

func TestBarsRiseAndFallFromTheAxis(t *testing.T) {
	bars := []Bar{{Height: 1}, {Height: 0.25}, {Height: 0}, {Height: -0.25}, {Height: -1}}
	if got, want := Lines(bars, 2, 2, false), []string{"█    ", "█▄▁  ", "   ▀█", "    █"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got, want := Lines(Stretch([]float64{0, 1}, 4, ui.Style{}), 1, 0, true), []string{"..:#"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAGaugeKeepsItsWidth(t *testing.T) {
	for share, want := range map[float64]string{-1: "----", 0.5: "##--", 2: "####"} {
		if got := Gauge(share, 4, ui.Style{}, ui.Style{}, true); got != want {
			t.Errorf("%v: got %q, want %q", share, got, want)
		}
	}
}
