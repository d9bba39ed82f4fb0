package rules

import (
	"slices"

	"errant/rules/board"
)

// stance is a position as one seat knows it, and what may be done from there.
// It never changes.
type stance interface {
	setup() Setup
	at(Square) Piece
	ghosts(Color) (all, revealed Squares)
	layout() layout
	phase() Phase
	threat() Threat
	// choices and actions are as for [View.Choices] and [View.Actions].
	choices() []Action
	actions() []Action
	// vet returns the action in its standard form, and why it cannot be taken.
	vet(Action) (Action, error)
	// preview announces a vetted turn as far as its player can foresee it.
	preview(Action) Announcement
	// resembles reports whether an earlier stance looks like the same position.
	resembles(stance) bool
}

// Phase says what a seat is asked for.
type Phase uint8

// The phases.
const (
	Waiting      Phase = iota // for the other player, in Ghostrider
	KnightStep                // the first half of a Peaceful Knights turn
	OrdinaryMove              // in Ghostrider, a reveal may come first
	BlockOffer                // block the move in [View.Offer], or allow it
	Over
)

// View is what one seat knows of a game at one point. It never changes, and is
// safe for concurrent use. In Ghostrider only the view of the seat that must act
// offers actions; in the open games every view does.
type View struct {
	variant   Variant
	seat      Seat
	stance    stance
	outcome   Outcome
	earlier   *View        // before news was heard; nil at the start
	news      Announcement // unset at the start
	deduction *deduction   // for Ghostrider's players
}

func (v *View) next(stance stance, news Announcement) *View {
	next := &View{variant: v.variant, seat: v.seat, stance: stance, earlier: v, news: news}
	if v.deduction != nil {
		next.deduction = &deduction{cache: v.deduction.cache}
	}
	return next
}

// Variant returns which game this is.
func (v *View) Variant() Variant { return v.variant }

// Seat returns whose view this is.
func (v *View) Seat() Seat { return v.seat }

// Turn returns the side to play. The player asked to block counts as that side.
func (v *View) Turn() Color {
	if player, _ := v.seat.Color(); v.Phase() == BlockOffer {
		return player
	}
	return v.stance.layout().turn
}

// MoveNumber returns the number of the move being played.
func (v *View) MoveNumber() int { return v.stance.layout().moveNumber }

// Outcome returns how the game stands.
func (v *View) Outcome() Outcome { return v.outcome }

// Peaceful reports whether the knights are peaceful now.
func (v *View) Peaceful() bool { return isPeaceful(v.stance) }

// Setup returns the position with the ghosts that the seat can see. Once the
// event has started, its variant is [Peaceful].
func (v *View) Setup() Setup { return v.stance.setup() }

// FEN writes [View.Setup].
func (v *View) FEN() string { return v.Setup().FEN() }

// At returns the piece that the seat sees on a square. Of two ghosts there, it
// returns the seat's own, or else White's.
func (v *View) At(s Square) Piece {
	if s >= NoSquare {
		return Piece{}
	}
	return v.stance.at(s)
}

// Ghosts returns c's ghosts that the seat can see.
func (v *View) Ghosts(c Color) Squares {
	all, _ := v.stance.ghosts(c)
	return all
}

// Revealed returns c's ghosts that everyone can see.
func (v *View) Revealed(c Color) Squares {
	_, revealed := v.stance.ghosts(c)
	return revealed
}

// Captured lists what a side is known to have taken, the queens first.
func (v *View) Captured(by Color) []Role {
	var taken []Role
	for at := v; at.earlier != nil; at = at.earlier {
		if at.news.By == by {
			taken = append(taken, at.news.captures()...)
		}
	}
	slices.SortFunc(taken, func(a, b Role) int { return int(b.Orthodox()) - int(a.Orthodox()) })
	return taken
}

// Phase returns what the seat is asked for.
func (v *View) Phase() Phase {
	if v.outcome.Over() {
		return Over
	}
	return v.stance.phase()
}

// Choices lists what can be picked on the board now. In [KnightStep] these are
// bare steps, to be given to [View.Draft]. In [OrdinaryMove] they are whole
// turns, each with the reveals that it needs, and the standing claims.
func (v *View) Choices() []Action {
	if v.outcome.Over() {
		return nil
	}
	return v.stance.choices()
}

// Actions lists the complete actions that the seat may take. A Ghostrider move
// comes with the reveals that it needs, with each single one, and with all:
// every combination, unless the player has more than two hidden ghosts.
func (v *View) Actions() []Action {
	if v.outcome.Over() {
		return nil
	}
	return v.stance.actions()
}

// Check says why the seat may not take an action, or returns nil.
func (v *View) Check(action Action) error {
	if v.outcome.Over() {
		return errOver
	}
	_, err := v.stance.vet(action)
	return err
}

// Draft returns the private view after a knight step. Its choices, and what it
// parses, are whole turns that begin with the step. If the step would end the
// game, it has that outcome.
func (v *View) Draft(step Move) (*View, error) {
	open, isOpen := v.stance.(*openState)
	switch {
	case v.outcome.Over():
		return nil, errOver
	case !isOpen:
		return nil, errOneMove
	}
	stepped, err := open.afterStep(step)
	if err != nil {
		return nil, err
	}
	draft := *v
	draft.stance, draft.outcome = stepped, stepped.judge()
	return &draft, nil
}

// Parse reads an action as people write it: in short, long or coordinate
// notation, with figurines or in lower case; "Nf3, e4" or "Ge2,G@e2"; or one of
// "reveal e2", "claim e5", "block c4", "allow" and "event".
//
// With [ErrNeedsMove] and [ErrNeedsPromotion] it returns the action so far, and
// with [ErrNeedsReveal] the action with the reveals that it needs.
func (v *View) Parse(text string, letters Letters) (Action, error) {
	if v.outcome.Over() {
		return Action{}, errOver
	}
	return parseAction(v.stance, text, letters)
}

// Notation writes an action of this view as files do: "Nf3,e4". The actions
// that are not turns come out as [View.Parse] reads them. It returns "" for a
// turn that cannot be played.
func (v *View) Notation(action Action, letters Letters) string {
	if action.Kind != Play {
		return commandText(action)
	}
	if news, ok := v.preview(action); ok {
		return news.turnText(letters)
	}
	return ""
}

// Describe says an action of this view in words, such as "knight g1 to f3, then
// pawn e2 to e4". It returns "" for a turn that cannot be played.
func (v *View) Describe(action Action) string {
	if action.Kind != Play {
		return commandWords(action)
	}
	if news, ok := v.preview(action); ok {
		return news.turnWords()
	}
	return ""
}

func (v *View) preview(action Action) (Announcement, bool) {
	action, err := v.stance.vet(action)
	if err != nil && (action.HasMove() || !unfinished(err)) {
		return Announcement{}, false
	}
	return v.stance.preview(action), true
}

// Threat is the check against the side to move.
type Threat struct {
	Check      bool    // from a piece that everyone sees
	GhostCheck bool    // from a hidden ghost
	King       Square  // the royal piece, in check or not
	Checkers   Squares // those that the seat can see
	Line       Squares // between the checkers and the king
	Through    Squares // peaceful knights on the line, which would step aside
}

// Threat describes any check against the side to move.
func (v *View) Threat() Threat { return v.stance.threat() }

func threatFrom(king Square, checkers Squares) Threat {
	threat := Threat{Check: checkers != 0, King: king, Checkers: checkers}
	for checker := range checkers.All() {
		threat.Line |= board.Between(king, checker)
	}
	return threat
}

// Log lists all that the seat has heard, oldest first.
func (v *View) Log() []Announcement {
	var log []Announcement
	for at := v; at.earlier != nil; at = at.earlier {
		log = append(log, at.news)
	}
	slices.Reverse(log)
	return log
}

// Last returns the newest announcement, if there is one.
func (v *View) Last() (Announcement, bool) { return v.news, v.earlier != nil }

// Earlier returns the view before the newest announcement, or nil.
func (v *View) Earlier() *View { return v.earlier }

// Repetitions counts the times that the position has stood since the last
// capture or pawn move, as far as the seat can tell.
func (v *View) Repetitions() int {
	count := 1
	for _, past := range v.reversible() {
		if v.stance.resembles(past.stance) {
			count++
		}
	}
	return count
}

// reversible lists the earlier turns' positions that could come again, newest first.
func (v *View) reversible() []*View {
	var past []*View
	for at := v.turnStart(); at.earlier != nil && at.stance.layout().halfMoves > 0; {
		at = at.earlier.turnStart()
		past = append(past, at)
	}
	return past
}

// turnStart returns the view before this turn's reveals, refusals or event.
func (v *View) turnStart() *View {
	for v.earlier != nil && !v.news.EndsTurn() {
		v = v.earlier
	}
	return v
}

// Position returns the current position in package board's form. It must not be
// called in Ghostrider, where no seat knows the position.
func (v *View) Position() board.Position { return v.stance.(*openState).position }

// Positions lists the positions since the last capture, pawn move or change of
// rules, ending with the current one. It is nil in Ghostrider.
func (v *View) Positions() []board.Position {
	now, isOpen := v.stance.(*openState)
	if !isOpen {
		return nil
	}
	positions := []board.Position{now.position}
	for _, past := range v.reversible() {
		if then, ok := past.stance.(*openState); ok && then.position.Rules() == now.position.Rules() {
			positions = append(positions, then.position)
		}
	}
	slices.Reverse(positions)
	return positions
}
