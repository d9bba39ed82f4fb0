// Package text makes text from files, users and the network safe to print, by removing
// the characters that control a terminal. It also has helpers for writing English.
package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxName is the most characters that Name keeps.
const MaxName = 40

// Line returns s as one line that is safe to print. Each run of white space
// becomes one space, and none is left at either end. Control characters,
// direction overrides and invalid bytes are dropped.
func Line(s string) string {
	var line strings.Builder
	line.Grow(len(s))
	gap := false
	for _, r := range s {
		switch {
		case unicode.IsSpace(r):
			gap = line.Len() > 0
		case printable(r):
			if gap {
				line.WriteByte(' ')
				gap = false
			}
			line.WriteRune(r)
		}
	}
	return line.String()
}

// Block is like [Line] for text of several lines. It keeps line breaks and indentation.
func Block(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\r':
			return '\n'
		case unicode.IsSpace(r):
			return ' '
		case printable(r):
			return r
		}
		return -1
	}, strings.ReplaceAll(s, "\r\n", "\n"))
}

// Name is like [Line] for a player's name, and also shortens it to [MaxName] characters.
func Name(s string) string {
	return Shorten(Line(s), MaxName)
}

// Shorten returns s if it has at most n characters. Otherwise it cuts s to n, ending in
// "...".
func Shorten(s string, n int) string {
	if utf8.RuneCountInString(s) <= n {
		return s
	}
	const dots = "..."
	if n <= len(dots) {
		return dots[:max(n, 0)]
	}
	end := 0
	for range n - len(dots) {
		_, size := utf8.DecodeRuneInString(s[end:])
		end += size
	}
	return s[:end] + dots
}

// printable reports whether r is safe to send to a terminal: it is valid, and is not a
// control or formatting character.
func printable(r rune) bool {
	const nonJoiner, joiner = '\u200c', '\u200d'
	switch {
	case r < utf8.RuneSelf:
		return r >= ' ' && r != '\x7f'
	case r == nonJoiner || r == joiner: // They are part of the spelling in Persian, Indic scripts and emoji.
		return true
	default:
		return r != utf8.RuneError && !unicode.In(r, unicode.Cc, unicode.Cf)
	}
}
