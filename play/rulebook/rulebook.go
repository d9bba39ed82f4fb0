// Package rulebook holds the rules of the games in prose, and how to open them, as
// the one source of the rules screen, the rules command and their pages in docs.
//
// A page has one block to a line, marked by how the line starts:
//
//	# title    ## heading    - list item    ! ruling
//	@ FEN | moves played from it | square whose moves are marked | caption
//
// Any other line is a paragraph. The marks on a diagram come from the rules
// themselves.
package rulebook

import (
	"embed"
	"fmt"
	"io/fs"
	"strings"

	"errant/rules"
)

//go:embed pages
var pages embed.FS

// Kind is the part that a block plays on a page.
type Kind int

// The kinds of block.
const (
	Paragraph Kind = iota
	Title
	Heading
	Item
	// Ruling settles something that the inventor left open.
	Ruling
	Figure
)

// A Block is a paragraph or the like. Notation in its text is in backquotes.
type Block struct {
	Kind    Kind
	Text    string
	Diagram Diagram // of a Figure, whose Text is the caption
}

// A Diagram is a position as the player to move sees it.
type Diagram struct {
	View *rules.View
	// Selected is a piece, and Targets are where it can go.
	Selected, Targets rules.Squares
	// Possible is where enemy ghosts can be, once one has moved.
	Possible rules.Squares
}

// Page is the rules of a game, followed by those common to all. A form of a game
// shares its page.
func Page(variant rules.Variant) []Block {
	game := variant.Game()
	return append(readPage(game.String(), game), readPage("common", game)...)
}

// Openings is the page on how to open a game, or nil if it has none. Its figures
// are those of the opening book, and a test holds them to it.
func Openings(variant rules.Variant) []Block {
	name := variant.Game().String() + "-openings"
	if _, err := fs.Stat(pages, pagePath(name)); err != nil {
		return nil
	}
	return readPage(name, variant.Game())
}

func pagePath(name string) string { return "pages/" + name + ".txt" }

// outline stands in for a page that has not been written.
func outline(variant rules.Variant) []Block {
	blocks := []Block{{Kind: Title, Text: variant.Title()}, {Text: variant.Goal() + " Its rules are not written out yet."}}
	for _, move := range variant.Description().Moves {
		blocks = append(blocks, Block{Kind: Item, Text: "`" + move.Example + "`: " + move.Meaning})
	}
	return blocks
}

// read panics on a fault in a page, since pages are part of the program.
func readPage(name string, variant rules.Variant) (blocks []Block) {
	source, err := pages.ReadFile(pagePath(name))
	if err != nil {
		return outline(variant)
	}
	marks := map[string]Kind{"#": Title, "##": Heading, "-": Item, "!": Ruling, "@": Figure}
	for line := range strings.Lines(string(source)) {
		line = strings.TrimSpace(line)
		mark, rest, _ := strings.Cut(line, " ")
		switch kind := marks[mark]; {
		case line == "":
		case kind == Paragraph:
			blocks = append(blocks, Block{Text: line})
		case kind == Figure:
			figure, err := readFigure(variant, strings.Split(rest, "|"))
			if err != nil {
				panic(fmt.Errorf("%s: %w", line, err))
			}
			blocks = append(blocks, figure)
		default:
			blocks = append(blocks, Block{Kind: kind, Text: rest})
		}
	}
	return blocks
}

func readFigure(variant rules.Variant, fields []string) (Block, error) {
	fen, moves, square, caption := fields[0], strings.Fields(fields[1]), strings.TrimSpace(fields[2]), fields[3]
	game, err := playMoves(variant, fen, moves)
	if err != nil {
		return Block{}, err
	}
	d := Diagram{View: game.View(rules.SeatOf(game.ToAct()))}
	if tracker := d.View.Tracker(); tracker != nil && len(moves) > 0 {
		d.Possible = tracker.Squares()
	}
	if from, ok := rules.ParseSquare(square); ok {
		d.Selected = from.Set()
		for _, choice := range d.View.Choices() {
			move := choice.Move
			if choice.HasStep() {
				move = choice.Step
			}
			if move.From == from && move.To != from {
				d.Targets = d.Targets.With(move.To)
			}
		}
	}
	return Block{Kind: Figure, Text: strings.TrimSpace(caption), Diagram: d}, nil
}

func playMoves(variant rules.Variant, fen string, moves []string) (*rules.Game, error) {
	setup, _, err := rules.ReadFEN(variant, fen)
	if err != nil {
		return nil, err
	}
	game, err := rules.NewGame(setup)
	if err != nil {
		return nil, err
	}
	for _, move := range moves {
		action, err := game.Parse(move, rules.EngineLetters)
		if err == nil {
			err = game.Apply(action)
		}
		if err != nil {
			return nil, err
		}
	}
	return game, nil
}
