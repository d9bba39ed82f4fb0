package explain

import (
	"cmp"
	"context"
	"slices"

	"errant/ai/solver"
	"errant/rules"
	"errant/rules/board"
)

// capturesBudget limits the search that plays out one position's captures.
const capturesBudget = 20_000

// balanceAfterCaptures is a side's lead in pawns once a position's captures have been played out.
func balanceAfterCaptures(ctx context.Context, p *board.Position, side rules.Color) int {
	return solver.SettledBalance(solver.NewBudget(ctx, capturesBudget), p, side)
}

// settledGain is what a side has gained, in pawns, after the first turns of a line
// and the captures that can follow them.
func (e *explainer) settledGain(r replay, turns int, side rules.Color) int {
	return balanceAfterCaptures(e.ctx, &r.positions[turns], side) - e.startBalance(r, side)
}

// gainAfter is what a branch's winner has gained, in pawns, after its first turns.
func (e *explainer) gainAfter(b branch, turns int) int {
	return solver.Balance(&b.positions[turns], b.winner) - e.startBalance(b.replay, b.winner)
}

// startBalance is the lead in pawns from which a side's gains in a line are counted.
func (e *explainer) startBalance(r replay, side rules.Color) int {
	return solver.Balance(&r.positions[e.base], side)
}

// materialClaim is the claim that the turn loses material or fails to win some. A piece that
// is simply taken comes before a larger gain that takes longer, and otherwise the larger comes first.
func (e *explainer) materialClaim() (Claim, bool) {
	var chosen Claim
	var chosenRank int
	largest := map[bool]int{} // by whether it is missed: a loss and a missed gain add up
	for i, pair := range [][2]branch{{e.plainCapture(), e.better}, {e.played, e.better}, {e.better, e.played}} {
		b, other := pair[0], pair[1]
		if mateIn := e.Better.Score.MateIn(); b.missed && 0 < mateIn && mateIn <= longMate {
			continue
		}
		pawns, turns := e.lastingGain(b)
		if pawns == 0 || !e.differsBy(b, other, pawns, turns) {
			continue
		}
		largest[b.missed] = max(largest[b.missed], pawns)
		rank := pawns
		if pawns > 1 && turns <= b.first+2 {
			rank *= 3
		}
		if rank <= chosenRank || 2*pawns < e.MinMaterial {
			continue
		}
		claim, ok := e.confirmedGain(b, other, pawns, turns)
		if ok && i == 0 && e.Before.Variant().Hidden() {
			return claim, true // A capture by a visible piece is the reason, whatever a ghost might take.
		}
		if ok {
			chosen, chosenRank = claim, rank
		}
	}
	// A small gain is not the reason if a much larger one could not be explained.
	return chosen, chosen.Kind != Positional && 3*chosenRank >= 2*largest[chosen.Missed] && 2*chosenRank >= largest[!chosen.Missed]
}

// plainCapture returns the played turn's branch as it goes if the opponent answers with its
// most profitable capture by a visible piece, where the search has preferred something else. It is otherwise empty.
func (e *explainer) plainCapture() branch {
	b := e.played
	b.replay = replayLine(e.start, nil)
	if len(e.played.turns) < 2 {
		return b
	}
	after := &e.played.positions[1]
	capturing, balance, found := bestCaptureOn(e.ctx, after, ^e.Placement, board.AllSquares)
	gain := balance - e.startBalance(e.played.replay, b.winner)
	if !found || gain < solver.MaterialGain || capturing.turn.Move == e.played.turns[1].Move {
		return b
	}
	line := e.continueLine(e.played.turns[:1], capturing.turn)
	if len(line) > 1 {
		b.replay = replayLine(e.start, e.continueLine(line, e.Search(capturing.position).Turns...))
	}
	return b
}

// describeMistakesGain is like describeGain, for a search's line. That can mix its gain with
// even trades, which are left out, and with other captures, of which the last is named.
func (e *explainer) describeMistakesGain(b, other branch, turns int) (Claim, bool) {
	won, given := e.netCaptures(b, turns)
	won, given = withoutEvenTrades(won, given)
	lastTurn := b.first + (turns-1-b.first)/2*2 // the winner's
	isExchange := lastTurn > b.first && b.exchangesUntil(capture{turn: lastTurn, square: b.turns[lastTurn].Move.To})
	claim, ok := e.describeCaptures(b, other, turns, won, given)
	if !ok {
		return Claim{}, false
	}
	claim.Length = (lastTurn-b.first)/2 + 1
	claim.Unproved = e.skipsProof && claim.Length > 1 && !isExchange
	if claim.Kind == Material && isExchange {
		claim.Motif = Exchange
		claim.Helper = PlacedPiece{Square: b.turns[lastTurn].Move.To}
	} else if claim.Kind == Material && (won[0].turn < lastTurn || claim.Unproved) {
		// A tactic is not the whole story if the prize is not safe until a later turn, or may be saved.
		claim.Motif = Combination
		claim.Helper, claim.Partner = PlacedPiece{}, PlacedPiece{}
	}
	claim.First = e.firstTurn(b, claim)
	return claim, true
}

// withoutEvenTrades cancels captures of the same worth, such as a bishop's and a commoner's.
func withoutEvenTrades(won, given []capture) (netWon, netGiven []capture) {
	netGiven = slices.Clone(given)
	for _, c := range won {
		if same := slices.IndexFunc(netGiven, func(g capture) bool { return worth(g.role) == worth(c.role) }); same >= 0 {
			netGiven = slices.Delete(netGiven, same, same+1)
		} else {
			netWon = append(netWon, c)
		}
	}
	return netWon, netGiven
}

// losersGain is what the winner's opponent has gained at the end of a branch.
func (e *explainer) losersGain(b branch) int {
	if len(b.turns) == 0 || b.outcome.Over() {
		return 0
	}
	return e.settledGain(b.replay, len(b.turns), b.winner.Other())
}

// lastingGain returns what a branch's winner gains and keeps, in pawns, and after
// how many turns half of that has been won. It ignores small changes: a pawn that
// is won or lost elsewhere is no part of losing a queen.
func (e *explainer) lastingGain(b branch) (pawns, turns int) {
	if len(b.turns) <= b.first {
		return 0, 0
	}
	const (
		// A long line is only the search's guess, and a pawn at the end of one proves nothing.
		maxLength, maxLengthForAPawn = 10, 3
		// A gain must last so many turns of the line. A search looks further, in isUnpaid.
		lastingTurns = 3
	)
	last := min(len(b.turns), b.first+maxLength+lastingTurns)
	if b.outcome.Over() && last == len(b.turns) {
		last-- // Material means nothing in a final position.
	}
	settled := make([]int, last+1)
	for n := b.first + 1; n <= last; n++ {
		settled[n] = e.settledGain(b.replay, n, b.winner)
	}
	largest := 0
	for n := min(last, b.first+maxLength); n > b.first; n-- {
		gain := e.gainAfter(b, n)
		retained := slices.Min(settled[n : min(n+lastingTurns, last)+1])
		lasts := gain > 0 && retained > 0 && retained >= gain-max(gain/3, 1)
		midExchange := n < last && b.capturedAt(n-1) != 0 && b.capturedAt(n).Has(b.turns[n-1].Move.To)
		if !lasts || midExchange || gain == 1 && n-b.first > maxLengthForAPawn {
			continue
		}
		largest = max(largest, gain)
		if 2*gain >= largest {
			pawns = max(pawns, min(gain, retained))
			turns = n
		}
	}
	if turns == 0 {
		return 0, 0
	}
	pawns = min(pawns, e.gainAfter(b, turns))
	// If the first exchange wins about that much, the rest of the line adds nothing to the point.
	if n := b.endOfFirstExchange(); n < turns && 3*e.gainAfter(b, n) >= 2*pawns && e.gainAfter(b, n) < 2*pawns {
		turns = n
	}
	for turns > b.first+1 && e.gainAfter(b, turns-1) == e.gainAfter(b, turns) { // Nor do turns that change no material.
		turns--
	}
	return min(pawns, e.gainAfter(b, turns)), turns
}

// endOfFirstExchange returns the index of the first turn, from the winner's first on, that
// does not capture on that one's square.
func (b branch) endOfFirstExchange() int {
	n := b.first
	for n < len(b.turns) && b.capturedAt(n).Has(b.turns[b.first].Move.To) {
		n++
	}
	return n
}

// A capture is a piece that is taken in a line.
type capture struct {
	role   rules.Role // at the start of the line, before any promotion
	turn   int
	square board.Square
}

// describeGain returns the claim for what a branch's winner gains in its first
// turns. There is none for a promotion that the other branch has too.
func (e *explainer) describeGain(b, other branch, turns int) (Claim, bool) {
	won, given := e.netCaptures(b, turns)
	return e.describeCaptures(b, other, turns, won, given)
}

// describeCaptures is describeGain with the lists of what is won and given.
func (e *explainer) describeCaptures(b, other branch, turns int, won, given []capture) (Claim, bool) {
	claim := Claim{Kind: Material, Missed: b.missed, Line: b.turns[:turns]}

	winsQueen := len(won) > 0 && won[0].role == rules.Queen
	if pawn, promotes := b.promotedPawn(b.winner, b.first, turns); promotes && !winsQueen {
		claim.Kind = Promotion
		claim.Capturer = PlacedPiece{Role: rules.Pawn, Square: pawn}
		otherPawn, otherPromotes := other.promotedPawn(b.winner, b.first, min(turns, len(other.turns)))
		playedPromotes := b.missed && len(e.Played.Turns) > 0 && e.Played.Turns[0].Move.Promotion != rules.NoRole
		return claim, (!otherPromotes || otherPawn != pawn) && !playedPromotes
	}
	if len(won) == 0 || totalWorth(won) <= totalWorth(given) {
		return Claim{}, false // The gain came from a promotion, and the new piece was traded.
	}

	prize := won[0]
	beforeFirstTurn := func(square board.Square) PlacedPiece {
		return e.pieceAt(&b.positions[b.first], b.earlierSquare(square, prize.turn, b.first))
	}
	claim.Victim = beforeFirstTurn(prize.square)
	claim.Capturer = beforeFirstTurn(b.turns[prize.turn].Move.From)
	claim.Turns = (prize.turn-b.first)/2 + 1
	claim.AlsoWon = rolesOf(won[1:])
	claim.Given = rolesOf(given)
	e.setMotif(b, prize, &claim)
	return claim, true
}

// netCaptures lists what a branch's winner takes and loses in its first turns, the
// most valuable first. Two captures of the same role cancel out.
func (e *explainer) netCaptures(b branch, turns int) (won, given []capture) {
	for i := e.base; i < turns; i++ {
		byMover, byOpponent := &won, &given
		if b.positions[i].Turn() != b.winner {
			byMover, byOpponent = byOpponent, byMover
		}
		for square := range b.capturedAt(i).All() {
			role := e.pieceAt(&b.positions[0], b.earlierSquare(square, i, 0)).Role
			if same := slices.IndexFunc(*byOpponent, func(c capture) bool { return c.role == role }); same >= 0 {
				*byOpponent = slices.Delete(*byOpponent, same, same+1)
			} else {
				*byMover = append(*byMover, capture{role: role, turn: i, square: square})
			}
		}
	}
	byWorth := func(a, b capture) int { return cmp.Compare(worth(b.role), worth(a.role)) }
	slices.SortStableFunc(won, byWorth)
	slices.SortStableFunc(given, byWorth)
	return won, given
}

// pieceAt returns the piece on a square, with the role that it has in the variant.
func (e *explainer) pieceAt(p *board.Position, square board.Square) PlacedPiece {
	pieces := e.Before.Variant().FromBoard(p.Setup()).Board
	return PlacedPiece{Role: pieces[square].Role, Square: square}
}

// worth is a role's value in pawns.
func worth(role rules.Role) int { return solver.PieceValue(role.Orthodox()) }

func totalWorth(captures []capture) (pawns int) {
	for _, c := range captures {
		pawns += worth(c.role)
	}
	return pawns
}

func rolesOf(captures []capture) (roles []rules.Role) {
	for _, c := range captures {
		roles = append(roles, c.role)
	}
	return roles
}
