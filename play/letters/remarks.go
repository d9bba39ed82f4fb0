package letters

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"errant/rules"
	"errant/rules/text"
	"errant/saves"
)

// MaxMessage is the most characters that a letter's message can have.
const MaxMessage = 200

// remarks are the messages and the draw offer that go with a turn. They are stored
// and sent as the turn's PGN comment.
type remarks struct {
	// messages is indexed by colour. The mover's comes with the turn, and the
	// other side's with a resignation or an accepted draw after it.
	messages   [2]string
	offersDraw bool
}

// comment writes the remarks on a turn of mover.
func (r remarks) comment(mover rules.Color) string {
	var sentences []string
	if r.offersDraw {
		sentences = append(sentences, mover.Title()+" offers a draw.")
	}
	for _, side := range []rules.Color{mover, mover.Other()} {
		if message := r.messages[side]; message != "" {
			sentences = append(sentences, side.Title()+` writes: "`+message+`"`)
		}
	}
	return strings.Join(sentences, " ")
}

// unsafeInMessage replaces double quotes, so that no part of a message can be read as
// an offer or an id. It replaces brackets, so that no program can read a part of it
// as the end of the comment or as a tag.
var unsafeInMessage = strings.NewReplacer(`"`, "'", "“", "'", "”", "'", "„", "'", "{", "(", "}", ")", "[", "(", "]", ")")

func cleanMessage(message string) string { return unsafeInMessage.Replace(text.Line(message)) }

// checkMessage returns the reason why a message cannot be sent, or nil.
func checkMessage(message string) error {
	if utf8.RuneCountInString(cleanMessage(message)) > MaxMessage {
		return fmt.Errorf("a message may have up to %d characters", MaxMessage)
	}
	return nil
}

// pattern returns a regular expression that is compiled on first use, to keep start-up fast.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

var (
	messagePattern = pattern(`(White|Black)\s+writes:\s+"([^"]*)"`)
	commandPattern = pattern(`\[%[^\[\]]*\]`) // such as another program's clock
	offerPattern   = pattern(`(?i)(^|[.!?] )(?:(White|Black) offers a draw|I offer a draw|draw offered)(?:[.!]|$)|^draw\?$`)
)

// remarksOn reads the comment on a record's last turn. Any text there that errant
// did not write was typed in another program, and is the mover's message.
func remarksOn(record *saves.Record) remarks {
	comment := record.Intro
	if length := lengthAfter(turnsOf(record.Game)); length > 0 {
		comment = record.Note(length - 1).Comment
	}
	var found remarks
	for _, match := range messagePattern().FindAllStringSubmatch(comment, -1) {
		side := rules.White
		if match[1] == rules.Black.Title() {
			side = rules.Black
		}
		found.messages[side] = text.Shorten(cleanMessage(match[2]), MaxMessage)
	}
	rest := messagePattern().ReplaceAllString(comment, "")
	rest = diagramPattern().ReplaceAllString(rest, "")
	rest = text.Line(commandPattern().ReplaceAllString(rest, ""))

	mover := record.Game.ToAct().Other()
	for _, match := range offerPattern().FindAllStringSubmatch(rest, -1) {
		// The other side's offer is here if the move was typed into their letter, above it.
		if !strings.EqualFold(match[2], mover.Other().Title()) {
			found.offersDraw = true
		}
	}
	if found.messages[mover] == "" {
		withoutOffer := offerPattern().ReplaceAllString(rest, "$1")
		found.messages[mover] = text.Shorten(cleanMessage(withoutOffer), MaxMessage)
	}
	return found
}

func (c Copy) remarks() remarks { return remarksOn(c.record) }

// setRemarks replaces the comment on the last turn. In an invitation, which has no
// turn, it replaces the comment before the first move.
func (c Copy) setRemarks(r remarks) {
	game := c.record.Game
	comment := r.comment(game.ToAct().Other())
	length := lengthAfter(turnsOf(game))
	if length == 0 {
		c.record.Intro = comment
		return
	}
	for len(c.record.Notes) < length {
		c.record.Notes = append(c.record.Notes, saves.Note{})
	}
	c.record.Notes[length-1].Comment = comment
}
