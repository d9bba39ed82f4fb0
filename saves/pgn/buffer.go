package pgn

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"unicode/utf8"
)

// A buffer is a stream of UTF-8 with any amount of lookahead. It holds only what has
// been looked at and not yet consumed. Offsets count from the next unconsumed byte.
type buffer struct {
	r    io.Reader
	buf  []byte
	text string // the same as buf if the input is a string, so that take need not copy
	pos  int    // of the next byte in buf
	line int    // of the next byte, from 1
	err  error  // why no more can be read
}

// has reports whether the text goes on as far as offset i.
func (b *buffer) has(i int) bool {
	return b.pos+i < len(b.buf) || b.fill(i)
}

// fill reads until offset i is in the buffer, and reports whether it is.
func (b *buffer) fill(i int) bool {
	const chunkSize = 16 << 10
	for b.pos+i >= len(b.buf) && b.err == nil {
		if b.pos > len(b.buf)/2 { // reuse the space of what has been consumed
			unconsumed := copy(b.buf, b.buf[b.pos:])
			b.buf = b.buf[:unconsumed]
			b.pos = 0
		}
		b.buf = slices.Grow(b.buf, chunkSize)
		n, err := b.r.Read(b.buf[len(b.buf):cap(b.buf)])
		b.buf = b.buf[:len(b.buf)+n]
		b.err = err
	}
	return b.pos+i < len(b.buf)
}

// at returns the byte at offset i, or 0 past the end.
func (b *buffer) at(i int) byte {
	if !b.has(i) {
		return 0
	}
	return b.buf[b.pos+i]
}

// atAnyOf reports whether the next byte is one of the given ASCII characters.
func (b *buffer) atAnyOf(characters string) bool {
	return strings.IndexByte(characters, b.at(0)) >= 0
}

// runeAt returns the character at offset i and its size, which is 0 past the end.
func (b *buffer) runeAt(i int) (rune, int) {
	if b.has(i) && b.buf[b.pos+i] < utf8.RuneSelf {
		return rune(b.buf[b.pos+i]), 1
	}
	return utf8.DecodeRune(b.peek(i, utf8.UTFMax))
}

// peek returns up to n bytes from offset i. They are valid until the next lookahead.
func (b *buffer) peek(i, n int) []byte {
	b.has(i + n - 1)
	end := min(b.pos+i+n, len(b.buf))
	return b.buf[min(b.pos+i, end):end]
}

// lineEnd returns the offset of the next line break, or of the end of the text.
func (b *buffer) lineEnd() int {
	i := 0
	for b.has(i) && b.at(i) != '\n' {
		i++
	}
	return i
}

// skip consumes n bytes.
func (b *buffer) skip(n int) {
	skipped := b.peek(0, n)
	b.line += bytes.Count(skipped, []byte{'\n'})
	b.pos += len(skipped)
}

// take consumes n bytes and returns them.
func (b *buffer) take(n int) string {
	if b.text != "" {
		start := b.pos
		b.skip(n)
		return b.text[start:b.pos]
	}
	taken := string(b.peek(0, n))
	b.skip(n)
	return taken
}
