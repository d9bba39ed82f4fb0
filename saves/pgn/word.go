package pgn

import (
	"slices"
	"strings"
	"unicode/utf8"

	"errant/rules/notation"
)

const pieceLetters = "KQRBNMG"

// splitMove parts a folded word into a move and the glyphs of the marks after
// it. The shape that it asks for is loose, so that "Sf3" and "e9" count as
// moves to be refused, and are not taken for prose.
func splitMove(word string) (move string, glyphs []uint8, ok bool) {
	if side, rest := notation.CutCastling(word); side != notation.NoCastling {
		glyphs, ok = readMarks(rest)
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
	if glyphs, ok = readMarks(rest); ok {
		return move, glyphs, true
	}
	if rank := move[len(move)-1]; rest == "N" && rank != '1' && rank != '8' {
		return move, []uint8{novelty}, true
	}
	rest = strings.TrimLeftFunc(rest, func(r rune) bool { return isBlank(r) || strings.ContainsRune("=/(", r) })
	if rest == "" || !isLetter(rest[0]) {
		return "", nil, false
	}
	glyphs, ok = readMarks(strings.TrimPrefix(rest[1:], ")"))
	return move + "=" + strings.ToUpper(rest[:1]), glyphs, ok
}

func hasMoveShape(move string) bool {
	const longest, mostLetters = len("Ng1-xf3"), len("Nbd")
	if len(move) < 2 || len(move) > longest || !isLetter(move[0]) || !isFile(move[len(move)-2]) {
		return false
	}
	letters := 0
	for i := range len(move) {
		switch c := move[i]; {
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

// Even is the glyph of "=", which also marks the move that stalemates.
const Even = 10

const editorial, novelty = 145, 146

// marks are what may follow a move, longest first. Those without a glyph only
// repeat what the position shows.
var marks = []struct {
	text  string
	glyph uint8
}{
	{"checkmate", 0}, {"check", 0}, {"mate", 0}, {"e. p", 0}, {"e.p", 0}, {"ep", 0}, {"ch", 0}, {"dbl", 0}, {"dis", 0},
	{"tn", novelty}, {"rr", editorial},
	{"+/-", 16}, {"-/+", 17}, {"+/=", 14}, {"=/+", 15}, {"=/∞", 44}, {"+--", 18}, {"--+", 19},
	{"+=", 14}, {"=+", 15}, {"+-", 18}, {"-+", 19},
	{"!!", 3}, {"??", 4}, {"!?", 5}, {"?!", 6}, {"!", 1}, {"?", 2}, {"‼", 3}, {"⁇", 4}, {"⁉", 5}, {"⁈", 6},
	{"□", 7}, {"=", Even}, {"∞", 13}, {"⩲", 14}, {"⩱", 15}, {"±", 16}, {"∓", 17},
	{"⨀", 22}, {"⟳", 32}, {"↑", 36}, {"→", 40}, {"⇆", 132},
	{"+", 0}, {"#", 0}, {":", 0},
}

// readMarks reads a word made of marks alone.
func readMarks(word string) (glyphs []uint8, ok bool) {
	word = strings.ToLower(word)
next:
	for word != "" {
		for _, mark := range marks {
			if rest, found := strings.CutPrefix(word, mark.text); found {
				if word = rest; mark.glyph != 0 {
					glyphs = append(glyphs, mark.glyph)
				}
				continue next
			}
		}
		return nil, false
	}
	return glyphs, true
}

// Symbol returns the usual way to print a glyph, or "" if it has none.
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
	return slices.Contains([]string{"--", "z0", "0000", "@@@@", "<>", "null", "pass"}, strings.ToLower(strings.TrimRight(notation.Fold(word), "!?+")))
}

// isDecoration recognises a list's bullet and a ruled line. Two dashes are
// neither: they are a null move, which must not pass unnoticed.
func isDecoration(word string) bool {
	return word != "--" && strings.Trim(word, "-_~:•◦▪·‣─═") == ""
}
