package rules

import (
	"errors"
	"slices"
)

// referee is the true state of a game between two actions. It never changes.
type referee interface {
	// actor returns who must act.
	actor() Color
	// stance returns what a seat knows of the state, a pending move apart.
	stance(Seat) stance
	// prompt returns the stance that the actor acts from.
	prompt() stance
	// play makes an action that prompt has vetted.
	play(Action) moment
	// judge returns the outcome by mate, stalemate or a dead position.
	judge() Outcome
	// repeats reports whether an earlier state has the same position.
	repeats(referee) bool
	halfMoves() int
	canGiveCheck(Color) bool
}

// moment is a state, and the action that led to it.
type moment struct {
	state   referee
	action  Action
	news    Announcement // all of it; each seat hears a part
	outcome Outcome
	pending bool // the move awaits the choice to block, and news is not out yet
	passed  bool // the move passed over a square, so its mover has not heard all
}

// movedHere reports whether a move has just reached the moment's position.
func (m *moment) movedHere() bool { return !m.pending && m.news.EndsTurn() }

// Game is a starting position and the actions taken since. It knows the whole
// truth, so give players a [View] instead. It is not safe for concurrent use.
type Game struct {
	start     Setup
	moments   []moment // the first is the start, and has no action
	concluded Outcome  // an ending that the board does not show
	views     [seatCount]viewCache
}

// NewGame starts a game, or says why the set-up is not valid.
func NewGame(setup Setup) (*Game, error) {
	state, err := setup.begin()
	if err != nil {
		return nil, err
	}
	return gameFrom(setup, state), nil
}

func gameFrom(setup Setup, state referee) *Game {
	g := &Game{start: setup}
	g.add(moment{state: state})
	return g
}

// Start returns the starting position.
func (g *Game) Start() Setup { return g.start }

// Variant returns which game this is.
func (g *Game) Variant() Variant { return g.start.Variant }

// Len returns the number of actions taken.
func (g *Game) Len() int { return len(g.moments) - 1 }

// ToAct returns who must act. While a move is pending, that is who may block it.
func (g *Game) ToAct() Color { return g.last().state.actor() }

// Pending reports whether a Ghostrider move awaits the choice to block it.
func (g *Game) Pending() bool { return g.last().pending }

// Peaceful reports whether the knights are peaceful now.
func (g *Game) Peaceful() bool { return isPeaceful(g.last().state.prompt()) }

// Outcome returns how the game stands.
func (g *Game) Outcome() Outcome {
	if g.concluded.Over() {
		return g.concluded
	}
	return g.last().outcome
}

// Parse reads an action for whoever must act, as [View.Parse] does.
func (g *Game) Parse(text string, letters Letters) (Action, error) {
	if outcome := g.Outcome(); outcome.Over() && !outcome.waivable() {
		return Action{}, errOver
	}
	return parseAction(g.last().state.prompt(), text, letters)
}

// Apply takes an action, or says why it cannot and changes nothing. An attempt
// that the Ghostrider referee refuses is an action taken, not an error.
func (g *Game) Apply(action Action) error {
	if g.Outcome().Over() {
		return errOver
	}
	return g.Replay(action)
}

// Replay is [Game.Apply] for a record from elsewhere, which may play on past a
// repetition, the fifty-move rule or a dead position.
func (g *Game) Replay(action Action) error {
	if outcome := g.Outcome(); outcome.Over() && !outcome.waivable() {
		return errOver
	}
	state := g.last().state
	action, err := state.prompt().vet(action)
	if err != nil {
		return err
	}
	next := state.play(action)
	next.action = action
	g.add(next)
	return nil
}

// Conclude ends the game off the board: by resignation, agreement, the clock,
// or the word of a record.
func (g *Game) Conclude(outcome Outcome) error {
	switch {
	case g.Outcome().Over():
		return errOver
	case !outcome.Over():
		return errors.New("an unfinished result cannot end a game")
	}
	g.concluded = outcome
	return nil
}

// ReplayOutcome is [Game.Conclude] for a record from elsewhere, whose word that a
// side won overrules a draw by repetition or by the fifty-move rule.
func (g *Game) ReplayOutcome(outcome Outcome) error {
	if _, won := outcome.Winner(); won && g.Outcome().claimable() {
		g.concluded = outcome
		return nil
	}
	return g.Conclude(outcome)
}

// TimeOut ends the game because c's clock has run out, unless it is over.
func (g *Game) TimeOut(c Color) {
	if g.Outcome().Over() {
		return
	}
	g.concluded = Outcome{Draw, Time}
	if g.last().state.canGiveCheck(c.Other()) {
		g.concluded.Result = WinFor(c.Other())
	}
}

// Prefix returns a separate game of the first n actions, without any ending
// from [Game.Conclude] or [Game.TimeOut].
func (g *Game) Prefix(n int) *Game {
	n = min(max(n, 0), g.Len())
	prefix := &Game{start: g.start, moments: slices.Clone(g.moments[:n+1])}
	for seat := range g.views {
		prefix.views[seat] = g.views[seat].prefix(n)
	}
	return prefix
}

// TakeBack is [Game.Prefix] in place, in a time that does not grow with the game.
func (g *Game) TakeBack(n int) {
	n = min(max(n, 0), g.Len())
	g.moments, g.concluded = g.moments[:n+1], Outcome{}
	for seat, cache := range g.views {
		g.views[seat] = viewCache{settled: cache.settled[:min(n+1, len(cache.settled))]}
	}
}

// UndoPoint returns the length that takes the game back to the start of c's
// previous turn. It reports false if there is none, or if the game is over and
// its secrets are out.
func (g *Game) UndoPoint(c Color) (int, bool) {
	if g.Variant().Hidden() && g.Outcome().Over() {
		return 0, false
	}
	for end := g.Len(); end > 0; end-- {
		// To its mover, a pending move must seem as finished as any other.
		m := &g.moments[end]
		if m.news.By != c || !m.news.EndsTurn() || m.pending && end < g.Len() {
			continue
		}
		start := end - 1
		for start > 0 && !g.moments[start].movedHere() {
			start--
		}
		return start, true
	}
	return 0, false
}

func (g *Game) last() *moment { return &g.moments[len(g.moments)-1] }

func (g *Game) add(m moment) {
	g.moments = append(g.moments, m)
	if last := g.last(); !m.pending && !m.outcome.Over() {
		last.outcome = g.judge()
		last.news.ending = last.outcome.Reason
	}
}

func (g *Game) judge() Outcome {
	const fiftyMoves = 100 // in turns of both sides
	last := g.last()
	switch outcome := last.state.judge(); {
	case outcome.Over():
		return outcome
	case last.movedHere() && g.occurrences() >= 3:
		return Outcome{Draw, Repetition}
	case last.state.halfMoves() >= fiftyMoves:
		return Outcome{Draw, FiftyMoves}
	default:
		return Outcome{}
	}
}

// occurrences counts the last position's appearances, up to three.
func (g *Game) occurrences() int {
	last, count := g.last().state, 1
	for i, turns := g.Len()-1, last.halfMoves(); i >= 0 && turns > 0 && count < 3; i-- {
		if m := &g.moments[i]; i == 0 || m.movedHere() {
			turns--
			if last.repeats(m.state) {
				count++
			}
		}
	}
	return count
}
