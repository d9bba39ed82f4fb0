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
	return balanceAfterCaptures(e.ctx, &r.positions[turns], side) - solver.Balance(&r.positions[0], side)
}

// materialClaim is the claim that the turn loses material or fails to win some,
// whichever is more. The two lines must differ by MinMaterial, and the claim must
// account for half of that.
func (e *explainer) materialClaim() (Claim, bool) {
	lost, lossTurns := e.lastingGain(e.played)
	won, winTurns := e.lastingGain(e.better)
	loses := 2*lost >= e.MinMaterial && lost-e.losersGain(e.better) >= e.MinMaterial
	misses := 2*won >= e.MinMaterial && won-e.losersGain(e.played) >= e.MinMaterial
	if loses && (!misses || lost >= won) {
		if claim, ok := e.describeGain(e.played, e.better, lossTurns); ok {
			return claim, true
		}
	}
	if !misses {
		return Claim{}, false
	}
	return e.describeGain(e.better, e.played, winTurns)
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
	// A long line is only the search's guess, and a pawn at the end of one proves nothing.
	const maxLength, maxLengthForAPawn = 15, 3
	last := len(b.turns)
	if b.outcome.Over() {
		last-- // Material means nothing in a final position.
	}
	startBalance := solver.Balance(&b.positions[0], b.winner)
	largest := 0
	retained := solver.MateValue // the least settled gain from turn n to the end
	for n := last; n > b.first; n-- {
		gain := solver.Balance(&b.positions[n], b.winner) - startBalance
		retained = min(retained, e.settledGain(b.replay, n, b.winner))
		lasts := gain > 0 && retained > 0 && retained >= gain-max(gain/3, 1)
		midExchange := n < last && b.capturedAt(n-1) != 0 && b.capturedAt(n).Has(b.turns[n-1].Move.To)
		length := n - b.first
		tooLong := length > maxLength || gain == 1 && length > maxLengthForAPawn
		if !lasts || midExchange || tooLong {
			continue
		}
		largest = max(largest, gain)
		if 2*gain >= largest {
			pawns = max(pawns, min(gain, retained))
			turns = n
		}
	}
	return pawns, turns
}

// A capture is a piece that is taken in a line.
type capture struct {
	role   rules.Role // at the start of the line, before any promotion
	turn   int
	square board.Square
}

// describeGain returns the claim for what a branch's winner gains in its first
// turns. There is none if the other branch begins to gain the same.
func (e *explainer) describeGain(b, other branch, turns int) (Claim, bool) {
	won, given := e.netCaptures(b, turns)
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
	takenEitherWay := prize.turn < len(other.turns) && other.capturedAt(prize.turn).Has(prize.square) &&
		other.earlierSquare(prize.square, prize.turn, 0) == b.earlierSquare(prize.square, prize.turn, 0)
	if takenEitherWay {
		return Claim{}, false
	}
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
	for i := range turns {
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
