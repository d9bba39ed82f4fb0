// Package jsonfile keeps a value in a JSON file with a format version. Changes
// are saved atomically and merge with those of other running copies, and a file
// that is damaged or newer is never overwritten.
package jsonfile

import (
	"encoding/json"
	"errors"
	"fmt"

	"errant/saves/safefile"
)

// ErrNewerFormat means that a file was written by a later release.
var ErrNewerFormat = errors.New("it was written by a newer errant")

// A Format is a kind of file. T has a field "version".
type Format[T any] struct {
	// Name says in errors what the file holds.
	Name string
	// Version is the newest that can be read.
	Version int
	// New returns the value of a file that does not exist yet.
	New func() *T
	// Check says what is impossible about a value that was read.
	Check func(*T) error
}

// Decode reads a file's content. Nil is a file that does not exist yet.
func (f Format[T]) Decode(data []byte) (*T, error) {
	value := f.New()
	if data == nil {
		return value, nil
	}
	// The version is read alone, since a newer format may not fit the rest.
	var header struct{ Version int }
	err := json.Unmarshal(data, &header)
	switch {
	case err != nil:
	case header.Version < 1:
		err = errors.New("it has no format version")
	case header.Version > f.Version:
		return nil, fmt.Errorf("%w (format %d; this one reads up to %d)", ErrNewerFormat, header.Version, f.Version)
	default:
		if err = json.Unmarshal(data, value); err == nil {
			err = f.Check(value)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	return value, nil
}

// Encode is the reverse of Decode.
func (Format[T]) Encode(value *T) ([]byte, error) {
	data, err := json.Marshal(value)
	return append(data, '\n'), err
}

// A File is a value and the place where it is kept. It is not safe for concurrent use.
type File[T any] struct {
	// Value is only to be read. Every change replaces it.
	Value *T

	format Format[T]
	path   string
	// unsaved are the changes that the file has yet to take.
	unsaved []func(*T)
}

// At returns the file at path without reading it. With an empty path nothing is stored.
func (f Format[T]) At(path string) *File[T] { return &File[T]{Value: f.New(), format: f, path: path} }

// Load reads the file, which need not exist. After an error the value is as it was.
func (f *File[T]) Load() error {
	if f.path == "" {
		return nil
	}
	data, err := safefile.Read(f.path)
	if err != nil {
		return f.notSaving(err)
	}
	value, err := f.merge(data)
	if err != nil {
		return f.notSaving(err)
	}
	f.Value = value
	return nil
}

// Change applies an edit in memory, and again to the file as it now stands. After
// an error the change still holds in memory, and is saved with the next.
func (f *File[T]) Change(edit func(*T)) error {
	edit(f.Value)
	if f.path == "" {
		return nil
	}
	f.unsaved = append(f.unsaved, edit)
	var merged *T
	err := safefile.Update(f.path, func(old []byte) (data []byte, err error) {
		if merged, err = f.merge(old); err != nil {
			return nil, err
		}
		return f.format.Encode(merged)
	})
	if err != nil {
		return f.notSaving(err)
	}
	f.Value, f.unsaved = merged, nil
	return nil
}

// merge returns what a file holds, with the changes that it has yet to take.
func (f *File[T]) merge(data []byte) (*T, error) {
	value, err := f.format.Decode(data)
	if err != nil {
		return nil, err
	}
	for _, edit := range f.unsaved {
		edit(value)
	}
	return value, nil
}

func (f *File[T]) notSaving(cause error) error {
	return fmt.Errorf("%s is not being saved to %s: %w", f.format.Name, f.path, cause)
}
