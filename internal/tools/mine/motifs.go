package main

import (
	"errant/ai/explain"
	"errant/ai/solver"
	"errant/rules"
	"errant/rules/board"
)

// addMotifs adds the themes of the tactics in the player's moves.
func (p *proof) addMotifs(moves []playerMove) {
	for i := 1; i < len(moves); i++ {
		p.addMotif(moves[i-1], moves[i])
	}
}

// addMotif adds the theme of the tactic by which one of the player's moves, the
// threat, made the next one's capture of a piece possible.
func (p *proof) addMotif(threat, capture playerMove) {
	victim, stayed := victimSquare(threat, capture)
	if victim == board.NoSquare || solver.PieceValue(capture.victim()) < solver.MaterialGain {
		return
	}
	position := &threat.after
	opponent := position.Turn()
	royal := position.Royal(opponent)
	knightmate := position.Rules() == board.Knightmate
	move, capturing := threat.action.Move, capture.action.Move
	moverCaptures := capturing.From == move.To
	attacksVictim := explain.Attacks(position, move.To).Has(victim)

	discoversAttack := !moverCaptures && explain.Discovers(position, move.From, capturing.From, victim)
	discoversCheck := moverCaptures && position.Checkers(opponent).Without(move.To) != 0
	moverIsGhost := p.view.Variant().Hidden() && threat.mover() == board.Knight // It blocked no line.

	pinner, behind := pinOf(position, victim)
	pinned := pinner != board.NoSquare
	desperado := !stayed && !pinned // A forked piece may capture something before it is lost.
	forked := explain.Forked(position, move.To, victim)

	switch {
	case stayed && (discoversAttack || discoversCheck) && !moverIsGhost:
		p.addTheme("discovered-attack")
	case forked != 0 && (stayed && moverCaptures || desperado):
		p.addTheme("fork")
		p.addThemeIf(knightmate && threat.mover() == board.King, "royal-fork")
		p.addThemeIf(knightmate && forked.Has(royal), "royal-target")
	case pinned && attacksVictim && (stayed || capturing.To == pinner):
		p.addTheme("pin")
		p.addThemeIf(knightmate && behind == royal, "royal-target")
	case stayed && moverCaptures && isSkewered(position, move.To, victim):
		p.addTheme("skewer")
	case attacksVictim && move.Promotion == rules.NoRole && explain.IsTrapped(position, victim, 0):
		p.addTheme("trapped-piece")
	}
}

// victimSquare returns where the piece that a capture takes stood just after the
// threat, or NoSquare, and whether it is taken on that same square.
func victimSquare(threat, capture playerMove) (square board.Square, stayed bool) {
	square = capture.action.Move.To
	if threat.after.At(square) == capture.before.At(square) {
		return square, true
	}
	opponent := threat.after.Turn()
	moved := threat.after.Pieces(opponent, capture.victim()) &^ capture.before.Side(opponent)
	return moved.First(), false
}

// isSkewered reports whether a slider skewers some piece to the victim behind it.
func isSkewered(position *board.Position, slider, victim board.Square) bool {
	between := board.Between(slider, victim) & position.Occupied()
	return between != 0 && explain.Skewers(position, slider, between.First(), victim)
}

// pinOf returns the slider that pins a piece of the side to move to a more valuable
// one, and that piece. Both are NoSquare if there is no such pin.
func pinOf(position *board.Position, piece board.Square) (pinner, behind board.Square) {
	for behind := range position.Side(position.Turn()).All() {
		for pinner := range position.Snipers(behind).All() {
			if explain.Pins(position, pinner, piece, behind) && !explain.Skewers(position, pinner, piece, behind) {
				return pinner, behind
			}
		}
	}
	return board.NoSquare, board.NoSquare
}
