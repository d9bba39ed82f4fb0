package ghostai

import (
	"slices"

	"errant/ai/ghostai/model"
	"errant/rules"
	"errant/rules/board"
	"errant/rules/ghost"
)

// A mirror is the second-order belief: what the enemy should believe of the player's
// own ghosts, from what both have heard.
type mirror struct {
	belief
	sight ghost.Sight
}

// mirrorIn carries the latest mirror on to a view. Failing that it starts some way
// back, as if the enemy had known everything then.
func (p *Player) mirrorIn(v *rules.View) mirror {
	const furthest = 24
	var steps []*rules.View
	for ; p.mirrored.recall(v) == nil && v.Earlier() != nil && len(steps) < furthest; v = v.Earlier() {
		steps = append(steps, v)
	}
	m := mirror{p.mirrored.recall(v), sightOf(v)}
	if m.belief == nil {
		m.belief = belief{{m.sight.Ghosts(m.sight.Player), 1}}
	}
	for _, step := range slices.Backward(steps) {
		news, _ := step.Last()
		var odds *model.Odds
		if news.By == m.sight.Player && news.EndsTurn() {
			odds = model.Fitted().OddsIn(&m.sight.Visible)
		}
		m = m.after(news, sightOf(step), odds)
		p.mirrored.keep(step, m.belief)
	}
	return m
}

// after carries a mirror through an announcement, as the player heard it. Odds are
// for a move of the player's own, and otherwise nil.
func (m mirror) after(news rules.Announcement, now ghost.Sight, odds *model.Odds) mirror {
	const mostPlacements = 192
	u := update{before: m.sight, owner: now.Player, news: m.public(news), odds: odds}
	truth := now.Ghosts(now.Player)
	// The enemy knows what is on these squares, and whether a ghost attacks those.
	told, watched := now.Bodies()|now.Revealed[now.Player], now.King(now.Player.Other()).Set()
	if to := known(u.news.Move.To, 0); news.Kind != rules.MoveRefused && news.Kind != rules.MoveBlocked {
		told |= to &^ now.Revealed[news.By.Other()]
	} else if news.By != now.Player && now.Body(news.Move.From) == board.King {
		watched = to
	} else if news.By != now.Player && now.Body(news.Move.From) == board.Pawn {
		told |= to
	}
	attackers := board.AllKnightAttacks(watched) &^ now.Revealed[now.Player]
	u.placements = []rules.Squares{truth}
	for _, h := range m.belief {
		u.eachPath(h.Placement, func(_ ghost.Attempt, next rules.Squares) {
			if (next^truth)&told == 0 && next.Count() == truth.Count() && (next&attackers == 0) == (truth&attackers == 0) {
				u.placements = append(u.placements, next)
			}
		})
	}
	slices.Sort(u.placements)
	u.placements = slices.Compact(u.placements)
	next := u.carry(m.belief, nil, 0)
	next = next[:min(len(next), mostPlacements)]
	if next.weightOf(truth) == 0 {
		const overlooked = 1e-4 // The truth must stay, for when the enemy finds it out.
		next = append(next, Hypothesis{truth, overlooked})
	}
	return mirror{next.normalised(), now}
}

// public leaves out of an announcement what only the player heard.
func (m mirror) public(news rules.Announcement) rules.Announcement {
	if move := news.Move; news.By == m.sight.Player && news.Kind == rules.GhostMoved {
		if move.From != move.To && !m.sight.Revealed[news.By].Has(move.From) {
			news.Move.From = rules.NoSquare
		}
		if !news.Claim && !(m.sight.Solid() | news.Reveals).Has(move.To) {
			news.Move.To = rules.NoSquare
		}
	}
	return news
}

// An outlook is the mirror after each option. Options that look alike share one.
type outlook []*mirror

func (m mirror) outlook(options []option) outlook {
	type heard struct {
		rules.Announcement
		ghost.Visible
	}
	odds, alike := model.Fitted().OddsIn(&m.sight.Visible), map[heard]*mirror{}
	o := make(outlook, len(options))
	for i, option := range options {
		news := rules.Announcement{Kind: rules.Moved, By: m.sight.Player, Move: option.action.Move, Claim: option.action.Claim, Reveals: option.action.Reveals}
		if m.sight.Mover(option.attempt) == board.Knight {
			news.Kind = rules.GhostMoved
		}
		now := m.sight.After(option.attempt)
		key := heard{m.public(news), now.Visible}
		if alike[key] == nil {
			alike[key] = new(m.after(news, now, odds))
		}
		o[i] = alike[key]
	}
	return o
}
