package lobby

import (
	"log/slog"
	"testing"
	"testing/synctest"
	"time"

	"errant/play/club"
	"errant/play/matchup"
	"errant/rules"
	"errant/tui/ui"
	"errant/tui/ui/uitest"
)

func openClub(t *testing.T) *club.Club {
	h, err := club.Open(t.TempDir(), club.DefaultLimits(), slog.New(slog.DiscardHandler), nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(h.Close)
	return h
}

func enter(t *testing.T, c *club.Club, name string, key []byte) *club.Guest {
	t.Helper()
	guest, err := c.Enter(name, key, club.Origin{})
	if err != nil {
		t.Fatal(err)
	}
	return guest
}

func show(t *testing.T, guest *club.Guest) *uitest.Driver {
	env := uitest.NewEnv()
	env.Context = t.Context()
	return uitest.Drive(t, ui.NewRoot(env, func(env *ui.Env, _ ui.Route) (ui.Screen, error) { return New(env, guest, nil), nil }, nil))
}

func TestSmallestWindowShowsBothCodes(t *testing.T) {
	guest := enter(t, openClub(t), "a player with a rather long name, really", nil)
	rejoin, _ := guest.RejoinCode()
	d := show(t, guest)
	d.Resize(ui.MinWidth, ui.MinHeight)
	d.Press("end")
	d.Want("Quit", rejoin.String())
	d.Press("home")
	d.Click("Create a game")
	d.Press("right", "down", "right", "enter")
	d.Want(lastCode(guest), rejoin.String())
}

func TestCustomClock(t *testing.T) {
	d := show(t, enter(t, openClub(t), "a", []byte("key")))
	d.Click("Create a game")
	d.Press("up", "up", "up", "right", "down", "left", "down")
	d.Type("soon\n")
	d.Want("Create a game", "✗")
	d.Press("ctrl+u")
	d.Type("7+2\n")
	d.Want("Peaceful Knights · 7+2", "a as Black")
}

func TestACoveredMenuStopsWatching(t *testing.T) {
	env := uitest.NewEnv()
	env.Context = t.Context()
	m := New(env, enter(t, openClub(t), "a", []byte("key")), nil)
	uitest.Show(t, env, m).Click("Join by code")
	if m.Update(changedMsg{}) != nil {
		t.Error("a change that was on its way set it going again")
	}
}

func TestCursorStaysOnItsChallenge(t *testing.T) {
	h := openClub(t)
	challenge := func(name string) *club.Visit {
		visit, err := enter(t, h, name, []byte(name)).Create(matchup.Choices{Variant: rules.Knightmate, Opponent: matchup.Anyone})
		if err != nil {
			t.Fatal(err)
		}
		return visit
	}
	challenge("first")
	d := show(t, enter(t, h, "taker", []byte("key")))
	d.Click("Open challenges")
	for _, name := range []string{"second", "third", "fourth"} {
		challenge(name)
		d.Wait(name)
		d.Want("▸ first as White")
	}
}

func TestOneKeyTwiceIsExplained(t *testing.T) {
	h := openClub(t)
	guest := enter(t, h, "a", []byte("key"))
	d := show(t, guest)
	d.Press("enter", "enter")
	if _, err := enter(t, h, "b", []byte("key")).Join(lastCode(guest)); err != nil {
		t.Fatal(err)
	}
	d.Wait("a key has one seat")
}

func TestARefusedCodeIsNotShownForEver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := show(t, enter(t, openClub(t), "a", []byte("key")))
		d.Click("Join by code")
		d.Type("ABCD2345\n")
		d.Want("No game has that code")
		time.Sleep(problemDuration)
		synctest.Wait()
		d.Drain()
		d.WantNo("No game has that code")
	})
}

func lastCode(guest *club.Guest) string {
	game, _ := guest.LastGame()
	return game.Code.String()
}
