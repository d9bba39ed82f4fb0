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

// ByPost lists the games by post that go on: first those in which something of ours is due.
func (l *Library) ByPost() []letters.Entry { return l.box.Current() }

// Receive takes in a source that is a letter, and returns its game. A note says why
// a letter changed nothing. Any other source is [letters.ErrNoLetter].
func (l *Library) Receive(source Source) (match matchup.Match, notes []error, err error) {
	mail, err := l.mailOf(source)
	if err != nil {
		return match, nil, letters.ErrNoLetter // reading it as a record will say what is wrong
	}
	return l.Deliver(mail, false)
}

// IsLetter reports whether Receive would find a letter, good or bad. It changes nothing.
func (l *Library) IsLetter(source Source) bool {
	mail, err := l.mailOf(source)
	if err != nil {
		return false
	}
	held, err := l.box.Deliver(mail, false)
	if held != nil {
		held.Close()
	}
	return !errors.Is(err, letters.ErrNoLetter)
}

func (l *Library) mailOf(source Source) (*letters.Mail, error) {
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

// Deliver is Receive for mail that has been read, and may be known to be a letter.
func (l *Library) Deliver(mail *letters.Mail, known bool) (match matchup.Match, notes []error, err error) {
	held, err := l.box.Deliver(mail, known)
	switch {
	case held == nil:
		return match, nil, err
	case err != nil:
		return held.Match(), []error{err}, nil //nolint:nilerr // the game opens, with a note on why the letter changed nothing
	}
	if err := held.Save(); err != nil {
		held.Close()
		return match, nil, err
	}
	if !known && !mail.HasID() {
		notes = []error{fmt.Errorf("this has no id, but its moves are %s's reply: if that is chance, type undo", held.Status().Friend)}
	}
	return held.Match(), notes, nil
}

// resumeByPost opens one of our games by post, or the game of a letter.
func (l *Library) resumeByPost(path string) (matchup.Match, []error, error) {
	if l.post == nil || !l.post.Holds(path) {
		return l.Receive(Source{Path: path})
	}
	held, err := l.box.Open(path)
	if err != nil {
		return matchup.Match{}, nil, err
	}
	return held.Match(), nil, nil
}
