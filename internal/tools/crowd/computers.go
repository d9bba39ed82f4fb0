//go:build linux

package main

import (
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"errant/ai"
	"errant/play/club"
	"errant/rules"
	"errant/saves"
)

// challenger plays White against the computer, at the fastest clock and at random.
type challenger struct {
	match
	level  ai.Level
	record *saves.Record // as the server last saved it
}

// runComputers plays so many games against the top level, and one against the lowest.
func runComputers(server *server, games int, length time.Duration) error {
	challengers := make([]*challenger, games+1)
	for i := range challengers {
		c := &challenger{match: match{name: fmt.Sprint("white", i), variant: i % len(rules.Games())}, level: ai.MaxLevel}
		challengers[i] = c
		if i == games {
			c.level = 1
		}
		if err := c.start(server.address); err != nil {
			return err
		}
	}
	database, err := sql.Open("sqlite", filepath.Join(server.home, "server", club.DatabaseFile))
	if err != nil {
		return err
	}
	defer database.Close()
	database.SetMaxOpenConns(1)
	var playing errgroup.Group
	end := time.Now().Add(length)
	for _, c := range challengers {
		playing.Go(func() error { return c.play(database, end) })
	}
	if err := playing.Wait(); err != nil {
		return err
	}
	server.stop(syscall.SIGTERM)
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

// start fills in the form "Play the computer", and waits for the game.
func (c *challenger) start(address string) (err error) {
	c.players[0], err = connect(address, c.name, "")
	if err != nil {
		return err
	}
	if _, err := c.players[0].await(lobby); err != nil {
		return err
	}
	level := strings.Repeat(right, max(int(c.level-ai.DefaultLevel), 0)) + strings.Repeat(left, max(int(ai.DefaultLevel-c.level), 0))
	c.players[0].send(down + down + down + enter + strings.Repeat(right, c.variant) + up + up + right + up + up + level + enter)
	_, err = c.players[0].await(yourMove)
	return err
}

// play moves until the time is up or the game is over. It learns of each reply
// from the saved game, and times it from Enter.
func (c *challenger) play(database *sql.DB, end time.Time) error {
	random := rand.New(rand.NewPCG(uint64(c.variant), uint64(c.level)))
	c.game, _ = rules.NewGame(rules.Games()[c.variant].Start()) // the usual start is valid
	for time.Now().Before(end) && !c.game.Outcome().Over() {
		if c.game.Pending() {
			c.players[0].send("allow" + enter)
			_ = c.game.Apply(rules.Action{Kind: rules.Allow}) // it is on offer
		}
		if c.game.View(rules.WhiteSeat).Threat().GhostCheck {
			return nil
		}
		if added := c.addRandomTurn(random); !added {
			return nil
		}
		time.Sleep(time.Second)
		c.players[0].send(c.typed[len(c.typed)-1] + enter)
		if err := c.awaitReply(database); err != nil {
			return err
		}
	}
	return nil
}

func (c *challenger) awaitReply(database *sql.DB) error {
	sent := time.Now()
	for time.Since(sent) < 2*timeout {
		record, err := c.savedRecord(database)
		if err != nil {
			return err
		}
		game := record.Game
		replied := game.Len() >= c.game.Len() && (game.ToAct() == rules.White || game.Outcome().Over())
		if replied {
			c.record = record
			c.game = game
			c.delays = append(c.delays, time.Since(sent))
			return nil
		}
		time.Sleep(50 * time.Millisecond)
	}
	return fmt.Errorf("%s had no reply to %s", c.name, c.typed[len(c.typed)-1])
}

func (c *challenger) savedRecord(database *sql.DB) (*saves.Record, error) {
	var pgn []byte
	err := database.QueryRow("SELECT pgn FROM games JOIN seats USING (room_id) WHERE name = ?", c.name).Scan(&pgn)
	if err != nil {
		return nil, err
	}
	return saves.ReadAsReferee(pgn)
}
