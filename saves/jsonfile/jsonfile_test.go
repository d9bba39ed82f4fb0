package jsonfile

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// A numberSet is a file that holds sorted, positive numbers.
type numberSet struct {
	Version int   `json:"version"`
	Numbers []int `json:"numbers"`
}

func (s *numberSet) add(numbers ...int) {
	s.Numbers = slices.Compact(slices.Sorted(slices.Values(slices.Concat(s.Numbers, numbers))))
}

var numberFormat = Format[numberSet]{
	Name: "numbers", Version: 1,
	New: func() *numberSet { return &numberSet{Version: 1} },
	Check: func(s *numberSet) error {
		if len(s.Numbers) > 0 && s.Numbers[0] < 1 {
			return errors.New("a number is not positive")
		}
		return nil
	},
	Merge: func(into, other *numberSet) { into.add(other.Numbers...) },
}

func addNumber(path string, number int) error {
	return numberFormat.At(path).Change(func(s *numberSet) { s.add(number) })
}

func wantNumbers(t *testing.T, path string, want ...int) {
	t.Helper()
	file := numberFormat.At(path)
	if err := file.Load(); err != nil || !slices.Equal(file.Value.Numbers, want) {
		t.Errorf("the file holds %v, %v; want %v", file.Value.Numbers, err, want)
	}
}

func TestAValueThatWouldBeRefusedIsNotWritten(t *testing.T) {
	path := filepath.Join(t.TempDir(), "numbers.json")
	if err := addNumber(path, 1); err != nil {
		t.Fatal(err)
	}
	if err := addNumber(path, -1); err == nil {
		t.Error("an impossible value was saved")
	}
	wantNumbers(t, path, 1)
}

func TestSnapshotsAreMergedAndUnreadableOnesLeftAlone(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "numbers.json")
	if err := addNumber(path, 1); err != nil {
		t.Fatal(err)
	}
	for name, content := range map[string]string{
		"numbers.json":                 `{"version":1,"numbers":[2]}`, // copied over ours
		"snapshots/numbers-other.json": `{"version":1,"numbers":[3]}`,
		"snapshots/numbers-newer.json": `{"version":2,"numbers":[8]}`,
		"snapshots/numbers-cut.json":   `{"version":1,"numbers":[9`,
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if err := addNumber(path, 4); err != nil {
		t.Fatal(err)
	}
	wantNumbers(t, path, 1, 2, 3, 4)
	if left, _ := os.ReadDir(filepath.Join(dir, SnapshotsFolder)); len(left) != 3 {
		t.Errorf("the snapshots are %v, want the latest and the two unreadable ones", left)
	}
}
