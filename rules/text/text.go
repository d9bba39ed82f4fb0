// Package text makes text from files, users and the network safe to show, by
// removing what a terminal would obey. It also has helpers for English sentences.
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

// Block is Line for text of several lines: it keeps line breaks and indentation.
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

// Name is Line for a player's name, cut to MaxName characters.
func Name(s string) string {
	return Shorten(Line(s), MaxName)
}

// Shorten cuts s to at most n characters, of which the last three are then dots.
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

func printable(r rune) bool {
	const nonJoiner, joiner = '\u200c', '\u200d' // part of the spelling in Persian, Indic scripts and emoji
	if r < utf8.RuneSelf {
		return r >= ' ' && r != '\x7f'
	}
	return r == nonJoiner || r == joiner || r != utf8.RuneError && !unicode.In(r, unicode.Cc, unicode.Cf)
}
