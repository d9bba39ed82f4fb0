package ghostai

import (
	"errant/ai/search"
	"errant/rules"
	"errant/rules/board"
	"errant/rules/ghost"
)

// This file corrects two things that the orthodox search gets wrong. It thinks that the
// enemy's own hidden ghosts stand in the way of the enemy's pieces, and that the enemy
// sees the player's ghosts.

// correctForGhosts charges each option for what the enemy could then win
// by capturing through one of its own ghosts. If unseen is not nil, it holds the player's
// ghosts that the enemy cannot be sure of, and the leading options are also credited for
// the ambushes that they set.
func (p *payoffTable) correctForGhosts(s *searcher, unseen *rules.Squares) {
	const (
		// ambushChance is the assumed probability that the enemy replies with no thought
		// for the ghosts that it cannot see.
		ambushChance = 0.15
		// An ambush seldom lifts an option from further down than this.
		leadingOptions = 8
		// Ambushes are looked for in the likeliest world, and in those with this weight.
		minWorldWeight = 0.15
	)
	ranking := p.rank(cautiousValue)
	for _, w := range p.worlds {
		seeksAmbush := unseen != nil && (w.weight >= minWorldWeight || w == p.worlds[0])
		for place, r := range ranking {
			c := &w.cells[r.option]
			if !c.stands() {
				continue
			}
			attempt := p.options[r.option].attempt
			after := w.position
			after.Play(attempt)
			c.correction = -s.lossThroughGhosts(w, &after, c.searched)
			if seeksAmbush && place < leadingOptions && !s.exhausted() {
				c.correction += ambushChance * s.gainByAmbush(w, &after, unseenAfter(&w.position, attempt, *unseen))
			}
		}
	}
}

// lossThroughGhosts returns how far the player's utility can fall below expected if the
// enemy, who is to move in p, captures through one of its own hidden ghosts.
func (s *searcher) lossThroughGhosts(w *world, p *ghost.Position, expected utility) utility {
	enemy, player := p.Turn, p.Turn.Other()
	enemySight := p.Sight(enemy)
	blockers := p.Solid() | p.Hidden[player] // The player would block with its own ghosts.
	targets := p.Side(player) | p.Hidden[player]
	var loss utility
	for role := board.Bishop; role <= board.Queen; role++ {
		for from := range p.Pieces(enemy, role).All() {
			behindGhosts := board.Attacks(role, from, blockers) &^ board.Attacks(role, from, blockers|p.Hidden[enemy])
			for to := range (behindGhosts & targets).All() {
				capture := ghost.Attempt{From: from, To: to, Reveals: board.AllSquares}
				if enemySight.Available(capture) && p.Judge(capture) == ghost.Stands {
					loss = max(loss, expected-w.utilityOf(-s.scoreAttempt(p, capture, 1)))
				}
			}
		}
	}
	return loss
}

// gainByAmbush returns what the player gains if the enemy, who is to move in p, picks its
// reply as though the player's unseen ghosts were not there.
func (s *searcher) gainByAmbush(w *world, p *ghost.Position, unseen rules.Squares) utility {
	const depth = 3
	withoutUnseen := *p
	withoutUnseen.Hidden[p.Turn.Other()] &^= unseen
	truth, truthIsLegal := asOrthodox(p)
	apparent, apparentIsLegal := asOrthodox(&withoutUnseen)
	if !truthIsLegal || !apparentIsLegal || withoutUnseen == *p || p.GhostCheck {
		return 0
	}
	line := s.search([]board.Position{apparent}, search.Limits{Depth: depth - 1}).Line
	if len(line) == 0 {
		return 0
	}
	carelessReply := truth.Find(line[0].From(), line[0].To(), line[0].Promotion())
	if carelessReply == board.NoMove { // It would be refused or blocked, and so warn the enemy.
		return 0
	}
	game := []board.Position{truth}
	bestScore := s.search(game, search.Limits{Depth: depth}).Score
	carelessScore := s.scoreMoves(game, []board.Move{carelessReply}, depth)[0]
	return max(w.utilityOf(-carelessScore)-w.utilityOf(-bestScore), 0)
}

// unseenGhosts returns the player's ghosts whose squares the enemy cannot be sure of:
// those that are hidden, and whose last move announced no square.
func unseenGhosts(v *rules.View) rules.Squares {
	player, _ := v.Seat().Color()
	var unseen rules.Squares
	for _, heard := range v.Log() {
		if heard.By != player || heard.Kind != rules.GhostMoved {
			continue
		}
		unseen = unseen.Without(heard.Move.From)
		if !heard.Claim && heard.Captured == rules.NoRole && heard.GhostsTaken == 0 {
			unseen |= heard.Move.To.Set()
		}
	}
	return unseen & v.Ghosts(player) &^ v.Revealed(player)
}

// unseenAfter updates the set of unseen ghosts for an attempt that is played in p.
func unseenAfter(p *ghost.Position, a ghost.Attempt, unseen rules.Squares) rules.Squares {
	unseen = unseen.Without(a.From)
	if p.Mover(a) == board.Knight && !a.Claim && !p.Solid().Has(a.To) {
		unseen |= a.To.Set()
	}
	return unseen
}
