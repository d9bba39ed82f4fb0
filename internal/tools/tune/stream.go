package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"strings"

	"errant/rules/board"
)

const (
	// bufferedSamples is how many positions are shuffled together. They take about 90 MB.
	bufferedSamples = 500_000
	// One game in holdOutEvery is never trained on. Up to maxHeldOut of their positions are kept.
	holdOutEvery, maxHeldOut = 40, 200_000
	// The held-out targets do not depend on --lambda, so that losses can be compared.
	heldOutLambda = 0.95
)

// A sampleStream reads files of games repeatedly, and gives their positions in random
// order. Its memory does not depend on their size.
type sampleStream struct {
	rules  board.Rules
	lambda float64
	random *rand.Rand
	files  []*gameFile

	buffer  []sample
	unread  []sample // of the last game
	heldOut []sample
}

// A gameFile is a file of games that is being read.
type gameFile struct {
	*os.File
	lines      *bufio.Reader
	size, read int64 // in bytes; read counts every pass
	lineNumber int   // in this pass
	passes     int   // that have ended
}

// openSampleStream fills the buffer, with no more than one pass over the files.
func openSampleStream(rules board.Rules, paths []string, lambda float64, random *rand.Rand) (*sampleStream, error) {
	s := &sampleStream{rules: rules, lambda: lambda, random: random}
	for _, path := range paths {
		file, err := openGameFile(path)
		if err != nil {
			s.close()
			return nil, err
		}
		s.files = append(s.files, file)
	}
	for len(s.buffer) < bufferedSamples && s.leastRead().share() < 1 {
		if err := s.readGame(); err != nil {
			s.close()
			return nil, err
		}
		s.buffer = append(s.buffer, s.unread...)
		s.unread = nil
	}
	if len(s.buffer) < minPositions {
		s.close()
		return nil, fmt.Errorf("training needs at least %d positions", minPositions)
	}
	return s, nil
}

func (s *sampleStream) close() {
	for _, file := range s.files {
		file.Close()
	}
}

// fill takes a batch from random places in the buffer, and puts the next positions there.
func (s *sampleStream) fill(batch []sample) error {
	var places [batchSize]int
	for i := range batch { // Fetching the whole batch first lets the cache misses overlap.
		places[i] = s.random.IntN(len(s.buffer))
		batch[i] = s.buffer[places[i]]
	}
	for _, place := range places[:len(batch)] {
		for len(s.unread) == 0 {
			if err := s.readGame(); err != nil {
				return err
			}
		}
		s.buffer[place] = s.unread[0]
		s.unread = s.unread[1:]
	}
	return nil
}

// leastRead returns the file to read next, so that all are mixed in proportion to their sizes.
func (s *sampleStream) leastRead() *gameFile {
	least := s.files[0]
	for _, file := range s.files {
		if file.share() < least.share() {
			least = file
		}
	}
	return least
}

// readGame reads the next game into unread, unless it is held out.
func (s *sampleStream) readGame() error {
	file := s.leastRead()
	line, err := file.nextLine()
	if err != nil {
		return fmt.Errorf("%s: %w", file.Name(), err)
	}
	r, err := parseRecord(s.rules, line)
	switch {
	case err != nil:
		return fmt.Errorf("%s: line %d: %w", file.Name(), file.lineNumber, err)
	case file.lineNumber%holdOutEvery != 1:
		s.unread = r.samples(s.lambda)
	case file.passes == 0 && len(s.heldOut) < maxHeldOut:
		s.heldOut = append(s.heldOut, r.samples(heldOutLambda)...)
	}
	return nil
}

func openGameFile(path string) (*gameFile, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err != nil {
		file.Close()
		return nil, err
	}
	return &gameFile{File: file, lines: bufio.NewReader(file), size: max(info.Size(), 1)}, nil
}

// share is how many times the file has been read, with a fraction.
func (f *gameFile) share() float64 { return float64(f.read) / float64(f.size) }

// nextLine starts again after the last line, and leaves that out if it is unfinished.
func (f *gameFile) nextLine() (string, error) {
	line, err := f.lines.ReadString('\n')
	f.read += int64(len(line))
	switch {
	case err == nil:
		f.lineNumber++
		return strings.TrimSpace(line), nil
	case !errors.Is(err, io.EOF):
		return "", err
	case f.lineNumber == 0:
		return "", errors.New("it has no games")
	}
	if _, err := f.Seek(0, io.SeekStart); err != nil {
		return "", err
	}
	f.lineNumber = 0
	f.passes++
	return f.nextLine()
}
