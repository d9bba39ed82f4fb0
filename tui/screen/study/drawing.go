package study

import (
	tea "github.com/charmbracelet/bubbletea"

	"errant/rules"
	"errant/saves"
)

// handleDrawing draws a shape from a press of the right button to its release, and
// reports whether it used the message. While a move is being made that button cancels it.
func (s *Screen) handleDrawing(msg tea.Msg) bool {
	m, isMouse := msg.(tea.MouseMsg)
	if !isMouse || s.entry.Busy() || !s.study.CanEdit() {
		if _, isKey := msg.(tea.KeyMsg); isKey || isMouse {
			s.drawing = nil
		}
		return false
	}
	square := s.entry.SquareAt(m.X, m.Y)
	shape := s.drawing
	switch {
	case m.Action == tea.MouseActionPress && m.Button == tea.MouseButtonRight && square != rules.NoSquare:
		s.drawing = &saves.Shape{Color: shapeColor(m), From: square, To: square}
	case shape == nil || m.Action == tea.MouseActionPress:
		s.drawing = nil
		return false
	case m.Action == tea.MouseActionMotion && square != rules.NoSquare:
		shape.To = square
	case m.Action == tea.MouseActionRelease:
		s.drawing = nil
		if square != rules.NoSquare {
			shape.To = square
			s.study.ToggleShape(*shape)
		}
	}
	return true
}

// shapeColor returns the colour that the keys held with the button choose, as on Lichess.
func shapeColor(m tea.MouseMsg) saves.ShapeColor {
	red := m.Ctrl || m.Shift
	switch {
	case red && m.Alt:
		return saves.Yellow
	case red:
		return saves.Red
	case m.Alt:
		return saves.Blue
	}
	return saves.Green
}

// shapes returns the shapes of the position, and the one that is being drawn.
func (s *Screen) shapes() []saves.Shape {
	if s.drawing == nil {
		return s.study.Shapes()
	}
	return append(s.study.Shapes(), *s.drawing)
}
