//go:build unix

package server_test

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/crypto/ssh"
)

// clubScript is for three new members, A, B and C. GAME is the sender's first unfinished
// game. The tournament is live, so that a result, a removal and a withdrawal each begin a round.
var clubScript = []scriptStep{
	{0, "key add KEY"}, {0, "key remove FINGERPRINT"}, {2, "name Cx"},
	{0, "challenge B ghostrider --side black"}, {1, "decline GAME"}, {0, "withdraw GAME"},
	{0, "tournament new knightmate --clock 10+5 --double --name A's"},
	{0, "tournament join EVENT"}, {1, "tournament join EVENT"}, {1, "tournament leave EVENT"}, {1, "tournament join EVENT"},
	{2, "tournament join EVENT"}, {0, "tournament start EVENT"},
	{1, "move GAME e4"}, {2, "move GAME e5"}, {2, "move GAME resign"}, {1, "move GAME resign"}, {0, "move GAME resign"},
	{0, "tournament remove EVENT C"}, {0, "tournament cancel EVENT"},
}

var codePattern = regexp.MustCompile(`\b[0-9A-Z]{4}-[0-9A-Z]{4}\b`)

// A scriptedClub is a client that runs clubScript again and again, each time with new members.
type scriptedClub struct {
	t       *testing.T
	name    string
	runs    int
	done    int  // the steps of this run that the server has acknowledged
	inDoubt bool // The server was killed during the next step.
	event   string
}

func (c *scriptedClub) member(i int) person {
	return person{name: fmt.Sprintf("%s.%d.%c", c.name, c.runs, 'a'+i)}
}

// state returns all that the script changes, in the same words for any members.
func (c *scriptedClub) state(h host) string {
	outputs := []string{h.do(c.member(2), "name"), fmt.Sprintln(strings.Count(h.do(c.member(0), "key list"), "\n"), "keys")}
	for i := range 3 {
		games := codePattern.ReplaceAllString(h.do(c.member(i), "games"), "")
		lines := slices.Sorted(strings.Lines(games))
		outputs = append(outputs, slices.DeleteFunc(lines, func(line string) bool { return !strings.Contains(line, " v ") })...)
	}
	if c.event == "" {
		for line := range strings.Lines(h.do(c.member(0), "tournament list")) {
			if strings.Contains(line, " "+c.member(0).name+"'s") {
				c.event = codePattern.FindString(line)
			}
		}
	}
	if c.event != "" {
		outputs = append(outputs, h.do(c.member(0), "tournament show "+c.event))
	}
	state := strings.ReplaceAll(strings.Join(outputs, ""), strings.TrimSuffix(c.member(0).name, "a"), "")
	return regexp.MustCompile(` +`).ReplaceAllString(state, " ")
}

// next returns the next step's sender and command. It asks for a game's code if it needs one.
func (c *scriptedClub) next(ask func(person, string) (string, error)) (person, string, error) {
	step := clubScript[c.done]
	sender := c.member(step.by)
	var games string
	var err error
	if strings.Contains(step.command, "GAME") {
		games, err = ask(sender, "games")
	}
	key := person{name: "spare of " + c.member(0).name}.key(c.t).PublicKey()
	return sender, strings.NewReplacer(
		"GAME", codePattern.FindString(games), "EVENT", c.event,
		"KEY", string(ssh.MarshalAuthorizedKey(key)), "FINGERPRINT", ssh.FingerprintSHA256(key),
		"A", c.member(0).name, "B", c.member(1).name, "C", c.member(2).name,
	).Replace(step.command), err
}

func (c *scriptedClub) send(ask func(person, string) (string, error)) (string, error) {
	if c.done == len(clubScript) {
		*c = scriptedClub{t: c.t, name: c.name, runs: c.runs + 1}
	}
	if c.done == 0 { // A first login is a write of its own.
		for i := range 3 {
			if output, err := ask(c.member(i), "name"); err != nil {
				return output, err
			}
		}
	}
	sender, command, err := c.next(ask)
	if err != nil {
		return "", err
	}
	output, err := ask(sender, command)
	c.inDoubt = errors.Is(err, errNoAnswer)
	if err == nil {
		c.done++
	}
	if err == nil && strings.HasPrefix(command, "tournament new") {
		c.event = strings.TrimSpace(output)
	}
	return output, err
}

func (c *scriptedClub) sendNext(t *testing.T, address string) (string, error) {
	return c.send(func(p person, command string) (string, error) { return tryCommand(t, address, p, command) })
}

func (c *scriptedClub) check(h host, expected []string) {
	if c.done == 0 && !c.inDoubt { // Its members may not exist yet, and the disk may be full.
		return
	}
	state := c.state(h)
	if c.inDoubt && state == expected[c.done+1] {
		c.done++
	}
	c.inDoubt = false
	if state != expected[c.done] {
		h.t.Fatalf("after %d acknowledged steps the club is:\n%s\nwant:\n%s", c.done, state, expected[c.done])
	}
}

func TestClubKilledUnderLoad(t *testing.T) {
	t.Parallel()
	var expected []string
	simulate(t, hourly, func(t *testing.T, h host) {
		undisturbed := &scriptedClub{t: t, name: "first"}
		expected = append(expected, undisturbed.state(h))
		for step := range clubScript {
			_, err := undisturbed.send(func(p person, command string) (string, error) { return h.do(p, command), nil })
			must(t, err)
			expected = append(expected, undisturbed.state(h))
			if expected[step] == expected[step+1] {
				t.Fatalf("step %d changes nothing that is checked", step)
			}
		}
	})

	home := t.TempDir()
	var clients []*scriptedClub
	for _, name := range []string{"red", "green", "blue"} {
		clients = append(clients, &scriptedClub{t: t, name: name})
	}
	runs := max(*kills/2, 3)
	refused := killRepeatedly(t, home, runs, clients, expected)
	p := startProcess(t, home)
	defer p.end(syscall.SIGTERM)
	steps := 0
	for _, client := range clients {
		client.check(p.host, expected)
		steps += client.runs*len(clubScript) + client.done
	}
	t.Logf("%d kills, %d commands that took effect, %d refused for a full disk", runs, steps, refused)
}
