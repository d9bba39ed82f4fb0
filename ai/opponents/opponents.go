// Package opponents holds the computer's opponents, as data. Each is a TOML file in the
// folder opponents, where they are numbered from the weakest.
package opponents

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"

	"errant/rules"
	"errant/rules/board"
)

// A Character is one opponent: how it is shown, and how it plays.
type Character struct {
	// Name and Level are all that a saved game stores of it, so they must not change.
	// The first character of each level is the one that plays when only a level is given.
	Name        string
	Level       int
	Description string  `toml:"plays"`
	Remarks     Remarks `toml:"says"`
	Portrait    string
	Book        bool   // it plays from the opening books
	Opening     []Move // moves that it likes to begin with, written as White's
	Style       Style
	Games       map[string]Performance // by the variant's name; with none, it has full strength
}

// Remarks are what a character says after a game that it has won, lost or drawn.
type Remarks struct{ Won, Lost, Drew string }

// A Style is what a character adds to its evaluation, in hundredths of a pawn.
type Style struct {
	Attack   int // for each step by which a piece is nearer the enemy's royal piece
	Checks   int // for giving check now
	Greed    int // for each pawn that it is ahead
	Trades   int // for each piece that leaves the board, and again for taking one now
	Blockade int // for each enemy pawn that it stands in front of
	Ambush   int // for each knight, commoner or ghost in the enemy's half
	Sortie   int // for a queen beyond the second rank
	March    int // for each rank that a pawn has gained
}

// A Move is two squares, written as in "e2e4".
type Move struct{ From, To board.Square }

// UnmarshalText reads a move.
func (m *Move) UnmarshalText(text []byte) error {
	half := len(text) / 2
	from, fromOK := board.ParseSquare(string(text[:half]))
	to, toOK := board.ParseSquare(string(text[half:]))
	if !fromOK || !toOK {
		return fmt.Errorf("%.20q is not two squares, as in e2e4", text)
	}
	*m = Move{From: from, To: to}
	return nil
}

// LikesOpeningMove reports whether a side's move is in Opening, once it is mirrored for Black.
func (c *Character) LikesOpeningMove(side board.Color, m Move) bool {
	asWhite := Move{From: board.Relative(side, m.From), To: board.Relative(side, m.To)}
	return slices.Contains(c.Opening, asWhite)
}

// FullStrength is the top of the scale of strengths, which begins at 0.
const FullStrength = 100

// A Performance is how well a character plays one variant.
type Performance struct {
	Strength       float64 // sets its nodes and its errors
	Nodes          int     // at full strength, if not 0, so many for a move in place of a time
	Rating, Margin int     // as the arena measured them
}

// Strength returns the character's strength under a variant's rules.
func (c *Character) Strength(v rules.Variant) float64 { return c.performanceIn(v).Strength }

// Nodes returns how many nodes a character of full strength searches, or 0 if it goes by time.
func (c *Character) Nodes(v rules.Variant) int { return c.performanceIn(v).Nodes }

// Rating returns its rating and margin in a game, or in the game that this variant is a form of.
func (c *Character) Rating(v rules.Variant) (rating, margin int) {
	performance := c.performanceIn(v.Game())
	return performance.Rating, performance.Margin
}

// performanceIn falls back on Knightmate, which is most like orthodox chess.
func (c *Character) performanceIn(v rules.Variant) Performance {
	for _, variant := range [...]rules.Variant{v, rules.Knightmate} {
		if performance, ok := c.Games[variant.String()]; ok {
			return performance
		}
	}
	return Performance{Strength: FullStrength}
}

//go:embed opponents/*.toml
var files embed.FS

// All returns the characters, the weakest first. They must not be changed.
var All = sync.OnceValue(func() (characters []*Character) {
	paths, _ := fs.Glob(files, "opponents/*") // It fails only for a bad pattern.
	for _, path := range paths {
		c, err := readCharacter(path)
		if err != nil {
			panic("opponents: " + path + ": " + err.Error())
		}
		characters = append(characters, c)
	}
	return characters
})

func readCharacter(path string) (*Character, error) {
	text, err := files.ReadFile(path)
	if err != nil {
		return nil, err
	}
	c := new(Character)
	err = toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(c)
	return c, err
}

// Named returns the character with this name, in any letter case, or nil.
func Named(name string) *Character {
	return find(func(c *Character) bool { return strings.EqualFold(c.Name, name) })
}

// AtLevel returns the first character of a level, or nil.
func AtLevel(level int) *Character {
	return find(func(c *Character) bool { return c.Level == level })
}

func find(matches func(*Character) bool) *Character {
	if i := slices.IndexFunc(All(), matches); i >= 0 {
		return All()[i]
	}
	return nil
}
