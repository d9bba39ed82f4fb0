package club

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"errant/play/matchup"
	"errant/rules"
)

var (
	loopback   = OriginOf(netip.MustParseAddr("127.0.0.1"))
	elsewhere  = OriginOf(netip.MustParseAddr("192.0.2.1"))
	knightmate = matchup.Choices{Variant: rules.Knightmate, Opponent: matchup.Friend}
)

// A testClub is a club that knows its folder.
type testClub struct {
	*Club
	dir  string
	news *newsLog
}

// A newsLog collects a club's news.
type newsLog struct {
	mu   sync.Mutex
	list []News
}

func (l *newsLog) add(news News) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.list = append(l.list, news)
}

// texts returns the sentence of each piece of news so far.
func (l *newsLog) texts() []string {
	l.mu.Lock()
	defer l.mu.Unlock()
	var texts []string
	for _, news := range l.list {
		texts = append(texts, news.Text)
	}
	return texts
}

func open(t testing.TB, dir string, limits Limits) testClub {
	t.Helper()
	news := &newsLog{}
	c, err := Open(dir, limits, slog.New(slog.DiscardHandler), news.add)
	must(t, err)
	t.Cleanup(c.Close)
	return testClub{Club: c, dir: dir, news: news}
}

// restart closes a club and opens its folder again.
func (c testClub) restart(t *testing.T) testClub {
	c.Close()
	return open(t, c.dir, c.limits)
}

func gamesOf(t *testing.T, g *Guest) []Summary {
	t.Helper()
	games, err := g.Games()
	must(t, err)
	return games
}

func listingOf(t *testing.T, g *Guest) Listing {
	t.Helper()
	listing, err := g.Listing()
	must(t, err)
	return listing
}

func ratingsOf(t *testing.T, g *Guest) []Ranking {
	t.Helper()
	rankings, err := g.Ratings()
	must(t, err)
	return rankings
}

// enter is Enter for a test in which that cannot fail.
func (c *Club) enter(name string, key []byte, origin Origin) *Guest {
	g, err := c.Enter(name, key, origin)
	if err != nil {
		panic(err)
	}
	return g
}

func (c *Club) guest(name string) *Guest { return c.enter(name, []byte(name), loopback) }

func create(t *testing.T, g *Guest) (*Visit, string) {
	t.Helper()
	visit, err := g.Create(knightmate)
	must(t, err)
	return visit, visit.Status().Code.String()
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// wantRefusal checks that a request was refused in some words.
func wantRefusal(t *testing.T, err error, words string) {
	t.Helper()
	if !isRefusal(err) || !strings.Contains(err.Error(), words) {
		t.Errorf("error = %v, want a refusal with %q", err, words)
	}
}

func wantError(t *testing.T, want error) func(*Visit, error) {
	return func(_ *Visit, err error) {
		t.Helper()
		if !errors.Is(err, want) {
			t.Errorf("error = %v, want %v", err, want)
		}
	}
}

func TestOneOfManyGetsTheSeat(t *testing.T) {
	c := open(t, t.TempDir(), DefaultLimits())
	_, code := create(t, c.guest("creator"))
	var seated atomic.Int32
	var guests sync.WaitGroup
	for i := range 16 {
		guests.Go(func() {
			visit, err := c.guest(fmt.Sprint(i)).Join(code)
			if err != nil {
				t.Error(err)
			} else if _, playing := visit.Status().seat.State().Color(); playing {
				seated.Add(1)
			}
		})
	}
	guests.Wait()
	if seated.Load() != 1 {
		t.Errorf("%d guests were seated", seated.Load())
	}
}

func TestChallengeTakenMeanwhile(t *testing.T) {
	c := open(t, t.TempDir(), DefaultLimits())
	_, err := c.guest("creator").Create(matchup.Choices{Variant: rules.Peaceful, Opponent: matchup.Anyone})
	must(t, err)
	quick, slow := c.guest("quick"), c.guest("slow")
	challenge := listingOf(t, slow).Challenges[0]
	wantError(t, nil)(quick.Choose(listingOf(t, quick).Challenges[0]))
	wantError(t, errGone)(slow.Choose(challenge))
}

func TestWrongCodesAreRateLimited(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := open(t, t.TempDir(), DefaultLimits())
		owner := c.guest("owner")
		_, code := create(t, owner)
		for range freeGuesses { // each on a new connection
			wantError(t, errWrongCode)(c.guest("guesser").Join("0000-0000"))
		}
		wantError(t, errTooManyGuesses)(c.guest("guesser").Join(code))
		wantError(t, nil)(owner.Join(code))
		wantError(t, errWrongCode)(c.enter("other", nil, elsewhere).Join("0000-0000-0000-0000"))
		time.Sleep(guessInterval)
		wantError(t, nil)(c.guest("guesser").Join(code))
	})
}

func TestWrongCodesOfOneKeyLockOutNobodyElse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := open(t, t.TempDir(), DefaultLimits())
		code := correspond(t, c, knightmate)
		guess := func(g *Guest) (answered int) {
			for range 2 * freeGuesses {
				if _, err := g.Watch("0000-0000"); errors.Is(err, errWrongCode) {
					answered++
				}
			}
			return answered
		}
		authorized := func(name string) *Guest {
			g := c.guest(name)
			g.Authorized = true
			return g
		}
		for _, guesser := range []*Guest{c.guest("a"), authorized("listed")} {
			if answered := guess(guesser); answered != freeGuesses {
				t.Errorf("%s had %d guesses", guesser.name, answered)
			}
			for _, other := range []*Guest{c.guest("b"), authorized("also listed"), c.guest("new")} {
				wantError(t, nil)(other.Watch(code))
			}
		}

		// Neither new keys nor keys that first create a game get unlimited guesses.
		var byNewKeys, byKnownKeys int
		for i := range 20 {
			g := c.guest(fmt.Sprint("key ", i))
			byNewKeys += guess(g)
			create(t, g)
			byKnownKeys += guess(g)
		}
		if byNewKeys != freeGuesses || byKnownKeys != sharedFreeGuesses-freeGuesses {
			t.Errorf("new keys had %d guesses, and known keys %d", byNewKeys, byKnownKeys)
		}
		wantError(t, nil)(authorized("also listed").Watch(code))
	})
}

func TestGameLimits(t *testing.T) {
	limits := DefaultLimits()
	limits.Games, limits.GamesPerPlayer, limits.GamesPerAddress = 4, 1, 1
	c := open(t, t.TempDir(), limits)

	first, _ := create(t, c.guest("a"))
	_, code := create(t, c.guest("b"))
	wantError(t, errTooManyGames)(c.guest("a").Create(knightmate))
	wantError(t, errTooManyGames)(c.guest("a").Join(code))
	create(t, c.enter("c", nil, elsewhere))
	wantError(t, errTooManyGames)(c.enter("d", nil, elsewhere).Create(knightmate))
	create(t, c.guest("e"))
	wantError(t, errFull)(c.guest("f").Create(knightmate))
	must(t, first.Withdraw())
	create(t, c.guest("f"))
}

func TestIdleRooms(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limits := hourly()
		limits.Games = 2
		c := open(t, t.TempDir(), limits)
		finished := correspond(t, c, knightmate)
		send(t, c, finished, "a e4", "b resign")
		adjourned := correspond(t, c, knightmate)
		send(t, c, adjourned, "a e4")
		_, err := c.caller("a").Challenge(knightmate)
		must(t, err)
		wantStates := func(want ...string) {
			t.Helper()
			var got []string
			for _, game := range gamesOf(t, c.guest("a")) {
				got = append(got, game.State())
			}
			slices.Sort(got)
			if !slices.Equal(got, want) {
				t.Errorf("the games are %q, want %q", got, want)
			}
		}
		wantStates("not yet accepted", "their turn", "you won")
		time.Sleep(35 * day)
		wantStates("their turn", "you won")
		must(t, c.guest("b").WritePGN(io.Discard, finished))

		create(t, c.guest("newcomer"))
		wantStates("their turn", "you won")
		create(t, c.guest("one too many"))
		wantStates("aborted", "you won")
	})
}

func TestOrigins(t *testing.T) {
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{"2001:db8::1", "2001:db8::ffff:2", true},
		{"2001:db8::1", "2001:db8:0:1::1", false},
		{"192.0.2.1", "::ffff:192.0.2.1", true},
		{"192.0.2.1", "192.0.2.2", false},
	} {
		same := OriginOf(netip.MustParseAddr(c.a)) == OriginOf(netip.MustParseAddr(c.b))
		if same != c.same {
			t.Errorf("%s and %s: same origin = %v", c.a, c.b, same)
		}
	}
}

func TestCodesAreReadAsPeopleTypeThem(t *testing.T) {
	for _, text := range []string{"K01M-2XWD", "k01m2xwd", " KOlM 2XWD\n", "koim-2xwd"} {
		if code, err := parseCode(text); code.String() != "K01M-2XWD" {
			t.Errorf("%q gave %q, %v", text, code, err)
		}
	}
}

func FuzzParseCode(f *testing.F) {
	f.Add(version1Rejoin)
	f.Add("AB/../CD")
	f.Fuzz(func(t *testing.T, text string) {
		code, err := parseCode(text)
		if err != nil {
			return
		}
		foreign := strings.ContainsFunc(string(code), func(r rune) bool { return !strings.ContainsRune(codeAlphabet, r) })
		if again, _ := parseCode(code.String()); again != code || foreign {
			t.Errorf("%q gave %q, and then %q", text, code, again)
		}
	})
}
