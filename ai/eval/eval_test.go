package eval

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"errant/rules"
	"errant/rules/board"
)

// eachRandomPosition visits the turns of random games under all the rules.
func eachRandomPosition(visit func(*Evaluator, *board.Position)) {
	random := rand.New(rand.NewPCG(1, 2))
	var list board.MoveList
	for rules := range board.Rules(len(fitted)) {
		e := New(rules, Fitted(rules))
		for range 10 {
			p := board.Start(rules)
			for p.MoveNumber() < 150 {
				p.Generate(&list, board.AllMoves)
				if list.Len() == 0 {
					break
				}
				if !p.Stepped() {
					visit(e, &p)
				}
				p.Play(list.Moves()[random.IntN(list.Len())])
			}
		}
	}
}

func TestColoursAreAlike(t *testing.T) {
	eachRandomPosition(func(e *Evaluator, p *board.Position) {
		flipped := board.Setup{Turn: p.Turn().Other(), EnPassant: board.NoSquare, MoveNumber: 1}
		for s := range p.Occupied().All() {
			opposite := board.Relative(board.Black, s)
			flipped.Board[opposite] = board.MakePiece(p.At(s).Color().Other(), p.At(s).Role())
			if p.Castling().Has(s) {
				flipped.Castling = flipped.Castling.With(opposite)
			}
		}
		q, err := flipped.Position(p.Rules())
		if err != nil {
			t.Fatal(err)
		}
		if a, b := e.Evaluate(p), e.Evaluate(&q); a != b {
			t.Fatalf("%s scores %d, and %d with colours swapped", p.FEN(), a, b)
		}
	})
}

func TestThePawnHashChangesNothing(t *testing.T) {
	eachRandomPosition(func(e *Evaluator, p *board.Position) {
		if p.MoveNumber()%5 != 0 {
			e.Evaluate(p)
		} else if used, fresh := e.Evaluate(p), New(p.Rules(), Fitted(p.Rules())).Evaluate(p); used != fresh {
			t.Fatalf("%s scores %d, and %d with a new evaluator", p.FEN(), used, fresh)
		}
	})
}

func TestEachGameValuesItsOwnPieces(t *testing.T) {
	for _, c := range []struct {
		name        string
		rules       board.Rules
		fen         string
		least, most int
	}{
		{"a knight", board.Orthodox, "r1bqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w", 200, 600},
		{"a peaceful knight", board.Peaceful, "r1bqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w", -100, 190},
		{"a queen", board.Knightmate, "rmb1kbmr/pppppppp/8/8/8/8/PPPPPPPP/RMBQKBMR w", 700, 2000},
		{"a rook that mates", board.Orthodox, "8/8/4k3/8/8/8/8/R3K3 w -", 500, 2000},
		{"a rook that cannot", board.Knightmate, "8/8/4k3/8/8/8/8/R3K3 w -", -50, 150},
	} {
		p, err := board.ParseFEN(c.rules, c.fen)
		if err != nil {
			t.Fatal(err)
		}
		if got := New(c.rules, Fitted(c.rules)).Evaluate(&p); got < c.least || got > c.most {
			t.Errorf("%s is worth %d, want %d to %d", c.name, got, c.least, c.most)
		}
	}
}

func FuzzWeights(f *testing.F) {
	fitted, _ := Fitted(board.Knightmate).MarshalText()
	for _, seed := range []string{string(fitted), "tempo -3,-4", "tempo 1,2 3,4", "1,2", "nonsense", "scale 1,x"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		var first, second Weights
		if first.UnmarshalText(text) != nil {
			return
		}
		written, _ := first.MarshalText()
		if err := second.UnmarshalText(written); err != nil || first != second {
			t.Errorf("the weights changed in writing and reading: %v", err)
		}
	})
}

// A weights file may leave tables out, which would silently count for nothing.
func TestEveryVariantHasAllItsWeights(t *testing.T) {
	for _, variant := range rules.Variants() {
		if movement := variant.Description().Movement; fitted[movement] == nil {
			t.Errorf("%v has no weights", variant)
		}
	}
	files, _ := weightFiles.ReadDir("weights")
	for _, file := range files {
		text, _ := weightFiles.ReadFile("weights/" + file.Name())
		if got := bytes.Count(text, []byte(",")); got != Terms {
			t.Errorf("%s has %d of %d weights", file.Name(), got, Terms)
		}
	}
}
