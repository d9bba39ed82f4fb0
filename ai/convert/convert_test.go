package convert

import (
	"testing"

	"errant/internal/testkit/gametest"
	"errant/rules"
	"errant/rules/board"
)

func TestEveryVariantsPiecesSurviveTheRoundTrip(t *testing.T) {
	for _, variant := range rules.Variants() {
		start, want := variant.Start(), board.Start(board.Orthodox)
		if plain := start.ToBoard(); plain != want.Setup() || variant.FromBoard(plain) != start {
			t.Errorf("%v starts from %s", variant, variant.FromBoard(plain).FEN())
		}
	}
}

func TestEveryPromotionIsPlayedAndRead(t *testing.T) {
	for _, variant := range rules.Variants() {
		if variant.Hidden() {
			continue
		}
		setup := variant.Start()
		setup.Board[board.A7], setup.Board[board.A8], setup.Castling = setup.Board[board.A2], rules.Piece{}, 0
		view := gametest.ToAct(gametest.New(t, variant, setup.FEN()))
		for _, action := range view.Actions() {
			if action.Kind != rules.Play {
				continue
			}
			p, line := view.Position(), []board.Move{}
			for _, m := range [...]rules.Move{action.Step, action.Move} {
				if from := p.AfterAll(line); m.From != m.To {
					line = append(line, from.Find(m.From, m.To, m.Promotion.Orthodox()))
				}
			}
			if after, legal := After(p, action); !legal || after != p.AfterAll(line) || Actions(p, line)[0] != action {
				t.Fatalf("%v: %s does not survive", variant, action.Coordinates())
			}
		}
	}
}
