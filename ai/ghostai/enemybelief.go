package ghostai

import (
	"slices"

	"errant/ai/ghostai/model"
	"errant/rules"
	"errant/rules/board"
	"errant/rules/ghost"
)

// An enemyBelief is a second-order belief: what the enemy should believe of the player's
// own ghosts, from what both sides have heard.
type enemyBelief struct {
	belief
	sight ghost.Sight // the player's, at the same moment
}

// truePlacement returns where the player's ghosts really are.
func (e enemyBelief) truePlacement() rules.Squares { return e.sight.Ghosts(e.sight.Player) }

// enemyBeliefIn returns the enemy's belief in a view, by updating the latest one in the
// cache. If there is none, it starts some way back, as if the enemy had known everything then.
func (p *Player) enemyBeliefIn(v *rules.View) enemyBelief {
	const maxSteps = 24
	var later []*rules.View // the views after v, newest first
	for p.enemyBeliefs.get(v) == nil && v.Earlier() != nil && len(later) < maxSteps {
		later = append(later, v)
		v = v.Earlier()
	}
	e := enemyBelief{belief: p.enemyBeliefs.get(v), sight: sightOf(v)}
	if e.belief == nil {
		e.belief = belief{{Placement: e.truePlacement(), Weight: 1}}
	}
	for _, view := range slices.Backward(later) {
		heard, _ := view.Last()
		var odds *model.MoveOdds
		if heard.By == e.sight.Player && heard.EndsTurn() {
			odds = model.Fitted().MoveOddsIn(&e.sight.Visible)
		}
		e = e.after(heard, sightOf(view), odds)
		p.enemyBeliefs.put(view, e.belief)
	}
	return e
}

// after updates the enemy's belief for an announcement, given as the player heard it. Now
// is the player's sight after it. Odds are for a move of the player's own, and otherwise nil.
func (e enemyBelief) after(heard rules.Announcement, now ghost.Sight, odds *model.MoveOdds) enemyBelief {
	const (
		maxPlacements = 192
		minTrueWeight = 1e-4
	)
	u := beliefUpdate{before: e.sight, owner: now.Player, announcement: e.publicPart(heard), moveOdds: odds}
	truth := now.Ghosts(now.Player)
	// The enemy's tracker is out of reach. In its place, a placement counts as possible if it
	// agrees with the truth on all that the announcement has told the enemy.
	known, checkingSquares := knownToEnemy(u.announcement, &now)
	u.placements = []rules.Squares{truth}
	for _, h := range e.belief {
		u.forEachSuccessor(h.Placement, func(_ ghost.Attempt, next rules.Squares) {
			agreesOnCheck := (next&checkingSquares == 0) == (truth&checkingSquares == 0)
			if next&known == truth&known && next.Count() == truth.Count() && agreesOnCheck {
				u.placements = append(u.placements, next)
			}
		})
	}
	slices.Sort(u.placements)
	u.placements = slices.Compact(u.placements)
	next := u.apply(e.belief, nil, 0)
	next = next[:min(len(next), maxPlacements)]
	if next.weightOf(truth) == 0 { // The truth must stay, for when the enemy finds it out.
		next = append(next, Hypothesis{Placement: truth, Weight: minTrueWeight})
	}
	return enemyBelief{belief: next.normalised(), sight: now}
}

// knownToEnemy says what the enemy knows of the player's ghosts after a public announcement.
// For each of the known squares, it knows whether a ghost is there. For checkingSquares it
// knows only whether any has a hidden ghost, from a ghost check or a refused king move.
func knownToEnemy(public rules.Announcement, now *ghost.Sight) (known, checkingSquares rules.Squares) {
	known = now.NonGhosts() | now.Revealed[now.Player]
	kingSquare := now.King(now.Player.Other()).Set()
	target := announcedOr(public.Move.To, 0)
	failed := public.Kind == rules.MoveRefused || public.Kind == rules.MoveBlocked
	byEnemy := public.By != now.Player
	switch {
	case !failed:
		known |= target &^ now.Revealed[public.By.Other()]
	case byEnemy && now.NonGhostAt(public.Move.From) == board.King:
		kingSquare = target
	case byEnemy && now.NonGhostAt(public.Move.From) == board.Pawn:
		known |= target
	}
	return known, board.AllKnightAttacks(kingSquare) &^ now.Revealed[now.Player]
}

// publicPart removes from an announcement the squares that only the player heard.
func (e enemyBelief) publicPart(heard rules.Announcement) rules.Announcement {
	if heard.By != e.sight.Player || heard.Kind != rules.GhostMoved {
		return heard
	}
	move := heard.Move
	if move.From != move.To && !e.sight.Revealed[heard.By].Has(move.From) {
		heard.Move.From = rules.NoSquare
	}
	if !heard.Claim && !(e.sight.Solid() | heard.Reveals).Has(move.To) {
		heard.Move.To = rules.NoSquare
	}
	return heard
}

// afterEachOption returns what the enemy would believe after each option. Options that
// look the same to the enemy share one pointer.
func (e enemyBelief) afterEachOption(options []option) []*enemyBelief {
	type appearance struct {
		announcement rules.Announcement
		visible      ghost.Visible
	}
	odds := model.Fitted().MoveOddsIn(&e.sight.Visible)
	byAppearance := map[appearance]*enemyBelief{}
	beliefs := make([]*enemyBelief, len(options))
	for i, o := range options {
		heard := rules.Announcement{Kind: rules.Moved, By: e.sight.Player, Move: o.action.Move, Claim: o.action.Claim, Reveals: o.action.Reveals}
		if e.sight.Mover(o.attempt) == board.Knight {
			heard.Kind = rules.GhostMoved
		}
		now := e.sight.After(o.attempt)
		key := appearance{announcement: e.publicPart(heard), visible: now.Visible}
		if byAppearance[key] == nil {
			byAppearance[key] = new(e.after(heard, now, odds))
		}
		beliefs[i] = byAppearance[key]
	}
	return beliefs
}
