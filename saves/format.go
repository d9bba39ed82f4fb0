package saves

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"errant/saves/pgn"
)

// The formats that errant writes. Only a record with secrets needs format 3, where
// it is either sealed or known not to be running. Every other record is written in
// format 2, so that older releases on a synced machine can still read it.
const (
	plainFormat  = 2
	sealedFormat = 3
)

// formatNumber returns the format that the record is written in.
func (r *Record) formatNumber() int {
	if r.HasSecrets() {
		return sealedFormat
	}
	return plainFormat
}

// isSave reports whether errant wrote a game.
func isSave(written *pgn.Game) bool {
	_, ok := written.Tag(tagFormat)
	return ok
}

// formatOf returns the number in the format tag, or 0.
func formatOf(written *pgn.Game) int {
	tag, _ := written.Tag(tagFormat)
	format, _ := strconv.Atoi(tag.Value) // checkFormat reports a bad number
	return format
}

// checkFormat refuses a save in a format that this release does not know.
func checkFormat(written *pgn.Game) error {
	tag, ok := written.Tag(tagFormat)
	if !ok {
		return nil
	}
	if err := checkVersion(tag.Value, sealedFormat); err != nil {
		return fmt.Errorf("line %d: %w", tag.Line, err)
	}
	return nil
}

// isCutShort reports whether a game is a save that has lost its end. stored says that
// its file is in the folder of saved games.
func isCutShort(written *pgn.Game, stored bool) bool {
	if isSave(written) {
		const halfOfADraw = "1/2" // errant writes "1/2-1/2"
		if written.Ending.Marked {
			return written.Ending.Written == halfOfADraw
		}
		return written.EndsText || !written.Failed()
	}
	// A save that is cut before its format tag has nothing but tags, in errant's order.
	if !written.EndsInTags {
		return false
	}
	n := min(len(written.Tags), len(roster))
	inOrder := slices.EqualFunc(written.Tags[:n], roster[:n], func(a pgn.Tag, b Tag) bool { return a.Name == b.Name })
	if _, hasFEN := written.Tag(tagFEN); !hasFEN || stored {
		return inOrder
	}
	// People write puzzles as tags with a FEN, but seldom with errant's empty Site and Round.
	site, _ := written.Tag("Site")
	round, _ := written.Tag("Round")
	date, _ := written.Tag(tagDate)
	return inOrder && site.Value == unknown && round.Value == unknown && !strings.Contains(date.Value, unknown)
}

func cutShortError(written *pgn.Game) error {
	return fmt.Errorf("line %d: the game has been cut short: it should end with a result or *", written.Line)
}
