package pgn

import (
	"bytes"
	"io"
	"slices"
	"unicode/utf8"
)

// A source is a stream of UTF-8 with any amount of look-ahead. It holds only
// what has been looked at and not yet taken.
type source struct {
	r    io.Reader
	buf  []byte
	text string // the same as buf, if the source is a string: what is taken then shares its memory
	pos  int
	line int   // of the next byte, from 1
	err  error // why no more can be read
}

// has reports whether the text goes on as far as offset i.
func (s *source) has(i int) bool {
	return s.pos+i < len(s.buf) || s.fill(i)
}

func (s *source) fill(i int) bool {
	const chunk = 16 << 10
	for s.pos+i >= len(s.buf) && s.err == nil {
		if s.pos > len(s.buf)/2 {
			s.buf = s.buf[:copy(s.buf, s.buf[s.pos:])]
			s.pos = 0
		}
		s.buf = slices.Grow(s.buf, chunk)
		n, err := s.r.Read(s.buf[len(s.buf):cap(s.buf)])
		s.buf, s.err = s.buf[:len(s.buf)+n], err
	}
	return s.pos+i < len(s.buf)
}

// at returns the byte at offset i, or 0 past the end.
func (s *source) at(i int) byte {
	if !s.has(i) {
		return 0
	}
	return s.buf[s.pos+i]
}

// runeAt returns the character at offset i and its size, which is 0 past the end.
func (s *source) runeAt(i int) (rune, int) {
	if s.has(i) && s.buf[s.pos+i] < utf8.RuneSelf {
		return rune(s.buf[s.pos+i]), 1
	}
	return utf8.DecodeRune(s.window(i, utf8.UTFMax))
}

// window returns up to n bytes from offset i, valid until the next look-ahead.
func (s *source) window(i, n int) []byte {
	s.has(i + n - 1)
	end := min(s.pos+i+n, len(s.buf))
	return s.buf[min(s.pos+i, end):end]
}

// lineEnd returns the offset of the next line break, or of the end.
func (s *source) lineEnd() int {
	i := 0
	for s.has(i) && s.at(i) != '\n' {
		i++
	}
	return i
}

// skip drops n bytes.
func (s *source) skip(n int) {
	taken := s.window(0, n)
	s.line += bytes.Count(taken, []byte{'\n'})
	s.pos += len(taken)
}

// take drops n bytes and returns them.
func (s *source) take(n int) string {
	if s.text != "" {
		start := s.pos
		s.skip(n)
		return s.text[start:s.pos]
	}
	taken := string(s.window(0, n))
	s.skip(n)
	return taken
}
