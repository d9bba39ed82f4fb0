package boardview

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/charmbracelet/x/cellbuf"

	"errant/play/boardscene"
	"errant/rules"
	"errant/themes"
	"errant/tui/ui/uitest/colortest"
)

// screenOf reads a board back from its escape sequences.
func screenOf(b Board) *cellbuf.Buffer {
	screen := cellbuf.NewBuffer(b.Width, b.Height)
	cellbuf.SetContent(screen, strings.Join(b.Lines, "\n"))
	return screen
}

// everyKindOfSquare has a light and a dark square of each kind, for each side, all with a rook on them.
func everyKindOfSquare() boardscene.Scene {
	var s boardscene.Scene
	kinds := []*rules.Squares{&s.Cursor, &s.Selected, &s.Targets, &s.Hint, &s.Last, &s.Check, &s.Line}
	shares := []float64{0, 0.1, 0.5, 1}
	for i := range 4 * (len(kinds) + len(shares)) {
		sq := rules.Square(i)
		s.Pieces[sq] = rules.Piece{Color: rules.Color(i / 2 % 2), Role: rules.Rook}
		if kind := i / 4; kind < len(kinds) {
			*kinds[kind] = kinds[kind].With(sq)
		} else {
			s.Tracker[sq] = shares[kind-len(kinds)]
		}
	}
	return s
}

// pieceContrast is that of the figure against what is behind it. For a drawing
// that is its rim, met on the way in from the left of the square.
func pieceContrast(b Board, screen *cellbuf.Buffer, sq rules.Square) float64 {
	x, y := b.CellOf(sq)
	if b.layout.style != spriteStyle {
		style := screen.Cell(x, y).Style
		return colortest.Contrast(style.Fg, style.Bg)
	}
	x -= b.layout.cols / 2
	square := screen.Cell(x, y).Style.Bg
	for x++; ; x++ {
		switch c := screen.Cell(x, y); {
		case c.Style.Bg != square:
			return colortest.Contrast(c.Style.Bg, square)
		case c.Rune != ' ':
			return colortest.Contrast(c.Style.Fg, square)
		}
	}
}

func TestPiecesStandOutFromEveryKindOfSquare(t *testing.T) {
	list := themes.Builtin()
	scene := everyKindOfSquare()
	for _, theme := range list {
		for depth := themes.Colors16; depth <= themes.TrueColor; depth++ {
			least := math.Inf(1)
			for _, pieces := range []string{Auto, Outlined, Glyphs, Letters} {
				look := NewLook(theme, themes.Terminal{Depth: depth}, Options{Pieces: pieces})
				board := look.Render(scene, 91, 41)
				screen := screenOf(board)
				name := fmt.Sprintf("%s, colours %v, pieces %s", theme.Name, depth, pieces)
				for sq, piece := range scene.Pieces {
					if piece.Role == rules.NoRole {
						continue
					}
					ratio := pieceContrast(board, screen, rules.Square(sq))
					least = min(least, ratio)
					if ratio < 3 {
						t.Errorf("%s: %v on %v has contrast %.2f", name, piece, rules.Square(sq), ratio)
					}
				}
				if look.sides[rules.White].outlined && look.sides[rules.Black].outlined {
					t.Errorf("%s: both sides are hollow", name)
				}
			}
			t.Logf("%s, colours %v: at least %.2f", theme.Name, depth, least)
		}
	}
}

// A symbol is as fine as text, for which WCAG asks 4.5 to 1.
func TestBlacksSymbolsReadAsTextInTheDefaultTheme(t *testing.T) {
	scene := boardscene.Scene{Pieces: [64]rules.Piece{{Color: rules.Black, Role: rules.Queen}, {Color: rules.Black, Role: rules.Queen}}}
	board := NewLook(themes.Default(), themes.Terminal{Depth: themes.TrueColor}, Options{}).Render(scene, 43, 18)
	for sq := range rules.Square(2) {
		ratio := pieceContrast(board, screenOf(board), sq)
		t.Logf("%v: %.2f", sq, ratio)
		if ratio < 4.5 {
			t.Errorf("on %v the contrast is %.2f", sq, ratio)
		}
	}
}
