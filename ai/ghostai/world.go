package ghostai

import (
	"errant/ai/search"
	"errant/rules"
	"errant/rules/board"
	"errant/rules/ghost"
)

// A world is the game with one placement of the enemy's ghosts taken as true, and the
// results of the player's options there.
type world struct {
	placement rules.Squares
	weight    float64
	position  ghost.Position
	game      []board.Position // recent positions as orthodox chess, for repetitions; the last is now
	// missing is the value of the enemy ghosts that the placement leaves out.
	missing search.Score
	cells   []cell // by option

	depth int     // of the last search for the world's best move
	best  utility // that move's
	nodes int     // spent on this world so far
}

// A cell is the result of one option in one world.
type cell struct {
	verdict   ghost.Verdict // the referee's; the other fields are set only if the option stands
	blockable bool          // the enemy could block it with a ghost
	move      board.Move    // NoMove if orthodox chess has no such move

	shallow    utility // by the first search, one turn deep
	depth      int     // of the option's last search, which may be less than the world's
	searched   utility // by that search
	gap        utility // searched, less the world's best at that time
	correction utility // for what the orthodox search leaves out
	trap       trap
}

// newWorld judges every option in one placement. History ends with the present. It
// returns nil if the present position is not legal in orthodox chess.
func newWorld(h Hypothesis, history []ghost.Sight, options []option) *world {
	now := len(history) - 1
	w := &world{placement: h.Placement, weight: h.Weight, position: history[now].With(h.Placement), cells: make([]cell, len(options))}
	for i := range history {
		position := history[i].With(h.Placement)
		if orthodox, ok := asOrthodox(&position); ok {
			w.game = append(w.game, orthodox)
		} else if i == now {
			return nil
		}
	}
	root := &w.game[len(w.game)-1]
	for i, o := range options {
		c := &w.cells[i]
		c.verdict = w.position.Judge(o.attempt)
		if c.stands() {
			c.blockable = w.position.Blockers(o.attempt) != 0
			c.move = orthodoxMove(root, &w.position, o.attempt)
		}
	}
	return w
}

// utilityOf converts a score that a search has found in this world.
func (w *world) utilityOf(score search.Score) utility { return utilityOf(score - w.missing) }

// stands reports whether the referee accepts the option in this world.
func (c *cell) stands() bool { return c.verdict == ghost.Stands }

// mayRetry reports whether the option is refused or can be blocked in this world, after
// which the player makes another attempt.
func (c *cell) mayRetry() bool {
	refused := !c.stands() && c.verdict != ghost.Loses
	return refused || c.blockable
}

// A valueFunc gives the utility of a cell whose option stands. The cell may have been
// searched less deeply than its world, and the two functions below differ in what they
// make of that.
type valueFunc func(*world, *cell) utility

// optimisticValue assumes that the option is still as near the best move as it was.
func optimisticValue(w *world, c *cell) utility {
	return w.best + c.gap + c.correction + c.trap.gain
}

// cautiousValue lets the option fall with the best move but not rise with it, and takes
// a little off for each turn of depth that its search lacks.
func cautiousValue(w *world, c *cell) utility {
	const penaltyPerTurn = 0.004
	return min(w.best+c.gap, c.searched) + c.correction + c.trap.gain - penaltyPerTurn*float64(w.depth-c.depth)
}

// An optionResult is what a search found for one option in one world.
type optionResult struct {
	option   int
	utility  utility // against the best reply
	trapGain utility // from the chance of a worse reply
}

// record stores a result that was searched to the world's current depth.
func (w *world) record(r optionResult) {
	c := &w.cells[r.option]
	if c.move != board.NoMove { // The search for the best move has covered every orthodox one.
		r.utility = min(r.utility, w.best)
	}
	c.depth = w.depth
	c.searched = r.utility
	c.gap = r.utility - w.best
	c.trap.gain = r.trapGain
}

// copyToSameMove records a result for every option that is the same orthodox move, as a
// move with a wrong claim and without one are. That saves searching each of them.
func (w *world) copyToSameMove(r optionResult) {
	move := w.cells[r.option].move
	if move == board.NoMove {
		return
	}
	for i := range w.cells {
		if w.cells[i].move == move {
			w.record(optionResult{option: i, utility: r.utility, trapGain: min(r.trapGain, w.cells[i].trap.gain)})
		}
	}
}

// resultWithTrap completes an option's result by searching its trap, if it has one.
func (s *searcher) resultWithTrap(w *world, options []option, option int, searched utility, depth int) optionResult {
	trapGain := s.verifyTrap(w, options[option].attempt, w.cells[option].trap, searched, depth)
	return optionResult{option: option, utility: searched, trapGain: trapGain}
}

// searchOptions searches the chosen options, which must stand in the world.
func (s *searcher) searchOptions(w *world, options []option, chosen []int, depth int) []optionResult {
	attempts := make([]ghost.Attempt, len(chosen))
	for i, option := range chosen {
		attempts[i] = options[option].attempt
	}
	results := make([]optionResult, len(chosen))
	for i, score := range s.scoreAttempts(&w.position, w.game, attempts, depth) {
		results[i] = s.resultWithTrap(w, options, chosen[i], w.utilityOf(score), depth)
	}
	return results
}

// scoreAttempts scores attempts that stand in p. Game ends with p as orthodox chess.
// The attempts that are orthodox moves share one search.
func (s *searcher) scoreAttempts(p *ghost.Position, game []board.Position, attempts []ghost.Attempt, depth int) []search.Score {
	scores := make([]search.Score, len(attempts))
	var moves []board.Move
	var attemptOfMove []int
	for i, a := range attempts {
		if m := orthodoxMove(&game[len(game)-1], p, a); m != board.NoMove {
			moves = append(moves, m)
			attemptOfMove = append(attemptOfMove, i)
		} else {
			scores[i] = s.scoreAttempt(p, a, depth)
		}
	}
	for i, score := range s.scoreMoves(game, moves, depth) {
		scores[attemptOfMove[i]] = score
	}
	return scores
}

// scoreAttempt scores any attempt that stands, for the side that makes it. It plays the
// attempt under Ghostrider's rules, and searches from there as orthodox chess.
func (s *searcher) scoreAttempt(p *ghost.Position, a ghost.Attempt, depth int) search.Score {
	after := *p
	after.Play(a)
	if a.Reveals == 0 && after.Checkers(p.Turn) != 0 { // Only a revealed ghost shields its king.
		after.Reveal(p.Turn, board.AllSquares)
	}
	switch after.Status() {
	case board.Checkmate:
		return search.Mate - 1
	case board.Stalemate:
		return 0
	}
	position, ok := asOrthodox(&after)
	if !ok {
		return -search.Mate
	}
	return -s.scorePosition(&position, depth-1)
}
