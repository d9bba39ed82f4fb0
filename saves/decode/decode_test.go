package decode

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"unicode"
	"unicode/utf8"

	"errant/rules/text"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	utf16 "golang.org/x/text/encoding/unicode"
)

func TestEncodingsAndLineEndings(t *testing.T) {
	for name, e := range map[string]encoding.Encoding{
		"UTF-8":             utf16.UTF8,
		"UTF-8 with a mark": utf16.UTF8BOM,
		"UTF-16LE":          utf16.UTF16(utf16.LittleEndian, utf16.UseBOM),
		"UTF-16BE":          utf16.UTF16(utf16.BigEndian, utf16.UseBOM),
		"Windows-1252":      charmap.Windows1252,
	} {
		for _, ending := range []string{"\n", "\r\n", "\r"} {
			for _, lines := range []int{1, 1000} {
				want := strings.Repeat("[White “José”]\n\n1. e4 ½–½\n", lines)
				data, err := e.NewEncoder().String(strings.ReplaceAll(want, "\n", ending))
				if err != nil {
					t.Fatal(err)
				}
				got, err := io.ReadAll(NewReader(iotest.HalfReader(strings.NewReader(data))))
				if err != nil || string(got) != want {
					t.Errorf("%s, %q, %d lines: got %.40q, %v", name, ending, lines, got, err)
				}
			}
		}
	}
}

func TestJoinedFilesMayMixEncodings(t *testing.T) {
	if got, want := String([]byte("Jos\xe9\n\ufeffJosé\xc3")), "José\nJoséÃ"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOnlyAMarkOrANameMeansUTF16(t *testing.T) {
	const bare = "e\x004\x00"
	if got := String([]byte(bare)); got != bare {
		t.Errorf("with no mark, got %q", got)
	}
	for name, data := range map[string]string{"utf-16le": bare, "windows-1251": "\xff\xfe" + bare} {
		r, err := NewReaderOf(strings.NewReader(data), name)
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := io.ReadAll(r); string(got) != "e4" {
			t.Errorf("as %s, got %q", name, got)
		}
	}
}

func TestColourCodesAreDropped(t *testing.T) {
	coloured := strings.Repeat("\x1b[1;32me4\x1b[m ", 1000) + "\x1b[2J \x1b[3"
	got, err := io.ReadAll(NewReader(iotest.OneByteReader(strings.NewReader(coloured))))
	if want := strings.Repeat("e4 ", 1000) + "\x1b[2J \x1b[3"; err != nil || string(got) != want {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestReaderPassesErrorsOn(t *testing.T) {
	broken := errors.New("broken")
	got, err := io.ReadAll(NewReader(io.MultiReader(strings.NewReader("1. e4"), iotest.ErrReader(broken))))
	if string(got) != "1. e4" || !errors.Is(err, broken) {
		t.Errorf("got %q, %v", got, err)
	}
}

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{"plain\r\n", "\xff\xfe1\x00.\x00", "\x00\x00\xfe\xff\x00\x00\x001", "Jos\xe9 \x9b\x1b[m"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		decoded := String(data)
		if !utf8.ValidString(decoded) || strings.ContainsAny(decoded, "\r\ufeff") {
			t.Errorf("Decode gave %q", decoded)
		}
		if line := text.Line(decoded); strings.ContainsFunc(line, unicode.IsControl) || text.Line(line) != line {
			t.Errorf("text.Line gave %q", line)
		}
	})
}
