package publish

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"slices"
	"strconv"
	"strings"

	"errant/play/boardscene"
	"errant/rules"
	"errant/saves"
	"errant/themes"
	"errant/themes/vectorart"
)

// sceneOf returns what the board shows of a view, with a player's haze and an annotator's shapes.
func sceneOf(view *rules.View, shapes []saves.Shape, bottom rules.Color) boardscene.Scene {
	scene := boardscene.SceneOf(view)
	scene.Flipped = bottom == rules.Black
	if !view.Outcome().Over() { // The end of a game shows every ghost.
		scene.Track(view.Tracker())
	}
	scene.Annotate(shapes)
	return scene
}

// A spriteID is a sprite's index in [art.sprites]. In SVG its ID is "s" and that number.
type spriteID int

// A frame is the picture of a scene: the squares on which each sprite is drawn. It leaves
// out the fill of a square that has no highlight.
type frame map[spriteID]rules.Squares

// art collects the sprites of one SVG or HTML document.
type art struct {
	style   boardscene.Style
	empty   [64]vectorart.Square
	svg     vectorart.SVG
	sprites []vectorart.Sprite
	ids     map[vectorart.Sprite]spriteID
}

func newArt(theme *themes.Theme) *art {
	a := &art{style: boardscene.StyleOf(theme, theme.Marks), ids: map[vectorart.Sprite]spriteID{}}
	for sq := range allSquares.All() {
		a.empty[sq] = new(boardscene.Scene).Picture(sq, a.style)
	}
	return a
}

const allSquares = ^rules.Squares(0)

// id returns a sprite's ID, and defines the sprite if it is new.
func (a *art) id(sprite vectorart.Sprite) spriteID {
	if id, ok := a.ids[sprite]; ok {
		return id
	}
	id := spriteID(len(a.sprites))
	a.ids[sprite] = id
	a.sprites = append(a.sprites, sprite)
	a.svg.Define(fmt.Sprint("s", id), sprite, a.empty[0].Colors)
	return id
}

func (a *art) frameOf(scene *boardscene.Scene) frame {
	f := frame{}
	for sq := range allSquares.All() {
		for _, sprite := range scene.Picture(sq, a.style).Sprites() {
			if sprite.Layer != vectorart.FillLayer || sprite.Fill != a.empty[sq].Fill {
				f[a.id(sprite)] |= sq.Set()
			}
		}
	}
	return f
}

// squareCode plus a square's number is the character that stands for it in [frame.changesFrom].
// None of those is a digit.
const squareCode = '?'

// changesFrom returns the sprites to add or remove to turn another frame into f, as
// page.js reads them: each sprite's ID, and then a character for each of its squares.
func (f frame) changesFrom(earlier frame) string {
	changed := maps.Clone(f)
	for id, squares := range earlier {
		changed[id] ^= squares
	}
	var changes strings.Builder
	for _, id := range slices.Sorted(maps.Keys(changed)) {
		if changed[id] != 0 {
			changes.WriteString(strconv.Itoa(int(id)))
		}
		for sq := range changed[id].All() {
			changes.WriteByte(squareCode + byte(sq))
		}
	}
	return changes.String()
}

// board returns the SVG elements of a scene, over the empty board of [art.definitions].
func (a *art) board(scene *boardscene.Scene) string {
	f := a.frameOf(scene)
	byLayer := func(x, y spriteID) int {
		return cmp.Or(cmp.Compare(a.sprites[x].Layer, a.sprites[y].Layer), cmp.Compare(x, y))
	}
	var svg strings.Builder
	fmt.Fprintf(&svg, `<use href="#%s"/>`, emptyBoardID(scene.Flipped))
	for _, id := range slices.SortedFunc(maps.Keys(f), byLayer) {
		for sq := range f[id].All() {
			svg.WriteString(use(id, scene.OnScreen(sq)))
		}
	}
	return svg.String()
}

// use returns the element that draws a sprite in a column and row.
func use(id spriteID, cell image.Point) string {
	corner := cell.Mul(vectorart.Side)
	return fmt.Sprintf(`<use href="#s%d" x="%d" y="%d"/>`, id, corner.X, corner.Y)
}

func emptyBoardID(flipped bool) string {
	if flipped {
		return "from-black"
	}
	return "from-white"
}

// definitions returns the content of the document's defs element: the sprites so far, and
// the empty board from each side. Its coordinates are in the current colour.
func (a *art) definitions() string {
	var svg strings.Builder
	svg.WriteString(`<g id="squares">`)
	for sq := range allSquares.All() {
		fill := a.id(vectorart.Sprite{Layer: vectorart.FillLayer, Fill: a.empty[sq].Fill})
		svg.WriteString(use(fill, new(boardscene.Scene).OnScreen(sq)))
	}
	svg.WriteString("</g>\n")
	for _, flipped := range []bool{false, true} {
		fmt.Fprintf(&svg, `<g id="%s" fill="currentColor" font-family="sans-serif" font-size="%d" text-anchor="middle"><use href="#squares"/>`,
			emptyBoardID(flipped), coordinateSize)
		for _, c := range coordinates(flipped) {
			fmt.Fprintf(&svg, `<text x="%d" y="%d">%s</text>`, c.at.X, c.at.Y, c.name)
		}
		svg.WriteString("</g>\n")
	}
	return a.svg.Definitions() + svg.String()
}

// The sizes of a board, in the units of a square's [vectorart.Side].
const (
	boardSide      = 8 * vectorart.Side
	margin         = 36 // holds the coordinates
	coordinateSize = 24
)

// A coordinate is the name of a file or rank, with the middle of its baseline.
type coordinate struct {
	name string
	at   image.Point
}

// coordinates returns those below and to the left of a board whose corner is at the origin.
func coordinates(flipped bool) (all []coordinate) {
	const baseline = coordinateSize / 3 // below the middle of a letter
	for i := range 8 {
		name := boardscene.SquareIn(i, i, flipped).String()
		middle := i*vectorart.Side + vectorart.Side/2
		all = append(all,
			coordinate{name: name[:1], at: image.Pt(middle, boardSide+margin/2+baseline)},
			coordinate{name: name[1:], at: image.Pt(-margin/2, middle+baseline)})
	}
	return all
}

// label says what a sprite shows, for a screen reader. It is "" for one that only repeats
// what the move and its comment say.
func label(sprite vectorart.Sprite) string {
	switch {
	case sprite.Haze == 1:
		return "certainly an enemy ghost"
	case sprite.Likely:
		return "likely an enemy ghost"
	case sprite.Haze > 0:
		return "maybe an enemy ghost"
	case sprite.Layer != vectorart.PieceLayer:
		return ""
	}
	name := sprite.Piece.String()
	if sprite.Hidden {
		name = "hidden " + name
	}
	if sprite.Shared {
		name += " with a " + sprite.Piece.Color.Other().String() + " ghost"
	}
	return name
}

// describe lists what a scene shows, as in "white rook: a1, h1.". So does page.js.
func (a *art) describe(scene *boardscene.Scene) string {
	squaresOf := map[string][]string{}
	for sq := range allSquares.All() {
		for _, sprite := range scene.Picture(sq, a.style).Sprites() {
			if name := label(sprite); name != "" {
				squaresOf[name] = append(squaresOf[name], sq.String())
			}
		}
	}
	var clauses []string
	for _, name := range slices.Sorted(maps.Keys(squaresOf)) {
		clauses = append(clauses, name+": "+strings.Join(squaresOf[name], ", ")+".")
	}
	return strings.Join(clauses, " ")
}
