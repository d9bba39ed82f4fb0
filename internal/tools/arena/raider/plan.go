// Package raider measures how well a Ghostrider player stands up to a fixed trick: a
// ghost that walks to the queen or a rook and hopes not to be noticed. It uses only the
// rules, so it shares none of the player's assumptions.
//
// The player under test is the defender. A [Plan] is one trick, a trial is one game in
// which it is tried, and a [Tester] runs the trials.
package raider

import (
	"fmt"
	"slices"
	"strings"

	"errant/rules"
	"errant/rules/board"
)

// The steps of a plan that do not move the raiding ghost.
const (
	waitStep  = "wait"  // a quiet move that the defender sees
	decoyStep = "decoy" // a move of the other ghost
)

// A Plan is the raider's side and its moves, one for each turn.
type Plan struct {
	Side rules.Color
	// Steps are moves in coordinates, such as "g1f3", or "wait" or "decoy". The moves
	// that are a knight's make the route, and the last of them is the capture or a check.
	Steps []string
}

// String writes the plan as [ParsePlan] reads it: "white g1f3 f3e5 wait e5c6 c6d8".
func (p Plan) String() string {
	return strings.ToLower(p.Side.String()) + " " + strings.Join(p.Steps, " ")
}

// ParsePlan reads what [Plan.String] writes.
func ParsePlan(text string) (Plan, error) {
	words := strings.Fields(strings.ToLower(text))
	if len(words) < 2 || words[0] != "white" && words[0] != "black" {
		return Plan{}, fmt.Errorf("the plan %q must be a colour and moves, as in \"white g1f3 f3e5 wait e5c6 c6d8\"", text)
	}
	plan := Plan{Side: rules.White, Steps: words[1:]}
	if words[0] == "black" {
		plan.Side = rules.Black
	}
	for _, step := range plan.Steps {
		if _, ok := parseMove(step); !ok && step != waitStep && step != decoyStep {
			return Plan{}, fmt.Errorf("the step %q must be two squares, %s or %s", step, waitStep, decoyStep)
		}
	}
	return plan, nil
}

// parseMove reads two squares, as in "g1f3".
func parseMove(text string) (rules.Move, bool) {
	if len(text) != len("g1f3") {
		return rules.Move{}, false
	}
	from, fromOK := rules.ParseSquare(text[:2])
	to, toOK := rules.ParseSquare(text[2:])
	return rules.Move{From: from, To: to}, fromOK && toOK
}

// route returns the squares on which the raiding ghost stands, from first to last.
func (p Plan) route() (squares []rules.Square) {
	for _, step := range p.Steps {
		m, ok := parseMove(step)
		if !ok || !board.KnightAttacks(m.From).Has(m.To) {
			continue
		}
		if squares == nil {
			squares = append(squares, m.From)
		}
		squares = append(squares, m.To)
	}
	return squares
}

// The squares and moves below are White's. Black's are their mirror images.
var (
	ghostHomes = squaresOf("b1", "g1")
	targets    = squaresOf("a8", "d8", "h8")
	enemyKing  = squaresOf("e8")
	// A check from these squares is not a capture, so the defender may have to guess where it comes from.
	checks = squaresOf("d6", "f6")
	// openings are what the raider plays first. The defender answers as it likes.
	openings = [][]string{nil, {"e2e4"}, {"d2d4", "e2e3"}}
)

func squaresOf(names ...string) (set rules.Squares) {
	for _, name := range names {
		square, _ := rules.ParseSquare(name)
		set = set.With(square)
	}
	return set
}

// Plans lists every route of at most maxMoves ghost moves, the capture included, from a
// ghost's home to that of the enemy queen or a rook, and every shorter one to a check. Each comes
// with both colours, after each opening, and with every way to put up to maxPauses waits or decoys
// between its moves.
func Plans(maxMoves, maxPauses int) (plans []Plan) {
	for home := range ghostHomes.All() {
		for _, route := range routesFrom([]rules.Square{home}, maxMoves) {
			moves := movesOf(route)
			if checks.Has(route[len(route)-1]) {
				moves = append(moves, waitStep) // in place of the capture
			}
			for _, steps := range withPauses(moves, maxPauses) {
				for _, opening := range openings {
					white := slices.Concat(opening, steps)
					plans = append(plans, Plan{Side: rules.White, Steps: white}, Plan{Side: rules.Black, Steps: mirrored(white)})
				}
			}
		}
	}
	return plans
}

// routesFrom lists the ways to continue a route to a target or a check, with no square twice.
func routesFrom(route []rules.Square, movesLeft int) (routes [][]rules.Square) {
	last := route[len(route)-1]
	if targets.Has(last) {
		return [][]rules.Square{route}
	}
	if movesLeft <= 0 {
		return nil
	}
	if checks.Has(last) {
		routes = append(routes, route)
	}
	ownPieces := board.RelativeRank(rules.White, 0) | board.RelativeRank(rules.White, 1)
	for next := range (board.KnightAttacks(last) &^ ownPieces &^ enemyKing).All() {
		if !slices.Contains(route, next) {
			routes = append(routes, routesFrom(append(slices.Clone(route), next), movesLeft-1)...)
		}
	}
	return routes
}

func movesOf(route []rules.Square) (moves []string) {
	for i, to := range route[1:] {
		moves = append(moves, route[i].String()+to.String())
	}
	return moves
}

// withPauses lists the ways to put up to maxPauses pauses between moves. There is none
// just before the capture, where it would only give the defender another try.
func withPauses(moves []string, maxPauses int) [][]string {
	ways := [][]string{moves}
	if maxPauses <= 0 {
		return ways
	}
	for i := 1; i < len(moves)-1; i++ {
		for _, pause := range []string{waitStep, decoyStep} {
			for _, rest := range withPauses(moves[i:], maxPauses-1) {
				ways = append(ways, slices.Concat(moves[:i], []string{pause}, rest))
			}
		}
	}
	return ways
}

// mirrored turns White's steps into Black's.
func mirrored(steps []string) []string {
	black := slices.Clone(steps)
	for i, step := range steps {
		if m, ok := parseMove(step); ok {
			black[i] = forSide(rules.Black, m).From.String() + forSide(rules.Black, m).To.String()
		}
	}
	return black
}

// forSide returns the move of a side that corresponds to one of White's.
func forSide(side rules.Color, m rules.Move) rules.Move {
	return rules.Move{From: board.Relative(side, m.From), To: board.Relative(side, m.To)}
}
