//go:build linux

package main

import (
	"context"
	"fmt"
	"log/slog"
	"net/netip"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"errant/play/club"
	"errant/play/matchup"
	"errant/rules"
)

// gamesEach is how many correspondence games each player has, half of them as White.
const gamesEach = 20

// waitingGames are correspondence games in which White has moved, and Black has not.
type waitingGames int

func (n waitingGames) players() int { return max(2*int(n)/gamesEach, 2) }

// pairing names the players of a game.
func (n waitingGames) pairing(game int) (white, black string) {
	return fmt.Sprint("slow", game%n.players()), fmt.Sprint("slow", (game+1)%n.players())
}

// store makes the games in a server's folder before it starts, as its own club would.
func (n waitingGames) store(home string) error {
	if n == 0 {
		return nil
	}
	c, err := club.Open(filepath.Join(home, "server"), club.DefaultLimits(), slog.New(slog.DiscardHandler), nil)
	if err != nil {
		return err
	}
	defer c.Close()
	var storing errgroup.Group
	storing.SetLimit(128) // so that many share each transaction
	for game := range int(n) {
		storing.Go(func() error { return n.begin(c, game) })
	}
	return storing.Wait()
}

// begin creates a game, has it accepted, and plays White's first move.
func (n waitingGames) begin(c *club.Club, number int) error {
	loopback := club.OriginOf(netip.IPv6Loopback())
	enter := func(name string) (*club.Guest, error) {
		return c.Enter(name, keyOf(name).PublicKey().Marshal(), loopback)
	}
	whiteName, blackName := n.pairing(number)
	white, err := enter(whiteName)
	if err != nil {
		return err
	}
	defer white.Leave()
	black, err := enter(blackName)
	if err != nil {
		return err
	}
	plan := planMatch(number, 1)
	visit, err := white.Create(matchup.Choices{Variant: plan.game.Variant(), Opponent: matchup.Friend, Days: matchup.UsualDays})
	if err != nil {
		return err
	}
	if _, err := black.Accept(visit.Status().Code.String()); err != nil {
		return err
	}
	game := visit.Status().Headless(context.Background(), rules.InventorLetters)
	defer game.Close()
	return game.Send(plan.typed[0])
}

// measure asks for the lists of many players, one after another, and checks each.
func (n waitingGames) measure(server *server) error {
	const asked = 200
	atStart := readUsage(server)
	awaiting := map[string]int{}
	for game := range int(n) {
		_, black := n.pairing(game)
		awaiting[black]++
	}
	var delays []time.Duration
	for i := range asked {
		_, name := n.pairing(i * int(n) / asked)
		start := time.Now()
		list, err := runCommand(server.address, name, "games")
		if err != nil {
			return err
		}
		delays = append(delays, time.Since(start))
		if got := strings.Count(list, "your move"); got != awaiting[name] {
			return fmt.Errorf("%s was told of %d games to move in, not %d:\n%s", name, got, awaiting[name], list)
		}
	}
	fmt.Printf("waiting      %d games, among %d players\n", n, n.players())
	fmt.Printf("start        %v, with %.2f s of processor time\n", server.startup.Round(time.Millisecond), atStart.server)
	fmt.Printf("`games`      %s, connecting included\n", summariseDelays(delays))
	fmt.Printf("memory       %d MB at the server's peak so far\n", server.peakMemory()>>20)
	return nil
}
