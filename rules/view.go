package rules

import (
	"cmp"
	"slices"

	"errant/rules/board"
)

// seatState is a position as one seat knows it, with the actions that are legal
// there. It is immutable. Most of its methods implement those of [View].
type seatState interface {
	setup() Setup
	at(Square) Piece
	// ghosts returns the ghosts of a side that the seat sees, and the revealed ones.
	ghosts(Color) (all, revealed Squares)
	moverBoard() moverBoard
	phase() Phase
	threat() Threat
	choices() []Action
	actions() []Action
	// validate returns the action in canonical form, and an error if it is illegal
	// or incomplete.
	validate(Action) (Action, error)
	// preview announces a validated turn, as far as its player can predict it.
	preview(Action) Announcement
	// looksSame reports whether the seat saw the same position in an earlier state.
	looksSame(seatState) bool
}

// Phase is the kind of action that a seat must take next.
type Phase uint8

// The phases.
const (
	Waiting      Phase = iota // none: in Ghostrider, another seat must act
	KnightStep                // the first half of a Peaceful Knights turn
	OrdinaryMove              // a move; in Ghostrider, reveals may come first
	BlockOffer                // block the move in [View.Offer], or allow it
	Over                      // none: the game has ended
)

// View is what one seat knows of a game at one point. It is immutable, and safe for
// concurrent use. In Ghostrider, only the view of the seat that must act lists any
// actions. In the other games every view does.
type View struct {
	variant      Variant
	seat         Seat
	state        seatState
	outcome      Outcome
	earlier      *View        // the view before the announcement; nil at the start
	announcement Announcement // the latest that the seat heard; zero at the start
	deduction    *deduction   // nil unless the seat is a Ghostrider player

	startingGhosts [2]uint8 // how many each side began with; set only in the first view
}

// after returns the view that follows v once the seat has heard an announcement.
func (v *View) after(state seatState, heard Announcement) *View {
	next := &View{variant: v.variant, seat: v.seat, state: state, earlier: v, announcement: heard}
	if v.deduction != nil {
		next.deduction = &deduction{cache: v.deduction.cache}
	}
	return next
}

// Variant returns which game this is.
func (v *View) Variant() Variant { return v.variant }

// Seat returns whose view this is.
func (v *View) Seat() Seat { return v.seat }

// Turn returns the side to play. For a player who must block or allow a move, that
// is the player's own side.
func (v *View) Turn() Color {
	if v.Phase() == BlockOffer {
		player, _ := v.seat.Color()
		return player
	}
	return v.state.moverBoard().turn
}

// MoveNumber returns the number of the move being played.
func (v *View) MoveNumber() int { return v.state.moverBoard().moveNumber }

// Outcome returns how the game ended, or the zero value if it has not.
func (v *View) Outcome() Outcome { return v.outcome }

// Peaceful reports whether the rules of Peaceful Knights apply now.
func (v *View) Peaceful() bool { return isPeaceful(v.state) }

// Setup returns the position, with only the ghosts that the seat can see. Once the
// event has started in a [PeacefulEvent] game, the set-up's variant is [Peaceful].
func (v *View) Setup() Setup { return v.state.setup() }

// FEN writes [View.Setup].
func (v *View) FEN() string { return v.Setup().FEN() }

// At returns the piece that the seat sees on a square. If two ghosts share the
// square, a player sees their own, and any other seat sees White's.
func (v *View) At(s Square) Piece {
	if s >= NoSquare {
		return Piece{}
	}
	return v.state.at(s)
}

// Ghosts returns c's ghosts that the seat can see.
func (v *View) Ghosts(c Color) Squares {
	all, _ := v.state.ghosts(c)
	return all
}

// Revealed returns c's ghosts that everyone can see.
func (v *View) Revealed(c Color) Squares {
	_, revealed := v.state.ghosts(c)
	return revealed
}

// Captured lists the pieces that a side is known to have captured, the most
// valuable first.
func (v *View) Captured(by Color) []Role {
	var taken []Role
	for at := v; at.earlier != nil; at = at.earlier {
		if at.announcement.By == by {
			taken = append(taken, at.announcement.captures()...)
		}
	}
	slices.SortFunc(taken, func(a, b Role) int { return cmp.Compare(b.Orthodox(), a.Orthodox()) })
	return taken
}

// Phase returns the kind of action that the seat must take next.
func (v *View) Phase() Phase {
	if v.outcome.Over() {
		return Over
	}
	return v.state.phase()
}

// Choices lists the moves that a player can pick on the board now. In the phase
// [KnightStep] they are steps alone, to be passed to [View.Draft]. In [OrdinaryMove]
// they are whole turns, each with the reveals that it needs, and the standing claims.
func (v *View) Choices() []Action {
	if v.outcome.Over() {
		return nil
	}
	return v.state.choices()
}

// Actions lists the complete actions that the seat may take. A Ghostrider move is
// listed with only the reveals that it needs, with each single reveal, and with all
// reveals. That is every combination, unless the player has over two hidden ghosts.
func (v *View) Actions() []Action {
	if v.outcome.Over() {
		return nil
	}
	return v.state.actions()
}

// Check returns nil if the seat may take an action, and otherwise an error that
// explains why not.
func (v *View) Check(action Action) error {
	if v.outcome.Over() {
		return errOver
	}
	_, err := v.state.validate(action)
	return err
}

// Draft returns the view after a peaceful knight's step, without changing the game.
// The draft lists and parses whole turns that begin with that step. If the step
// alone would end the game, the draft has that outcome.
func (v *View) Draft(step Move) (*View, error) {
	if v.outcome.Over() {
		return nil, errOver
	}
	open, isOpen := v.state.(*openState)
	if !isOpen {
		return nil, errOneMove
	}
	stepped, err := open.afterStep(step)
	if err != nil {
		return nil, err
	}
	draft := *v
	draft.state = stepped
	draft.outcome = stepped.boardOutcome()
	return &draft, nil
}

// Parse reads an action as people write it. A move may be in short, long or
// coordinate notation, with figurines or in lower case. A turn may have parts, as in
// "Nf3, e4" or "Ge2,G@e2". The other actions are words: "reveal e2", "claim e5",
// "block c4", "allow" and "event".
//
// With [ErrNeedsMove] or [ErrNeedsPromotion], Parse also returns the incomplete
// action. With [ErrNeedsReveal] it returns the action with the missing reveals added.
func (v *View) Parse(text string, letters Letters) (Action, error) {
	if v.outcome.Over() {
		return Action{}, errOver
	}
	return parseAction(v.state, text, letters)
}

// Notation writes one of the view's actions in the notation of records: "Nf3,e4".
// An action that is not a turn is written as [View.Parse] reads it. An illegal turn
// gives "".
func (v *View) Notation(action Action, letters Letters) string {
	if action.Kind != Play {
		return commandText(action)
	}
	if announced, ok := v.preview(action); ok {
		return announced.turnText(letters)
	}
	return ""
}

// Describe puts one of the view's actions into words, such as "knight g1 to f3, then
// pawn e2 to e4". An illegal turn gives "".
func (v *View) Describe(action Action) string {
	if action.Kind != Play {
		return commandWords(action)
	}
	if announced, ok := v.preview(action); ok {
		return announced.turnWords()
	}
	return ""
}

// preview predicts the announcement of a turn, or of a knight step that still lacks
// its move. It reports false if the action is illegal.
func (v *View) preview(action Action) (Announcement, bool) {
	action, err := v.state.validate(action)
	stepAlone := isIncomplete(err) && !action.HasMove()
	if err != nil && !stepAlone {
		return Announcement{}, false
	}
	return v.state.preview(action), true
}

// Threat describes any check against the side to move.
type Threat struct {
	Check      bool    // a visible piece gives check
	GhostCheck bool    // a hidden ghost gives check
	King       Square  // where the royal piece stands, in check or not
	Checkers   Squares // the checking pieces that the seat can see
	Line       Squares // the squares between the checkers and the king
	Through    Squares // enemy peaceful knights on Line, which will step aside
}

// Threat returns the check against the side to move, if there is one.
func (v *View) Threat() Threat { return v.state.threat() }

func threatFrom(king Square, checkers Squares) Threat {
	threat := Threat{Check: checkers != 0, King: king, Checkers: checkers}
	for checker := range checkers.All() {
		threat.Line |= board.Between(king, checker)
	}
	return threat
}

// Log lists all the announcements that the seat has heard, oldest first.
func (v *View) Log() []Announcement {
	var log []Announcement
	for at := v; at.earlier != nil; at = at.earlier {
		log = append(log, at.announcement)
	}
	slices.Reverse(log)
	return log
}

// Last returns the newest announcement, if there is one.
func (v *View) Last() (Announcement, bool) { return v.announcement, v.earlier != nil }

// Earlier returns the view before the newest announcement, or nil at the start.
func (v *View) Earlier() *View { return v.earlier }

// Repetitions counts how often the current position has occurred, this time
// included, as far as the seat can tell.
func (v *View) Repetitions() int {
	count := 1
	for _, past := range v.sinceIrreversibleMove() {
		if v.state.looksSame(past.state) {
			count++
		}
	}
	return count
}

// sinceIrreversibleMove lists the view at the start of each earlier turn, newest
// first, back to the last capture or pawn move.
func (v *View) sinceIrreversibleMove() []*View {
	var past []*View
	at := v.turnStart()
	for at.earlier != nil && at.state.moverBoard().halfMoves > 0 {
		at = at.earlier.turnStart()
		past = append(past, at)
	}
	return past
}

// turnStart returns the view at the start of the current turn, before any reveal,
// refused move or start of the event.
func (v *View) turnStart() *View {
	for v.earlier != nil && !v.announcement.EndsTurn() {
		v = v.earlier
	}
	return v
}

// Position returns the current position in package board's form. It must not be
// called in Ghostrider, where no seat knows the position.
func (v *View) Position() board.Position { return v.state.(*openState).position }

// Positions lists the positions since the last capture, pawn move or change of
// rules, ending with the current one. A search needs them to detect repetition. The
// list is nil in Ghostrider.
func (v *View) Positions() []board.Position {
	now, isOpen := v.state.(*openState)
	if !isOpen {
		return nil
	}
	positions := []board.Position{now.position}
	for _, past := range v.sinceIrreversibleMove() {
		if then, ok := past.state.(*openState); ok && then.position.Rules() == now.position.Rules() {
			positions = append(positions, then.position)
		}
	}
	slices.Reverse(positions)
	return positions
}
