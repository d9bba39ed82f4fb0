package rules

import (
	"slices"
	"strings"
)

// AnnouncementKind is the kind of an [Announcement].
type AnnouncementKind uint8

// The kinds of announcement. Games other than Ghostrider have only Moved and
// EventStarted.
const (
	Moved AnnouncementKind = iota + 1
	GhostMoved
	GhostRevealed
	MoveBlocked // By is the side whose move was blocked
	MoveRefused
	EventStarted
	GuessLost // a move failed to capture the hidden ghost that gave check, and lost the game
)

// Announcement is what the referee tells a seat about one action. A square that
// does not apply, or that the seat is not told, is [NoSquare].
type Announcement struct {
	Kind   AnnouncementKind
	By     Color
	Number int // the move number

	Step  Move // the knight step of a Peaceful Knights turn
	Move  Move
	Role  Role // the piece that made Move
	Claim bool // a standing claim if Move.From equals Move.To

	Captured    Role    // the captured piece, unless it is a ghost
	GhostsTaken Squares // where ghosts were captured; castling can capture two
	Reveals     Squares // ghosts revealed along with the move
	Square      Square  // where the ghost of a reveal or block stands
	Refusal     Refusal

	Check      bool // a visible piece now gives check
	GhostCheck bool // a hidden ghost now gives check

	writtenStep, writtenMove writtenMove
	ending                   Reason // why the game ended on the board after it, if it did
	enPassant                bool
	wasRevealed              bool // the ghost that moved was revealed until then
	provisional              bool // its effect on hidden enemy ghosts is not known yet
}

// newAnnouncement starts an announcement for the side to move, with no squares set.
func (b *moverBoard) newAnnouncement(kind AnnouncementKind) Announcement {
	return Announcement{
		Kind: kind, By: b.turn, Number: b.moveNumber, Step: unknownMove, Move: unknownMove, Square: NoSquare,
	}
}

// heardBy returns the part of the announcement that a seat is told. Of another
// player's ghost move, it hears the origin only if the ghost was revealed, and
// the destination only if the ghost captured or claimed.
func (a Announcement) heardBy(seat Seat) Announcement {
	if !a.EndsTurn() {
		a.Reveals = 0 // A refused or blocked move reveals nothing.
	}
	if a.Kind != GhostMoved || seat == SeatOf(a.By) || seat == AllSeeing || a.isStandingClaim() {
		return a
	}
	if !a.wasRevealed {
		a.Move.From = NoSquare
	}
	if !a.writtenMove.capture {
		a.Move.To = NoSquare
	}
	a.writtenMove = writtenMove{role: Ghost, to: a.Move.To, capture: a.writtenMove.capture}
	if a.wasRevealed {
		a.writtenMove.setOrigin(a.Move.From)
	}
	return a
}

// EndsTurn reports whether the announced action ended its player's turn.
func (a Announcement) EndsTurn() bool {
	return a.Kind == Moved || a.Kind == GhostMoved || a.Kind == GuessLost
}

// Squares returns the squares that the announcement names.
func (a Announcement) Squares() Squares {
	return a.Step.squares() | a.Move.squares() | a.Square.Set() | a.Reveals | a.GhostsTaken
}

// Notation writes the announcement in the notation of records. A square that the
// seat was not told is "?". A refused or blocked move is written as it was tried.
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

func (a Announcement) hasStep() bool         { return a.writtenStep.role != NoRole }
func (a Announcement) hasMove() bool         { return a.Role != NoRole }
func (a Announcement) isStandingClaim() bool { return a.Claim && a.Move.From == a.Move.To }

// captures lists the pieces that the move captured.
func (a Announcement) captures() []Role {
	taken := slices.Repeat([]Role{Ghost}, a.GhostsTaken.Count())
	if a.Captured != NoRole {
		taken = append(taken, a.Captured)
	}
	return taken
}

// turnText writes the step, move and reveals, separated by commas: "Ge2,G@e2+".
func (a Announcement) turnText(letters Letters) string {
	var parts []string
	if a.hasStep() {
		parts = append(parts, a.writtenStep.text(letters))
	}
	if a.hasMove() {
		parts = append(parts, a.writtenMove.text(letters))
	}
	for square := range a.Reveals.All() {
		parts = append(parts, revealText(square))
	}
	return strings.Join(parts, ",") + a.suffix()
}

// suffix returns the sign that follows the turn: "#" for mate, "+" for check, or
// "=" for a knight step that stalemates its own player.
func (a Announcement) suffix() string {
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

// ScreenNotation adds the space that the screen shows after a comma: "Nf3, e4".
func ScreenNotation(text string) string { return strings.ReplaceAll(text, ",", ", ") }
