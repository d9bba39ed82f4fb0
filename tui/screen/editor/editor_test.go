package editor

import (
	"slices"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"errant/rules"
	"errant/tui/ui"
	"errant/tui/ui/uitest"
)

func show(t *testing.T, variant rules.Variant) (*uitest.Driver, *Screen) {
	env := uitest.NewEnv()
	screen := New(env, ui.Edit{Setup: variant.Start()})
	return uitest.Show(t, env, screen), screen
}

func (s *Screen) cellOf(name string) (x, y int) {
	square, _ := rules.ParseSquare(name)
	x, y = s.board.CellOf(square)
	return s.boardArea.X + x, s.boardArea.Y + y
}

func wantFEN(t *testing.T, s *Screen, want string) {
	t.Helper()
	if got := s.FEN(); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestTheReasonShowsUntilThePositionIsValid(t *testing.T) {
	d, s := show(t, rules.Knightmate)
	d.Press("c", "s")
	d.Want("✗ White has no royal knight")
	d.Press("N", "up", "n")
	d.Want("neither side can mate")
	d.Press("up", "K")
	d.Want("✗", "check")
	d.Press("t")
	d.Want("✓ Ready to play")
	wantFEN(t, s, "8/8/4M3/4k3/4K3/8/8/8 b - - 0 1")
	d.Press("s")
	if len(d.Routes) != 1 || d.Routes[0] != (ui.NewGame{Setup: s.Setup}) {
		t.Errorf("opened %v", d.Routes)
	}
}

func TestTheMousePlacesAndErases(t *testing.T) {
	d, s := show(t, rules.Ghostrider)
	d.Frame()
	d.ClickAt(s.cellOf("d4")) // the king moves, and may no longer castle
	d.Press("shift+tab")
	d.Want("black pawn")
	d.ClickAt(s.cellOf("a5"))
	d.ClickAt(s.cellOf("a7"))
	x, y := s.cellOf("h8")
	d.Send(tea.MouseMsg{X: x, Y: y, Button: tea.MouseButtonRight})
	d.Click("White to move")
	wantFEN(t, s, "rgbqkbg1/1ppppppp/8/p7/3K4/8/PPPPPPPP/RGBQ1BGR b q - 0 1")
	d.Press("ctrl+t", "ctrl+t", "ctrl+t", "ctrl+t", "ctrl+t", "ctrl+t")
	wantFEN(t, s, rules.Ghostrider.Start().FEN())
}

func TestRightsFollowTheBoard(t *testing.T) {
	d, s := show(t, rules.Chess)
	d.Paste("r3k3/8/8/3pP3/8/8/8/R3K2R w")
	d.Press("1", "3", "5")
	wantFEN(t, s, "r3k3/8/8/3pP3/8/8/8/R3K2R w Qq d6 0 1")
	d.Press("t")
	wantFEN(t, s, "r3k3/8/8/3pP3/8/8/8/R3K2R b Qq - 0 1")
}

func TestChangingTheGameChangesThePieces(t *testing.T) {
	d, s := show(t, rules.Peaceful)
	for _, want := range rules.Variants()[1:] {
		d.Press("w")
		if s.Setup != want.Start() {
			t.Errorf("got %s of %s, want the start of %s", s.FEN(), s.Variant, want)
		}
	}
}

func TestAPastedFENIsReadInTheLettersOfEachGame(t *testing.T) {
	d, s := show(t, rules.Peaceful)
	d.Paste(" rkbqnbkr/pppppppp/8/8/8/8/PPPPPPPP/RKBQNBKR\r")
	d.Want("✗")
	d.Press("w", "w")
	if s.Setup != rules.Knightmate.Start() {
		t.Errorf("got %s of %s", s.FEN(), s.Variant)
	}
	d.Paste("8/8/8")
	d.Want("✗", "rank")
	if s.Setup != rules.Knightmate.Start() {
		t.Error("a bad FEN changed the position")
	}
}

func TestWorkIsNotLostToAStrayEsc(t *testing.T) {
	d, _ := show(t, rules.Peaceful)
	d.Press(strings.Fields("Q up q left R left r esc")...)
	d.Want("Leave the editor?")
}

func TestAContradictedRightIsDroppedWithANote(t *testing.T) {
	d, s := show(t, rules.Chess)
	d.Paste("4k3/8/8/8/8/8/P7/4K3 w K -")
	d.Want("!", "castl")
	wantFEN(t, s, "4k3/8/8/8/8/8/P7/4K3 w - - 0 1")
}

func TestAnUnmarkedPasteIsAPositionAndNotCommands(t *testing.T) {
	const fen = "4k3/8/8/8/8/8/4P3/R3K3 b Q - 0 7"
	d, s := show(t, rules.Chess)
	d.PasteUnmarked(fen + "\n")
	wantFEN(t, s, fen)
	if len(d.Routes) > 0 {
		t.Errorf("it opened %v", d.Routes)
	}
}

func TestDraggingMovesAPiece(t *testing.T) {
	d, s := show(t, rules.Chess)
	mouse := func(action tea.MouseAction, x, y int) {
		d.Send(tea.MouseMsg{X: x, Y: y, Button: tea.MouseButtonLeft, Action: action})
	}
	at := func(action tea.MouseAction, square string) {
		x, y := s.cellOf(square)
		mouse(action, x, y)
	}
	drag := func(from, to string) {
		at(tea.MouseActionPress, from)
		at(tea.MouseActionMotion, "c5")
		at(tea.MouseActionRelease, to)
	}
	drag("g1", "f3")
	drag("h8", "a2") // It replaces the pawn, and Black loses the right to castle.
	drag("e1", "e4")
	const dragged = "rnbqkbn1/pppppppp/8/8/4K3/5N2/rPPPPPPP/RNBQ1B1R w q - 0 1"
	wantFEN(t, s, dragged)

	at(tea.MouseActionPress, "d1")
	mouse(tea.MouseActionRelease, 0, 0) // off the board
	at(tea.MouseActionRelease, "d4")
	wantFEN(t, s, dragged)

	d.Send(paletteClickedMsg(slices.Index(s.palette(), rules.Piece{Color: rules.Black, Role: rules.Queen})))
	at(tea.MouseActionRelease, "h6")
	wantFEN(t, s, "rnbqkbn1/pppppppp/7q/8/4K3/5N2/rPPPPPPP/RNBQ1B1R w q - 0 1")

	d.Press("ctrl+t", "ctrl+t", "ctrl+t", "ctrl+t") // Each drag is one edit.
	wantFEN(t, s, rules.Chess.Start().FEN())
}
