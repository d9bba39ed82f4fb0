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
	MaxMessageLength  = 200 // characters
	ChatLength        = 200 // entries; older ones are dropped
	messagesPerMinute = 8   // for each player
)

var (
	errNoChat       = errors.New("there is nobody to chat with in this game")
	errEmptyMessage = errors.New("say needs some words after it")
	errLongMessage  = fmt.Errorf("a message can have at most %d characters", MaxMessageLength)
	errChatTooFast  = fmt.Errorf("you can send %d messages a minute; please wait a little", messagesPerMinute)
)

// Chat is what two players have written to each other, through all rematches.
// It identifies each player by their colour in the first game.
type Chat struct {
	Entries []ChatEntry
	// Muted is set for a player who does not want to see the other's messages.
	Muted [2]bool
}

// A ChatEntry is one message as it is stored.
type ChatEntry struct {
	By   rules.Color
	At   time.Time
	Text string
}

// A Message is a chat entry as one player reads it. From and Text are safe to print.
type Message struct {
	From, Text string
	At         time.Time
	Own        bool
}

func (m Message) String() string { return m.From + ": " + m.Text }

// Say adds a message to the chat.
func (s *Seat) Say(words string) error {
	words = text.Line(words)
	t := s.table
	return s.inChat(func(me rules.Color) error {
		switch {
		case words == "":
			return errEmptyMessage
		case utf8.RuneCountInString(words) > MaxMessageLength:
			return errLongMessage
		case t.chat.sentInLastMinute(me) >= messagesPerMinute:
			return errChatTooFast
		}
		entry := ChatEntry{By: me, At: time.Now(), Text: words}
		if err := t.opts.Host.SaveChatEntry(entry); err != nil {
			return t.chatNotSaved(err)
		}
		entries := append(slices.Clip(t.chat.Entries), entry)
		t.chat.Entries = entries[max(len(entries)-ChatLength, 0):]
		return nil
	})
}

func (c Chat) sentInLastMinute(player rules.Color) int {
	count := 0
	for _, entry := range c.Entries {
		if entry.By == player && time.Since(entry.At).Abs() < time.Minute {
			count++
		}
	}
	return count
}

// Mute hides the opponent's messages from this seat, or shows them again. The
// opponent is not told.
func (s *Seat) Mute(muted bool) error {
	t := s.table
	return s.inChat(func(me rules.Color) error {
		if err := t.opts.Host.SaveMuted(me, muted); err != nil {
			return t.chatNotSaved(err)
		}
		t.chat.Muted[me] = muted
		return nil
	})
}

// inChat runs a change to the chat, which it passes the player's colour in the
// first game. It then shows the change, to the players alone.
func (s *Seat) inChat(change func(me rules.Color) error) error {
	t := s.table
	return s.asPlayer(func(me rules.Color) error {
		if !t.hasChat() {
			return errNoChat
		}
		if err := change(t.firstGameColor(me)); err != nil {
			return err
		}
		for _, seat := range t.players {
			changed := seat.updateMessages()
			if changed || seat == s {
				seat.publish()
			}
		}
		return nil
	})
}

func (t *Table) hasChat() bool { return t.opts.Host != nil && !t.hasComputer() }

func (t *Table) chatNotSaved(cause error) error {
	t.opts.Log.Warn("chat not saved", "error", cause)
	return ErrNotSaved
}

// firstGameColor converts a player's colour in this game to their colour in the
// first. Since each rematch swaps the colours, it also converts back.
func (t *Table) firstGameColor(color rules.Color) rules.Color {
	if t.round%2 == 1 {
		return color.Other()
	}
	return color
}

// updateMessages rebuilds what a player sees of the chat, and reports whether
// that has changed.
func (s *Seat) updateMessages() bool {
	t := s.table
	color, _ := s.side.Color()
	me := t.firstGameColor(color)
	s.muted = t.chat.Muted[me]
	var messages []Message
	for _, entry := range t.chat.Entries {
		own := entry.By == me
		if own || !s.muted {
			author := t.record.Players[t.firstGameColor(entry.By)]
			messages = append(messages, Message{From: author.Name, Text: entry.Text, At: entry.At, Own: own})
		}
	}
	changed := s.messages == nil || !slices.Equal(*s.messages, messages)
	s.messages = &messages
	return changed
}
