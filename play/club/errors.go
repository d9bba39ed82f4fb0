package club

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"errant/play/table"
)

// A refusalError says why a request is not allowed, in words for the guest. Any
// other error from the database is a failure, whose cause only the log gets.
type refusalError string

func (e refusalError) Error() string { return string(e) }

const (
	errNotACode     refusalError = "that is not a code: a game's has 8 letters and digits, and a rejoin code 16"
	errWrongCode    refusalError = "no game has that code"
	errGone         refusalError = "that game is no longer on offer"
	errNotStarted   refusalError = "that game has not started yet"
	errStarted      refusalError = "the game has already started"
	errUnfinished   refusalError = "that game is not over yet"
	errAborted      refusalError = "that game was aborted, so it has no PGN"
	errPrivate      refusalError = "that game is private"
	errNotYours     refusalError = "that is not your challenge"
	errOwnChallenge refusalError = "that is your own challenge: give the code to your opponent"
	errTaken        refusalError = "someone else has accepted that challenge"
	errNotInvited   refusalError = "that challenge is for another member"
	errDeclined     refusalError = "that challenge has been declined"
	errNoChallenge  refusalError = "that is not a challenge to you"
	errSelf         refusalError = "you cannot challenge yourself"
	errNotAMember   refusalError = "that is only for members, who are known by an SSH key, and you have none"
	errManySent     refusalError = "you have sent too many challenges that are not yet accepted; please withdraw one first"
	errManyToOne    refusalError = "you have sent that member too many challenges that are not yet accepted; please withdraw one first"
	errFull         refusalError = "the server has as many games as it can hold; please try again later"
	errTooManyGames refusalError = "you have too many unfinished games; please finish or withdraw one first"
	errLobbyFull    refusalError = "the lobby has as many challenges as it can list; invite a friend by code, or please try again later"
	errComputerBusy refusalError = "the computer is playing as many games as it can; please try again later"
	errClosed       refusalError = "the server is stopping"
	errUnreadable   refusalError = "the server cannot read what you asked for; its host will find the reason in the log"
)

var errTooManyGuesses = refusalError(fmt.Sprintf("too many wrong codes; please wait %d seconds", guessInterval/time.Second))

// IsLimit reports whether a new game was refused for a limit that [Guest.CanCreate] checks.
func IsLimit(err error) bool {
	refusal, _ := errors.AsType[refusalError](err)
	return slices.Contains([]refusalError{errFull, errTooManyGames, errLobbyFull, errComputerBusy}, refusal)
}

// refusef makes a refusal. Its arguments must be safe to print.
func refusef(format string, args ...any) error { return refusalError(fmt.Sprintf(format, args...)) }

func isRefusal(err error) bool {
	_, ok := errors.AsType[refusalError](err)
	return ok
}

// write makes a change that a guest has asked for, and returns an error that the guest may see.
func (c *Club) write(change func(tx *querier) error) error {
	err := c.db.write(change)
	if err == nil || isRefusal(err) {
		return err
	}
	c.log.Warn("change not saved", "error", err)
	return table.ErrNotSaved
}

// readError turns an error from reading the database into one that a guest may see.
func (c *Club) readError(err error) error {
	switch {
	case err == nil, isRefusal(err):
		return err
	case c.isClosed():
		return errClosed
	}
	c.log.Error("database not read", "error", err)
	return errUnreadable
}
