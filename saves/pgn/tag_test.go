package pgn

import (
	"slices"
	"testing"
)

func TestQuotesWithinATagStayInItsValue(t *testing.T) {
	for written, want := range map[string]string{
		`"The “Rook” Club"`:      `The “Rook” Club`,
		`“The “Rook””`:           `The “Rook”`,
		`"The „Rook“ Club"`:      `The „Rook“ Club`,
		`“The "Rook" Club”`:      `The "Rook" Club`,
		`"The [“Rook”] Club"`:    `The [“Rook”] Club`,
		`“The [“Rook”] Club”`:    `The [“Rook”] Club`,
		`“The [“Rook”]”`:         `The [“Rook”]`,
		`“Ann ["B"] Lee”`:        `Ann ["B"] Lee`,
		"\"The [“Rook”]\nClub\"": `The [“Rook”] Club`,
		`"Ann [B"`:               `Ann [B`,
		`“Ann [B”`:               `Ann [B`,
	} {
		for _, separator := range []string{"\n", " "} {
			game := scanOne(t, "[Black "+written+"]"+separator+"[Variant “knightmate”]\n\n1. e4 *")
			var values []string
			for _, tag := range game.Tags {
				values = append(values, tag.Value)
			}
			if !slices.Equal(values, []string{want, "knightmate"}) || len(game.Title) > 0 {
				t.Errorf("%s gave the values %q and the title %q", written, values, game.Title)
			}
		}
	}
}
