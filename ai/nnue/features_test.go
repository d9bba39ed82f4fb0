package nnue

import (
	"testing"

	"errant/rules/board"
)

func TestFeaturesOfWhite(t *testing.T) {
	const (
		rook, queen              = 2, 3 // among pieceRoles
		unsafe                   = pieceRoles
		undefended, defended     = 0, 1
		byLesser                 = 3
		knightVictim, rookVictim = 1 * threatKinds, 3 * threatKinds
	)
	for _, c := range []struct {
		name  string
		rules board.Rules
		fen   string
		group featureGroup
		index int
		want  bool
	}{
		{"a safe check", board.Orthodox, "6k1/5ppp/8/8/8/8/8/R3K3 w", check, rook, true},
		{"a check that is guarded", board.Orthodox, "6k1/1b3ppp/8/8/8/8/8/R3K3 w", check, rook, false},
		{"is an unsafe one", board.Orthodox, "6k1/1b3ppp/8/8/8/8/8/R3K3 w", check, unsafe + rook, true},
		{"a supported check beside the king", board.Orthodox, "5rk1/5pp1/5n2/8/8/3B3Q/8/4K3 w", check, queen, false},
		{"with its guard gone", board.Orthodox, "5rk1/5pp1/8/8/8/3B3Q/8/4K3 w", check, queen, true},
		{"a peaceful knight does not block its own rook", board.Peaceful, "6k1/5ppp/8/8/N7/8/8/R3K3 w", check, rook, true},
		{"an orthodox one does", board.Orthodox, "6k1/5ppp/8/8/N7/8/8/R3K3 w", check, rook, false},
		{"a hanging knight", board.Orthodox, "6k1/8/8/8/n7/8/8/R3K3 w", threat, knightVictim + undefended, true},
		{"a defended one", board.Orthodox, "6k1/8/8/1p6/n7/8/8/R3K3 w", threat, knightVictim + defended, true},
		{"a peaceful one is safe", board.Peaceful, "6k1/8/8/8/n7/8/8/R3K3 w", threat, knightVictim + undefended, false},
		{"a commoner attacks a rook", board.Knightmate, "6k1/8/8/8/r7/1M6/8/4K3 w", threat, rookVictim + byLesser, true},
		{"a pinned knight", board.Orthodox, "4k3/8/4n3/8/8/8/4R3/4K3 w", pin, 1, true},
		{"a discovered check", board.Orthodox, "4k3/8/4N3/8/8/8/4R3/4K3 w", discovery, 0, true},
		{"a free passed pawn on the sixth", board.Orthodox, "7k/8/P7/8/8/8/8/4K3 w", passedPawn, 3*pawnRanks + 4, true},
		{"a pawn with an enemy ahead on the next file", board.Orthodox, "7k/1p6/8/P7/8/8/8/4K3 w", passedPawn, 3*pawnRanks + 3, false},
		{"a pawn with an enemy beside it", board.Orthodox, "7k/8/8/Pp6/8/8/8/4K3 w", passedPawn, 3*pawnRanks + 3, true},
		{"a royal knight in the corner has two escapes", board.Knightmate, "7k/8/8/8/8/8/P7/4K3 w", escapes, 2, true},
		{"a rook with 14 moves", board.Orthodox, "7k/8/8/8/3R4/8/8/4K3 w", mobility, rook*mobilityGrades + 8, true},
	} {
		p, err := board.ParseFEN(c.rules, c.fen)
		if err != nil {
			t.Fatalf("%s: %v", c.name, err)
		}
		var feature features
		feature.set(c.group, c.index)
		white, _ := featuresOf(&p, c.rules)
		if got := white[0]&feature[0] != 0 || white[1]&feature[1] != 0; got != c.want {
			t.Errorf("%s: the feature is %v in %s", c.name, got, c.fen)
		}
	}
}
