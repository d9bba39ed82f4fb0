package study

import (
	"errors"
	"slices"
	"strings"

	"errant/rules"
	"errant/rules/text"
	"errant/saves"
)

// Shapes returns the arrows and marked squares of the position on the board, in a slice
// that the caller may add to.
func (s *Study) Shapes() []saves.Shape {
	if !s.CanEdit() { // the board shows another position than the comment's
		return nil
	}
	return slices.Clip(s.current.comment().Shapes)
}

// ToggleShape adds a shape to the position, or removes it if it is there already. It
// replaces one of another colour. [Study.CanEdit] must be true.
func (s *Study) ToggleShape(shape saves.Shape) {
	comment := s.current.comment()
	wasThere := slices.Contains(comment.Shapes, shape)
	inSamePlace := func(other saves.Shape) bool { return other.From == shape.From && other.To == shape.To }
	comment.Shapes = slices.DeleteFunc(slices.Clone(comment.Shapes), inSamePlace)
	if !wasThere {
		comment.Shapes = append(comment.Shapes, shape)
	}
	s.Stay()
	s.storeComment(comment)
}

func (s *Study) arrowCommand(typed string) error {
	return s.shapeCommand(typed, true, "name two squares and perhaps a colour, as in: arrow g1f3 red")
}

func (s *Study) circleCommand(typed string) error {
	return s.shapeCommand(typed, false, "name a square and perhaps a colour, as in: circle e4 blue")
}

// shapeCommand toggles a typed shape. The word none removes them all.
func (s *Study) shapeCommand(typed string, isArrow bool, usage string) error {
	if typed == "none" {
		comment := s.current.comment()
		if len(comment.Shapes) > 0 {
			comment.Shapes = nil
			s.storeComment(comment)
		}
		return nil
	}
	shape, ok := parseShape(typed)
	if !ok || shape.IsArrow() != isArrow {
		return errors.New(usage + ". The colours are green, red, yellow and blue")
	}
	s.ToggleShape(shape)
	return nil
}

// parseShape reads one square or two, and a colour if it is not green.
func parseShape(typed string) (shape saves.Shape, ok bool) {
	var names []string
	for word := range strings.FieldsSeq(strings.ReplaceAll(typed, "-", " ")) {
		color, isColor := parseShapeColor(word)
		switch {
		case isColor:
			shape.Color = color
		case word != "to":
			names = append(names, word)
		}
	}
	squares := strings.Join(names, "")
	if len(squares) != len("e4") && len(squares) != len("e2e4") {
		return shape, false
	}
	from, hasFrom := rules.ParseSquare(squares[:2])
	to, hasTo := rules.ParseSquare(squares[len(squares)-2:])
	shape.From, shape.To = from, to
	return shape, hasFrom && hasTo
}

func parseShapeColor(word string) (saves.ShapeColor, bool) {
	for color := range saves.ShapeColors {
		if word == color.String() {
			return color, true
		}
	}
	return 0, false
}

// Annotations describes the position's shapes in sentences, and the evaluation that
// another program has left in its comment.
func (s *Study) Annotations() string {
	var sentences []string
	for _, shape := range s.Shapes() {
		sentences = append(sentences, text.Sentence(shape.String()))
	}
	if score := s.current.comment().Evaluation(); score != "" {
		sentences = append(sentences, "The file's evaluation is "+score+".")
	}
	return strings.Join(sentences, " ")
}
