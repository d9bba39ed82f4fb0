package hall

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"time"

	"errant/ai"
	"errant/rules"
	"errant/saves"
)

// ticketFormat is the version of a room's file. Every earlier one must stay readable.
const ticketFormat = 1

// ticket is what is kept of a room. It holds all the secrets, so that the
// games' own files hold none.
type ticket struct {
	ID      string            `json:"-"` // names the room's files
	Variant rules.Variant     `json:"-"`
	Control saves.TimeControl `json:"-"`

	Code Code `json:"code"`
	// Open lists the challenge in the lobby.
	Open bool `json:"open"`
	// Places is indexed by colour in the first game. Each rematch swaps them.
	Places   [2]place  `json:"places"`
	Finished bool      `json:"finished"`
	LastUsed time.Time `json:"last_used"`
}

// place is one side of a room: a person, the computer or, so far, nobody.
type place struct {
	Name   string   `json:"name,omitempty"`
	Holder identity `json:"holder,omitempty"`
	Level  int      `json:"level,omitempty"`
}

func (p place) vacant() bool { return p == place{} }

// storedTicket spells out the fields whose Go types are free to change.
type storedTicket struct {
	Format  int    `json:"format"`
	Variant string `json:"variant"`
	Clock   string `json:"clock,omitempty"`
	ticket
}

func encodeTicket(t ticket) ([]byte, error) {
	stored := storedTicket{Format: ticketFormat, Variant: t.Variant.String(), ticket: t}
	if t.Control.Timed() {
		stored.Clock = t.Control.String()
	}
	data, err := json.MarshalIndent(stored, "", "  ")
	return append(data, '\n'), err
}

func decodeTicket(data []byte) (ticket, error) {
	var stored storedTicket
	err := json.Unmarshal(data, &stored)
	switch {
	case stored.Format > ticketFormat:
		return ticket{}, saves.ErrNewerFormat
	case err != nil:
		return ticket{}, err
	case stored.Format < 1:
		return ticket{}, errors.New("no format version")
	}
	t := stored.ticket
	if t.Variant, err = rules.ParseVariant(stored.Variant); err != nil {
		return ticket{}, err
	}
	if stored.Clock != "" {
		if t.Control, err = saves.ParseTimeControl(stored.Clock); err != nil {
			return ticket{}, err
		}
	}
	if t.Code, err = parseCode(string(t.Code)); err != nil {
		return ticket{}, err
	}
	return t, errors.Join(checkLevel(t.Places[0].Level), checkLevel(t.Places[1].Level))
}

func checkLevel(level int) error {
	if level < 0 || level > int(ai.MaxLevel) {
		return fmt.Errorf("there is no level %d", level)
	}
	return nil
}

// folder is a server's place on disk: rooms/ID.json for each room, games/ID.pgn
// for its first game and games/ID-2.pgn and so on for the rematches.
type folder struct {
	dir   string
	write func(path string, data []byte) error // durably
}

func (f folder) ticketPath(id string) string { return filepath.Join(f.dir, "rooms", id+".json") }

func (f folder) gamePath(id string, round int) string {
	if round > 0 {
		id += fmt.Sprint("-", round+1)
	}
	return filepath.Join(f.dir, "games", id+".pgn")
}

func (f folder) tickets() iter.Seq2[ticket, error] {
	return func(yield func(ticket, error) bool) {
		entries, err := os.ReadDir(filepath.Join(f.dir, "rooms"))
		if err != nil && !errors.Is(err, fs.ErrNotExist) && !yield(ticket{}, err) {
			return
		}
		for _, entry := range entries {
			if id, ok := strings.CutSuffix(entry.Name(), ".json"); ok && !yield(f.readTicket(id)) {
				return
			}
		}
	}
}

func (f folder) readTicket(id string) (ticket, error) {
	data, err := os.ReadFile(f.ticketPath(id))
	if err != nil {
		return ticket{}, err
	}
	t, err := decodeTicket(data)
	if err != nil {
		return ticket{}, fmt.Errorf("%s: %w", f.ticketPath(id), err)
	}
	t.ID = id
	return t, nil
}

func (f folder) writeTicket(t ticket) error {
	data, err := encodeTicket(t)
	if err != nil {
		return err
	}
	return f.write(f.ticketPath(t.ID), data)
}

// removeTicket is content if the ticket was never written.
func (f folder) removeTicket(id string) error { return os.RemoveAll(f.ticketPath(id)) }

// rounds counts a room's saved games.
func (f folder) rounds(id string) int {
	for n := 0; ; n++ {
		if _, err := os.Stat(f.gamePath(id, n)); err != nil {
			return n
		}
	}
}

func (f folder) readGame(id string, round int) (*saves.Record, error) {
	for record, err := range saves.ReadFile(f.gamePath(id, round), saves.ReadOptions{}) {
		return record, err
	}
	return nil, fmt.Errorf("%s holds no game", f.gamePath(id, round))
}

func (f folder) writeGame(id string, round int, record *saves.Record) error {
	var pgn bytes.Buffer
	if err := saves.Write(&pgn, record); err != nil {
		return err
	}
	return f.write(f.gamePath(id, round), pgn.Bytes())
}

// latestGame reads a room's last game, or begins its first.
func (f folder) latestGame(t ticket) (record *saves.Record, round int, err error) {
	if rounds := f.rounds(t.ID); rounds > 0 {
		record, err = f.readGame(t.ID, rounds-1)
		return record, rounds - 1, err
	}
	if t.Finished {
		return nil, 0, errors.New("its file is missing")
	}
	game, err := rules.NewGame(t.Variant.Start())
	if err != nil {
		return nil, 0, err
	}
	record = saves.NewRecord(game)
	record.Control, record.Seed = t.Control, rand.Uint64()
	for i, p := range t.Places {
		record.Players[i] = saves.Player{Name: p.Name, Level: p.Level}
	}
	return record, 0, nil
}
