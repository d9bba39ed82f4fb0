package main

import (
	"bufio"
	"cmp"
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

// A record is one game of self-play. In a file it is one line, of about nine bytes
// a position: the first FEN, White's points, and each turn with its mover's score.
type record struct {
	start  board.Position
	points float64
	turns  []search.Variation
}

func (r *record) String() string {
	text := fmt.Appendf(nil, "%s;%g", r.start.FEN(), r.points)
	for _, turn := range r.turns {
		separator := ";"
		for _, m := range turn.Line {
			text, separator = append(text, separator+m.Coordinates(r.start.Rules())...), ","
		}
		text = fmt.Append(text, " ", turn.Score)
	}
	return string(text)
}

func parseRecord(rules board.Rules, line string) (*record, error) {
	fields := strings.Split(line, ";")
	if len(fields) < 2 {
		return nil, fmt.Errorf("%.80q is not FEN;points;turns", line)
	}
	p, badFEN := board.ParseFEN(rules, fields[0])
	points, badPoints := strconv.ParseFloat(fields[1], 64)
	if err := cmp.Or(badFEN, badPoints); err != nil {
		return nil, err
	}
	r := &record{start: p, points: points}
	for _, field := range fields[2:] {
		text, number, _ := strings.Cut(field, " ")
		plies, illegal := convert.ReadPlies(p, text)
		score, badScore := strconv.ParseInt(number, 10, 16)
		if err := cmp.Or(illegal, badScore); err != nil {
			return nil, err
		}
		r.turns, p = append(r.turns, search.Variation{Line: plies, Score: search.Score(score)}), p.AfterAll(plies)
	}
	return r, nil
}

// A sample is a quiet position, and the share of a point that White should expect.
type sample struct {
	position board.Position
	target   float64
}

// forMover returns the share that the side to move should expect.
func (s *sample) forMover() float64 {
	if s.position.Turn() == board.Black {
		return 1 - s.target
	}
	return s.target
}

// samples returns the positions in which no check is answered and nothing is taken
// or promoted, before and after any knight step. A target blends the position's
// score with those that followed and with the result, as TD(λ) does with foresight
// for λ. That sees further than one search, and is much less noisy than the result.
func (r *record) samples(foresight float64) []sample {
	targets := make([]float64, len(r.turns)+1)
	targets[len(r.turns)] = r.points
	for i := len(r.turns) - 1; i >= 0; i-- {
		score := ai.Score(r.turns[i].Score).For(r.start.Turn() ^ board.Color(i%2))
		targets[i] = (1-foresight)*eval.Expectation(float64(score)) + foresight*targets[i+1]
	}
	samples, p := make([]sample, 0, len(r.turns)), r.start
	for i, turn := range r.turns {
		first, quiet := len(samples), true
		for _, m := range turn.Line {
			quiet = quiet && !p.InCheck() && p.Captured(m) == board.NoRole && m.Promotion() == board.NoRole
			samples = append(samples, sample{p, targets[i]})
			p.Play(m)
		}
		if !quiet {
			samples = samples[:first]
		}
	}
	return samples
}

// readRecords hands over each game of some files.
func readRecords(rules board.Rules, paths []string, use func(*record)) error {
	for _, path := range paths {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		_, err = wholeLines(file, func(line string) error {
			r, err := parseRecord(rules, line)
			if err == nil {
				use(r)
			}
			return err
		})
		if err = errors.Join(err, file.Close()); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	return nil
}

// wholeLines hands over each line, and returns how many bytes they took. It leaves
// out a last line that an interrupted run did not finish.
func wholeLines(r io.Reader, use func(string) error) (size int64, err error) {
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
