package boardview

import (
	"fmt"
	"slices"
	"strings"

	"errant/rules"
	"errant/tui/terminal"
)

// An inset is a small picture within lines of text: a piece in a legend, or a
// diagram on a page. Each of its lines is blanks after a tag of no width, so
// screens can measure, join and scroll them like any others. The canvas takes
// the tags out, and puts the pictures where they were.
const insetTag, insetTagEnd = "\x1b_inset ", "\x1b\\"

// InlinePictures holds one terminal's insets. Each is kept once, and for good, since
// screens keep their lines. The zero value is ready.
type InlinePictures struct{ boards []Board }

// tag returns the board with lines that bring their pictures with them.
func (all *InlinePictures) tag(board Board) Board {
	id := slices.IndexFunc(all.boards, func(b Board) bool { return slices.Equal(b.Tiles, board.Tiles) })
	if id < 0 {
		id, all.boards = len(all.boards), append(all.boards, board)
	}
	tagged := Board{Width: board.Width, Height: board.Height}
	for row, line := range board.Lines {
		tagged.Lines = append(tagged.Lines, fmt.Sprint(insetTag, id, row, insetTagEnd, line))
	}
	return tagged
}

// Cut takes the first tag out of a line. It returns the inset that begins there, and which of its rows this is.
func (all *InlinePictures) CutTag(line string) (before string, inset *Board, row int, after string) {
	before, rest, found := strings.Cut(line, insetTag)
	numbers, after, _ := strings.Cut(rest, insetTagEnd)
	if !found {
		return line, nil, 0, ""
	}
	var id int
	_, _ = fmt.Sscan(numbers, &id, &row) // only tag writes one: text from outside has no escapes
	return before, &all.boards[id], row, after
}

// Diagram draws a small board whose lines may be set among others.
func (l *Look) Diagram(scene Scene) Board {
	const legible = 28 // pixels, for a square
	for _, layout := range slices.Backward(l.layouts) {
		if layout.style == pictured && layout.rows*l.pictures.cell.Height >= legible {
			width, height := layout.size()
			return l.pictures.insets.tag(l.Render(scene, width, height))
		}
	}
	return l.Render(scene, MinWidth, MinHeight)
}

// picturesIn reports whether pictures are shown, and are legible in so many rows.
func (l *Look) picturesIn(rows int) bool {
	return l.pictures != nil && rows*l.pictures.cell.Height >= smallestSquare
}

// inset draws squares side by side, each in so many cells.
func (l *Look) inset(s *Scene, cols, rows int, squares ...rules.Square) []string {
	var tiles []terminal.Tile
	for i, sq := range squares {
		tiles = append(tiles, l.pictures.tile(s, sq, box{i * cols, 0, cols, rows}))
	}
	width := len(squares) * cols
	blanks := slices.Repeat([]string{strings.Repeat(" ", width)}, rows)
	return l.pictures.insets.tag(Board{Lines: blanks, Width: width, Height: rows, Tiles: tiles}).Lines
}

func (l *Look) pictureTray(pieces []rules.Piece) string {
	const sq = rules.Square(1) // a light one
	var tray strings.Builder
	for _, p := range pieces {
		tray.WriteString(l.inset(&Scene{Pieces: [64]rules.Piece{sq: p}}, 2, 1, sq)[0])
	}
	return tray.String() + " "
}

func (l *Look) picturePortraits(rows int, pieces []rules.Piece) []string {
	var scene Scene
	var squares []rules.Square
	for file, piece := range pieces {
		squares = append(squares, rules.SquareAt(file, 1))
		scene.Pieces[squares[file]] = piece
	}
	return l.inset(&scene, l.pictures.layout(rows).cols, rows, squares...)
}
