package rulebook

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"errant/rules"
)

const textWidth = 76

// Text formats a page as plain ASCII, wrapped to fit 80 columns.
func Text(blocks []Block) string {
	var out strings.Builder
	for i, block := range blocks {
		if Spaced(blocks, i) {
			out.WriteByte('\n')
		}
		text := block.Plain()
		switch block.Kind {
		case Title:
			fmt.Fprintf(&out, "%s\n%s\n", text, strings.Repeat("=", len(text)))
		case Heading:
			fmt.Fprintf(&out, "%s\n%s\n", text, strings.Repeat("-", len(text)))
		case Item:
			out.WriteString(wrapWithPrefix("- ", text))
		case Ruling:
			out.WriteString(wrapWithPrefix("", "Ruling: "+text))
		case Figure:
			out.WriteString(block.Diagram.text() + "\n" + wrapWithPrefix("    ", text))
		case Paragraph:
			out.WriteString(wrapWithPrefix("", text))
		}
	}
	return out.String()
}

// Plain returns the block's text without its markup.
func (b Block) Plain() string { return strings.ReplaceAll(b.Text, "`", "") }

// Spaced reports whether a blank line belongs before the i-th block.
func Spaced(blocks []Block, i int) bool {
	return i > 0 && (blocks[i].Kind != Item || blocks[i-1].Kind != Item)
}

// wrapWithPrefix wraps text, puts the prefix before its first line, and indents the
// rest to match.
func wrapWithPrefix(prefix, text string) string {
	// Use non-breaking hyphens meanwhile, or notation such as O-O could be split.
	const hyphen = "\u2011"
	text = ansi.Wordwrap(strings.ReplaceAll(text, "-", hyphen), textWidth-len(prefix), "")
	text = strings.ReplaceAll(text, hyphen, "-")
	indent := strings.Repeat(" ", len(prefix))
	return prefix + strings.ReplaceAll(text, "\n", "\n"+indent) + "\n"
}

// Grid draws a position in letters, with White at the bottom and no final newline.
func Grid(setup rules.Setup, letters rules.Letters) string {
	var grid strings.Builder
	for rank := 7; rank >= 0; rank-- {
		fmt.Fprintf(&grid, "%d ", rank+1)
		for file := range 8 {
			letter := '.'
			if piece := setup.Board[rules.SquareAt(file, rank)]; piece.Role != rules.NoRole {
				letter = piece.Letter(letters)
			}
			fmt.Fprintf(&grid, " %c", letter)
		}
		grid.WriteByte('\n')
	}
	return grid.String() + "   a b c d e f g h"
}

// text draws the diagram in ASCII, with a legend to the right of its first ranks.
func (d Diagram) text() string {
	var legend []string
	if d.Targets != 0 {
		legend = append(legend, "* where the piece in brackets can go")
	}
	if d.Possible != 0 {
		legend = append(legend, "? where an enemy ghost can be")
	}
	for _, role := range d.View.Variant().Roles() {
		if !slices.Contains(rules.Chess.Roles(), role) {
			legend = append(legend, fmt.Sprintf("%c %s", role.Letter(rules.InventorLetters), role))
		}
	}
	var out strings.Builder
	for row := range 8 {
		var cells [8]string
		for file := range cells {
			cells[file] = d.cell(rules.SquareAt(file, 7-row))
		}
		line := fmt.Sprintf("    %d %s", 8-row, strings.Join(cells[:], ""))
		if row < len(legend) {
			line += "   " + legend[row]
		}
		out.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return out.String() + "       a  b  c  d  e  f  g  h\n"
}

// cell draws one square, three characters wide.
func (d Diagram) cell(sq rules.Square) string {
	piece := d.View.At(sq)
	letter := piece.Letter(rules.InventorLetters)
	switch {
	case d.Selected.Has(sq):
		return fmt.Sprintf("[%c]", letter)
	case piece.Role != rules.NoRole:
		return fmt.Sprintf(" %c ", letter)
	case d.Targets.Has(sq):
		return " * "
	case d.Possible.Has(sq):
		return " ? "
	default:
		return " . "
	}
}
