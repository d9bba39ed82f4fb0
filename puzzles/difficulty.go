package puzzles

import (
	"slices"

	"errant/rules"
)

const (
	// A player's first beginnerPuzzles rise from [Progress.StartRating] by beginnerStep each.
	beginnerPuzzles = 10
	beginnerStep    = 80

	// difficultyStep is the change for one request, and maxDifficulty the limit either way.
	difficultyStep = 200
	maxDifficulty  = 600

	// Once longRun puzzles are solved in a row, each further one raises the next by
	// runStep, up to maxRunBonus. The rating's deviation is then at least runDeviation.
	longRun      = 3
	runStep      = 100
	maxRunBonus  = 500
	runDeviation = 130
)

// A Direction is the way in which a player asks for the difficulty to change.
type Direction int

// The directions.
const (
	Easier Direction = -1
	Harder Direction = 1
)

// CanChangeDifficulty reports whether a game's puzzles can be made any easier, or harder.
func (p *Progress) CanChangeDifficulty(v rules.Variant, d Direction) bool {
	return int(d)*p.game(v).difficulty() < maxDifficulty
}

// ChangeDifficulty makes a game's rated puzzles a step easier or harder, up to a limit.
func (p *Progress) ChangeDifficulty(v rules.Variant, d Direction) error {
	return p.change(v, func(game *gameHistory) {
		game.Difficulty = limitDifficulty(game.difficulty() + int(d)*difficultyStep)
	})
}

// difficulty is the stored one within its limits, which an edited file may exceed.
func (g *gameHistory) difficulty() int { return limitDifficulty(g.Difficulty) }

func limitDifficulty(points int) int { return min(max(points, -maxDifficulty), maxDifficulty) }

// run counts the latest puzzles that were solved in a row, each at its only try.
func (g *gameHistory) run() (length int) {
	for _, id := range slices.Backward(g.Latest) {
		if tried := g.Tries[id]; !tried.Solved || tried.Count > 1 {
			break
		}
		length++
	}
	return length
}

// targetRating is the rating of the puzzle that would suit the player now.
func (p *Progress) targetRating(v rules.Variant) int {
	game := p.game(v)
	target := p.baseRating(v) + game.difficulty()
	if game.difficulty() < 0 { // A player who asks for easier puzzles expects to solve them.
		return target
	}
	return target + min(max(game.run()-longRun+1, 0)*runStep, maxRunBonus)
}

// baseRating is the player's rating, or for the first puzzles a point on the way to it.
func (p *Progress) baseRating(v rules.Variant) int {
	game := p.game(v)
	rated := len(game.Ratings)
	if rated >= beginnerPuzzles {
		return game.Rating.Points()
	}
	start := max(p.StartRating, activePuzzles(v)[0].Rating)
	// Every rating begins at firstRating, so a stronger player's needs time to catch up.
	// The points that misses have cost come off this too, in case the start was too high.
	pointsLost := max(firstRating-game.Rating.Points(), 0)
	headStart := max(start-firstRating-pointsLost, 0) * (beginnerPuzzles - rated) / beginnerPuzzles
	return min(game.Rating.Points()+headStart, start+rated*beginnerStep)
}
