package session

import (
	"slices"
	"testing"

	"errant/ai"
	"errant/ai/search"
	"errant/play/matchup"
	"errant/rules"
	"errant/saves"
)

// A styled opponent shares its level with a plain one, who must not take its seat.
func TestAStyledOpponentKeepsItsSeatWhenTheGameIsResumed(t *testing.T) {
	t.Setenv("ERRANT_HOME", t.TempDir())
	cast := ai.Opponents()
	styled := cast[slices.IndexFunc(cast, func(o ai.Opponent) bool { return o != o.Level().Opponent() })]
	path := sitting(t, begun(t, matchup.Choices{Character: styled, Seed: 1}, ""), "e3").Saved().Path
	differs := false
	for _, move := range []string{"d3", "a3", "h3", "b3", "g3"} {
		sitting(t, resumed(t, path), move)
		record, err := saves.AsReferee(saves.First(saves.ReadFile(path, saves.ReadOptions{})))
		if err != nil {
			t.Fatal(err)
		}
		last := record.Game.Len() - 1
		replyOf := func(o ai.Opponent) rules.Action {
			player := ai.New(ai.Options{Opponent: o, Seed: record.Seed})
			action, _ := player.Choose(t.Context(), record.Game.Prefix(last).View(rules.BlackSeat), search.Clock{})
			return action
		}
		reply := record.Game.Entry(last)
		if reply.Action != replyOf(styled) {
			t.Errorf("%s does not answer %s with %s", styled, move, reply.Text)
		}
		differs = differs || reply.Action != replyOf(styled.Level().Opponent())
	}
	sitting(t, resumed(t, path), "resign y")
	if s := standing(t); !differs || s.Rung(styled).Tally.Lost != 1 || s.Rated() != 1 {
		t.Errorf("its style shows: %v. It has %v, and %d games are rated", differs, s.Rung(styled).Tally, s.Rated())
	}
}
