// Package explain says why a turn is worse than another, in any of the games.
//
// It does no judging: a search or the solver supplies the two lines. It plays
// them through the referee and finds a [Claim] that they bear out, which is data
// that can be checked before it is a sentence.
package explain

import "errant/rules"

// A Claim is what is wrong with a turn. Fields that do not apply are zero.
type Claim struct {
	Kind Kind
	// Missed says that the claim is about the better line, and about what the
	// player could have done. Otherwise it is about what the opponent can now do.
	Missed bool
	// Line shows it, from the position before the turn: that turn and its
	// refutation or, if Missed, the better line.
	Line []rules.Action
	// Player is who played the turn, and Variant names the pieces.
	Player  rules.Color
	Variant rules.Variant
	// TwoPart is set if a turn is more than one move.
	TwoPart bool

	// Turns is how many the winning side needs, to mate or to take the Victim.
	Turns int
	// Ending is how the line ends the game.
	Ending rules.Reason

	// The men stand where they are when the winning side begins.
	Victim, Taker Man
	// Helper is the third man of the Motif, and Partner the man on the Victim's line in a pin or skewer.
	Helper, Partner Man
	Motif           Motif
	// Also are the other pieces won, and Price those given, less like for like.
	Also, Price []rules.Role

	Aspect Aspect
	Ghosts Ghosts
}

// A Man is a piece on a square.
type Man struct {
	Role   rules.Role
	Square rules.Square
}

// Kind is what a claim says comes of its line.
type Kind uint8

// The kinds.
const (
	Positional   Kind = iota // nothing concrete: see the Aspect
	Loss                     // the turn itself loses the game
	Mate                     // the solver proves mate in so many Turns, and no fewer
	MatingAttack             // the line ends in mate, which was too long to prove
	Material                 // the Taker takes the Victim, and no exchange wins much back
	Promotion                // the Taker, a pawn, promotes and survives
	Draw                     // the line draws the game
	Repetition               // the line comes back to an earlier position
)

// Motif is how material is won.
type Motif uint8

// The motifs.
const (
	Combination      Motif = iota // none of the others
	Hanging                       // the Victim is taken at once
	EnPrise                       // and it has just moved there
	Unblocked                     // and the Helper has just left the Taker's line
	Screen                        // the same, and the better turn leaves the Helper there
	Unguarded                     // and the Helper was guarding it
	Uncovered                     // and the Helper, a peaceful knight, first steps out of the way
	Exchange                      // every turn is a capture on the Helper's square
	Fork                          // the Taker, as the Helper, attacks the Victim and another
	Pin                           // the Helper pins the Victim to the Partner
	Skewer                        // the Taker, as the Helper, attacks the Partner, with the Victim behind that
	Trapped                       // the Victim is attacked, and is lost wherever it goes
	ForcedStep                    // the Helper, a peaceful knight, shields the Victim and has to step
	DiscoveredAttack              // the Helper moves out of the Taker's line
	MateThreat                    // mate is threatened at the loser's last turn before the capture
	Checks                        // the winner checks with every turn before the capture, and more than once
)

// Aspect is the part of the evaluation that fell most, for the player.
type Aspect uint8

// The aspects.
const (
	NoAspect Aspect = iota
	Balance
	Safety
	Attack
	Activity
	Structure
	PassedPawns
	Threats
	Aspects // their number
)

// Ghosts says how far a Ghostrider claim depends on what the player could not see.
type Ghosts struct {
	// Placement is where the line supposes the enemy's ghosts to be.
	Placement rules.Squares
	// Ghost is a hidden one that wins or is won by the line, if its square is uncertain.
	Ghost rules.Squares
	// Some placements, of All that are possible, have that Ghost or else bear the
	// claim out. Some is 0 if they were not counted.
	Some, All int
}
