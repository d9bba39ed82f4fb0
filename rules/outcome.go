package rules

import "errant/rules/board"

// Result is the score of a game.
type Result uint8

// The results.
const (
	Unfinished Result = iota
	WhiteWins
	BlackWins
	Draw
)

// WinFor returns the result in which c wins.
func WinFor(c Color) Result { return WhiteWins + Result(c) }

// String returns the result as a record writes it, such as "1-0".
func (r Result) String() string { return [...]string{"*", "1-0", "0-1", "1/2-1/2"}[r&3] }

// Reason is why a game ended.
type Reason uint8

// The reasons. NoReason is for an unfinished game, or a record that states no reason.
const (
	NoReason Reason = iota
	Checkmate
	Stalemate
	DeadPosition
	Repetition
	FiftyMoves
	GhostCheck
	Resignation
	Agreement
	Time
	// Abandonment is a win that was claimed because the opponent had left.
	Abandonment
)

// reasons gives each Reason's name, and the phrase that follows "White wins" or "Draw".
var reasons = [...]struct{ name, phrase string }{
	NoReason:     {},
	Checkmate:    {name: "checkmate", phrase: " by checkmate"},
	Stalemate:    {name: "stalemate", phrase: " by stalemate"},
	DeadPosition: {name: "dead-position", phrase: ": neither side can mate"},
	Repetition:   {name: "repetition", phrase: " by repetition"},
	FiftyMoves:   {name: "fifty-moves", phrase: " by the fifty-move rule"},
	GhostCheck:   {name: "ghost-check", phrase: ": the ghost check went unanswered"},
	Resignation:  {name: "resignation", phrase: " by resignation"},
	Agreement:    {name: "agreement", phrase: " by agreement"},
	Time:         {name: "time", phrase: " on time"},
	Abandonment:  {name: "abandoned", phrase: ": the opponent left the game"},
}

// String returns a name such as "dead-position", which is empty for [NoReason].
func (r Reason) String() string { return reasons[r.orNone()].name }

// orNone replaces a value that is out of range with NoReason.
func (r Reason) orNone() Reason {
	if int(r) >= len(reasons) {
		return NoReason
	}
	return r
}

// Outcome is a game's result and the reason for it. The zero value means that the
// game has not ended.
type Outcome struct {
	Result Result
	Reason Reason
}

// Over reports whether the game has ended.
func (o Outcome) Over() bool { return o.Result != Unfinished }

// Winner returns the side that won, if one did.
func (o Outcome) Winner() (Color, bool) {
	if o.Result == BlackWins {
		return Black, true
	}
	return White, o.Result == WhiteWins
}

// String describes the outcome, as in "White wins by checkmate".
func (o Outcome) String() string {
	phrase := reasons[o.Reason.orNone()].phrase
	if winner, won := o.Winner(); won {
		return winner.Title() + " wins" + phrase
	}
	switch {
	case !o.Over():
		return "The game goes on"
	case o.Reason == Time:
		return "Draw: time ran out, but the opponent cannot give check"
	default:
		return "Draw" + phrase
	}
}

// isClaimableDraw reports whether o is a draw that, in over-the-board chess, counts
// only if a player claims it.
func (o Outcome) isClaimableDraw() bool { return o.Reason == Repetition || o.Reason == FiftyMoves }

// recordMayContinue reports whether o is a draw that players elsewhere may not have
// noticed, so that an imported record may have more moves.
func (o Outcome) recordMayContinue() bool { return o.isClaimableDraw() || o.Reason == DeadPosition }

// outcomeFromStatus returns the outcome of a position, given its status, the side
// to move and whether it is a dead position.
func outcomeFromStatus(status board.Status, turn Color, dead bool) Outcome {
	switch {
	case status == board.Checkmate:
		return Outcome{Result: WinFor(turn.Other()), Reason: Checkmate}
	case status == board.Stalemate:
		return Outcome{Result: Draw, Reason: Stalemate}
	case dead:
		return Outcome{Result: Draw, Reason: DeadPosition}
	default:
		return Outcome{}
	}
}
