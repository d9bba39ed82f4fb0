package ghostai

import (
	"errant/rules/board"
	"errant/rules/ghost"
)

// A trap is what an option gains in a world because the enemy, which cannot see the
// player's ghosts, may choose a bad reply.
type trap struct {
	gain utility
	// For a large gain, badReply is the reply that adds most to it. Chance is the
	// probability with which that reply alone would give the whole gain.
	badReply board.Move
	chance   float64
}

// findTraps sets the traps of the leading options and of every ghost move without a claim.
// The worlds' searches assume that the enemy sees everything. Here that is put off by one
// turn: the enemy picks its reply by what it believes, and the truth scores that reply.
// It takes as many worlds as the nodes allow. EnemyBeliefs is by option.
func (t *task) findTraps(table *payoffTable, enemyBeliefs []*enemyBelief, nodes int) {
	const (
		nodesForDepthTwo = 100_000
		minLeaders       = 4
		nodesPerLeader   = 2500
	)
	s := t.searchers[0]
	depth := 1
	if nodes >= nodesForDepthTwo {
		depth = 2
	}
	isBold := t.random.Float64() < t.strategy.Boldness
	var chosen []int
	for place, r := range table.rank(cautiousValue) {
		if _, _, isGamble := table.gambleTarget(&t.enemy.belief.sight, r.option); isGamble && !isBold {
			continue
		}
		a := table.options[r.option].attempt
		isGhostMove := t.enemy.belief.sight.Mover(a) == board.Knight && !a.Claim
		if isGhostMove || place < minLeaders+nodes/nodesPerLeader {
			chosen = append(chosen, r.option)
		}
	}
	worldsDone := 0
	nodesAtStart := s.nodesUsed
	for _, w := range table.worlds {
		// Stop if one more world, at the average cost so far, would go over the nodes.
		used := s.nodesUsed - nodesAtStart
		if worldsDone > 0 && used*(worldsDone+1) > nodes*worldsDone {
			break
		}
		outlooks := map[*enemyBelief]*enemyOutlook{}
		for _, option := range chosen {
			if !w.cells[option].stands() || s.exhausted() {
				continue
			}
			after := w.position
			after.Play(table.options[option].attempt)
			e := enemyBeliefs[option]
			if outlooks[e] == nil {
				outlooks[e] = s.newEnemyOutlook(&after, e.belief, t.random)
			}
			if f, ok := s.forecastReplies(&after, outlooks[e], depth); ok {
				w.cells[option].trap = f.trap(t.enemy.wariness)
			}
		}
		worldsDone++
	}
	table.copyTraps(chosen, worldsDone)
}

// copyTraps gives each world that was not searched for traps those of one that was, taking
// the first worldsDone in rotation. It marks every trap with a bad reply to be verified.
func (p *payoffTable) copyTraps(options []int, worldsDone int) {
	for i, w := range p.worlds {
		source := p.worlds[i%worldsDone]
		for _, option := range options {
			c := &w.cells[option]
			if c.stands() {
				c.trap = source.cells[option].trap
			}
			if c.trap.badReply != board.NoMove {
				c.depth = min(c.depth, w.depth-1) // so that the option is searched again
			}
		}
	}
}

// trap returns what the player gains against an enemy of this wariness, beyond what it
// would get against one that sees its ghosts.
func (f *forecast) trap(w wariness) trap {
	const (
		discount        = 0.9 // for errors in the forecast
		minGainToVerify = 0.015
	)
	baseline := f.expectedUtility(enemyTypes[omniscient])
	var gain utility
	for i, e := range enemyTypes[:omniscient] {
		gain += w[i] * max(f.expectedUtility(e)-baseline, 0)
	}
	t := trap{gain: gain * discount}
	if t.gain < minGainToVerify {
		return t
	}
	chances := make([]float64, len(f.replies))
	for i, e := range enemyTypes {
		for j, chance := range f.replyChances(e) {
			chances[j] += w[i] * chance
		}
	}
	var largestShare utility
	for j, r := range f.replies {
		replyGain := r.utility - baseline
		if replyGain >= t.gain && chances[j]*replyGain > largestShare {
			largestShare = chances[j] * replyGain
			t.badReply = r.move
			t.chance = t.gain / replyGain
		}
	}
	return t
}

// verifyTrap returns a trap's gain after searching its bad reply as deeply as the attempt,
// whose utility against the best reply is given. The shallow forecast alone would count a
// rook as won by a ghost that never gets out again.
func (s *searcher) verifyTrap(w *world, a ghost.Attempt, t trap, againstBest utility, depth int) utility {
	const maxGrowth = 1.25
	if t.badReply == board.NoMove {
		return t.gain
	}
	after := w.position
	after.Play(a)
	root, ok := asOrthodox(&after)
	if !ok {
		return 0
	}
	badReply := root.Find(t.badReply.From(), t.badReply.To(), t.badReply.Promotion())
	if badReply == board.NoMove { // The trap was copied from a world in which the reply is legal.
		return t.gain / 2
	}
	enemyScore := s.scoreMoves([]board.Position{root}, []board.Move{badReply}, max(depth-1, 2))[0]
	return min(t.chance*max(utilityOf(-enemyScore)-againstBest, 0), t.gain*maxGrowth)
}
