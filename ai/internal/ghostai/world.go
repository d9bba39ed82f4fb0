package ghostai

import (
	"math"

	"errant/ai/internal/eval"
	"errant/ai/internal/search"
	"errant/internal/game/board"
	"errant/internal/game/ghost"
)

// worth is what a result is worth to the player: about the share of the point
// to expect. Averaging scores would let one mate outweigh any number of worlds.
type worth = float64

func worthOf(score search.Score) worth {
	// The slope keeps a won game moving towards mate.
	const slope = 2e-6
	return eval.Expectation(float64(score)*0.7) + slope*float64(score)
}

func scoreOf(w worth) search.Score {
	w = min(max(w, 0.001), 0.999)
	return search.Score(eval.OddsScale / 0.7 * math.Log(w/(1-w)))
}

// A world is one placement of the enemy's ghosts, and how the player's options
// fare there.
type world struct {
	weight   float64
	position ghost.Position
	game     []board.Position // as orthodox chess, for repetitions; the last is now
	cells    []cell           // by option

	depth int   // of the last search
	best  worth // by that search
	nodes int   // spent here
}

// A cell is how one option fares in one world.
type cell struct {
	verdict   ghost.Verdict
	blockable bool
	move      board.Move // NoMove if orthodox chess has no such move

	depth  int
	found  worth // by the search to that depth
	regret worth // how far that was below the world's best at the time
	haunt  worth // what the orthodox search leaves out
}

func newWorld(guess Guess, past []ghost.Sight, options []option) *world {
	w := &world{weight: guess.Weight, position: past[len(past)-1].With(guess.Placement), cells: make([]cell, len(options))}
	for i := range past {
		position := past[i].With(guess.Placement)
		if earlier, ok := orthodox(&position); ok {
			w.game = append(w.game, earlier)
		} else if i == len(past)-1 {
			return nil
		}
	}
	all := pliesOf(&w.game[len(w.game)-1])
	for i, o := range options {
		c := &w.cells[i]
		if c.verdict = w.position.Judge(o.attempt); c.verdict == ghost.Stands {
			c.blockable, c.move = w.position.Blockers(o.attempt) != 0, all.matching(&w.position, o.attempt)
		}
	}
	return w
}

// hope is the worth of a cell if its old search still holds.
func (w *world) hope(c *cell) worth { return w.best + c.regret + c.haunt }

// trust is its worth when what has not been searched lately is doubted.
func (w *world) trust(c *cell) worth {
	const doubtPerTurn = 0.004
	return min(w.best+c.regret, c.found) + c.haunt - doubtPerTurn*float64(w.depth-c.depth)
}

// A finding is the worth of an option in a world.
type finding struct {
	option int
	worth  worth
}

func (w *world) note(f finding) {
	c := &w.cells[f.option]
	if c.move != board.NoMove {
		f.worth = min(f.worth, w.best)
	}
	c.depth, c.found, c.regret = w.depth, f.worth, f.worth-w.best
}

// examine searches some options that stand in the world.
func (t *thinker) examine(w *world, options []option, chosen []int, depth int) []finding {
	var findings []finding
	var moves []board.Move
	var orthodoxOnes []int
	for _, i := range chosen {
		if m := w.cells[i].move; m != board.NoMove {
			moves, orthodoxOnes = append(moves, m), append(orthodoxOnes, i)
		} else {
			findings = append(findings, finding{i, worthOf(t.scoreAttempt(&w.position, options[i].attempt, depth))})
		}
	}
	for i, score := range t.scoreMoves(w.game, moves, search.Limits{Depth: depth}) {
		findings = append(findings, finding{orthodoxOnes[i], worthOf(score)})
	}
	return findings
}

// scoreAttempt scores a move that orthodox chess lacks, for its player, by
// playing it under Ghostrider's rules and searching from there.
func (t *thinker) scoreAttempt(p *ghost.Position, a ghost.Attempt, depth int) search.Score {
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
