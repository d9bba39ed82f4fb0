package saves

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"slices"

	"errant/rules"
	"errant/rules/text"
	"errant/saves/decode"
	"errant/saves/pgn"
)

// MaxFileSize is the most bytes that Read takes.
const MaxFileSize = 64 << 20

var (
	errTooLarge  = fmt.Errorf("the file is larger than %d MB", MaxFileSize>>20)
	errEmpty     = errors.New("the file is empty: it holds no game")
	errZeroBytes = errors.New("the file has zero bytes in it, so it is damaged, or is not UTF-8: for UTF-16 with no byte-order mark " +
		"give --encoding utf-16le or --encoding utf-16be, and save UTF-32 again as UTF-8")
)

const latin1Warning = "some bytes are not UTF-8, and are read as Latin-1; if the text looks wrong, name its encoding, as in --encoding windows-1251"

// ReadOptions overrule what a record says, or seems to. A zero field leaves it to the record.
type ReadOptions struct {
	Variant *rules.Variant
	Letters *rules.Letters // of Knightmate's moves, unless errant wrote the file

	// Encoding names the text's encoding as a web page would, such as "windows-1251".
	// For the default, see [decode.NewReader].
	Encoding string

	// Seat is the player's seat that the user asked to see a game with secrets from. It
	// is passed on to the screens with the file, and does not change what Read gives.
	Seat *rules.Seat

	stored bool // the file is in one of errant's own folders of games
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

// CountGames returns how many games a file holds, good or bad, without playing them.
// Text with no tag and no move is not a game.
func CountGames(path string) (int, error) {
	count := 0
	for written, err := range scanFile(path, "") {
		switch {
		case errors.Is(err, errEmpty):
		case err != nil:
			return count, inFile(path, err)
		case len(written.Tags) > 0 || startsWithMove(written):
			count++
		}
	}
	return count, nil
}

// interpretAll plays each scanned game. This is the one place where a running game is
// kept from callers outside the package.
func interpretAll(games iter.Seq2[*pgn.Game, error], options ReadOptions, path string) iter.Seq2[*Record, error] {
	return func(yield func(*Record, error) bool) {
		var oldSave *pgn.Game // the game before, if it is a running one in an old format
		for written, err := range games {
			var record *Record
			switch {
			case err != nil:
			case oldSave != nil && continuesOldSave(oldSave, written):
				err = damagedRunningGame(oldSave)
			default:
				oldSave = nil
				if isRunningOldSave(written) {
					oldSave = written
				}
				record, err = interpret(written, options)
			}
			if err == nil && record.Reading.running {
				err = &RunningGameError{record: record}
				record = nil
			}
			if !yield(record, inFile(path, err)) {
				return
			}
		}
	}
}

// inFile puts a file's name before an error, unless the path is empty. It takes the
// name out of an error from the system, so that the name is there only once.
func inFile(path string, err error) error {
	if err == nil || path == "" {
		return err
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return fmt.Errorf("%s: %w", text.Line(path), err)
}

// scanFile is scan for the file at path.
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

// scan splits a text into games, without playing them. It gives at least one game or error.
func scan(r io.Reader, encoding string) iter.Seq2[*pgn.Game, error] {
	return func(yield func(*pgn.Game, error) bool) {
		if knownSize(r) > MaxFileSize {
			yield(nil, errTooLarge)
			return
		}
		decoded, err := decode.NewReaderOf(&sizeLimiter{r: r, remaining: MaxFileSize}, encoding)
		if err != nil {
			yield(nil, err)
			return
		}
		scanner := pgn.NewScanner(&zeroByteChecker{r: decoded})
		found := false
		for written, ok := scanner.Next(); ok; written, ok = scanner.Next() {
			found = true
			if decoded.UsedLatin1(written.Line, written.LastLine) {
				written.Warnings = slices.Insert(written.Warnings, 0, latin1Warning)
			}
			if !yield(written, nil) {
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

// knownSize returns the size of a file or a text in memory, and 0 for a stream. It lets
// a file that is too large be refused before any of it is read.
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

// A sizeLimiter fails with errTooLarge once more than its remaining bytes have been read.
type sizeLimiter struct {
	r         io.Reader
	remaining int
}

func (l *sizeLimiter) Read(p []byte) (int, error) {
	n, err := l.r.Read(p)
	l.remaining -= n
	if l.remaining < 0 {
		return 0, errTooLarge
	}
	return n, err
}

// A zeroByteChecker fails with errZeroBytes at text that follows a zero byte. Such text is
// in another encoding or has lost a part. Zeros that only pad the end of a file pass.
type zeroByteChecker struct {
	r       io.Reader
	sawZero bool
}

func (c *zeroByteChecker) Read(p []byte) (int, error) {
	n, err := c.r.Read(p)
	for i, b := range p[:n] {
		if b == 0 {
			c.sawZero = true
		} else if c.sawZero && b > ' ' {
			return i, errZeroBytes
		}
	}
	return n, err
}
