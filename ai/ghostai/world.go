package ghostai

import (
	"math"

	"errant/ai/eval"
	"errant/ai/search"
	"errant/rules"
	"errant/rules/board"
	"errant/rules/ghost"
)

// utility is what a result is worth to the player: about the share of the point
// to expect. Averaging scores would let one mate outweigh any number of worlds.
type utility = float64

func utilityOf(score search.Score) utility {
	// The slope keeps a won game moving towards mate.
	const slope = 2e-6
	return eval.Expectation(float64(score)*0.7) + slope*float64(score)
}

func scoreOf(w utility) search.Score {
	w = min(max(w, 0.001), 0.999)
	return search.Score(eval.OddsScale / 0.7 * math.Log(w/(1-w)))
}

// A world is one placement of the enemy's ghosts, and how the player's options
// fare there.
type world struct {
	placement rules.Squares
	weight    float64
	position  ghost.Position
	game      []board.Position // as orthodox chess, for repetitions; the last is now
	cells     []cell           // by option

	depth int     // of the last search
	best  utility // by that search
	nodes int     // spent here
}

// A cell is how one option fares in one world.
type cell struct {
	verdict   ghost.Verdict
	blockable bool
	move      board.Move // NoMove if orthodox chess has no such move

	depth      int
	found      utility // by the search to that depth
	regret     utility // how far that was below the world's best at the time
	correction utility // what the orthodox search leaves out
	trap       trap
}

func newWorld(h Hypothesis, past []ghost.Sight, options []option) *world {
	w := &world{placement: h.Placement, weight: h.Weight, position: past[len(past)-1].With(h.Placement), cells: make([]cell, len(options))}
	for i := range past {
		position := past[i].With(h.Placement)
		if earlier, ok := orthodox(&position); ok {
			w.game = append(w.game, earlier)
		} else if i == len(past)-1 {
			return nil
		}
	}
	for i, o := range options {
		c := &w.cells[i]
		if c.verdict = w.position.Judge(o.attempt); c.verdict == ghost.Stands {
			c.blockable, c.move = w.position.Blockers(o.attempt) != 0, orthodoxMove(&w.game[len(w.game)-1], &w.position, o.attempt)
		}
	}
	return w
}

// optimistic is the worth of a cell if its old search still holds.
func (w *world) optimistic(c *cell) utility { return w.best + c.regret + c.correction + c.trap.gain }

// cautious is its worth when what has not been searched lately is doubted.
func (w *world) cautious(c *cell) utility {
	const doubtPerTurn = 0.004
	return min(w.best+c.regret, c.found) + c.correction + c.trap.gain - doubtPerTurn*float64(w.depth-c.depth)
}

// A finding is the worth of an option in a world.
type finding struct {
	option  int
	utility utility
	gain    utility // by its trap
}

func (w *world) note(f finding) {
	c := &w.cells[f.option]
	if c.move != board.NoMove {
		f.utility = min(f.utility, w.best)
	}
	c.trap.gain = f.gain
	c.depth, c.found, c.regret = w.depth, f.utility, f.utility-w.best
}

func (t *worker) finding(w *world, options []option, option int, found utility, depth int) finding {
	return finding{option, found, t.spring(w, options[option].attempt, w.cells[option].trap, found, depth)}
}

// examine searches some options that stand in the world.
func (t *worker) examine(w *world, options []option, chosen []int, depth int) []finding {
	attempts, findings := make([]ghost.Attempt, len(chosen)), make([]finding, len(chosen))
	for i, option := range chosen {
		attempts[i] = options[option].attempt
	}
	for i, score := range t.scoreAttempts(&w.position, w.game, attempts, depth) {
		findings[i] = t.finding(w, options, chosen[i], utilityOf(score), depth)
	}
	return findings
}

// scoreAttempts scores attempts that stand in p, which game ends with. Those that
// are orthodox moves share one search.
func (t *worker) scoreAttempts(p *ghost.Position, game []board.Position, attempts []ghost.Attempt, depth int) []search.Score {
	scores := make([]search.Score, len(attempts))
	var moves []board.Move
	var indices []int
	for i, a := range attempts {
		if m := orthodoxMove(&game[len(game)-1], p, a); m != board.NoMove {
			moves, indices = append(moves, m), append(indices, i)
		} else {
			scores[i] = t.scoreAttempt(p, a, depth)
		}
	}
	for i, score := range t.scoreMoves(game, moves, search.Limits{Depth: depth}) {
		scores[indices[i]] = score
	}
	return scores
}

// scoreAttempt scores a move that orthodox chess lacks, for its player, by
// playing it under Ghostrider's rules and searching from there.
func (t *worker) scoreAttempt(p *ghost.Position, a ghost.Attempt, depth int) search.Score {
	after := *p
	after.Play(a)
	if a.Reveals == 0 && after.Checkers(p.Turn) != 0 {
		after.Reveal(p.Turn, board.AllSquares)
	}
	switch after.Status() {
	case board.Checkmate:
		return search.Mate - 1
	case board.Stalemate:
		return 0
	}
	position, ok := orthodox(&after)
	if !ok {
		return -search.Mate
	}
	return -t.score(&position, depth-1)
}
