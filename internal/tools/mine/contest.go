package main

import (
	"slices"

	"errant/ai"
	"errant/ai/convert"
	"errant/ai/engine"
	"errant/ai/search"
	"errant/ai/solver"
	"errant/puzzles"
	"errant/rules"
	"errant/rules/board"
)

const (
	// lastMove is the last move of a game that counts as early.
	lastMove = 40
	// widestLead is the most, in pawns, that a player may lead by in a contest.
	widestLead = 2
	// winning is the score of a side that will win by any means.
	winning ai.Score = 300
	// opinionNodes is the search that says how a game stands.
	opinionNodes = 3000
)

// contest reports whether a puzzle comes from a game that was still a contest: it
// is early, the player has no great lead, and a search finds no win without the
// key's move. It also returns that search's score.
func contest(e *engine.Engine, game *rules.Game, key rules.Action) (otherwise ai.Score, ok bool) {
	player := game.ToAct()
	if game.Pending() {
		game = game.Prefix(game.Len())
		_ = game.Apply(rules.Action{Kind: rules.Allow}) // That is always open.
	}
	position, ok := convert.TruePosition(game)
	if !ok || position.MoveNumber() > lastMove || solver.Balance(&position, player) > widestLead {
		return 0, false
	}
	var others [][]board.Move
	for t := range turnsOf(position) {
		if t.move.From() != key.Move.From || t.move.To() != key.Move.To {
			others = append(others, convert.Plies(position, t.action(position)))
		}
	}
	if len(others) == 0 {
		return 0, false
	}
	e.Searcher(position.Rules()).Reset(search.Handicap{})
	otherwise = bestLine(e, position, search.Limits{Nodes: opinionNodes, Among: others}).Score.For(player)
	return otherwise, otherwise < winning
}

// decisive reports whether a puzzle is from a contest, and whether a search that
// looks past the goal agrees that reaching it does good.
func (p *proof) decisive(e *engine.Engine) bool {
	const gain, playable = 100, -200
	otherwise, ok := contest(e, p.task.Game(), p.line[0])
	if !ok || p.goal == puzzles.Mate {
		return ok
	}
	end, ok := truePosition(p.end())
	if !ok {
		return false
	}
	score := bestLine(e, end, search.Limits{Nodes: opinionNodes}).Score.For(p.task.Player())
	if p.goal == puzzles.Defend {
		return score > playable
	}
	return score >= gain && (score >= otherwise+gain || p.goal == puzzles.Ghost)
}

// rareThemes come from endings or not at all.
var rareThemes = []puzzles.Theme{"commoner-promotion", "forced-step", "winning-block"}

// mopsUp reports whether a puzzle only ends a game that was long since won.
func mopsUp(puzzle puzzles.Puzzle, game *rules.Game) bool {
	const overwhelming = 5
	position, ok := convert.TruePosition(game)
	rare := slices.ContainsFunc(puzzle.Themes, func(t puzzles.Theme) bool { return slices.Contains(rareThemes, t) })
	return ok && !rare && position.MoveNumber() > lastMove && solver.Balance(&position, game.ToAct()) >= overwhelming
}
