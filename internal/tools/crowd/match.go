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

const enter, up, down, right, left = "\r", "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"

var (
	gameCode = regexp.MustCompile(`join (\w{4}-\w{4})`)
	yourMove = regexp.MustCompile(`Your move`)
	waiting  = regexp.MustCompile(`Waiting for (White|Black)`)
	lobby    = regexp.MustCompile(`Create a game`)
)

// match is one game, planned in advance so that the clients cost little.
type match struct {
	name    string
	presses int // of the right arrow, to reach the variant on the form
	game    *rules.Game
	typed   []string
	players [2]*player
	delays  []time.Duration
}

func planMatch(number, moves int) *match {
	presses := number % len(rules.Games())
	random := rand.New(rand.NewPCG(uint64(number), 0))
	for {
		m := &match{name: fmt.Sprint("white", number), presses: presses}
		m.game, _ = rules.NewGame(rules.Games()[presses].Start()) // the usual start is valid
		for m.extend(random) {
			if m.game.Len() == moves {
				return m
			}
		}
	}
}

// extend adds a random turn that asks no question and hands over an ordinary move.
func (m *match) extend(random *rand.Rand) bool {
	mover := m.game.ToAct()
	view := m.game.View(rules.SeatOf(mover))
	actions := view.Actions()
	for _, i := range random.Perm(len(actions)) {
		action, next := actions[i], m.game.Prefix(m.game.Len())
		if !action.HasMove() || action.Reveals != 0 || next.Apply(action) != nil {
			continue
		}
		if next.ToAct() != mover && !next.Pending() && !next.Outcome().Over() && !next.View(rules.Public).Threat().GhostCheck {
			m.game, m.typed = next, append(m.typed, view.Notation(action, rules.InventorLetters))
			return true
		}
	}
	return false
}

// seat has White create the game in the lobby, with the slowest clock, and Black join it.
func (m *match) seat(address string) error {
	white, err := connect(address, m.name, "")
	if err != nil {
		return err
	}
	if _, err := white.await(lobby); err != nil {
		return err
	}
	white.send(enter + strings.Repeat(right, m.presses) + up + up + left + left + enter)
	code, err := white.await(gameCode)
	if err != nil {
		return err
	}
	black, err := connect(address, "against-"+m.name, "join "+code)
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
		mover, opponent := m.players[i%2], m.players[1-i%2]
		due := first.Add(time.Duration(i) * interval)
		for k, key := range move {
			time.Sleep(time.Until(due.Add(time.Duration(k-len(move)) * keyInterval)))
			mover.send(string(key))
		}
		time.Sleep(time.Until(due))
		// Until then, a late frame of the opponent's own turn would pass for the news.
		if _, err := opponent.await(waiting); err != nil {
			return
		}
		opponent.forget()
		pressed := time.Now()
		mover.send("\r")
		if _, err := opponent.await(yourMove); err != nil {
			return
		}
		m.delays = append(m.delays, time.Since(pressed))
	}
}

// movesIn counts the planned moves that a saved game begins with.
func (m *match) movesIn(saved *saves.Record) (n int) {
	for saved != nil && n < min(saved.Game.Len(), m.game.Len()) && saved.Game.Entry(n).Action == m.game.Entry(n).Action {
		n++
	}
	return n
}
