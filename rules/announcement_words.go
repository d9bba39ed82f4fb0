package rules

import (
	"fmt"
	"strings"

	"errant/rules/notation"
	"errant/rules/text"
)

// String describes the announcement in full sentences.
func (a Announcement) String() string {
	player, enemy := a.By.Title(), a.By.Other().Title()
	switch a.Kind {
	case GhostRevealed:
		return fmt.Sprintf("%s reveals a ghost on %s.", player, a.Square)
	case EventStarted:
		return player + " starts Peaceful Knights." + a.checkWords()
	case MoveBlocked:
		return fmt.Sprintf("%s blocks %s with a ghost on %s.", enemy, a.turnText(EngineLetters), a.Square)
	case MoveRefused:
		if a.isStandingClaim() {
			return fmt.Sprintf("%s's claim on %s fails: no %s ghost is there.", player, a.Move.To, a.By.Other())
		}
		return fmt.Sprintf("%s's %s is refused: %s.", player, a.turnText(EngineLetters), a.refusalWords())
	case GuessLost:
		return fmt.Sprintf("%s tries %s, which misses the checking ghost.", player, a.turnText(EngineLetters))
	default:
		return player + ": " + a.turnWords() + "." + a.checkWords()
	}
}

// refusalWords gives the reason for a refused move, as a clause.
func (a Announcement) refusalWords() string {
	switch {
	case a.Refusal == Occupied:
		return fmt.Sprintf("%s is occupied by a ghost", a.Move.To)
	case a.Refusal == NoGhost:
		return fmt.Sprintf("there is no ghost on %s", a.Move.To)
	case a.writtenMove.castle != notation.NoCastling:
		return "the king's path is attacked by a ghost"
	default:
		return fmt.Sprintf("%s is attacked by a ghost", a.Move.To)
	}
}

// checkWords returns the sentence about check or mate, with a leading space, or "".
func (a Announcement) checkWords() string {
	switch {
	case a.ending == Checkmate:
		return " Checkmate."
	case a.ending == Stalemate:
		return " Stalemate."
	case a.Check && a.GhostCheck:
		return " Check, and ghost check."
	case a.GhostCheck:
		return " Ghost check."
	case a.Check:
		return " Check."
	default:
		return ""
	}
}

// turnWords describes a whole turn: "knight g1 to f3, then pawn e2 to e4".
func (a Announcement) turnWords() string {
	var parts []string
	if a.hasStep() {
		parts = append(parts, fmt.Sprintf("knight %s to %s", a.Step.From, a.Step.To))
	}
	if a.hasMove() {
		parts = append(parts, a.moveWords()+a.captureWords())
	}
	words := strings.Join(parts, ", then ")
	if a.Move.Promotion != NoRole {
		words += ", promoting to a " + a.Move.Promotion.String()
	}
	if a.Reveals != 0 {
		words += ", revealing " + listGhosts(a.Reveals)
	}
	return words
}

// moveWords describes the ordinary move, as far as the seat was told its squares.
func (a Announcement) moveWords() string {
	from, to := a.Move.From, a.Move.To
	switch {
	case a.writtenMove.castle == notation.Kingside:
		return "castles kingside"
	case a.writtenMove.castle == notation.Queenside:
		return "castles queenside"
	case a.isStandingClaim():
		return fmt.Sprintf("ghost stays on %s", to)
	case from == NoSquare && to == NoSquare:
		return "a ghost moves"
	case from == NoSquare:
		return fmt.Sprintf("a ghost moves to %s", to)
	case to == NoSquare:
		return fmt.Sprintf("the ghost on %s moves and vanishes", from)
	default:
		return fmt.Sprintf("%s %s to %s", a.Role, from, to)
	}
}

// captureWords describes what the move claimed or captured, with a leading comma.
// It returns "" if there was nothing.
func (a Announcement) captureWords() string {
	switch {
	case a.Claim && a.GhostsTaken != 0:
		return ", claiming and taking a ghost"
	case a.Claim && a.provisional:
		return ", claiming a ghost there"
	case a.Claim:
		return ", claiming a ghost that is not there"
	}
	var taken []string
	if a.enPassant {
		taken = append(taken, "a pawn en passant")
	} else if a.Captured != NoRole {
		taken = append(taken, "a "+a.Captured.String())
	}
	if a.GhostsTaken != 0 {
		taken = append(taken, listGhosts(a.GhostsTaken))
	}
	if taken == nil {
		return ""
	}
	return ", taking " + strings.Join(taken, " and ")
}

// commandWords describes an action that is not a turn.
func commandWords(a Action) string {
	switch a.Kind {
	case Reveal:
		return "reveal the ghost on " + a.Square.String()
	case Block:
		return "block with the ghost on " + a.Square.String()
	case Allow:
		return "allow the move"
	default:
		return "start Peaceful Knights"
	}
}

func listGhosts(squares Squares) string {
	if squares.Count() == 1 {
		return "a ghost on " + squares.String()
	}
	return "ghosts on " + listSquares(squares)
}

// listSquares writes "a1, b2 and c3".
func listSquares(squares Squares) string { return text.List(strings.Fields(squares.String()), "and") }
