package matchup

import (
	"testing"

	"errant/rules"
)

func TestTheSeedDecidesARandomSide(t *testing.T) {
	game, _ := rules.NewGame(rules.Knightmate.Start())
	asWhite := 0
	for seed := range uint64(100) {
		choices := Choices{Opponent: Computer, Side: Random, Level: 2, Name: "Ann\x1b", Seed: seed}
		players := choices.Record(game).Players
		if players != choices.Record(game).Players || players[0].Level+players[1].Level != 2 {
			t.Fatalf("seed %d seats %v", seed, players)
		}
		if players[rules.White].Name == "Ann" {
			asWhite++
		}
	}
	if asWhite < 30 || asWhite > 70 {
		t.Errorf("White in %d games of 100", asWhite)
	}
}
