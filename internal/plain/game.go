package plain

import (
	"cmp"
	"context"
	"errors"
	"time"

	"errant/play/compose"
	"errant/play/letters"
	"errant/play/matchup"
	"errant/play/session"
	"errant/play/trainer"
	"errant/rules"
	"errant/rules/text"
)

// patience is how long the computer may think before the user is told that it does.
const patience = 2 * time.Second

// game is the dialogue of one session.
type game struct {
	*board  // that of whoever has the keyboard
	session *session.Session
	boards  map[*session.Place]*board
	// state and heard are what the user has been told of.
	state   session.State
	heard   []rules.Announcement
	stakes  string
	remarks remarks
	// quitPending is true if the user has quit while an earlier line was still to be obeyed.
	quitPending bool
}

// Play plays a match, and any against the next opponents, and saves them as they go.
func (c *Console) Play(match matchup.Match) error {
	for {
		var next *matchup.Match
		err := c.play(match, func(chosen matchup.Match) error {
			next = &chosen
			return errLeave
		})
		if next == nil {
			return err
		}
		match = *next
	}
}

func (c *Console) play(match matchup.Match, next func(matchup.Match) error) error {
	s, err := session.Open(c.ctx, match, session.Options{
		Games: c.Games, Post: letters.NewBox(c.Profile), Unpaced: !c.Live, NoCurtain: true,
		Career: c.career, ReviewsDir: c.ReviewsDir, KeepPuzzle: trainer.NewTrainer(c.ProgressPath).Keep,
	})
	if err != nil {
		return err
	}
	g := &game{session: s, boards: map[*session.Place]*board{}}
	defer g.close()
	s.SetPauses(c.Settings.Pause)
	s.Attach(session.Front{Help: compose.Just(func() { g.help() }), Menu: leave, Review: g.review, Play: next, Practise: g.practise, Letter: g.printLetter})
	for _, place := range s.Places() {
		place.Commands = append(place.Commands,
			telling("status", "say whose turn it is; an empty line does the same", g.sayWhatIsDue),
			telling("clock", "read both clocks", g.readClocks))
		g.board = c.newBoard(place.Composer)
		g.boards[place], g.stopClocks = g.board, s.StopClocks
		g.Deducing, g.noTracker = c.Settings.Tracker, !c.Settings.Tracker
	}
	if s.Post != nil {
		g.byPost()
	}
	g.introduce()
	if s.Post != nil {
		g.sayMailText()
	}
	for {
		if err := g.converse(); err != nil {
			return err
		}
	}
}

func (g *game) close() {
	g.session.Close()
	saved := g.session.Saved()
	if saved.FileNotice != "" && saved.FileNotice != g.state.FileNotice {
		g.say("%s", saved.FileNotice)
	}
	switch {
	case saved.Path == "":
	case saved.Warning != "":
		g.say("%s", text.Sentence(saved.Warning))
	case saved.Over:
		g.say("The game is saved in %s", saved.Path)
	default:
		g.say("The game is saved. Continue it with: errant resume --plain")
	}
}

// introduce names the game and the players, and recalls where a resumed game stood.
func (g *game) introduce() {
	state, view := g.session.Here().State, g.session.Opening
	g.say("%s. %s", view.Variant().Title(), text.Sentence(view.Variant().Goal()))
	g.sayPlayers(state)
	if state.Control.Timed() {
		g.say("The clock gives each side %s, and %s more for each turn.", spokenTime(state.Control.Base), spokenTime(state.Control.Increment))
	}
	g.session.ReadRecord()
	g.sayStakes()
	g.say("Type a move, or help for the commands.")
	g.SetView(view, nil)
	if g.heard = view.Log(); len(g.heard) > 0 {
		g.readLog(2)
	} else if g.session.SetUp {
		_ = g.readPieces("") // both sides is always valid
	}
}

func (g *game) sayPlayers(state session.State) {
	if mail := g.session.Post; mail != nil {
		g.say("You are %s, by post with %s.", mail.Mine.Title(), mail.Friend)
		return
	}
	if me, playing := state.Color(); playing && !g.session.HotSeat() {
		computer := state.Players[me.Other()]
		g.say("You are %s, against %s, level %d.", me.Title(), cmp.Or(computer.Name, "the computer"), computer.Level)
		return
	}
	g.say("%s plays %s.", state.Title(rules.White), state.Title(rules.Black))
}

// converse says what is new, and then waits for the computer or obeys a line.
func (g *game) converse() error {
	if g.ctx.Err() != nil || g.quitPending {
		return errQuit
	}
	g.session.Refresh()
	// A script hears its move only with the reply, so that what it is told never depends on timing.
	waiting := g.session.AwaitsOpponent()
	if g.Live || !waiting {
		g.catchUp()
	}
	g.session.Seen()
	changed, stop := context.WithCancel(g.ctx)
	defer stop()
	go func(state session.State) {
		state.Wait(changed)
		stop()
	}(g.session.Here().State)
	if waiting {
		g.awaitComputer(changed.Done())
		return nil
	}
	if view := g.View(); view.HasTracker() && !g.noTracker {
		go view.Deduce(changed) //nolint:errcheck // It only gets ahead while the player thinks.
	}
	line, err := g.readRaw(changed.Done()) // A flag may fall meanwhile.
	switch {
	case errors.Is(err, errInterrupted):
		return nil
	case err != nil:
		return err
	}
	if pasted := g.startOfPaste(line); pasted != nil {
		return g.receivePasted(pasted)
	}
	return g.obey(cmp.Or(promptLine(line), "status"))
}

func (g *game) awaitComputer(changed <-chan struct{}) {
	select {
	case <-changed:
	case <-time.After(patience):
		if g.Live {
			g.say("The computer is thinking.")
		}
		<-changed
	}
}

func (g *game) catchUp() {
	before, here := g.state, g.session.Here()
	g.board, g.state = g.boards[here], here.State
	if g.state.Round != before.Round {
		g.heard, g.stakes = nil, ""
		g.say("A new game begins.")
		g.sayPlayers(g.state)
	}
	g.announce()
	if notice := g.state.Notice; notice != "" && (notice != before.Notice || g.state.View != before.View) {
		g.say("%s", notice)
	}
	if notice := g.state.FileNotice; notice != "" && notice != before.FileNotice {
		g.say("%s", notice)
	}
	if warning := g.state.Warning; warning != "" && warning != before.Warning {
		g.Warn(errors.New(warning))
	}
	g.sayStakes()
	newRemarks := g.updateRemarks()
	if (g.state.View != before.View || newRemarks) && !g.state.Thinking {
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
	switch {
	case g.session.Post != nil && g.sayPost():
	case g.state.Over():
		if g.say("%s.", g.View().Outcome()); g.hasGhosts() {
			g.readGhosts()
		}
		g.sayResult()
		g.say("The game is over. Type rematch, menu or quit.")
	case g.state.Control.Timed():
		g.sayDue(g.session.Mover(), text.Sentence(g.timeLeft(g.state.ToAct)+" left"))
	default:
		g.sayDue(g.session.Mover())
	}
}

func (g *game) readClocks() {
	if !g.state.Control.Timed() {
		g.say("This game has no clock.")
		return
	}
	g.say("White has %s. Black has %s.", g.timeLeft(rules.White), g.timeLeft(rules.Black))
}

func (g *game) timeLeft(side rules.Color) string {
	return spokenTime(g.session.Public().Clocks.Left[side])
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
