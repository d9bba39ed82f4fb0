//go:build linux

package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"errant/ai"
	"errant/rules"
	"errant/saves"
)

// challenger plays White against the computer, at the fastest clock and at random.
type challenger struct {
	match
	level  ai.Level
	path   string
	record *saves.Record // as the server last saved it
}

// runComputers plays so many games against the top level, and one against the lowest.
func runComputers(server *server, games int, length time.Duration) error {
	challengers := make([]*challenger, games+1)
	for i := range challengers {
		c := &challenger{match: match{name: fmt.Sprint("white", i), presses: i % len(rules.Games())}, level: ai.MaxLevel}
		if challengers[i] = c; i == games {
			c.level = 1
		}
		if err := c.seat(server.address); err != nil {
			return err
		}
	}
	var playing errgroup.Group
	end := time.Now().Add(length)
	for _, c := range challengers {
		playing.Go(func() error { return c.play(server, end) })
	}
	if err := playing.Wait(); err != nil {
		return err
	}
	server.stop()
	for _, group := range [][]*challenger{challengers[:games], challengers[games:]} {
		if err := reportLevel(group); err != nil {
			return err
		}
	}
	fmt.Printf("memory       %d MB at the server's peak\n", server.peakMemory()>>20)
	return nil
}

func reportLevel(group []*challenger) error {
	var delays []time.Duration
	var charged time.Duration
	for _, c := range group {
		if c.record == nil || c.record.Players[rules.Black].Level != int(c.level) || !c.record.Control.Timed() {
			return errors.New("the form did not give the game that was asked for")
		}
		replies := time.Duration(len(c.delays))
		delays = append(delays, c.delays...)
		charged += c.record.Control.Base + replies*c.record.Control.Increment - c.record.Remaining[rules.Black]
	}
	if len(delays) == 0 {
		return fmt.Errorf("level %d never replied", group[0].level)
	}
	slices.Sort(delays)
	const grain = 10 * time.Millisecond
	fmt.Printf("level %d      %d games, %d replies: median %v, worst %v, %v on the clock for each\n", group[0].level, len(group), len(delays),
		delays[len(delays)/2].Round(grain), slices.Max(delays).Round(grain), (charged / time.Duration(len(delays))).Round(grain))
	return nil
}

func (c *challenger) seat(address string) (err error) {
	if c.players[0], err = connect(address, c.name, ""); err != nil {
		return err
	}
	if _, err := c.players[0].await(lobby); err != nil {
		return err
	}
	level := strings.Repeat(right, max(int(c.level-ai.DefaultLevel), 0)) + strings.Repeat(left, max(int(ai.DefaultLevel-c.level), 0))
	c.players[0].send(down + down + down + enter + strings.Repeat(right, c.presses) + up + up + right + up + up + level + enter)
	_, err = c.players[0].await(yourMove)
	return err
}

// play moves until the time is up or the game is over. It learns of each reply
// from the saved game, and times it from Enter.
func (c *challenger) play(server *server, end time.Time) error {
	random := rand.New(rand.NewPCG(uint64(c.presses), uint64(c.level)))
	c.game, _ = rules.NewGame(rules.Games()[c.presses].Start()) // the usual start is valid
	for time.Now().Before(end) && !c.game.Outcome().Over() {
		if c.game.Pending() {
			c.players[0].send("allow" + enter)
			_ = c.game.Apply(rules.Action{Kind: rules.Allow}) // it is on offer
		}
		if c.game.View(rules.WhiteSeat).Threat().GhostCheck || !c.extend(random) {
			return nil
		}
		time.Sleep(time.Second)
		c.players[0].send(c.typed[len(c.typed)-1] + enter)
		if err := c.awaitReply(server); err != nil {
			return err
		}
	}
	return nil
}

func (c *challenger) awaitReply(server *server) error {
	for sent := time.Now(); time.Since(sent) < 2*patience; time.Sleep(50 * time.Millisecond) {
		record, err := c.saved(server)
		if err != nil {
			return err
		}
		if record != nil && record.Game.Len() >= c.game.Len() && (record.Game.ToAct() == rules.White || record.Game.Outcome().Over()) {
			c.record, c.game, c.delays = record, record.Game, append(c.delays, time.Since(sent))
			return nil
		}
	}
	return fmt.Errorf("%s had no reply to %s", c.name, c.typed[len(c.typed)-1])
}

// saved returns the challenger's game, or nil until it has a file.
func (c *challenger) saved(server *server) (*saves.Record, error) {
	if c.path != "" {
		return readGame(c.path)
	}
	for _, path := range server.gamePaths() {
		if record, err := readGame(path); err != nil || record.Players[rules.White].Name == c.name {
			c.path = path
			return record, err
		}
	}
	return nil, nil
}
