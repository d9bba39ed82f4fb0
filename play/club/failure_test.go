package club

import (
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"modernc.org/sqlite"

	"errant/play/matchup"
	"errant/play/table"
	"errant/rules"
)

// writesUntilFailure counts down with each row that is written. The write that
// brings it to zero fails. While failAllWrites is set, they all do.
var (
	writesUntilFailure atomic.Int64
	failAllWrites      atomic.Bool
)

func init() {
	sqlite.MustRegisterScalarFunction("write_fails", 0, func(*sqlite.FunctionContext, []driver.Value) (driver.Value, error) {
		return writesUntilFailure.Add(-1) == 0 || failAllWrites.Load(), nil
	})
}

// failures holds the ways in which a write can go wrong, as the bodies of triggers.
var failures = map[string]string{
	"the statement fails":       "SELECT RAISE(ABORT, 'injected')",
	"the transaction is undone": "SELECT RAISE(ROLLBACK, 'injected')",
	"the commit fails":          "INSERT INTO broken_references VALUES (-1)",
}

func tablesOf(t *testing.T, c testClub) []string {
	names, err := queryAll(c.db.reader, scanValue[string], "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
	must(t, err)
	return names
}

// injectFailures makes every write of a row in any table consult write_fails.
func injectFailures(t *testing.T, c testClub, failure string) {
	statements := []string{"CREATE TABLE broken_references (room_id REFERENCES rooms DEFERRABLE INITIALLY DEFERRED)"}
	for _, name := range tablesOf(t, c) {
		for _, event := range []string{"INSERT", "UPDATE", "DELETE"} {
			statements = append(statements,
				fmt.Sprintf("CREATE TRIGGER fail_%s_%s BEFORE %[2]s ON %[1]s WHEN write_fails() BEGIN %[3]s; END", name, event, failure))
		}
	}
	must(t, c.db.write(func(tx *querier) error { return tx.exec(strings.Join(statements, ";")) }))
	t.Cleanup(func() {
		writesUntilFailure.Store(0)
		failAllWrites.Store(false)
	})
}

// dump returns the news so far and every row of the database as text.
func dump(t *testing.T, c testClub) string {
	var text strings.Builder
	fmt.Fprintln(&text, c.news.texts())
	for _, name := range tablesOf(t, c) {
		must(t, c.db.reader.forEach(func(rows *sql.Rows) error {
			columns, _ := rows.Columns()
			values := make([]any, len(columns))
			pointers := make([]any, len(columns))
			for i := range values {
				pointers[i] = &values[i]
			}
			err := rows.Scan(pointers...)
			fmt.Fprintln(&text, name, values)
			return err
		}, "SELECT * FROM "+name))
	}
	return text.String()
}

// describeSeats returns all that some visitors' screens are drawn from.
func describeSeats(visits []*Visit) string {
	var text strings.Builder
	for _, visit := range visits {
		status := visit.Status()
		s := status.seat.State()
		fmt.Fprintln(&text, status.Summary, s.Token, s.Round, s.Players, s.ToAct, s.Clocks, s.Offer, s.Notice, s.Warning,
			s.Aborted, s.Ratings, s.Muted, s.Messages(), s.View.Seat(), s.View.FEN(), s.View.Phase(), s.View.Log(), s.View.Outcome())
	}
	return text.String()
}

// TestEachWriteFailsInTurn runs every kind of command with its first write failing,
// then its second, and so on, until it makes no more writes and succeeds.
func TestEachWriteFailsInTurn(t *testing.T) {
	for name, failure := range failures {
		for _, onScreen := range []bool{false, true} {
			t.Run(fmt.Sprint(name, ", on screen ", onScreen), func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) { failGameCommands(newFailingClub(t, failure), onScreen) })
			})
		}
		t.Run(name+", members", func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) { failMemberCommands(newFailingClub(t, failure)) })
		})
		t.Run(name+", tournaments", func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) { failTournamentCommands(newFailingClub(t, failure)) })
		})
	}
}

// A failingClub can make any write fail. Its members are a, b, c and d.
type failingClub struct {
	testClub
	t *testing.T
	// screens must not change when a command fails.
	screens []*Visit
}

func newFailingClub(t *testing.T, failure string) *failingClub {
	c := &failingClub{testClub: open(t, t.TempDir(), hourly()), t: t}
	injectFailures(t, c.testClub, failure)
	for _, name := range []string{"a", "b", "c", "d"} {
		c.guest(name)
	}
	return c
}

// try runs a command until it succeeds, with each of its writes failing in turn.
func (c *failingClub) try(name string, command func() error) {
	t := c.t
	t.Helper()
	synctest.Wait()
	before := dump(t, c.testClub) + describeSeats(c.screens)
	for failing := int64(1); ; failing++ {
		writesUntilFailure.Store(failing)
		err := command()
		failed := writesUntilFailure.Swap(0) <= 0
		after := dump(t, c.testClub) + describeSeats(c.screens)
		switch {
		case !failed && (err != nil || failing == 1 || after == before):
			t.Fatalf("%s made %d writes, and gave %v", name, failing-1, err)
		case !failed:
			return
		case !errors.Is(err, table.ErrNotSaved):
			t.Fatalf("%s gave %v although write %d failed", name, err, failing)
		case after != before:
			t.Fatalf("%s left a trace although write %d failed:\n%s\nbecame\n%s", name, failing, before, after)
		}
	}
}

func failMemberCommands(c *failingClub) {
	second, secondLine := newKey(c.t, "second")
	logIn := func(name string) func() error {
		return func() error {
			_, err := c.Enter(name, second, loopback)
			return err
		}
	}
	a := c.guest("a")
	c.try("a first login", logIn("a"))
	c.try("key add", func() error {
		_, err := a.AddKey(secondLine)
		return err
	})
	c.try("confirming a key", logIn("a"))
	c.try("key remove", func() error { return a.RemoveKey(keyOf(second).fingerprint()) })
	c.try("name", func() error { return a.Rename("ann") })

	var code string
	challenge := func() error {
		game, err := a.Challenge(against("b"))
		code = game.Code.String()
		return err
	}
	c.try("challenge", challenge)
	c.try("decline", func() error { return c.guest("b").Decline(code) })
	must(c.t, challenge())
	c.try("accept", func() error {
		_, err := c.guest("b").Accept(code)
		return err
	})
}

func failTournamentCommands(c *failingClub) {
	t := c.t
	organiser := c.caller("a")
	var code string
	c.try("tournament new", func() error {
		created, err := organiser.CreateTournament(liveKnightmate)
		code = created.String()
		return err
	})
	for _, name := range []string{"a", "b", "c", "d"} {
		c.try("tournament join", func() error { return c.caller(name).JoinTournament(code) })
	}
	c.try("leaving before the start", func() error { return c.caller("d").LeaveTournament(code) })
	must(t, c.caller("d").JoinTournament(code))
	c.try("tournament start", func() error { return organiser.StartTournament(code) })
	sit := func(names ...string) {
		for _, name := range names {
			c.screens = append(c.screens, sitDown(t, c.testClub, name))
		}
	}

	sit("a", "b", "c", "d")
	sendBetween(t, c.testClub, "a", "d", "a e4", "d e5", "d resign")
	c.try("the last result of a round", func() error { return trySend(t, c.testClub, codeBetween(t, c.testClub, "b", "c"), "c resign") })
	sit("a", "b", "c", "d")
	sendBetween(t, c.testClub, "d", "c", "d e4", "c e5")
	c.try("tournament leave", func() error { return c.caller("d").LeaveTournament(code) })
	c.try("tournament remove", func() error { return organiser.RemoveFromTournament(code, "b") })
	sit("c")
	c.try("tournament cancel", func() error { return organiser.CancelTournament(code) })
}

func failGameCommands(c *failingClub, onScreen bool) {
	t := c.t
	var code string
	challenge := func() error {
		game, err := c.caller("a").Challenge(matchup.Choices{Variant: rules.Ghostrider, Opponent: matchup.Friend, Days: 3})
		code = game.Code.String()
		return err
	}
	c.try("new", challenge)
	c.try("withdraw", func() error {
		visit, err := c.caller("a").Return(code)
		must(t, err)
		defer visit.Leave()
		return visit.Withdraw()
	})
	must(t, challenge())
	c.try("accept", func() error {
		_, err := c.caller("b").Accept(code)
		return err
	})
	if onScreen {
		for _, name := range []string{"a", "b", "spectator"} {
			visit, err := c.guest(name).Join(code)
			must(t, err)
			c.screens = append(c.screens, visit)
		}
	}
	for _, line := range []string{
		"b abort", "a rematch", "b accept", // Now b has White.
		"b e4", "a Gc6", "b a3", "a Ge5", "b h3", "a Gg4", "b Qh5", "a allow", "a say hello", "b mute", "b unmute",
		"b undo", "a decline", "a a6", "a undo", "b accept", "a a5", "a draw", "b accept", "a rematch", "b rematch",
		"a f3", "b e5", "a resign",
	} {
		time.Sleep(time.Second)
		c.try(line, func() error { return trySend(t, c.testClub, code, line) })
	}
	c.guest("key of a")
	c.try("a certificate's games move to its key", func() error { return c.guest("key of a").AdoptCertificate([]byte("a")) })

	// These are the ratings after a draw and a loss, by Glickman's formulas.
	rows := ratingsOf(t, c.restart(t).guest("key of a"))[0].Rows
	if rows[0].Rating != "1629 ±247" || rows[1].Rating != "1371 ±247" || !rows[1].Own {
		t.Errorf("the ratings are %+v", rows)
	}
}

func TestDeadlinesWaitWhileNothingCanBeSaved(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := open(t, t.TempDir(), hourly())
		code := correspond(t, c, matchup.Choices{Variant: rules.Knightmate, Days: 1})
		injectFailures(t, c, failures["the transaction is undone"])
		time.Sleep(20*time.Hour + time.Second)
		failAllWrites.Store(true)
		time.Sleep(2 * day)
		failAllWrites.Store(false)
		wantState(t, c, "a", "your move, 4h 0m left")
		send(t, c, code, "a e4")
	})
}

func TestAForfeitWaitsWhileNothingCanBeSaved(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newFailingClub(t, failures["the commit fails"])
		code := startTournament(t, c.testClub, liveKnightmate, "a", "b", "c")
		c.screens = append(c.screens, sitDown(t, c.testClub, "b"))
		before := dump(t, c.testClub) + describeSeats(c.screens)
		failAllWrites.Store(true)
		time.Sleep(3*c.limits.Grace + time.Second)
		failAllWrites.Store(false)
		if after := dump(t, c.testClub) + describeSeats(c.screens); after != before {
			t.Errorf("%s\nbecame\n%s", before, after)
		}
		time.Sleep(c.limits.Grace)
		wantRound(t, c.testClub, code, 1, "b v c +/-")
	})
}
