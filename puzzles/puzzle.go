package puzzles

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"errant/ai/endgame"
	"errant/ai/solver"
	"errant/rules"
	"errant/saves"
)

// A Goal is what a puzzle asks for.
type Goal string

// The goals. The collection has all but Best.
const (
	Mate     Goal = "mate"     // force checkmate
	Draw     Goal = "draw"     // force a draw
	Material Goal = "material" // gain two pawns' worth against best defence
	Ghost    Goal = "ghost"    // capture a ghost in every possible placement
	Survive  Goal = "survive"  // answer a ghost check without losing in any
	Defend   Goal = "defend"   // parry a threat of mate
	Best     Goal = "best"     // find a turn as good as the solution, where nothing can be proved
)

// A Puzzle is a position with a goal. Its JSON form is a line of
// `errant puzzles export`.
type Puzzle struct {
	ID      string
	Variant rules.Variant
	// PGN is the record up to the puzzle. Whoever must then act is the player.
	PGN  string
	Goal Goal
	// Turns is how many turns the player has. A block costs none.
	Turns int
	// Solution is one best line, with both sides' turns in record notation.
	Solution []string
	Themes   []Theme
	// Rating estimates the difficulty. It is 0 for a player's own puzzles.
	Rating int
	// Retired marks a poor puzzle that is no longer set. It stays for the sake of
	// the progress that names it.
	Retired bool
	// Try, if not empty, is a wrong first turn that is known to tempt, such as the
	// one that was played in the game.
	Try string
	// FromFile marks a puzzle that was read from the player's file. It is neither
	// rated nor stored.
	FromFile bool
}

// storedPuzzle is a Puzzle with its variant by name, in the order of the export.
type storedPuzzle struct {
	ID       string   `json:"id"`
	Variant  string   `json:"variant"`
	PGN      string   `json:"pgn"`
	Goal     Goal     `json:"goal"`
	Turns    int      `json:"turns"`
	Solution []string `json:"solution"`
	Themes   []Theme  `json:"themes"`
	Rating   int      `json:"rating"`
	Retired  bool     `json:"retired,omitempty"`
	Try      string   `json:"try,omitempty"`
}

// MarshalJSON implements [json.Marshaler].
func (p Puzzle) MarshalJSON() ([]byte, error) {
	return json.Marshal(storedPuzzle{
		ID: p.ID, Variant: p.Variant.String(), PGN: p.PGN, Goal: p.Goal, Turns: p.Turns, Solution: p.Solution,
		Themes: p.Themes, Rating: p.Rating, Retired: p.Retired, Try: p.Try,
	})
}

// UnmarshalJSON implements [json.Unmarshaler].
func (p *Puzzle) UnmarshalJSON(data []byte) error {
	var s storedPuzzle
	if err := json.Unmarshal(data, &s); err != nil {
		return err
	}
	variant, err := rules.ParseVariant(s.Variant)
	if err != nil {
		return fmt.Errorf("puzzle %q: %w", s.ID, err)
	}
	*p = Puzzle{
		ID: s.ID, Variant: variant, PGN: s.PGN, Goal: s.Goal, Turns: s.Turns, Solution: s.Solution,
		Themes: s.Themes, Rating: s.Rating, Retired: s.Retired, Try: s.Try,
	}
	return nil
}

// Start begins an attempt at the puzzle. For one from a file it first finds or
// checks the goal, which can take a second.
func (p Puzzle) Start(ctx context.Context, letters rules.Letters) (*Session, error) {
	record, err := readRecord(p.PGN)
	if err != nil {
		return nil, err
	}
	game := record.Game
	var note string
	if p.Goal == "" {
		game, note, err = p.findGoal(ctx, game)
	} else if p.FromFile {
		err = p.checkGoal(ctx, game)
	}
	if err != nil {
		return nil, err
	}
	exercise, err := p.exercise(game)
	if err != nil {
		return nil, err
	}
	s := newSession(exercise, letters)
	s.puzzle = p
	s.layoutNote = note
	if game.Variant().Hidden() {
		// The player needs the latest announcements to deduce where the ghosts are.
		const maxFramesBefore = 12
		s.firstFrame = max(0, len(s.Frames())-1-maxFramesBefore)
	}
	return s, nil
}

// exercise returns what judges answers to the puzzle, whose position is the end of game.
func (p Puzzle) exercise(game *rules.Game) (exercise, error) {
	goal, provable := solver.Goals[string(p.Goal)]
	switch {
	case game.Outcome().Over():
		return nil, errors.New("the puzzle's game is already over")
	case provable && p.Turns >= 1 && p.Turns <= endgame.LongestMate:
		return &provedGoal{task: solver.NewTask(game, goal, p.Turns), goal: p.Goal}, nil
	case p.Goal == Best && len(p.Solution) > 0:
		return newBestTurn(game, p.Solution[0])
	default:
		return nil, fmt.Errorf("the goal %q in %d turns is not one that can be judged", p.Goal, p.Turns)
	}
}

func readRecord(pgn string) (*saves.Record, error) {
	return saves.ReadAsReferee([]byte(pgn)) // nobody is playing a puzzle's game
}
