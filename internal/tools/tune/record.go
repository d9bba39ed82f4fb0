package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"errant/ai"
	"errant/ai/convert"
	"errant/ai/eval"
	"errant/ai/search"
	"errant/rules/board"
)

// A record is one game of self-play. In a file it is one line: the first FEN, White's
// points, and each turn with its mover's score, all separated by semicolons.
type record struct {
	start       board.Position
	whitePoints float64
	turns       []search.Variation // each line is one turn
}

func (r *record) String() string {
	fields := []string{r.start.FEN(), fmt.Sprint(r.whitePoints)}
	for _, turn := range r.turns {
		var plies []string
		for _, m := range turn.Line {
			plies = append(plies, m.Coordinates(r.start.Rules()))
		}
		fields = append(fields, fmt.Sprintf("%s %d", strings.Join(plies, ","), turn.Score))
	}
	return strings.Join(fields, ";")
}

func parseRecord(rules board.Rules, line string) (*record, error) {
	fields := strings.Split(line, ";")
	if len(fields) < 2 {
		return nil, fmt.Errorf("%.80q is not FEN;points;turns", line)
	}
	p, err := board.ParseFEN(rules, fields[0])
	if err != nil {
		return nil, err
	}
	points, err := strconv.ParseFloat(fields[1], 64)
	if err != nil {
		return nil, err
	}
	r := &record{start: p, whitePoints: points}
	for _, field := range fields[2:] {
		turnText, scoreText, _ := strings.Cut(field, " ")
		plies, err := convert.ReadPlies(p, turnText)
		if err != nil {
			return nil, err
		}
		score, err := strconv.ParseInt(scoreText, 10, 16)
		if err != nil {
			return nil, err
		}
		r.turns = append(r.turns, search.Variation{Line: plies, Score: search.Score(score)})
		p = p.AfterAll(plies)
	}
	return r, nil
}

// A sample is a quiet position, and the share of a point that White should expect.
type sample struct {
	position board.Position
	target   float64
}

// moverTarget returns the share that the side to move should expect.
func (s *sample) moverTarget() float64 {
	if s.position.Turn() == board.Black {
		return 1 - s.target
	}
	return s.target
}

// samples returns the positions of the turns in which no check is answered and nothing is
// captured or promoted, both before and after any knight step. A target blends the
// position's score with the later scores and the result, as in TD(λ). That sees further
// than one search, and is much less noisy than the result.
func (r *record) samples(lambda float64) []sample {
	targets := make([]float64, len(r.turns)+1)
	targets[len(r.turns)] = r.whitePoints
	for i := len(r.turns) - 1; i >= 0; i-- {
		mover := r.start.Turn() ^ board.Color(i%2)
		forWhite := ai.Score(r.turns[i].Score).For(mover)
		targets[i] = (1-lambda)*eval.Expectation(float64(forWhite)) + lambda*targets[i+1]
	}
	samples := make([]sample, 0, len(r.turns))
	p := r.start
	for i, turn := range r.turns {
		countBefore := len(samples)
		quiet := true
		for _, m := range turn.Line {
			quiet = quiet && !p.InCheck() && p.Captured(m) == board.NoRole && m.Promotion() == board.NoRole
			samples = append(samples, sample{position: p, target: targets[i]})
			p.Play(m)
		}
		if !quiet {
			samples = samples[:countBefore]
		}
	}
	return samples
}

// forEachRecord calls use with each game of some files.
func forEachRecord(rules board.Rules, paths []string, use func(*record)) error {
	for _, path := range paths {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		_, err = forEachCompleteLine(file, func(line string) error {
			r, err := parseRecord(rules, line)
			if err == nil {
				use(r)
			}
			return err
		})
		file.Close()
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	return nil
}

// forEachCompleteLine calls use with each line, and returns how many bytes they took. It
// leaves out a last line that an interrupted run did not finish.
func forEachCompleteLine(r io.Reader, use func(string) error) (size int64, err error) {
	lines := bufio.NewReader(r)
	for number := 1; ; number++ {
		line, err := lines.ReadString('\n')
		if errors.Is(err, io.EOF) {
			return size, nil
		}
		if err == nil {
			err = use(strings.TrimSpace(line))
		}
		if err != nil {
			return size, fmt.Errorf("line %d: %w", number, err)
		}
		size += int64(len(line))
	}
}
