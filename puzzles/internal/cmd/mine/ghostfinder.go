package main

import (
	"fmt"
	"iter"
	"slices"

	"errant/internal/game/board"
	"errant/internal/proof/solver"
	"errant/puzzles"
	"errant/rules"
)

// mostTurnsHeard is the longest run of announcements before a puzzle.
const mostTurnsHeard = 6

func prospectGhostrider(p *prospector) iter.Seq[claim] {
	return func(yield func(claim) bool) {
		var starts []int // the lengths of the game at which a turn began
		for n := range p.game.Len() {
			if !p.turnBegins(n) {
				continue
			}
			starts = append(starts, n)
			for _, c := range p.ghostClaims(starts[max(0, len(starts)-1-mostTurnsHeard):]) {
				if !yield(c) {
					return
				}
			}
		}
	}
}

// turnBegins reports whether a move was completed by the game's first n actions.
func (p *prospector) turnBegins(n int) bool {
	if n == 0 {
		return true
	}
	game := p.game.Prefix(n)
	last := game.Entry(n - 1)
	return last.Action.Kind == rules.Allow || last.Action.Kind == rules.Play && last.Fate == rules.Played
}

// ghostClaims looks at the last of some turns, as heard from earlier ones.
func (p *prospector) ghostClaims(starts []int) (claims []claim) {
	end := starts[len(starts)-1]
	position, err := truePosition(p.game.Prefix(end))
	if err != nil || len(starts) <= mostTurnsHeard {
		return nil
	}
	switch {
	case p.game.ViewAt(end, rules.SeatOf(position.Turn())).Threat().GhostCheck:
		if p.wants("by the king") {
			claims = append(claims, claim{p.retold(starts[p.random.IntN(len(starts)-2)], end, [2]rules.Squares{}), puzzles.Survive, 1})
		}
	case p.wants("ghost"):
		for _, from := range starts[:len(starts)-2] {
			if game := p.retold(from, end, [2]rules.Squares{}); game != nil && p.attacksKnownGhost(game, &position) {
				claims = append(claims, claim{game, puzzles.Ghost, 1})
				break
			}
		}
	}
	for turns := 1; turns <= 2; turns++ {
		claims = append(claims, p.hauntedMates(&position, starts[1:], turns)...)
	}
	if p.wants("by a capture") {
		claims = append(claims, p.smotheringChecks(&position, starts[2:])...)
	}
	if p.wants("reveal", "block") {
		claims = append(claims, p.ambushes(&position, starts)...)
	}
	return claims
}

// retold returns a stretch of the game that starts from shown ghosts, or nil if
// that cannot be. Ghosts are added or taken away on the toggled squares.
func (p *prospector) retold(from, to int, toggled [2]rules.Squares) *rules.Game {
	truth := p.game.Prefix(from).Truth()
	white, black := truth.Ghosts[rules.White]^toggled[rules.White], truth.Ghosts[rules.Black]^toggled[rules.Black]
	if white&black != 0 || truth.Revealed != [2]rules.Squares{} {
		return nil
	}
	for s := range (white | black).All() {
		if truth.Setup.Board[s].Role != rules.NoRole {
			return nil
		}
	}
	setup := place(truth.Setup, [2]rules.Squares{white, black}, rules.Ghostrider, rules.Ghost)
	setup.HalfMoves = 0
	var actions []rules.Action
	for i := from; i < to; i++ {
		actions = append(actions, p.game.Entry(i).Action)
	}
	if game := replay(setup, actions); game != nil && game.ToAct() == p.game.Prefix(to).ToAct() {
		return game
	}
	return nil
}

// replay plays actions, or returns nil. Ghosts that have been moved are passed
// over at other times than before, so it allows whatever is not blocked next.
func replay(setup rules.Setup, actions []rules.Action) *rules.Game {
	actions = slices.DeleteFunc(actions, func(a rules.Action) bool { return a.Kind == rules.Allow })
	game, err := rules.NewGame(setup)
	for i := 0; i < len(actions) && err == nil; i++ {
		err = game.Apply(actions[i])
		if err == nil && game.Pending() && (i+1 == len(actions) || actions[i+1].Kind != rules.Block) {
			err = game.Apply(rules.Action{Kind: rules.Allow})
		}
	}
	if err != nil {
		return nil
	}
	return game
}

// hauntedMates looks for a threat of mate, and in place of the game's answer to
// it plays a move with a ghost. A side that lacks one is given one near its king.
func (p *prospector) hauntedMates(position *board.Position, starts []int, turns int) (claims []claim) {
	us := position.Turn()
	passed, ok := threatened(position)
	if !ok || !p.wants(fmt.Sprint("mate ", turns)) || !forces(passed, solver.Mate, turns) || turns > 1 && forces(passed, solver.Mate, 1) {
		return nil
	}
	near := leapsFrom(leapsFrom(board.KingAttacks(position.Royal(us)))) &^ position.Occupied()
	for range 3 {
		var added [2]rules.Squares
		ghosts := position.Pieces(us, board.Knight)
		if !board.Several(ghosts) {
			added[us] = p.pick(near).Set()
		}
		from := p.pick(ghosts | added[us])
		move := rules.Move{From: from, To: p.pick(board.KnightAttacks(from))}
		game := p.retold(starts[p.random.IntN(len(starts)-1)], starts[len(starts)-1], added)
		if game != nil && game.Apply(rules.Action{Move: move}) == nil {
			claims = append(claims, claim{game, puzzles.Mate, turns})
		}
	}
	return claims
}

func leapsFrom(squares board.Bitboard) (reach board.Bitboard) {
	for s := range squares.All() {
		reach |= board.KnightAttacks(s)
	}
	return reach
}

// smotheringChecks plays, in place of the game's next move, a quiet ghost check
// that leaves the king no square, so that the ghost has to be found. A side that
// lacks a ghost is given one.
func (p *prospector) smotheringChecks(position *board.Position, starts []int) (claims []claim) {
	us := position.Turn()
	var toggled [2]rules.Squares
	launches := leapsFrom(board.KnightAttacks(position.Royal(us.Other()))) &^ position.Occupied()
	if !board.Several(position.Pieces(us, board.Knight)) && launches != 0 {
		setup, added := position.Setup(), p.pick(launches)
		setup.Board[added], toggled[us] = board.MakePiece(us, board.Knight), added.Set()
		haunted, err := setup.Position(board.Orthodox)
		if err != nil {
			return nil
		}
		position = &haunted
	}
	var checks, answers board.MoveList
	position.Generate(&checks, board.QuietMoves)
	for _, m := range checks.Moves() {
		after := position.After(m)
		if position.At(m.From()).Role() != board.Knight || !after.InCheck() {
			continue
		}
		after.Generate(&answers, board.AllMoves)
		if slices.ContainsFunc(answers.Moves(), func(a board.Move) bool { return a.From() == after.Royal(after.Turn()) }) {
			continue
		}
		game := p.retold(starts[p.random.IntN(len(starts)-1)], starts[len(starts)-1], toggled)
		if game != nil && game.Apply(rules.Action{Move: rules.Move{From: m.From(), To: m.To()}}) == nil {
			claims = append(claims, claim{game, puzzles.Survive, 1})
		}
	}
	return claims
}

// attacksKnownGhost reports whether the mover attacks a square that is sure to
// hold a ghost, for a reason that is still wanted.
func (p *prospector) attacksKnownGhost(game *rules.Game, position *board.Position) bool {
	view := game.View(rules.SeatOf(game.ToAct()))
	tracker := view.Tracker()
	for s := range tracker.Squares().All() {
		attacked := position.Attackers(s, position.Occupied())&position.Side(position.Turn()) != 0
		if attacked && tracker.Uses(s) == tracker.Count() && p.wanted[clueTo(s, view, game.Start())] > 0 {
			return true
		}
	}
	return false
}

// ambushes puts a ghost of the mover's where it would stand in the way of the
// only defence to a check, or shield the king for a mating move.
func (p *prospector) ambushes(position *board.Position, starts []int) []claim {
	us, occupied := position.Turn(), position.Occupied()
	if forces(position, solver.Mate, 1) {
		return nil
	}
	base := position.Setup()
	var taken rules.Squares
	if ghosts := position.Pieces(us, board.Knight); board.Several(ghosts) {
		taken = p.pick(ghosts).Set()
		base.Board[taken.First()] = board.NoPiece
	}
	for to := range (^occupied).All() {
		setup := base
		setup.Board[to] = board.MakePiece(us, board.Knight)
		inTheWay := position.Attackers(to, occupied)&position.Side(us.Other())&^position.ByRole(board.King) != 0
		if varied, err := setup.Position(board.Orthodox); err != nil || !inTheWay || !forces(&varied, solver.Mate, 1) {
			continue
		}
		var toggled [2]rules.Squares
		toggled[us] = taken.With(to)
		game := p.retold(starts[len(starts)-3], starts[len(starts)-1], toggled)
		if game == nil || game.Outcome().Over() {
			continue
		}
		if mate, ok := solver.NewTask(game, solver.Mate, 1).Best(newBudget(judging)); ok && mate.Reveals != 0 {
			return []claim{{game, puzzles.Mate, 1}, {intoAmbush(game, mate), puzzles.Mate, 1}}
		}
	}
	return nil
}

// intoAmbush plays a mate that needs a reveal without it, and then a defence
// that passes over the ghost.
func intoAmbush(game *rules.Game, check rules.Action) *rules.Game {
	check.Reveals = 0
	next := game.Prefix(game.Len())
	if next.Apply(check) != nil || next.Pending() {
		return nil
	}
	for _, defence := range next.View(rules.SeatOf(next.ToAct())).Choices() {
		if tried := next.Prefix(next.Len()); tried.Apply(defence) == nil && tried.Pending() {
			return tried
		}
	}
	return nil
}
