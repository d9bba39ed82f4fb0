package main

import (
	"context"
	"math/rand/v2"
	"slices"

	"errant/ai/convert"
	"errant/ai/engine"
	"errant/ai/search"
	"errant/rules"
	"errant/rules/board"
)

// A randomPlayer makes any move that it may.
type randomPlayer struct{ random *rand.Rand }

func newRandomPlayer(string, terms) (player, error) { return &randomPlayer{}, nil }

func (p *randomPlayer) Begin(seed uint64) error {
	p.random = rand.New(rand.NewPCG(seed, 0))
	return nil
}

func (p *randomPlayer) Act(_ context.Context, g *rules.Game, _ search.Clock) (reply, error) {
	return reply{action: p.shuffled(g.View(rules.SeatOf(g.ToAct())))[0]}, nil
}

// shuffled lists the turns that could be played, with no needless reveal, or
// else the leave to let a move pass.
func (p *randomPlayer) shuffled(v *rules.View) []rules.Action {
	var actions []rules.Action
	switch v.Phase() {
	case rules.BlockOffer:
		actions = []rules.Action{{Kind: rules.Allow}}
	case rules.KnightStep:
		actions = v.Actions()
	default:
		actions = slices.Clone(v.Choices())
	}
	p.random.Shuffle(len(actions), func(i, j int) { actions[i], actions[j] = actions[j], actions[i] })
	return actions
}

// A novice stands in for someone who has just learnt the moves. It takes the most
// that it can and sees a mate in one, but on one turn in four it forgets to look
// at the reply. It has no plan beyond bringing out pieces and pushing pawns. It
// ignores the enemy's ghosts, and meets a ghost check with a king move.
type novice struct{ materialPlayer }

func newNovice(string, terms) (player, error) { return &novice{}, nil }

func (n *novice) Act(_ context.Context, g *rules.Game, _ search.Clock) (reply, error) {
	view := g.View(rules.SeatOf(g.ToAct()))
	actions := n.shuffled(view)
	if threat := view.Threat(); threat.GhostCheck {
		if i := slices.IndexFunc(actions, func(a rules.Action) bool { return a.Move.From == threat.King }); i >= 0 {
			return reply{action: actions[i]}, nil
		}
	}
	root, ok := engine.Visible(view)
	if !ok || len(actions) == 1 {
		return reply{action: actions[0]}, nil
	}
	replies := min(n.random.IntN(4), 1)
	const slack = 100 // more than any appeal, so that a move which is cut off cannot win
	best, most := actions[0], -2*search.Mate
	for _, a := range actions {
		after, legal := convert.After(root, a)
		if !legal {
			continue
		}
		loss, _ := n.search(after, replies, -2*search.Mate, -most+slack)
		if worth := -loss + n.appeal(&root, a); worth > most {
			best, most = a, worth
		}
	}
	return reply{action: best}, nil
}

// appeal chooses among moves that win alike. It is far less than a pawn.
func (n *novice) appeal(p *board.Position, a rules.Action) search.Score {
	const whim, purpose = 8, 4
	appeal := search.Score(n.random.IntN(whim))
	from, to, us := a.Move.From, a.Move.To, p.Turn()
	switch {
	case !a.HasMove():
	case p.At(from).Role() == board.King:
		appeal -= purpose
	case board.RelativeRank(us, 0).Has(from) && !board.RelativeRank(us, 0).Has(to), p.At(from).Role() == board.Pawn:
		appeal += purpose
	}
	return appeal
}
