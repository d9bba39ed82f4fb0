package ui

import (
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"errant/rules/text"
	"errant/tui/terminal"
)

// Width is the number of columns that a line of styled text takes.
func Width(s string) int { return terminal.Width(s) }

// Clip shortens a line to a width, with an ellipsis where it was cut.
func Clip(s string, width int) string {
	if width <= 0 {
		return ""
	}
	if len(s) <= width || Width(s) <= width { // no character is wider than it is long
		return s
	}
	return ansi.Truncate(s, width, "…")
}

// Pad makes a line exactly as wide as asked.
func Pad(s string, width int) string {
	if wide := Width(s); wide <= width && width > 0 {
		return s + spaces(width-wide)
	}
	s = Clip(s, width)
	return s + spaces(width-Width(s))
}

// Spread puts left and right at the two ends of a line, clipping left to fit.
func Spread(left, right string, width int) string {
	if right == "" {
		return Pad(left, width)
	}
	return Pad(left, width-Width(right)-1) + " " + right
}

// Wrap breaks unstyled text into lines no wider than width.
func Wrap(s string, width int) []string {
	if s == "" || width <= 0 {
		return nil
	}
	var lines []string
	for paragraph := range strings.SplitSeq(s, "\n") {
		line, used := make([]byte, 0, 128), 0
		for word := range strings.FieldsSeq(paragraph) {
			wide := Width(word)
			if used += 1 + wide; len(line) > 0 && used <= width {
				line = append(append(line, ' '), word...)
				continue
			}
			if len(line) > 0 {
				lines = append(lines, string(line))
			}
			if wide > width {
				parts := strings.Split(ansi.Hardwrap(word, width, false), "\n")
				lines, word = append(lines, parts[:len(parts)-1]...), parts[len(parts)-1]
				wide = Width(word)
			}
			line, used = append(line[:0], word...), wide
		}
		lines = append(lines, string(line))
	}
	return lines
}

// Sentence gives a clause, such as an error's text, a capital and a full stop.
func Sentence(clause string) string { return text.Sentence(clause) }

func spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }

// Each symbol's stand-in is as wide as the symbol, so layouts do not shift.
const (
	symbols  = "·•●○…▶▸►◀◂‹›←→↑↓▲▼✓✗×★–—─━│┃╭╮╰╯┌┐└┘├┤┬┴┼█░‘’“”½"
	standIns = `-**o~*>><<<><>^v^v+xx*---=||+++++++++++++#.''""=`
)

func asciiSymbol(r rune) rune {
	if r < utf8.RuneSelf {
		return r
	}
	if i := strings.IndexRune(symbols, r); i >= 0 {
		return rune(standIns[utf8.RuneCountInString(symbols[:i])])
	}
	return r
}
