package boardview

import (
	"fmt"
	"iter"
	"strings"
	"testing"
	"unicode"

	"github.com/charmbracelet/x/ansi"

	"errant/play/boardscene"
	"errant/rules"
	"errant/themes"
)

var allRoles = []rules.Role{
	rules.Pawn, rules.Knight, rules.Bishop, rules.Rook, rules.Queen, rules.King, rules.Commoner, rules.RoyalKnight, rules.Ghost,
}

// A sizedLook is a look with just enough space for one of its layouts.
type sizedLook struct {
	look          *Look
	width, height int
}

func (r sizedLook) render(s boardscene.Scene) Board { return r.look.Render(s, r.width, r.height) }

// characters is the board with every colour taken away.
func (r sizedLook) characters(s boardscene.Scene) string {
	return ansi.Strip(strings.Join(r.render(s).Lines, "\n"))
}

func everyLayout() iter.Seq2[string, sizedLook] {
	return func(yield func(string, sizedLook) bool) {
		for _, terminal := range []themes.Terminal{
			{Depth: themes.TrueColor}, {Depth: themes.Colors16}, {Depth: themes.Colors16, ASCII: true}, {}, {ASCII: true},
		} {
			look := NewLook(themes.Default(), terminal, Options{Marks: terminal.Depth == themes.TrueColor})
			for _, l := range append([]layout{compact}, look.layouts...) {
				width, height := l.size()
				if !yield(fmt.Sprintf("%+v at %dx%d", terminal, width, height), sizedLook{look, width, height}) {
					return
				}
			}
		}
	}
}

func TestABoardFillsItsSizeExactly(t *testing.T) {
	scene := everyKindOfSquare()
	for i, role := range allRoles {
		scene.Pieces[63-2*i], scene.Pieces[62-2*i] = rules.Piece{Color: rules.White, Role: role}, rules.Piece{Color: rules.Black, Role: role}
	}
	for name, r := range everyLayout() {
		board := r.render(scene)
		if board.Width != r.width || board.Height != r.height || len(board.Lines) != r.height {
			t.Errorf("%s: the board is %dx%d, in %d lines", name, board.Width, board.Height, len(board.Lines))
		}
		for _, line := range board.Lines {
			if ansi.StringWidth(line) != r.width {
				t.Errorf("%s: %q is %d wide", name, line, ansi.StringWidth(line))
			}
			if r.look.terminal.ASCII && strings.ContainsFunc(line, func(c rune) bool { return c > unicode.MaxASCII }) {
				t.Errorf("%s: %q is not ASCII", name, line)
			}
			if r.look.terminal.Depth == themes.NoColor && line != ansi.Strip(line) {
				t.Errorf("%s: %q has colour", name, line)
			}
			if strings.Count(line, "♟") != strings.Count(line, "♟\ufe0e") {
				t.Errorf("%s: %q has a pawn that may be drawn as an emoji", name, line)
			}
		}
	}
}

func TestAClickFindsTheSquareThatIsDrawnThere(t *testing.T) {
	for name, r := range everyLayout() {
		for _, flipped := range []bool{false, true} {
			for _, sq := range []rules.Square{0, 7, 28, 56, 63} {
				scene := boardscene.Scene{Flipped: flipped}
				scene.Tracker[sq] = boardscene.LikelyShare
				board := r.render(scene)
				x, y := board.CellOf(sq)
				found, ok := board.SquareAt(x, y)
				lines := strings.Split(r.characters(scene), "\n")
				labels := string([]rune(lines[board.Height-1])[x]) + strings.TrimSpace(lines[y])[:1]
				if !ok || found != sq || []rune(lines[y])[x] != '?' || labels != sq.String() {
					t.Errorf("%s, flipped %v: the middle of %v is clicked as %v and labelled %s", name, flipped, sq, found, labels)
				}
			}
		}
		board := r.render(boardscene.Scene{})
		for _, outside := range [][2]int{{0, 1}, {5, -1}, {board.Width, 1}, {5, board.Height - 1}} {
			if sq, ok := board.SquareAt(outside[0], outside[1]); ok {
				t.Errorf("%s: %v is on %v", name, outside, sq)
			}
		}
	}
}

func TestNothingIsToldByColourAlone(t *testing.T) {
	const sq = rules.Square(27)
	at := sq.Set()
	states := map[string]boardscene.Scene{
		"plain": {}, "cursor": {Cursor: at}, "selected": {Selected: at}, "target": {Targets: at}, "hint": {Hint: at},
		"last": {Last: at}, "check": {Check: at}, "line": {Line: at}, "hidden": {Hidden: at}, "shared": {Shared: at},
		"seldom": {Tracker: [64]float64{sq: 0.01}}, "often": {Tracker: [64]float64{sq: 0.5}}, "certain": {Tracker: [64]float64{sq: 1}},
		"cursor on target": {Cursor: at, Targets: at}, "cursor on selected": {Cursor: at, Selected: at},
		"hidden and selected": {Hidden: at, Selected: at},
	}
	for name, r := range everyLayout() {
		for _, role := range []rules.Role{rules.NoRole, rules.Ghost} {
			seen := map[string]string{}
			for state, scene := range states {
				scene.Pieces[sq].Role = role
				text := r.characters(scene)
				if other, ok := seen[text]; ok {
					t.Errorf("%s: %s looks like %s, with %v there", name, state, other, role)
				}
				seen[text] = state
			}
		}
	}
}

func TestMarksAreLeftToColourOnlyWhereItCanSayThem(t *testing.T) {
	scene := everyKindOfSquare()
	scene.Pieces[63] = rules.Piece{Role: rules.RoyalKnight}
	list := themes.Builtin()
	for _, theme := range list {
		for depth := themes.NoColor; depth <= themes.TrueColor; depth++ {
			for _, asked := range []bool{false, true} {
				look := NewLook(theme, themes.Terminal{Depth: depth}, Options{Marks: asked})
				want := asked || depth <= themes.Colors16 || theme.Name == "colorblind" || theme.Name == "high-contrast"
				if !want && depth == themes.Colors256 {
					continue // two tints may have one colour there
				}
				for _, height := range []int{9, 18, 25, 49} {
					text := sizedLook{look, 200, height}.characters(scene)
					if got := strings.ContainsAny(text, "[]┏<>×!{}=·~?@*"); got != want {
						t.Errorf("%s, colours %v, asked %v, %d rows:\n%s", theme.Name, depth, asked, height, text)
					}
				}
			}
		}
	}
}

func TestWithoutMarksEveryStateStillLooksDifferent(t *testing.T) {
	list := themes.Builtin()
	for _, theme := range list {
		for _, depth := range []themes.Depth{themes.Colors256, themes.TrueColor} {
			look := NewLook(theme, themes.Terminal{Depth: depth}, Options{})
			for _, height := range []int{9, 25} {
				for _, sq := range []rules.Square{0, 1} {
					var seldom, often, certain [64]float64
					at := sq.Set()
					seldom[sq], often[sq], certain[sq] = 0.01, 0.5, 1
					seen := map[string]string{}
					for state, scene := range map[string]boardscene.Scene{
						"plain": {}, "cursor": {Cursor: at}, "selected": {Selected: at}, "target": {Targets: at}, "hint": {Hint: at},
						"last": {Last: at}, "check": {Check: at}, "line": {Line: at}, "hidden": {Hidden: at}, "shared": {Shared: at},
						"seldom": {Tracker: seldom}, "often": {Tracker: often}, "certain": {Tracker: certain},
						"cursor in check": {Cursor: at, Check: at}, "tracked under the last turn": {Last: at, Tracker: often},
					} {
						scene.Pieces[sq].Role = rules.Ghost
						text := strings.Join(look.Render(scene, 200, height).Lines, "\n")
						if other, ok := seen[text]; ok {
							t.Errorf("%s, colours %v, %d rows: on %v, %s looks like %s", theme.Name, depth, height, sq, state, other)
						}
						seen[text] = state
					}
				}
			}
		}
	}
}

func TestPiecesThatShareABoardLookDifferent(t *testing.T) {
	for name, r := range everyLayout() {
		for _, special := range [][]rules.Role{
			{rules.King, rules.Knight}, {rules.RoyalKnight, rules.Commoner}, {rules.King, rules.Ghost},
		} {
			seen := map[string]rules.Piece{}
			for _, role := range append(special, rules.Pawn, rules.Bishop, rules.Rook, rules.Queen) {
				for _, color := range []rules.Color{rules.White, rules.Black} {
					piece := rules.Piece{Color: color, Role: role}
					text := strings.Join(r.render(boardscene.Scene{Pieces: [64]rules.Piece{piece}}).Lines, "\n")
					if other, ok := seen[text]; ok {
						t.Errorf("%s: %v looks like %v", name, piece, other)
					}
					seen[text] = piece
				}
			}
		}
	}
}

func BenchmarkRender(b *testing.B) {
	look, scene := NewLook(themes.Default(), themes.Terminal{Depth: themes.TrueColor}, Options{}), everyKindOfSquare()
	for _, height := range []int{18, 49} {
		b.Run(fmt.Sprint(height, "rows"), func(b *testing.B) {
			for b.Loop() {
				look.Render(scene, 200, height)
			}
		})
	}
}
