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

// thinkingNoticeAfter is how long the computer may think before the user is told so.
const thinkingNoticeAfter = 2 * time.Second

// game is the dialogue of one session.
type game struct {
	*board  // the board of whoever has the keyboard
	session *session.Session
	boards  map[*session.Place]*board
	// The next four are what the user was last told, so that only changes are said.
	state     session.State
	announced []rules.Announcement
	stakes    string
	remarks   remarks
	// quitPending is true if the user has quit while an earlier line was still to be handled.
	quitPending bool
}

// Play plays a match, and then each game that the user goes on to with the command "next".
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

// play runs one session until the user leaves it. The command "next" calls next.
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
			infoCommand("status", "say whose turn it is; an empty line does the same", g.sayStatus),
			infoCommand("clock", "read both clocks", g.readClocks))
		g.board = c.newBoard(place.Composer)
		g.stopClocks = s.StopClocks
		g.Deducing = c.Settings.Tracker
		g.noTracker = !c.Settings.Tracker
		g.boards[place] = g.board
	}
	g.introduce()
	if s.Post != nil {
		g.addPostCommands()
		g.sayMailText()
	}
	for {
		if err := g.step(); err != nil {
			return err
		}
	}
}

// close ends the session, and says where the game is saved.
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

// introduce names the game and the players, and reads out the last turns of a resumed game.
func (g *game) introduce() {
	state := g.session.Here().State
	view := g.session.Opening
	g.say("%s. %s", view.Variant().Title(), text.Sentence(view.Variant().Goal()))
	g.sayPlayers(state)
	if state.Control.Timed() {
		g.say("The clock gives each side %s, and %s more for each turn.", spokenTime(state.Control.Base), spokenTime(state.Control.Increment))
	}
	g.session.LoadCareer()
	g.sayStakes()
	g.say("Type a move, or help for the commands.")
	g.SetView(view, nil)
	g.announced = view.Log()
	if len(g.announced) > 0 {
		g.readLog(recentAnnouncements)
	} else if g.session.SetUp {
		_ = g.readPieces("") // an empty argument cannot fail
	}
}

func (g *game) sayPlayers(state session.State) {
	if post := g.session.Post; post != nil {
		g.say("You are %s, by post with %s.", post.Mine.Title(), post.Friend)
		return
	}
	if me, playing := state.Color(); playing && !g.session.HotSeat() {
		g.say("You are %s, against %s.", me.Title(), g.session.OpponentTitle())
		return
	}
	g.say("%s plays %s.", state.Title(rules.White), state.Title(rules.Black))
}

// step says what is new, and then waits for the computer or handles one line.
func (g *game) step() error {
	if g.ctx.Err() != nil || g.quitPending {
		return errQuit
	}
	g.session.Refresh()
	// A script's move is announced only with the reply, so that the output never depends on timing.
	waiting := g.session.AwaitsOpponent()
	if g.Live || !waiting {
		g.sayChanges()
	}
	g.session.BoardShown()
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
		go view.Deduce(changed) //nolint:errcheck // It only fills the cache while the player thinks.
	}
	line, err := g.readRaw(changed.Done()) // A player may run out of time meanwhile.
	switch {
	case errors.Is(err, errInterrupted):
		return nil
	case err != nil:
		return err
	}
	if pasted := g.startOfPaste(line); pasted != nil {
		return g.receivePasted(pasted)
	}
	return g.handleLine(cmp.Or(promptLine(line), "status"))
}

// awaitComputer waits until changed is closed, and tells a person if that takes long.
func (g *game) awaitComputer(changed <-chan struct{}) {
	select {
	case <-changed:
	case <-time.After(thinkingNoticeAfter):
		if g.Live {
			g.say("The computer is thinking.")
		}
		<-changed
	}
}

// sayChanges switches to the board of whoever has the keyboard, and says all that has changed
// since it was last called.
func (g *game) sayChanges() {
	before := g.state
	here := g.session.Here()
	g.board = g.boards[here]
	g.state = here.State
	if g.state.Round != before.Round {
		g.announced = nil
		g.stakes = ""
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
		g.sayStatus()
	}
}

// announce says the announcements that are new. It also says if an earlier move took a
// ghost, which the mover learns only with the reply.
func (g *game) announce() {
	log := g.View().Log()
	me, _ := g.state.Color()
	for i, announcement := range log {
		switch {
		case i >= len(g.announced) || announcement.Kind != g.announced[i].Kind:
			g.say("%s", announcement)
		case announcement.By == me && announcement.GhostsTaken != g.announced[i].GhostsTaken:
			g.say("Your move took a ghost on %s.", compose.ListSquares(announcement.GhostsTaken, "and"))
		}
	}
	g.announced = log
}

// sayVerdict says who won a game against the computer, and what the opponent says to that.
func (g *game) sayVerdict() {
	if opponent, isComputer := g.session.Opponent(); isComputer {
		g.say("%s. %s says: %s", g.session.Verdict(), opponent, g.session.Remark())
	}
}

// sayStatus says whose turn it is, or how the game ended.
func (g *game) sayStatus() {
	switch {
	case g.session.Post != nil:
		g.sayPostStatus()
	case g.state.Over():
		g.say("%s.", g.View().Outcome())
		if g.hasGhosts() {
			g.readGhosts()
		}
		g.sayVerdict()
		g.sayResult()
		g.say("The game is over. Type rematch, menu or quit.")
	case g.state.Control.Timed():
		g.sayPrompt(g.session.Mover(), text.Sentence(g.timeLeft(g.state.ToAct)+" left"))
	default:
		g.sayPrompt(g.session.Mover())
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

// spokenTime writes a duration in words, rounded up. A screen reader would read "4:58" as a time of day.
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
