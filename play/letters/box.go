package letters

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"errant/play/internal/sealed"
	"errant/play/profile"
	"errant/rules/text"
	"errant/saves"
)

// A Box is one user's games by post.
type Box struct{ user *profile.Profile }

// NewBox returns a user's box. That of a user whose games are not kept is empty.
func NewBox(user *profile.Profile) *Box { return &Box{user} }

// An Entry is a game in a list.
type Entry struct {
	saves.Summary
	Status
	game Game
}

// Games lists the games, the last changed first. A damaged file is left to the library.
func (b *Box) Games() (entries []Entry) {
	if b.user.Post == nil {
		return nil
	}
	listings, _ := b.user.Post.List()
	for _, listing := range listings {
		for record, err := range saves.ReadFile(listing.Path, saves.ReadOptions{}) {
			if err != nil {
				break
			}
			if game, ok := Of(record); ok {
				entry := Entry{record.Summary(), game.Status(), game}
				entry.Listing = listing
				entries = append(entries, entry)
			}
		}
	}
	return entries
}

// Current lists the games that have not been seen to their end: first those in
// which something of ours is due.
func (b *Box) Current() []Entry {
	var due, waiting []Entry
	for _, entry := range b.Games() {
		if entry.Due() {
			due = append(due, entry)
		} else if !entry.Over {
			waiting = append(waiting, entry)
		}
	}
	return append(due, waiting...)
}

// A Held game is out of its box, and no other running copy can change it until
// it is closed or made a match.
type Held struct {
	Game
	file *saves.File
}

// Save writes the game.
func (h *Held) Save() error { return h.file.Save(h.record) }

// Close lets go of the game without saving it.
func (h *Held) Close() { h.file.Close() }

// Match hands the game over to be played.
func (h *Held) Match() sealed.Match { return sealed.Seal(h.record, h.file) }

// Open takes out the game in one of the box's files, even if it is over.
func (b *Box) Open(path string) (*Held, error) {
	record, file, err := b.user.Post.Reopen(path)
	if err != nil {
		return nil, err
	}
	game, ok := Of(record)
	if !ok {
		file.Close()
		return nil, fmt.Errorf("%s is not a game by post", text.Line(path))
	}
	return &Held{game, file}, nil
}

// Find takes out the game with an id.
func (b *Box) Find(id string) (*Held, error) {
	if entry, ok := withID(b.Games(), strings.ToLower(id)); ok {
		return b.Open(entry.Path)
	}
	return nil, fmt.Errorf("you have no game by post with the id %.20q", id)
}

func withID(entries []Entry, id string) (Entry, bool) {
	if i := slices.IndexFunc(entries, func(e Entry) bool { return e.ID == id }); i >= 0 {
		return entries[i], true
	}
	return Entry{}, false
}

// Claim takes over a record that is about to be played, and its file if it has one,
// if it is of a game by post. However that was come by, the box's copy is the one
// that counts. For any other record it returns nil.
func (b *Box) Claim(record *saves.Record, file *saves.File) (*Held, error) {
	game, ours := Of(record)
	if game.tag(tagID) == "" || b == nil || b.user.Post == nil {
		return nil, nil
	}
	if ours && file != nil && b.user.Post.Holds(file.Path()) {
		return &Held{game, file}, nil
	}
	entry, found := withID(b.Games(), game.tag(tagID))
	if file != nil && (found || ours) {
		file.Close()
	}
	switch {
	case found:
		return b.Open(entry.Path)
	case ours:
		return b.hold(game), nil
	}
	return nil, nil
}

// hold gives a new game its place in the box.
func (b *Box) hold(game Game) *Held { return &Held{game, b.user.Post.Create(game.record)} }

// Deliver takes out the game that a letter belongs to, or begins it, and adds the
// letter's news without saving. A [StaleError] comes with the game.
//
// Unless the text is known to be a letter, one that may as well be an ordinary
// record is ErrNoLetter.
func (b *Box) Deliver(m *Mail, known bool) (*Held, error) {
	if b.user.Post == nil || !known && (!m.hasGame() || m.isCollection() || m.isOtherSave()) {
		return nil, ErrNoLetter
	}
	entry, found, err := addressee(b.Games(), m, known)
	switch {
	case err != nil:
		return nil, err
	case !found && (m.id == "" && !known || !m.hasGame()):
		return nil, ErrNoLetter
	case !found:
		return b.begin(m, known)
	}
	held, err := b.Open(entry.Path)
	if err != nil {
		return nil, err
	}
	err = held.Receive(m)
	if _, stale := errors.AsType[StaleError](err); err != nil && !stale {
		if held.Close(); m.id == "" && !known {
			err = fmt.Errorf("%w (it has no id, but looks like %s's reply in game %s)", err, entry.Friend, entry.ID)
		}
		return nil, err
	}
	return held, err
}

// isCollection reports a file of several games, as against several letters of one.
func (m *Mail) isCollection() bool {
	others := 0
	for _, p := range m.passages {
		if id := p.id(); id == "" {
			others++
		} else if id != m.id {
			return true
		}
	}
	// A reply from another program may have lost the id, but then it comes first.
	return others > 1 || others == 1 && m.passages[0].id() != ""
}

// isOtherSave reports a game that errant saved, and not as one by post.
func (m *Mail) isOtherSave() bool {
	return m.id == "" && tagIn(m.passages[0].tags, "ErrantFormat") != ""
}

// begin starts our copy from a first letter. We have the side that did not write it.
func (b *Box) begin(m *Mail, known bool) (*Held, error) {
	var letter *saves.Record
	for _, p := range m.passages {
		next, err := p.read(len(p.words), nil)
		if err != nil {
			return nil, fmt.Errorf("the letter cannot be played: %w", err)
		}
		if letter == nil || next.Game.Len() > letter.Game.Len() {
			letter = next
		}
	}
	switch err := Check(letter.Game.Variant()); {
	case err != nil:
		return nil, err
	case letter.Game.Outcome().Over() && !known:
		return nil, ErrNoLetter // the record of other people's game
	case letter.Game.Outcome().Over():
		return nil, errors.New("the letter's game is over, and is not one of yours")
	}
	mine := letter.Game.ToAct()
	game := Game{saves.NewRecord(letter.Game.Prefix(endOf(turnsOf(letter.Game))))}
	game.record.Date = cmp.Or(letter.Date, game.record.Date)
	game.record.Players[mine].Name = cmp.Or(text.Name(b.user.Settings.Name), letter.Players[mine].Name)
	game.label(cmp.Or(m.id, newID()), mine)
	if err := game.take(letter); err != nil {
		return nil, err
	}
	return b.hold(game), nil
}
