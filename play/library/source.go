package library

import (
	"bytes"
	"iter"

	"errant/rules"
	"errant/saves"
)

// A Source is a file of games, or a text that stands for one.
type Source struct {
	Path    string
	Text    []byte // if not nil it is read instead, and Path is only a title
	Options saves.ReadOptions
}

func (s Source) records() iter.Seq2[*saves.Record, error] {
	if s.Text != nil {
		return saves.Read(bytes.NewReader(s.Text), s.Options)
	}
	return saves.ReadFile(s.Path, s.Options)
}

// Games reads the games one at a time, good and bad. There is at least one.
func (s Source) Games() iter.Seq[Item] {
	return func(yield func(Item) bool) {
		number := 0
		for record, err := range s.records() {
			number++
			game := Item{Number: number, seat: s.Options.Seat}
			if err == nil { // a running game is no chapter, whatever its tags say
				game.Chapter = record.Chapter()
			}
			record, game.Err = saves.AsReferee(record, err) // an Item shows it only through a study.Replay
			if game.Err == nil {
				var pgn bytes.Buffer
				game.Err = saves.Write(&pgn, record)
				game.pgn = bytes.Clone(pgn.Bytes()) // without the buffer's spare room
				game.Summary = record.Summary()
				game.Reading = record.Reading
			}
			if !yield(game.withSearchText()) {
				return
			}
		}
	}
}

// IsPlainFile reports whether the path alone is enough to read the source again.
func (s Source) IsPlainFile() bool { return s.Text == nil && s.Options == saves.ReadOptions{} }

// ParseFEN reads a FEN of the preferred variant, or else of the first variant that has
// its letters. The notes say what was dropped from it.
func ParseFEN(preferred rules.Variant, fen string) (setup rules.Setup, notes []string, err error) {
	setup, notes, err = rules.ReadFEN(preferred, fen)
	if err == nil {
		return setup, notes, nil
	}
	for _, variant := range rules.Variants() {
		if other, otherNotes, otherErr := rules.ReadFEN(variant, fen); otherErr == nil {
			return other, otherNotes, nil
		}
	}
	return setup, notes, err
}
