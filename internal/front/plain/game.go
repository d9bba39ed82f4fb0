package plain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"errant/internal/play/compose"
	"errant/internal/play/table"
	"errant/internal/sys/text"
	"errant/rules"
	"errant/saves"
)

var errNoCurtain = errors.New("plain mode cannot hide one player's ghosts from the other: play the computer, or host the game with 'errant serve'")

// patience is how long the computer may think before the user is told that it does.
const patience = 2 * time.Second

// game is the dialogue at one table.
type game struct {
	*board
	table *table.Table
	// person is the user's seat. It is nil when two people share the keyboard.
	person *table.Seat
	seat   *table.Seat
	state  table.State
	heard  []rules.Announcement
}

// Play plays a game and saves it to file or, if that is nil, to a new one.
func (c *Console) Play(record *saves.Record, file *saves.File) error {
	whiteIsPerson, blackIsPerson := record.Players[rules.White].Level == 0, record.Players[rules.Black].Level == 0
	if whiteIsPerson && blackIsPerson && record.Game.Variant().Hidden() {
		if file != nil {
			file.Close()
		}
		return errNoCurtain
	}
	opts := table.Options{Store: c.Games, File: file}
	if c.Live {
		opts.Pace = table.HumanPace
	}
	// The computer may move at once, so what is old must be noted first.
	history := record.Game.Prefix(record.Game.Len())

	g := &game{table: table.New(record, opts)}
	g.board = c.newBoard(compose.New(func(action rules.Action) error { return g.seat.Act(g.state.Token, action) }))
	g.Commands, g.noTracker = append(g.Commands, g.commands()...), !c.Settings.Tracker
	defer g.close()
	switch {
	case whiteIsPerson && blackIsPerson:
	case whiteIsPerson:
		g.person = g.table.Seat(rules.White)
	case blackIsPerson:
		g.person = g.table.Seat(rules.Black)
	default:
		g.person = g.table.Spectator()
	}
	g.introduce(history)
	for {
		if err := g.converse(); err != nil {
			return err
		}
	}
}

func (g *game) close() {
	g.table.Close()
	state := g.table.Spectator().State()
	switch path := g.table.Path(); {
	case path == "":
	case state.Warning != "":
		g.say("%s", text.Sentence(state.Warning))
	case state.Over():
		g.say("The game is saved in %s", path)
	default:
		g.say("The game is saved. Continue it with: errant resume --plain")
	}
}

// introduce names the game and the players, and recalls where a resumed game stood.
func (g *game) introduce(history *rules.Game) {
	state := g.activeSeat().State()
	variant, view := history.Variant(), history.View(state.View.Seat())
	g.say("%s. %s", variant.Title(), text.Sentence(variant.Goal()))
	g.sayPlayers(state)
	if state.Control.Timed() {
		g.say("The clock gives each side %s, and %s more for each turn.", spokenTime(state.Control.Base), spokenTime(state.Control.Increment))
	}
	g.say("Type a move, or help for the commands.")
	g.SetView(view, nil)
	if g.heard = view.Log(); len(g.heard) > 0 {
		g.readLog(2)
	} else if history.Start() != variant.Start() {
		_ = g.readPieces("") // both sides is always valid
	}
}

func (g *game) sayPlayers(state table.State) {
	me, playing := state.Color()
	if g.person == nil || !playing {
		g.say("%s plays %s.", playerName(state, rules.White), playerName(state, rules.Black))
		return
	}
	computer := state.Players[me.Other()]
	g.say("You are %s, against %s, level %d.", me.Title(), cmp.Or(computer.Name, "the computer"), computer.Level)
}

func playerName(state table.State, side rules.Color) string {
	if name := state.Players[side].Name; name != "" {
		return fmt.Sprintf("%s as %s", name, side.Title())
	}
	return side.Title()
}

func (g *game) activeSeat() *table.Seat {
	if g.person != nil {
		return g.person
	}
	return g.table.Seat(g.table.Spectator().State().ToAct)
}

// converse says what is new, and then waits for the computer or obeys a line.
func (g *game) converse() error {
	// A script hears its move only with the reply, so that what it is told never depends on timing.
	if state := g.activeSeat().State(); !g.Live && computerIsBusy(state) {
		return g.awaitComputer(state)
	}
	if g.catchUp(); computerIsBusy(g.state) {
		return g.awaitComputer(g.state)
	}
	line, err := g.readOrNotice()
	switch {
	case errors.Is(err, errInterrupted):
		return nil
	case err != nil:
		return err
	case line == "":
		g.sayWhatIsDue()
		return nil
	}
	return g.obey(line)
}

// readOrNotice waits for a line, or for a flag to fall.
func (g *game) readOrNotice() (string, error) {
	changed, stop := context.WithCancel(g.ctx)
	defer stop()
	go func(state table.State) {
		if state.Wait(changed) {
			stop()
		}
	}(g.state)
	return g.read(changed.Done())
}

// computerIsBusy relies on people answering offers before the dialogue goes on.
func computerIsBusy(state table.State) bool {
	return state.Thinking || state.Offer.Kind != table.NoOffer
}

func (g *game) awaitComputer(state table.State) error {
	brief, cancel := context.WithTimeout(g.ctx, patience)
	defer cancel()
	if state.Wait(brief) {
		return nil
	}
	if g.Live && g.ctx.Err() == nil {
		g.say("The computer is thinking.")
	}
	if !state.Wait(g.ctx) {
		return errQuit
	}
	return nil
}

func (g *game) catchUp() {
	before := g.state
	g.seat = g.activeSeat()
	g.state = g.seat.State()
	g.SetView(g.state.View, nil)

	if g.state.Round != before.Round {
		g.heard = nil
		g.say("A new game begins.")
		g.sayPlayers(g.state)
	}
	g.announce()
	if notice := g.state.Notice; notice != "" && (notice != before.Notice || g.state.View != before.View) {
		g.say("%s", notice)
	}
	if warning := g.state.Warning; warning != "" && warning != before.Warning {
		g.say("Warning: %s", text.Sentence(warning))
	}
	if g.state.View != before.View && !g.state.Thinking {
		g.sayWhatIsDue()
	}
}

// announce says what has not been heard yet. That includes a ghost taken by an
// earlier move, of which the mover learns only with the reply.
func (g *game) announce() {
	log := g.View().Log()
	me, _ := g.state.Color()
	for i, announcement := range log {
		switch {
		case i >= len(g.heard) || announcement.Kind != g.heard[i].Kind:
			g.say("%s", announcement)
		case announcement.By == me && announcement.GhostsTaken != g.heard[i].GhostsTaken:
			g.say("Your move took a ghost on %s.", compose.ListSquares(announcement.GhostsTaken, "and"))
		}
	}
	g.heard = log
}

func (g *game) sayWhatIsDue() {
	if outcome := g.View().Outcome(); outcome.Over() {
		g.say("%s.", outcome)
		if g.View().Variant().Hidden() {
			g.readGhosts()
		}
		g.say("The game is over. Type rematch, menu or quit.")
		return
	}
	who := "Your move"
	if g.person == nil {
		who = g.state.ToAct.Title() + " to move"
	}
	clock := ""
	if g.state.Control.Timed() {
		clock = text.Sentence(spokenTime(g.seat.State().Clocks.Left[g.state.ToAct]) + " left")
	}
	g.sayDue(who, clock)
}

// spokenTime avoids "4:58", which a screen reader takes for a time of day.
func spokenTime(left time.Duration) string {
	seconds := int((left + time.Second - 1) / time.Second)
	switch minutes := seconds / 60; {
	case minutes == 0:
		return text.Count(seconds, "second")
	case seconds%60 == 0:
		return text.Count(minutes, "minute")
	default:
		return text.Count(minutes, "minute") + " " + text.Count(seconds%60, "second")
	}
}
