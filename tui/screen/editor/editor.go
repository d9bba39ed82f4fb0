// Package editor is the screen for setting up a position.
package editor

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"errant/play/library"
	"errant/play/study"
	"errant/rules"
	"errant/rules/text"
	"errant/tui/ui"
	"errant/tui/widget/boardview"
	"errant/tui/widget/entry"
)

// None of these letters is a piece's in any game.
var (
	placeKey   = ui.Bind(" ", "place")
	eraseKey   = ui.Bind("x", "erase", "backspace", "delete")
	brushKey   = ui.Bind("tab", "piece")
	variantKey = ui.Bind("v", "game")
	turnKey    = ui.Bind("t", "turn")
	passantKey = ui.Bind("5", "en passant")
	clearKey   = ui.Bind("c", "clear")
	startKey   = ui.Bind("s", "start")
	undoKey    = ui.Bind("u", "undo", "ctrl+u")
	flipKey    = ui.Bind("f", "flip")
	playKey    = ui.Bind("enter", "play")
	analyseKey = ui.Bind("a", "analyse")
	exportKey  = ui.Bind("e", "export")
)

// castlings are the four rights, on the keys 1 to 4.
var castlings = []struct {
	key, letter, name string
	rook              rules.Square
}{
	{"1", "K", "White O-O", rules.SquareAt(7, 0)}, {"2", "Q", "White O-O-O", rules.SquareAt(0, 0)},
	{"3", "k", "Black O-O", rules.SquareAt(7, 7)}, {"4", "q", "Black O-O-O", rules.SquareAt(0, 7)},
}

// Screen is the editor.
type Screen struct {
	env *ui.Env
	position
	history []position
	pasted  string // the FEN that the position is, to be read again in another game's letters
	problem string // with the last key, as opposed to the position

	cursor  rules.Square
	brush   int // an index into pieces
	flipped bool
	// While the left button is down, dragFrom is the piece's square that it was
	// pressed on, or draggingBrush is true if it was pressed on the palette.
	dragFrom      rules.Square
	draggingBrush bool

	board     boardview.Board // as last drawn
	boardArea ui.Rect
}

// pickBrush is a click on the palette.
type pickBrush int

// New returns an editor on a position, which need not be valid.
func New(env *ui.Env, route ui.Edit) *Screen {
	return &Screen{env: env, position: position{route.Setup}, pasted: route.FEN, cursor: rules.SquareAt(4, 3), dragFrom: rules.NoSquare}
}

// pieces is the palette: White's pieces, then Black's.
func (s *Screen) pieces() []rules.Piece {
	var pieces []rules.Piece
	for _, color := range []rules.Color{rules.White, rules.Black} {
		for _, role := range s.Variant.Roles() {
			pieces = append(pieces, rules.Piece{Color: color, Role: role})
		}
	}
	return pieces
}

// Gathers implements ui.Gatherer.
func (s *Screen) Gathers() ui.Gathering { return ui.AnyText }

// Update implements ui.Screen.
func (s *Screen) Update(msg tea.Msg) tea.Cmd {
	before, pasted := s.position, s.pasted
	switch msg := msg.(type) {
	case pickBrush:
		s.brush = int(msg)
		s.endDrag()
		s.draggingBrush = true
	case tea.MouseMsg:
		s.mouse(msg)
	case tea.KeyMsg:
		s.endDrag()
		s.problem = ""
		if ui.Is(msg, undoKey) {
			s.undo()
			return nil
		}
		s.key(msg)
	}
	if s.position != before {
		s.history, s.problem = append(s.history, before), ""
		if s.Variant == before.Variant && s.pasted == pasted {
			s.pasted = ""
		}
	}
	return nil
}

func (s *Screen) undo() {
	if last := len(s.history) - 1; last >= 0 {
		s.position, s.history, s.pasted = s.history[last], s.history[:last], ""
	}
}

func (s *Screen) mouse(m tea.MouseMsg) {
	square, onBoard := s.board.SquareAt(m.X-s.boardArea.X, m.Y-s.boardArea.Y)
	switch {
	case ui.Wheel(m) != 0:
		s.turnBrush(ui.Wheel(m))
	case m.Action == tea.MouseActionRelease:
		if onBoard {
			s.drop(square)
		}
		s.endDrag()
	case m.Action == tea.MouseActionMotion:
		if onBoard && (s.dragFrom != rules.NoSquare || s.draggingBrush) {
			s.cursor = square
		}
	case onBoard:
		s.press(m.Button, square)
	default:
		s.endDrag()
	}
}

// press handles a mouse button going down on a square. On a piece, the left
// button does nothing until it is released, since this may be the start of a drag.
func (s *Screen) press(button tea.MouseButton, square rules.Square) {
	s.endDrag()
	s.cursor = square
	switch {
	case button == tea.MouseButtonRight:
		s.put(square, rules.Piece{})
	case button != tea.MouseButtonLeft:
	case s.Board[square] == rules.Piece{}:
		s.paint()
	default:
		s.dragFrom = square
	}
}

// drop handles the release of the left button on a square.
func (s *Screen) drop(square rules.Square) {
	switch {
	case s.draggingBrush:
		s.cursor = square
		s.put(square, s.pieces()[s.brush])
	case s.dragFrom == square: // a click
		s.cursor = square
		s.paint()
	case s.dragFrom != rules.NoSquare:
		s.cursor = square
		piece := s.Board[s.dragFrom]
		s.put(s.dragFrom, rules.Piece{})
		s.put(square, piece)
	}
}

func (s *Screen) endDrag() {
	s.dragFrom = rules.NoSquare
	s.draggingBrush = false
}

// paint puts the chosen piece under the cursor, or takes it away if it is there.
func (s *Screen) paint() {
	piece := s.pieces()[s.brush]
	if s.Board[s.cursor] == piece {
		piece = rules.Piece{}
	}
	s.put(s.cursor, piece)
}

func (s *Screen) turnBrush(by int) {
	n := len(s.pieces())
	s.brush = (s.brush + by + n) % n
}

func (s *Screen) key(k tea.KeyMsg) {
	switch {
	case k.Paste:
		s.paste(string(k.Runes))
	case ui.Is(k, ui.Back):
		s.leave()
	case ui.Is(k, ui.Up, ui.Down, ui.Left, ui.Right):
		s.cursor = entry.MoveCursor(s.cursor, k, s.flipped)
	case ui.Is(k, brushKey):
		s.turnBrush(1)
	case ui.Is(k, ui.Previous):
		s.turnBrush(-1)
	case ui.Is(k, flipKey):
		s.flipped = !s.flipped
	case ui.Is(k, exportKey):
		s.env.Open(ui.Export{Position: s.Setup})
	case ui.Is(k, playKey, analyseKey):
		s.use(k)
	default:
		s.edit(k)
	}
}

func (s *Screen) edit(k tea.KeyMsg) {
	switch {
	case ui.Is(k, placeKey):
		s.paint()
	case ui.Is(k, eraseKey):
		s.put(s.cursor, rules.Piece{})
	case ui.Is(k, variantKey):
		s.nextVariant()
		if setup, err := rules.ParseFEN(s.Variant, s.pasted); err == nil {
			s.Setup = setup
		}
	case ui.Is(k, turnKey):
		s.passTurn()
	case ui.Is(k, passantKey):
		s.nextEnPassant()
	case ui.Is(k, clearKey):
		s.clear()
	case ui.Is(k, startKey):
		s.Setup = s.Variant.Start()
	}
	for _, castling := range castlings {
		if k.String() == castling.key {
			s.toggleCastling(castling.rook)
		}
	}
	if at := slices.IndexFunc(s.pieces(), func(p rules.Piece) bool { return k.String() == string(p.Letter(s.env.Letters())) }); at >= 0 {
		s.brush = at
		s.put(s.cursor, s.pieces()[at])
	}
}

func (s *Screen) paste(pasted string) {
	if strings.Contains(strings.TrimSpace(pasted), "\n") {
		s.env.Open(ui.Paste{Text: pasted})
		return
	}
	fen := text.Line(pasted)
	setup, _, err := library.ParseFEN(s.Variant, fen)
	if err != nil {
		s.problem = ui.Sentence(err.Error())
		return
	}
	s.Setup, s.pasted = setup, fen
}

// use goes on to play or analyse the position, if it is one to go on from.
func (s *Screen) use(k tea.KeyMsg) {
	switch replay, err := study.SetUp(s.Setup); {
	case err != nil || replay.Summary().Outcome.Over(): // the reason is on the screen
	case ui.Is(k, playKey):
		s.env.Open(ui.NewGame{Setup: s.Setup})
	default:
		s.env.Open(ui.Study{Replay: replay, Task: study.Analyse, Flipped: s.flipped})
	}
}

// leave asks first, since Esc is easily pressed and a position is slow to set up.
func (s *Screen) leave() {
	const fewEdits = 3
	if len(s.history) <= fewEdits {
		s.env.Pop()
		return
	}
	s.env.Ask(ui.Confirm("Leave the editor?", "This position is not kept.", "Leave", func() tea.Cmd {
		s.env.Pop()
		return nil
	}))
}
