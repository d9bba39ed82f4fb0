// Package letters is play by letter, with no server. Each player keeps a copy of the
// game in a [Box]. A letter is the whole game as plain PGN, and one that comes back
// may add the friend's turn to our copy but never change its past.
package letters

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"

	"errant/rules"
	"errant/rules/text"
	"errant/saves"
)

// The tags of a game by post. Only the first goes into letters.
const (
	tagID     = "ErrantGame"
	tagSide   = "ErrantSide"   // whose copy this is
	tagUnsent = "ErrantUnsent" // present until our latest letter has left
)

const idLength = 8

var (
	errOver    = errors.New("the game is over")
	errNoOffer = errors.New("no draw is on offer")
)

// ErrNoMove means that the latest letter is the friend's.
var ErrNoMove = errors.New("there is no letter to send until you have moved")

// A Game is one player's copy of a game by post. All of it is in its record.
type Game struct{ record *saves.Record }

// Check says why a variant cannot be played by post, if it cannot.
func Check(variant rules.Variant) error {
	if variant.Hidden() {
		return fmt.Errorf("%s needs a referee, so it cannot go by post: play it over days on a server, with 'errant serve'", variant.Title())
	}
	return nil
}

// Begin makes a new record that of a game by post, in which we have one side. If
// that is not the side to move, the first letter is an invitation.
func Begin(record *saves.Record, mine rules.Color) Game {
	g := Game{record}
	g.label(newID(), mine)
	g.changedBy(g.author())
	return g
}

func newID() string { return strings.ToLower(rand.Text()[:idLength]) }

func (g Game) label(id string, mine rules.Color) {
	g.setTag("Event", title(id))
	g.setTag(tagID, id)
	g.setTag(tagSide, mine.Title())
}

// title is the Event tag, which keeps the id where a program drops unknown tags.
func title(id string) string { return "Game by post " + id }

// Of returns the game by post that a record is, if it is one.
func Of(record *saves.Record) (Game, bool) {
	g := Game{record}
	return g, g.tag(tagID) != "" && g.tag(tagSide) != "" && Check(record.Game.Variant()) == nil
}

func (g Game) tag(name string) string { return tagIn(g.record.Tags, name) }

func tagIn(tags []saves.Tag, name string) string {
	for _, tag := range tags {
		if strings.EqualFold(tag.Name, name) {
			return tag.Value
		}
	}
	return ""
}

// setTag removes the tag if the value is empty.
func (g Game) setTag(name, value string) {
	g.record.Tags = slices.DeleteFunc(g.record.Tags, func(tag saves.Tag) bool { return tag.Name == name })
	if value != "" {
		g.record.Tags = append(g.record.Tags, saves.Tag{Name: name, Value: value})
	}
}

func (g Game) mine() rules.Color {
	if g.tag(tagSide) == rules.Black.Title() {
		return rules.Black
	}
	return rules.White
}

func (g Game) friend() string {
	const longest = 16 // so that no name crowds out what is said of it
	side := g.mine().Other()
	return cmp.Or(text.Shorten(g.record.Players[side].Name, longest), side.Title())
}

func (g Game) author() rules.Color { return authorOf(g.record.Game) }

// authorOf is who did the last thing in a game, and so wrote its latest letter.
func authorOf(game *rules.Game) rules.Color {
	switch winner, won := game.Outcome().Winner(); {
	case !endedInWords(game):
		return game.ToAct().Other()
	case won:
		return winner.Other()
	default: // an offer is answered by the side to move
		return game.ToAct()
	}
}

// endedInWords reports an ending that the board does not show.
func endedInWords(game *rules.Game) bool {
	return game.Outcome() != game.Prefix(game.Len()).Outcome()
}

// changedBy notes that a letter is due, or that the friend's has made ours needless.
func (g Game) changedBy(side rules.Color) {
	if g.setTag(tagUnsent, ""); side == g.mine() {
		g.setTag(tagUnsent, "1")
	}
}

// Sent notes that our latest letter has been copied, saved or printed.
func (g Game) Sent() { g.setTag(tagUnsent, "") }

// Play makes our move or, while we wait, the one that the friend has told us of.
func (g Game) Play(action rules.Action) error {
	mover := g.record.Game.ToAct()
	if err := g.record.Game.Apply(action); err != nil {
		return err
	}
	if g.author() == mover { // the turn is whole
		g.changedBy(mover)
	}
	return nil
}

// Resign ends the game in a side's loss.
func (g Game) Resign(side rules.Color) error {
	return g.conclude(side, rules.Outcome{Result: rules.WinFor(side.Other()), Reason: rules.Resignation})
}

// Accept ends the game in the draw that was offered with the last turn.
func (g Game) Accept(side rules.Color) error {
	if !g.remarks().offer || side != g.record.Game.ToAct() {
		return errNoOffer
	}
	return g.conclude(side, rules.Outcome{Result: rules.Draw, Reason: rules.Agreement})
}

func (g Game) conclude(by rules.Color, outcome rules.Outcome) error {
	err := g.record.Game.Conclude(outcome)
	if err == nil {
		g.changedBy(by)
	}
	return err
}

// Offer adds the offer of a draw to the turn that a side has just made, or removes it.
func (g Game) Offer(side rules.Color, offer bool) error {
	said := g.remarks()
	switch {
	case said.offer == offer:
		return nil
	case g.record.Game.Outcome().Over():
		return errOver
	case g.author() != side || len(turnsOf(g.record.Game)) == 0:
		return errors.New("a draw is offered with a move")
	}
	said.offer = offer
	g.setRemarks(said)
	g.changedBy(side)
	return nil
}

// Write sets the message of our latest letter.
func (g Game) Write(message string) error {
	said := g.remarks()
	switch clean := cleanMessage(message); {
	case g.author() != g.mine():
		return ErrNoMove
	case CheckMessage(clean) != nil:
		return CheckMessage(clean)
	case clean != said.messages[g.mine()]:
		said.messages[g.mine()] = clean
		g.setRemarks(said)
		g.changedBy(g.mine())
	}
	return nil
}

// Undo takes the last turn, or a resignation or agreement, out of our copy alone.
func (g Game) Undo() error {
	game, turns := g.record.Game, turnsOf(g.record.Game)
	keep := game.Len()
	switch {
	case endedInWords(game):
	case len(turns) == 0:
		return errors.New("there is no turn to take back")
	default:
		keep = endOf(turns[:len(turns)-1])
	}
	*g.record = *g.record.Prefix(keep)
	g.Sent()
	return nil
}

// A turn is an action that passes the move.
type turn struct {
	rules.Entry
	end int // the game's length after it
}

func turnsOf(game *rules.Game) (turns []turn) {
	for i := range game.Len() {
		if entry := game.Entry(i); entry.Action.Kind == rules.Play {
			turns = append(turns, turn{entry, i + 1})
		}
	}
	return turns
}

func endOf(turns []turn) int {
	if len(turns) == 0 {
		return 0
	}
	return turns[len(turns)-1].end
}

// String gives the turn as a letter does: "12... Qd7".
func (t turn) String() string {
	return fmt.Sprint(t.Number, [...]string{rules.White: ". ", rules.Black: "... "}[t.By], t.Text)
}

func (t turn) place() string { return fmt.Sprintf("%s's move %d", t.By.Title(), t.Number) }

// Status is how a game by post stands for us.
type Status struct {
	ID   string
	Mine rules.Color
	// Friend is their name, or else their side.
	Friend string
	Over   bool
	// Ours is set if the latest letter is ours, and Unsent if that has yet to leave.
	Ours, Unsent bool
	// Offer and Message come with the latest letter, whoever wrote it.
	Offer   bool
	Message string
}

// Status says how the game stands.
func (g Game) Status() Status {
	said, over, author := g.remarks(), g.record.Game.Outcome().Over(), g.author()
	return Status{
		ID: g.tag(tagID), Mine: g.mine(), Friend: g.friend(), Over: over,
		Ours: author == g.mine(), Unsent: g.tag(tagUnsent) != "",
		Offer: said.offer && !over, Message: said.messages[author],
	}
}

// Waiting reports whether the game waits for the friend.
func (s Status) Waiting() bool { return s.Ours && !s.Over }

// Heard is the friend's message, if their letter is the latest and has one.
func (s Status) Heard() string {
	if s.Ours || s.Message == "" {
		return ""
	}
	return s.Friend + ` writes: "` + s.Message + `"`
}

// Due reports whether we have a move to make or a letter to send.
func (s Status) Due() bool { return s.Unsent || !s.Ours && !s.Over }

// String says in two words or so what the game waits for.
func (s Status) String() string {
	switch {
	case s.Unsent:
		return "to send"
	case s.Over:
		return "over"
	case s.Ours:
		return "waiting"
	default:
		return "your move"
	}
}
