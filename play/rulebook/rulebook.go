// Package rulebook holds each game's rules and opening advice as text. The rules
// screen, the rules command and docs/rules.md are all generated from it.
//
// A source file in pages has one block on each line. The start of the line gives
// its kind:
//
//	# title
//	## heading
//	- list item
//	! ruling
//	@ FEN | moves played from it | square whose moves are marked | caption
//
// Any other line is a paragraph. The marks on a diagram are computed by package
// rules, so they cannot disagree with the game.
package rulebook

import (
	"embed"
	"fmt"
	"slices"
	"strings"

	"errant/rules"
)

//go:embed pages
var pages embed.FS

// Kind is the kind of a [Block].
type Kind int

// The kinds of block.
const (
	Paragraph Kind = iota
	Title
	Heading
	Item
	// Ruling is a paragraph that decides something that the game's inventor left open.
	Ruling
	Figure
)

// Block is one paragraph, heading, list item or figure. Its text has notation in
// backquotes.
type Block struct {
	Kind    Kind
	Text    string
	Diagram Diagram // set only for a Figure, whose Text is the caption
}

// Diagram is a position as the player to move sees it.
type Diagram struct {
	View *rules.View
	// Selected is the square of a highlighted piece, and Targets is where it can move.
	Selected, Targets rules.Squares
	// Possible is where hidden enemy ghosts can be. It is empty in a starting position.
	Possible rules.Squares
}

// Page returns the rules of a game, followed by the rules common to all games. A
// [rules.Form] of a game has that game's page.
func Page(variant rules.Variant) []Block {
	game := variant.Game()
	return append(readPage(game.String(), game), commonRules()...)
}

// Brief returns a few paragraphs for someone who knows chess, and is about to look at
// their first game of a variant. It is nil for orthodox chess.
func Brief(variant rules.Variant) []Block {
	return readPage(variant.Game().String()+"-brief", variant.Game())
}

// Openings returns the advice on how to open a game, or nil if there is none. A
// test checks its scores against the opening book.
func Openings(variant rules.Variant) []Block {
	advice := openingAdvice(variant.Game())
	if advice == nil {
		return nil
	}
	const afterTitle = 1
	return slices.Insert(advice, afterTitle, openingsPreface()...)
}

func commonRules() []Block     { return readPage("common-rules", rules.Chess) }
func openingsPreface() []Block { return readPage("common-openings", rules.Chess) }

// openingAdvice is [Openings] without the preface that all games share.
func openingAdvice(game rules.Variant) []Block { return readPage(game.String()+"-openings", game) }

// kindOfPrefix maps the first word of a source line to the kind of its block.
var kindOfPrefix = map[string]Kind{"#": Title, "##": Heading, "-": Item, "!": Ruling, "@": Figure}

// readPage parses a source file, whose diagrams are positions of variant. It returns
// nil if there is no such file. It panics on a bad diagram, since the pages are
// compiled into the program.
func readPage(name string, variant rules.Variant) (blocks []Block) {
	source, err := pages.ReadFile("pages/" + name + ".txt")
	if err != nil {
		return nil
	}
	for line := range strings.Lines(string(source)) {
		line = strings.TrimSpace(line)
		if line == "" {
			continue
		}
		prefix, rest, _ := strings.Cut(line, " ")
		kind := kindOfPrefix[prefix]
		switch kind {
		case Paragraph:
			blocks = append(blocks, Block{Kind: Paragraph, Text: line})
		case Figure:
			figure, err := readFigure(variant, rest)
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

// readFigure parses "FEN | moves | square | caption". The moves and the square may be
// empty.
func readFigure(variant rules.Variant, source string) (Block, error) {
	fields := strings.Split(source, "|")
	fen := fields[0]
	moves := strings.Fields(fields[1])
	square := strings.TrimSpace(fields[2])
	caption := strings.TrimSpace(fields[3])

	game, err := playMoves(variant, fen, moves)
	if err != nil {
		return Block{}, err
	}
	d := Diagram{View: game.View(rules.SeatOf(game.ToAct()))}
	if d.View.HasTracker() && len(moves) > 0 {
		d.Possible = d.View.Tracker().Squares()
	}
	if from, ok := rules.ParseSquare(square); ok {
		d.Selected = from.Set()
		d.Targets = destinations(d.View, from)
	}
	return Block{Kind: Figure, Text: caption, Diagram: d}, nil
}

// destinations returns the squares to which the piece on from can move or step.
func destinations(view *rules.View, from rules.Square) (squares rules.Squares) {
	for _, choice := range view.Choices() {
		move := choice.Move
		if choice.HasStep() {
			move = choice.Step
		}
		if move.From == from {
			squares = squares.With(move.To)
		}
	}
	return squares.Without(from) // A ghost's standing claim is not a move.
}

// playMoves starts a game from a FEN, and plays moves that are in engine letters.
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
