// Package raids finds the raids that have paid in finished Ghostrider games, so that the
// computer can expect them in the next. A raid has paid when a hidden ghost has taken a
// queen or a rook.
package raids

import (
	"fmt"
	"slices"
	"strings"

	"errant/ai/ghostai"
	"errant/rules"
	"errant/rules/board"
)

// A route has at least the squares before, of and after the threat. Only its end is kept,
// since a ghost may have wandered for a whole game before.
const minSquares, maxSquares = 3, 6

// A Route is the squares on which a ghost stood, a knight's move apart. The last is its victim's.
type Route []rules.Square

// String writes the route as in "g1 f3 e5 c6 d8".
func (r Route) String() string {
	names := make([]string, len(r))
	for i, square := range r {
		names[i] = square.String()
	}
	return strings.Join(names, " ")
}

// MarshalText writes what [Route.String] does.
func (r Route) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads what [Route.String] writes, and refuses a route that no ghost can take.
func (r *Route) UnmarshalText(text []byte) error {
	var route Route
	for name := range strings.FieldsSeq(string(text)) {
		square, ok := rules.ParseSquare(name)
		if !ok || len(route) > 0 && !board.KnightAttacks(route[len(route)-1]).Has(square) {
			return fmt.Errorf("%.40q is not a ghost's route", text)
		}
		route = append(route, square)
	}
	if len(route) < minSquares || len(route) > maxSquares {
		return fmt.Errorf("the route %.40q must have %d to %d squares", text, minSquares, maxSquares)
	}
	*r = route
	return nil
}

// Paid lists the routes of a side's raids that paid in a game. It finds none unless the
// game is over, because until then the ghosts' moves are secret.
func Paid(game *rules.Game, side rules.Color) (paid []Route) {
	if !game.Variant().Hidden() || !game.Outcome().Over() {
		return nil
	}
	played := game.Len()
	if game.Outcome().Reason == rules.GhostCheck {
		played-- // The guess that lost is in the record, but was not played.
	}
	routeTo := map[rules.Square]Route{} // of each ghost that has moved, by its square
	lastLoss := rules.NoSquare          // where the enemy's last move took a queen or a rook
	for i := range played {
		entry := game.Entry(i)
		move := entry.Action.Move
		if entry.Action.Kind != rules.Play || entry.Fate != rules.Played || move.From == move.To {
			continue
		}
		before := game.ViewAt(i, rules.SeatOf(entry.By))
		victim := before.At(move.To).Role
		takesMajorPiece := victim == rules.Queen || victim == rules.Rook
		if entry.By != side {
			lastLoss = rules.NoSquare
			if takesMajorPiece {
				lastLoss = move.To
			}
			continue
		}
		if before.At(move.From).Role != rules.Ghost {
			delete(routeTo, move.To) // A pawn may become a ghost where an earlier one was captured.
			continue
		}
		route := routeTo[move.From]
		if route == nil {
			route = Route{move.From}
		}
		route = slices.Concat(route[max(len(route)+1-maxSquares, 0):], Route{move.To})
		routeTo[move.To] = route
		isTrade := move.To == lastLoss
		wasSeen := before.Revealed(side).Has(move.From)
		if takesMajorPiece && !isTrade && !wasSeen && len(route) >= minSquares {
			paid = append(paid, route)
		}
	}
	return paid
}

// maxRemembered is how many different raids a memory holds. A player that guarded against
// every raid that it had ever met would guard against none in particular.
const maxRemembered = 16

// A Memory is the raids that have paid lately, the latest first.
type Memory []ghostai.Raid

// Add notes that a raid has paid, after all those that were added before.
func (m *Memory) Add(side rules.Color, route Route) {
	raid := ghostai.Raid{Side: side, Route: route, Times: 1}
	same := func(other ghostai.Raid) bool { return other.Side == side && slices.Equal(other.Route, route) }
	if i := slices.IndexFunc(*m, same); i >= 0 {
		raid.Times += (*m)[i].Times
		*m = slices.Delete(*m, i, i+1)
	}
	*m = slices.Insert((*m)[:min(len(*m), maxRemembered-1)], 0, raid)
}
