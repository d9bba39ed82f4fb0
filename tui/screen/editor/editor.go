// Package editor is the screen for setting up a position.
package editor

import (
	"image"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"errant/play/library"
	"errant/play/study"
	"errant/rules"
	"errant/rules/text"
	"errant/tui/terminal"
	"errant/tui/ui"
	"errant/tui/widget/boardview"
	"errant/tui/widget/entry"
)

// castlings are the four castling rights, on the keys 1 to 4.
var castlings = []struct {
	key          ui.Binding
	letter, name string
	rook         rules.Square
}{
	{key: ui.CastlingKeys[0], letter: "K", name: "White O-O", rook: rules.SquareAt(7, 0)},
	{key: ui.CastlingKeys[1], letter: "Q", name: "White O-O-O", rook: rules.SquareAt(0, 0)},
	{key: ui.CastlingKeys[2], letter: "k", name: "Black O-O", rook: rules.SquareAt(7, 7)},
	{key: ui.CastlingKeys[3], letter: "q", name: "Black O-O-O", rook: rules.SquareAt(0, 7)},
}

// Screen is the editor.
type Screen struct {
	env *ui.Env
	position
	history []position // for undo
	// pastedFEN is set while the position is exactly as pasted, so that it can be
	// read again with another variant's piece letters.
	pastedFEN string
	problem   string // an error from the last key, such as a bad paste

	cursor       rules.Square
	paletteIndex int // of the piece that a click places
	flipped      bool
	// While the left button is down, dragFrom is the piece's square that it was
	// pressed on, or draggingFromPalette is true if it was pressed on the palette.
	dragFrom            rules.Square
	draggingFromPalette bool
	// draggedTo is the pointer's cell, once it has moved in a drag.
	draggedTo *image.Point

	board     boardview.Board // as last drawn
	boardArea ui.Rect
}

// paletteClickedMsg is a click on the piece with this index in the palette.
type paletteClickedMsg int

// New returns an editor on a position, which need not be valid.
func New(env *ui.Env, route ui.Edit) *Screen {
	return &Screen{env: env, position: position{Setup: route.Setup}, pastedFEN: route.FEN, cursor: rules.SquareAt(4, 3), dragFrom: rules.NoSquare}
}

// palette returns the pieces that can be placed: White's, and then Black's.
func (s *Screen) palette() []rules.Piece {
	var pieces []rules.Piece
	for _, color := range []rules.Color{rules.White, rules.Black} {
		for _, role := range s.Variant.Roles() {
			pieces = append(pieces, rules.Piece{Color: color, Role: role})
		}
	}
	return pieces
}

// PasteRule implements ui.PasteCollector.
func (s *Screen) PasteRule() terminal.PasteRule { return terminal.PasteIfSeveralKeys }

// Update implements ui.Screen.
func (s *Screen) Update(msg tea.Msg) tea.Cmd {
	before := s.position
	fenBefore := s.pastedFEN
	switch msg := msg.(type) {
	case paletteClickedMsg:
		s.paletteIndex = int(msg)
		s.endDrag()
		s.draggingFromPalette = true
	case tea.MouseMsg:
		s.handleMouse(msg)
	case tea.KeyMsg:
		s.endDrag()
		s.problem = ""
		if ui.Is(msg, ui.UndoKey) {
			s.undo()
			return nil
		}
		s.handleKey(msg)
	}
	if s.position != before {
		s.history = append(s.history, before)
		s.problem = ""
		if editedByHand := s.Variant == before.Variant && s.pastedFEN == fenBefore; editedByHand {
			s.pastedFEN = ""
		}
	}
	return nil
}

func (s *Screen) undo() {
	if last := len(s.history) - 1; last >= 0 {
		s.position = s.history[last]
		s.history = s.history[:last]
		s.pastedFEN = ""
	}
}

func (s *Screen) handleMouse(m tea.MouseMsg) {
	square, onBoard := s.board.SquareAt(m.X-s.boardArea.X, m.Y-s.boardArea.Y)
	switch {
	case ui.Wheel(m) != 0:
		s.cyclePalette(ui.Wheel(m))
	case m.Action == tea.MouseActionRelease:
		if onBoard {
			s.drop(square)
		}
		s.endDrag()
	case m.Action == tea.MouseActionMotion:
		if onBoard && s.isDragging() {
			s.cursor = square
			s.draggedTo = &image.Point{X: m.X, Y: m.Y}
		}
	case m.Button == tea.MouseButtonRight && s.isDragging():
		s.endDrag()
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
		s.togglePiece()
	default:
		s.dragFrom = square
	}
}

// drop handles the release of the left button on a square.
func (s *Screen) drop(square rules.Square) {
	switch {
	case s.draggingFromPalette:
		s.cursor = square
		s.put(square, s.palette()[s.paletteIndex])
	case s.dragFrom == square: // a click
		s.cursor = square
		s.togglePiece()
	case s.dragFrom != rules.NoSquare:
		s.cursor = square
		piece := s.Board[s.dragFrom]
		s.put(s.dragFrom, rules.Piece{})
		s.put(square, piece)
	}
}

func (s *Screen) isDragging() bool { return s.dragFrom != rules.NoSquare || s.draggingFromPalette }

func (s *Screen) endDrag() {
	s.draggedTo = nil
	s.dragFrom = rules.NoSquare
	s.draggingFromPalette = false
}

// togglePiece puts the chosen piece under the cursor, or takes it away if it is there.
func (s *Screen) togglePiece() {
	piece := s.palette()[s.paletteIndex]
	if s.Board[s.cursor] == piece {
		piece = rules.Piece{}
	}
	s.put(s.cursor, piece)
}

func (s *Screen) cyclePalette(by int) {
	s.paletteIndex = ui.Cycle(s.paletteIndex, by, len(s.palette()))
}

func (s *Screen) handleKey(k tea.KeyMsg) {
	switch {
	case k.Paste:
		s.paste(string(k.Runes))
	case ui.Is(k, ui.Back):
		s.leave()
	case ui.Is(k, ui.Up, ui.Down, ui.Left, ui.Right):
		s.cursor = entry.MoveCursor(s.cursor, k, s.flipped)
	case ui.Is(k, ui.Next):
		s.cyclePalette(1)
	case ui.Is(k, ui.Previous):
		s.cyclePalette(-1)
	case ui.Is(k, ui.FlipKey):
		s.flipped = !s.flipped
	case ui.Is(k, ui.ExportKey):
		s.env.Open(ui.Export{Position: s.Setup})
	case ui.Is(k, ui.StartGameKey, ui.AnalyseKey):
		s.playOrAnalyse(k)
	default:
		s.handleEditKey(k)
	}
}

// handleEditKey handles the keys that change the position.
func (s *Screen) handleEditKey(k tea.KeyMsg) {
	switch {
	case ui.Is(k, ui.Enter):
		s.togglePiece()
	case ui.Is(k, ui.Delete, ui.Backspace):
		s.put(s.cursor, rules.Piece{})
	case ui.Is(k, ui.VariantKey):
		s.nextVariant()
		if setup, _, err := rules.ReadFEN(s.Variant, s.pastedFEN); err == nil {
			s.Setup = setup
		}
	case ui.Is(k, ui.TurnKey):
		s.passTurn()
	case ui.Is(k, ui.EnPassantKey):
		s.nextEnPassant()
	case ui.Is(k, ui.ClearBoardKey):
		s.clear()
	case ui.Is(k, ui.InitialPositionKey):
		s.Setup = s.Variant.Start()
	}
	for _, castling := range castlings {
		if ui.Is(k, castling.key) {
			s.toggleCastling(castling.rook)
		}
	}
	hasTypedLetter := func(p rules.Piece) bool { return k.String() == string(p.Letter(s.env.Letters())) }
	if at := slices.IndexFunc(s.palette(), hasTypedLetter); at >= 0 {
		s.paletteIndex = at
		s.put(s.cursor, s.palette()[at])
	}
}

// paste loads one line as a FEN. Several lines are opened as a game instead.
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
	s.Setup = setup
	s.pastedFEN = fen
}

// playOrAnalyse opens the position as the key says, if it is valid and the game is not over.
func (s *Screen) playOrAnalyse(k tea.KeyMsg) {
	replay, err := study.SetUp(s.Setup)
	switch {
	case err != nil || replay.Summary().Outcome.Over(): // The screen already shows the reason.
	case ui.Is(k, ui.StartGameKey):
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
