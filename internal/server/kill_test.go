//go:build unix

package server_test

import (
	"bufio"
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/crypto/ssh"
)

var kills = flag.Int("kills", 3, "how often the tests of killing do so")

// A scriptStep is a command by the creator of a game (0) or by the opponent (1).
type scriptStep struct {
	by      int
	command string
}

// killScript follows "new ghostrider". It has a pending move, offers, chat, a loss, a
// rematch and a draw. Each step changes what show tells the opponent.
var killScript = []scriptStep{
	{1, "accept CODE"}, {0, "move CODE e4"}, {1, "move CODE Gc6"}, {0, "move CODE a3"}, {1, "move CODE Ge5"},
	{0, "move CODE h3"}, {1, "move CODE Gg4"}, {0, "move CODE Qh5"}, {1, "move CODE allow"}, {0, "say CODE hello"},
	{0, "move CODE draw"}, {1, "move CODE decline"}, {1, "move CODE resign"}, {1, "move CODE rematch"}, {0, "move CODE accept"},
	{1, "move CODE d4"}, {0, "move CODE d5"}, {1, "move CODE draw"}, {0, "move CODE accept"},
}

// A scriptedGame is a game on its way through killScript.
type scriptedGame struct {
	players [2]person
	code    string
	done    int  // the steps that the server has acknowledged
	inDoubt bool // The server was killed during the next step.
}

// variableLines matches what show says that depends on other games.
var variableLines = regexp.MustCompile(`(?m)^(Between you|Your rating).*\n`)

// show returns the game as the opponent is shown it, in the same words for any players.
func (g *scriptedGame) show(h host) string {
	shown := variableLines.ReplaceAllString(h.do(g.players[1], "show "+g.code), "")
	return strings.NewReplacer(g.players[0].name, "CREATOR", g.players[1].name, "OPPONENT").Replace(shown)
}

// expectedShows plays the script undisturbed, and returns show's answer after each number of steps.
func expectedShows(t *testing.T) []string {
	var shows []string
	simulate(t, hourly, func(_ *testing.T, h host) {
		game := scriptedGame{players: [2]person{alice, bob}, code: strings.TrimSpace(h.do(alice, "new ghostrider"))}
		shows = append(shows, game.show(h))
		for _, step := range killScript {
			h.do(game.players[step.by], strings.Replace(step.command, "CODE", game.code, 1))
			shows = append(shows, game.show(h))
		}
	})
	return shows
}

// A loadClient plays one scripted game after another.
type loadClient struct {
	random *rand.Rand
	games  []*scriptedGame
	// checked is the number of games that were complete at the last check.
	checked int
	// doubtfulGames counts the commands "new" that got no answer.
	doubtfulGames int
}

var loadPlayers = []person{alice, bob, carol, {name: "dave"}}

var errNoAnswer = errors.New("the server did not answer")

// tryCommand is host.run for a server that may be killed at any moment.
func tryCommand(t *testing.T, address string, p person, command string) (string, error) {
	dial, err := net.Dial("tcp", address)
	if err != nil {
		return "", errNoAnswer
	}
	defer dial.Close()
	conn, err := host{t: t, dial: func() net.Conn { return dial }}.login(p)
	if err != nil {
		return "", errNoAnswer
	}
	session, err := conn.NewSession()
	if err != nil {
		return "", errNoAnswer
	}
	output, err := session.CombinedOutput(command)
	if _, exited := errors.AsType[*ssh.ExitError](err); err != nil && !exited {
		return "", errNoAnswer
	}
	return string(output), err
}

// playUntilKilled sends commands until one gets no answer, and counts those that could not be saved.
func playUntilKilled(t *testing.T, c victim, address string) (refused int64) {
	for {
		output, err := c.sendNext(t, address)
		switch {
		case errors.Is(err, errNoAnswer):
			return refused
		case err != nil && strings.Contains(output, "could not save"):
			refused++
		case err != nil:
			t.Errorf("a command was refused: %s", output)
			return refused
		}
	}
}

func (c *loadClient) sendNext(t *testing.T, address string) (string, error) {
	if len(c.games) == 0 || c.games[len(c.games)-1].done == len(killScript) {
		order := c.random.Perm(len(loadPlayers))
		players := [2]person{loadPlayers[order[0]], loadPlayers[order[1]]}
		output, err := tryCommand(t, address, players[0], "new ghostrider")
		if err == nil {
			c.games = append(c.games, &scriptedGame{players: players, code: strings.TrimSpace(output)})
		} else if errors.Is(err, errNoAnswer) {
			c.doubtfulGames++
		}
		return output, err
	}
	game := c.games[len(c.games)-1]
	step := killScript[game.done]
	output, err := tryCommand(t, address, game.players[step.by], strings.Replace(step.command, "CODE", game.code, 1))
	game.inDoubt = errors.Is(err, errNoAnswer)
	if err == nil {
		game.done++
	}
	return output, err
}

// check compares the games since the last check with what the server acknowledged.
func (c *loadClient) check(h host, expected []string) {
	for _, game := range c.games[c.checked:] {
		shown := game.show(h)
		if game.inDoubt && shown == expected[game.done+1] {
			game.done++
		}
		game.inDoubt = false
		if shown != expected[game.done] {
			h.t.Fatalf("after %d acknowledged steps the game is:\n%s\nwant:\n%s", game.done, shown, expected[game.done])
		}
		if game.done == len(killScript) {
			c.checked++
		}
	}
}

// A victim is a client of a server that is killed again and again.
type victim interface {
	// check compares the server's state with what it has acknowledged.
	check(h host, expected []string)
	// sendNext sends the next command of a script.
	sendNext(t *testing.T, address string) (string, error)
}

// killRepeatedly kills a busy server at random moments. In every third run its files also
// cannot grow past a random size, as on a full disk. It returns how many commands that refused.
func killRepeatedly[V victim](t *testing.T, home string, runs int, clients []V, expected []string) int64 {
	random := rand.New(rand.NewPCG(1, 0))
	var refused atomic.Int64
	for run := range runs {
		var launcher []string
		if run%3 == 2 {
			launcher = []string{"sh", "-c", fmt.Sprintf(`ulimit -f %d && exec "$0" "$@"`, 128+random.IntN(2048))}
		}
		p := startProcess(t, home, launcher...)
		var playing sync.WaitGroup
		for _, client := range clients {
			client.check(p.host, expected)
		}
		for _, client := range clients {
			playing.Go(func() { refused.Add(playUntilKilled(t, client, p.address)) })
		}
		time.Sleep(time.Duration(random.IntN(300)) * time.Millisecond)
		p.end(syscall.SIGKILL)
		playing.Wait()

		// A clean stop empties the write-ahead log, so that the next limit is reached only in mid-run.
		if run%3 == 1 {
			startProcess(t, home).end(syscall.SIGTERM)
		}
	}
	return refused.Load()
}

func TestKilledUnderLoad(t *testing.T) {
	t.Parallel()
	expected := expectedShows(t)
	home := t.TempDir()
	clients := make([]*loadClient, 6)
	for i := range clients {
		clients[i] = &loadClient{random: rand.New(rand.NewPCG(2, uint64(i)))}
	}
	refused := killRepeatedly(t, home, *kills, clients, expected)

	p := startProcess(t, home)
	defer p.end(syscall.SIGTERM)
	// One more game, undisturbed, so that there are ratings however slow the machine is.
	last := &loadClient{random: rand.New(rand.NewPCG(1, 0))}
	for range 1 + len(killScript) {
		_, err := last.sendNext(t, p.address)
		must(t, err)
	}
	var acknowledged, doubtful, steps int
	for _, client := range append(clients, last) {
		client.checked = 0
		client.check(p.host, expected)
		acknowledged += len(client.games)
		doubtful += client.doubtfulGames
		for _, game := range client.games {
			steps += 1 + game.done
		}
	}
	codes := map[string]bool{}
	for _, player := range loadPlayers {
		for _, code := range regexp.MustCompile(`(?m)^\w{4}-\w{4}`).FindAllString(p.do(player, "games"), -1) {
			codes[code] = true
		}
	}
	if len(codes) < acknowledged || len(codes) > acknowledged+doubtful {
		t.Errorf("there are %d games, after %d were acknowledged and %d got no answer", len(codes), acknowledged, doubtful)
	}
	wantRatingsOfGames(t, p.do(alice, "ratings"), admin(t, home, "export"))
	t.Logf("%d kills, %d commands that took effect in %d games, %d refused for a full disk", *kills, steps, acknowledged, refused)
}

// wantRatingsOfGames compares a table of ratings with Glickman's formulas, applied to some games.
func wantRatingsOfGames(t *testing.T, ratings, pgn string) {
	type player struct {
		rating, deviation float64
		games             map[float64]int // by score
	}
	after := func(me, opponent player, score float64) player {
		const q = math.Ln10 / 400
		spread := q * opponent.deviation / math.Pi
		g := 1 / math.Sqrt(1+3*spread*spread)
		expected := 1 / (1 + math.Pow(10, -g*(me.rating-opponent.rating)/400))
		precision := 1/(me.deviation*me.deviation) + q*q*g*g*expected*(1-expected)
		me.rating += q / precision * g * (score - expected)
		me.deviation = max(70, math.Sqrt(1/precision))
		me.games[score]++
		return me
	}
	players := map[string]player{}
	for _, tags := range regexp.MustCompile(`\[White "(\w+)"\]\n\[Black "(\w+)"\]\n\[Result "(.+)"\]`).FindAllStringSubmatch(pgn, -1) {
		for _, name := range tags[1:3] {
			if _, known := players[name]; !known {
				players[name] = player{rating: 1500, deviation: 350, games: map[float64]int{}}
			}
		}
		white := players[tags[1]]
		black := players[tags[2]]
		score := map[string]float64{"1-0": 1, "1/2-1/2": 0.5, "0-1": 0}[tags[3]]
		players[tags[1]] = after(white, black, score)
		players[tags[2]] = after(black, white, 1-score)
	}
	if len(players) == 0 || strings.Count(ratings, "±") != len(players) {
		t.Errorf("%d players have finished games, and the ratings are:\n%s", len(players), ratings)
	}
	for name, p := range players {
		want := fmt.Sprintf(`%s \S+ +%.0f ±%.0f +%d won, %d drawn, %d lost`, name, p.rating, p.deviation, p.games[1], p.games[0.5], p.games[0])
		if !regexp.MustCompile(want).MatchString(ratings) {
			t.Errorf("no %s in:\n%s", want, ratings)
		}
	}
}

// TestKilledDuringTheImport kills a first start soon after it says that it imports.
func TestKilledDuringTheImport(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(3, 0))
	for range max(*kills/10, 1) {
		home := t.TempDir()
		dir := filepath.Join(home, "server")
		must(t, os.CopyFS(dir, os.DirFS(releaseFolder)))
		command := serveCommand(t, home, nil, "--listen", "127.0.0.1:0")
		log, err := command.StderrPipe()
		must(t, err)
		must(t, command.Start())
		line, err := bufio.NewReader(log).ReadString('\n')
		must(t, err)
		wantIn(t, line, "importing")
		time.Sleep(time.Duration(random.IntN(15_000)) * time.Microsecond)
		must(t, command.Process.Kill())
		_ = command.Wait() // It reports the kill.

		synctest.Test(t, func(t *testing.T) {
			h, _ := inMemory(t, dir, hourly)
			wantReleaseAnswers(t, h)
		})
	}
}
