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

// A Drill is an ending to win, from a different position each time.
//
// Knightmate's are solved by tables, so any move that keeps the win is right. Those
// of the other games are either the last few turns of an ending, as the solver
// proves them, or a whole ending against the computer.
type Drill struct {
	Title string
	// About says in a sentence what the drill is, and Advice how it is won.
	About, Advice string
	// MaxTurns is the most turns that the win can take.
	MaxTurns int

	variant rules.Variant
	spec    *drillSpec
}

// A drillSpec is a drill as its file has it, with either Pieces or Positions.
type drillSpec struct {
	Title, About, Advice string
	Turns                int
	// Pieces names White's pieces besides the royal one, and Against names Black's.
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
		var file struct{ Drill []*drillSpec }
		readEmbedded(drillFiles, "drills/"+v.String()+".toml", &file)
		for _, spec := range file.Drill {
			drill := Drill{Title: spec.Title, About: spec.About, Advice: spec.Advice, MaxTurns: spec.Turns, variant: v, spec: spec}
			games[v] = append(games[v], drill)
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
	case d.spec.Against != nil:
		return "played out"
	case d.spec.Pieces != nil:
		return "up to " + text.Count(d.MaxTurns, "move")
	case d.variant == rules.Peaceful:
		return text.Count(d.MaxTurns, "turn")
	default:
		return text.Count(d.MaxTurns, "move")
	}
}

// Start begins the drill, which must come from [Drills], from a won position that
// the seed chooses. In Knightmate the first start has to solve the ending, which
// takes a moment.
func (d Drill) Start(seed uint64, letters rules.Letters) (*Session, error) {
	random := rand.New(rand.NewPCG(seed, 0))
	pieces := [2][]rules.Role{rules.White: d.royalAnd(d.spec.Pieces), rules.Black: d.royalAnd(d.spec.Against)}
	var s *Session
	switch {
	case d.spec.Against != nil:
		s = newSession(randomEngineDrill(random, d.variant, pieces), letters)
	case d.spec.Pieces != nil:
		exercise, err := randomTableDrill(random, pieces, d.MaxTurns)
		if err != nil {
			return nil, err
		}
		return newSession(exercise, letters), nil
	default:
		puzzle, err := d.reflectedPuzzle(d.spec.Positions[seed%uint64(len(d.spec.Positions))], random)
		if err != nil {
			return nil, err
		}
		s, err = puzzle.Start(context.Background(), letters) // With a goal, it does not search.
		if err != nil {
			return nil, err
		}
	}
	s.tracking = true // A drill trains technique, and not remembering where the ghosts can be.
	return s, nil
}

// royalAnd returns the role of the royal piece, and then the roles with these names.
func (d Drill) royalAnd(names []string) []rules.Role {
	all := d.variant.Roles()
	roles := []rules.Role{all[0]}
	for _, name := range names {
		i := slices.IndexFunc(all, func(r rules.Role) bool { return r.String() == name })
		roles = append(roles, all[i])
	}
	return roles
}

// randomSetup puts each side's pieces on random squares. The result may be illegal.
func randomSetup(random *rand.Rand, variant rules.Variant, pieces [2][]rules.Role) rules.Setup {
	setup := rules.Setup{Variant: variant, EnPassant: rules.NoSquare, MoveNumber: 1}
	free := random.Perm(len(setup.Board))
	for i := range max(len(pieces[rules.White]), len(pieces[rules.Black])) {
		for side, roles := range pieces {
			if i < len(roles) {
				setup.Board[free[0]] = rules.Piece{Color: rules.Color(side), Role: roles[i]}
				free = free[1:]
			}
		}
	}
	return setup
}

// reflectedPuzzle makes a puzzle of a position, in a random one of the reflections
// that leave its solution the same: there are eight, or two with pawns.
func (d Drill) reflectedPuzzle(fen string, random *rand.Rand) (Puzzle, error) {
	setup, _, err := rules.ReadFEN(d.variant, fen)
	if err != nil {
		return Puzzle{}, err
	}
	pawnless := !strings.ContainsAny(fen, "Pp")
	flipFiles := random.IntN(2) == 0
	flipRanks := pawnless && random.IntN(2) == 0
	transpose := pawnless && random.IntN(2) == 0
	original := setup.Board
	for square, piece := range original {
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
	puzzle.Goal = d.spec.Goal
	puzzle.Turns = d.MaxTurns
	return puzzle, nil
}
