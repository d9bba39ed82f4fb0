// Package notation reads the spellings that typed moves and PGN records have in common.
package notation

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Fold converts typeset notation to ASCII: figurines, full-width characters, dashes and
// signs such as × and †. It drops invisible characters, and keeps all others.
func Fold(text string) string { return strings.Map(FoldRune, text) }

// FoldRune is [Fold] for one character. It returns -1 for a character that is dropped.
func FoldRune(r rune) rune {
	const fullWidthShift = '！' - '!'
	switch {
	case r < utf8.RuneSelf:
		return r
	case '♔' <= r && r <= '♟':
		return rune("KQRBNP"[(r-'♔')%6])
	case '！' <= r && r <= '～':
		return r - fullWidthShift
	case unicode.Is(unicode.Dash, r):
		return '-'
	case r == '×' || r == '✕':
		return 'x'
	case r == '†':
		return '+'
	case r == '‡' || r == '≠':
		return '#'
	case r == '⁄':
		return '/'
	case unicode.In(r, unicode.Cf, unicode.Variation_Selector):
		return -1
	}
	return r
}

// Castling is a side to castle on.
type Castling uint8

// The sides.
const (
	NoCastling Castling = iota
	Kingside
	Queenside
)

// String returns "O-O" or "O-O-O".
func (c Castling) String() string { return [...]string{Kingside: "O-O", Queenside: "O-O-O"}[c] }

// CutCastling reads castling at the start of a word, and returns the rest of the word.
// It accepts zeros or the letter O in either case, with or without dashes. If there is
// no castling, it returns NoCastling and the whole word.
func CutCastling(word string) (side Castling, rest string) {
	length := len(word) - len(strings.TrimLeft(word, "Oo0-"))
	castling := strings.TrimRight(word[:length], "-")
	if strings.HasPrefix(castling, "-") {
		return NoCastling, word
	}
	circles := len(castling) - strings.Count(castling, "-")
	switch circles {
	case 2:
		return Kingside, word[len(castling):]
	case 3:
		return Queenside, word[len(castling):]
	default:
		return NoCastling, word
	}
}
