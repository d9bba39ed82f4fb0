package session

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"errant/play/compose"
	"errant/play/internal/sealed"
	"errant/play/letters"
	"errant/play/study"
	"errant/play/table"
	"errant/rules"
	"errant/saves"
)

// Post is a session's part in a game by letter. There is one place, ours. While
// the friend is to move, a move entered there is the one that they have told us of.
type Post struct {
	letters.Status

	session *Session
	copy    *saves.Record // as the table has it
	show    func() error  // the letter
	// message and offer wait for our move, and declined hides the friend's offer until then.
	message         string
	offer, declined bool
}

func openPost(ctx context.Context, game *letters.Held, opts Options) *Session {
	record, file := sealed.Open(game.Match())
	opts.Career = nil // nothing shows that the friend had no help
	s := &Session{SetUp: record.Game.Start() != record.Game.Variant().Start(), opts: opts}
	s.Post = &Post{Status: game.Status(), session: s, copy: record.Clone()}
	s.table = table.New(record, table.Options{File: file, Remote: true})
	s.sit(ctx, s.table.Seat(s.Post.Mine))
	s.here.relay, s.Opening = s.Post.play, s.here.State.View
	s.Refresh()
	return s
}

// change does something to the game and saves it.
func (m *Post) change(do func(letters.Game) error) error {
	err := m.session.table.Amend(func(record *saves.Record) error {
		next := record.Clone()
		game, _ := letters.Of(next)
		if err := do(game); err != nil {
			return err
		}
		*record, m.copy, m.Status = *next.Clone(), next, game.Status()
		return nil
	})
	m.session.Refresh()
	return err
}

// write is change for what may call for a letter, which is then shown.
func (m *Post) write(do func(letters.Game) error) error {
	err := m.change(func(g letters.Game) error {
		if err := do(g); err != nil || !g.Status().Ours {
			return err
		}
		if m.offer && !g.Status().Over {
			_ = g.Offer(m.Mine, true) // it follows our move
		}
		if m.message == "" {
			return nil
		}
		return g.Write(m.message)
	})
	if err != nil || !m.Ours {
		return err
	}
	m.message, m.offer, m.declined = "", false, false
	return m.show()
}

func (m *Post) play(action rules.Action) error {
	return m.write(func(g letters.Game) error { return g.Play(action) })
}

// Letter returns our latest letter, as it would be with a message and an offer.
func (m *Post) Letter(message string, offer bool) (string, error) {
	game, _ := letters.Of(m.copy.Clone())
	if err := m.enclose(game, message, offer); err != nil {
		return "", err
	}
	return game.Letter()
}

func (m *Post) enclose(game letters.Game, message string, offer bool) error {
	if offer != m.Offer {
		if err := game.Offer(m.Mine, offer); err != nil {
			return err
		}
	}
	return game.Write(message)
}

// Keep saves the message and the offer of our latest letter, and whether that has
// now left. Its error may be that the game could not be saved.
func (m *Post) Keep(message string, offer, sent bool) error {
	err := m.change(func(g letters.Game) error {
		err := m.enclose(g, message, offer)
		if sent {
			g.Sent()
		}
		return err
	})
	if warning := m.session.here.State.Warning; err == nil && warning != "" {
		return errors.New(warning)
	}
	return err
}

// CanOffer reports whether our latest letter has a move for an offer to go with.
func (m *Post) CanOffer() bool { return m.Waiting() && m.copy.Game.Len() > 0 }

// FileName is a name for the file of our latest letter, new with each turn.
func (m *Post) FileName() string {
	if m.Over {
		return "letter-" + m.ID + "-end.pgn"
	}
	return fmt.Sprintf("letter-%s-%d.pgn", m.ID, m.copy.Game.Len())
}

// Receive takes in the friend's letter. Its error may be [letters.ErrOtherGame].
func (m *Post) Receive(letter *letters.Mail) error {
	err := m.change(func(g letters.Game) error { return g.Receive(letter) })
	if err == nil {
		m.declined = false
		m.session.here.Cancel()
	}
	return err
}

// Replay is the game so far, to be shown or exported.
func (m *Post) Replay() *study.Replay { return study.NewReplay(m.copy.Clone()) }

// Letters wraps a composer's own, since the friend answers in those of our letter.
func (m *Post) Letters(own func() rules.Letters) func() rules.Letters {
	return func() rules.Letters {
		if m.Waiting() {
			return letters.Letters
		}
		return own()
	}
}

// Waits says what the game waits for, while it is not our move.
func (m *Post) Waits() string {
	if m.Unsent {
		return "Your letter has not been sent: type letter."
	}
	waits := "Waiting for " + m.Friend + ". Paste the reply, or type their move"
	if key := letters.Key(m.copy.Game.Variant()); key != "" {
		waits += ". As in the letter, " + key
	}
	return waits + "."
}

// commands replaces those that would need the friend at the table.
func (m *Post) commands(usual []compose.Command, front Front) []compose.Command {
	m.show = front.Letter
	friend := m.Mine.Other()
	running := func() bool { return !m.Over }
	ours := func() bool { return m.Ours }
	waiting := func() bool { return m.Waiting() }
	offered := func() bool { return m.Offer && !m.Ours }
	told := func(question, label string, do func(letters.Game) error) func() error {
		return compose.Just(func() { m.confirm(question, label, do) })
	}
	own := []compose.Command{
		{Word: "letter", Does: "show your letter again", When: ours, Otherwise: letters.ErrNoMove, Do: front.Letter},
		{Word: "say", Example: "good luck", Does: "put a message in your letter", DoWith: m.say, Verbatim: true},
		{Word: "draw", Does: "offer a draw with your move", When: running, Do: m.draw},
		{Word: "accept", Does: "accept the draw", When: offered, Do: m.accept},
		{Word: "decline", Does: "decline the draw", When: offered, Do: m.decline},
		{
			Word: "resign", Does: "give up, after a question", When: running,
			Do: told("Resign this game as "+m.Mine.Title()+"?", "Resign", func(g letters.Game) error { return g.Resign(m.Mine) }),
		},
		{Word: "undo", Does: "take a turn out of your copy, after a question", Do: m.undo},
		{
			Word: "offered", Does: "note that your friend offered a draw with their move", When: func() bool { return !m.Ours && !m.Over && !m.Offer },
			Do: func() error { return m.change(func(g letters.Game) error { return g.Offer(friend, true) }) },
		},
		{
			Word: "accepted", Does: "note that your friend has accepted your draw", When: func() bool { return waiting() && m.Offer },
			Do: told("Has your friend accepted the draw?", "Accepted", func(g letters.Game) error { return g.Accept(friend) }),
		},
		{
			Word: "resigned", Does: "note that your friend has resigned", When: running,
			Do: told("Has your friend resigned?", "Resigned", func(g letters.Game) error { return g.Resign(friend) }),
		},
	}
	return append(own, slices.DeleteFunc(usual, func(c compose.Command) bool {
		return c.Word == "rematch" || slices.ContainsFunc(own, func(ours compose.Command) bool { return ours.Word == c.Word })
	})...)
}

func (m *Post) confirm(question, label string, do func(letters.Game) error) {
	m.session.here.Ask(compose.Confirm(question, label, func() error { return m.write(do) }))
}

func (m *Post) say(message string) error {
	switch message = strings.TrimSpace(message); {
	case message == "":
		return errors.New("put the message after the word, as in: say good luck")
	case m.Ours:
		return m.write(func(g letters.Game) error { return g.Write(message) })
	case m.Over:
		return table.ErrOver
	}
	if err := letters.CheckMessage(message); err != nil {
		return err
	}
	m.message = message
	m.session.here.Say(compose.Plain, "The message will go with your move.")
	return nil
}

func (m *Post) draw() error {
	switch here := m.session.here; {
	case m.Ours:
		return m.write(func(g letters.Game) error { return g.Offer(m.Mine, true) })
	case m.Offer:
		return m.accept()
	default:
		m.offer = true
		here.Say(compose.Plain, "The offer will go with your move.")
		return nil
	}
}

func (m *Post) accept() error { return m.write(func(g letters.Game) error { return g.Accept(m.Mine) }) }

func (m *Post) decline() error {
	m.declined, m.session.here.Persistent = true, nil
	m.session.here.Say(compose.Plain, "Your move will decline the draw.")
	return nil
}

// undo always asks, since even a letter that was only shown may have been sent.
func (m *Post) undo() error {
	here := m.session.here
	if here.TakeStepBack() {
		here.Say(compose.Quiet, "The step is taken back.")
		return nil
	}
	question := "Take back " + m.Friend + "'s last letter, in your copy only? That is for a move that you mistyped."
	switch {
	case m.copy.Game.Len() == 0 && !m.Over:
		return errors.New("there is no turn to take back")
	case m.Unsent:
		question = "Take back what your letter says? Do so only if " + m.Friend + " has not seen it."
	case m.Ours:
		question = "Your letter has been sent. " + m.Friend + " must undo it too, or your copies will differ. Take it back?"
	}
	here.Ask(compose.Confirm(question, "Take back", func() error { return m.change(letters.Game.Undo) }))
	return nil
}

// question is the friend's offer, while it stands.
func (m *Post) question() *compose.Question {
	if !m.Offer || m.Ours || m.declined {
		return nil
	}
	return &compose.Question{
		Text: m.Friend + " offers a draw. Do you accept? A move declines it.", Tone: compose.Warning, Focus: compose.NoFocus,
		Answers: []compose.Answer{{Label: "Accept", Words: compose.Yes, Do: m.accept}, {Label: "Decline", Words: compose.No, Do: m.decline}},
	}
}
