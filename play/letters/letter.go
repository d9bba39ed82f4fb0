package letters

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"errant/play/rulebook"
	"errant/rules"
	"errant/saves"
)

// pieceLetters are used in every letter, because other programs read only these.
const pieceLetters = rules.EngineLetters

// letter returns our latest letter: the game as PGN, with our remarks and a diagram.
func (c Copy) letter() (string, error) {
	status := c.Status()
	if !status.WeWroteLast {
		return "", errNoLetterYet
	}
	game := c.record.Game
	var pgn strings.Builder
	err := saves.Write(&pgn, &saves.Record{
		Game:    game,
		Players: c.record.Players,
		Date:    c.record.Date,
		Tags:    []saves.Tag{{Name: "Event", Value: eventTitle(status.ID)}, {Name: tagID, Value: status.ID}},
	})
	if err != nil {
		return "", err
	}
	header, moves, _ := strings.Cut(pgn.String(), "\n\n")
	// A letter has no format version, because it must open in any release.
	isVersion := func(line string) bool { return strings.HasPrefix(line, "[ErrantFormat ") }
	lines := slices.DeleteFunc(strings.Split(header, "\n"), isVersion)
	lines = append(lines, "")

	result := game.Outcome().Result.String()
	moves = strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(moves), result))
	if moves != "" {
		lines = append(lines, moves)
	}
	ours := remarks{offersDraw: status.DrawOffered}
	ours.messages[status.Mine] = status.Message
	if comment := ours.comment(status.Mine); comment != "" {
		const width = 64 // leaves room for a mail program's quoting
		lines = append(lines, wrapAtSpaces("{"+comment+"}", width))
	}
	lines = append(lines, c.diagram(), result)
	return strings.Join(lines, "\n") + "\n", nil
}

// wrapAtSpaces wraps text, but not after a hyphen, where the reader would add a space.
func wrapAtSpaces(text string, width int) string {
	const nonBreakingHyphen = "\u2011"
	wrapped := ansi.Wordwrap(strings.ReplaceAll(text, "-", nonBreakingHyphen), width, "")
	return strings.ReplaceAll(wrapped, nonBreakingHyphen, "-")
}

// diagram returns a PGN comment that shows the position to a friend who has no program.
// It begins with the game's title and ends with the letters of the files. That is how
// a reader tells it from a comment that a person wrote.
func (c Copy) diagram() string {
	game := c.record.Game
	state := toMove(game.ToAct())
	if game.Outcome().Over() {
		state = game.Outcome().String()
	}
	lines := []string{fmt.Sprintf("{%s: %s. %s.", eventTitle(c.id()), game.Variant().Title(), state)}
	if legend := pieceLegend(game.Variant()); legend != "" {
		lines = append(lines, legend+", White in capitals.")
	}
	lines = append(lines, boardGrid(game), "}")
	return strings.Join(lines, "\n")
}

// diagramPattern matches the text of a diagram. Its group is the variant's title.
var diagramPattern = pattern(`Game by post \w+:([^\[.]*)[^\[]*?a b c d e f g h`)

func toMove(side rules.Color) string { return side.Title() + " to move" }

func boardGrid(game *rules.Game) string {
	return rulebook.Grid(game.View(rules.Public).Setup(), pieceLetters)
}

// pieceLegend explains the letters of the pieces that orthodox chess does not have.
func pieceLegend(variant rules.Variant) string {
	var clauses []string
	for _, role := range variant.Roles() {
		if !slices.Contains(rules.Chess.Roles(), role) {
			clauses = append(clauses, fmt.Sprintf("%c is the %s", role.Letter(pieceLetters), role))
		}
	}
	return strings.Join(clauses, ", ")
}
