package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"sync"

	"errant/rules"
)

// A gameResult is one finished game of a match. It is a line of JSON in a results file.
// Its arrays are by player, in the order of the command line.
type gameResult struct {
	Match    string     `json:"match"` // the match's title
	Number   int        `json:"game"`
	Points   float64    `json:"points"` // the first player's
	Reason   string     `json:"reason"`
	FlagFell [2]bool    `json:"late"`
	Seconds  [2]float64 `json:"seconds"`  // of thinking time
	Attempts [2]int     `json:"attempts"` // moves put to the referee
	Refused  [2]int     `json:"refused"`
	Moves    string     `json:"moves"`
}

// countAttempt counts a player's action if it is a move, refused or not.
func (r *gameResult) countAttempt(player int, entry rules.Entry) {
	if entry.Action.Kind == rules.Play {
		r.Attempts[player]++
	}
	if entry.Fate == rules.Refused {
		r.Refused[player]++
	}
}

// firstPlayerColor is White in the even games.
func (r gameResult) firstPlayerColor() rules.Color { return rules.Color(r.Number % 2) }

// halfPoints returns 0, 1 or 2 for the first player's loss, draw or win.
func (r gameResult) halfPoints() int { return min(max(int(2*r.Points), 0), 2) }

// A resultStore holds finished games. It also appends them to a file if it has one,
// so that a long match can be played in parts.
type resultStore struct {
	mu    sync.Mutex
	file  *os.File // nil if the games are not saved
	games []gameResult
}

// openResults reads or creates a results file. With an empty path there is no file.
func openResults(path string) (*resultStore, error) {
	if path == "" {
		return &resultStore{}, nil
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return nil, err
	}
	games, err := decodeResults(file)
	if err != nil {
		file.Close()
		return nil, err
	}
	return &resultStore{file: file, games: games}, nil
}

// readResults returns the games in a results file, which must exist.
func readResults(path string) ([]gameResult, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return decodeResults(file)
}

func decodeResults(file *os.File) (games []gameResult, err error) {
	decoder := json.NewDecoder(file)
	for {
		var game gameResult
		err := decoder.Decode(&game)
		if errors.Is(err, io.EOF) {
			return games, nil
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file.Name(), err)
		}
		games = append(games, game)
	}
}

func (s *resultStore) close() {
	if s.file != nil {
		s.file.Close()
	}
}

func (s *resultStore) add(game gameResult) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.games = append(s.games, game)
	if s.file == nil {
		return nil
	}
	return json.NewEncoder(s.file).Encode(game)
}

// ofMatch returns a match's games by number, leaving out those numbered limit or more.
func (s *resultStore) ofMatch(title string, limit int) map[int]gameResult {
	s.mu.Lock()
	defer s.mu.Unlock()
	found := map[int]gameResult{}
	for _, game := range s.games {
		if game.Match == title && game.Number < limit {
			found[game.Number] = game
		}
	}
	return found
}

// summary gives the first player's score, with a margin of two standard errors. The
// games of a pair share an opening, so they count towards the margin as one sample.
func summary(games map[int]gameResult) string {
	if len(games) == 0 {
		return "no games"
	}
	var byHalfPoints [3]int
	var fallenFlags [2]int
	var points float64
	for _, game := range games {
		byHalfPoints[game.halfPoints()]++
		points += game.Points
		for i, fell := range game.FlagFell {
			if fell {
				fallenFlags[i]++
			}
		}
	}
	count := float64(len(games))
	mean := points / count
	deviationByPair := map[int]float64{}
	for number, game := range games {
		deviationByPair[number/2] += game.Points - mean
	}
	var sumOfSquares float64
	for _, deviation := range deviationByPair {
		sumOfSquares += deviation * deviation
	}
	standardError := math.Sqrt(sumOfSquares) / count
	text := fmt.Sprintf("%.1f%% ± %.1f in %d games (+%d =%d -%d)",
		100*mean, 100*2*standardError, len(games), byHalfPoints[2], byHalfPoints[1], byHalfPoints[0])
	if fallenFlags != [2]int{} {
		text += fmt.Sprintf("; their flags fell in %d and %d games, which were played on", fallenFlags[0], fallenFlags[1])
	}
	return text
}

// refusalSummary gives the share of each player's attempts that the referee refused.
func refusalSummary(games map[int]gameResult) string {
	var percent [2]float64
	for i := range percent {
		var attempts, refused int
		for _, game := range games {
			attempts += game.Attempts[i]
			refused += game.Refused[i]
		}
		percent[i] = 100 * float64(refused) / float64(max(attempts, 1))
	}
	return fmt.Sprintf("%.1f%% and %.1f%% of their attempts were refused", percent[0], percent[1])
}
