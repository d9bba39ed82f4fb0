package plain

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"errant/rules"
)

// sentence gives a clause a capital and a full stop. A square keeps its small letter.
func sentence(clause string) string {
	if !strings.HasSuffix(clause, ".") && !strings.HasSuffix(clause, "?") {
		clause += "."
	}
	first, size := utf8.DecodeRuneInString(clause)
	if next, _ := utf8.DecodeRuneInString(clause[size:]); unicode.IsDigit(next) {
		return clause
	}
	return string(unicode.ToUpper(first)) + clause[size:]
}

// list joins items as in speech: "a, b and c".
func list(items []string, conjunction string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " " + conjunction + " " + items[len(items)-1]
}

func listSquares(squares rules.Squares, conjunction string) string {
	names := strings.Fields(squares.String())
	slices.Sort(names) // file by file, as players read a board
	return list(names, conjunction)
}

func plural(n int, noun string) string {
	if n == 1 {
		return noun
	}
	return noun + "s"
}

func counted(n int, noun string) string { return fmt.Sprintf("%d %s", n, plural(n, noun)) }

// spokenTime avoids "4:58", which a screen reader takes for a time of day.
func spokenTime(left time.Duration) string {
	seconds := int((left + time.Second - 1) / time.Second)
	switch minutes := seconds / 60; {
	case minutes == 0:
		return counted(seconds, "second")
	case seconds%60 == 0:
		return counted(minutes, "minute")
	default:
		return counted(minutes, "minute") + " " + counted(seconds%60, "second")
	}
}

// notationOf turns a move typed in the words that are used to announce one,
// such as "knight g1 to f3, then pawn e2 to e4", into notation. Any other text
// is returned as it is.
func notationOf(line string, variant rules.Variant, letters rules.Letters) string {
	words := strings.Fields(strings.NewReplacer(",", " then ", "royal knight", "royal", "promoting to", "promoting", "promote to", "promoting").
		Replace(strings.ToLower(strings.TrimSuffix(line, "."))))
	var notation strings.Builder
	spoken := false
	for _, word := range words {
		part, isWord := wordInNotation(word, variant, letters)
		if _, isSquare := rules.ParseSquare(word); isSquare {
			part = word
		} else if !isWord {
			return line
		}
		spoken = spoken || isWord && word != "then"
		notation.WriteString(part)
	}
	if !spoken {
		return line
	}
	return strings.NewReplacer(",,", ",", ",=", "=").Replace(notation.String())
}

func wordInNotation(word string, variant rules.Variant, letters rules.Letters) (string, bool) {
	switch word {
	case "pawn", "to", "from", "a", "castle", "castles":
		return "", true
	case "takes":
		return "x", true
	case "then":
		return ",", true
	case "promoting":
		return "=", true
	case "kingside":
		return "O-O", true
	case "queenside":
		return "O-O-O", true
	}
	for _, role := range variant.Roles() {
		if name, _, _ := strings.Cut(role.String(), " "); word == name {
			return string(role.Letter(letters)), true
		}
	}
	return "", false
}
