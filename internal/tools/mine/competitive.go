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
	// lastEarlyMove is the last move of a game that counts as early.
	lastEarlyMove = 40
	// maxLead is the most, in pawns, that a player may lead by in a competitive game.
	maxLead = 2
	// winning is the score of a side that will win by any means.
	winning ai.Score = 300
	// opinionNodes is the size of the search that says how a game stands.
	opinionNodes = 3000
)

// isCompetitive reports whether a puzzle comes from a game that was still undecided: it
// is early, the player has no large lead, and a search finds no win without the move of
// the key, which is the solution's first turn. It also returns that search's score.
func isCompetitive(e *engine.Engine, game *rules.Game, key rules.Action) (otherwise ai.Score, ok bool) {
	player := game.ToAct()
	if game.Pending() {
		game = game.Prefix(game.Len())
		_ = game.Apply(rules.Action{Kind: rules.Allow}) // A pending move can always be allowed.
	}
	position, ok := convert.TruePosition(game)
	if !ok || position.MoveNumber() > lastEarlyMove || solver.Balance(&position, player) > maxLead {
		return 0, false
	}
	var others [][]board.Move
	for t := range convert.Turns(position) {
		if t.Move.From() != key.Move.From || t.Move.To() != key.Move.To {
			others = append(others, convert.Plies(position, t.Action(position)))
		}
	}
	if len(others) == 0 {
		return 0, false
	}
	e.Searcher(position.Rules()).Reset(search.Handicap{})
	otherwise = bestLine(e, position, search.Limits{Nodes: opinionNodes, Among: others}).Score.For(player)
	return otherwise, otherwise < winning
}

// decidesTheGame reports whether a puzzle is from a competitive game, and whether a search that
// looks past the goal agrees that reaching it does good.
func (p *proof) decidesTheGame(e *engine.Engine) bool {
	const minGain, playable = 100, -200 // in hundredths of a pawn
	otherwise, ok := isCompetitive(e, p.task.Game(), p.line[0])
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
	return score >= minGain && (score >= otherwise+minGain || p.goal == puzzles.Ghost)
}

// endingThemes occur only in endings, so their puzzles are not retired for being late.
var endingThemes = []puzzles.Theme{"commoner-promotion", "forced-step", "winning-block"}

// isRevealAgainstNoGhost reports whether a puzzle is a mate in one by a reveal or a block,
// against an enemy who has no ghost. Those are all alike, and nothing in them is hidden.
func isRevealAgainstNoGhost(themes []puzzles.Theme, view *rules.View) bool {
	return slices.Contains(themes, "reveal-or-block") && slices.Contains(themes, "mate-in-1") && view.Tracker().Ghosts() == 0
}

// isAlreadyWon reports whether a puzzle only ends a game that was long since won.
func isAlreadyWon(puzzle puzzles.Puzzle, game *rules.Game) bool {
	const overwhelming = 5
	position, ok := convert.TruePosition(game)
	needed := slices.ContainsFunc(puzzle.Themes, func(t puzzles.Theme) bool { return slices.Contains(endingThemes, t) })
	return ok && !needed && position.MoveNumber() > lastEarlyMove && solver.Balance(&position, game.ToAct()) >= overwhelming
}
