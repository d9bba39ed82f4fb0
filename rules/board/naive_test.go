package board

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// naive follows the written rules square by square, with no bitboards and no
// shortcuts, as a check on the fast generator.
type naive struct {
	rules Rules
	Setup
}

type naiveMove struct {
	from, to  Square
	promotion Role
}

func (m naiveMove) String() string {
	return m.from.String() + m.to.String() + []string{"", "", "n", "b", "r", "q"}[m.promotion]
}

func distance(a, b int) int { return max(a-b, b-a) }

func (n *naive) holds(s Square, c Color) bool {
	return n.Board[s] != NoPiece && n.Board[s].Color() == c
}

func (n *naive) peacefulKnight(s Square) bool {
	return n.rules == Peaceful && n.Board[s].Role() == Knight
}

func (n *naive) clearPath(from, to Square) bool {
	df, dr := max(-1, min(1, to.File()-from.File())), max(-1, min(1, to.Rank()-from.Rank()))
	for s := SquareAt(from.File()+df, from.Rank()+dr); s != to; s = SquareAt(s.File()+df, s.Rank()+dr) {
		if n.Board[s] != NoPiece {
			return false
		}
	}
	return true
}

func (n *naive) reaches(from, to Square) bool {
	files, ranks := distance(from.File(), to.File()), distance(from.Rank(), to.Rank())
	straight, diagonal := files == 0 || ranks == 0, files == ranks
	switch piece := n.Board[from]; piece.Role() {
	case Pawn:
		return files == 1 && to.Rank()-from.Rank() == 1-2*int(piece.Color())
	case Knight, King:
		if leaps := (piece.Role() == Knight) != (n.rules == Knightmate); leaps {
			return files*ranks == 2
		}
		return max(files, ranks) == 1
	default:
		shaped := straight && piece.Role() != Bishop || diagonal && piece.Role() != Rook
		return from != to && shaped && n.clearPath(from, to)
	}
}

func (n *naive) steps(c Color) (steps []naiveMove) {
	for from := range NoSquare {
		if !n.holds(from, c) || !n.peacefulKnight(from) {
			continue
		}
		for to := range NoSquare {
			if n.Board[to] == NoPiece && n.reaches(from, to) {
				steps = append(steps, naiveMove{from: from, to: to})
			}
		}
	}
	return steps
}

func (n naive) shifted(from, to Square) naive {
	n.Board[to], n.Board[from] = n.Board[from], NoPiece
	return n
}

func (n *naive) inCheck(c Color) bool {
	royal := Square(slices.Index(n.Board[:], MakePiece(c, King)))
	attacked := func(n naive) bool {
		for from := range NoSquare {
			if n.holds(from, c.Other()) && !n.peacefulKnight(from) && n.reaches(from, royal) {
				return true
			}
		}
		return false
	}
	steps := n.steps(c.Other())
	if len(steps) == 0 {
		return attacked(*n)
	}
	return slices.ContainsFunc(steps, func(step naiveMove) bool { return attacked(n.shifted(step.from, step.to)) })
}

func (n *naive) safeAfter(from, to Square) bool {
	after := n.shifted(from, to)
	if n.Board[from].Role() == Pawn && to == n.EnPassant && from.File() != to.File() && n.Board[to] == NoPiece {
		after.Board[SquareAt(to.File(), from.Rank())] = NoPiece
	}
	return !after.inCheck(n.Turn)
}

func (n *naive) canGo(from, to Square) bool {
	if n.holds(to, n.Turn) || n.peacefulKnight(to) {
		return false
	}
	if n.Board[from].Role() != Pawn {
		return n.reaches(from, to)
	}
	if n.reaches(from, to) {
		return n.Board[to] != NoPiece || to == n.EnPassant
	}
	advance := Relative(n.Turn, to).Rank() - Relative(n.Turn, from).Rank()
	return from.File() == to.File() && n.Board[to] == NoPiece &&
		(advance == 1 || advance == 2 && Relative(n.Turn, from).Rank() == 1 && n.clearPath(from, to))
}

func (n *naive) castles() (moves []naiveMove) {
	for _, squares := range [][3]Square{{H1, F1, G1}, {A1, D1, C1}} {
		royal, rook := Relative(n.Turn, E1), Relative(n.Turn, squares[0])
		crossed, to := Relative(n.Turn, squares[1]), Relative(n.Turn, squares[2])
		if !n.Castling.Has(rook) || !n.clearPath(royal, rook) || n.inCheck(n.Turn) || !n.safeAfter(royal, crossed) {
			continue
		}
		if after := n.shifted(royal, to).shifted(rook, crossed); !after.inCheck(n.Turn) {
			moves = append(moves, naiveMove{from: royal, to: to})
		}
	}
	return moves
}

func (n *naive) ordinaryMoves() []naiveMove {
	moves := n.castles()
	for from := range NoSquare {
		if !n.holds(from, n.Turn) || n.peacefulKnight(from) {
			continue
		}
		for to := range NoSquare {
			switch {
			case !n.canGo(from, to) || !n.safeAfter(from, to):
			case n.Board[from].Role() == Pawn && to.Rank()%7 == 0:
				for _, role := range []Role{Knight, Bishop, Rook, Queen} {
					moves = append(moves, naiveMove{from, to, role})
				}
			default:
				moves = append(moves, naiveMove{from: from, to: to})
			}
		}
	}
	return moves
}

func sortedNames(moves []naiveMove) []string {
	names := make([]string, len(moves))
	for i, m := range moves {
		names[i] = m.String()
	}
	slices.Sort(names)
	return names
}

func generated(p *Position, stages ...Stage) (moves []naiveMove) {
	var list MoveList
	for _, stage := range stages {
		p.Generate(&list, stage)
		for _, m := range list.Moves() {
			moves = append(moves, naiveMove{m.From(), m.To(), m.Promotion()})
		}
	}
	return moves
}

func compareWithNaive(t *testing.T, p *Position) {
	t.Helper()
	n := naive{p.Rules(), p.Setup()}
	plies := n.steps(n.Turn)
	if len(plies) == 0 || p.Stepped() {
		plies = n.ordinaryMoves()
	}
	want := sortedNames(plies)
	for _, stages := range [][]Stage{{AllMoves}, {NoisyMoves, QuietMoves}} {
		if got := sortedNames(generated(p, stages...)); !slices.Equal(got, want) {
			t.Fatalf("%s, stages %v:\n got %v\nwant %v", p.FEN(), stages, got, want)
		}
	}
	if p.InCheck() != n.inCheck(n.Turn) {
		t.Fatalf("%s: in check is %v", p.FEN(), p.InCheck())
	}
	if !p.Stepped() {
		if again := mustParse(t, p.Rules(), p.FEN()); again.Hash() != p.Hash() || again.Setup() != p.Setup() {
			t.Fatalf("%s does not read back as the position that was played", p.FEN())
		}
	}
}

func TestGeneratorAgreesWithNaiveOne(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var list MoveList
	for _, c := range perftCases(t) {
		for range 3 {
			p := c.position
			for range 100 {
				compareWithNaive(t, &p)
				p.Generate(&list, AllMoves)
				if list.Len() == 0 {
					break
				}
				p.Play(list.Moves()[random.IntN(list.Len())])
			}
		}
	}
}
