package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"sync"
)

// results holds finished games, and keeps them in a file if it has one, so that
// a long match can be played in parts.
type results struct {
	mu      sync.Mutex
	file    *os.File
	records []record
}

func openResults(path string) (*results, error) {
	if path == "" {
		return &results{}, nil
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return nil, err
	}
	r := &results{file: file}
	for decoder := json.NewDecoder(file); ; {
		var game record
		if err := decoder.Decode(&game); errors.Is(err, io.EOF) {
			return r, nil
		} else if err != nil {
			file.Close()
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		r.records = append(r.records, game)
	}
}

func (r *results) add(game record) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.records = append(r.records, game)
	if r.file == nil {
		return nil
	}
	return json.NewEncoder(r.file).Encode(game)
}

// of returns a match's games by number, up to the match's length.
func (r *results) of(title string, games int) map[int]record {
	r.mu.Lock()
	defer r.mu.Unlock()
	found := map[int]record{}
	for _, game := range r.records {
		if game.Match == title && game.Game < games {
			found[game.Game] = game
		}
	}
	return found
}

// summary gives the first player's score, with a margin of two standard errors. The
// games of a pair share an opening, so they count towards it as one sample.
func summary(games map[int]record) string {
	if len(games) == 0 {
		return "no games"
	}
	var byHalves [3]int
	var late [2]int
	var sum float64
	for _, game := range games {
		byHalves[game.halves()]++
		sum += game.Points
		for i, fell := range game.Late {
			if fell {
				late[i]++
			}
		}
	}
	n := float64(len(games))
	mean := sum / n
	surpluses := map[int]float64{}
	for number, game := range games {
		surpluses[number/2] += game.Points - mean
	}
	var squares float64
	for _, surplus := range surpluses {
		squares += surplus * surplus
	}
	text := fmt.Sprintf("%.1f%% ± %.1f in %d games (+%d =%d -%d)",
		100*mean, 200*math.Sqrt(squares)/n, len(games), byHalves[2], byHalves[1], byHalves[0])
	if late != [2]int{} {
		text += fmt.Sprintf("; their flags fell in %d and %d games, which were played on", late[0], late[1])
	}
	return text
}
