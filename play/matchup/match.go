package matchup

import (
	"errant/play/letters"
	"errant/saves"
)

// A Match is a game that is ready to be played. It holds the true position, so a front
// end may only pass it on: the linter forbids it to call the methods.
type Match struct {
	record *saves.Record
	file   *saves.File
	postal *letters.OpenGame
}

// MatchOf takes over a record, and the file that it was resumed from. With no
// file, the game is saved as a new one.
func MatchOf(record *saves.Record, file *saves.File) Match {
	return Match{record: record, file: file}
}

// PostalMatch takes over an open game by post.
func PostalMatch(game *letters.OpenGame) Match { return Match{postal: game} }

// Open returns what [MatchOf] was given.
func (m Match) Open() (*saves.Record, *saves.File) { return m.record, m.file }

// Postal returns what [PostalMatch] was given, or nil.
func (m Match) Postal() *letters.OpenGame { return m.postal }
