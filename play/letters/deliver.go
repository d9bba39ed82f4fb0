package letters

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"errant/rules"
	"errant/rules/text"
	"errant/saves"
)

// A Delivery is a mail, and what the user has said about it.
type Delivery struct {
	Mail *Mail
	// IsReply is true if the user gave the text as a letter. Otherwise a text that may
	// just as well be an ordinary record is [ErrNoLetter].
	IsReply bool
	// Variant, if not nil, is the game of a first letter that does not name its own.
	Variant *rules.Variant
}

// Deliver opens the game that a mail belongs to, or starts it, and adds what is new in the
// mail without saving. With a [StaleError] or an [UnclearError] it returns the game too.
func (b *Box) Deliver(d Delivery) (*OpenGame, error) {
	m := d.Mail
	if b.user.Post == nil || !d.IsReply && m.isOrdinaryRecord() {
		return nil, ErrNoLetter
	}
	found := b.scan()
	entry, ok, err := found.addressee(d)
	switch {
	case err != nil:
		return nil, err
	case !ok && (m.id == "" && !d.IsReply || !m.hasGame()):
		return nil, errors.Join(append(found.warningsFor(""), ErrNoLetter)...)
	case !ok:
		first, err := b.copyOfFirstLetter(d)
		if err != nil {
			return nil, err
		}
		game := b.create(first)
		game.Warnings = found.warningsFor(first.id())
		game.words = m.Words()
		return game, nil
	}

	game, err := b.open(entry.Path, &found)
	if err != nil {
		return nil, err
	}
	err = game.receiveMail(m)
	if err == nil || isStale(err) || game.unclear != nil {
		return game, err
	}
	game.Close()
	if m.id == "" && !d.IsReply {
		err = fmt.Errorf("%w (it has no id, but looks like %s's reply in game %s)", err, entry.Friend, entry.ID)
	}
	return nil, err
}

// receiveMail is [Copy.receive] that also remembers the mail's words, to be shown.
func (g *OpenGame) receiveMail(m *Mail) error {
	err := g.receive(m)
	g.words = m.Words()
	g.unclear, _ = errors.AsType[*UnclearError](err)
	return err
}

// addressee returns the game that a mail belongs to, and reports whether there is one.
func (c *contents) addressee(d Delivery) (Entry, bool, error) {
	m := d.Mail
	if m.id == "" {
		return findByMoves(c.games, m, d.IsReply)
	}
	// Of two copies that differ, the right one is the one that the friend has answered.
	if copies := c.withID(m.id); len(copies) > 1 && m.hasGame() {
		answered := slices.DeleteFunc(copies, func(entry Entry) bool {
			_, err := entry.game.interpret(m)
			return err != nil
		})
		if len(answered) == 1 {
			return answered[0], true, nil
		}
	}
	return c.findByID(m.id)
}

// copyOfFirstLetter starts our copy of a game from a letter. We play the side that is to move.
func (b *Box) copyOfFirstLetter(d Delivery) (Copy, error) {
	letter, err := readFirstLetter(d)
	if err != nil {
		return Copy{}, err
	}
	if err := Check(letter.Game.Variant()); err != nil {
		return Copy{}, err
	}
	if letter.Game.Outcome().Over() {
		if !d.IsReply {
			return Copy{}, ErrNoLetter // the record of other people's game
		}
		return Copy{}, errors.New("the letter's game is over, and is not one of yours")
	}
	mine := letter.Game.ToAct()
	record := saves.NewRecord(letter.Game.Prefix(lengthAfter(turnsOf(letter.Game))))
	record.Date = cmp.Or(letter.Date, record.Date)
	record.Players[mine].Name = cmp.Or(text.Name(b.user.Settings.Name), letter.Players[mine].Name)
	game := Copy{record: record}
	game.setIdentity(cmp.Or(d.Mail.id, newID()), mine)
	return game, game.merge(letter)
}

// readFirstLetter returns the longest game of a mail that belongs to none of ours.
func readFirstLetter(d Delivery) (*saves.Record, error) {
	m := d.Mail
	passages := wholeLetters(m.passages)
	isJustMoves := len(m.passages) == 1 && len(m.passages[0].tags) == 0 && len(m.prose.lines) == 0 && !m.truncated
	switch {
	case isJustMoves:
		passages = m.passages
	case len(passages) == 0 && len(m.passages[0].tags) > 0:
		return nil, fmt.Errorf("%w: ask for it again", errNoEnd)
	case len(passages) == 0:
		return nil, errors.New("the text has moves, but no whole letter that could start a game")
	}
	var longest *saves.Record
	for _, p := range passages {
		letter, err := p.readAsFirstLetter(d.Variant)
		if err != nil {
			return nil, err
		}
		if longest == nil || letter.Game.Len() > longest.Game.Len() {
			longest = letter
		}
	}
	return longest, nil
}

// readAsFirstLetter reads a passage with no copy of ours to compare it to. It refuses one
// that has lost its rules or its first position, since the two copies would then differ.
func (p passage) readAsFirstLetter(variant *rules.Variant) (*saves.Record, error) {
	if p.variantName() == "" {
		// Errant's own tag shows that no program has dropped tags. Orthodox chess has no Variant tag.
		tagsWereDropped := p.id() != "" && p.tag(tagID) == ""
		switch {
		case variant != nil && p.tag(tagID) == "":
			p.tags = slices.Concat(p.tags, []saves.Tag{{Name: "Variant", Value: variant.String()}})
		case tagsWereDropped:
			return nil, errors.New("the letter has lost the tag that names its game: ask for it again, or name the game with 'errant post --variant'")
		}
	}
	letter, err := p.read(nil)
	if err != nil {
		return nil, fmt.Errorf("the letter cannot be played: %w", err)
	}
	diagram := p.diagram()
	if diagram == "" || showsPosition(diagram, letter.Game) {
		return letter, nil
	}
	// The friend may have typed their move into our letter, and left its diagram.
	if turns := turnsOf(letter.Game); len(turns) > 0 {
		if showsPosition(diagram, letter.Game.Prefix(lengthAfter(turns[:len(turns)-1]))) {
			return letter, nil
		}
	}
	return nil, errors.New("the letter's moves do not lead to its diagram, so a part of it is lost: ask for it again")
}

func showsPosition(diagram string, game *rules.Game) bool {
	return strings.HasSuffix(diagram, text.Line(boardGrid(game)))
}
