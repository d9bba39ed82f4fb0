package library

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

	"errant/play/letters"
	"errant/play/matchup"
)

// ByPost lists the games by post that are running or have a letter to send, first those
// that wait for us. The warnings name damaged files, and games with more than one file.
func (l *Library) ByPost() (games []letters.Entry, warnings []error) { return l.box.Current() }

// Receive takes in a source that is a letter, and returns its game. The notes say why the
// letter changed nothing, if it did not. Any other source gives [letters.ErrNoLetter].
func (l *Library) Receive(source Source) (match matchup.Match, notes []error, err error) {
	mail, err := l.readMail(source)
	if err != nil {
		return match, nil, letters.ErrNoLetter // reading it as a record will say what is wrong
	}
	return l.Deliver(letters.Delivery{Mail: mail, Variant: source.Options.Variant})
}

// IsLetter reports whether Receive would find a letter, good or bad. It changes nothing.
func (l *Library) IsLetter(source Source) bool {
	mail, err := l.readMail(source)
	if err != nil {
		return false
	}
	game, err := l.box.Deliver(letters.Delivery{Mail: mail, Variant: source.Options.Variant})
	if game != nil {
		game.Close()
	}
	return !errors.Is(err, letters.ErrNoLetter)
}

func (l *Library) readMail(source Source) (*letters.Mail, error) {
	var content io.Reader = bytes.NewReader(source.Text)
	if source.Text == nil {
		if l.holds(source.Path) {
			return nil, letters.ErrNoLetter
		}
		file, err := os.Open(source.Path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		content = file
	}
	return letters.ReadMail(content, source.Options.Encoding)
}

// Deliver is Receive for a mail that has already been read.
func (l *Library) Deliver(delivery letters.Delivery) (match matchup.Match, notes []error, err error) {
	game, mailErr := l.box.Deliver(delivery)
	if game == nil {
		return match, nil, mailErr
	}
	notes = game.Warnings
	_, stale := errors.AsType[letters.StaleError](mailErr)
	switch {
	case stale:
		notes = append(notes, mailErr)
	case mailErr != nil: // the mail is unclear, and the game will ask about it
	default:
		if err := game.Save(); err != nil {
			game.Close()
			return match, nil, err
		}
		if !delivery.IsReply && !delivery.Mail.HasID() {
			notes = append(notes, fmt.Errorf("this has no id, but its moves are %s's reply: if that is chance, type undo", game.Status().Friend))
		}
	}
	return matchup.PostalMatch(game), notes, nil //nolint:nilerr // A stale or unclear mail still opens its game.
}

// resumeByPost opens one of our games by post, or the game that a letter belongs to.
func (l *Library) resumeByPost(path string) (matchup.Match, []error, error) {
	if l.post == nil || !l.post.Holds(path) {
		return l.Receive(Source{Path: path})
	}
	game, err := l.box.Open(path)
	if err != nil {
		return matchup.Match{}, nil, err
	}
	return matchup.PostalMatch(game), game.Warnings, nil
}
