package main

import (
	"bufio"
	"fmt"
	"os"
	"strconv"
	"strings"

	"errant/internal/game/board"
)

// A sample is a quiet position from self-play. In a file it is one line: the
// FEN, the search's score for White, and White's points from the game. An
// empty line ends each game.
type sample struct {
	position board.Position
	score    int
	points   float64
}

func (s *sample) String() string {
	return fmt.Sprintf("%s;%d;%g", s.position.FEN(), s.score, s.points)
}

func parseSample(rules board.Rules, line string) (s sample, err error) {
	fields := strings.Split(line, ";")
	if len(fields) != 3 {
		return s, fmt.Errorf("%.80q is not FEN;score;points", line)
	}
	if s.position, err = board.ParseFEN(rules, fields[0]); err != nil {
		return s, err
	}
	if s.score, err = strconv.Atoi(fields[1]); err != nil {
		return s, err
	}
	s.points, err = strconv.ParseFloat(fields[2], 64)
	return s, err
}

// readGames hands over each game's samples, in a slice that it then reuses.
func readGames(rules board.Rules, path string, use func([]sample)) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	var game []sample
	lines := bufio.NewScanner(file)
	for number := 1; lines.Scan(); number++ {
		if lines.Text() == "" {
			use(game)
			game = game[:0]
			continue
		}
		s, err := parseSample(rules, lines.Text())
		if err != nil {
			return fmt.Errorf("%s:%d: %w", path, number, err)
		}
		game = append(game, s)
	}
	return lines.Err()
}
