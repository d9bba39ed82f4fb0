//go:build linux

package main

import (
	"context"
	"fmt"
	"log/slog"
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

// store makes the games in a server's folder before it starts, as its own hall would.
func (n waitingGames) store(home string) error {
	limits := club.DefaultLimits()
	limits.Games, limits.GamesPerAddress = int(n), int(n)
	h, err := club.Open(filepath.Join(home, "server"), limits, slog.New(slog.DiscardHandler))
	if err != nil {
		return err
	}
	defer h.Close()
	var storing errgroup.Group
	storing.SetLimit(32)
	for game := range int(n) {
		storing.Go(func() error { return n.begin(h, game) })
	}
	return storing.Wait()
}

func (n waitingGames) begin(h *club.Hall, number int) error {
	enter := func(name string) *club.Guest { return h.Enter(name, keyOf(name).PublicKey().Marshal(), club.Origin{}) }
	whiteName, blackName := n.pairing(number)
	white, black, plan := enter(whiteName), enter(blackName), planMatch(number, 1)
	defer white.Leave()
	defer black.Leave()
	visit, err := white.Create(matchup.Choices{Variant: plan.game.Variant(), Opponent: matchup.Friend, Days: matchup.UsualDays})
	if err != nil {
		return err
	}
	if _, err := black.Accept(visit.Status().Code.String()); err != nil {
		return err
	}
	game := visit.Status().Dictated(context.Background(), rules.InventorLetters)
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
		list, err := ask(server.address, name, "games")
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
	fmt.Printf("`games`      %s, connecting included\n", spread(delays))
	fmt.Printf("memory       %d MB at the server's peak so far\n", server.peakMemory()>>20)
	return nil
}
