package rules_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"errant/rules"
	"errant/saves"
)

// A vector is a record, and what a separate referee made of it.
type vector struct {
	Name, PGN           string
	FEN, Result, Reason string
	Ghosts, Revealed    map[string][]string // by side
	Seats               map[string]struct {
		Possible   []string
		Placements int
	}
}

var sides = [...]rules.Color{rules.White, rules.Black}

func vectorLines(t *testing.T, name string) []string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("..", "testdata", "vectors", name))
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(data)), "\n")
}

func readRecord(t *testing.T, text string) (record *saves.Record) {
	t.Helper()
	for read, err := range saves.Read(strings.NewReader(text), saves.ReadOptions{}) {
		if err != nil || record != nil {
			t.Fatalf("%v, or a second game, in:\n%s", err, text)
		}
		record = read
	}
	return record
}

func wantSquares(t *testing.T, what string, got rules.Squares, want []string) {
	t.Helper()
	if !slices.Equal(slices.Sorted(strings.FieldsSeq(got.String())), slices.Sorted(slices.Values(want))) {
		t.Errorf("%s: got %s, want %s", what, got, want)
	}
}

func (v *vector) checkTruth(t *testing.T, game *rules.Game) {
	t.Helper()
	truth, outcome := game.Truth(), game.Outcome()
	if fen := truth.Setup.FEN(); !strings.HasPrefix(fen, v.FEN+" ") {
		t.Errorf("got %s, want %s", fen, v.FEN)
	}
	if outcome.Result.String() != v.Result || outcome.Reason.String() != v.Reason {
		t.Errorf("got %v, want %s %s", outcome, v.Result, v.Reason)
	}
	for _, side := range sides {
		wantSquares(t, side.Title()+"'s ghosts", truth.Ghosts[side], v.Ghosts[side.String()])
		wantSquares(t, side.Title()+"'s revealed ghosts", truth.Revealed[side], v.Revealed[side.String()])
	}
}

func (v *vector) checkSeat(t *testing.T, game *rules.Game, side rules.Color) {
	t.Helper()
	view, want := game.SettledView(rules.SeatOf(side)), v.Seats[side.String()]
	wantSquares(t, side.Title()+"'s own ghosts", view.Ghosts(side), v.Ghosts[side.String()])
	wantSquares(t, "the ghosts revealed to "+side.Title(), view.Revealed(side.Other()), v.Revealed[side.Other().String()])
	wantSquares(t, "the squares possible for "+side.Title(), view.Tracker().Squares(), want.Possible)
	if got := view.Tracker().Count(); got != want.Placements {
		t.Errorf("%s counts %d placements, want %d", side.Title(), got, want.Placements)
	}
}

func TestRefereeVectors(t *testing.T) {
	for _, line := range slices.Concat(vectorLines(t, "rules.jsonl"), vectorLines(t, "games.jsonl")) {
		var v vector
		if err := json.Unmarshal([]byte(line), &v); err != nil {
			t.Fatal(err)
		}
		t.Run(v.Name, func(t *testing.T) {
			record := readRecord(t, v.PGN)
			v.checkTruth(t, record.Game)
			for _, side := range sides {
				if _, deduced := v.Seats[side.String()]; deduced {
					v.checkSeat(t, record.Game, side)
				}
			}
			var clean strings.Builder
			if err := saves.Write(&clean, record); err != nil {
				t.Fatal(err)
			}
			v.checkTruth(t, readRecord(t, clean.String()).Game)
		})
	}
}

func TestPairsCannotBeToldApart(t *testing.T) {
	for _, line := range vectorLines(t, "pairs.tsv")[1:] {
		fields := strings.Split(line, "\t")
		seat := map[string]rules.Seat{"white": rules.WhiteSeat, "black": rules.BlackSeat}[fields[0]]
		one, other := readRecord(t, fields[1]).Game.SettledView(seat), readRecord(t, fields[2]).Game.SettledView(seat)
		if len(one.Log()) == 0 || !slices.Equal(one.Log(), other.Log()) || one.Setup() != other.Setup() ||
			one.Tracker().Squares() != other.Tracker().Squares() || one.Tracker().Count() != other.Tracker().Count() {
			t.Errorf("%s:\n%v\n%v", line, one.Log(), other.Log())
		}
	}
}
