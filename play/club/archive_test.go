package club

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"errant/play/matchup"
	"errant/rules"
)

func archiveOf(t *testing.T, g *Guest, name string) (games []string) {
	t.Helper()
	page, err := g.Archive(name, Newest)
	must(t, err)
	for _, game := range page {
		games = append(games, fmt.Sprint(game.Number, game.Names, game.Result))
	}
	return games
}

func TestTheArchiveHasOnlyFinishedPublicGames(t *testing.T) {
	c := open(t, t.TempDir(), DefaultLimits())
	ghostrider := matchup.Choices{Variant: rules.Ghostrider}
	send(t, c, correspond(t, c, matchup.Choices{Variant: rules.Ghostrider, Private: true}), "a Gf3", "b resign")
	send(t, c, correspond(t, c, ghostrider), "a Gf3", "b abort")
	send(t, c, correspond(t, c, ghostrider), "a Gc3", "b resign", "a rematch", "b accept", "b e4", "a resign", "a rematch", "b accept", "a Gf3")

	stranger := c.guest("c")
	want := []string{"2 [b a] 1-0", "1 [a b] 1-0"}
	for name, want := range map[string][]string{"": want, "A": want, "c": nil} {
		if got := archiveOf(t, stranger, name); !slices.Equal(got, want) {
			t.Errorf("the archive of %q is %q", name, got)
		}
	}
	var pgn strings.Builder
	must(t, stranger.WriteArchive(&pgn, "b"))
	if strings.Count(pgn.String(), "[Result") != 2 || !strings.Contains(pgn.String(), "Gc3") || strings.Contains(pgn.String(), "f3") {
		t.Error(pgn.String())
	}
	_, err := stranger.Replay(3)
	wantRefusal(t, err, "no game with that number")
	wantRefusal(t, stranger.WriteArchive(io.Discard, "nobody"), "no member")
}

// fillArchive copies a finished game until there are so many, between 1,000 members
// p0, p1 and so on. The member a has White in every other game.
func fillArchive(t testing.TB, c testClub, games int) {
	a, b := c.caller("a"), c.caller("b")
	visit, err := a.Create(knightmate)
	must(t, err)
	_, err = b.Accept(visit.Status().Code.String())
	must(t, err)
	must(t, visit.Status().seat.Resign())
	visit.Leave()
	members := make([]member, min(1000, games))
	must(t, c.db.write(func(tx *querier) error {
		for i := range members {
			members[i] = member{id: playerID(keyOf(fmt.Append(nil, i))), name: fmt.Sprint("p", i)}
			must(t, storeName(tx, members[i]))
		}
		pgn, err := queryValue[string](tx, "SELECT pgn FROM games WHERE result <> 0")
		must(t, err)
		pgn += strings.Repeat(" ", 1500) // to the size of a game of 40 moves with its clocks
		for i := range games - 1 {
			white := []member{{id: a.playerID(), name: "a"}, members[i%len(members)]}[i%2]
			black := members[(i+2)%len(members)]
			r := &room{code: Code(fmt.Sprint(i)), Terms: Terms{Variant: rules.Knightmate}, state: stateFinished, changedAt: time.Now()}
			r.seats = [2]seat{{player: white.id, name: white.name}, {player: black.id, name: black.name}}
			must(t, insertRoom(tx, r, ""))
			must(t, storeGame(tx, r.id, storedGame{result: rules.Draw, pgn: pgn}))
			must(t, archiveGames(tx, "games.room_id = ?", r.id))
		}
		return nil
	}))
}

func TestTheArchiveIsReadPageByPage(t *testing.T) {
	c := open(t, t.TempDir(), DefaultLimits())
	fillArchive(t, c, 2*ArchivePage+21)
	for name, want := range map[string]int{"": 2*ArchivePage + 21, "a": ArchivePage + 11} {
		var pgn strings.Builder
		must(t, c.caller("b").WriteArchive(&pgn, name))
		if got := strings.Count(pgn.String(), "[Result"); got != want {
			t.Errorf("the archive of %q has %d games, want %d", name, got, want)
		}
	}
}

func BenchmarkWith100000FinishedGames(b *testing.B) {
	const games = 100_000
	c := open(b, b.TempDir(), DefaultLimits())
	fillArchive(b, c, games)
	largest := slowKnightmate
	largest.Double = true
	code := startTournament(b, c, largest, strings.Split("abcdefghijklmnop", "")...)
	must(b, c.db.write(func(tx *querier) error { return tx.exec("UPDATE pairings SET result = 1 + id % 3") }))
	g := c.caller("b")

	page := func(name string, below int64) func(*testing.B) {
		return func(b *testing.B) {
			for b.Loop() {
				if page, err := g.Archive(name, below); len(page) != ArchivePage {
					b.Fatalf("%d games, %v", len(page), err)
				}
			}
		}
	}
	b.Run("first page", page("", Newest))
	b.Run("last page", page("", ArchivePage+1))
	b.Run("a member with 50000 games", page("a", games/2))
	b.Run("a member with 200 games", page("p7", Newest))
	b.Run("crosstable of 240 games", func(b *testing.B) {
		for b.Loop() {
			tournament, err := g.Tournament(code)
			if lines := tournament.Crosstable.Lines(80); len(lines) != 17 {
				b.Fatalf("%q, %v", lines, err)
			}
		}
	})
}

func TestPlayersSeeHowManyAreWatching(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := open(t, t.TempDir(), DefaultLimits())
		players, code := startGame(t, c, "a", "b")
		wantWatchers := func(want int) {
			t.Helper()
			synctest.Wait()
			if got := players[0].Status().seat.State().Watchers; got != want {
				t.Errorf("%d are watching, want %d", got, want)
			}
		}
		watchers := []*Guest{c.guest("c"), c.guest("d"), c.caller("e")}
		for _, g := range watchers {
			wantError(t, nil)(g.Watch(code))
		}
		wantWatchers(2)
		watchers[0].Leave()
		wantWatchers(1)
	})
}
