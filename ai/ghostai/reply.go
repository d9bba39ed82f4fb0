package ghostai

import (
	"math"
	"math/rand/v2"
	"slices"

	"errant/ai/search"
	"errant/rules/board"
	"errant/rules/ghost"
)

// felt shrinks a large gain or loss, as a game can be won only once.
func felt(change search.Score) float64 {
	return (utilityOf(change) - utilityOf(0)) / slopeAt(0)
}

// slopeAt is the utility of one more point of score.
func slopeAt(score search.Score) utility { return utilityOf(score+1) - utilityOf(score) }

// A glance is a shallow score for each move in one position.
type glance struct {
	moves  []board.Move
	scores []search.Score
	best   search.Score
}

func (t *worker) glance(p *ghost.Position, depth int) (g glance, ok bool) {
	root, ok := orthodox(p)
	if !ok || p.GhostCheck || p.HiddenCheckers(p.Turn) != 0 {
		return g, false
	}
	var moves board.MoveList
	if root.Generate(&moves, board.AllMoves); moves.Len() == 0 {
		return g, false
	}
	g.moves = slices.Clone(moves.Moves())
	g.scores = t.scoreMoves([]board.Position{root}, g.moves, search.Limits{Depth: depth})
	g.best = slices.Max(g.scores)
	return g, true
}

// of returns a move's score. One that would be refused or blocked leads to another.
func (g *glance) of(m board.Move) search.Score {
	const secondBest = 50
	if i := slices.Index(g.moves, m); i >= 0 {
		return g.scores[i]
	}
	return g.best - secondBest
}

// A guess is how a position looks to the enemy, who is to move in it. It serves for all
// of the player's options that the enemy cannot tell apart.
type guess struct {
	mirror  belief
	chances *[64]float64
	sight   ghost.Sight // the enemy's
	decoys  belief      // drawn from the mirror
	glances []glance    // by decoy
	missed  [64]float64 // the chance of a ghost on each square, beyond what the decoys show
	level   search.Score
	risks   map[board.Move]float64
}

func (t *worker) guess(p *ghost.Position, mirror belief, random *rand.Rand) *guess {
	g := &guess{mirror: mirror, chances: mirror.chances(), sight: p.Sight(p.Turn), risks: map[board.Move]float64{}}
	const decoys = 3
	var level average
	for _, h := range mirror.spread(decoys, random) {
		if seen, ok := t.glance(new(g.sight.With(h.Placement)), 1); ok {
			g.decoys, g.glances = append(g.decoys, h), append(g.glances, seen)
			level.add(utilityOf(seen.best), h.Weight)
		}
	}
	for i := range g.decoys {
		g.decoys[i].Weight /= level.weight
	}
	for s, shown := range g.decoys.chances() {
		g.missed[s] = g.chances[s] - shown
	}
	g.level = scoreOf(level.value())
	return g
}

// risk is what the enemy should fear, after a move, from the ghosts that the decoys miss.
func (g *guess) risk(m board.Move) float64 {
	risk, known := g.risks[m]
	if !known {
		for s, loss := range exposure(&g.sight, ghost.Attempt{From: m.From(), To: m.To(), Promotion: m.Promotion()}) {
			if loss != 0 {
				risk += g.missed[s] * felt(loss)
			}
		}
		g.risks[m] = risk
	}
	return risk
}

// A reply is a move that the enemy could make.
type reply struct {
	move  board.Move
	worth utility // to the player, in truth
	// How it looks to the enemy: in the decoys, for its risk, and in truth.
	seems, risk, is float64
	probe           bool // it is a pawn's try at a square that looks empty
}

// A forecast is the enemy's replies in one true position.
type forecast struct {
	replies []reply
	known   float64 // the mirror's weight for the truth
	// The chance that the enemy puts on the squares that its pawns could try, and on
	// those of them where a ghost is.
	tries, hits float64
}

func (t *worker) forecast(p *ghost.Position, g *guess, depth int) (f forecast, ok bool) {
	if len(g.decoys) == 0 || sharing(p) {
		return f, false
	}
	truth, ok := t.glance(p, depth)
	ours := p.Hidden[p.Turn.Other()]
	for i, m := range truth.moves {
		r := reply{move: m, worth: utilityOf(-truth.scores[i]), risk: g.risk(m), is: felt(truth.scores[i] - min(g.level, truth.best))}
		r.probe = p.Body(m.From()) == board.Pawn && ours.Has(m.To()) && m.To() != p.EnPassant
		for j, h := range g.decoys {
			r.seems += h.Weight * felt(g.glances[j].of(m)-g.level)
		}
		f.replies = append(f.replies, r)
	}
	for s := range (board.AllPawnAttacks(p.Turn, p.Pieces(p.Turn, board.Pawn)) &^ p.Solid()).All() {
		if f.tries += g.chances[s]; ours.Has(s) {
			f.hits += g.chances[s]
		}
	}
	f.known = g.mirror.weightOf(p.Ghosts(p.Turn.Other()))
	return f, ok
}

// choices returns the chance of each reply from an enemy of some type. It is a quantal
// response: the better a reply looks, the likelier it is.
func (f *forecast) choices(e enemyType) []float64 {
	const temperature = 30 // in hundredths of a pawn
	extra := (e.insight - 1) * f.known
	insight := extra / (1 + extra)
	chances, total, probes := make([]float64, len(f.replies)), 0.0, 0.0
	var seen float64 // the same total for an enemy that knows the truth
	for i, r := range f.replies {
		known := math.Exp(r.is / temperature)
		if seen += known; r.probe {
			probes += known
		} else {
			chances[i] = math.Exp(((1-insight)*(r.seems-e.fear*r.risk) + insight*r.is) / temperature)
			total += chances[i]
		}
	}
	// A pawn's try is free, so it is made first, on one of the likelier squares.
	const tooUnlikely = 0.03
	found := probes / seen * (f.hits + extra) / (f.tries + extra + tooUnlikely)
	for i, r := range f.replies {
		if r.probe {
			chances[i] = found * math.Exp(r.is/temperature) / probes
		} else {
			chances[i] *= (1 - found) / total
		}
	}
	return chances
}
