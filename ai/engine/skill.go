package engine

import (
	"math"
	"slices"

	"errant/ai/opponents"
	"errant/ai/search"
	"errant/rules/board"
)

// A Skill is how well a player sees. The zero value is full strength, which is
// set by time. Any other is set by nodes, and plays alike on any machine.
type Skill struct {
	Nodes int
	// These are as in [search.Handicap].
	Noise            search.Score
	Oversight, Lapse int
}

// IsFull reports whether this is full strength.
func (s Skill) IsFull() bool { return s.Nodes == 0 }

// A mark is the skill at one strength.
type mark struct {
	strength float64
	Skill
}

// scale ties all of a skill to one number. The opponents' ratings were measured
// on it, so rate them again after a change here or to the search.
var scale = []mark{
	{0, Skill{Nodes: 1, Noise: 500, Oversight: 120, Lapse: 1000}},
	{10, Skill{Nodes: 1, Noise: 180, Oversight: 120, Lapse: 520}},
	{20, Skill{Nodes: 1, Noise: 110, Oversight: 120, Lapse: 160}},
	{30, Skill{Nodes: 50, Noise: 80, Oversight: 100}},
	{60, Skill{Nodes: 1600, Noise: 30, Oversight: 30}},
	{opponents.FullStrength, Skill{Nodes: 160_000, Noise: 6, Oversight: 2}},
}

// SkillAt returns the skill that goes with a strength.
func SkillAt(strength float64) Skill {
	above := slices.IndexFunc(scale[1:], func(m mark) bool { return m.strength > strength }) + 1
	if above == 0 {
		return Skill{}
	}
	low, high := scale[above-1], scale[above]
	share := (strength - low.strength) / (high.strength - low.strength)
	geometric := func(from, to int) int {
		return int(math.Round(float64(from) * math.Pow(float64(to)/float64(from), share)))
	}
	return Skill{
		Nodes:     geometric(low.Nodes, high.Nodes),
		Noise:     search.Score(geometric(int(low.Noise), int(high.Noise))),
		Oversight: geometric(low.Oversight, high.Oversight),
		Lapse:     low.Lapse + int(share*float64(high.Lapse-low.Lapse)),
	}
}

// finishing is the skill in a won ending. There is little left to overlook, and
// everyone knows the method, which noise would drown.
func (s Skill) finishing(p *board.Position, us board.Color) Skill {
	nodes := 500
	if p.Rules() == board.Peaceful { // A turn has more choices, and a mate must get past the knights.
		nodes *= 4
	}
	if material(p, us.Other()) == 0 { // Only the mate is left, and it may be far off.
		nodes *= 8
	}
	return Skill{Nodes: max(s.Nodes, nodes)}
}

// isWonEnding reports whether us has only to finish the game: it is ahead of a
// side with no officers, or far ahead of a side with one.
func isWonEnding(p *board.Position, us board.Color) bool {
	const farAhead = 4 // pawns
	lead := material(p, us) - material(p, us.Other())
	foes := officers(p, us.Other()).Count()
	return foes == 0 && lead > 0 || foes == 1 && lead >= farAhead
}

// officers returns a side's pieces that can capture, but for pawns and the royal piece.
func officers(p *board.Position, c board.Color) board.Bitboard {
	pieces := p.Side(c) &^ (p.ByRole(board.Pawn) | p.ByRole(board.King))
	if p.Rules() == board.Peaceful {
		return pieces &^ p.ByRole(board.Knight)
	}
	return pieces
}

// material counts in pawns, as beginners are taught to.
func material(p *board.Position, c board.Color) int {
	pieces := officers(p, c)
	return p.Pieces(c, board.Pawn).Count() + 3*pieces.Count() +
		2*(pieces&p.ByRole(board.Rook)).Count() + 6*(pieces&p.ByRole(board.Queen)).Count()
}
