package text

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Sentence gives a clause, such as an error's text, a capital and a full stop.
func Sentence(clause string) string {
	first, size := utf8.DecodeRuneInString(clause)
	if size == 0 {
		return ""
	}
	// In "e4 is ..." or "bxc4 ..." a capital would name another piece.
	word, _, _ := strings.Cut(clause, " ")
	if !strings.ContainsAny(word, "12345678/.") {
		clause = string(unicode.ToUpper(first)) + clause[size:]
	}
	if !strings.ContainsAny(clause[len(clause)-1:], ".?!") {
		clause += "."
	}
	return clause
}

// List joins items as in speech: "a, b and c".
func List(items []string, conjunction string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " " + conjunction + " " + items[len(items)-1]
}

// Plural is a regular noun as it stands after the number n.
func Plural(n int, noun string) string {
	if n == 1 {
		return noun
	}
	return noun + "s"
}

// Count is a number of things: "1 ghost", "2 ghosts".
func Count(n int, noun string) string { return fmt.Sprintf("%d %s", n, Plural(n, noun)) }
