package saves

import (
	"cmp"
	"strconv"
	"strings"

	"errant/saves/pgn"
)

// Symbols returns the note's annotations as they are printed, such as "!? +=".
func (n Note) Symbols() string {
	var symbols []string
	for _, glyph := range parseGlyphs(n.Glyphs) {
		symbols = append(symbols, cmp.Or(pgn.Symbol(glyph), formatGlyph(glyph)))
	}
	return strings.Join(symbols, " ")
}

func formatGlyph(glyph uint8) string { return "$" + strconv.Itoa(int(glyph)) }

// formatGlyphs returns glyphs in the form of Note.Glyphs, such as "$5 $14".
func formatGlyphs(glyphs []uint8) string {
	words := make([]string, len(glyphs))
	for i, glyph := range glyphs {
		words[i] = formatGlyph(glyph)
	}
	return strings.Join(words, " ")
}

// parseGlyphs is the inverse of formatGlyphs. It skips a word that is no glyph.
func parseGlyphs(s string) []uint8 {
	var glyphs []uint8
	for word := range strings.FieldsSeq(s) {
		if glyph, err := strconv.ParseUint(strings.TrimPrefix(word, "$"), 10, 8); err == nil {
			glyphs = append(glyphs, uint8(glyph))
		}
	}
	return glyphs
}
