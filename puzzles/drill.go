package puzzles

import (
	"context"
	"embed"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"

	"errant/rules"
	"errant/rules/text"
)

// The positions in these files are found by internal/tools/drill.
//
//go:embed drills/*.toml
var drillFiles embed.FS

// Drill is an ending to win, from ever new positions.
//
// Knightmate's are solved by tables, so any move that keeps the win is right. Those
// of the other games are either the last few turns of an ending, as the solver
// proves them, or a whole one against the computer.
type Drill struct {
	Title string
	// About says in a sentence what the drill is, and Advice how it is won.
	About, Advice string
	// Longest is the most turns that the win can take.
	Longest int

	variant rules.Variant
	stock   *stock
}

// stock is a drill as its file has it, with either Pieces or Positions.
type stock struct {
	Title, About, Advice string
	Turns                int
	// Pieces are White's besides the royal piece, by their names, and Against Black's.
	// Only an ending against a lone royal knight has a table.
	Pieces, Against []string
	// Positions are FENs in which White forces the Goal in Turns, and no fewer.
	Positions []string
	Goal      Goal
}

// Drills returns a game's drills, the easiest first.
func Drills(v rules.Variant) []Drill { return slices.Clone(drills()[v.Game()]) }

var drills = sync.OnceValue(func() map[rules.Variant][]Drill {
	games := map[rules.Variant][]Drill{}
	for _, v := range Games() {
		var file struct{ Drill []*stock }
		readEmbedded(drillFiles, "drills/"+v.String()+".toml", &file)
		for _, s := range file.Drill {
			games[v] = append(games[v], Drill{s.Title, s.About, s.Advice, s.Turns, v, s})
		}
	}
	return games
})

// readEmbedded reads a TOML file that is part of the program.
func readEmbedded(files embed.FS, path string, into any) {
	data, err := files.Open(path)
	if err == nil {
		err = toml.NewDecoder(data).DisallowUnknownFields().Decode(into)
	}
	if err != nil {
		panic(fmt.Sprintf("the embedded %s is damaged: %v", path, err))
	}
}

// Length says how long the win takes, as in "up to 8 moves".
func (d Drill) Length() string {
	switch {
	case d.stock.Against != nil:
		return "played out"
	case d.stock.Pieces != nil:
		return "up to " + text.Count(d.Longest, "move")
	case d.variant == rules.Peaceful:
		return text.Count(d.Longest, "turn")
	default:
		return text.Count(d.Longest, "move")
	}
}

// Start begins the drill, which must come from [Drills], from a won position that
// the seed chooses. In Knightmate the first start has to solve the ending, which
// takes a moment.
func (d Drill) Start(seed uint64, letters rules.Letters) (*Session, error) {
	random := rand.New(rand.NewPCG(seed, 0))
	men := [2][]rules.Role{d.men(d.stock.Pieces), d.men(d.stock.Against)}
	if d.stock.Against != nil {
		s := newSession(randomPlayout(random, d.variant, men), letters)
		s.tracking = true
		return s, nil
	}
	if d.stock.Pieces != nil {
		e, err := randomEnding(random, men, d.Longest)
		if err != nil {
			return nil, err
		}
		return newSession(e, letters), nil
	}
	positions := d.stock.Positions
	puzzle, err := d.puzzle(positions[seed%uint64(len(positions))], random)
	if err != nil {
		return nil, err
	}
	s, err := puzzle.Start(context.Background(), letters) // With a goal, it does not search.
	if err == nil {
		s.tracking = true // A drill is in technique, and not in keeping count.
	}
	return s, err
}

// men returns the royal piece, and the pieces with these names.
func (d Drill) men(names []string) []rules.Role {
	roles := d.variant.Roles()
	men := []rules.Role{roles[0]}
	for _, name := range names {
		men = append(men, roles[slices.IndexFunc(roles, func(r rules.Role) bool { return r.String() == name })])
	}
	return men
}

// puzzle sets a position in one of the reflections that change nothing: eight, or two with pawns.
func (d Drill) puzzle(fen string, random *rand.Rand) (Puzzle, error) {
	setup, _, err := rules.ReadFEN(d.variant, fen)
	if err != nil {
		return Puzzle{}, err
	}
	pawnless := !strings.ContainsAny(fen, "Pp")
	flipFiles, flipRanks, transpose := random.IntN(2) == 0, pawnless && random.IntN(2) == 0, pawnless && random.IntN(2) == 0
	for square, piece := range setup.Board { // which is copied first
		file, rank := rules.Square(square).File(), rules.Square(square).Rank()
		if flipFiles {
			file = 7 - file
		}
		if flipRanks {
			rank = 7 - rank
		}
		if transpose {
			file, rank = rank, file
		}
		setup.Board[rules.SquareAt(file, rank)] = piece
	}
	game, err := rules.NewGame(setup)
	if err != nil {
		return Puzzle{}, err
	}
	puzzle := ownPuzzle(game)
	puzzle.Goal, puzzle.Turns = d.stock.Goal, d.Longest
	return puzzle, nil
}
