// Package jsonfile stores a value in a JSON file with a format version. Changes
// are saved atomically, and merge with those of other running copies and of other
// machines that sync the folder. A file from a newer release is never overwritten.
package jsonfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"errant/saves/safefile"
)

// ErrNewerFormat means that a file was written by a later release.
var ErrNewerFormat = errors.New("it was written by a newer errant")

// CheckVersion fails with ErrNewerFormat if a file's version is above the newest known.
func CheckVersion(version, newest int) error {
	if version > newest {
		return fmt.Errorf("%w (format %d; this one reads up to %d)", ErrNewerFormat, version, newest)
	}
	return nil
}

// A Format is a kind of file. T must have a JSON field "version".
type Format[T any] struct {
	// Name says in errors what the file holds.
	Name string
	// Version is the newest version that can be read.
	Version int
	// New returns the value of a file that does not exist yet.
	New func() *T
	// Check, if set, rejects an impossible value after it is read. It may also
	// bring the value of an older version up to date.
	Check func(*T) error
	// Merge, if set, adds to into whatever only other has. Merging the same value
	// again must change nothing. A [File] of such a format keeps snapshots, so
	// that it loses nothing when another machine's file is copied over it.
	Merge func(into, other *T)
}

// Decode reads a file's content. Nil stands for a file that does not exist yet.
func (f Format[T]) Decode(data []byte) (*T, error) {
	value := f.New()
	if data == nil {
		return value, nil
	}
	if err := f.checkVersionOf(data); err != nil {
		return nil, err
	}
	if err := json.Unmarshal(data, value); err != nil {
		return nil, damaged(err)
	}
	if f.Check != nil {
		if err := f.Check(value); err != nil {
			return nil, damaged(err)
		}
	}
	return value, nil
}

// checkVersionOf reads only the version, since the rest of a newer format may not fit T.
func (f Format[T]) checkVersionOf(data []byte) error {
	var header struct{ Version int }
	if err := json.Unmarshal(data, &header); err != nil {
		return damaged(err)
	}
	if header.Version < 1 {
		return damaged(errors.New("it has no format version"))
	}
	return CheckVersion(header.Version, f.Version)
}

func damaged(cause error) error { return fmt.Errorf("it is damaged: %w", cause) }

// Encode is the reverse of Decode. It fails for a value that Decode would refuse,
// so that a bug cannot replace a good file with one that no longer opens.
func (f Format[T]) Encode(value *T) ([]byte, error) {
	data, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	if _, err := f.Decode(data); err != nil {
		return nil, fmt.Errorf("the new content would not open again: %w", err)
	}
	return append(data, '\n'), nil
}

// Read returns the value in the file at path, or a new one if there is no such file.
func (f Format[T]) Read(path string) (*T, error) {
	data, err := safefile.Read(path)
	if err != nil {
		return nil, err
	}
	return f.Decode(data)
}

// Overwrite saves a value that can be recomputed, such as a cache entry. It
// replaces a damaged file, but fails with ErrNewerFormat on a newer one.
func (f Format[T]) Overwrite(path string, value *T) error {
	return safefile.Update(path, func(old []byte) ([]byte, error) {
		if err := f.checkVersionOf(old); errors.Is(err, ErrNewerFormat) {
			return nil, err
		}
		return f.Encode(value)
	})
}

// Remove deletes the file at path, but fails with ErrNewerFormat on a newer one.
func (f Format[T]) Remove(path string) error {
	if _, err := f.Read(path); errors.Is(err, ErrNewerFormat) {
		return err
	}
	return os.Remove(path)
}
