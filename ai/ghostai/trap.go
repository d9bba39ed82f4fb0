package ghostai

import (
	"errant/ai/search"
	"errant/rules/board"
	"errant/rules/ghost"
)

// worth is what the player can expect from an enemy of some type.
func (f *forecast) worth(e enemyType) (mean utility) {
	for i, chance := range f.choices(e) {
		mean += chance * f.replies[i].worth
	}
	return mean
}

// surprise is what the player gains because the enemy does not see its ghosts.
func (f *forecast) surprise(w wariness) (gain utility) {
	least := f.worth(enemyTypes[seeing])
	for i, e := range enemyTypes[:seeing] {
		gain += w[i] * max(f.worth(e)-least, 0)
	}
	return gain
}

// A trap is what an option gains in a world because the enemy may misjudge its reply.
type trap struct {
	gain   utility
	reply  board.Move // that which adds most to the gain, if it is large
	chance float64    // that the enemy errs as badly as that
}

func (f *forecast) trap(w wariness) trap {
	const trust, worthSearching = 0.9, 0.015
	t := trap{gain: f.surprise(w) * trust}
	if t.gain < worthSearching {
		return t
	}
	least, chances, most := f.worth(enemyTypes[seeing]), make([]float64, len(f.replies)), 0.0
	for i, e := range enemyTypes {
		for j, chance := range f.choices(e) {
			chances[j] += w[i] * chance
		}
	}
	for j, r := range f.replies {
		if loss := r.worth - least; loss >= t.gain && chances[j]*loss > most {
			most, t.reply, t.chance = chances[j]*loss, r.move, t.gain/loss
		}
	}
	return t
}

// spring searches a trap's reply as deeply as the option, whose worth against the best
// reply has been found. A glance would count a rook as won by a ghost that never gets out.
func (t *worker) spring(w *world, a ghost.Attempt, trap trap, found utility, depth int) utility {
	if trap.reply == board.NoMove {
		return trap.gain
	}
	after := w.position
	after.Play(a)
	root, ok := orthodox(&after)
	if !ok {
		return 0
	}
	reply := root.Find(trap.reply.From(), trap.reply.To(), trap.reply.Promotion())
	if reply == board.NoMove {
		return trap.gain / 2
	}
	score := t.scoreMoves([]board.Position{root}, []board.Move{reply}, search.Limits{Depth: max(depth-1, 2)})[0]
	return min(trap.chance*max(utilityOf(-score)-found, 0), trap.gain*1.25)
}
