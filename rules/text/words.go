package text

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Sentence turns a clause, such as an error's text, into a sentence with a capital and
// a full stop.
func Sentence(clause string) string {
	first, size := utf8.DecodeRuneInString(clause)
	if size == 0 {
		return ""
	}
	// Leave a move or a file name as it is. With a capital, "bxc4" would be another move.
	word, _, _ := strings.Cut(clause, " ")
	if !strings.ContainsAny(word, "12345678/.") {
		clause = string(unicode.ToUpper(first)) + clause[size:]
	}
	if !strings.ContainsAny(clause[len(clause)-1:], ".?!") {
		clause += "."
	}
	return clause
}

// List joins items with commas and a conjunction: "a, b and c".
func List(items []string, conjunction string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " " + conjunction + " " + items[len(items)-1]
}

// Plural returns noun with an "s" added, unless n is 1.
func Plural(n int, noun string) string {
	if n == 1 {
		return noun
	}
	return noun + "s"
}

// Count writes a number and a noun: "1 ghost", "2 ghosts".
func Count(n int, noun string) string { return fmt.Sprintf("%d %s", n, Plural(n, noun)) }
