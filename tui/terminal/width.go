package terminal

import (
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// Width is the number of columns that a line of styled text takes. Looking for
// grapheme clusters would be a ninth of a server's work, so it counts errant's
// own characters itself, and leaves a line with any other to the library.
func Width(line string) int {
	width := 0
	for i := 0; i < len(line); {
		switch b := line[i]; {
		case ' ' <= b && b <= '~':
			width, i = width+1, i+1
		case b == esc:
			length := styleLength(line[i:])
			if length == 0 {
				return ansi.StringWidth(line)
			}
			i += length
		case strings.HasPrefix(line[i:], pawnAsText):
			width, i = width+1, i+len(pawnAsText)
		default:
			r, size := utf8.DecodeRuneInString(line[i:])
			if !isNarrow(r) {
				return ansi.StringWidth(line)
			}
			width, i = width+1, i+size
		}
	}
	return width
}

const pawnAsText = "♟\ufe0e"

// styleLength is that of the sequence of colours and attributes at the start of s, or 0.
func styleLength(s string) int {
	if !strings.HasPrefix(s, "\x1b[") {
		return 0
	}
	for i := len("\x1b["); i < len(s); i++ {
		switch b := s[i]; {
		case b == 'm':
			return i + 1
		case b < '0' || b > ';':
			return 0
		}
	}
	return 0
}

// isNarrow knows some characters that take one column and join no neighbour:
// lines, blocks and shapes, chess pieces, arrows and a few marks.
func isNarrow(r rune) bool {
	return '─' <= r && r <= '●' || '♔' <= r && r <= '♟' || '←' <= r && r <= '↓' || strings.ContainsRune("·•…×✓✗", r)
}
