package jsonfile

import (
	"fmt"

	"errant/saves/safefile"
)

// A File is a value and the place where it is stored. It never overwrites a file
// that is damaged or newer. It is not safe for concurrent use.
type File[T any] struct {
	// Value is only to be read. Load and Change replace it.
	Value *T

	format Format[T]
	path   string
	// unsaved are the edits that could not be written yet.
	unsaved []func(*T)
}

// At returns the file at path without reading it. With an empty path nothing is stored.
func (f Format[T]) At(path string) *File[T] {
	return &File[T]{Value: f.New(), format: f, path: path}
}

// Load reads the file, which need not exist. After an error the value is as it was.
func (f *File[T]) Load() error {
	if f.path == "" {
		return nil
	}
	data, err := safefile.Read(f.path)
	if err != nil {
		return f.notSaving(err)
	}
	value, _, err := f.currentValue(data)
	if err != nil {
		return f.notSaving(err)
	}
	f.Value = value
	return nil
}

// Change applies an edit in memory, and again to what the file now holds. After
// an error the change still holds in memory, and is saved with the next change.
func (f *File[T]) Change(edit func(*T)) error {
	edit(f.Value)
	if f.path == "" {
		return nil
	}
	f.unsaved = append(f.unsaved, edit)

	var (
		value           *T
		content         []byte
		mergedSnapshots []string
	)
	err := safefile.Update(f.path, func(old []byte) ([]byte, error) {
		var err error
		value, mergedSnapshots, err = f.currentValue(old)
		if err != nil {
			return nil, err
		}
		content, err = f.format.Encode(value)
		return content, err
	})
	if err != nil {
		return f.notSaving(err)
	}
	f.Value = value
	f.unsaved = nil
	if f.format.Merge != nil {
		f.replaceSnapshots(mergedSnapshots, content)
	}
	return nil
}

// currentValue decodes the file's content, merges the snapshots into it and applies
// the unsaved edits. It also returns the paths of the snapshots that the value includes.
func (f *File[T]) currentValue(content []byte) (value *T, mergedSnapshots []string, err error) {
	value, err = f.format.Decode(content)
	if err != nil {
		return nil, nil, err
	}
	if f.format.Merge != nil {
		mergedSnapshots = f.mergeSnapshots(value, content)
	}
	for _, edit := range f.unsaved {
		edit(value)
	}
	return value, mergedSnapshots, nil
}

func (f *File[T]) notSaving(cause error) error {
	return fmt.Errorf("%s is not being saved to %s: %w", f.format.Name, f.path, cause)
}
