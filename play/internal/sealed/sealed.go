// Package sealed lets a front end carry a game from one screen to the next, and
// never look inside: only the packages of internal/play can import it.
package sealed

import "errant/saves"

// A Match is a game that is ready to be played.
type Match struct {
	record *saves.Record
	file   *saves.File
}

// Seal takes over a record, and the file that holds it if one does.
func Seal(record *saves.Record, file *saves.File) Match { return Match{record, file} }

// Open returns what was sealed. With no file, the game is to be saved as a new one.
func Open(m Match) (*saves.Record, *saves.File) { return m.record, m.file }
