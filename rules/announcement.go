package rules

import (
	"slices"
	"strings"
)

// AnnouncementKind says what happened.
type AnnouncementKind uint8

// The kinds of announcement. The open games have only Moved and EventStarted.
const (
	Moved AnnouncementKind = iota + 1
	GhostMoved
	GhostRevealed
	MoveBlocked // By is the side whose move was blocked
	MoveRefused
	EventStarted
	GuessLost // the attempt that lost to a ghost check
)

// Announcement is one thing that a seat has heard. A square that does not apply,
// or that the seat was not told, is [NoSquare].
type Announcement struct {
	Kind   AnnouncementKind
	By     Color
	Number int // the move number

	Step  Move // a peaceful knight's step
	Move  Move
	Role  Role // what made Move
	Claim bool // standing if Move.From and Move.To are the same

	Captured    Role    // a piece taken that is not a ghost
	GhostsTaken Squares // castling can take two
	Reveals     Squares // made with the move
	Square      Square  // the ghost of a reveal or block
	Refusal     Refusal

	Check, GhostCheck bool

	stepToken, moveToken token
	ending               Reason // what the board gave after it
	enPassant            bool
	vanished             bool // the ghost that moved was a revealed one
	unsettled            bool // what it does to hidden ghosts is not known yet
}

func (l *layout) announce(kind AnnouncementKind) Announcement {
	return Announcement{
		Kind: kind, By: l.turn, Number: l.moveNumber, Step: unknownMove, Move: unknownMove, Square: NoSquare,
	}
}

// heardBy leaves out what a seat is not told.
func (a Announcement) heardBy(seat Seat) Announcement {
	if !a.EndsTurn() {
		a.Reveals = 0 // They were not made.
	}
	if a.Kind != GhostMoved || seat == SeatOf(a.By) || seat == AllSeeing || a.standing() {
		return a
	}
	if !a.vanished {
		a.Move.From = NoSquare
	}
	if !a.moveToken.capture {
		a.Move.To = NoSquare
	}
	a.moveToken = token{role: Ghost, to: a.Move.To, capture: a.moveToken.capture}
	if a.vanished {
		a.moveToken.fromFile, a.moveToken.fromRank = fileLetter(a.Move.From), rankDigit(a.Move.From)
	}
	return a
}

// EndsTurn reports whether the player's turn was over after it.
func (a Announcement) EndsTurn() bool {
	return a.Kind == Moved || a.Kind == GhostMoved || a.Kind == GuessLost
}

// Squares returns the squares that the announcement names.
func (a Announcement) Squares() Squares {
	return a.Step.squares() | a.Move.squares() | a.Square.Set() | a.Reveals | a.GhostsTaken
}

// Notation writes the announcement for a move list, as files do. A square that
// the seat was not told is "?". A refused or blocked move is written as tried.
func (a Announcement) Notation(letters Letters) string {
	switch a.Kind {
	case GhostRevealed:
		return revealText(a.Square)
	case EventStarted:
		return commandText(Action{Kind: StartEvent})
	default:
		return a.turnText(letters)
	}
}

func (a Announcement) hasStep() bool  { return a.stepToken.role != NoRole }
func (a Announcement) hasMove() bool  { return a.Role != NoRole }
func (a Announcement) standing() bool { return a.Claim && a.Move.From == a.Move.To }

func (a Announcement) captures() []Role {
	taken := slices.Repeat([]Role{Ghost}, a.GhostsTaken.Count())
	if a.Captured != NoRole {
		taken = append(taken, a.Captured)
	}
	return taken
}

func (a Announcement) turnText(letters Letters) string {
	var parts []string
	if a.hasStep() {
		parts = append(parts, a.stepToken.text(letters))
	}
	if a.hasMove() {
		parts = append(parts, a.moveToken.text(letters))
	}
	for square := range a.Reveals.All() {
		parts = append(parts, revealText(square))
	}
	return strings.Join(parts, ",") + a.sign()
}

func (a Announcement) sign() string {
	switch {
	case !a.EndsTurn():
		return ""
	case a.ending == Checkmate:
		return "#"
	case !a.hasMove() && a.ending == Stalemate:
		return "="
	case a.hasMove() && (a.Check || a.GhostCheck):
		return "+"
	default:
		return ""
	}
}

func revealText(s Square) string { return "G@" + s.String() }

// ScreenNotation spaces a turn as the screen shows it: "Nf3, e4".
func ScreenNotation(text string) string { return strings.ReplaceAll(text, ",", ", ") }
