package rules

import "strings"

// Move takes one piece from one square to another. Castling is written as the
// royal piece's move of two files.
type Move struct {
	From, To  Square
	Promotion Role
}

// unknownMove is an announcement's value for a move that was not made, or that
// the seat was not told.
var unknownMove = Move{From: NoSquare, To: NoSquare}

func (m Move) squares() Squares { return m.From.Set() | m.To.Set() }

// ActionKind is the kind of an [Action].
type ActionKind uint8

// The kinds of action.
const (
	Play       ActionKind = iota // play a whole turn, or in Ghostrider attempt one
	Reveal                       // reveal a ghost before moving
	Block                        // undo the enemy's move by revealing a ghost in its path
	Allow                        // decline to block
	StartEvent                   // switch an orthodox game to Peaceful Knights
)

// Action is one thing that a player does. Fields that do not apply are zero.
type Action struct {
	Kind    ActionKind
	Step    Move    // the knight step of a Peaceful Knights turn
	Move    Move    // the ordinary move; From equals To in a standing claim
	Claim   bool    // the moving ghost claims that an enemy ghost is on Move.To
	Reveals Squares // the player's ghosts to reveal once the move is made
	Square  Square  // where the ghost of a Reveal or Block stands
}

// HasStep reports whether the action includes a knight step.
func (a Action) HasStep() bool { return a.Step.From != a.Step.To }

// HasMove reports whether the action includes an ordinary move or a claim.
func (a Action) HasMove() bool { return a.Move.From != a.Move.To || a.Claim }

// Coordinates writes a turn of an open game as engines do: "g1f3,e2e4", "a7a8m".
func (a Action) Coordinates() string {
	var moves []string
	for _, m := range [...]Move{a.Step, a.Move} {
		if m.From != m.To {
			moves = append(moves, m.From.String()+m.To.String())
		}
	}
	text := strings.Join(moves, ",")
	if a.Move.Promotion != NoRole {
		text += strings.ToLower(string(a.Move.Promotion.Letter(EngineLetters)))
	}
	return text
}
