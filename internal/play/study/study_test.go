package study

import (
	"strings"
	"testing"

	"errant/internal/play/internal/sealed"
	"errant/saves"
)

func read(t testing.TB, pgn string) *Replay {
	t.Helper()
	for record, err := range saves.Read(strings.NewReader(pgn), saves.ReadOptions{}) {
		if err != nil {
			t.Fatal(err)
		}
		return NewReplay(record)
	}
	return nil
}

// enter types lines, each of which must be taken.
func enter(t testing.TB, s *Study, lines ...string) {
	t.Helper()
	for _, line := range lines {
		if err := s.Enter(line); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
	}
}

func TestOnlyAGameWithoutSecretsIsDisclosed(t *testing.T) {
	for pgn, want := range map[string]bool{"1. e4 Gc6": false, "1. e4 Gc6 1-0": true, "1. e4 Nc6": true} {
		if _, got := read(t, pgn).timeline().(*Disclosed); got != want {
			t.Errorf("%s: disclosed is %v, want %v", pgn, got, want)
		}
	}
}

func TestPlayGoesOnFromATriedMoveAndLeavesTheRecordAlone(t *testing.T) {
	replay := read(t, "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#")
	before := replay.PGN()
	s := New(t.Context(), replay, Browse, Stores{})
	enter(t, s, "go 3", "g6")
	match, err := s.PlayOn()
	if err != nil {
		t.Fatal(err)
	}
	if record, file := sealed.Open(match); record.Game.Len() != 6 || record.Game.Entry(5).Text != "g6" || file != nil {
		t.Errorf("played on after %d actions", record.Game.Len())
	}
	if replay.PGN() != before {
		t.Errorf("the record became %s", replay.PGN())
	}
}
