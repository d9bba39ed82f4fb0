//go:build unix

package server_test

import (
	"database/sql"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"errant/internal/testkit/ptytest"
	"errant/play/club"
)

var entrants = flag.Int("entrants", 4, "the players of the tournament through OpenSSH, from 4 to 8")

// A scoresheet holds the half points of each player against each other, as the test has played them.
type scoresheet map[string]map[string]int

func (s scoresheet) add(white, black string, whitesHalves int) {
	for _, name := range []string{white, black} {
		if s[name] == nil {
			s[name] = map[string]int{}
		}
	}
	s[white][black] = whitesHalves
	s[black][white] = 2 - whitesHalves
}

// wantCrosstable compares a printed crosstable with the scoresheet. The annulled player counts for nobody.
func (s scoresheet) wantCrosstable(t *testing.T, printed, annulled string) {
	t.Helper()
	rows := regexp.MustCompile(`(?m)^ *([\d-]+)=? +(\w+)((?: +[x10½+-])+) +(\S+) +(\S+) *$`).FindAllStringSubmatch(printed, -1)
	if len(rows) != len(s) {
		t.Fatalf("there are %d rows for %d players in:\n%s", len(rows), len(s), printed)
	}
	sum := func(name string, weight func(opponent string) int) (total int) {
		for opponent, halves := range s[name] {
			if opponent != annulled {
				total += halves * weight(opponent)
			}
		}
		return total
	}
	halves := func(name string) int { return sum(name, func(string) int { return 1 }) }
	quarters := func(name string) int { return sum(name, halves) }
	for _, row := range rows {
		name := row[2]
		rank := 1
		for other := range s {
			if other != annulled && slices.Compare([]int{halves(other), quarters(other)}, []int{halves(name), quarters(name)}) > 0 {
				rank++
			}
		}
		want := fmt.Sprintf("%d %.1f %.2f", rank, float64(halves(name))/2, float64(quarters(name))/4)
		if name == annulled {
			want = "- - -"
		}
		if got := strings.Join([]string{row[1], row[4], row[5]}, " "); got != want {
			t.Errorf("%s has %s, want %s in:\n%s", name, got, want, printed)
		}
		for column, mark := range strings.Fields(row[3]) {
			opponent := rows[column][2]
			if map[string]int{"1": 2, "+": 2, "½": 1}[mark] != s[name][opponent] || mark == "x" != (name == opponent) {
				t.Errorf("%s has %s against %s in:\n%s", name, mark, opponent, printed)
			}
		}
	}
}

// An unsteadyServer is killed during one command in four, and then started again.
type unsteadyServer struct {
	process
	home   string
	client openSSH
	random *rand.Rand
	// usual is how long a command has taken, so that a kill can come at any moment of it.
	usual             time.Duration
	kills, unanswered int
}

// do runs a command until it is answered. If it was sent before and is now refused, it took
// effect the first time, which the games' records will show.
func (s *unsteadyServer) do(name string, words ...string) string {
	const lostConnection = 255
	for repeated := false; ; repeated = true {
		command := s.client.command(s.address, name, words...)
		var output strings.Builder
		command.Stdout = &output
		command.Stderr = &output
		start := time.Now()
		must(s.t, command.Start())
		killed := s.random.IntN(4) == 0
		if killed {
			time.Sleep(time.Duration(s.random.Float64() * 1.2 * float64(s.usual)))
			s.end(syscall.SIGKILL)
		}
		err := command.Wait()
		if killed {
			s.kills++
			s.process = startProcess(s.t, s.home)
		} else {
			s.usual = time.Since(start)
		}
		exit, failed := errors.AsType[*exec.ExitError](err)
		switch {
		case failed && exit.ExitCode() == lostConnection && killed:
			s.unanswered++
		case err != nil && !repeated:
			s.t.Fatalf("%s: %s: %v\n%s", name, words, err, output.String())
		default:
			return output.String()
		}
	}
}

// passDays lets time pass for the deadlines, which count the server's uptime.
func (s *unsteadyServer) passDays(days time.Duration) {
	s.end(syscall.SIGKILL)
	database, err := sql.Open("sqlite", filepath.Join(s.home, "server", club.DatabaseFile))
	must(s.t, err)
	_, err = database.Exec("UPDATE server SET uptime = uptime + ?", days*24*time.Hour)
	must(s.t, errors.Join(err, database.Close()))
	s.process = startProcess(s.t, s.home)
}

// TestTournamentKilledThroughOpenSSH plays a whole correspondence round robin. The last
// player is removed after one game, and the first misses a deadline.
func TestTournamentKilledThroughOpenSSH(t *testing.T) {
	names := []string{"ann", "ben", "cai", "dee", "eve", "fay", "gus", "hal"}[:*entrants]
	s := &unsteadyServer{home: t.TempDir(), client: newOpenSSH(t, names...), random: rand.New(rand.NewPCG(4, 0))}
	t.Parallel()
	s.process = startProcess(t, s.home)
	defer func() { s.end(syscall.SIGTERM) }()
	late, removed := names[0], names[len(names)-1]
	event := codePattern.FindString(s.do(late, "tournament", "new", "ghostrider", "--days", "2", "--name", "Winter Cup"))
	for _, name := range names {
		s.do(name, "tournament", "join", event)
	}
	s.do(late, "tournament", "start", event)

	sheet := scoresheet{}
	movetexts := map[string]string{} // by the tags that name the players
	for _, white := range names {
		for _, game := range regexp.MustCompile(`(?m)^(\S+) +ghostrider +`+white+` v (\w+) `).FindAllStringSubmatch(s.do(white, "games"), -1) {
			code, black := game[1], game[2]
			players := []string{white, black}
			ending := []struct {
				halves   int
				lines    []string // by White and Black in turn
				movetext string
			}{
				{0, []string{"f3", "e5", "g4", "Qh4"}, "1. f3 e5 2. g4 Qh4# 0-1"},
				{2, []string{"Gf3", "a6", "", "resign"}, "1. Gf3 a6 1-0"},
				{1, []string{"d4", "d5", "draw", "accept"}, "1. d4 d5 1/2-1/2"},
			}[s.random.IntN(3)]
			switch {
			case slices.Contains(players, removed) && !slices.Contains(players, late):
				sheet.add(white, black, 2*slices.Index(players, removed))
				continue
			case white == late && black == names[1]:
				ending.halves, ending.lines, ending.movetext = 0, []string{"e4", "e5"}, "1. e4 e5 0-1"
			}
			for i, line := range ending.lines {
				if line != "" {
					s.do(players[i%2], "move", code, line)
				}
			}
			sheet.add(white, black, ending.halves)
			movetexts[fmt.Sprintf("[White %q]\n[Black %q]", white, black)] = ending.movetext
		}
	}
	s.do(late, "tournament", "remove", event, removed)
	games := len(names) * (len(names) - 1) / 2
	wantIn(t, s.do(late, "tournament", "show", event), fmt.Sprintf("%d of %d games are decided", games-1, games))
	s.passDays(3)
	shown := ""
	for deadline := time.Now().Add(waitLimit); !strings.Contains(shown, "Finished.") && time.Now().Before(deadline); {
		shown = s.do(removed, "tournament", "show", event)
	}
	sheet.wantCrosstable(t, shown, removed)

	archived := strings.Split(s.do(removed, "archive"), `[Event "Winter Cup"]`)[1:]
	for tags, movetext := range movetexts {
		if !slices.ContainsFunc(archived, func(pgn string) bool { return strings.Contains(pgn, tags) && strings.Contains(pgn, "\n"+movetext+"\n") }) {
			t.Errorf("the archive has no game with\n%s\n%s", tags, movetext)
		}
	}
	counted := s.do(late, "tournament", "pgn", event)
	if len(archived) != games || strings.Count(counted, "[Round ") != games-len(names)+1 || strings.Count(counted, "time forfeit") != 1 {
		t.Errorf("the archive has %d games, and these count:\n%s", len(archived), counted)
	}
	t.Logf("%d kills, of which %d left a command unanswered\n%s", s.kills, s.unanswered, shown)
}

// TestALiveTournamentOnScreen is set up and played by keyboard alone, with a restart in its second round.
func TestALiveTournamentOnScreen(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		h, stop := inMemory(t, dir, hourly)
		people := []person{alice, bob, carol, {name: "dave"}}
		screens := map[string]*client{}
		connectAll := func() {
			for _, p := range people {
				screens[p.name] = h.connect(p, "")
			}
		}
		connectAll()
		organiser := screens["alice"]
		organiser.choose(tournaments)
		organiser.wait("Create a tournament")
		organiser.send(ptytest.Enter)
		organiser.line("Blitz" + ptytest.Down + ptytest.Right + ptytest.Down + strings.Repeat(ptytest.Left, 3))
		organiser.wait("Knightmate · 10+5 · round robin")
		for i, p := range people {
			if p != alice {
				screens[p.name].choose(tournaments)
				screens[p.name].wait("Blitz")
				screens[p.name].line(ptytest.Down)
			}
			screens[p.name].wait("▸Join")
			screens[p.name].send(ptytest.Enter)
			organiser.wait(fmt.Sprint(i+1, " player"))
		}
		organiser.send(ptytest.Enter)
		organiser.wait("Start with 4 players?")
		organiser.send("y")

		sheet := scoresheet{}
		for round, games := range [][]string{{"alice dave 2", "bob carol 1"}, {"dave carol 0", "alice bob 0"}, {"bob dave 1", "carol alice 0"}} {
			if round == 1 {
				stop()
				time.Sleep(time.Hour)
				h, stop = inMemory(t, dir, hourly)
				connectAll()
			}
			for _, game := range games {
				var white, black string
				var halves int
				_, err := fmt.Sscan(game, &white, &black, &halves)
				must(t, err)
				playLive(screens[white], screens[black], fmt.Sprint("Blitz, round ", round+1), halves)
				sheet.add(white, black, halves)
			}
		}
		for _, screen := range screens {
			screen.line("menu")
			screen.wait("Finished. First place: bob.")
			sheet.wantCrosstable(t, screen.screen(), "")
		}
	})
}

// playLive waits until two players are taken to a game of Knightmate, and plays it to a result.
func playLive(white, black *client, event string, whitesHalves int) {
	white.wait(event, "Your move")
	black.wait(event, "Waiting for White")
	play(white, black, "Nf3", "e5")
	ending := "Draw"
	switch whitesHalves {
	case 0:
		play(white, black, "Qe1", "Qf6")
		ending = "Black wins"
	case 1:
		white.line("draw")
		black.wait("offers a draw")
		black.line("accept")
	case 2:
		black.line("resign")
		black.wait("Resign this game")
		black.line("yes")
		ending = "White wins"
	}
	white.wait(ending)
	black.wait(ending)
}
