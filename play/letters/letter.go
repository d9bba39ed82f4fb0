package letters

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"errant/play/rulebook"
	"errant/rules"
	"errant/rules/text"
	"errant/saves"
)

// MaxMessage is the most characters of a letter's message.
const MaxMessage = 200

// Letters are the piece letters of every letter, since other programs read them.
const Letters = rules.EngineLetters

// Letter returns our latest letter: the game as PGN, with our remarks and a diagram.
func (g Game) Letter() (string, error) {
	if g.author() != g.mine() {
		return "", ErrNoMove
	}
	game, status := g.record.Game, g.Status()
	var pgn strings.Builder
	_ = saves.Write(&pgn, &saves.Record{ // a Builder never fails
		Game: game, Players: g.record.Players, Date: g.record.Date,
		Tags: []saves.Tag{{Name: "Event", Value: title(status.ID)}, {Name: tagID, Value: status.ID}},
	})
	header, moves, _ := strings.Cut(pgn.String(), "\n\n")
	// A letter is no saved game, and must open in any release.
	lines := slices.DeleteFunc(strings.Split(header, "\n"), func(line string) bool { return strings.HasPrefix(line, "[ErrantFormat ") })
	lines = append(lines, "")
	result := game.Outcome().Result.String()
	if moves = strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(moves), result)); moves != "" {
		lines = append(lines, moves)
	}
	said := remarks{offer: status.Offer}
	if said.messages[status.Mine] = status.Message; said != (remarks{}) {
		const width = 64 // leaves room for quoting
		lines = append(lines, strings.ReplaceAll(ansi.Wordwrap("{"+strings.ReplaceAll(said.words(status.Mine), "-", "\u2011")+"}", width, ""), "\u2011", "-"))
	}
	return strings.Join(append(lines, g.diagram(), result), "\n") + "\n", nil
}

// diagram is a comment for a friend with no program. It begins with the game's title
// and ends with the files' letters, by which it is told from what a person wrote.
func (g Game) diagram() string {
	game := g.record.Game
	stands := game.ToAct().Title() + " to move"
	if game.Outcome().Over() {
		stands = game.Outcome().String()
	}
	lines := []string{fmt.Sprintf("{%s: %s. %s.", title(g.tag(tagID)), game.Variant().Title(), stands)}
	if key := Key(game.Variant()); key != "" {
		lines = append(lines, key+", White in capitals.")
	}
	return strings.Join(lines, "\n") + "\n" + rulebook.Grid(game.View(rules.Public).Setup(), Letters) + "\n}"
}

// Key says what a letter's piece letters mean, where chess does not have the pieces.
func Key(variant rules.Variant) string {
	var keys []string
	for _, role := range variant.Roles() {
		if !slices.Contains(rules.Chess.Roles(), role) {
			keys = append(keys, fmt.Sprintf("%c is the %s", role.Letter(Letters), role))
		}
	}
	return strings.Join(keys, ", ")
}

// remarks are what goes with a turn. They are kept, and sent, as its comment.
type remarks struct {
	// messages are by colour: one comes with the turn, and the other with a
	// resignation or an agreement that follows it.
	messages [2]string
	offer    bool
}

func (r remarks) words(mover rules.Color) string {
	var words []string
	if r.offer {
		words = append(words, mover.Title()+" offers a draw.")
	}
	for _, side := range []rules.Color{mover, mover.Other()} {
		if message := r.messages[side]; message != "" {
			words = append(words, side.Title()+` writes: "`+message+`"`)
		}
	}
	return strings.Join(words, " ")
}

// A message has no quotation mark, so nothing in it can pass for an offer or an id,
// and no bracket, so no program can take it for the comment's end or for a tag.
var unsafeInMessage = strings.NewReplacer(`"`, "'", "“", "'", "”", "'", "„", "'", "{", "(", "}", ")", "[", "(", "]", ")")

// CheckMessage says why a message cannot be sent, if it cannot.
func CheckMessage(message string) error {
	if utf8.RuneCountInString(cleanMessage(message)) > MaxMessage {
		return fmt.Errorf("a message may have up to %d characters", MaxMessage)
	}
	return nil
}

func cleanMessage(message string) string { return unsafeInMessage.Replace(text.Line(message)) }

func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

var (
	messagePattern = pattern(`(White|Black)\s+writes:\s+"([^"]*)"`)
	diagramPattern = pattern(`Game by post \w+:[^\[]*?a b c d e f g h|\[%[^\[\]]*\]`) // or another program's clock
	offerPattern   = pattern(`(?i)(^|[.!?] )(?:(White|Black) offers a draw|I offer a draw|draw offered)(?:[.!]|$)|^draw\?$`)
)

// remarksOn reads the comment on a record's last turn. Whatever errant did not
// write there is the mover's message, typed in another program.
func remarksOn(record *saves.Record) (said remarks) {
	comment := record.Intro
	if end := endOf(turnsOf(record.Game)); end > 0 {
		comment = record.Note(end - 1).Comment
	}
	for _, match := range messagePattern().FindAllStringSubmatch(comment, -1) {
		side := rules.White
		if match[1] == rules.Black.Title() {
			side = rules.Black
		}
		said.messages[side] = text.Shorten(cleanMessage(match[2]), MaxMessage)
	}
	rest := text.Line(diagramPattern().ReplaceAllString(messagePattern().ReplaceAllString(comment, ""), ""))
	mover := record.Game.ToAct().Other()
	for _, match := range offerPattern().FindAllStringSubmatch(rest, -1) { // a move may have been typed in above our own offer
		said.offer = said.offer || !strings.EqualFold(match[2], mover.Other().Title())
	}
	if said.messages[mover] == "" {
		said.messages[mover] = text.Shorten(cleanMessage(offerPattern().ReplaceAllString(rest, "$1")), MaxMessage)
	}
	return said
}

func (g Game) remarks() remarks { return remarksOn(g.record) }

func (g Game) setRemarks(said remarks) {
	comment, end := said.words(g.record.Game.ToAct().Other()), endOf(turnsOf(g.record.Game))
	if end == 0 {
		g.record.Intro = comment
		return
	}
	for len(g.record.Notes) < end {
		g.record.Notes = append(g.record.Notes, saves.Note{})
	}
	g.record.Notes[end-1].Comment = comment
}
