//go:build unix

package server_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"errant/internal/server"
	"errant/internal/testkit/ptytest"
)

// writeProgram makes a shell script for --notify, and returns its path.
func writeProgram(t *testing.T, script string) string {
	path := filepath.Join(t.TempDir(), "notify me")
	must(t, os.WriteFile(path, []byte("#!/bin/sh\n"+script+"\n"), 0o700))
	return path
}

var seedPattern = regexp.MustCompile(`ErrantSeed "\d+"`)

// An observer collects what some people and the host's program are told about a club.
type observer struct {
	host
	program string
	told    []string
	screens []*client
}

// observe runs a story on a server, and returns all that its observer noted.
func observe(t *testing.T, story func(o *observer)) []string {
	o := &observer{program: writeProgram(t, `cat >> "$0.log"`)}
	synctest.Test(t, func(t *testing.T) {
		o.host, _ = inMemory(t, t.TempDir(), func(c *server.Config) {
			c.Notify = o.program
		})
		story(o)
	})
	return o.told
}

// openScreens opens each of the club's screens for a person, by an entry of the menu and some keys.
func (o *observer) openScreens(p person) {
	const enter, down = ptytest.Enter, ptytest.Down
	for _, way := range []struct {
		entry int
		keys  string
	}{
		{entry: watchGame}, {entry: tournaments}, {tournaments, down + enter}, {tournaments, down + enter + enter},
		{entry: members}, {members, "/bob" + enter}, {members, "/alice" + enter}, {entry: archive},
	} {
		c := o.connect(p, "")
		c.wait("↑↓ move")
		if !strings.Contains(c.screen(), "Create a game") { // It has opened on a game that waits.
			c.send("\x1b")
		}
		c.choose(way.entry)
		for _, keys := range strings.SplitAfter(way.keys, enter) {
			time.Sleep(time.Second)
			c.send(keys)
		}
		o.screens = append(o.screens, c)
	}
}

// note records the news, each screen with its titles and bells, and the answers to some commands.
func (o *observer) note(people []person, commands ...string) {
	time.Sleep(3*time.Second + 1234*time.Microsecond)
	news, _ := os.ReadFile(o.program + ".log") // There may be none yet.
	noted := []string{string(news)}
	for _, c := range o.screens {
		noted = append(noted, fmt.Sprintf("%s%q %d", c.screen(), operatingSystemCommand.FindAllString(c.bytes(), -1), countBells(c)))
	}
	for _, p := range people {
		for _, command := range commands {
			output, status := o.run(p, command)
			noted = append(noted, fmt.Sprintln(status, output))
		}
	}
	for _, text := range noted {
		o.told = append(o.told, seedPattern.ReplaceAllString(codePattern.ReplaceAllString(text, "CODE"), ""))
	}
}

func (o *observer) startTournament() (commands []string) {
	event := strings.TrimSpace(o.do(alice, "tournament new ghostrider --days 1 --name Cup"))
	for _, p := range []person{alice, bob, carol} {
		o.do(p, "tournament join "+event)
	}
	o.do(alice, "tournament start "+event)
	return []string{
		"members", "members bob", "members alice", "archive", "archive bob", "archive --game 1",
		"tournament list", "tournament show " + event, "tournament pgn " + event,
	}
}

var stranger = person{name: "dave"}

func wantSame(t *testing.T, a, b []string) {
	t.Helper()
	if i := firstDifference(a, b); i >= 0 {
		t.Errorf("answer %d differs:\n%s\n%s", i, a[i], b[i])
	}
}

// In one story Black's ghost is on g4, where it makes White's Qh5 pending until Black allows it.
func TestTheClubShowsNoSecret(t *testing.T) {
	t.Parallel()
	story := func(ghost, decision string) []string {
		return observe(t, func(o *observer) {
			commands := o.startTournament()
			game := codePattern.FindString(o.do(alice, "games"))
			for i, move := range []string{"e4", "Gc6", "a3", "Ge5", "h3", ghost} {
				o.do([]person{alice, bob}[i%2], "move "+game+" "+move)
			}
			people := []person{alice, stranger}
			for _, p := range people {
				o.openScreens(p)
			}
			time.Sleep(time.Minute)
			o.do(alice, "move "+game+" Qh5")
			o.note(people, commands...)
			if decision != "" {
				o.do(bob, "move "+game+" "+decision)
			}
			o.note(people, commands...)
			time.Sleep(time.Minute) // for news of the deadline
			o.do(alice, strings.Replace(commands[len(commands)-1], "pgn", "cancel", 1))
			o.note(people, commands...)
		})
	}
	stands := story("Gc4", "")
	wantSame(t, stands, story("Gg4", "allow"))
	all := strings.Join(stands, "")
	wantIn(t, all, `"kind":"turn"`, `"kind":"deadline"`, "Called off", "alice v bob", "playing", "Challenge bob", "Archive")
	if strings.Contains(all, "c4") || strings.Contains(all, "Qh5") {
		t.Error("a move is given away")
	}
}

func TestAPrivateGameAppearsNowhere(t *testing.T) {
	t.Parallel()
	story := func(withPrivateGames bool) []string {
		return observe(t, func(o *observer) {
			commands := o.startTournament()
			people := []person{stranger}
			o.openScreens(stranger)
			if withPrivateGames {
				o.do(alice, "challenge bob knightmate --private")
				o.correspond("knightmate --private --unrated", "e4", "e5", "resign") // A rating is public.
				o.correspond("knightmate --private --days 1", "e4")
			}
			o.note(people, commands...)
			time.Sleep(time.Minute) // for news of the deadline
			o.correspond("peaceful", "resign")
			o.note(people, commands...)
		})
	}
	wantSame(t, story(false), story(true))
}

func TestTheProgramForNewsHoldsUpNothing(t *testing.T) {
	t.Parallel()
	// It hangs at the first piece of news, fails at the second, and notes the third.
	program := writeProgram(t, `mkdir "$0.1" && sleep 600; mkdir "$0.2" && exit 3; cat > "$0.part"; mv "$0.part" "$0.log"`)
	h := onLoopback(t, func(c *server.Config) {
		c.Notify = program
		c.Limits.NewsTimeout = time.Second
	})
	h.do(person{name: "$(reboot) `x`"}, "accept "+h.do(alice, "new knightmate --side black --open"))
	h.do(alice, "move "+codePattern.FindString(h.do(alice, "games"))+" resign")
	var news []byte
	for deadline := time.Now().Add(waitLimit); news == nil && time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		news, _ = os.ReadFile(program + ".log")
	}
	wantIn(t, string(news), "\"kind\":\"result\",\"text\":\"$(reboot) `x` v alice (Knightmate) has ended 1-0.\"")
}
