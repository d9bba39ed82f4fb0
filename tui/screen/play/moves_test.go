package play

import (
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"errant/rules"
)

func TestEveryWayOfMovingMakesTheSameTurn(t *testing.T) {
	for name, move := range map[string]func(*fixture){
		"at once":     func(r *fixture) { r.enter("Nf3, e4") },
		"in two":      func(r *fixture) { r.enter("Nf3", "e4") },
		"coordinates": func(r *fixture) { r.enter("g1f3", "e2e4") },
		"pasted":      func(r *fixture) { r.Paste("Nf3,e4\r"); r.Press("enter") },
		"cursor":      func(r *fixture) { r.pickSquares("g1", "f3", "e2", "e4") },
		"mouse":       func(r *fixture) { r.clickSquares("g1", "f3", "e2", "e4") },
		"mixed":       func(r *fixture) { r.clickSquares("g1"); r.enter("f3"); r.pickSquares("e2"); r.clickSquares("e4") },
		"flipped":     func(r *fixture) { r.enter("flip"); r.pickSquares("g1", "f3"); r.clickSquares("e2", "e4") },
		"restarted":   func(r *fixture) { r.enter("Nc3", "Nf3, e4") },
		"recalled":    func(r *fixture) { r.enter("e4", "Nf3"); r.Press("ctrl+p", "ctrl+p", "enter") },
		"tab": func(r *fixture) {
			r.Press("tab", "tab", "enter", "tab", "enter") // b1, g1; f3
			r.enter("e4")
		},
		"dragged": func(r *fixture) {
			x, y := r.cell(square("g1"))
			r.Send(tea.MouseMsg{X: x, Y: y, Button: tea.MouseButtonLeft})
			x, y = r.cell(square("f3"))
			r.Send(tea.MouseMsg{X: x, Y: y, Action: tea.MouseActionRelease})
			r.enter("e4")
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := hotSeat(t, rules.Peaceful, "")
			move(r)
			r.wantMoves("Nf3,e4")
			r.Want("1. Nf3, e4", "Black to move: first step a knight")
		})
	}
}

func TestABadMoveChangesNothingAndGetsAReason(t *testing.T) {
	const fen = "4k3/8/8/3n4/8/8/3Q4/1N2K3 w"
	for reason, try := range map[string]func(*fixture){
		"Cannot read":                     func(r *fixture) { r.enter("zz9") },
		"Knights cannot be captured here": func(r *fixture) { r.enter("Nc3, Qxd5") },
		"Knights cannot be captured":      func(r *fixture) { r.clickSquares("b1", "c3", "d2", "d5") },
		"Step a knight first":             func(r *fixture) { r.clickSquares("d2") },
		"That king is Black's":            func(r *fixture) { r.pickSquares("e8") },
		"Did you mean resign?":            func(r *fixture) { r.enter("resi") },
	} {
		r := hotSeat(t, rules.Peaceful, fen)
		try(r)
		r.Want("✗ " + reason)
		r.wantMoves("")
	}
}

func TestAMoveIsNeverPlayedOnAPrefix(t *testing.T) {
	r := hotSeat(t, rules.Knightmate, "")
	r.Type("e4")
	r.wantMoves("")
	if r.scene().Targets != square("e4").Set() {
		t.Errorf("the preview marks %v", r.scene().Targets)
	}
}

func TestEscTakesTheStepBackAndNothingMore(t *testing.T) {
	r := hotSeat(t, rules.Peaceful, "")
	r.enter("Nf3")
	r.Want("✓ Knight step: Nf3", "Now move any other piece", "esc takes the step back", "1. Nf3, ...")
	r.wantMoves("")
	for range 5 {
		r.Press("esc")
	}
	r.Want("White to move: first step a knight", "To leave the game, type menu")
	r.enter("Nc3", "d4")
	r.wantMoves("Nc3,d4")
	if r.Quit || len(r.Routes) > 0 {
		t.Error("Esc left the game")
	}
}

func TestTheScreenSaysWhenNoKnightCanStep(t *testing.T) {
	r := hotSeat(t, rules.Peaceful, "8/8/8/2kn4/8/1P6/2P5/N3K3 w")
	r.Want("No knight can step")
	r.enter("Ke2")
	r.wantMoves("Ke2")
}

func TestAStepThatEndsTheGameAsksFirst(t *testing.T) {
	for _, test := range []struct{ fen, step, warning, end string }{
		{"n6r/8/8/8/8/8/5k1N/7K w", "Ng4", "checkmate, and you lose", "Black wins by checkmate"},
		{"1r4NK/7N/8/7N/6n1/8/2k5/q7 w", "Ng7", "stalemate, a draw", "Draw by stalemate"},
	} {
		r := hotSeat(t, rules.Peaceful, test.fen)
		r.enter(test.step)
		r.Want(test.warning)
		r.Press("enter")
		r.wantMoves("")
		r.enter(test.step, "y")
		r.Want(test.end)
	}
}

func TestACheckThroughAKnightShowsItsLine(t *testing.T) {
	r := hotSeat(t, rules.Peaceful, "4r2k/8/8/4n3/8/8/8/1N2K3 w")
	r.Want("Check, through the knight on e5")
	if line := r.scene().Line; !line.Has(square("e5")) || !line.Has(square("e2")) {
		t.Errorf("the line is %v", line)
	}
}

func TestTheEventSaysWhenItCanBeCalled(t *testing.T) {
	r := hotSeat(t, rules.PeacefulEvent, "")
	r.Want("Type event to start")
	r.enter("e4", "event")
	r.Want("Black to move: first step a knight")
	r.WantNo("Type event")
	hotSeat(t, rules.PeacefulEvent, "4k3/p7/8/8/8/8/8/1N2K3 w").Want("No event now: Black has no")
}

func TestThePromotionChooserHasTheGamesPieces(t *testing.T) {
	for _, test := range []struct {
		variant       rules.Variant
		offered, want string
		promote       func(*fixture)
	}{
		{rules.Knightmate, "K commoner", "b8=M", func(r *fixture) { r.clickSquares("b7", "b8"); r.Click("commoner ]") }},
		{rules.Knightmate, "K commoner", "b8=M", func(r *fixture) { r.enter("b8", "k") }},
		{rules.Knightmate, "K commoner", "b8=R", func(r *fixture) { r.pickSquares("b7", "b8"); r.Press("right", "enter") }},
		{rules.Peaceful, "N knight", "Ng3,b8=N", func(r *fixture) { r.enter("Ng3, b8", "knight") }},
		{rules.Peaceful, "N knight", "Ng3,b8=Q", func(r *fixture) { r.enter("Ng3", "b8", "") }},
	} {
		fen := "8/1P6/7k/8/8/8/8/K7 w"
		if test.variant == rules.Peaceful {
			fen = "8/1P6/7k/7n/8/8/8/K6N w"
		}
		r := hotSeat(t, test.variant, fen)
		r.enter(map[rules.Variant]string{rules.Knightmate: "b8", rules.Peaceful: "Ng3, b8"}[test.variant])
		r.Want("Promote on b8", "Q queen", test.offered)
		r.Press("esc")
		test.promote(r)
		r.wantMoves(test.want)
	}
}

func TestCastlingByClickingTheRook(t *testing.T) {
	r := hotSeat(t, rules.Knightmate, "r3k2r/8/8/8/8/8/8/R3K2R w KQkq")
	r.clickSquares("e1", "h1", "e8", "c8")
	r.wantMoves("O-O O-O-O")
}

func TestKnightmateHasALegendAtEverySize(t *testing.T) {
	r := hotSeat(t, rules.Knightmate, "")
	r.Want("N royal knight", "K commoner")
	r.Resize(40, 16)
	r.Want("royal", "commoner")
}

func TestTabCompletesAWord(t *testing.T) {
	r := hotSeat(t, rules.Knightmate, "")
	r.Type("re")
	r.Want("tab rematch, resign")
	r.Press("s", "tab")
	r.Want("> resign_")
}

func TestLookingBackMovesNothing(t *testing.T) {
	r := hotSeat(t, rules.Knightmate, "", "e4", "e5")
	now := r.Frame()
	r.Press("shift+left", "shift+left", "shift+left", "shift+right")
	r.Want("An earlier position", "White: pawn e2 to e4", "4 · ♟")
	r.WantNo("5 · ♟")
	r.clickSquares("d2")
	if r.Frame() != now {
		t.Errorf("a click did more than return:\n%s", r.Text())
	}
}

func TestATypedPawnMoveIgnoresTheSelection(t *testing.T) {
	r := hotSeat(t, rules.Chess, "")
	r.clickSquares("g1")
	r.enter("f3")
	r.wantMoves("f3")
}
