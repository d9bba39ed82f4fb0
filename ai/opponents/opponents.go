// Package opponents holds the computer's opponents. Each is a file in the folder
// opponents, where they are numbered from the weakest.
package opponents

import (
	"bytes"
	"cmp"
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

// A Member is one opponent.
type Member struct {
	// Name and Level are all that a saved game keeps of it, so they must not
	// change. The first member of each level is that level's own.
	Name     string
	Level    int
	Plays    string
	Portrait string
	Book     bool    // it plays from the opening books
	Opening  []Route // or else the moves that it likes to begin with, as White's
	Style    Style
	Games    map[string]Form // by the game's name; with none, it has full strength
}

// A Style is what a member adds to its evaluation, in hundredths of a pawn.
type Style struct {
	Attack   int // for each step by which an officer is nearer the enemy's royal piece
	Checks   int // for giving check now
	Greed    int // for each pawn that it is ahead
	Trades   int // for each officer that leaves the board, and again for taking one now
	Blockade int // for each enemy pawn that it stands in front of
	Ambush   int // for each knight, commoner or ghost in the enemy's half
	Sortie   int // for a queen beyond the second rank
	March    int // for each rank that a pawn has gained
}

// A Route is a move's two squares, written as in "e2e4".
type Route struct{ From, To board.Square }

// UnmarshalText reads a route.
func (r *Route) UnmarshalText(text []byte) error {
	half := len(text) / 2
	from, isFrom := board.ParseSquare(string(text[:half]))
	to, isTo := board.ParseSquare(string(text[half:]))
	if !isFrom || !isTo {
		return fmt.Errorf("%.20q is not two squares, as in e2e4", text)
	}
	*r = Route{from, to}
	return nil
}

// Likes reports whether a side's move is among the member's openings.
func (m *Member) Likes(c board.Color, r Route) bool {
	return slices.Contains(m.Opening, Route{board.Relative(c, r.From), board.Relative(c, r.To)})
}

// FullStrength is the top of the scale of strengths, which begins at 0.
const FullStrength = 100

// A Form is how well a member plays one game.
type Form struct {
	Strength       float64
	Rating, Margin int // as the arena measured them
}

// Strength returns the member's strength under a variant's rules.
func (m *Member) Strength(v rules.Variant) float64 {
	return m.in(v.String()).Strength
}

// Rating returns its rating in a game, or in the game that this is a form of.
func (m *Member) Rating(v rules.Variant) (rating, margin int) {
	form := m.in(v.Game().String())
	return form.Rating, form.Margin
}

// in falls back on Knightmate, which is most like orthodox chess.
func (m *Member) in(game string) Form {
	for _, name := range [...]string{game, rules.Knightmate.String()} {
		if form, ok := m.Games[name]; ok {
			return form
		}
	}
	return Form{Strength: FullStrength}
}

//go:embed opponents/*.toml
var files embed.FS

// All returns the members, the weakest first. They must not be changed.
var All = sync.OnceValue(func() (members []*Member) {
	names, _ := fs.Glob(files, "opponents/*") // It fails only for a bad pattern.
	for _, name := range names {
		text, err := files.ReadFile(name)
		m := new(Member)
		if err = cmp.Or(err, toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(m)); err != nil {
			panic("cast: " + name + ": " + err.Error())
		}
		members = append(members, m)
	}
	return members
})

// Named returns the member of this name, in any letter case, or nil.
func Named(name string) *Member {
	return find(func(m *Member) bool { return strings.EqualFold(m.Name, name) })
}

// AtLevel returns a level's own member, or nil.
func AtLevel(level int) *Member {
	return find(func(m *Member) bool { return m.Level == level })
}

func find(wanted func(*Member) bool) *Member {
	if i := slices.IndexFunc(All(), wanted); i >= 0 {
		return All()[i]
	}
	return nil
}
