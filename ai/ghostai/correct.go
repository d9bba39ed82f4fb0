package ghostai

import (
	"errant/ai/search"
	"errant/rules"
	"errant/rules/board"
	"errant/rules/ghost"
)

// ambushChance is the chance, as the player reckons it, that the enemy replies
// with no thought for ghosts that it cannot see.
const ambushChance = 0.15

// correct allows for two things that the orthodox search gets wrong.
// It thinks that the enemy sees the player's ghosts, and that the enemy's own
// ghosts stand in the way of its pieces.
func (d *payoffs) correct(t *worker, unseen rules.Squares, ambush bool) {
	const (
		leading      = 8    // options that get the correction; it seldom lifts others
		likelyEnough = 0.15 // a world in which to look for an ambush
	)
	ranking := d.rank((*world).cautious)
	for _, w := range d.worlds {
		for place, r := range ranking {
			c, a := &w.cells[r.option], d.options[r.option].attempt
			if c.verdict != ghost.Stands {
				continue
			}
			after := w.position
			after.Play(a)
			c.correction = -t.lossThroughGhosts(&after, c.found)
			if place < leading && ambush && (w.weight >= likelyEnough || w == d.worlds[0]) && !t.spent() {
				c.correction += ambushChance * t.gainByAmbush(&after, unseenAfter(&w.position, a, unseen))
			}
		}
	}
}

// lossThroughGhosts is what the side to move can win, beyond what the player
// expects, by capturing through one of its own hidden ghosts.
func (t *worker) lossThroughGhosts(p *ghost.Position, expected utility) utility {
	enemy, sight := p.Turn, p.Sight(p.Turn)
	blockers := p.Solid() | p.Hidden[enemy.Other()] // The player would block.
	var loss utility
	for role := board.Bishop; role <= board.Queen; role++ {
		for from := range p.Pieces(enemy, role).All() {
			through := board.Attacks(role, from, blockers) &^ board.Attacks(role, from, blockers|p.Hidden[enemy])
			for to := range (through & (p.Side(enemy.Other()) | p.Hidden[enemy.Other()])).All() {
				a := ghost.Attempt{From: from, To: to, Reveals: board.AllSquares}
				if sight.Available(a) && p.Judge(a) == ghost.Stands {
					loss = max(loss, expected-utilityOf(-t.scoreAttempt(p, a, 1)))
				}
			}
		}
	}
	return loss
}

// gainByAmbush is what the player wins if the enemy, to move, picks its reply as
// though the unseen ghosts were not there.
func (t *worker) gainByAmbush(p *ghost.Position, unseen rules.Squares) utility {
	const depth = 3
	unaware := *p
	unaware.Hidden[p.Turn.Other()] &^= unseen
	truth, ok := orthodox(p)
	seen, seenOK := orthodox(&unaware)
	if !ok || !seenOK || unaware == *p || p.GhostCheck {
		return 0
	}
	careless := t.search([]board.Position{seen}, search.Limits{Depth: depth - 1}).Line
	if len(careless) == 0 {
		return 0
	}
	reply := truth.Find(careless[0].From(), careless[0].To(), careless[0].Promotion())
	if reply == board.NoMove { // It would be refused or blocked, and so warn the enemy.
		return 0
	}
	game := []board.Position{truth}
	careful := t.search(game, search.Limits{Depth: depth}).Score
	actual := t.scoreMoves(game, []board.Move{reply}, search.Limits{Depth: depth})[0]
	return max(utilityOf(-actual)-utilityOf(-careful), 0)
}

// unseenGhosts returns the player's ghosts that the enemy cannot be sure of.
func unseenGhosts(v *rules.View) rules.Squares {
	player, _ := v.Seat().Color()
	var unseen rules.Squares
	for _, news := range v.Log() {
		if news.By == player && news.Kind == rules.GhostMoved {
			unseen = unseen.Without(news.Move.From)
			if !news.Claim && news.Captured == rules.NoRole && news.GhostsTaken == 0 {
				unseen |= news.Move.To.Set()
			}
		}
	}
	return unseen & v.Ghosts(player) &^ v.Revealed(player)
}

func unseenAfter(p *ghost.Position, a ghost.Attempt, unseen rules.Squares) rules.Squares {
	if unseen = unseen.Without(a.From); p.Mover(a) == board.Knight && !a.Claim && !p.Solid().Has(a.To) {
		unseen |= a.To.Set()
	}
	return unseen
}
