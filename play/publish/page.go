package publish

import (
	"bytes"
	"embed"
	"errors"
	"html/template"
	"slices"
	"sync"

	"errant/play/roundrobin"
	"errant/play/rulebook"
	"errant/play/study"
	"errant/rules"
	"errant/saves"
	"errant/themes/vectorart"
)

// The limits of a page. Moves are each side's, and include those of variations.
const (
	maxGames = 2_000
	maxMoves = 300_000
)

// ErrTooLarge means that a page would pass its limits.
var ErrTooLarge = errors.New("a page holds at most 2,000 games and 300,000 half-moves, with their variations: divide the file")

//go:embed page.html page.css page.js
var sources embed.FS

var pageTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.ParseFS(sources, "page.html"))
})

// A Page is one HTML file of games, which works offline. The zero value has no games.
type Page struct {
	games []*study.Replay
	moves int
}

// Add adds a game, or fails with [ErrTooLarge].
func (p *Page) Add(game *study.Replay) error {
	moves := len(game.PublicView().Log())
	if !game.Secret() {
		moves = countMoves(game.Record().Tree().Root())
	}
	if len(p.games) == maxGames || p.moves+moves > maxMoves {
		return ErrTooLarge
	}
	p.games = append(p.games, game)
	p.moves += moves
	return nil
}

// countMoves counts the nodes below one.
func countMoves(node *saves.Node) (count int) {
	for _, child := range node.Children() {
		count += 1 + countMoves(child)
	}
	return count
}

// A document is what page.html shows.
type document struct {
	Title      string
	Crosstable roundrobin.Crosstable
	Games      []*section
	Rules      []brief
	// Definitions are SVG that holds no text of the games.
	Definitions template.HTML
	Shared      sharedData
	Style       template.CSS
	Script      template.JS
}

// A brief is the short rules of one variant.
type brief struct {
	Title      string
	Paragraphs []rulebook.Block
	Pieces     []briefPiece
}

// A briefPiece is a piece that orthodox chess lacks.
type briefPiece struct {
	Sprite       spriteID
	Name, Letter string
}

// sharedData is what page.js needs for all the games.
type sharedData struct {
	Sprites []spriteData `json:"sprites"`
	// Phrases are the texts that positions refer to by index, since most of them recur.
	Phrases []string `json:"phrases"`
}

type spriteData struct {
	Layer vectorart.Layer `json:"layer"`
	Label string          `json:"label,omitempty"`
	// Turns is true for an arrow, which turns with the board.
	Turns bool `json:"turns,omitempty"`
}

// A pageBuilder holds what the games of a page share.
type pageBuilder struct {
	Options
	title     string
	art       *art
	phrases   []string
	phraseIDs map[string]int
}

// HTML returns the page. It needs at least one game.
func (p *Page) HTML(options Options) ([]byte, error) {
	if len(p.games) == 0 {
		return nil, errors.New("there is no game to put on a page")
	}
	b := &pageBuilder{Options: options, title: pageTitle(p.games), art: newArt(options.Theme), phraseIDs: map[string]int{}}
	doc := document{
		Title: b.title, Crosstable: crosstableOf(p.games),
		Style: template.CSS(source("page.css")), Script: template.JS(source("page.js")),
	}
	var variants []rules.Variant
	for i, game := range p.games {
		s, err := b.section(game, i+1)
		if err != nil {
			return nil, err
		}
		doc.Games = append(doc.Games, s)
		if variant := game.Summary().Variant.Game(); !slices.Contains(variants, variant) && rulebook.Brief(variant) != nil {
			variants = append(variants, variant)
			doc.Rules = append(doc.Rules, b.brief(variant))
		}
	}
	doc.Definitions = template.HTML(b.art.definitions())
	doc.Shared.Phrases = b.phrases
	for _, sprite := range b.art.sprites {
		isArrow := sprite.Arrow.From != sprite.Arrow.To
		doc.Shared.Sprites = append(doc.Shared.Sprites, spriteData{Layer: sprite.Layer, Label: label(sprite), Turns: isArrow})
	}
	var page bytes.Buffer
	err := pageTemplate().Execute(&page, doc)
	return page.Bytes(), err
}

func source(name string) string {
	content, _ := sources.ReadFile(name) // It is embedded.
	return string(content)
}

func (b *pageBuilder) brief(variant rules.Variant) brief {
	short := brief{Title: variant.Title(), Paragraphs: rulebook.Brief(variant)}
	for _, role := range variant.Roles() {
		if !slices.Contains(rules.Chess.Roles(), role) {
			sprite := b.art.id(vectorart.Sprite{Layer: vectorart.PieceLayer, Piece: rules.Piece{Color: rules.White, Role: role}})
			short.Pieces = append(short.Pieces, briefPiece{Sprite: sprite, Name: role.String(), Letter: string(rune(role.Letter(b.Letters)))})
		}
	}
	return short
}

// phrase returns the index of a text in [sharedData.Phrases].
func (b *pageBuilder) phrase(text string) int {
	if id, ok := b.phraseIDs[text]; ok {
		return id
	}
	b.phraseIDs[text] = len(b.phrases)
	b.phrases = append(b.phrases, text)
	return len(b.phrases) - 1
}
