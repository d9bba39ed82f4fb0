package explain

import (
	"cmp"
	"context"
	"slices"

	"errant/ai/convert"
	"errant/ai/solver"
	"errant/rules"
	"errant/rules/board"
)

// A successor is a legal turn in a position, and the position after it.
type successor struct {
	turn     rules.Action
	position board.Position
}

// successors lists a position's legal turns whose ordinary move passes a test, those
// of the cheapest pieces first.
func successors(p *board.Position, test func(rules.Move) bool) (found []successor) {
	var visit func(now *board.Position, plies []board.Move)
	visit = func(now *board.Position, plies []board.Move) {
		var list board.MoveList
		now.Generate(&list, board.AllMoves)
		for _, ply := range list.Moves() {
			if !ply.IsStep() && !test(rules.Move{From: ply.From(), To: ply.To()}) {
				continue
			}
			next := now.After(ply)
			turn := append(slices.Clone(plies), ply)
			if ply.IsStep() {
				visit(&next, turn)
			} else {
				found = append(found, successor{turn: convert.Actions(*p, turn)[0], position: next})
			}
		}
	}
	visit(p, nil)
	cost := func(s successor) int {
		if s.turn.Move.From == p.Royal(p.Turn()) {
			return solver.MateValue
		}
		return solver.PieceValue(p.At(s.turn.Move.From).Role())
	}
	slices.SortStableFunc(found, func(a, b successor) int { return cmp.Compare(cost(a), cost(b)) })
	return found
}

// bestCaptureOn returns the capture by one of some attackers, on one of some squares, that leaves the side to move
// the best balance once the captures have been played out, and that balance.
func bestCaptureOn(ctx context.Context, p *board.Position, attackers, squares rules.Squares) (best successor, balance int, found bool) {
	targets := squares & p.Side(p.Turn().Other())
	for _, s := range successors(p, func(m rules.Move) bool { return attackers.Has(m.From) && targets.Has(m.To) }) {
		if settled := balanceAfterCaptures(ctx, &s.position, p.Turn()); !found || settled > balance {
			best, balance, found = s, settled, true
		}
	}
	return best, balance, found
}

// passed returns a position with the other side to move, unless the side to move is in check.
func passed(p board.Position) (board.Position, bool) {
	if p.InCheck() {
		return p, false
	}
	p.Pass()
	return p, true
}

// OffersMovedPiece reports whether the opponent can win material by taking the piece that a turn moves.
func OffersMovedPiece(ctx context.Context, p board.Position, turn rules.Action) bool {
	return losesMaterialOn(ctx, p, turn, turn.Move.To.Set())
}

// LosesMaterial reports whether the opponent can win material by some capture after a turn.
func LosesMaterial(ctx context.Context, p board.Position, turn rules.Action) bool {
	return losesMaterialOn(ctx, p, turn, board.AllSquares)
}

func losesMaterialOn(ctx context.Context, p board.Position, turn rules.Action, squares rules.Squares) bool {
	after, legal := convert.After(p, turn)
	if !legal {
		return false
	}
	_, balance, found := bestCaptureOn(ctx, &after, board.AllSquares, squares)
	return found && balance-solver.Balance(&p, after.Turn()) >= solver.MaterialGain
}
