package engine

import (
	"slices"

	"errant/ai/opponents"
	"errant/ai/search"
	"errant/rules"
	"errant/rules/board"
)

// Visible returns the position that a seat sees, with the ghosts that it can see
// as knights. It reports false if orthodox chess has no such position.
func Visible(v *rules.View) (board.Position, bool) {
	if !v.Variant().Hidden() {
		return v.Position(), true
	}
	p, err := new(v.Setup().ToBoard()).Position(v.Variant().Description().Movement)
	return p, err == nil
}

// SkillIn returns the player's skill for the action that is due in a view.
func (s Settings) SkillIn(v *rules.View) Skill {
	skill := SkillAt(s.member().Strength(v.Setup().Variant))
	if skill.IsFull() {
		return skill
	}
	if root, ok := Visible(v); ok && isWonEnding(&root, sideOf(v)) {
		return skill.finishing(&root, sideOf(v))
	}
	return skill
}

// sideOf returns whom the computer plays for: a block is decided out of turn.
func sideOf(v *rules.View) board.Color {
	if side, seated := v.Seat().Color(); seated && v.Variant().Hidden() {
		return side
	}
	return v.Turn()
}

// Handicap returns the player's errors and leanings for that action.
func (s Settings) Handicap(v *rules.View, seed uint64) search.Handicap {
	skill, style, us := s.SkillIn(v), s.member().Style, sideOf(v)
	if skill.IsFull() {
		return search.Handicap{Seed: seed, Noise: openingNoise(v)}
	}
	h := search.Handicap{Seed: seed, Side: us}
	if root, ok := Visible(v); ok && style != (opponents.Style{}) && !isWonEnding(&root, us) {
		now := leaning(style, &root, us) // Only a change counts, or a style would alter the worth of a draw.
		h.Bias = func(p *board.Position) search.Score { return leaning(style, p, us) - now }
	}
	h.Noise, h.Oversight, h.Lapse = skill.Noise, skill.Oversight, skill.Lapse
	if v.Peaceful() { // Its pieces are worth less.
		h.Noise = h.Noise * 3 / 4
	}
	if skill.Lapse == 0 {
		const caution = 130
		h.Caution = caution + h.Noise
	}
	if last, heard := v.Last(); heard && last.Move.To != rules.NoSquare {
		if h.Arrived = last.Move.To.Set(); last.Captured != rules.NoRole || last.GhostsTaken != 0 {
			h.Taken = h.Arrived
		}
	}
	h.Taste = s.taste(v, h)
	return h
}

// openingNoise lets even full strength vary its openings.
func openingNoise(v *rules.View) search.Score {
	const moves, fewestPieces, noise = 4, 28, 12
	setup := v.Setup()
	pieces := len(slices.DeleteFunc(setup.Board[:], func(p rules.Piece) bool { return p.Role == rules.NoRole }))
	if v.MoveNumber() <= moves && pieces >= fewestPieces {
		return noise
	}
	return 0
}

// taste says what the player thinks of a ply, apart from where it leads. Likes and
// dislikes grow with the noise, which would otherwise drown them.
func (s Settings) taste(v *rules.View, h search.Handicap) func(*board.Position, board.Move) search.Score {
	const openingMoves, least, most = 8, 25, 150
	member, returns, weight := s.member(), returnsOf(v, h.Side), min(least+h.Noise, most)
	return func(p *board.Position, m board.Move) (taste search.Score) {
		route := opponents.Route{From: m.From(), To: m.To()}
		if slices.Contains(returns, route) && isIdle(p, m) {
			return -weight
		}
		if p.MoveNumber() <= openingMoves && member.Likes(h.Side, route) {
			// Each game has its own favourites among the openings that it likes.
			taste = search.Score(uint64(board.Scramble(s.Seed<<16+uint64(m))) % uint64(weight+1))
		}
		if member.Style.Checks != 0 && !m.IsStep() && new(p.After(m)).InCheck() {
			taste += search.Score(member.Style.Checks)
		}
		if p.Captured(m) > board.Pawn { // Its leaning alone would put off a trade that will keep.
			taste += search.Score(member.Style.Trades)
		}
		return taste
	}
}

// returnsOf lists the routes that would undo one of a side's last turns.
func returnsOf(v *rules.View, c board.Color) (routes []opponents.Route) {
	const remembered = 3
	for turns := 0; turns < remembered && v.Earlier() != nil; v = v.Earlier() {
		if last, _ := v.Last(); last.By == c && last.EndsTurn() {
			turns++
			if last.Captured == rules.NoRole && last.GhostsTaken == 0 { // It may come home from a raid.
				routes = append(routes, opponents.Route{From: last.Move.To, To: last.Move.From})
			}
			routes = append(routes, opponents.Route{From: last.Step.To, To: last.Step.From})
		}
	}
	return routes
}

// isIdle reports whether a ply neither captures nor answers an attack.
func isIdle(p *board.Position, m board.Move) bool {
	attacked := !m.IsStep() && p.Attacked(p.Turn().Other()).Has(m.From())
	return p.Captured(m) == board.NoRole && !attacked && !p.InCheck()
}
