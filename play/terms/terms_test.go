package terms

import (
	"testing"
	"time"

	"errant/rules"
	"errant/saves"
)

func TestEveryKindOfOddsCanBeGivenInEveryGameAndIsReadBack(t *testing.T) {
	for _, variant := range rules.Variants() {
		for kind := Pawn; int(kind) < len(OddsNames); kind++ {
			for _, by := range []rules.Color{rules.White, rules.Black} {
				odds := Odds{By: by, Kind: kind}
				game, err := rules.NewGame(odds.Start(variant))
				if err != nil {
					t.Fatalf("%s in %v: %v", odds.tagValue(), variant, err)
				}
				record := &saves.Record{Game: game, Control: saves.TimeControl{Base: time.Minute}}
				Terms{Odds: odds}.Write(record)
				if Of(record).Odds != odds || IsSetUp(record) != kind.IsMaterial() {
					t.Errorf("%s in %v is read as %v, from %s", odds.tagValue(), variant, Of(record).Odds, game.Start().FEN())
				}
			}
		}
	}
}

// FuzzTags checks that tags which were edited by hand give a rematch no false terms.
func FuzzTags(f *testing.F) {
	f.Add("white queen", "hint")
	f.Add("black half-time", "")
	f.Fuzz(func(t *testing.T, odds, unrated string) {
		game, _ := rules.NewGame(rules.Knightmate.Start())
		record := &saves.Record{Game: game, Tags: []saves.Tag{{Name: tagOdds, Value: odds}, {Name: tagUnrated, Value: unrated}}}
		next, err := Rematch(record)
		if err != nil || IsSetUp(next) || Of(next) != (Terms{}) {
			t.Errorf("with every piece and no clock, the rematch has %+v: %v", next, err)
		}
	})
}

// FuzzEnding checks that whatever is read from the tag is written and read the same again.
func FuzzEnding(f *testing.F) {
	f.Add("2026-12-25T18:30:05.25Z 1-0 1200")
	f.Add("2026-12-25T18:30:05Z 1/2-1/2 0")
	f.Add("2026-12-25T18:30:05Z * -7")
	f.Fuzz(func(t *testing.T, value string) {
		ending := parseEnding(value)
		if again := parseEnding(ending.tagValue()); again != ending {
			t.Errorf("%q is read as %v, and then as %v", value, ending, again)
		}
	})
}
