// Package notation holds the spellings that a typed move and a record share.
package notation

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Fold rewrites typeset notation in ASCII, where ASCII has a way to say the
// same, and drops what is invisible.
func Fold(text string) string { return strings.Map(FoldRune, text) }

// FoldRune is Fold for one character. It returns -1 for one that is dropped.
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

// CutCastling reads the castling that a word begins with, in zeros or letters
// of either case, and with or without dashes.
func CutCastling(word string) (side Castling, rest string) {
	circles := strings.TrimRight(strings.TrimSuffix(word, strings.TrimLeft(word, "Oo0-")), "-")
	switch n := len(circles) - strings.Count(circles, "-"); {
	case n < 2 || n > 3 || circles[0] == '-':
		return NoCastling, word
	case n == 2:
		return Kingside, word[len(circles):]
	}
	return Queenside, word[len(circles):]
}
