package ghost

import (
	"math/rand/v2"
	"slices"
	"testing"

	"errant/rules/board"
)

func mustParse(t *testing.T, fen string) Position {
	t.Helper()
	setup, err := board.ParseSetup(fen, "PGBRQK")
	if err != nil {
		t.Fatal(err)
	}
	p, err := FromSetup(setup)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// standing lists the attempts that stand, with no reveal and no promotion told apart.
func standing(p *Position) (attempts []Attempt) {
	sight := p.Sight(p.Turn)
	for a := range sight.Candidates(board.AllSquares) {
		a.Reveals = 0
		if sight.Safe(a) && p.Judge(a) == Stands {
			attempts = append(attempts, a)
		}
	}
	return attempts
}

// With every ghost revealed the game is orthodox chess, so the generator of
// package board, itself checked against a naive one, is a reference.
func TestRevealedGhostsPlayAsKnights(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var list board.MoveList
	for game := range 100 {
		p := mustParse(t, []string{
			"rgbqkbgr/pppppppp/8/8/8/8/PPPPPPPP/RGBQKBGR",
			"r3k2r/p1ppqpb1/bg2pgp1/3PG3/1p2P3/2G2Q1p/PPPBBPPP/R3K2R",
		}[game%2])
		p.Reveal(board.White, board.AllSquares)
		p.Reveal(board.Black, board.AllSquares)
		for range 120 {
			setup := p.Setup(p.Revealed, board.White)
			orthodox, err := setup.Position(board.Orthodox)
			if err != nil {
				t.Fatal(err)
			}
			orthodox.Generate(&list, board.AllMoves)
			want := slices.DeleteFunc(list.Moves(), func(m board.Move) bool {
				return m.Promotion() != board.NoRole && m.Promotion() != board.Queen
			})
			got := revealing(&p)
			if len(got) != len(want) || p.Status() != orthodox.Status() {
				t.Fatalf("%s: %d moves and status %d, want %d and %d",
					orthodox.FEN(), len(got), p.Status(), len(want), orthodox.Status())
			}
			if len(got) == 0 {
				break
			}
			a := got[random.IntN(len(got))]
			p.Play(a)
			orthodox.Play(orthodox.Find(a.From, a.To, a.Promotion))
			if p.Setup(p.Revealed, board.White) != orthodox.Setup() {
				t.Fatalf("%v does not lead to %s", a, orthodox.FEN())
			}
		}
	}
}

func revealing(p *Position) (attempts []Attempt) {
	sight := p.Sight(p.Turn)
	for a := range sight.Candidates(board.AllSquares) {
		if sight.Safe(a) && p.Judge(a) == Stands {
			attempts = append(attempts, a)
		}
	}
	return attempts
}

func TestWhatStandsAmongHiddenGhosts(t *testing.T) {
	for _, c := range []struct {
		name, fen string
		from      board.Square
		want      string
	}{
		{"a rook passes all ghosts, and lands only on the enemy's", "7k/8/p7/g7/8/G7/8/RK6", board.A1, "a2 a4 a5 a6"},
		{"a pawn takes a ghost, and cannot push onto one", "7k/8/8/8/4g3/3g4/4P3/K7", board.E2, "d3 e3"},
		{"a king avoids a ghost's attack, castling too", "4k3/8/8/8/8/6g1/8/4K2R w K", board.E1, "d1 d2 f2"},
		{"under ghost check only the right guess stands", "4k3/8/8/8/8/5g2/8/3QK3", board.D1, "f3"},
		{"a hidden ghost is no shield", "4r2k/8/8/8/8/8/8/4K1G1", board.G1, ""},
	} {
		p := mustParse(t, c.fen)
		var got board.Bitboard
		for _, a := range standing(&p) {
			if a.From == c.from {
				got |= a.To.Set()
			}
		}
		if got.String() != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestJudgingDoesNotAllocate(t *testing.T) {
	p := mustParse(t, "6rk/5Gpp/8/8/8/8/8/4K3 b")
	var status board.Status
	if n := testing.AllocsPerRun(10, func() { status = p.Status() }); n != 0 || status != board.Checkmate {
		t.Errorf("status %d with %v allocations, want checkmate with none", status, n)
	}
}
