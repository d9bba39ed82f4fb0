package newgame_test

import (
	"testing"
	"time"

	"errant/play/matchup"
	"errant/play/matchup/matchtest"
	"errant/rules"
	"errant/saves"
	"errant/tui/screen/newgame"
	"errant/tui/ui"
	"errant/tui/ui/uitest"
)

func started(t *testing.T, d *uitest.Driver) *saves.Record {
	t.Helper()
	d.Press("enter")
	if len(d.Routes) != 1 {
		t.Fatalf("no game was started:\n%s", d.Text())
	}
	return matchtest.Record(t, d.Routes[0].(ui.Play).Match)
}

func TestEnterStartsTheUsualGame(t *testing.T) {
	env := uitest.NewEnv()
	record := started(t, uitest.Show(t, env, newgame.Local(env, matchup.NewGame(rules.Ghostrider.Start(), env.Settings))))
	if record.Game.Start() != rules.Ghostrider.Start() || record.Control.Timed() ||
		record.Players[rules.White].Level != 0 || record.Players[rules.Black].Level != 3 {
		t.Errorf("started %+v", record)
	}
}

func TestEveryChoiceReachesTheGameAndIsRemembered(t *testing.T) {
	const fen = "4k1n1/8/8/8/8/8/P7/1N2K3 b - - 0 1"
	env := uitest.NewEnv()
	d := uitest.Show(t, env, newgame.Local(env, matchup.NewGame(rules.Peaceful.Start(), env.Settings)))
	d.Press("down", "right", "down", "right", "down", "right", "down", "Ann", "down", "Bo", "down", "left", "down", "7+2", "down")
	d.Paste(fen + "\r")
	record := started(t, d)
	if record.Game.Variant() != rules.PeacefulEvent || record.Game.Start().FEN() != fen ||
		record.Players != [2]saves.Player{{Name: "Bo"}, {Name: "Ann"}} ||
		record.Control != (saves.TimeControl{Base: 7 * time.Minute, Increment: 2 * time.Second}) {
		t.Errorf("started %+v from %s", record, record.Game.Start().FEN())
	}
	uitest.Show(t, env, newgame.Local(env, matchup.NewGame(rules.Peaceful.Start(), env.Settings))).
		Want("As an event", "A friend here", "‹ Black", "Ann", "Bo", "7+2", "the usual start")
}

func TestABadPositionOrClockStartsNothing(t *testing.T) {
	for want, keys := range map[string][]string{
		"Black has no knight": {"up", "up", "k7/8/8/8/8/8/8/K6N"},
		"rank":                {"up", "up", "8/8"},
		"soon":                {"up", "up", "up", "left", "down", "soon"},
	} {
		env := uitest.NewEnv()
		d := uitest.Show(t, env, newgame.Local(env, matchup.NewGame(rules.Peaceful.Start(), env.Settings)))
		d.Press(append(keys, "enter")...)
		d.Want("✗", want)
		if len(d.Routes) > 0 {
			t.Errorf("%v started a game", keys)
		}
	}
}

func TestARightThatThePositionContradictsIsPointedOut(t *testing.T) {
	env := uitest.NewEnv()
	d := uitest.Show(t, env, newgame.Local(env, matchup.NewGame(rules.Knightmate.Start(), env.Settings)))
	d.Press("up", "up")
	d.Paste("4k3/8/8/8/8/8/P7/4K3 w K")
	d.Want("castl")
}
