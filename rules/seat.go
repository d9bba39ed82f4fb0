package rules

import "slices"

// Seat is a point of view on a game.
type Seat uint8

// The seats.
const (
	WhiteSeat Seat = iota
	BlackSeat
	Public    // hears only what both players do
	AllSeeing // the same as Public until the game is over
	seatCount
)

// SeatOf returns the seat of the player of c.
func SeatOf(c Color) Seat { return Seat(c) }

// Color returns the side that the seat plays, if it plays.
func (s Seat) Color() (Color, bool) { return Color(s & 1), s < Public }

// View returns what a seat knows now. Once the game is over, that is everything.
func (g *Game) View(seat Seat) *View { return g.ViewAt(g.Len(), seat) }

// ViewAt returns what a seat knew after n actions.
func (g *Game) ViewAt(n int, seat Seat) *View {
	n, seat = min(max(n, 0), g.Len()), g.admit(seat)
	if n == g.Len() && g.Outcome().Over() {
		return g.finalView(seat)
	}
	m := &g.moments[n]
	if !m.passed || seat == AllSeeing {
		return g.settled(n, seat)
	}

	// The move passed over a square, and may be or have been pending. Whoever
	// must not know gets a view made only from what they knew before it.
	if m.action.Kind == Allow && seat != SeatOf(m.news.By.Other()) {
		return g.ViewAt(n-1, seat)
	}
	cache := &g.views[seat]
	switch {
	case seat == SeatOf(m.news.By.Other()) && !m.pending:
		return g.settled(n, seat)
	case cache.interim != nil && cache.interimAt == n:
	case seat == SeatOf(m.news.By.Other()):
		cache.interim = g.settled(n-1, seat).offered(m.state.prompt())
	case seat == Public:
		cache.interim = g.settled(n-1, seat).assuming(Action{Move: m.action.Move})
	default:
		cache.interim = g.settled(n-1, seat).assuming(m.action)
	}
	cache.interimAt = n
	return cache.interim
}

// SettledView is like [Game.View], except that a last move is either heard in
// full or, if it is pending, not yet played. It is for checking records, never
// for play: it would show a mover whether a move was pending.
func (g *Game) SettledView(seat Seat) *View {
	if g.Pending() && seat == SeatOf(g.ToAct()) || g.Outcome().Over() {
		return g.View(seat)
	}
	return g.settled(g.Len(), g.admit(seat))
}

// admit returns the seat that one who asks for a seat may have.
func (g *Game) admit(seat Seat) Seat {
	if seat > AllSeeing || seat == AllSeeing && !g.Outcome().Over() {
		return Public
	}
	return seat
}

func (g *Game) finalView(seat Seat) *View {
	view := *g.settled(g.Len(), AllSeeing)
	view.seat, view.outcome = seat, g.Outcome()
	if player, plays := seat.Color(); plays && g.Variant().Hidden() {
		view.deduction = certain(view.Ghosts(player.Other()))
	}
	return &view
}

// viewCache holds a seat's views, which are made only when asked for.
type viewCache struct {
	settled   []*View // by number of actions
	interim   *View
	interimAt int
}

func (c *viewCache) prefix(n int) viewCache {
	return viewCache{settled: slices.Clone(c.settled[:min(n+1, len(c.settled))])}
}

// settled returns a seat's view after n actions with all their news heard. A
// pending move is left out.
func (g *Game) settled(n int, seat Seat) *View {
	cache := &g.views[seat]
	for i := len(cache.settled); i <= n; i++ {
		m := &g.moments[i]
		var view *View
		switch {
		case i == 0:
			view = g.firstView(seat)
		case m.pending:
			view = cache.settled[i-1]
		default:
			view = cache.settled[i-1].next(m.state.stance(seat), m.news.heardBy(seat))
		}
		cache.settled = append(cache.settled, view)
	}
	return cache.settled[n]
}

func (g *Game) firstView(seat Seat) *View {
	start := g.moments[0].state
	view := &View{variant: g.Variant(), seat: seat, stance: start.stance(seat)}
	if player, plays := seat.Color(); plays && g.Variant().Hidden() {
		ghosts, _ := start.stance(AllSeeing).ghosts(player.Other()) // Both players know the start.
		view.deduction = certain(ghosts)
	}
	return view
}
