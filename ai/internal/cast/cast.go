// Package cast holds the computer's opponents. Each is a file in the folder
// opponents, where they are numbered from the weakest.
package cast

import (
	"bytes"
	"cmp"
	"embed"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"

	"errant/internal/game/catalog"
	"errant/rules"
)

// A Member is one opponent.
type Member struct {
	// Name and Level are all that a saved game keeps of it, so they must not
	// change. The first member of each level is that level's own.
	Name     string
	Level    int
	Plays    string
	Portrait string
	Games    map[string]Form // by the game's name
}

// A Form is how well a member plays one game.
type Form struct {
	Strength       float64
	Rating, Margin int
}

// In returns the member's form in a game, or in the game that it is a form of.
// Any other takes that of Knightmate, which is most like orthodox chess.
func (m *Member) In(v rules.Variant) Form {
	if form, ok := m.Games[cmp.Or(string(catalog.Of(v).Form.Of), v.String())]; ok {
		return form
	}
	return m.Games[rules.Knightmate.String()]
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
