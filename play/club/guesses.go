package club

import (
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// A guest may try freeGuesses wrong codes at once, and then one in each guessInterval.
const (
	freeGuesses   = 5
	guessInterval = 10 * time.Second
)

// Anyone can become a known player by creating a game, so the known players of one
// origin also share a limit. One of them alone cannot use it up.
const (
	sharedFreeGuesses   = 50
	sharedGuessInterval = 2 * time.Second
)

// A guessBudget names one allowance of wrong codes: a player's own, or one that an
// origin's guests share.
type guessBudget struct {
	player       playerID
	origin       Origin
	knownPlayers bool // It is shared by the origin's known players, not by its newcomers.
}

// guessBudgets returns the allowances that a wrong code is charged to. A key that
// the host has listed has its own. So has a known player, who has a seat in some
// room. All others share their origin's, since a new key costs nothing to make.
func guessBudgets(player playerID, origin Origin, authorized, known bool) []guessBudget {
	switch {
	case authorized:
		return []guessBudget{{player: player}}
	case known:
		return []guessBudget{{player: player}, {origin: origin, knownPlayers: true}}
	default:
		return []guessBudget{{origin: origin}}
	}
}

func (b guessBudget) newLimiter() *rate.Limiter {
	if b.knownPlayers {
		return rate.NewLimiter(rate.Every(sharedGuessInterval), sharedFreeGuesses)
	}
	return rate.NewLimiter(rate.Every(guessInterval), freeGuesses)
}

// A guessLimiter holds the allowances that have lately been charged.
type guessLimiter struct {
	mu       sync.Mutex
	limiters map[guessBudget]*rate.Limiter
}

// check judges an attempt at a code, and charges the allowances if it was wrong.
// Once one of them is used up even a right code is refused, or guessing could go on.
func (g *guessLimiter) check(budgets []guessBudget, right bool) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, budget := range budgets {
		if limiter := g.limiters[budget]; limiter != nil && limiter.Tokens() < 1 {
			return errTooManyGuesses
		}
	}
	if right {
		return nil
	}
	if g.limiters == nil {
		g.limiters = map[guessBudget]*rate.Limiter{}
	}
	for _, budget := range budgets {
		if g.limiters[budget] == nil {
			g.limiters[budget] = budget.newLimiter()
		}
		g.limiters[budget].Allow()
	}
	return errWrongCode
}

// dropFull forgets the allowances that have recovered completely.
func (g *guessLimiter) dropFull() {
	g.mu.Lock()
	defer g.mu.Unlock()
	maps.DeleteFunc(g.limiters, func(_ guessBudget, limiter *rate.Limiter) bool {
		return limiter.Tokens() >= float64(limiter.Burst())
	})
}
