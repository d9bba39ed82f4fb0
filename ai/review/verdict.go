// Package review judges turns, each by what its player could know. For a turn that
// it marks, it finds the lines from which package explain gives the reason.
//
// Package play/review uses it to review whole games.
package review

import (
	"errant/ai/explain"
	"errant/ai/ghostai"
	"errant/rules"
)

// A Grade says how bad a turn was.
type Grade uint8

// The grades.
const (
	Sound Grade = iota
	Inaccuracy
	Mistake
	Blunder
)

var grades = [...]struct {
	name, mark string
	minLoss    float64 // the least fall in the player's chances
}{
	Sound:      {name: "sound", mark: "", minLoss: 0},
	Inaccuracy: {name: "inaccuracy", mark: "?!", minLoss: 0.08},
	Mistake:    {name: "mistake", mark: "?", minLoss: 0.16},
	Blunder:    {name: "blunder", mark: "??", minLoss: 0.28},
}

func (g Grade) String() string { return grades[g].name }

// Mark returns the grade's sign in notation, such as "??".
func (g Grade) Mark() string { return grades[g].mark }

// A Verdict compares a turn with the best that the search finds.
type Verdict struct {
	Index        int         // of the action in its game
	Before       *rules.View // the player's own
	Played, Best rules.Action
	// Chances is the player's expected score after the turn, from 0 for a loss to 1
	// for a win. BestChances is the same after the best turn.
	Chances, BestChances float64
	// Doubt is the part of the fall in chances that the searches do not agree on. It
	// does not count towards the grade.
	Doubt float64
	// MissedMate is true if the player had a short mate, and has none after the turn.
	MissedMate bool
	// Gamble is set if the turn stakes a ghost on the enemy's overlooking it. Such a turn
	// is never the best, and is not graded, since it pays against some enemies and not others.
	Gamble ghostai.Gamble
	// Merit is set if the turn was especially well played.
	Merit Merit
	// Reason says why the turn is marked or has merit, in sentences that have no
	// notation. It is empty if a marked turn has no reason that the board can show.
	Reason string

	// The other fields are set only for a marked turn.

	// Fault names the kind of mistake, as in "allowing mate".
	Fault string
	// Refutation is the play that punishes the turn, and BestLine the best play in place
	// of it. Both are empty without a concrete reason, and a missed win has no refutation.
	Refutation, BestLine []rules.Action
	// Placement is where both lines assume the enemy's ghosts to be, in Ghostrider.
	// It is one that the player had to allow for, and need not be the true one.
	Placement rules.Squares
}

// By returns who played the turn.
func (v *Verdict) By() rules.Color { return v.Before.Turn() }

// Loss is how far the turn lowered the player's chances.
func (v *Verdict) Loss() float64 { return v.BestChances - v.Chances }

// Grade grades the turn by how far the player's chances fell.
func (v *Verdict) Grade() Grade {
	if v.Gamble.Exists() {
		return Sound
	}
	grade := Blunder
	for grade > Sound && v.Loss()-v.Doubt < grades[grade].minLoss {
		grade--
	}
	if v.MissedMate {
		return max(grade, Inaccuracy)
	}
	return grade
}

// IsMarked reports whether the turn is an inaccuracy or worse.
func (v *Verdict) IsMarked() bool { return v.Grade() >= Inaccuracy }

// DeservesComment reports whether the turn is marked or a gamble.
func (v *Verdict) DeservesComment() bool { return v.IsMarked() || v.Gamble.Exists() }

// IsPraised reports whether the turn has a merit.
func (v *Verdict) IsPraised() bool { return v.Merit != NoMerit }

// IsMistake reports whether the turn is a mistake or a blunder.
func (v *Verdict) IsMistake() bool { return v.Grade() >= Mistake }

// WhiteShare is White's expected score after the turn, from 0 to 1.
func (v *Verdict) WhiteShare() float64 {
	if v.By() == rules.Black {
		return 1 - v.Chances
	}
	return v.Chances
}

// RefutationGame returns a game of the turn and its refutation, which starts in
// the position before the turn. It is nil if the turn is sound.
func (v *Verdict) RefutationGame() *rules.Game {
	return v.gameOf(append([]rules.Action{v.Played}, v.Refutation...))
}

// BestGame is like [Verdict.RefutationGame], for the best line or else the best turn.
func (v *Verdict) BestGame() *rules.Game {
	if len(v.BestLine) == 0 {
		return v.gameOf([]rules.Action{v.Best})
	}
	return v.gameOf(v.BestLine)
}

func (v *Verdict) gameOf(line []rules.Action) *rules.Game {
	game, err := explain.StartGame(v.Before, v.Placement)
	if err != nil || v.Grade() == Sound {
		return nil
	}
	for _, turn := range line {
		played := explain.PlayTurn(game, turn)
		if !played {
			break
		}
	}
	return game
}

// Turns returns the indices of the actions that a review judges: the turns that
// were played. Refused and blocked attempts cost their player nothing.
func Turns(game *rules.Game) []int {
	var turns []int
	for i := range game.Len() {
		if entry := game.Entry(i); entry.Action.Kind == rules.Play && entry.Fate == rules.Played {
			turns = append(turns, i)
		}
	}
	return turns
}
