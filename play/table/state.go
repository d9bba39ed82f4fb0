package table

import (
	"context"
	"fmt"
	"time"

	"errant/play/terms"
	"errant/rules"
	"errant/saves"
)

// State is all that one seat may know at one moment. Nothing in it tells the
// mover of a Ghostrider move whether that move is pending.
type State struct {
	// View is the game as this seat sees it.
	View *rules.View
	// Token must accompany an action chosen from View.
	Token Token
	// Round counts the rematches. Each one swaps the seats' colours.
	Round int
	// Players is indexed by colour.
	Players [2]Player
	// ToAct is the side that the table waits for, while the game runs.
	ToAct rules.Color
	// Thinking is set while that side is a computer.
	Thinking bool
	// Control is the time control; Clocks means nothing without one, or PerTurn.
	Control saves.TimeControl
	Clocks  Clocks
	// Terms say whether the game is rated, and any odds.
	Terms terms.Terms
	// Offer awaits an answer, unless its Kind is NoOffer.
	Offer Offer
	// Notice is a sentence on the latest event that was not an action,
	// such as a declined offer. The next action clears it.
	Notice string
	// Warning says that a local game could not be saved, or that the computer failed.
	Warning string
	// FileNotice says that another program changed the game's file, and where the
	// game is saved now.
	FileNotice string
	// CanClaimWin is set once the opponent has been away for the grace period.
	CanClaimWin bool
	// NoHints is set between two remote people, who cannot see each other ask.
	NoHints bool
	// PerTurn is set in a correspondence game. Clocks then has the time left for the turn.
	PerTurn time.Duration
	// CanChat is never set for spectators, who neither read nor write.
	CanChat, Muted bool
	// Tournament is as in [Options].
	Tournament bool
	// Watchers counts the spectators on a server.
	Watchers int
	// Aborted is set for a game that was called off. It is over, but has no result.
	Aborted bool
	// Ratings is what a finished game did to its players' ratings on a server.
	Ratings RatingChanges

	messages   *[]Message // a pointer, so that states can be compared
	superseded <-chan struct{}
	closed     <-chan struct{}
}

// Token names the state of the game for which an action was chosen. Each seat
// counts only the changes that it can see.
type Token uint64

// Player is someone at the table.
type Player struct {
	saves.Player
	// Away is set while a remote player has no connection.
	Away bool
}

// RatingChange is a player's rating before and after a game.
type RatingChange struct{ Before, After int }

// String gives the new rating and the difference: "1662 (+162)".
func (c RatingChange) String() string { return fmt.Sprintf("%d (%+d)", c.After, c.After-c.Before) }

// RatingChanges is indexed by colour. The zero value is for a game that was not rated.
type RatingChanges [2]RatingChange

// Rated reports whether the game was rated.
func (c RatingChanges) Rated() bool { return c != RatingChanges{} }

// Clocks is a reading of both clocks.
type Clocks struct {
	// Left is indexed by colour.
	Left [2]time.Duration
	// Running is set if the clock of State.ToAct is counting down.
	Running bool
}

// Color returns the side that this seat plays, or false for a spectator.
func (s State) Color() (rules.Color, bool) { return s.View.Seat().Color() }

// Playing reports whether the seat is a player's.
func (s State) Playing() bool { return s.View.Seat() != rules.Public }

// Title names a side, and its player if they have a name: "Ann (White)".
func (s State) Title(side rules.Color) string {
	if name := s.Players[side].Name; name != "" {
		return name + " (" + side.Title() + ")"
	}
	return side.Title()
}

// Messages is the chat, without the opponent's part while that is muted.
func (s State) Messages() []Message {
	if s.messages == nil {
		return nil
	}
	return *s.messages
}

// Offered reports whether an offer awaits either player's answer.
func (s State) Offered() bool { return s.Offer.Kind != NoOffer }

// Over reports whether the game has ended, with or without a result.
func (s State) Over() bool { return s.Aborted || s.HasResult() }

// HasResult reports whether the game has been won or drawn. Only then are its secrets out.
func (s State) HasResult() bool { return s.View.Outcome().Over() }

// Ending says how a game that is over ended, such as "White wins by checkmate".
func (s State) Ending() string {
	if s.Aborted {
		return "The game was aborted"
	}
	return s.View.Outcome().String()
}

// MustAct reports whether the game waits for this seat.
func (s State) MustAct() bool {
	color, playing := s.Color()
	return playing && color == s.ToAct && !s.Over()
}

// MustAnswer reports whether an offer waits for this seat.
func (s State) MustAnswer() bool {
	color, playing := s.Color()
	return playing && s.Offered() && s.Offer.By != color
}

// Wait blocks until the seat has a newer state than s; the mere running of a
// clock does not count. It returns false if ctx ends or the table closes first.
func (s State) Wait(ctx context.Context) bool {
	select {
	case <-s.superseded:
		return true
	case <-s.closed:
		return false
	case <-ctx.Done():
		return false
	}
}
