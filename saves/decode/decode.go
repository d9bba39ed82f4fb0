// Package decode turns the bytes of a file into text.
package decode

import (
	"bytes"
	"fmt"
	"io"
	"regexp"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A Reader gives text as UTF-8, with "\n" for every kind of line ending, and without
// byte-order marks or the colour codes of a terminal's log.
type Reader struct {
	io.Reader
	normalizer *normalizer
}

// NewReader reads UTF-8, or UTF-16 that begins with a byte-order mark. A byte that is
// not valid UTF-8 is read as Latin-1, the encoding of the PGN standard, in the extended
// form that Windows gives it.
func NewReader(r io.Reader) *Reader { return newReader(r, transform.Nop) }

// NewReaderOf reads an encoding that is named as a web page would name it, such as
// "windows-1251". As on the web, a byte-order mark overrules the name. With no name it
// is [NewReader].
func NewReaderOf(r io.Reader, name string) (*Reader, error) {
	if name == "" {
		return NewReader(r), nil
	}
	named, err := htmlindex.Get(name)
	if err != nil {
		return nil, fmt.Errorf("unknown encoding %.40q: name it as a web page would, such as windows-1251 or shift_jis", name)
	}
	return newReader(r, named.NewDecoder()), nil
}

func newReader(r io.Reader, withoutMark transform.Transformer) *Reader {
	decoded := transform.NewReader(r, unicode.BOMOverride(withoutMark))
	n := &normalizer{line: 1}
	return &Reader{Reader: transform.NewReader(decoded, n), normalizer: n}
}

// String is [NewReader] for text that is already in memory.
func String(data []byte) string {
	decoded, _ := io.ReadAll(NewReader(bytes.NewReader(data))) // the decoders replace what they cannot read
	return string(decoded)
}

// UsedLatin1 reports whether any byte from the first to the last line, counted from 1,
// was read as Latin-1. It forgets earlier lines, so ask in the order of the text.
func (r *Reader) UsedLatin1(first, last int) bool {
	n := r.normalizer
	for len(n.latin1Lines) > 0 && n.latin1Lines[0] < first {
		n.latin1Lines = n.latin1Lines[1:]
	}
	return len(n.latin1Lines) > 0 && n.latin1Lines[0] <= last
}

const (
	byteOrderMark     = '\ufeff'
	escape            = '\x1b'
	longestColourCode = 64
)

// colourCode matches a terminal's code such as ESC [ 1 ; 32 m.
var colourCode = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\x1b\[[0-;]*m`) })

// A normalizer turns what is mostly UTF-8 into the text that a Reader promises.
type normalizer struct {
	afterReturn bool  // the last character was a carriage return
	line        int   // of the output, from 1
	latin1Lines []int // the lines that had a byte that is not UTF-8, in order
}

// Reset implements [transform.Transformer].
func (n *normalizer) Reset() { *n = normalizer{line: 1} }

// Transform implements [transform.Transformer].
func (n *normalizer) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	for read < len(src) {
		rest := src[read:]
		if !atEOF && isIncomplete(rest) {
			return written, read, transform.ErrShortSrc
		}
		if len(dst)-written < utf8.UTFMax {
			return written, read, transform.ErrShortDst
		}
		if size := colourCodeSize(rest); size > 0 {
			read += size
			continue
		}
		r, size := n.decodeRune(rest)
		read += size

		afterReturn := n.afterReturn
		n.afterReturn = r == '\r'
		switch {
		case r == byteOrderMark, r == '\n' && afterReturn:
			continue
		case r == '\n', r == '\r', r == '\u0085', r == '\u2028', r == '\u2029':
			r = '\n'
			n.line++
		}
		written += utf8.EncodeRune(dst[written:], r)
	}
	return written, read, nil
}

// decodeRune returns the first character of src, as UTF-8 or else as Latin-1.
func (n *normalizer) decodeRune(src []byte) (r rune, size int) {
	r, size = utf8.DecodeRune(src)
	if r != utf8.RuneError || size > 1 {
		return r, size
	}
	if count := len(n.latin1Lines); count == 0 || n.latin1Lines[count-1] != n.line {
		n.latin1Lines = append(n.latin1Lines, n.line)
	}
	return charmap.Windows1252.DecodeByte(src[0]), 1
}

// isIncomplete reports whether src may end inside its first character or colour code.
func isIncomplete(src []byte) bool {
	if src[0] == escape {
		return len(src) < longestColourCode && !bytes.ContainsAny(src, "m\n")
	}
	return !utf8.FullRune(src)
}

// colourCodeSize returns the size of the colour code that src begins with, or 0.
func colourCodeSize(src []byte) int {
	if src[0] != escape {
		return 0
	}
	return len(colourCode().Find(src[:min(longestColourCode, len(src))]))
}
