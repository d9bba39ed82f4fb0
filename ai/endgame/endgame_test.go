package endgame

import (
	"math/rand/v2"
	"runtime"
	"testing"

	"errant/rules/board"
)

const commoner = board.Knight

var endings = []struct {
	name    string
	pieces  material
	longest int
}{
	{"queen", material{board.Queen}, 4},
	{"two rooks", material{board.Rook, board.Rook}, 8},
	{"rook and bishop", material{board.Rook, board.Bishop}, 12},
	{"rook and commoner", material{board.Rook, commoner}, 13},
	{"two bishops", material{board.Bishop, board.Bishop}, 15},
	{"two commoners", material{commoner, commoner}, 16},
	{"bishop and commoner", material{board.Bishop, commoner}, 16},
}

func TestLongestMates(t *testing.T) {
	for _, ending := range endings {
		if got := slotOf(ending.pieces).tableOrBuild(ending.pieces).longestMate; got != ending.longest {
			t.Errorf("%s: the longest mate takes %d moves, want %d", ending.name, got, ending.longest)
		}
	}
}

func parse(t *testing.T, fen string) *board.Position {
	t.Helper()
	p, err := board.ParseFEN(board.Knightmate, fen)
	if err != nil {
		t.Fatal(err)
	}
	return &p
}

// randomPosition returns a random legal position of an ending, for either colour.
func randomPosition(random *rand.Rand, pieces material) *board.Position {
	for {
		strong, squares := board.Color(random.IntN(2)), random.Perm(64)
		setup := board.Setup{Turn: board.Color(random.IntN(2)), EnPassant: board.NoSquare, MoveNumber: 1}
		setup.Board[squares[0]] = board.MakePiece(strong, board.King)
		setup.Board[squares[1]] = board.MakePiece(strong.Other(), board.King)
		for i, role := range pieces[:pieces.count()] {
			setup.Board[squares[2+i]] = board.MakePiece(strong, role)
		}
		if p, err := setup.Position(board.Knightmate); err == nil {
			return &p
		}
	}
}

func TestTooLittleDoesNotWinInGeneral(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, pieces := range []material{{board.Rook}, {commoner}, {board.Bishop}, {board.Bishop, board.Bishop}} {
		const tries = 1000
		decided := 0
		for range tries {
			p := randomPosition(random, pieces)
			if board.SameSquareColor(p.ByRole(board.Bishop)) && Solve(p).Verdict != Draw {
				decided++
			}
		}
		if decided > tries/20 {
			t.Errorf("%v: %d of %d positions are won", pieces, decided, tries)
		}
	}
}

// Every result must follow from those one move later, by the real move generator.
func TestResultsFollowFromTheRules(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	all := []material{{}, {board.Rook}, {commoner}, {board.Bishop}, {board.Queen, commoner}}
	for _, ending := range endings {
		all = append(all, ending.pieces)
	}
	for _, pieces := range all {
		for range 2000 {
			p := randomPosition(random, pieces)
			if got, want := Solve(p), oneMoveLater(p); got != want {
				t.Fatalf("%s: got %+v, want %+v", p.FEN(), got, want)
			}
		}
	}
}

func oneMoveLater(p *board.Position) Result {
	switch p.Status() {
	case board.Checkmate:
		return Result{Loss, 0}
	case board.Stalemate:
		return Result{Verdict: Draw}
	}
	next := p.After(Best(p))
	switch then := Solve(&next); then.Verdict {
	case Win:
		return Result{Loss, then.Plies + 1}
	case Loss:
		return Result{Win, then.Plies + 1}
	default:
		return then
	}
}

func TestOtherPositionsAreUnknown(t *testing.T) {
	orthodox, err := board.ParseFEN(board.Orthodox, "k7/8/8/8/8/8/8/1Q5K w - -")
	if err != nil {
		t.Fatal(err)
	}
	for name, p := range map[string]*board.Position{
		"a pawn":       parse(t, "k7/8/8/8/8/8/7P/1Q5K w - -"),
		"a defender":   parse(t, "km6/8/8/8/8/8/8/1Q5K w - -"),
		"three pieces": parse(t, "k7/8/8/8/8/8/8/1QRR3K w - -"),
		"castling":     parse(t, "k7/8/8/8/8/8/8/1R2K2R w K -"),
		"orthodox":     &orthodox,
	} {
		if got := Solve(p); got.Verdict != Unknown || Best(p) != board.NoMove {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestProbeBuildsInTheBackground(t *testing.T) {
	p := parse(t, "8/8/8/3k4/8/8/8/Q1B4K w - -")
	*slotOf(material{board.Queen, board.Bishop}) = slot{}
	if got := Probe(p); got.Verdict != Unknown {
		t.Errorf("the first probe gave %+v, so it waited", got)
	}
	for Probe(p).Verdict == Unknown {
		runtime.Gosched()
	}
	if got, want := Probe(p), Solve(p); got != want || got.Verdict != Win {
		t.Errorf("Probe gives %+v and Solve %+v", got, want)
	}
	if n := testing.AllocsPerRun(10, func() { Probe(p) }); n != 0 {
		t.Errorf("a probe allocates %v times", n)
	}
}

func BenchmarkBuild(b *testing.B) {
	for _, ending := range endings {
		b.Run(ending.name, func(b *testing.B) {
			for b.Loop() {
				build(ending.pieces)
			}
		})
	}
}
