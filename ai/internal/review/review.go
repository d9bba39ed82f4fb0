// Package review judges the turns of a game, each by what its player could know.
package review

import (
	"context"
	"iter"

	"errant/ai/internal/engine"
	"errant/ai/internal/eval"
	"errant/ai/internal/ghostai"
	"errant/ai/internal/search"
	"errant/internal/game/board"
	"errant/internal/proof/convert"
	"errant/rules"
)

// nodes is the size of the search for one turn. Being a count and not a time,
// it gives the same review on any machine.
const nodes = 120_000

// A Grade says how bad a turn was.
type Grade uint8

// The grades.
const (
	Sound Grade = iota
	Inaccuracy
	Mistake
	Blunder
)

var grades = [...]struct {
	name, mark string
	loss       float64 // the least share of the point given away
}{
	Sound:      {"sound", "", 0},
	Inaccuracy: {"inaccuracy", "?!", 0.08},
	Mistake:    {"mistake", "?", 0.16},
	Blunder:    {"blunder", "??", 0.28},
}

func (g Grade) String() string { return grades[g].name }

// Mark returns the grade's sign in notation, such as "??".
func (g Grade) Mark() string { return grades[g].mark }

// A Verdict compares a turn with the best that the search finds. Its scores are
// for the side that played.
type Verdict struct {
	Index                  int         // of the action in its game
	Before                 *rules.View // the player's own
	Played, Best           rules.Action
	PlayedScore, BestScore search.Score
}

// By returns who played the turn.
func (v *Verdict) By() rules.Color { return v.Before.Turn() }

// Chances returns the share of the point that the player could expect after the
// best turn, and after the one played.
func (v *Verdict) Chances() (best, played float64) {
	return eval.Expectation(float64(v.BestScore)), eval.Expectation(float64(v.PlayedScore))
}

// Grade weighs the share of the point that the turn gave away.
func (v *Verdict) Grade() Grade {
	best, played := v.Chances()
	grade := Blunder
	for grade > Sound && best-played < grades[grade].loss {
		grade--
	}
	if v.MissedMate() {
		return max(grade, Inaccuracy)
	}
	return grade
}

// MissedMate reports whether the turn let a short mate go.
func (v *Verdict) MissedMate() bool {
	const short = 3
	mateIn := v.BestScore.MateIn()
	return 0 < mateIn && mateIn <= short && v.PlayedScore.MateIn() <= 0
}

// AllowedMate reports whether the turn walked into a mate that could be avoided.
func (v *Verdict) AllowedMate() bool {
	mated := func(s search.Score) bool { return s.IsMate() && s < 0 }
	return mated(v.PlayedScore) && !mated(v.BestScore)
}

// WhiteShare is the share of the point that White could expect after the turn.
func (v *Verdict) WhiteShare() float64 {
	_, share := v.Chances()
	if v.By() == rules.Black {
		return 1 - share
	}
	return share
}

// Turns returns the indices of the actions that a review judges: the turns that
// were played. Refused and blocked attempts cost their player nothing.
func Turns(game *rules.Game) []int {
	var turns []int
	for i := range game.Len() {
		if entry := game.Entry(i); entry.Action.Kind == rules.Play && entry.Fate == rules.Played {
			turns = append(turns, i)
		}
	}
	return turns
}

// Game judges each of [Turns] in order, until ctx ends.
func Game(ctx context.Context, game *rules.Game) iter.Seq[Verdict] {
	return func(yield func(Verdict) bool) {
		var judges [2]Judge
		for _, i := range Turns(game) {
			entry := game.Entry(i)
			verdict := judges[entry.By].Turn(ctx, game.ViewAt(i, rules.SeatOf(entry.By)), entry.Action)
			if verdict.Index = i; ctx.Err() != nil || !yield(verdict) {
				return
			}
		}
	}
}

// A Judge judges one player's turns. The zero value is ready.
type Judge struct {
	open   engine.Engine
	hidden *ghostai.Player
}

// Turn judges a legal turn from its player's view.
func (j *Judge) Turn(ctx context.Context, before *rules.View, played rules.Action) Verdict {
	v := Verdict{Before: before, Played: played, Best: played}
	if before.Variant().Hidden() {
		j.judgeHidden(ctx, &v)
	} else {
		j.judgeOpen(ctx, &v)
	}
	if v.Best == played || v.PlayedScore >= v.BestScore {
		v.Best, v.BestScore = played, v.PlayedScore
	}
	return v
}

func (j *Judge) judgeHidden(ctx context.Context, v *Verdict) {
	if j.hidden == nil {
		j.hidden = ghostai.NewPlayer(engine.Settings{Nodes: 2 * nodes})
	}
	if best, played, err := j.hidden.Compare(ctx, v.Before, v.Played); err == nil {
		v.Best, v.BestScore, v.PlayedScore = best.Action, best.Score, played
	}
}

func (j *Judge) judgeOpen(ctx context.Context, v *Verdict) {
	game := convert.Positions(v.Before.Positions())
	root := game[len(game)-1]
	j.open.Event = v.Before.Variant() == rules.PeacefulEvent
	best := j.open.Search(ctx, game, search.Limits{Nodes: nodes}, nil)
	v.BestScore, v.PlayedScore = best.Score, best.Score
	if actions := convert.Actions(root, best.Turn()); len(actions) > 0 && actions[0] != v.Played {
		v.Best = actions[0]
		after, _ := convert.After(root, v.Played)
		v.PlayedScore = j.scoreAfter(ctx, game, after, max(best.Depth-1, 1))
	}
}

// scoreAfter scores the position that a turn led to, for the side that played it.
func (j *Judge) scoreAfter(ctx context.Context, game []board.Position, after board.Position, depth int) search.Score {
	switch status := after.Status(); {
	case status == board.Checkmate && after.Stepped(): // The step mated its own player.
		return -search.Mate + 1
	case status == board.Checkmate:
		return search.Mate - 1
	case status == board.Stalemate || after.Dead():
		return 0
	}
	score := -j.open.Search(ctx, append(game, after), search.Limits{Nodes: 2 * nodes, Depth: depth}, nil).Score
	switch { // A mate is one turn further from here.
	case score.IsMate() && score > 0:
		return score - 1
	case score.IsMate():
		return score + 1
	default:
		return score
	}
}
