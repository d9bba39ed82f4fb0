// Package decode turns the bytes of a file into text.
package decode

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"regexp"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"
)

const (
	byteOrderMark     = '\ufeff'
	escape            = '\x1b'
	longestColourCode = 64
)

// NewReader returns the text in r as UTF-8, with "\n" for every kind of line
// ending, and without byte-order marks or the colour codes of a terminal's log.
// It reads UTF-8, UTF-16 and UTF-32, with a mark or without. A byte that is not
// valid UTF-8 is taken as Windows-1252, which includes Latin-1, so a file may
// even mix the two.
func NewReader(r io.Reader) io.Reader {
	const sampleSize = 256
	buffered := bufio.NewReader(r)
	sample, err := buffered.Peek(sampleSize)
	r = buffered
	if err != nil {
		// Peek has consumed the error, and a terminal would not repeat its EOF.
		r = io.MultiReader(bytes.NewReader(sample), failingReader{err})
	}
	if wide := wideEncoding(sample); wide != nil {
		r = wide.NewDecoder().Reader(r)
	}
	return transform.NewReader(r, &normalizer{})
}

// NewReaderOf is NewReader for an encoding with a name that a web page could
// give it, such as "windows-1251". With no name it is NewReader.
func NewReaderOf(r io.Reader, name string) (io.Reader, error) {
	if name == "" {
		return NewReader(r), nil
	}
	named, err := htmlindex.Get(name)
	if err != nil {
		return nil, fmt.Errorf("unknown encoding %.40q: name it as a web page would, such as windows-1251 or shift_jis", name)
	}
	return transform.NewReader(named.NewDecoder().Reader(r), &normalizer{}), nil
}

// String is NewReader for text that is already in memory.
func String(data []byte) string {
	decoded, _ := io.ReadAll(NewReader(bytes.NewReader(data))) // the decoders replace what they cannot read
	return string(decoded)
}

type failingReader struct{ err error }

func (r failingReader) Read([]byte) (int, error) { return 0, r.err }

// wideEncoding recognises UTF-16 and UTF-32 by their byte-order mark, or else
// by the zero bytes that they put beside every ASCII character.
func wideEncoding(sample []byte) encoding.Encoding {
	var zeros [4]int // by offset, modulo four
	for i, b := range sample {
		if b == 0 {
			zeros[i%4]++
		}
	}
	marked := func(mark string) bool { return bytes.HasPrefix(sample, []byte(mark)) }
	mostlyZero := func(offset int) bool { return zeros[offset] > len(sample)/8 }
	switch {
	case mostlyZero(2) && mostlyZero(3) && !mostlyZero(0):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case mostlyZero(0) && mostlyZero(1) && !mostlyZero(3):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case marked("\xff\xfe"), mostlyZero(1) && !mostlyZero(0):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case marked("\xfe\xff"), mostlyZero(0) && !mostlyZero(1):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

// normalizer turns what is mostly UTF-8 into what NewReader promises.
type normalizer struct{ afterReturn bool }

func (n *normalizer) Reset() { n.afterReturn = false }

func (n *normalizer) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	for read < len(src) {
		if !atEOF && !utf8.FullRune(src[read:]) {
			return written, read, transform.ErrShortSrc
		}
		if len(dst)-written < utf8.UTFMax {
			return written, read, transform.ErrShortDst
		}
		if src[read] == escape {
			if rest := src[read:]; !atEOF && len(rest) < longestColourCode && !bytes.ContainsAny(rest, "m\n") {
				return written, read, transform.ErrShortSrc
			}
			size := len(colourCode().Find(src[read:min(read+longestColourCode, len(src))]))
			if read += size; size > 0 {
				continue
			}
		}
		r, size := utf8.DecodeRune(src[read:])
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(src[read])
		}
		read += size

		afterReturn := n.afterReturn
		n.afterReturn = r == '\r'
		switch {
		case r == byteOrderMark, r == '\n' && afterReturn:
			continue
		case r == '\r', r == '\u0085', r == '\u2028', r == '\u2029':
			r = '\n'
		}
		written += utf8.EncodeRune(dst[written:], r)
	}
	return written, read, nil
}

// colourCode matches a terminal's code such as ESC [ 1 ; 32 m.
var colourCode = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\x1b\[[0-;]*m`) })
