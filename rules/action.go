package rules

import "strings"

// Move takes one piece from a square to another. Castling is the royal piece's
// move of two files.
type Move struct {
	From, To  Square
	Promotion Role
}

// unknownMove stands in an announcement for a move that was not made or heard.
var unknownMove = Move{From: NoSquare, To: NoSquare}

func (m Move) squares() Squares { return m.From.Set() | m.To.Set() }

// ActionKind says what sort of thing a player does.
type ActionKind uint8

// The kinds of action.
const (
	Play       ActionKind = iota // a whole turn, or in Ghostrider an attempt at one
	Reveal                       // show a ghost before moving
	Block                        // reveal a ghost that a move has just passed over
	Allow                        // decline to block
	StartEvent                   // begin Peaceful Knights
)

// Action is one thing that a player does. Fields that do not apply are zero.
type Action struct {
	Kind    ActionKind
	Step    Move    // the knight step of a Peaceful Knights turn
	Move    Move    // From and To are the same in a standing claim
	Claim   bool    // the ghost claims that it shares Move.To
	Reveals Squares // ghosts shown once the move is made
	Square  Square  // the ghost of a Reveal or Block
}

// HasStep reports whether the action includes a knight step.
func (a Action) HasStep() bool { return a.Step.From != a.Step.To }

// HasMove reports whether the action includes an ordinary move or a claim.
func (a Action) HasMove() bool { return a.Move.From != a.Move.To || a.Claim }

// Coordinates writes an open game's turn as engines do: "g1f3,e2e4", "a7a8m".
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
