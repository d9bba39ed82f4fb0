package boardview

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"errant/play/boardscene"
	"errant/rules"
	"errant/tui/terminal"
)

// The two ends of the tag that starts each line of an inline picture. Between
// them are the picture's index and the line's.
const tagStart, tagEnd = "\x1b_inset ", "\x1b\\"

// InlinePictures holds one terminal's small pictures that are embedded in lines
// of text, such as a piece in a legend or a diagram on a page.
//
// Each line of such a picture is a zero-width tag followed by spaces, so screens
// can measure, join and scroll it like any other text. The canvas removes the
// tags and puts the pictures in their place. A picture is stored once and never
// dropped, since screens keep their lines. The zero value is ready to use.
type InlinePictures struct{ boards []Board }

// add stores a board, and returns it with tagged lines in place of its tiles.
func (p *InlinePictures) add(board Board) Board {
	index := slices.IndexFunc(p.boards, func(b Board) bool { return slices.Equal(b.Tiles, board.Tiles) })
	if index < 0 {
		index = len(p.boards)
		p.boards = append(p.boards, board)
	}
	tagged := Board{Width: board.Width, Height: board.Height}
	for row, line := range board.Lines {
		tagged.Lines = append(tagged.Lines, fmt.Sprintf("%s%d %d%s%s", tagStart, index, row, tagEnd, line))
	}
	return tagged
}

// CutTag splits a line around its first tag. It returns the picture that begins
// there, or nil if there is no tag, and which of the picture's rows this is.
func (p *InlinePictures) CutTag(line string) (before string, picture *Board, row int, after string) {
	before, rest, found := strings.Cut(line, tagStart)
	if !found {
		return line, nil, 0, ""
	}
	numbers, after, _ := strings.Cut(rest, tagEnd)
	// Only add writes tags, since text from outside has no escapes. So the numbers are valid.
	indexText, rowText, _ := strings.Cut(numbers, " ")
	index, _ := strconv.Atoi(indexText)
	row, _ = strconv.Atoi(rowText)
	return before, &p.boards[index], row, after
}

// inlineSquares draws squares side by side as an inline picture, each cols by rows cells.
func (l *Look) inlineSquares(s *boardscene.Scene, cols, rows int, squares ...rules.Square) []string {
	var tiles []terminal.Tile
	for i, sq := range squares {
		tiles = append(tiles, l.pictures.tile(s, sq, box{x: i * cols, width: cols, height: rows}))
	}
	width := len(squares) * cols
	blanks := slices.Repeat([]string{strings.Repeat(" ", width)}, rows)
	return l.pictures.inline.add(Board{Lines: blanks, Width: width, Height: rows, Tiles: tiles}).Lines
}
