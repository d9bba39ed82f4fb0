package ui

import (
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"errant/rules/text"
	"errant/tui/terminal"
)

// Width returns the number of columns that a line of styled text takes.
func Width(s string) int { return terminal.Width(s) }

// Clip shortens a line to a width, with an ellipsis where it was cut.
func Clip(s string, width int) string {
	if width <= 0 {
		return ""
	}
	if len(s) <= width || Width(s) <= width { // No character has more columns than bytes.
		return s
	}
	return ansi.Truncate(s, width, "…")
}

// Pad makes a line exactly as wide as asked.
func Pad(s string, width int) string {
	if used := Width(s); used <= width && width > 0 {
		return s + spaces(width-used)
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

// Wrap breaks unstyled text into lines no wider than width. Empty text gives no lines.
func Wrap(s string, width int) []string {
	if s == "" || width <= 0 {
		return nil
	}
	var lines []string
	for paragraph := range strings.SplitSeq(s, "\n") {
		line := make([]byte, 0, 128)
		lineWidth := 0
		for word := range strings.FieldsSeq(paragraph) {
			wordWidth := Width(word)
			if len(line) > 0 && lineWidth+1+wordWidth <= width {
				line = append(line, ' ')
				line = append(line, word...)
				lineWidth += 1 + wordWidth
				continue
			}
			if len(line) > 0 {
				lines = append(lines, string(line))
			}
			if wordWidth > width { // Break the word, and start the next line with its last piece.
				pieces := strings.Split(ansi.Hardwrap(word, width, false), "\n")
				last := len(pieces) - 1
				lines = append(lines, pieces[:last]...)
				word = pieces[last]
				wordWidth = Width(word)
			}
			line = append(line[:0], word...)
			lineWidth = wordWidth
		}
		lines = append(lines, string(line))
	}
	return lines
}

// Sentence gives a clause, such as an error's text, a capital and a full stop.
func Sentence(clause string) string { return text.Sentence(clause) }

func spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }

// Each symbol has an ASCII replacement at the same position. Both are one column
// wide, so layouts do not shift.
const (
	symbols      = "·•●○…▶▸►◀◂‹›←→↑↓▲▼✓✗×★–—─━│┃╭╮╰╯┌┐└┘├┤┬┴┼█░‘’“”½"
	replacements = `-**o~*>><<<><>^v^v+xx*---=||+++++++++++++#.''""=`
)

// toASCII replaces one of errant's symbols, and leaves any other character alone.
func toASCII(r rune) rune {
	if r < utf8.RuneSelf {
		return r
	}
	if i := strings.IndexRune(symbols, r); i >= 0 {
		return rune(replacements[utf8.RuneCountInString(symbols[:i])])
	}
	return r
}
