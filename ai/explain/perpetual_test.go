package explain

import (
	"testing"

	"errant/rules/board"
)

func TestAPerpetualCheckMustMeetEveryAnswer(t *testing.T) {
	for fen, want := range map[string]bool{
		"4Q1k1/6p1/8/8/8/8/qr6/7K b":                      true,  // Qe8+ and Qh5+
		"8/5pp1/BBR5/p3k3/3pp1n1/1P4P1/8/2K4r w - - 4 48": false, // The king walks to a3.
		"4Q1k1/6p1/8/8/8/8/q4r2/7K b":                     false, // The rook comes between.
		"6k1/6p1/8/4Q3/8/8/qr6/7K b":                      false, // It is no check.
	} {
		p, err := board.ParseFEN(board.Orthodox, fen)
		if err != nil || isPerpetualCheck(p) != want {
			t.Errorf("%s: want %v; %v", fen, want, err)
		}
	}
}
