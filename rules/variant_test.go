package rules

import (
	"slices"
	"testing"
)

func TestEveryVariantIsDescribedInFull(t *testing.T) {
	for v, name := range map[Variant]string{
		Chess: "chess", Peaceful: "peaceful", PeacefulEvent: "peaceful-event", Knightmate: "knightmate", Ghostrider: "ghostrider",
	} {
		if v.String() != name {
			t.Errorf("the constant for %s has the definition of %s", name, v)
		}
	}
	if len(Variants()) != int(variantCount) {
		t.Errorf("Variants lists %v, and there are %d", Variants(), variantCount)
	}
	for _, v := range Variants() {
		d := v.Description()
		if d.Name == "" || d.Title == "" || d.Goal == "" {
			t.Errorf("variant %d lacks a name, a title or a goal", v)
		}
		if d.Form != nil && (!slices.Contains(Games(), v.Game()) || d.Form.Label == "") {
			t.Errorf("%s needs a game to be a form of, and a label", v)
		}
		if role := v.Start().Board[d.Emblem].Role; slices.Contains(Games(), v) && (role == NoRole || d.Emblem == 0) {
			t.Errorf("%s has no emblem", v)
		}
		game, err := NewGame(v.Start())
		if err != nil {
			t.Fatalf("%s cannot begin: %v", v, err)
		}
		unusual := slices.ContainsFunc(game.View(WhiteSeat).Actions(), func(a Action) bool { return a.Kind != Play || a.HasStep() })
		if (unusual || d.Hidden) && len(d.Moves) == 0 {
			t.Errorf("%s has special moves, and no help for them", v)
		}
	}
}

func TestAVariantThatDoesNotExistIsNotChess(t *testing.T) {
	if _, err := NewGame(Variant(200).Start()); err == nil || Variant(200).String() == Chess.String() {
		t.Errorf("variant 200 is %s, and begins with error %v", Variant(200), err)
	}
}
