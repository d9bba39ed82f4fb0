// Package explain says why a turn is worse than another, and what the key of a
// puzzle does, in any of the games.
//
// It does not judge turns: a search or the solver supplies the lines. It plays
// them through the referee and finds a [Claim] or a [Point] that they confirm.
// Both are data, which tests can check before it is put into words.
//
// The tactics are defined in tactics.go, which the puzzle miner uses too. All
// words come from wording.go and the files named after it.
package explain

import "errant/rules"

// A Claim is what is wrong with a turn. Fields that do not apply are zero.
//
// The winner, here and below, is the side that gains by the claim's line: the
// opponent or, if the claim is Missed, the player.
type Claim struct {
	Kind Kind
	// Missed is true if the claim is about the better line, and so about what the
	// player could have done. Otherwise it is about what the opponent can now do.
	Missed bool
	// Line demonstrates the claim, from the position before the turn. It is that turn
	// and its refutation or, if Missed, the better line.
	Line []rules.Action
	// Player is who played the turn.
	Player rules.Color
	// Variant gives the pieces their names.
	Variant rules.Variant
	// TwoPartTurns is true if a turn is a knight step and a move.
	TwoPartTurns bool

	// Turns is how many turns the winner needs, to mate or to take the Victim.
	Turns int
	// Length is how many the winner has until a gain of material is safe, which may be more.
	Length int
	// Unproved means that the line is only the search's best play, and a defence may exist.
	Unproved bool
	// Ending is how the line ends the game.
	Ending rules.Reason

	// The Capturer takes the Victim. Both are placed as they stand before the winner's first turn.
	Victim, Capturer PlacedPiece
	Motif            Motif
	// Helper is the third piece that the Motif involves.
	Helper PlacedPiece
	// Partner is the piece in line with the Victim in a pin or a skewer, or the other one in a fork.
	Partner PlacedPiece
	// AlsoWon lists the other pieces that the winner takes, and Given those that it
	// loses. Equal trades are left out of both,
	// and so is a capture with which both the played turn and the better one begin.
	AlsoWon, Given []rules.Role

	// LostFirst is set if the played turn's line makes a Missed capture too, but only after
	// this piece has been taken.
	LostFirst PlacedPiece
	// BetterLeavesVictim is true if the Victim could be taken after the better turn too, but
	// a search finds that a mistake there.
	BetterLeavesVictim bool

	// First is the winner's first turn, for a gain of material.
	First FirstTurn
	// Recapture says why the loser cannot simply take back, at the end of a gain of material.
	Recapture Recapture

	// Cause is what the played turn did, or failed to do, that makes the line work.
	Cause Cause
	// WrongHalf is the caller's to set, in Peaceful Knights, even for a [Positional] claim.
	// KeepsOtherHalf says that the better turn differs in that half alone.
	WrongHalf      Half
	KeepsOtherHalf bool

	Ghosts GhostEvidence
}

// NetGain is what the winner of a [Material] claim gains, in pawns.
func (c Claim) NetGain() int {
	net := worth(c.Victim.Role)
	for _, role := range c.AlsoWon {
		net += worth(role)
	}
	for _, role := range c.Given {
		net -= worth(role)
	}
	return net
}

// firstIndex is the index of the winner's first turn in the claim's Line.
func (c Claim) firstIndex() int {
	if c.Missed {
		return 0
	}
	return 1
}

// A PlacedPiece is a piece on a square. The zero value is no piece.
type PlacedPiece struct {
	Role   rules.Role
	Square rules.Square
}

func (p PlacedPiece) exists() bool { return p.Role != rules.NoRole }

// Kind is the result that a claim says its line has.
type Kind uint8

// The kinds.
const (
	Positional   Kind = iota // nothing that a line can show
	Loss                     // the turn itself loses the game
	Mate                     // the solver proves mate in Turns, and in no fewer
	MatingAttack             // the line ends in mate, which was too long to prove
	Material                 // the Capturer takes the Victim, and a search finds too little in return
	Promotion                // the Capturer, a pawn, promotes and survives
	Attack                   // the line has a series of checks, and a search finds them winning
	Draw                     // the line draws the game
	Repetition               // the line leads to a draw by repetition
)

// Motif is how material is won.
type Motif uint8

// The motifs. With Hanging and Uncovered, the Victim is taken at once.
const (
	Combination      Motif = iota // none of the others
	Hanging                       // the Victim simply stands where it can be taken
	Uncovered                     // the Helper, a peaceful knight, first steps out of the Capturer's way
	Exchange                      // every turn is a capture on the Helper's square
	Fork                          // the Capturer moves to the Helper's square, and attacks the Victim and another piece
	Pin                           // the Helper pins the Victim to the Partner
	Skewer                        // the Capturer moves to the Helper's square, and attacks the Partner with the Victim behind it
	Trapped                       // the Victim is attacked, and is lost wherever it goes
	ForcedStep                    // the Helper, a peaceful knight, shields the Victim and has to step
	DiscoveredAttack              // the Helper moves out of the Capturer's line
	MateThreat                    // mate is threatened at the loser's last turn before the capture
	Checks                        // the winner checks with every turn before the capture, and more than once
)

// A Half is a part of a Peaceful Knights turn.
type Half uint8

// The halves.
const (
	NoHalf Half = iota
	StepHalf
	MoveHalf
	BothHalves
)

// GhostEvidence says how far a Ghostrider claim depends on what the player could
// not see. A placement is one set of squares on which the enemy's ghosts can be.
type GhostEvidence struct {
	// Placement is the one that the claim's line assumes.
	Placement rules.Squares
	// Probability is the total weight of the placements in which the claim holds. A ghost
	// that the line moves may start from any square that lets it make the same move.
	Probability float64
	// Unsure is those of the Placement's ghosts that the player could not be sure of.
	Unsure rules.Squares
	// Needed is set if one of those moves, guards or is captured in the line. It has every
	// square on which that ghost stands in a placement where the claim holds.
	Needed rules.Squares
	// Unseen is true if the Victim is a ghost of the player's whose square the enemy has not been told.
	Unseen bool
}
