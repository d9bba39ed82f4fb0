package engine

import (
	"math"
	"slices"

	"errant/ai/opponents"
	"errant/ai/search"
	"errant/rules"
	"errant/rules/board"
)

// A Skill is how far a player searches and how much it errs. The zero value is full
// strength, limited by time.
type Skill struct {
	Nodes int // for a move; 0 if it goes by time
	// Weakened says that it has the fitted evaluation and the untuned search, and may err.
	Weakened bool
	// These are as in [search.Handicap].
	Noise            search.Score
	Oversight, Lapse int
}

// IsFull reports whether the player has the whole engine, even if for few nodes.
func (s Skill) IsFull() bool { return !s.Weakened }

// A skillPoint is the skill at one strength.
type skillPoint struct {
	strength float64
	Skill
}

// skillScale derives all of a skill from one number. The opponents' ratings were measured
// on it, so rate them again after a change here or to the search.
var skillScale = []skillPoint{
	{strength: 0, Skill: Skill{Nodes: 1, Noise: 500, Oversight: 120, Lapse: 1000}},
	{strength: 10, Skill: Skill{Nodes: 1, Noise: 180, Oversight: 120, Lapse: 520}},
	{strength: 20, Skill: Skill{Nodes: 1, Noise: 110, Oversight: 120, Lapse: 160}},
	{strength: 30, Skill: Skill{Nodes: 50, Noise: 80, Oversight: 100}},
	{strength: 60, Skill: Skill{Nodes: 1600, Noise: 30, Oversight: 30}},
	{strength: opponents.FullStrength, Skill: Skill{Nodes: 160_000, Noise: 6, Oversight: 2}},
}

// SkillAt interpolates the skill for a strength. The top of the scale itself is full strength.
func SkillAt(strength float64) Skill {
	if strength >= opponents.FullStrength {
		return Skill{}
	}
	below := slices.IndexFunc(skillScale[1:], func(p skillPoint) bool { return p.strength > strength })
	low, high := skillScale[below], skillScale[below+1]
	share := (strength - low.strength) / (high.strength - low.strength)
	geometric := func(from, to int) int {
		return int(math.Round(float64(from) * math.Pow(float64(to)/float64(from), share)))
	}
	return Skill{
		Nodes:     geometric(low.Nodes, high.Nodes),
		Weakened:  true,
		Noise:     search.Score(geometric(int(low.Noise), int(high.Noise))),
		Oversight: geometric(low.Oversight, high.Oversight),
		Lapse:     low.Lapse + int(share*float64(high.Lapse-low.Lapse)), // linear, since it reaches zero
	}
}

// SkillOf returns a character's usual skill in a variant.
func SkillOf(c *opponents.Character, variant rules.Variant) Skill {
	skill := SkillAt(c.Strength(variant))
	if skill.IsFull() {
		skill.Nodes = c.Nodes(variant)
	}
	return skill
}

// SkillIn returns the player's skill for the action that is due in a view.
func (s Settings) SkillIn(v *rules.View) Skill {
	skill := SkillOf(s.character(), v.Setup().Variant)
	if skill.IsFull() {
		return skill
	}
	if root, ok := VisiblePosition(v); ok && isWonEnding(&root, playerColor(v)) {
		return skill.inWonEnding(&root, playerColor(v))
	}
	return skill
}

// inWonEnding returns a skill with no errors, and enough nodes to win. Little is left to
// overlook, and everyone knows the method, which noise in the evaluation would hide.
func (s Skill) inWonEnding(p *board.Position, us board.Color) Skill {
	minNodes := 500
	if p.Rules() == board.Peaceful { // A turn has more choices, and a mate must get past the knights.
		minNodes *= 4
	}
	if materialInPawns(p, us.Other()) == 0 { // Only the mate is left, and it may be far off.
		minNodes *= 8
	}
	return Skill{Nodes: max(s.Nodes, minNodes), Weakened: true}
}

// isWonEnding reports whether us has only to finish the game: it is ahead of a side with
// no pieces but pawns, or far ahead of a side with one piece.
func isWonEnding(p *board.Position, us board.Color) bool {
	const farAhead = 4 // pawns
	lead := materialInPawns(p, us) - materialInPawns(p, us.Other())
	theirPieces := nonPawnPieces(p, us.Other()).Count()
	return theirPieces == 0 && lead > 0 || theirPieces == 1 && lead >= farAhead
}

// nonPawnPieces leaves out pawns, the royal piece and peaceful knights, which cannot capture.
func nonPawnPieces(p *board.Position, c board.Color) board.Bitboard {
	pieces := p.Side(c) &^ (p.ByRole(board.Pawn) | p.ByRole(board.King))
	if p.Rules() == board.Peaceful {
		return pieces &^ p.ByRole(board.Knight)
	}
	return pieces
}

// materialInPawns counts a side's material by the values that beginners are taught.
func materialInPawns(p *board.Position, c board.Color) int {
	values := [board.RoleCount]int{board.Knight: 3, board.Bishop: 3, board.Rook: 5, board.Queen: 9}
	sum := p.Pieces(c, board.Pawn).Count()
	for square := range nonPawnPieces(p, c).All() {
		sum += values[p.At(square).Role()]
	}
	return sum
}
