package rules

import (
	"errors"
	"fmt"
)

// Every error about an action matches one of these under [errors.Is]. The error's
// own text explains the problem to the player.
var (
	ErrUnreadable = errors.New("unreadable move")
	ErrIllegal    = errors.New("illegal move")
	ErrAmbiguous  = errors.New("ambiguous move")

	// These three mean that the action is legal so far, but incomplete.
	ErrNeedsMove      = errors.New("the knight step needs an ordinary move")
	ErrNeedsPromotion = errors.New("the pawn needs a piece to promote to")
	ErrNeedsReveal    = errors.New("the move needs a reveal")
)

var (
	errOver      = illegalf("the game is over")
	errWaiting   = illegalf("it is not your turn")
	errNoGhosts  = illegalf("there are no ghosts in this game")
	errNoEvent   = illegalf("this game has no event")
	errOneMove   = illegalf("a turn has only one move in this game")
	errEmptyTurn = illegalf("the turn has no move")
)

// actionError prints as its reason alone, and matches its kind under [errors.Is].
type actionError struct {
	kind   error
	reason string
}

func (e *actionError) Error() string { return e.reason }
func (e *actionError) Unwrap() error { return e.kind }

func actionErrorf(kind error, format string, args ...any) error {
	return &actionError{kind: kind, reason: fmt.Sprintf(format, args...)}
}

func illegalf(format string, args ...any) error { return actionErrorf(ErrIllegal, format, args...) }

// isIncomplete reports whether err says only that the action lacks a part.
func isIncomplete(err error) bool {
	return errors.Is(err, ErrNeedsMove) || errors.Is(err, ErrNeedsPromotion) || errors.Is(err, ErrNeedsReveal)
}
