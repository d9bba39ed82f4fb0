// Package pieceart holds the large pieces of a text board, in two sets of sprites.
//
// The solid set is typed in block characters and suits squares on which both
// sides' colours stand out. The outlined set is pixel art, two pixels to a
// character, and suits any square. The drawings are the text files in sheets/.
package pieceart

import (
	"embed"
	"fmt"
	"strings"
	"sync"

	"errant/rules"
)

//go:embed sheets/*.txt
var sheetFiles embed.FS

// Tone is a part of a drawing, to which the board gives a colour.
type Tone uint8

// The tones, and their number.
const (
	Clear Tone = iota // the square shows through
	Body
	Shade
	Detail // eyes and slits
	Outline
	Crown
	Tones
)

// Cell is one character of a sprite.
type Cell struct {
	Char                   rune
	Foreground, Background Tone
}

// Sprite covers a whole square, which for n rows is 2n+1 columns wide. It must not be changed.
type Sprite [][]Cell

// Solid returns a piece's silhouette for a square of 3 to 6 rows.
func Solid(role rules.Role, rows int) Sprite { return solidSet()[rows][nameOf(role)] }

// Outlined returns a piece with an outline for a square of 5 or 6 rows.
func Outlined(role rules.Role, rows int) Sprite { return outlinedSet()[rows][nameOf(role)] }

// Dot returns the spot that marks a square to which a piece can move.
func Dot(rows int) Sprite { return solidSet()[rows]["dot"] }

// Cross returns the mark of a square on which a pawn can try to take a hidden ghost.
func Cross(rows int) Sprite { return solidSet()[rows]["cross"] }

// nameOf returns the heading of a role's column: the first word of its name.
func nameOf(role rules.Role) string {
	name, _, _ := strings.Cut(role.String(), " ")
	return name
}

var (
	solidSet    = sync.OnceValue(func() map[int]sheet { return loadSet("solid", 3, solidSprite) })
	outlinedSet = sync.OnceValue(func() map[int]sheet { return loadSet("outlined", 5, outlinedSprite) })
)

// A sheet is the sprites of one size, by name.
type sheet map[string]Sprite

// loadSet reads a set's sheets, and returns them by the height of a square.
func loadSet(set string, minRows int, convert func(name string, drawing [][]rune) Sprite) map[int]sheet {
	const maxRows = 6
	sheets := map[int]sheet{}
	for rows := minRows; rows <= maxRows; rows++ {
		text, err := sheetFiles.ReadFile(fmt.Sprintf("sheets/%s-%d.txt", set, rows))
		if err != nil {
			panic(err)
		}
		sheets[rows] = sheet{}
		for name, drawing := range splitSheet(string(text)) {
			sheets[rows][name] = convert(name, drawing)
		}
	}
	return sheets
}

// splitSheet reads tables whose columns are separated by '|': a row of names, and a drawing under each.
func splitSheet(text string) map[string][][]rune {
	drawings := map[string][][]rune{}
	var names []string
	for line := range strings.Lines(text) {
		columns := strings.Split(line, "|")
		switch {
		case len(columns) == 1:
			names = nil
		case names == nil:
			names = columns[1 : len(columns)-1]
		default:
			for i, name := range names {
				name = strings.TrimSpace(name)
				drawings[name] = append(drawings[name], []rune(columns[i+1]))
			}
		}
	}
	return drawings
}

// complements maps each block character that touches the top of its cell to the
// one that fills the rest of the cell. The complement is drawn instead, with the
// colours swapped. Some fonts leave a gap above a block, but a background never
// does, and every font has the complements.
var complements = map[rune]rune{'█': ' ', '🮆': '▁', '▀': '▄', '🮃': '▅', '▛': '▗', '▜': '▖'}

// solidSprite reads a drawing that is typed as it is shown.
func solidSprite(name string, drawing [][]rune) Sprite {
	const details = "•●╱+━" // These are drawn on the body, and all others on the square.
	sprite := make(Sprite, len(drawing))
	for y, row := range drawing {
		tone := Body
		if y == 0 && name == nameOf(rules.RoyalKnight) {
			tone = Crown
		}
		for _, char := range row {
			c := Cell{Char: char, Foreground: tone, Background: Clear}
			if complement, ok := complements[char]; ok {
				c = Cell{Char: complement, Foreground: Clear, Background: tone}
			} else if strings.ContainsRune(details, char) {
				c = Cell{Char: char, Foreground: Detail, Background: tone}
			}
			sprite[y] = append(sprite[y], c)
		}
	}
	return sprite
}

var pixelTones = map[rune]Tone{'#': Body, '%': Shade, 'o': Detail, 'W': Crown}

// outlinedSprite reads a drawing in pixels, two rows to a line of text, and adds an outline around it.
func outlinedSprite(_ string, drawing [][]rune) Sprite {
	isSolid := func(x, y int) bool {
		return y >= 0 && y < len(drawing) && x >= 0 && x < len(drawing[y]) && !strings.ContainsRune(" +", drawing[y][x])
	}
	toneAt := func(x, y int) Tone {
		if !isSolid(x, y) && (isSolid(x-1, y) || isSolid(x+1, y) || isSolid(x, y-1) || isSolid(x, y+1)) {
			return Outline
		}
		return pixelTones[drawing[y][x]]
	}
	sprite := make(Sprite, len(drawing)/2)
	for y := range sprite {
		for x := range drawing[2*y] {
			c := Cell{Char: '▄', Foreground: toneAt(x, 2*y+1), Background: toneAt(x, 2*y)}
			if drawing[2*y][x] == '+' { // The king's cross is too thin for pixels.
				c = Cell{Char: '╋', Foreground: Outline, Background: Clear}
			} else if c.Foreground == c.Background {
				c.Char = ' '
			}
			sprite[y] = append(sprite[y], c)
		}
	}
	return sprite
}
