package rules

import (
	"errors"
	"slices"
)

// trueState is the state of a game between two actions, with nothing hidden. It
// is immutable.
type trueState interface {
	// actor returns the side that must act.
	actor() Color
	// knownTo returns what a seat knows of the state, ignoring any pending move.
	knownTo(Seat) seatState
	// knownToActor returns what the actor knows, including a move to block or allow.
	knownToActor() seatState
	// play applies an action that the actor's seatState has validated.
	play(Action) snapshot
	// boardOutcome detects mate, stalemate and a dead position, and no other ending.
	boardOutcome() Outcome
	// samePosition reports whether an earlier state counts as a repetition.
	samePosition(trueState) bool
	// halfMoves counts the turns since the last capture or pawn move.
	halfMoves() int
	// canGiveCheck reports whether a side has a piece that could ever give check.
	canGiveCheck(Color) bool
}

// snapshot is one entry of a game's history: an action and the state after it.
type snapshot struct {
	state        trueState
	action       Action
	announcement Announcement // complete; each seat is told only a part
	outcome      Outcome
	// pending means that the move waits to be blocked or allowed. It has not been
	// played or announced yet.
	pending bool
	// passedOver means that a Ghostrider move crossed a square. Such a move could
	// be pending, so its player must not learn yet what came of it.
	passedOver bool
}

// followsMove reports whether the snapshot's action completed a turn.
func (s *snapshot) followsMove() bool { return !s.pending && s.announcement.EndsTurn() }

// Game is a starting position and the actions taken since. It knows the true
// position, so give players a [View] instead. It is not safe for concurrent use.
type Game struct {
	start    Setup
	history  []snapshot // history[n] follows n actions, so history[0] is the start
	declared Outcome    // an ending off the board, such as a resignation
	views    [seatCount]viewCache
}

// NewGame starts a game. It returns an error if the set-up is not a valid position.
func NewGame(setup Setup) (*Game, error) {
	state, err := setup.initialState()
	if err != nil {
		return nil, err
	}
	return newGameAt(setup, state), nil
}

// newGameAt starts a game from a state that has been validated already.
func newGameAt(setup Setup, state trueState) *Game {
	g := &Game{start: setup}
	g.add(snapshot{state: state})
	return g
}

// Start returns the starting position.
func (g *Game) Start() Setup { return g.start }

// Variant returns which game this is.
func (g *Game) Variant() Variant { return g.start.Variant }

// Len returns the number of actions taken.
func (g *Game) Len() int { return len(g.history) - 1 }

// ToAct returns the side that must act. While a move is pending, that is the side
// that may block it.
func (g *Game) ToAct() Color { return g.last().state.actor() }

// Pending reports whether a Ghostrider move waits to be blocked or allowed.
func (g *Game) Pending() bool { return g.last().pending }

// Peaceful reports whether the rules of Peaceful Knights apply now.
func (g *Game) Peaceful() bool { return isPeaceful(g.last().state.knownToActor()) }

// Outcome returns how the game ended, or the zero value if it has not.
func (g *Game) Outcome() Outcome {
	if g.declared.Over() {
		return g.declared
	}
	return g.last().outcome
}

// Parse reads an action for the side that must act, as [View.Parse] does.
func (g *Game) Parse(text string, letters Letters) (Action, error) {
	if outcome := g.Outcome(); outcome.Over() && !outcome.recordMayContinue() {
		return Action{}, errOver
	}
	return parseAction(g.last().state.knownToActor(), text, letters)
}

// Apply takes an action. If the action is illegal, it returns an error and changes
// nothing. A Ghostrider attempt that a hidden ghost prevents is not an error: it
// is recorded as refused, and the same player acts again.
func (g *Game) Apply(action Action) error {
	if g.Outcome().Over() {
		return errOver
	}
	return g.Replay(action)
}

// Replay is like [Game.Apply], but allows play to continue after a draw by
// repetition, the fifty-move rule or a dead position, as imported records may.
func (g *Game) Replay(action Action) error {
	if outcome := g.Outcome(); outcome.Over() && !outcome.recordMayContinue() {
		return errOver
	}
	state := g.last().state
	action, err := state.knownToActor().validate(action)
	if err != nil {
		return err
	}
	next := state.play(action)
	next.action = action
	g.add(next)
	return nil
}

// Conclude ends the game with an outcome that the board does not show, such as a
// resignation, an agreed draw or the result that a record states.
func (g *Game) Conclude(outcome Outcome) error {
	switch {
	case g.Outcome().Over():
		return errOver
	case !outcome.Over():
		return errors.New("an unfinished result cannot end a game")
	}
	g.declared = outcome
	return nil
}

// ReplayOutcome is like [Game.Conclude], but lets a win replace a draw by repetition
// or the fifty-move rule. In an imported record, nobody need have claimed the draw.
func (g *Game) ReplayOutcome(outcome Outcome) error {
	if _, won := outcome.Winner(); won && g.Outcome().isClaimableDraw() {
		g.declared = outcome
		return nil
	}
	return g.Conclude(outcome)
}

// TimeOut ends the game because c's clock has run out. The opponent wins, unless
// it has no piece that could give check. A finished game is left unchanged.
func (g *Game) TimeOut(c Color) {
	if g.Outcome().Over() {
		return
	}
	g.declared = Outcome{Result: Draw, Reason: Time}
	if g.last().state.canGiveCheck(c.Other()) {
		g.declared.Result = WinFor(c.Other())
	}
}

// Prefix returns a copy of the game with only its first n actions. The copy has no
// ending from [Game.Conclude] or [Game.TimeOut].
func (g *Game) Prefix(n int) *Game {
	n = min(max(n, 0), g.Len())
	prefix := &Game{start: g.start, history: slices.Clone(g.history[:n+1])}
	for seat := range g.views {
		prefix.views[seat] = g.views[seat].prefix(n)
	}
	return prefix
}

// TakeBack cuts the game to its first n actions. Unlike [Game.Prefix] it works in
// place, and takes constant time.
func (g *Game) TakeBack(n int) {
	n = min(max(n, 0), g.Len())
	g.history = g.history[:n+1]
	g.declared = Outcome{}
	for seat, cache := range g.views {
		g.views[seat] = viewCache{settled: cache.settled[:min(n+1, len(cache.settled))]}
	}
}

// UndoPoint returns the number of actions to keep in order to undo c's last turn,
// with any reveals and refused attempts that began it. It reports false if c has
// played no turn, or if a Ghostrider game has ended and so shown its ghosts.
func (g *Game) UndoPoint(c Color) (int, bool) {
	if g.Variant().Hidden() && g.Outcome().Over() {
		return 0, false
	}
	for end := g.Len(); end > 0; end-- {
		s := &g.history[end]
		// A move that is still pending counts as a turn, or an undo would tell its
		// player that it is pending. Once it is answered, only an "allow" counts.
		answered := s.pending && end < g.Len()
		if s.announcement.By != c || !s.announcement.EndsTurn() || answered {
			continue
		}
		start := end - 1
		for start > 0 && !g.history[start].followsMove() {
			start--
		}
		return start, true
	}
	return 0, false
}

func (g *Game) last() *snapshot { return &g.history[len(g.history)-1] }

// add appends a snapshot to the history, and records whether it ends the game.
func (g *Game) add(s snapshot) {
	g.history = append(g.history, s)
	if s.pending || s.outcome.Over() {
		return
	}
	last := g.last()
	last.outcome = g.lastOutcome()
	last.announcement.ending = last.outcome.Reason
}

// lastOutcome judges the last position. Mate takes precedence over any draw.
func (g *Game) lastOutcome() Outcome {
	const fiftyMoves = 100 // in turns of both sides
	last := g.last()
	if outcome := last.state.boardOutcome(); outcome.Over() {
		return outcome
	}
	switch {
	case last.followsMove() && g.isThirdOccurrence():
		return Outcome{Result: Draw, Reason: Repetition}
	case last.state.halfMoves() >= fiftyMoves:
		return Outcome{Result: Draw, Reason: FiftyMoves}
	default:
		return Outcome{}
	}
}

// isThirdOccurrence reports whether the last position has occurred twice before.
// It looks back only as far as the last capture or pawn move.
func (g *Game) isThirdOccurrence() bool {
	last := g.last().state
	turnsLeft := last.halfMoves()
	count := 1
	for i := g.Len() - 1; i >= 0 && turnsLeft > 0 && count < 3; i-- {
		earlier := &g.history[i]
		if i > 0 && !earlier.followsMove() {
			continue
		}
		turnsLeft--
		if last.samePosition(earlier.state) {
			count++
		}
	}
	return count == 3
}
