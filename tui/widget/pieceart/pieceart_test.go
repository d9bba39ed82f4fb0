package pieceart

import (
	"fmt"
	"testing"

	"errant/rules"
)

func TestEveryPieceHasItsOwnDrawingThatFillsASquare(t *testing.T) {
	for _, set := range []struct {
		name  string
		draw  func(rules.Role, int) Sprite
		sizes []int
	}{
		{"solid", Solid, []int{3, 4, 5, 6}},
		{"outlined", Outlined, []int{5, 6}},
	} {
		for _, rows := range set.sizes {
			seen := map[string]rules.Role{}
			for role := rules.Pawn; role <= rules.Ghost; role++ {
				sprite := set.draw(role, rows)
				if len(sprite) != rows {
					t.Errorf("the %s %v of %d rows has %d", set.name, role, rows, len(sprite))
				}
				for _, row := range sprite {
					if len(row) != 2*rows+1 {
						t.Errorf("the %s %v of %d rows has a row of %d", set.name, role, rows, len(row))
					}
				}
				if other, ok := seen[fmt.Sprint(sprite)]; ok {
					t.Errorf("the %s %v of %d rows is the %v", set.name, role, rows, other)
				}
				seen[fmt.Sprint(sprite)] = role
			}
		}
	}
}
