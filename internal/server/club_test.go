package server_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"errant/internal/server"
	"errant/internal/testkit/ptytest"
	"errant/rules"
)

func TestClubCommands(t *testing.T) {
	simulate(t, hourly, func(t *testing.T, h host) {
		h.correspond("knightmate", "e4", "e5", "resign")
		h.connect(carol, "").wait("Create a game")
		code := ""
		for _, c := range []struct {
			who           person
			command, want string
			status        int
		}{
			{person{name: "ALICE"}, "name", "so you are ALICE-2", 0},
			{person{name: "ALICE"}, "name Ann Lee", "Ann Lee\n", 0},
			{bob, "name ann_lee", "belongs to another member", 1},
			{bob, "members", "carol    here  peaceful -  knightmate -", 0},
			{bob, "members", "knightmate 1338 ±290  ghostrider -  you have 1 won, 0 drawn, 0 lost\nAnn_Lee", 0},
			{carol, "members Alice", "1  2000-01-01  knightmate  alice v bob  0-1", 0},
			{carol, "members nobody", "no member is named", 1},
			{carol, "archive bob", "1. e4 e5 0-1", 0},
			{carol, "archive --game 1", `[White "alice"]`, 0},
			{carol, "archive --game 2", "no game with that number", 1},
			{bob, "challenge knightmate", "the form is challenge NAME VARIANT", 1},
			{bob, "challenge carol knightmate --side left", "white, black or random", 1},
			{bob, "challenge carol knightmate --days 2 --clock 5+3", "not both", 1},
			{bob, "challenge carol knightmate --fen nonsense", "--fen", 1},
			{bob, "challenge carol ghostrider --side black --clock 5+3 --fen 4k3/p7/1n6/8/8/8/P6N/4K3 w", "-", 0},
			{carol, "games", "carol v bob  5+3  challenges you", 0},
			{carol, "show CODE", "5+3, set position, unrated", 0},
			{carol, "show CODE", "FEN: 4k3/p7/1g6/8/8/8/P6G/4K3 w", 0},
			{carol, "move CODE a3", "answer it with accept", 1},
			{alice, "accept CODE", "for another member", 1},
			{carol, "decline CODE", "", 0},
			{bob, "show CODE", "carol has declined", 0},
			{bob, "tournament", "after tournament comes new, list", 1},
			{bob, "tournament join", "needs a code", 1},
			{bob, "tournament show CODE", "no tournament has that code", 1},
			{bob, "tournament new peaceful --days none", "either a clock or days", 1},
			{bob, "tournament new peaceful --name " + strings.Repeat("x", 61), "at most 60", 1},
			{bob, "tournament new peaceful", "-", 0},
			{carol, "tournament list", "peaceful  3 days a turn  open, 0 players  Peaceful Knights tournament", 0},
			{carol, "tournament pgn CODE", "no result yet", 1},
			{person{name: "dave", keyless: true}, "tournament join CODE", "only for members", 1},
		} {
			got, status := h.run(c.who, strings.Replace(c.command, "CODE", code, 1))
			if status != c.status || !strings.Contains(got, c.want) {
				t.Errorf("%s: %.40s gave status %d, want %d and %q:\n%s", c.who.name, c.command, status, c.status, c.want, got)
			}
			if c.want == "-" {
				code = strings.TrimSpace(got)
			}
		}
	})
}

func TestAKeyIsAddedFromItsFileAndRemoved(t *testing.T) {
	simulate(t, hourly, func(t *testing.T, h host) {
		laptop := person{name: "alice", keyName: "laptop"}
		key := laptop.key(t).PublicKey()
		_, session := h.session(alice)
		session.Stdin = strings.NewReader("\ufeff" + strings.TrimSpace(string(ssh.MarshalAuthorizedKey(key))) + " alice@laptop\r\n")
		must(t, session.Run("key add"))
		wantIn(t, h.do(alice, "key list"), ssh.FingerprintSHA256(key)+"  not yet confirmed")
		screen := h.connect(laptop, "")
		screen.wait("This key now plays as alice.", "errant · alice")
		h.do(alice, "key remove "+ssh.FingerprintSHA256(key))
		screen.wait("no longer plays under that name")
		wantIn(t, h.do(laptop, "name"), "alice-2")
	})
}

func TestTitlesStayText(t *testing.T) {
	simulate(t, hourly, func(t *testing.T, h host) {
		const shown = `]0;x "] [Result "1-0 \'; DROP TABLE rooms`
		code := strings.TrimSpace(h.do(alice, "tournament new knightmate --name \x1b]0;x\a\u202e "+shown[5:]))
		for _, p := range []person{alice, bob, {name: "\x1b[31mcarol\u202e"}} {
			h.do(p, "tournament join "+code)
		}
		h.do(alice, "tournament start "+code)
		h.do(alice, "move "+h.do(alice, "games")[:9]+" resign")
		screen := h.connect(carol, "")
		screen.choose(tournaments)
		screen.wait(shown)
		printed := h.do(bob, "tournament show "+code) + h.do(bob, "tournament list") + h.do(bob, "members") + h.do(bob, "archive")
		wantIn(t, printed, shown, `[Event "]0;x \"] [Result \"1-0 \\'; DROP TABLE rooms"]`, "[31mcarol")
		if strings.ContainsAny(printed, "\x1b\a\u202e") || strings.Contains(screen.bytes(), "\x1b]0;x") {
			t.Errorf("a title or a name was more than text:\n%q", printed)
		}
	})
}

func TestAChallengeInTheLobby(t *testing.T) {
	simulate(t, hourly, func(t *testing.T, h host) {
		challenged := h.connect(bob, "")
		challenged.wait("Create a game")
		time.Sleep(time.Minute) // A player who has just pressed a key is not rung for.
		challenger := h.connect(alice, "")
		challenger.choose(members)
		challenger.send("/")
		challenger.wait("Find")
		challenger.line("BO")
		challenger.wait("bob · here", "Challenge bob")
		challenger.send(ptytest.Enter)
		challenger.wait("Send the challenge")
		challenger.line(ptytest.Right + strings.Repeat(ptytest.Down, 3) + ptytest.Right)
		challenger.wait("Knightmate · no clock · unrated", "bob finds the challenge")

		challenged.wait("1 of 1 waiting for you")
		wantIn(t, challenged.bytes(), "alice challenges you · errant")
		if bells := countBells(challenged); bells != 1 {
			t.Errorf("the bell rang %d times", bells)
		}
		challenged.choose(yourGames)
		challenged.wait("challenges you")
		challenged.send(ptytest.Enter)
		challenged.wait("A challenge from alice", "You play Black.")
		challenged.send(ptytest.Enter)
		play(challenger, challenged, "e4")

		watcher := h.connect(carol, "")
		watcher.choose(watchGame)
		watcher.wait("alice v bob")
		watcher.send(ptytest.Enter)
		challenger.wait("1 watching")
		watcher.drop()
		challenger.until("no watcher", func(screen string) bool { return !strings.Contains(screen, "watching") })
	})
}

var operatingSystemCommand = regexp.MustCompile("\x1b\\][^\a\x1b]*(\a|\x1b\\\\)")

// countBells leaves out those that only end a title or a notification.
func countBells(c *client) int {
	return strings.Count(operatingSystemCommand.ReplaceAllString(c.bytes(), ""), "\a")
}

func TestTheLobbyRingsForEachTurn(t *testing.T) {
	simulate(t, hourly, func(t *testing.T, h host) {
		code := h.correspond("knightmate", "e4")
		lobby := h.connect(alice, "")
		lobby.choose(members) // whichever screen is open
		for turn, moves := range [][2]string{{"e5", "d3"}, {"d6", "a3"}} {
			time.Sleep(time.Minute)
			h.do(bob, "move "+code+" "+moves[0])
			time.Sleep(time.Second)
			h.do(alice, "move "+code+" "+moves[1])
			time.Sleep(time.Second)
			titles := strings.Count(lobby.bytes(), "Your move in alice v bob · errant")
			if bells := countBells(lobby); bells != turn+1 || titles != turn+1 {
				t.Errorf("after %d turns there were %d bells and %d titles", turn+1, bells, titles)
			}
		}
	})
}

func TestTheArchiveInTheLobby(t *testing.T) {
	simulate(t, hourly, func(_ *testing.T, h host) {
		for _, variant := range rules.Games() {
			h.do(bob, fmt.Sprint("move ", h.correspond(variant.String()), " resign"))
		}
		h.correspond("ghostrider", "Gf3", "Gc6", "resign")
		reader := h.connect(carol, "")
		reader.choose(archive)
		reader.wait("Peaceful Knights", "Knightmate", "archive --game 4")
		reader.send("/")
		reader.wait("Whose games?")
		reader.line("bob")
		reader.wait("Archive · bob")
		reader.send(ptytest.Enter)
		reader.wait("Gf3", "Gc6")
	})
}

func TestAPlayerWithAByeIsNotIdle(t *testing.T) {
	simulate(t, func(c *server.Config) { c.Limits.Idle = 20 * time.Second }, func(_ *testing.T, h host) {
		event := strings.TrimSpace(h.do(alice, "tournament new peaceful --clock 5+3 --name Cup"))
		for _, p := range []person{alice, bob, carol} {
			h.do(p, "tournament join "+event)
		}
		h.do(alice, "tournament start "+event)
		waiting := h.connect(alice, "")
		time.Sleep(server.DefaultLimits().Grace + time.Second) // The other two do not come.
		waiting.wait("Cup, round 2")
		h.do(alice, "tournament cancel "+event)
		waiting.wait("The tournament was called off", "no key was pressed")
	})
}
