package session

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"errant/play/career"
	"errant/play/compose"
	"errant/play/table"
	"errant/rules"
)

// Message is a line of the chat.
type Message = table.Message

// LongestMessage is the most characters that one can have.
const LongestMessage = table.LongestRemark

func (p *Place) remoteCommands(front Front) []compose.Command {
	chatting := func() bool { return p.State.CanChat }
	var silent error
	if !p.State.Playing() {
		silent = errors.New("spectators cannot write to the players")
	}
	if !chatting() && silent == nil {
		return nil
	}
	mute := func(muted bool, done string) func() error {
		return func() error {
			err := p.seat.Mute(muted)
			if err == nil {
				p.Say(compose.Quiet, done)
			}
			return err
		}
	}
	return []compose.Command{
		{Word: "say", Example: "good luck", Does: "write to your opponent, as in: say good luck", When: chatting, Otherwise: silent, DoWith: p.seat.Say, Verbatim: true, Reads: true},
		{Word: "chat", Does: "read the whole chat", When: chatting, Do: front.Chat, Reads: true},
		{
			Word: "mute", Does: "hide your opponent's messages", When: func() bool { return chatting() && !p.State.Muted },
			Do: mute(true, "Your opponent's messages are hidden until you type unmute."), Reads: true,
		},
		{Word: "unmute", Does: "show them again", When: func() bool { return p.State.Muted }, Do: mute(false, "Your opponent's messages are shown."), Reads: true},
	}
}

// ratingResult describes what a rated game on a server did to the ratings: the
// player's own, or both for a spectator.
func ratingResult(state State) *career.Result {
	color, playing := state.Color()
	if !playing {
		return &career.Result{Text: fmt.Sprintf("Ratings: White %s, Black %s.", state.Ratings[rules.White], state.Ratings[rules.Black])}
	}
	change := state.Ratings[color]
	return &career.Result{Text: fmt.Sprintf("Your rating: %s.", change), Short: change.String()}
}

// follow does what a new state means at someone else's table: it passes on what
// the opponent has written, and plays a premove. It reports whether it has acted.
func (p *Place) follow(before State) bool {
	now := p.State
	if chat := now.Messages(); len(chat) > 0 && before.View != nil && before.Muted == now.Muted {
		if last := chat[len(chat)-1]; !last.Own && !slices.Contains(before.Messages(), last) {
			p.Say(compose.Plain, last.String())
		}
	}
	// In Ghostrider the reply may be a block, and by correspondence there is no hurry.
	live := now.Playing() && !now.Over() && now.PerTurn == 0 && !now.View.Variant().Hidden()
	p.Premoving = live && !now.MustAct()
	if line, _ := p.Premove(); line == "" || now.View == before.View {
		return false
	}
	switch wentOn := now.Round == before.Round && len(now.View.Log()) > len(before.View.Log()); {
	case !live || !wentOn || now.MustAnswer(): // to move would decline the offer unseen
		p.DropPremove()
	case now.MustAct():
		p.PlayPremove()
	}
	return p.acted
}

// Send does one whole line for someone who has no screen and cannot be asked
// anything: a turn, or a command that needs no front end. It returns once that
// is saved, and any computer has replied.
func (s *Session) Send(line string) error {
	s.Await()
	p := s.here
	word, argument, _ := strings.Cut(strings.TrimSpace(line), " ")
	var err error
	switch i := slices.IndexFunc(p.Commands, func(c compose.Command) bool { return strings.EqualFold(c.Word, word) }); {
	case !p.State.Playing():
		err = table.ErrSpectator
	case i < 0:
		err = p.EnterWhole(line)
	case p.Commands[i].Word == "resign" && argument == "":
		err = p.seat.Resign()
	default:
		err = p.Enter(line)
	}
	if s.Await(); err == nil && p.State.Warning != "" {
		return errors.New(p.State.Warning)
	}
	return err
}

// Await lets a player's computer opponent finish its turn, within reason.
func (s *Session) Await() {
	const patience = 2 * time.Minute
	ctx, cancel := context.WithTimeout(s.ctx, patience)
	defer cancel()
	for s.Refresh(); s.here.State.Playing() && s.here.State.Thinking && s.here.State.Wait(ctx); {
		s.Refresh()
	}
}

// Dictated is [Join] for someone who has no screen. Use [Session.Send].
func Dictated(ctx context.Context, seat *table.Seat, letters rules.Letters) *Session {
	s := Join(ctx, seat)
	s.Attach(Front{})
	p := s.here
	p.Spoken, p.Letters = true, func() rules.Letters { return letters }
	p.Commands = slices.DeleteFunc(p.Commands, func(c compose.Command) bool { return c.Word == "hint" })
	s.Await()
	return s
}

// FormatDays writes the time left for a correspondence turn: "2d 23h", "5h 12m"
// or "12m". Like [FormatClock] it rounds up.
func FormatDays(left time.Duration) string {
	minutes := int((max(left, 0) + time.Minute - 1) / time.Minute)
	switch hours := (minutes + 59) / 60; {
	case minutes >= 24*60:
		return fmt.Sprintf("%dd %dh", hours/24, hours%24)
	case minutes >= 60:
		return fmt.Sprintf("%dh %dm", minutes/60, minutes%60)
	default:
		return fmt.Sprintf("%dm", minutes)
	}
}
