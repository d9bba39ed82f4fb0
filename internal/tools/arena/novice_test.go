package main

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"errant/ai/convert"
	"errant/ai/engine"
	"errant/ai/search"
	"errant/rules"
	"errant/rules/board"
)

// A beginner must be able to beat the weakest opponent, which must still play sensibly.
func TestANoviceOutplaysLevelOneWhichOutplaysChance(t *testing.T) {
	playerKinds["novice"] = func(string, conditions) (player, error) { return &novice{}, nil }
	defer delete(playerKinds, "novice")
	for _, pair := range [][2]string{{"novice", "level:1"}, {"level:1", "random"}} {
		for _, variant := range []string{"knightmate", "ghostrider"} {
			got := runMatch(t, variant, pair[0], pair[1], "--games", "60")
			_, counts, _ := strings.Cut(got, "(+")
			var won, drawn, lost int
			if _, err := fmt.Sscanf(counts, "%d =%d -%d)", &won, &drawn, &lost); err != nil || won <= lost {
				t.Error(got, err)
			}
		}
	}
}

// A novice models someone who has just learnt the moves, and shares nothing with the
// real search. It takes the most material that it can and sees a mate in one, but on
// one turn in four it forgets to look at the reply. It has no plan beyond bringing out
// pieces and pushing pawns. It ignores the enemy's ghosts, and meets a ghost check with
// a king move.
type novice struct{ randomPlayer }

func (n *novice) Act(_ context.Context, g *rules.Game, _ search.Clock) (reply, error) {
	view := g.View(rules.SeatOf(g.ToAct()))
	actions := n.shuffledActions(view)
	if threat := view.Threat(); threat.GhostCheck {
		if i := slices.IndexFunc(actions, func(a rules.Action) bool { return a.Move.From == threat.King }); i >= 0 {
			return reply{action: actions[i]}, nil
		}
	}
	root, ok := engine.VisiblePosition(view)
	if !ok || len(actions) == 1 {
		return reply{action: actions[0]}, nil
	}
	replyDepth := min(n.random.IntN(4), 1)
	const maxTieBreak = 100 // so that a move which is cut off cannot come out best
	best := actions[0]
	bestScore := -2 * search.Mate
	for _, a := range actions {
		after, legal := convert.After(root, a)
		if !legal {
			continue
		}
		score := -n.alphaBeta(after, replyDepth, -2*search.Mate, -bestScore+maxTieBreak) + n.tieBreak(&root, a)
		if score > bestScore {
			best, bestScore = a, score
		}
	}
	return reply{action: best}, nil
}

// tieBreak chooses among moves that win the same material. It is far less than a pawn.
func (n *novice) tieBreak(p *board.Position, a rules.Action) search.Score {
	const randomRange, preference = 8, 4
	score := search.Score(n.random.IntN(randomRange))
	if !a.HasMove() {
		return score
	}
	homeRank := board.RelativeRank(p.Turn(), 0)
	develops := homeRank.Has(a.Move.From) && !homeRank.Has(a.Move.To)
	switch role := p.At(a.Move.From).Role(); {
	case role == board.King:
		return score - preference
	case role == board.Pawn || develops:
		return score + preference
	}
	return score
}

// alphaBeta counts material after the given number of turns. It knows no knight steps.
func (n *novice) alphaBeta(p board.Position, turns int, alpha, beta search.Score) search.Score {
	switch status := p.Status(); {
	case status == board.Checkmate:
		return -search.Mate - search.Score(turns)
	case status == board.Stalemate:
		return 0
	case turns == 0:
		return material(&p, p.Turn()) - material(&p, p.Turn().Other())
	}
	var list board.MoveList
	p.Generate(&list, board.AllMoves)
	for _, m := range list.Moves() {
		alpha = max(alpha, -n.alphaBeta(p.After(m), turns-1, -beta, -alpha))
		if alpha >= beta {
			break
		}
	}
	return alpha
}

func material(p *board.Position, c board.Color) (sum search.Score) {
	for role, value := range [...]int{board.Pawn: 100, board.Knight: 300, board.Bishop: 300, board.Rook: 500, board.Queen: 900} {
		sum += search.Score(value * p.Pieces(c, board.Role(role)).Count())
	}
	return sum
}
