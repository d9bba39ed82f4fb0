package club

import (
	"encoding/base64"
	"errors"
	"fmt"
	"log/slog"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"errant/play/matchup"
	"errant/rules"
	"errant/saves"
)

// The credentials of the players in testdata/v1.
const (
	sampleCode   = "MA5Y-Z3CQ"
	sampleKey    = "AAAAC3NzaC1lZDI1NTE5AAAAIE1GYu6D1PoWvhuRa+S78awK9CpXwjObwAbGmcUDy8UU"
	sampleRejoin = "WR1G-DBKJ-2Y3C-ZMAR"
)

var (
	loopback   = OriginOf(netip.MustParseAddr("127.0.0.1"))
	elsewhere  = OriginOf(netip.MustParseAddr("192.0.2.1"))
	knightmate = matchup.Choices{Variant: rules.Knightmate, Opponent: matchup.Friend}
)

func open(t *testing.T, dir string, limits Limits) *Hall {
	t.Helper()
	h, err := Open(dir, limits, slog.New(slog.DiscardHandler))
	must(t, err)
	t.Cleanup(h.Close)
	return h
}

func sampleFolder(t *testing.T) string {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("testdata/v1")))
	return dir
}

func (h *Hall) guest(name string) *Guest { return h.Enter(name, []byte(name), loopback) }

func create(t *testing.T, g *Guest) (*Visit, string) {
	t.Helper()
	visit, err := g.Create(knightmate)
	must(t, err)
	return visit, visit.Status().Code.String()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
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

func TestVersion1StillOpens(t *testing.T) {
	h := open(t, sampleFolder(t), DefaultLimits())
	key, err := base64.StdEncoding.DecodeString(sampleKey)
	must(t, err)
	for _, c := range []struct {
		key  []byte
		code string
		want rules.Seat // in the rematch, which is under way
	}{
		{key, sampleCode, rules.BlackSeat},
		{nil, sampleRejoin, rules.WhiteSeat},
		{nil, sampleCode, rules.Public},
		{[]byte("another key"), sampleCode, rules.Public},
	} {
		visit, err := h.Enter("alice", c.key, loopback).Join(c.code)
		must(t, err)
		if state := visit.Status().seat.State(); state.View.Seat() != c.want || state.Round != 1 || state.View.Variant() != rules.Ghostrider {
			t.Errorf("%s led to seat %v in round %d, want seat %v", c.code, state.View.Seat(), state.Round, c.want)
		}
	}
	var pgn strings.Builder
	must(t, h.guest("x").WritePGN(&pgn, sampleCode))
	if !strings.Contains(pgn.String(), "5. Qxf7+ Kxf7 1/2-1/2") {
		t.Errorf("PGN:\n%s", &pgn)
	}
}

func TestUnreadableFilesAreLeftAlone(t *testing.T) {
	for name, c := range map[string]struct {
		pattern, content string
		want             error
	}{
		"newer room":   {"rooms/*.json", `{"format": 3, "code": "MA5YZ3CQ", "places": 7}`, errWrongCode},
		"damaged room": {"rooms/*.json", `{"format": 1, "co`, errWrongCode},
		"damaged game": {"games/*-2.pgn", "1. e5", errUnreadable},
	} {
		t.Run(name, func(t *testing.T) {
			dir := sampleFolder(t)
			paths, _ := filepath.Glob(filepath.Join(dir, c.pattern))
			must(t, os.WriteFile(paths[0], []byte(c.content), 0o600))
			h := open(t, dir, DefaultLimits())
			wantError(t, c.want)(h.guest("a").Join(sampleCode))
			create(t, h.guest("a"))
			h.Close()
			if kept, _ := os.ReadFile(paths[0]); string(kept) != c.content {
				t.Errorf("the file became %q", kept)
			}
		})
	}
	if _, err := decodeTicket([]byte(`{"format": 3}`)); !errors.Is(err, saves.ErrNewerFormat) {
		t.Errorf("error = %v", err)
	}
}

func TestOneOfManyGetsTheSeat(t *testing.T) {
	h := open(t, t.TempDir(), DefaultLimits())
	_, code := create(t, h.guest("creator"))
	var seated atomic.Int32
	var guests sync.WaitGroup
	for i := range 16 {
		guests.Go(func() {
			visit, err := h.guest(fmt.Sprint(i)).Join(code)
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
	h := open(t, t.TempDir(), DefaultLimits())
	_, err := h.guest("creator").Create(matchup.Choices{Variant: rules.Peaceful, Opponent: matchup.Anyone})
	must(t, err)
	quick, slow := h.guest("quick"), h.guest("slow")
	challenge := slow.Listing().Challenges[0]
	wantError(t, nil)(quick.Choose(quick.Listing().Challenges[0]))
	wantError(t, errGone)(slow.Choose(challenge))
}

func TestWrongCodesAreRateLimited(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := open(t, t.TempDir(), DefaultLimits())
		owner := h.guest("owner")
		_, code := create(t, owner)
		for range freeGuesses { // each on a new connection
			wantError(t, errWrongCode)(h.guest("guesser").Join("0000-0000"))
		}
		wantError(t, errTooManyWrong)(h.guest("guesser").Join(code))
		wantError(t, nil)(owner.Join(code))
		wantError(t, errWrongCode)(h.Enter("other", nil, elsewhere).Join("0000-0000-0000-0000"))
		time.Sleep(guessInterval)
		wantError(t, nil)(h.guest("guesser").Join(code))
	})
}

func TestGameLimits(t *testing.T) {
	limits := DefaultLimits()
	limits.Games, limits.GamesPerPlayer, limits.GamesPerAddress = 4, 1, 1
	h := open(t, t.TempDir(), limits)

	first, _ := create(t, h.guest("a"))
	_, code := create(t, h.guest("b"))
	wantError(t, errTooManyGames)(h.guest("a").Create(knightmate))
	wantError(t, errTooManyGames)(h.guest("a").Join(code))
	create(t, h.Enter("c", nil, elsewhere))
	wantError(t, errTooManyGames)(h.Enter("d", nil, elsewhere).Create(knightmate))
	create(t, h.guest("e"))
	wantError(t, errFull)(h.guest("f").Create(knightmate))
	must(t, first.Withdraw())
	create(t, h.guest("f"))
}

func TestExpiry(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limits := DefaultLimits()
		limits.Games = 3
		h := open(t, t.TempDir(), limits)
		room := func(start, finish bool) Code {
			white, black := h.guest("white"), h.guest("black")
			visit, code := create(t, white)
			if start {
				wantError(t, nil)(black.Join(code))
			}
			if finish {
				must(t, visit.Status().seat.Resign())
			}
			white.Leave()
			black.Leave()
			return visit.room.Code
		}
		waiting, adjourned, finished := room(false, false), room(true, false), room(true, true)
		after := func(d time.Duration, want ...bool) {
			t.Helper()
			time.Sleep(d)
			create(t, h.guest("passer-by"))
			for i, code := range []Code{waiting, adjourned, finished} {
				if kept := h.rooms[code] != nil; kept != want[i] {
					t.Errorf("room %d kept = %v", i, kept)
				}
			}
		}
		after(2*day, false, true, true)
		after(100*day, false, true, false)
		after(0, false, false, false) // the hall is now full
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
		if same := OriginOf(netip.MustParseAddr(c.a)) == OriginOf(netip.MustParseAddr(c.b)); same != c.same {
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
	f.Add(sampleRejoin)
	f.Add("AB/../CD")
	f.Fuzz(func(t *testing.T, text string) {
		code, err := parseCode(text)
		if err != nil {
			return
		}
		foreign := strings.ContainsFunc(string(code), func(r rune) bool { return !strings.ContainsRune(alphabet, r) })
		if again, _ := parseCode(code.String()); again != code || foreign {
			t.Errorf("%q gave %q, and then %q", text, code, again)
		}
	})
}

func FuzzDecodeTicket(f *testing.F) {
	f.Add([]byte(`{"format":1,"variant":"peaceful","clock":"5+3","code":"MA5YZ3CQ","places":[{"name":"a","holder":"key:0"},{"level":3}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		ticket, err := decodeTicket(data)
		if err != nil {
			return
		}
		data, err = encodeTicket(ticket)
		must(t, err)
		again, err := decodeTicket(data)
		if again.LastUsed = ticket.LastUsed; err != nil || again != ticket {
			t.Errorf("%+v became %+v, %v", ticket, again, err)
		}
	})
}
