package club

import (
	"crypto/ed25519"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
	"unicode/utf8"

	"golang.org/x/crypto/ssh"

	"errant/play/matchup"
	"errant/rules"
	"errant/rules/text"
)

// newKey returns a public key as a login proves it, and as its file has it.
func newKey(t *testing.T, seed string) (proved []byte, line string) {
	sum := sha256.Sum256([]byte(seed))
	key, err := ssh.NewPublicKey(ed25519.NewKeyFromSeed(sum[:]).Public())
	must(t, err)
	return key.Marshal(), string(ssh.MarshalAuthorizedKey(key))
}

func against(name string) matchup.Choices {
	return matchup.Choices{Variant: rules.Knightmate, Opponent: matchup.Friend, Days: 3, Guest: name}
}

func wantName(t *testing.T, g *Guest, want string) {
	t.Helper()
	if g.Name() != want {
		t.Errorf("the guest is %+q, want %+q", g.Name(), want)
	}
}

func TestANameBelongsToItsFirstKey(t *testing.T) {
	c := open(t, t.TempDir(), DefaultLimits())
	wantName(t, c.enter("Ann", []byte("1"), loopback), "Ann")
	c = c.restart(t)
	second := c.enter("ANN", []byte("2"), loopback)
	wantName(t, second, "ANN-2")
	if !strings.Contains(second.Welcome, "you are ANN-2") {
		t.Errorf("the welcome is %q", second.Welcome)
	}
	wantName(t, c.enter("ann", []byte("3"), loopback), "ann-3")
	wantName(t, c.enter("root", []byte("1"), loopback), "Ann")
	wantName(t, c.enter("ann", nil, loopback), "ann (no key)")
	wantName(t, c.enter("ann (no key)", []byte("4"), loopback), "ann (no key).")
	wantName(t, c.enter("\u3164\u200d", []byte("5"), loopback), defaultName)
	wantName(t, c.enter("a\u2800\u2800\u3164\u2800z", []byte("6"), loopback), "a z")
}

func TestLookAlikesCannotImpersonate(t *testing.T) {
	c := open(t, t.TempDir(), DefaultLimits())
	for name, imitations := range map[string][]string{
		"alice": {
			"\u0430lice", "aIice", "a1ice", "ALICE", "ａｌｉｃｅ", "𝐚𝐥𝐢𝐜𝐞", "ali\u200dce", "al\u200bice", "alice\ufe0f", "alice\u3164",
			"alice\u2800", "ali\u0307ce", "al\u0131ce", "a lice", "\u202ealice", "alice\U000e0041", "\u0391LICE", "al\u034fice",
		},
		"BOB":     {"\u0412\u041e\u0412", "B0B", "b\u03bfb"},
		"tim":     {"tirn", "\u0422IM"},
		"Ann Lee": {"Ann_Lee", "Ann\u00a0Lee"},
		"Ольга":   {"ОЛЬГА", "Oльгa"},
		"José":    {"Jose\u0301"},
		"Straße":  {"STRASSE"},
	} {
		wantName(t, c.guest(name), name)
		for _, imitation := range imitations {
			if got := c.guest(imitation).Name(); !strings.Contains(got, "-") {
				t.Errorf("%+q passes for %s as %+q", imitation, name, got)
			}
			if got := c.enter(imitation, nil, loopback).Name(); !strings.HasSuffix(got, withoutKey) {
				t.Errorf("without a key, %+q passes for %s as %+q", imitation, name, got)
			}
			if err := c.guest("renamer").Rename(imitation); !isRefusal(err) {
				t.Errorf("taking the name %+q gave %v", imitation, err)
			}
		}
	}
	for _, distinct := range []string{"ali", "all", "Иван", "李明", "李朋", "किरण", "करण"} {
		wantName(t, c.guest(distinct), distinct)
	}
}

func FuzzNames(f *testing.F) {
	f.Add("a\u200d\x1b[2J (no key)")
	f.Add(strings.Repeat("ﷺ", 50))
	f.Fuzz(func(t *testing.T, typed string) {
		name := cleanName(typed)
		if text.Line(name) != name || !isVisible(name) || utf8.RuneCountInString(name) > text.MaxName || hasLikeEnding(name, withoutKey) {
			t.Errorf("%+q gave %+q", typed, name)
		}
	})
}

func FuzzParsePublicKey(f *testing.F) {
	f.Add("ssh-ed25519 " + version1Key + " ann@home\r\n")
	f.Fuzz(func(t *testing.T, line string) {
		if key, err := parsePublicKey(line); err == nil != playerID(key).isMember() {
			t.Errorf("%q gave %q, %v", line, key, err)
		}
	})
}

func TestEarlierNamesStayAMembers(t *testing.T) {
	c := open(t, t.TempDir(), DefaultLimits())
	g := c.guest("root")
	for _, name := range []string{"Ann", "ANN", "n3", "n4", "n5", "root"} {
		must(t, g.Rename(name))
		wantName(t, c.guest("root"), name)
	}
	wantRefusal(t, g.Rename("n6"), "5 names")
	wantRefusal(t, g.Rename("?"), "cannot be a name")
	wantRefusal(t, c.guest("other").Rename("ann"), "belongs to another")
	wantRefusal(t, c.enter("x", nil, loopback).Rename("y"), "only for members")
}

func TestASecondKey(t *testing.T) {
	c := open(t, t.TempDir(), DefaultLimits())
	correspond(t, c, knightmate)
	first := c.guest("a")
	first.OpenScreen()
	second, line := newKey(t, "second")
	_, err := first.AddKey("-----BEGIN OPENSSH PRIVATE KEY-----")
	wantRefusal(t, err, "not a public key")
	_, err = first.AddKey(line)
	must(t, err)
	wantRefusal(t, first.RemoveKey(first.key.fingerprint()), "your only key")

	// Adding a stranger's key takes nothing from them.
	wantName(t, c.enter("stranger", second, loopback), "stranger")
	confirmed := c.enter("A", second, loopback)
	wantName(t, confirmed, "a")
	wantName(t, c.enter("stranger", second, loopback), "a")
	if len(gamesOf(t, confirmed)) != 1 {
		t.Error("the second key has not the member's game")
	}
	_, err = c.guest("b").AddKey(line)
	wantRefusal(t, err, "another member's")

	wantRefusal(t, confirmed.RemoveKey("SHA256:"), "2 of your keys")
	must(t, confirmed.RemoveKey(first.key.fingerprint()[len(fingerprintPrefix):][:6]))
	select {
	case <-first.KeyRemoved():
	default:
		t.Error("the removed key's screen stays open")
	}
	c = c.restart(t)
	removed := c.guest("a")
	wantName(t, removed, "a-2")
	if len(gamesOf(t, removed)) != 0 || len(gamesOf(t, c.enter("a", second, loopback))) != 1 {
		t.Error("the game went with the removed key")
	}
}

func TestAKeyWithGamesIsNeverTakenOver(t *testing.T) {
	c := open(t, t.TempDir(), DefaultLimits())
	key, line := newKey(t, "victim")
	_, err := c.guest("root").AddKey(line)
	must(t, err)
	create(t, c.enter("victim", key, loopback))
	wantName(t, c.enter("root", key, loopback), "victim")
}

func TestNewMembersAreLimitedForEachAddress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limits := hourly()
		limits.NewMembersPerAddress = 1
		c := open(t, t.TempDir(), limits)
		c.enter("a", []byte("a"), elsewhere)
		_, err := c.Enter("b", []byte("b"), elsewhere)
		wantRefusal(t, err, "too many new keys")
		c.enter("a", []byte("a"), elsewhere)
		time.Sleep(time.Hour)
		c.enter("b", []byte("b"), elsewhere)
	})
}

func TestMembersAndProfiles(t *testing.T) {
	c := open(t, t.TempDir(), DefaultLimits())
	send(t, c, correspond(t, c, knightmate), "a e4", "b e5", "b resign")
	correspond(t, c, knightmate)
	correspond(t, c, matchup.Choices{Variant: rules.Peaceful, Private: true})
	c.guest("c").OpenScreen()
	c.enter("keyless", nil, loopback).OpenScreen()

	members, _, err := c.caller("a").Members("")
	must(t, err)
	want := "[{c true false [] 0 won, 0 drawn, 0 lost} {a false true [{knightmate 1662 ±290 1 won, 0 drawn, 0 lost}] 0 won, 0 drawn, 0 lost} " +
		"{b false false [{knightmate 1338 ±290 0 won, 0 drawn, 1 lost}] 1 won, 0 drawn, 0 lost}]"
	if got := fmt.Sprint(members); got != want {
		t.Errorf("the members are %s", got)
	}
	profile, err := c.guest("c").Profile("B")
	must(t, err)
	if len(profile.Playing) != 1 || profile.Playing[0].Private || profile.Playing[0].Code != "" {
		t.Errorf("the profile shows %+v", profile.Playing)
	}
}

func TestAChallengeToAMember(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := open(t, t.TempDir(), hourly())
		a, b := c.caller("a"), c.caller("b")
		terms := against("B")
		terms.Side = matchup.Black
		terms.Private = true
		terms.FEN = "4k3/4p3/8/8/8/8/3P4/4K3 b - - 0 7"
		game, err := a.Challenge(terms)
		must(t, err)
		code := game.Code.String()
		wantState(t, c, "b", "challenges you")
		_, err = c.caller("c").Accept(code)
		wantRefusal(t, err, "for another member")
		wantRefusal(t, a.Decline(code), "not a challenge to you")

		game, err = b.Accept(code)
		must(t, err)
		if game.Names != [2]string{"b", "a"} || !game.Unrated || game.MoveNumber != 7 || game.YourMove {
			t.Errorf("the game is %+v", game)
		}
		send(t, c, code, "a e5", "b d3", "b resign", "a rematch", "b accept", "b e5", "a d3", "b resign")
		if got := ratingsOf(t, a); len(got) != 1 || got[0].Rows[0].Score != (Score{Won: 2}) {
			t.Errorf("two unrated games gave %+v", got)
		}

		game, err = a.Challenge(against("b"))
		must(t, err)
		must(t, b.Decline(game.Code.String()))
		wantState(t, c, "a", "declined")
		wantState(t, c, "b", "you lost")
		_, err = b.Accept(game.Code.String())
		wantRefusal(t, err, "declined")
		time.Sleep(declinedChallengeLifetime + 2*time.Hour)
		wantState(t, c, "a", "you won")
	})
}

func TestChallengesThatAreRefused(t *testing.T) {
	limits := DefaultLimits()
	limits.ChallengesPerMember = 2
	limits.ChallengesPerOpponent = 1
	c := open(t, t.TempDir(), limits)
	a := c.caller("a")
	for _, name := range []string{"b", "c", "d"} {
		c.guest(name)
	}
	for _, step := range []struct{ name, fen, refusal string }{
		{"nobody", "", `no member is named "nobody"`},
		{"a", "", "yourself"},
		{"b", "8/8/8/8/8/8/8/8 w", "cannot be played"},
		{"b", "4k3/8/8/8/8/8/8/4K3 w", "already over"},
		{"b", "", ""},
		{"b", "", "that member too many"},
		{"c", "", ""},
		{"d", "", "sent too many"},
	} {
		terms := against(step.name)
		terms.FEN = step.fen
		_, err := a.Challenge(terms)
		if step.refusal == "" {
			must(t, err)
		} else {
			wantRefusal(t, err, step.refusal)
		}
	}
}

func TestPlayersWhoSharedANameKeepTheirGames(t *testing.T) {
	s := copySample(t, "v2")
	s.replace("rooms/*.json", `"b"`, `"A"`)
	s.replace("results.jsonl", `"b"`, `"A"`)
	// The second key also has a challenge of the same day, whose file's name sorts first.
	challenge := fmt.Sprintf(`{"format":2,"variant":"ghostrider","code":"0000-0001","days":3,"last_used":"2000-01-01T00:00:00Z","places":[{"name":"A","holder":%q},{}]}`,
		keyOf([]byte("b")))
	must(t, os.WriteFile(filepath.Join(s.dir, "rooms", "2000-01-01-ghostrider-0000000000.json"), []byte(challenge), 0o600))
	c, _ := s.open()
	for key, want := range map[string]string{"a": "a 1662 ±290", "b": "A-2 1338 ±290"} {
		g := c.enter("a", []byte(key), loopback)
		profile, err := g.Profile(g.Name())
		must(t, err)
		games := gamesOf(t, g)
		if got := g.Name() + " " + profile.Ratings[0].Rating; got != want || !slices.Contains(games[0].Names[:], g.Name()) {
			t.Errorf("the key %s is %s, with %+v", key, got, games)
		}
	}
}
