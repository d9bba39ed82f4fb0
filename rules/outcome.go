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

// The reasons. NoReason is for a game that goes on, or a record that gives none.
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

var reasons = [...]struct{ name, phrase string }{
	NoReason:     {},
	Checkmate:    {"checkmate", " by checkmate"},
	Stalemate:    {"stalemate", " by stalemate"},
	DeadPosition: {"dead-position", ": neither side can mate"},
	Repetition:   {"repetition", " by repetition"},
	FiftyMoves:   {"fifty-moves", " by the fifty-move rule"},
	GhostCheck:   {"ghost-check", ": the ghost check went unanswered"},
	Resignation:  {"resignation", " by resignation"},
	Agreement:    {"agreement", " by agreement"},
	Time:         {"time", " on time"},
	Abandonment:  {"abandoned", ": the opponent left the game"},
}

// String returns a name such as "dead-position", which is empty for [NoReason].
func (r Reason) String() string { return reasons[r.known()].name }

func (r Reason) known() Reason {
	if int(r) >= len(reasons) {
		return NoReason
	}
	return r
}

// Outcome is how a game stands. The zero value is a game that goes on.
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

// String says the outcome in words, such as "White wins by checkmate".
func (o Outcome) String() string {
	phrase := reasons[o.Reason.known()].phrase
	switch winner, won := o.Winner(); {
	case won:
		return winner.Title() + " wins" + phrase
	case !o.Over():
		return "The game goes on"
	case o.Reason == Time:
		return "Draw: time ran out, but the opponent cannot give check"
	default:
		return "Draw" + phrase
	}
}

// claimable reports a draw that, over the board, counts only when it is claimed.
func (o Outcome) claimable() bool { return o.Reason == Repetition || o.Reason == FiftyMoves }

// waivable reports whether a record may play on past the outcome.
func (o Outcome) waivable() bool { return o.claimable() || o.Reason == DeadPosition }

// onBoard returns the outcome that the position alone gives.
func onBoard(status board.Status, turn Color, dead bool) Outcome {
	switch {
	case status == board.Checkmate:
		return Outcome{WinFor(turn.Other()), Checkmate}
	case status == board.Stalemate:
		return Outcome{Draw, Stalemate}
	case dead:
		return Outcome{Draw, DeadPosition}
	default:
		return Outcome{}
	}
}
