package compose

import (
	"slices"
	"strings"

	"errant/rules"
	"errant/rules/text"
)

// wording returns the text for a player who sees the board, or the one for a player who hears it.
func (c *Composer) wording(seen, spoken string) string {
	if c.Spoken {
		return spoken
	}
	return seen
}

// ListSquares names squares file by file, as players read a board: "a1, a4 and c2".
func ListSquares(squares rules.Squares, conjunction string) string {
	names := strings.Fields(squares.String())
	slices.Sort(names)
	return text.List(names, conjunction)
}

// shortenPhrases makes each phrase of a spoken move a single word.
var shortenPhrases = strings.NewReplacer(",", " then ", "royal knight", "royal", "promoting to", "promoting", "promote to", "promoting")

// notationOf turns a move typed in the words that are used to announce one,
// such as "knight g1 to f3, then pawn e2 to e4", into notation. Any other text
// is returned as it is.
func notationOf(line string, variant rules.Variant, letters rules.Letters) string {
	words := strings.Fields(shortenPhrases.Replace(strings.ToLower(strings.TrimSuffix(line, "."))))
	var notation strings.Builder
	hasWords := false // as opposed to squares alone, which are notation already
	for _, word := range words {
		part, isWord := wordInNotation(word, variant, letters)
		if _, isSquare := rules.ParseSquare(word); isSquare {
			part = word
		} else if !isWord {
			return line
		}
		hasWords = hasWords || isWord && word != "then"
		notation.WriteString(part)
	}
	if !hasWords || notation.Len() == 0 {
		return line
	}
	return strings.NewReplacer(",,", ",", ",=", "=").Replace(notation.String())
}

// wordInNotation returns the notation for one word of a spoken move, which is empty for a
// word such as "to". It reports false for any other word.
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
