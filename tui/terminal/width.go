package terminal

import (
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// pawnAsText is the black pawn with the selector that stops it being drawn as an emoji.
const pawnAsText = "♟\ufe0e"

// Width returns the number of columns that a line of styled text takes.
//
// Finding grapheme clusters would be a ninth of a server's work. So Width counts
// the characters that errant itself draws, and calls the library only for a line
// that has others.
func Width(line string) int {
	width := 0
	for i := 0; i < len(line); {
		switch b := line[i]; {
		case ' ' <= b && b <= '~':
			width++
			i++
		case b == esc:
			length := styleSequenceLength(line[i:])
			if length == 0 {
				return ansi.StringWidth(line)
			}
			i += length
		case strings.HasPrefix(line[i:], pawnAsText):
			width++
			i += len(pawnAsText)
		default:
			r, size := utf8.DecodeRuneInString(line[i:])
			if !isKnownNarrow(r) {
				return ansi.StringWidth(line)
			}
			width++
			i += size
		}
	}
	return width
}

// styleSequenceLength returns the length of the sequence that sets colours or
// attributes at the start of s, such as ESC[1;32m, or 0 if there is none.
func styleSequenceLength(s string) int {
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

// isKnownNarrow reports whether r is among some characters that take one column
// and never combine with a neighbour.
func isKnownNarrow(r rune) bool {
	isLineBlockOrShape := '─' <= r && r <= '●'
	isChessPiece := '♔' <= r && r <= '♟'
	isArrow := '←' <= r && r <= '↓'
	return isLineBlockOrShape || isChessPiece || isArrow || strings.ContainsRune("·•…×✓✗", r)
}
