package ghostai

import (
	"errant/rules/board"
	"errant/rules/ghost"
)

// openingNoise is the largest bonus for a developing move.
const openingNoise utility = 0.09

// varyOpening adds a random bonus to each developing move, so that the seed picks among the
// openings that are about as good as each other.
func (t *task) varyOpening(table *payoffTable, sight *ghost.Sight) {
	for i, o := range table.options {
		if !isDeveloping(sight, o.attempt) {
			continue
		}
		bonus := openingNoise * t.random.Float64()
		if sight.Mover(o.attempt) == board.Knight {
			// This varies where a ghost goes, but not how soon: early ghost moves lose to more raids.
			bonus -= openingNoise / 2
		}
		table.addCorrection(i, bonus)
	}
}

// isDeveloping reports whether an attempt is the first move of a central pawn, prepares a
// fianchetto, takes a bishop off the back rank or takes a ghost from there towards the centre.
func isDeveloping(sight *ghost.Sight, a ghost.Attempt) bool {
	const bFile, cFile, eFile, gFile = 1, 2, 4, 6
	rank := board.Relative(sight.Player, a.From).Rank()
	switch sight.Mover(a) {
	case board.Pawn:
		file := a.From.File()
		isCentral := cFile <= file && file <= eFile
		isFianchetto := (file == bFile || file == gFile) && board.Relative(sight.Player, a.To).Rank() == 2
		return rank == 1 && file == a.To.File() && (isCentral || isFianchetto)
	case board.Knight:
		return rank == 0 && cFile <= a.To.File() && a.To.File() < gFile
	case board.Bishop:
		return rank == 0
	default:
		return false
	}
}
