package career

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"errant/internal/testkit/gametest"
	"errant/play/terms"
	"errant/rules"
	"errant/saves"
)

// raided is a running game in which the user's ghost has just taken Squire's queen.
func raided(t *testing.T) *saves.Record {
	record := saves.NewRecord(gametest.New(t, rules.Ghostrider, "", strings.Fields("Gf3 d5 Ge5 e6 Gc6 h6 Gxd8")...))
	record.Players[rules.Black] = saves.Player{Name: "Squire", Level: 3}
	terms.Begin(record, true)
	return record
}

func TestOnlyFinishedGamesAreRemembered(t *testing.T) {
	user := newUser(t)
	save(t, user, raided(t))
	if expected, remark := caughtUp(t, user).Raids("Squire"); expected != nil || remark != "" {
		t.Fatalf("a running game gave %v and %q", expected, remark)
	}

	finished := [2]*saves.Record{raided(t), raided(t)}
	for _, record := range finished {
		if err := record.Game.Conclude(rules.Outcome{Result: rules.WhiteWins, Reason: rules.Resignation}); err != nil {
			t.Fatal(err)
		}
	}
	New(user).Count(finished[0])
	path := save(t, user, finished[1])
	caughtUp(t, user)
	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}

	expected, remark := New(user).Raids("Squire")
	if got := fmt.Sprint(expected); got != "[{white [g1 f3 e5 c6 d8] 2}]" || remark != `Squire: "I remember your ghost on c6."` {
		t.Errorf("got %s and %s", got, remark)
	}
	if _, remark := New(user).Raids("Dragon"); remark != `Dragon: "I have heard of your ghost on c6."` {
		t.Error(remark)
	}
}
