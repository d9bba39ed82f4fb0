package saves

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"

	"errant/rules"
	"errant/rules/text"
	"errant/saves/decode"
	"errant/saves/pgn"
)

// MaxFileSize is the most bytes that Read takes.
const MaxFileSize = 64 << 20

var (
	errTooLarge = fmt.Errorf("the file is larger than %d MB", MaxFileSize>>20)
	errEmpty    = errors.New("the file is empty: it holds no game")
)

// ReadOptions overrule what a record says, or seems to. Nil leaves it to the record.
type ReadOptions struct {
	Variant *rules.Variant
	Letters *rules.Letters // of Knightmate's moves, unless errant wrote the file

	// Encoding names the text's encoding as a web page would, such as "windows-1251".
	// With none it is Unicode or Windows-1252.
	Encoding string

	stored bool // the file is in the folder of saved games, and is read by their Store
	study  bool // the file is in the folder of studies, which nobody is playing
}

// Read reads the games of a text, one at a time. For each it gives a record, or
// else an error that names the line, the move and the reason; the games after a
// bad one are still read. It gives at least one record or error.
//
// The text is PGN, or anything near it that people write. A FEN or an EPD
// line by itself is a game with no moves.
//
// For a game with hidden moves that errant is still refereeing, Read gives a
// [RunningGameError] and no record.
func Read(r io.Reader, options ReadOptions) iter.Seq2[*Record, error] {
	return interpretAll(scan(r, options.Encoding), options, "")
}

// ReadFile is Read for the file at path, which its errors name.
func ReadFile(path string, options ReadOptions) iter.Seq2[*Record, error] {
	options.study = NewStore(StudiesDir()).Holds(path)
	return interpretAll(scanFile(path, options.Encoding), options, path)
}

// First returns the first record of [Read] or [ReadFile], or its error.
func First(games iter.Seq2[*Record, error]) (*Record, error) {
	for record, err := range games {
		return record, err
	}
	return nil, errEmpty
}

// ReadAsReferee reads one game that errant saved, hidden moves included. It is
// for code that goes on refereeing the game.
func ReadAsReferee(data []byte) (*Record, error) {
	return AsReferee(First(Read(bytes.NewReader(data), ReadOptions{})))
}

func interpretAll(games iter.Seq2[*pgn.Game, error], options ReadOptions, path string) iter.Seq2[*Record, error] {
	return func(yield func(*Record, error) bool) {
		var previous *pgn.Game // the last game that was not the rest of a split save
		for written, err := range games {
			var record *Record
			switch {
			case err != nil:
			case previous != nil && continuesOldSave(previous, written):
				err = damagedRunningGame(previous)
			default:
				previous = written
				record, err = interpret(written, options)
			}
			if err == nil && record.Reading.running && !options.stored {
				record, err = nil, &RunningGameError{record: record}
			}
			if !yield(record, inFile(path, err)) {
				return
			}
		}
	}
}

func scanFile(path, encoding string) iter.Seq2[*pgn.Game, error] {
	return func(yield func(*pgn.Game, error) bool) {
		file, err := os.Open(path)
		if err != nil {
			yield(nil, err)
			return
		}
		defer file.Close()
		scan(file, encoding)(yield)
	}
}

// inFile names the file in an error, once, if it has a name.
func inFile(path string, err error) error {
	if err == nil || path == "" {
		return err
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return fmt.Errorf("%s: %w", text.Line(path), err)
}

// scan splits a text into games, without playing them.
func scan(r io.Reader, encoding string) iter.Seq2[*pgn.Game, error] {
	return func(yield func(*pgn.Game, error) bool) {
		if knownSize(r) > MaxFileSize {
			yield(nil, errTooLarge)
			return
		}
		decoded, err := decode.NewReaderOf(&cappedReader{r: r, room: MaxFileSize}, encoding)
		if err != nil {
			yield(nil, err)
			return
		}
		scanner := pgn.NewScanner(decoded)
		found := false
		for written, ok := scanner.Next(); ok; written, ok = scanner.Next() {
			if found = true; !yield(written, nil) {
				return
			}
		}
		if err := scanner.Err(); err != nil {
			yield(nil, err)
		} else if !found {
			yield(nil, errEmpty)
		}
	}
}

// knownSize lets a file that is too large be refused before any of it is read.
func knownSize(r io.Reader) int64 {
	switch r := r.(type) {
	case interface{ Len() int }:
		return int64(r.Len())
	case fs.File:
		if info, err := r.Stat(); err == nil {
			return info.Size()
		}
	}
	return 0
}

type cappedReader struct {
	r    io.Reader
	room int
}

func (c *cappedReader) Read(p []byte) (int, error) {
	n, err := c.r.Read(p)
	if c.room -= n; c.room < 0 {
		return 0, errTooLarge
	}
	return n, err
}
