//go:build linux

// Crowd measures errant's server under load. It starts the given binary as a
// server on loopback, plays many games on it at once through SSH, and reports
// lost moves, the delay from Enter to the opponent's screen, and memory. With
// -computers it loads the server's searches instead. With -waiting the server
// starts with correspondence games, and its start and its lists are timed first.
// Several binaries are measured one after another.
//
//	go build . && go run ./internal/tools/crowd ./errant
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"
)

// clientsAtOnce is how many games are set up, or checked, at the same time.
const clientsAtOnce = 8

func main() {
	games := flag.Int("games", 400, "games played at once")
	turns := flag.Int("turns", 30, "turns by each player")
	every := flag.Duration("every", 2*time.Second, "time between one player's turns")
	computers := flag.Int("computers", 0, "instead, play so many games against the top level and one against the lowest")
	waiting := flag.Int("waiting", 0, "correspondence games that the server holds from the start")
	flag.Parse()
	log.SetFlags(0)
	if flag.NArg() == 0 || *games < 0 || *waiting < 0 || *turns < 1 {
		log.Fatal("usage: crowd [-games N] [-turns N] [-every TIME] [-computers N] [-waiting N] ERRANT-BINARY...")
	}
	load := func(s *server) error { return runPeople(s, *games, *turns, *every) }
	if *games == 0 {
		load = func(*server) error { return nil }
	}
	if *computers > 0 {
		load = func(s *server) error { return runComputers(s, *computers, time.Duration(*turns)**every) }
	}
	for _, binary := range flag.Args() {
		fmt.Printf("binary       %s\n", binary)
		if err := run(binary, waitingGames(*waiting), load); err != nil {
			log.Fatal("crowd: ", err)
		}
	}
}

// run starts a server that holds the waiting games, and puts a load on it.
func run(binary string, waiting waitingGames, load func(*server) error) error {
	home, err := os.MkdirTemp("", "errant-crowd")
	if err != nil {
		return err
	}
	defer os.RemoveAll(home)
	if err := waiting.store(home); err != nil {
		return err
	}
	server, err := startServer(binary, home)
	if err != nil {
		return err
	}
	defer server.stop(syscall.SIGTERM)
	if waiting > 0 {
		if err := waiting.measure(server); err != nil {
			return err
		}
	}
	return load(server)
}

// runPeople plays live games between scripted players, and reports on them.
func runPeople(server *server, games, turns int, every time.Duration) error {
	matches := make([]*match, games)
	var seating errgroup.Group
	seating.SetLimit(clientsAtOnce)
	for i := range matches {
		matches[i] = planMatch(i, 2*turns)
		seating.Go(func() error { return matches[i].start(server.address) })
	}
	if err := seating.Wait(); err != nil {
		return err
	}

	start := time.Now()
	before := readUsage(server)
	var playing sync.WaitGroup
	for i, m := range matches {
		// The games are spread evenly over the time between two moves.
		first := start.Add(every + every/2*time.Duration(i)/time.Duration(games))
		playing.Go(func() { m.play(first, every/2) })
	}
	playing.Wait()
	cores := readUsage(server).coresSince(before, time.Since(start))
	server.stop(syscall.SIGKILL)
	if err := countSavedMoves(matches, server); err != nil {
		return err
	}
	return report(matches, server, cores)
}

// countSavedMoves starts a killed server again, and asks it for each game.
func countSavedMoves(matches []*match, killed *server) error {
	restarted, err := startServer(killed.command.Path, killed.home)
	if err != nil {
		return err
	}
	defer restarted.stop(syscall.SIGTERM)
	var fetching errgroup.Group
	fetching.SetLimit(clientsAtOnce)
	for _, m := range matches {
		fetching.Go(func() error { return m.countSavedMoves(restarted.address) })
	}
	return fetching.Wait()
}

func report(matches []*match, server *server, cores usage) error {
	var delays []time.Duration
	var planned, saved int
	for _, m := range matches {
		delays = append(delays, m.delays...)
		planned += m.game.Len()
		saved += m.savedMoves
	}
	if len(delays) == 0 {
		return fmt.Errorf("none of %d moves arrived", planned)
	}
	fmt.Printf("games        %d, on %d connections\n", len(matches), 2*len(matches))
	fmt.Printf("moves        %d planned, %d shown to the opponent, %d still there after a kill\n", planned, len(delays), saved)
	fmt.Printf("delay        %s\n", summariseDelays(delays))
	fmt.Printf("memory       %d MB at the server's peak, %.2f MB a game\n", server.peakMemory()>>20, float64(server.peakMemory())/(1<<20)/float64(len(matches)))
	fmt.Printf("cores        %.2f for the server, %.2f for the clients, %.2f for all else\n",
		cores.server, cores.clients, max(cores.machine-cores.server-cores.clients, 0))
	if len(delays) < planned || saved < planned {
		return fmt.Errorf("%d moves were lost", planned-min(len(delays), saved))
	}
	return nil
}

func summariseDelays(delays []time.Duration) string {
	slices.Sort(delays)
	percentile := func(p int) time.Duration { return delays[(len(delays)-1)*p/100].Round(100 * time.Microsecond) }
	return fmt.Sprintf("median %v, 99th percentile %v, worst %v", percentile(50), percentile(99), percentile(100))
}
