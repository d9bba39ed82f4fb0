//go:build linux

package main

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"time"

	"errant/rules"
	"errant/saves"
)

const keyInterval = 60 * time.Millisecond

// The keys, as a terminal sends them.
const (
	enter = "\r"
	up    = "\x1b[A"
	down  = "\x1b[B"
	right = "\x1b[C"
	left  = "\x1b[D"
)

var (
	gameCode = regexp.MustCompile(`join (\w{4}-\w{4})`)
	yourMove = regexp.MustCompile(`Your move`)
	waiting  = regexp.MustCompile(`Waiting for (White|Black)`)
	lobby    = regexp.MustCompile(`Create a game`)
)

// match is one game, planned in advance so that the clients cost little.
type match struct {
	name       string
	code       string
	variant    int // its index in rules.Games, and so the presses of the right arrow that choose it
	game       *rules.Game
	typed      []string // the moves as the players type them
	players    [2]*player
	delays     []time.Duration
	savedMoves int
}

// planMatch returns a random game with so many moves. The same number gives the same game.
func planMatch(number, moves int) *match {
	variant := number % len(rules.Games())
	random := rand.New(rand.NewPCG(uint64(number), 0))
	for {
		m := &match{name: fmt.Sprint("white", number), variant: variant}
		m.game, _ = rules.NewGame(rules.Games()[variant].Start()) // the usual start is valid
		for m.addRandomTurn(random) {
			if m.game.Len() == moves {
				return m
			}
		}
	}
}

// addRandomTurn adds a random turn that asks no question and hands over an ordinary move.
func (m *match) addRandomTurn(random *rand.Rand) bool {
	mover := m.game.ToAct()
	view := m.game.View(rules.SeatOf(mover))
	actions := view.Actions()
	for _, i := range random.Perm(len(actions)) {
		action := actions[i]
		if !action.HasMove() || action.Reveals != 0 {
			continue
		}
		next := m.game.Prefix(m.game.Len())
		if err := next.Apply(action); err != nil {
			continue
		}
		if next.ToAct() != mover && !next.Pending() && !next.Outcome().Over() && !next.View(rules.Public).Threat().GhostCheck {
			m.game = next
			m.typed = append(m.typed, view.Notation(action, rules.InventorLetters))
			return true
		}
	}
	return false
}

// start has White create the game in the lobby, with the slowest clock, and Black join it.
func (m *match) start(address string) error {
	white, err := connect(address, m.name, "")
	if err != nil {
		return err
	}
	if _, err := white.await(lobby); err != nil {
		return err
	}
	white.send(enter + strings.Repeat(right, m.variant) + up + up + left + left + enter)
	m.code, err = white.await(gameCode)
	if err != nil {
		return err
	}
	black, err := connect(address, "against-"+m.name, "join "+m.code)
	if err != nil {
		return err
	}
	m.players = [2]*player{white, black}
	if _, err := black.await(waiting); err != nil {
		return err
	}
	_, err = white.await(yourMove)
	return err
}

// play types each move key by key, and times it from Enter until the opponent
// is told to move. It stops at the first move that does not arrive.
func (m *match) play(first time.Time, interval time.Duration) {
	for i, move := range m.typed {
		mover := m.players[i%2]
		opponent := m.players[1-i%2]
		due := first.Add(time.Duration(i) * interval)
		for k, key := range move {
			time.Sleep(time.Until(due.Add(time.Duration(k-len(move)) * keyInterval)))
			mover.send(string(key))
		}
		time.Sleep(time.Until(due))
		// Until then, a late frame of the opponent's own turn could be mistaken for this move.
		if _, err := opponent.await(waiting); err != nil {
			return
		}
		opponent.clearOutput()
		pressed := time.Now()
		mover.send("\r")
		if _, err := opponent.await(yourMove); err != nil {
			return
		}
		m.delays = append(m.delays, time.Since(pressed))
	}
}

// countSavedMoves has White resign, since only a finished game can be fetched, and
// counts the planned moves that the server's record begins with.
func (m *match) countSavedMoves(address string) error {
	if _, err := runCommand(address, m.name, "move "+m.code+" resign"); err != nil {
		return fmt.Errorf("%s could not resign: %w", m.name, err)
	}
	pgn, err := runCommand(address, m.name, "pgn "+m.code)
	if err != nil {
		return err
	}
	record, err := saves.ReadAsReferee([]byte(pgn))
	if err != nil {
		return err
	}
	for i := range min(record.Game.Len(), m.game.Len()) {
		if record.Game.Entry(i).Action != m.game.Entry(i).Action {
			break
		}
		m.savedMoves++
	}
	return nil
}
