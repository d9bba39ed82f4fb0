package rules

import "slices"

// Seat is a point of view on a game: a player's or an onlooker's.
type Seat uint8

// The seats.
const (
	WhiteSeat Seat = iota
	BlackSeat
	Public    // an onlooker, who is told only what both players are told
	AllSeeing // sees every ghost once the game is over, and is Public until then
	seatCount
)

// SeatOf returns the seat of the player of c.
func SeatOf(c Color) Seat { return Seat(c) }

// Color returns the side that the seat plays. It reports false for an onlooker.
func (s Seat) Color() (Color, bool) { return Color(s & 1), s < Public }

// View returns what a seat knows now. Once the game is over, that is everything.
func (g *Game) View(seat Seat) *View { return g.ViewAt(g.Len(), seat) }

// ViewAt returns what a seat knew after n actions.
func (g *Game) ViewAt(n int, seat Seat) *View {
	n = min(max(n, 0), g.Len())
	seat = g.permittedSeat(seat)
	if n == g.Len() && g.Outcome().Over() {
		return g.finalView(seat)
	}
	s := &g.history[n]
	if !s.passedOver || seat == AllSeeing {
		return g.settledView(n, seat)
	}

	// A Ghostrider move passed over a square. Only the mover's opponent may know
	// whether it is pending, or was pending and has been allowed.
	isOpponent := seat == SeatOf(s.announcement.By.Other())
	if isOpponent && !s.pending {
		return g.settledView(n, seat)
	}
	if !isOpponent && s.action.Kind == Allow {
		return g.ViewAt(n-1, seat)
	}
	cache := &g.views[seat]
	if cache.provisional == nil || cache.provisionalAt != n {
		cache.provisional = g.provisionalView(n, seat)
		cache.provisionalAt = n
	}
	return cache.provisional
}

// provisionalView returns a seat's view just after action n, a move that passed over
// a square. The mover's opponent gets the offer to block it. The other seats get a
// view that is built only from what they knew before, and from the move.
func (g *Game) provisionalView(n int, seat Seat) *View {
	s := &g.history[n]
	before := g.settledView(n-1, seat)
	switch seat {
	case SeatOf(s.announcement.By.Other()):
		return before.withOffer(s.state.knownToActor())
	case Public:
		return before.afterProvisional(Action{Move: s.action.Move}) // without its reveals
	default:
		return before.afterProvisional(s.action)
	}
}

// SettledView is like [Game.View], except that the last move is never provisional: it
// is either announced in full or, while pending, not yet played. Use it to check
// records and never in play, since it shows a mover whether their move is pending.
func (g *Game) SettledView(seat Seat) *View {
	if g.Pending() && seat == SeatOf(g.ToAct()) || g.Outcome().Over() {
		return g.View(seat)
	}
	return g.settledView(g.Len(), g.permittedSeat(seat))
}

// permittedSeat returns the seat to use in place of a requested one. AllSeeing
// becomes Public while the game runs, as does an invalid seat.
func (g *Game) permittedSeat(seat Seat) Seat {
	if seat > AllSeeing || seat == AllSeeing && !g.Outcome().Over() {
		return Public
	}
	return seat
}

// finalView returns a seat's view of a finished game, which shows every ghost.
func (g *Game) finalView(seat Seat) *View {
	view := *g.settledView(g.Len(), AllSeeing)
	view.seat = seat
	view.outcome = g.Outcome()
	if player, isPlayer := seat.Color(); isPlayer && g.Variant().Hidden() {
		view.deduction = deductionFrom(view.Ghosts(player.Other()))
	}
	return &view
}

// viewCache holds one seat's views, which are built on demand.
type viewCache struct {
	settled       []*View // settled[n] is the result of settledView(n)
	provisional   *View   // the latest result of provisionalView
	provisionalAt int     // the number of actions that it follows
}

// prefix returns a copy of the cache for the first n actions.
func (c *viewCache) prefix(n int) viewCache {
	return viewCache{settled: slices.Clone(c.settled[:min(n+1, len(c.settled))])}
}

// settledView returns a seat's view after n actions, once it has heard their
// announcements in full. A pending move is left out. Each view is built from the one
// before it, and cached.
func (g *Game) settledView(n int, seat Seat) *View {
	cache := &g.views[seat]
	for i := len(cache.settled); i <= n; i++ {
		s := &g.history[i]
		var view *View
		switch {
		case i == 0:
			view = g.firstView(seat)
		case s.pending:
			view = cache.settled[i-1]
		default:
			view = cache.settled[i-1].after(s.state.knownTo(seat), s.announcement.heardBy(seat))
		}
		cache.settled = append(cache.settled, view)
	}
	return cache.settled[n]
}

// firstView returns a seat's view of the starting position.
func (g *Game) firstView(seat Seat) *View {
	start := g.history[0].state
	view := &View{variant: g.Variant(), seat: seat, state: start.knownTo(seat)}
	for _, side := range []Color{White, Black} {
		ghosts, _ := start.knownTo(AllSeeing).ghosts(side)
		view.startingGhosts[side] = uint8(ghosts.Count())
	}
	if player, isPlayer := seat.Color(); isPlayer && g.Variant().Hidden() {
		ghosts, _ := start.knownTo(AllSeeing).ghosts(player.Other()) // Both players know the start.
		view.deduction = deductionFrom(ghosts)
	}
	return view
}
