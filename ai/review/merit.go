package review

import (
	"context"
	"fmt"
	"math"
	"slices"

	"errant/ai/convert"
	"errant/ai/engine"
	"errant/ai/explain"
	"errant/ai/search"
	"errant/rules"
)

// A Merit is what was especially good about a turn. Its value is as JSON prints it.
type Merit string

// The merits.
const (
	NoMerit   Merit = ""
	OnlyMove  Merit = "only move" // it takes nothing, and any other move would be a mistake
	Sacrifice Merit = "sacrifice" // it offers the piece that moves, and any other move is clearly worse
)

// findMerit returns the merit of a sound turn, and a sentence on it. In Peaceful Knights
// the other moves are those with any knight step, but not the same move with another step.
func (j *Judge) findMerit(ctx context.Context, c comparison) (Merit, string) {
	const (
		// A move that only loses more slowly earns no praise.
		leastChances = 0.3
		// quickShare is the part of the lead that the small search must already see.
		quickShare = 0.75
	)
	played := c.played.turns[0]
	if c.best.turns[0] != played || c.gamble.Exists() || c.played.chances() < leastChances {
		return NoMerit, ""
	}
	merit := possibleMerit(ctx, c.before, played)
	if merit == NoMerit {
		return NoMerit, ""
	}
	lead := grades[Mistake].minLoss
	if merit == Sacrifice {
		lead = grades[Inaccuracy].minLoss
	}
	other, found := j.bestOtherMove(ctx, c, j.nodes()/10)
	if !found || c.played.chances()-other.chances() < quickShare*lead {
		return NoMerit, ""
	}
	c = j.compare(ctx, c.before, played, 2*j.nodes())
	other, found = j.bestOtherMove(ctx, c, j.nodes())
	if !found || c.best.turns[0] != played || c.played.chances() < leastChances || c.played.chances()-other.chances() < lead {
		return NoMerit, ""
	}

	player := c.before.Turn().Title()
	outlook := fmt.Sprintf("%s's chances are %.0f%%, and at most %.0f%% with any other move", player, 100*c.played.chances(), math.Ceil(100*other.chances()))
	if c.played.score.MateIn() > 0 {
		outlook = player + " then forces mate"
	}
	if merit == OnlyMove {
		return merit, outlook + "."
	}
	if losesMaterial(ctx, c.before, other.turns[0]) {
		return NoMerit, "" // The piece was lost anyway.
	}
	return merit, fmt.Sprintf("Offers the %s on %s: %s.", c.before.At(played.Move.From).Role, played.Move.To, outlook)
}

// possibleMerit returns the merit that a turn would have if no other were as good. A
// capture or promotion that risks nothing is too obvious, and so is one of a few legal moves.
func possibleMerit(ctx context.Context, before *rules.View, played rules.Action) Merit {
	const leastChoice = 4
	if !played.HasMove() {
		return NoMerit
	}
	var moves []rules.Move
	for _, turn := range before.Actions() {
		if len(moves) < leastChoice && turn.HasMove() && !slices.Contains(moves, turn.Move) {
			moves = append(moves, turn.Move)
		}
	}
	position, visible := engine.VisiblePosition(before)
	plies := convert.Plies(position, played)
	if len(moves) < leastChoice || !visible || plies == nil {
		return NoMerit
	}
	if before.At(played.Move.From).Role != rules.Ghost && explain.OffersMovedPiece(ctx, position, played) {
		return Sacrifice
	}
	after := position.AfterAll(plies)
	captures := after.Occupied().Count() < position.Occupied().Count() || played.Claim
	if captures || played.Move.Promotion != rules.NoRole {
		return NoMerit
	}
	return OnlyMove
}

// losesMaterial reports whether the opponent can win material at once after a turn.
func losesMaterial(ctx context.Context, before *rules.View, turn rules.Action) bool {
	position, _ := engine.VisiblePosition(before) // possibleMerit has seen that there is one.
	return explain.LosesMaterial(ctx, position, turn)
}

// bestOtherMove returns the best line that does not begin with the played move. In
// Ghostrider the comparison has found it already.
func (j *Judge) bestOtherMove(ctx context.Context, c comparison, nodes int) (line, bool) {
	if c.before.Variant().Hidden() {
		return c.otherMove, len(c.otherMove.turns) > 0
	}
	played := c.played.turns[0]
	limits := search.Limits{Nodes: max(nodes, 1), Depth: c.depth}
	if c.played.score.IsMate() {
		limits.Depth = 0 // A mate is found at little depth, which would tell nothing of the others.
	}
	return j.searchAmong(ctx, c.before, limits, func(a rules.Action) bool { return a.Move != played.Move })
}
