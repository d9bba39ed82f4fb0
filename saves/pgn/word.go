package pgn

import (
	"slices"
	"strings"
	"unicode/utf8"

	"errant/rules/notation"
)

const pieceLetters = "KQRBNMG"

// splitMove splits a word, already in plain ASCII, into a move and the glyphs of the
// marks after it. The shape that it asks for is loose, so that "Sf3" and "e9" count as
// moves to be refused, and are not taken for prose.
func splitMove(word string) (move string, glyphs []uint8, ok bool) {
	if side, rest := notation.CutCastling(word); side != notation.NoCastling {
		glyphs, ok = parseMarks(rest)
		return side.String(), glyphs, ok
	}
	end := strings.LastIndexAny(word, "0123456789") + 1
	move, rest := word[:end], word[end:]
	if !hasMoveShape(move) {
		return "", nil, false
	}
	if isDigit(move[1]) && move == strings.ToUpper(move) {
		move = strings.ToLower(move) // B8-B7 starts from a square, and is no bishop's
	}
	if glyphs, ok := parseMarks(rest); ok {
		return move, glyphs, true
	}
	rank := move[len(move)-1]
	if rest == "N" && rank != '1' && rank != '8' { // on a last rank it would be a promotion
		return move, []uint8{noveltyGlyph}, true
	}
	// All else that may follow is a promotion: "=Q", "/Q", "(Q)" or "Q".
	rest = strings.TrimLeftFunc(rest, func(r rune) bool { return isBlank(r) || strings.ContainsRune("=/(", r) })
	if rest == "" || !isLetter(rest[0]) {
		return "", nil, false
	}
	glyphs, ok = parseMarks(strings.TrimPrefix(rest[1:], ")"))
	return move + "=" + strings.ToUpper(rest[:1]), glyphs, ok
}

// hasMoveShape reports whether a word is short, begins with a letter and ends in a file
// and a digit.
func hasMoveShape(move string) bool {
	const longest, mostLetters = len("Ng1-xf3"), len("Nbd")
	if len(move) < 2 || len(move) > longest || !isLetter(move[0]) || !isFile(move[len(move)-2]) {
		return false
	}
	letters := 0
	for i := range len(move) {
		c := move[i]
		switch {
		case c|lowerCase == 'x' || c == '-' || c == ':' || c == '@':
		case isLetter(c):
			letters++
		case !isDigit(c):
			return false
		}
	}
	return letters <= mostLetters
}

func isFile(c byte) bool { return 'a' <= c|lowerCase && c|lowerCase <= 'h' }

// EvenGlyph is the glyph of "=", which also marks the move that stalemates.
const EvenGlyph = 10

const editorialGlyph, noveltyGlyph = 145, 146

// marks are what may follow a move, longest first. Those without a glyph only
// repeat what the position shows.
var marks = []struct {
	text  string
	glyph uint8
}{
	{text: "checkmate"}, {text: "check"}, {text: "mate"}, {text: "e. p"}, {text: "e.p"}, {text: "ep"}, {text: "ch"}, {text: "dbl"}, {text: "dis"},
	{text: "tn", glyph: noveltyGlyph}, {text: "rr", glyph: editorialGlyph},
	{text: "+/-", glyph: 16}, {text: "-/+", glyph: 17}, {text: "+/=", glyph: 14}, {text: "=/+", glyph: 15}, {text: "=/∞", glyph: 44}, {text: "+--", glyph: 18}, {text: "--+", glyph: 19},
	{text: "+=", glyph: 14}, {text: "=+", glyph: 15}, {text: "+-", glyph: 18}, {text: "-+", glyph: 19},
	{text: "!!", glyph: 3}, {text: "??", glyph: 4}, {text: "!?", glyph: 5}, {text: "?!", glyph: 6}, {text: "!", glyph: 1}, {text: "?", glyph: 2}, {text: "‼", glyph: 3}, {text: "⁇", glyph: 4}, {text: "⁉", glyph: 5}, {text: "⁈", glyph: 6},
	{text: "□", glyph: 7}, {text: "=", glyph: EvenGlyph}, {text: "∞", glyph: 13}, {text: "⩲", glyph: 14}, {text: "⩱", glyph: 15}, {text: "±", glyph: 16}, {text: "∓", glyph: 17},
	{text: "⨀", glyph: 22}, {text: "⟳", glyph: 32}, {text: "↑", glyph: 36}, {text: "→", glyph: 40}, {text: "⇆", glyph: 132},
	{text: "+"}, {text: "#"}, {text: ":"},
}

// parseMarks returns the glyphs of a word, if it is made of marks alone.
func parseMarks(word string) (glyphs []uint8, ok bool) {
	word = strings.ToLower(word)
next:
	for word != "" {
		for _, mark := range marks {
			if rest, found := strings.CutPrefix(word, mark.text); found {
				word = rest
				if mark.glyph != 0 {
					glyphs = append(glyphs, mark.glyph)
				}
				continue next
			}
		}
		return nil, false
	}
	return glyphs, true
}

// Symbol returns the usual way to print a glyph, in ASCII if possible, or "" if it has none.
func Symbol(glyph uint8) string {
	symbol := ""
	for _, mark := range marks {
		if mark.glyph == glyph && glyph != 0 && (symbol == "" || mark.text[0] < utf8.RuneSelf) {
			symbol = strings.ToUpper(mark.text)
		}
	}
	return symbol
}

// isNullMove recognises the ways in which programs write a pass.
func isNullMove(word string) bool {
	withoutMarks := strings.TrimRight(notation.Fold(word), "!?+")
	return slices.Contains([]string{"--", "z0", "0000", "@@@@", "<>", "null", "pass"}, strings.ToLower(withoutMarks))
}

// isDecoration recognises a list's bullet and a ruled line. Two dashes are
// neither: they are a null move, which must not pass unnoticed.
func isDecoration(word string) bool {
	return word != "--" && strings.Trim(word, "-_~:•◦▪·‣─═") == ""
}
