package main

import (
	"fmt"
	"slices"

	"errant/internal/game/board"
	"errant/internal/proof/solver"
	"errant/puzzles"
	"errant/rules"
)

// mostTurnsHeard is the longest run of announcements before a puzzle.
const mostTurnsHeard = 6

func findGhostrider(p *finder) (found []candidate) {
	var starts []int // the lengths of the game at which a turn began
	for n := range p.game.Len() {
		if !p.turnBegins(n) {
			continue
		}
		if starts = append(starts, n); len(starts) > mostTurnsHeard {
			found = append(found, p.ghostCandidates(starts[len(starts)-1-mostTurnsHeard:])...)
		}
	}
	return found
}

// turnBegins reports whether a move was completed by the game's first n actions.
func (p *finder) turnBegins(n int) bool {
	if n == 0 {
		return true
	}
	last := p.game.Prefix(n).Entry(n - 1)
	return last.Action.Kind == rules.Allow || last.Action.Kind == rules.Play && last.Fate == rules.Played
}

// ghostCandidates looks at the last of some turns, as heard from earlier ones.
func (p *finder) ghostCandidates(starts []int) (found []candidate) {
	end := starts[len(starts)-1]
	position, err := truePosition(p.game.Prefix(end))
	if err != nil {
		return nil
	}
	switch {
	case p.game.ViewAt(end, rules.SeatOf(position.Turn())).Threat().GhostCheck:
		if p.wants("by the king") {
			found = append(found, candidate{p.ghostExcerpt(starts[p.random.IntN(len(starts)-2)], end, [2]rules.Squares{}), puzzles.Survive, 1})
		}
	case p.wants("ghost"):
		for _, from := range starts[:len(starts)-2] {
			if game := p.ghostExcerpt(from, end, [2]rules.Squares{}); game != nil && p.attacksKnownGhost(game, &position) {
				found = append(found, candidate{game, puzzles.Ghost, 1})
				break
			}
		}
	}
	for turns := 1; turns <= 2; turns++ {
		found = append(found, p.matesDespiteGhosts(&position, starts[1:], turns)...)
	}
	if p.wants("by a capture") {
		found = append(found, p.smotheredChecks(&position, starts[2:])...)
	}
	if p.wants("reveal", "block") {
		found = append(found, p.matesByReveal(&position, starts)...)
	}
	return found
}

// ghostExcerpt returns a stretch of the game that starts from shown ghosts, or nil if
// that cannot be. Ghosts are added or taken away on the toggled squares.
func (p *finder) ghostExcerpt(from, to int, toggled [2]rules.Squares) *rules.Game {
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
	var actions []rules.Action
	for i := from; i < to; i++ {
		actions = append(actions, p.game.Entry(i).Action)
	}
	if game := replay(setup, actions...); game != nil && game.ToAct() == p.game.Prefix(to).ToAct() {
		return game
	}
	return nil
}

// withGhostMove returns the game from one of the starts to the last, and then a
// ghost's move, or nil.
func (p *finder) withGhostMove(starts []int, toggled [2]rules.Squares, from, to rules.Square) *rules.Game {
	game := p.ghostExcerpt(starts[p.random.IntN(len(starts)-1)], starts[len(starts)-1], toggled)
	if game == nil || game.Apply(rules.Action{Move: rules.Move{From: from, To: to}}) != nil {
		return nil
	}
	return game
}

// matesDespiteGhosts looks for a threat of mate, and in place of the game's answer to
// it plays a move with a ghost. A side that lacks one is given one near its king.
func (p *finder) matesDespiteGhosts(position *board.Position, starts []int, turns int) (found []candidate) {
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
		found = append(found, candidate{p.withGhostMove(starts, added, from, p.pick(board.KnightAttacks(from))), puzzles.Mate, turns})
	}
	return found
}

func leapsFrom(squares board.Bitboard) (reach board.Bitboard) {
	for s := range squares.All() {
		reach |= board.KnightAttacks(s)
	}
	return reach
}

// smotheredChecks plays, in place of the game's next move, a quiet ghost check
// that leaves the king no square, so that the ghost has to be found. A side that
// lacks a ghost is given one.
func (p *finder) smotheredChecks(position *board.Position, starts []int) (found []candidate) {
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
	for _, m := range legal(position) {
		after := position.After(m)
		if position.At(m.From()).Role() != board.Knight || position.Captured(m) != board.NoRole || !after.InCheck() ||
			slices.ContainsFunc(legal(&after), func(a board.Move) bool { return a.From() == after.Royal(after.Turn()) }) {
			continue
		}
		found = append(found, candidate{p.withGhostMove(starts, toggled, m.From(), m.To()), puzzles.Survive, 1})
	}
	return found
}

// attacksKnownGhost reports whether the mover attacks a square that is sure to
// hold a ghost, for a reason that is still wanted.
func (p *finder) attacksKnownGhost(game *rules.Game, position *board.Position) bool {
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

// matesByReveal puts a ghost of the mover's where it would stand in the way of the
// only defence to a check, or shield the king for a mating move.
func (p *finder) matesByReveal(position *board.Position, starts []int) []candidate {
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
		game := p.ghostExcerpt(starts[len(starts)-3], starts[len(starts)-1], toggled)
		if game == nil || game.Outcome().Over() {
			continue
		}
		if mate, ok := solver.NewTask(game, solver.Mate, 1).Best(newBudget(judgingBudget)); ok && mate.Reveals != 0 {
			return []candidate{{game, puzzles.Mate, 1}, {mateByBlock(game, mate), puzzles.Mate, 1}}
		}
	}
	return nil
}

// mateByBlock plays a mate that needs a reveal without it, and then a defence
// that passes over the ghost.
func mateByBlock(game *rules.Game, check rules.Action) *rules.Game {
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
