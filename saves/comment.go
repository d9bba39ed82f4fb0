package saves

import (
	"slices"
	"strings"

	"errant/rules"
	"errant/rules/text"
	"errant/saves/pgn"
)

// A Comment is the content of a [Note]'s comment or of an Intro. Those are stored as PGN
// has them, with commands such as [%cal Ge2e4] among the words, so parse one to show it.
type Comment struct {
	// Text is the words, with a blank line between paragraphs.
	Text string
	// Shapes are the squares of [%csl] and the arrows of [%cal].
	Shapes []Shape
	// Commands are the others, such as [%eval 0.2], and any that is malformed.
	Commands []Command
}

// A Command is an instruction to a program inside a comment.
type Command struct{ Name, Argument string }

// A Shape is an arrow, or a marked square if From and To are the same.
type Shape struct {
	Color    ShapeColor
	From, To rules.Square
}

// String describes the shape, as in "green arrow e2 to e4".
func (s Shape) String() string {
	if s.IsArrow() {
		return s.Color.String() + " arrow " + s.From.String() + " to " + s.To.String()
	}
	return s.Color.String() + " circle on " + s.From.String()
}

// IsArrow reports whether the shape joins two squares.
func (s Shape) IsArrow() bool { return s.From != s.To }

// A ShapeColor is one of the four colours that PGN's shapes have.
type ShapeColor uint8

// The colours of shapes.
const (
	Green ShapeColor = iota
	Red
	Yellow
	Blue
	ShapeColors // how many there are
)

func (c ShapeColor) String() string { return [...]string{"green", "red", "yellow", "blue"}[c] }

const (
	shapeColorLetters = "GRYB"
	squaresCommand    = "csl"
	arrowsCommand     = "cal"
)

// ParseComment separates a comment's commands from its words.
func ParseComment(comment string) Comment {
	var parsed Comment
	var words strings.Builder
	seen := map[Shape]bool{}
	for {
		before, rest, opened := strings.Cut(comment, "[%")
		inside, after, closed := strings.Cut(rest, "]")
		if !opened || !closed {
			break
		}
		words.WriteString(before + " ")
		comment = after

		name, argument, _ := strings.Cut(text.Line(inside), " ")
		command := Command{Name: name, Argument: argument}
		shapes, ok := command.shapes()
		if !ok {
			parsed.Commands = append(parsed.Commands, command)
		}
		for _, shape := range shapes {
			if !seen[shape] {
				parsed.Shapes = append(parsed.Shapes, shape)
			}
			seen[shape] = true
		}
	}
	parsed.Text = pgn.TidyParagraphs(words.String() + comment)
	return parsed
}

// shapes reads a [%csl] or a [%cal], and reports false for any other command, or a malformed one.
func (c Command) shapes() (shapes []Shape, ok bool) {
	if !strings.EqualFold(c.Name, squaresCommand) && !strings.EqualFold(c.Name, arrowsCommand) {
		return nil, false
	}
	for item := range strings.FieldsFuncSeq(c.Argument, func(r rune) bool { return r == ',' || r == ' ' }) {
		if len(item) != len("Ge4") && len(item) != len("Ge2e4") {
			return nil, false
		}
		color := strings.Index(shapeColorLetters, strings.ToUpper(item[:1]))
		from, hasFrom := rules.ParseSquare(strings.ToLower(item[1:3]))
		to, hasTo := rules.ParseSquare(strings.ToLower(item[len(item)-2:]))
		if color < 0 || !hasFrom || !hasTo {
			return nil, false
		}
		shapes = append(shapes, Shape{Color: ShapeColor(color), From: from, To: to})
	}
	return shapes, true
}

// Evaluation returns the score that another program has left in an eval command, or "".
func (c Comment) Evaluation() string {
	argument, _ := c.Command("eval")
	score, _, _ := strings.Cut(argument, ",") // a depth may follow
	return text.Shorten(score, len("-100.000"))
}

// Paragraphs returns the paragraphs of the text, each as one line.
func (c Comment) Paragraphs() []string {
	if c.Text == "" {
		return nil
	}
	return strings.Split(c.Text, pgn.ParagraphBreak)
}

// Command returns the argument of the first command that has a name, such as "eval".
func (c Comment) Command(name string) (argument string, found bool) {
	i := slices.IndexFunc(c.Commands, func(command Command) bool { return strings.EqualFold(command.Name, name) })
	if i < 0 {
		return "", false
	}
	return c.Commands[i].Argument, true
}

// String returns the comment as it is stored: the commands, and then the text.
func (c Comment) String() string {
	var squares, arrows []string
	for _, shape := range c.Shapes {
		item := string(shapeColorLetters[shape.Color]) + shape.From.String()
		if shape.IsArrow() {
			arrows = append(arrows, item+shape.To.String())
		} else {
			squares = append(squares, item)
		}
	}
	commands := slices.Clone(c.Commands)
	if len(squares) > 0 {
		commands = append(commands, Command{Name: squaresCommand, Argument: strings.Join(squares, ",")})
	}
	if len(arrows) > 0 {
		commands = append(commands, Command{Name: arrowsCommand, Argument: strings.Join(arrows, ",")})
	}
	var written strings.Builder
	for _, command := range commands {
		written.WriteString("[%" + joinWords(command.Name, command.Argument) + "] ")
	}
	return strings.TrimSpace(written.String() + c.Text)
}
