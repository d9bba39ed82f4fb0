package club

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"errant/rules"
	"errant/saves"
	"errant/saves/safefile"
)

// folder is a server's place on disk: rooms/ID.json for each room, games/ID.pgn
// for its first game, games/ID-2.pgn and so on for the rematches, and games/ID.chat.json.
type folder struct {
	dir   string
	write func(path string, data []byte) error // durably
}

// writeFile takes the cheaper way for a game, which is saved at every move.
func writeFile(path string, data []byte) error {
	if filepath.Ext(path) == ".pgn" {
		return safefile.Rewrite(path, data)
	}
	return safefile.Write(path, data)
}

// tidy removes what saving a room's games has left beside them.
func (f folder) tidy(id string) {
	for round := range f.rounds(id) {
		safefile.DropSpare(f.gamePath(id, round))
	}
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
		entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return !strings.HasSuffix(entry.Name(), ".json") })
		tickets, errs := make([]ticket, len(entries)), make([]error, len(entries))
		inParallel(len(entries), func(i int) {
			tickets[i], errs[i] = f.readTicket(strings.TrimSuffix(entries[i].Name(), ".json"))
		})
		for i := range tickets {
			if !yield(tickets[i], errs[i]) {
				return
			}
		}
	}
}

// inParallel does n jobs a few at a time, which hides a cold disk's delay.
func inParallel(n int, job func(i int)) {
	const workers = 8
	var running sync.WaitGroup
	for worker := range min(workers, n) {
		running.Go(func() {
			for i := worker; i < n; i += workers {
				job(i)
			}
		})
	}
	running.Wait()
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
	return readGame(f.gamePath(id, round))
}

func readGame(path string) (*saves.Record, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	record, err := saves.ReadAsReferee(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return record, nil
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
