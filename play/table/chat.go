package table

import (
	"errors"
	"fmt"
	"slices"
	"time"
	"unicode/utf8"

	"errant/rules"
	"errant/rules/text"
)

// The limits of a chat.
const (
	LongestRemark    = 200 // characters
	remarksPerMinute = 8   // for each player
	remarksKept      = 200
)

var (
	errNoChat       = errors.New("there is nobody to chat with in this game")
	errEmptyRemark  = errors.New("say needs some words after it")
	errLongRemark   = fmt.Errorf("a message can have at most %d characters", LongestRemark)
	errChatTooFast  = fmt.Errorf("you can send %d messages a minute; please wait a little", remarksPerMinute)
	errChatNotSaved = errors.New("the server could not save the chat, so nothing has changed")
)

// Chat is what two players have written to each other, through all rematches.
// It names each by their colour in the first game.
type Chat struct {
	Remarks []Remark
	// Muted is set for a player who does not want to see the other's remarks.
	Muted [2]bool
}

// A Remark is one line of a chat.
type Remark struct {
	By   rules.Color
	At   time.Time
	Text string
}

// A Message is a remark as a player reads it. Both its parts are safe to print.
type Message struct {
	From, Text string
	At         time.Time
	Own        bool
}

func (m Message) String() string { return m.From + ": " + m.Text }

// Say adds a line to the chat.
func (s *Seat) Say(words string) error {
	words = text.Line(words)
	return s.changeChat(func(me rules.Color, chat *Chat) error {
		recent := 0
		for _, remark := range chat.Remarks {
			if remark.By == me && time.Since(remark.At).Abs() < time.Minute {
				recent++
			}
		}
		switch {
		case words == "":
			return errEmptyRemark
		case utf8.RuneCountInString(words) > LongestRemark:
			return errLongRemark
		case recent >= remarksPerMinute:
			return errChatTooFast
		}
		kept := chat.Remarks[max(len(chat.Remarks)+1-remarksKept, 0):]
		chat.Remarks = append(slices.Clip(kept), Remark{me, time.Now(), words})
		return nil
	})
}

// Mute hides the opponent's remarks from this seat, or shows them again. The
// opponent is not told.
func (s *Seat) Mute(muted bool) error {
	return s.changeChat(func(me rules.Color, chat *Chat) error {
		chat.Muted[me] = muted
		return nil
	})
}

// changeChat saves a change and only then shows it, and to the players alone.
func (s *Seat) changeChat(change func(me rules.Color, chat *Chat) error) error {
	return s.asPlayer(func(me rules.Color) error {
		t := s.table
		if t.opts.SaveChat == nil {
			return errNoChat
		}
		chat := t.chat
		if err := change(t.firstColor(me), &chat); err != nil {
			return err
		}
		if err := t.opts.SaveChat(chat); err != nil {
			t.opts.Log.Warn("chat not saved", "error", err)
			return errChatNotSaved
		}
		t.chat = chat
		for _, seat := range t.players {
			if seat.readChat() || seat == s {
				seat.publish()
			}
		}
		return nil
	})
}

// firstColor turns a colour in this game into one in the first, or back.
func (t *Table) firstColor(color rules.Color) rules.Color {
	if t.round%2 == 1 {
		return color.Other()
	}
	return color
}

// readChat renews a player's messages, and reports whether they have changed.
func (s *Seat) readChat() bool {
	t := s.table
	color, _ := s.side.Color()
	me := t.firstColor(color)
	s.muted = t.chat.Muted[me]
	var messages []Message
	for _, remark := range t.chat.Remarks {
		if own := remark.By == me; own || !s.muted {
			messages = append(messages, Message{t.record.Players[t.firstColor(remark.By)].Name, remark.Text, remark.At, own})
		}
	}
	changed := s.messages == nil || !slices.Equal(*s.messages, messages)
	s.messages = &messages
	return changed
}
