package board

import (
	"strings"
	"testing"
)

func TestShortFENIsCompleted(t *testing.T) {
	for fen, want := range map[string]string{
		"r3k3/8/8/8/8/8/8/R3K2R":                "r3k3/8/8/8/8/8/8/R3K2R w KQq - 0 1",
		"r3k3/8/8/8/8/8/8/R2K3R b":              "r3k3/8/8/8/8/8/8/R2K3R b q - 0 1",
		"r3k3/8/8/8/8/8/8/R3K2R w -":            "r3k3/8/8/8/8/8/8/R3K2R w - - 0 1",
		" 4k3/8/8/3pP3/8/8/8/4K3\tw - d6 0 0\n": "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1",
	} {
		if p := mustParse(t, Orthodox, fen); p.FEN() != want {
			t.Errorf("%q reads as %q, want %q", fen, p.FEN(), want)
		}
	}
}

func TestBadFENNamesItsFault(t *testing.T) {
	const kings = "4k3/8/8/8/8/8/8/4K3"
	for fen, want := range map[string]string{
		"":                               "empty",
		"4k3/8/8":                        "8 ranks",
		"4k3/8/8/8/8/8/8/4K4":            "rank 1 of the FEN has 9 squares",
		"4k3/8/8/8/8/8/8/4K2\x1b":        `'\x1b'`,
		kings + " x":                     "side to move",
		kings + " w KK":                  "castling rights",
		kings + " w K":                   "rook on h1",
		kings + " w - e9":                "en passant field",
		kings + " w - e6":                "no black pawn",
		kings + " w - - -1":              "half-move count",
		kings + " w - - 0 9999999999999": "move number",
		kings + " w - - 0 1 more":        "7 fields",
		"8/8/8/8/8/8/8/4K3":              "Black has no king",
		"4k3/8/8/8/8/8/8/K3K3":           "White has 2 kings",
		"4k2P/8/8/8/8/8/8/4K3":           "pawn on h8",
		"4k3/8/8/8/8/8/4R3/4K3 w":        "Black is in check",
	} {
		if _, err := ParseFEN(Orthodox, fen); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want it to name %q", fen, err, want)
		}
	}
}

func FuzzFEN(f *testing.F) {
	f.Add(uint8(Orthodox), "r3k2r/8/8/3pP3/8/8/1p6/R3K2R w KQkq d6 0 9")
	f.Add(uint8(Knightmate), "rmbqkbmr/pppppppp/8/8/8/8/PPPPPPPP/RMBQKBMR")
	f.Add(uint8(Peaceful), "n6r/8/8/8/8/8/5k1N/7K w")
	f.Add(uint8(Orthodox), "QQQQQQBk/Q5RB/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ")
	f.Fuzz(func(t *testing.T, rules uint8, fen string) {
		if p, err := ParseFEN(Rules(rules%3), fen); err == nil {
			compareWithNaive(t, &p)
		}
	})
}
