package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"errant/play/career"
	"errant/play/compose"
	"errant/play/table"
	"errant/rules"
)

// Message is a line of the chat.
type Message = table.Message

// LongestMessage is the most characters that a message can have.
const LongestMessage = table.MaxMessageLength

// remoteCommands returns the commands that exist only at a server's table.
func (p *Place) remoteCommands(front Front) []compose.Command {
	canAbort := func() bool { return p.playsCasually() && !p.State.Over() && !table.BothSidesMoved(p.State.View) }
	abort := compose.Command{
		Word: "abort", Help: "call the game off, until both sides have moved",
		When: canAbort, Otherwise: table.ErrTooLateToAbort, Do: p.seat.Abort,
	}
	abort.Otherwise = cmp.Or(p.tournamentRefusal(), abort.Otherwise)
	if !p.State.Playing() {
		abort.Otherwise = table.ErrSpectator
	}
	return append(p.chatCommands(front), abort)
}

// playsCasually reports whether the place is a player's, in a game outside any tournament.
func (p *Place) playsCasually() bool { return p.State.Playing() && !p.State.Tournament }

// tournamentRefusal says why a tournament game lacks a command. It is nil for any other game.
func (p *Place) tournamentRefusal() error {
	if p.State.Tournament {
		return table.ErrTournament
	}
	return nil
}

// chatCommands returns none for a player who has nobody to chat with. A spectator
// gets them only to be told why they cannot be used.
func (p *Place) chatCommands(front Front) []compose.Command {
	var refusal error
	if !p.State.Playing() {
		refusal = errors.New("spectators cannot write to the players")
	} else if !p.State.CanChat {
		return nil
	}
	canChat := func() bool { return p.State.CanChat }
	canMute := func() bool { return p.State.CanChat && !p.State.Muted }
	canUnmute := func() bool { return p.State.Muted }
	setMuted := func(muted bool, confirmation string) func() error {
		return func() error {
			err := p.seat.Mute(muted)
			if err == nil {
				p.Say(compose.Quiet, confirmation)
			}
			return err
		}
	}
	return []compose.Command{
		{Word: "say", Example: "good luck", Help: "write to your opponent, as in: say good luck", When: canChat, Otherwise: refusal, DoWith: p.seat.Say, Verbatim: true, ReadOnly: true},
		{Word: "chat", Help: "read the whole chat", When: canChat, Do: front.Chat, ReadOnly: true},
		{Word: "mute", Help: "hide your opponent's messages", When: canMute, Do: setMuted(true, "Your opponent's messages are hidden until you type unmute."), ReadOnly: true},
		{Word: "unmute", Help: "show them again", When: canUnmute, Do: setMuted(false, "Your opponent's messages are shown."), ReadOnly: true},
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

// showNewMessage shows the opponent's last message, if it has arrived since before.
func (p *Place) showNewMessage(before State) {
	chat := p.State.Messages()
	if len(chat) == 0 || before.View == nil || before.Muted != p.State.Muted {
		return
	}
	last := chat[len(chat)-1]
	if !last.Own && !slices.Contains(before.Messages(), last) {
		p.Say(compose.Plain, last.String())
	}
}

// Headless is [Join] for someone who has no screen. Use [Session.Send].
func Headless(ctx context.Context, seat *table.Seat, letters rules.Letters) *Session {
	s := Join(ctx, seat)
	s.Attach(Front{})
	p := s.here
	p.Spoken = true
	p.Letters = func() rules.Letters { return letters }
	p.Commands = slices.DeleteFunc(p.Commands, func(c compose.Command) bool { return c.Word == "hint" })
	s.awaitComputer()
	return s
}

// Send carries out one whole line for someone who has no screen and cannot be asked
// anything: a turn, or a command that needs no front end. It returns once that is
// saved, and any computer has replied. An error means that nothing has changed.
func (s *Session) Send(line string) error {
	s.awaitComputer()
	err := s.here.enterHeadless(line)
	s.awaitComputer()
	return err
}

func (p *Place) enterHeadless(line string) error {
	if !p.State.Playing() {
		return table.ErrSpectator
	}
	word, argument, _ := strings.Cut(strings.TrimSpace(line), " ")
	isCommand := slices.ContainsFunc(p.Commands, func(c compose.Command) bool { return strings.EqualFold(c.Word, word) })
	switch {
	case !isCommand:
		return p.playWholeTurn(line)
	case strings.EqualFold(word, "resign") && argument == "":
		return p.seat.Resign() // The command would ask for confirmation.
	default:
		return p.Enter(line)
	}
}

// playWholeTurn plays a turn, which may follow its move number as in a record.
func (p *Place) playWholeTurn(line string) error {
	number, turn, numbered := cutMoveNumber(line)
	current := p.State.View.MoveNumber()
	// A wrong number suggests that the line was meant for another position.
	if numbered && p.State.MustAct() && number != current {
		return fmt.Errorf("this is move %d, not move %d", current, number)
	}
	if err := p.EnterWhole(turn); err != nil {
		return err
	}
	if !p.acted { // The game changed first. A screen would show that, but here it must be said.
		return table.ErrStale
	}
	return nil
}

// cutMoveNumber splits a line such as "1.e4" or "12... Nf6" into its number and its
// turn. If the line has no move number, the turn is the whole line.
func cutMoveNumber(line string) (number int, turn string, found bool) {
	line = strings.TrimSpace(line)
	afterDigits := strings.TrimLeft(line, "0123456789")
	digits := strings.TrimSuffix(line, afterDigits)
	turn = strings.TrimLeft(afterDigits, ".… ")
	separator := strings.TrimSuffix(afterDigits, turn)
	number, err := strconv.Atoi(digits)
	if err != nil || separator == "" || turn == "" {
		return 0, line, false
	}
	return number, turn, true
}

// awaitComputer lets a player's computer opponent finish its turn, for up to two minutes.
func (s *Session) awaitComputer() {
	ctx, cancel := context.WithTimeout(s.ctx, 2*time.Minute)
	defer cancel()
	for {
		s.Refresh()
		state := s.here.State
		if !state.Playing() || !state.Thinking {
			return
		}
		if changed := state.Wait(ctx); !changed {
			return
		}
	}
}

// FormatDays writes the time left for a correspondence turn: "2d 23h", "5h 12m"
// or "12m". Like [FormatClock] it rounds up.
func FormatDays(left time.Duration) string {
	minutes := int((max(left, 0) + time.Minute - 1) / time.Minute)
	switch {
	case minutes >= 24*60:
		hours := (minutes + 59) / 60
		return fmt.Sprintf("%dd %dh", hours/24, hours%24)
	case minutes >= 60:
		return fmt.Sprintf("%dh %dm", minutes/60, minutes%60)
	default:
		return fmt.Sprintf("%dm", minutes)
	}
}
