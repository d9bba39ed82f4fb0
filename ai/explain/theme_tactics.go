package explain

import (
	"slices"

	"errant/ai/solver"
	"errant/rules"
	"errant/rules/board"
)

// addTactic adds the theme of the tactic by which one of the player's moves, the
// threat, made the next one's capture of a piece possible.
func (f *themeFinder) addTactic(threat, capture playerMove) {
	victim, stayed := victimSquare(threat, capture)
	if victim == board.NoSquare || solver.PieceValue(capture.victimRole()) < solver.MaterialGain {
		return
	}
	position := &threat.to
	opponent := position.Turn()
	royal := position.Royal(opponent)
	knightmate := position.Rules() == board.Knightmate
	move, capturing := threat.Move, capture.Move
	moverCaptures := capturing.From == move.To
	attacksVictim := Attacks(position, move.To).Has(victim)

	discoversAttack := !moverCaptures && Discovers(position, move.From, capturing.From, victim)
	otherCheckers := position.Checkers(opponent).Without(move.To)
	moverIsGhost := threat.mover().Role == rules.Ghost // It blocked no line.

	pinner, behind := PinOf(position, victim)
	pinned := pinner != board.NoSquare
	desperado := !stayed && !pinned // A forked piece may capture something before it is lost.
	forked := Forked(position, move.To, victim)

	theme := func(name ThemeName, squares ...rules.Square) Theme {
		return Theme{Name: name, At: threat.PlayedAction, Pieces: threat.pieces(squares...)}
	}
	switch {
	case stayed && !moverIsGhost && discoversAttack:
		f.add(theme(ThemeDiscovery, capturing.From, victim))
	case stayed && !moverIsGhost && moverCaptures && otherCheckers != 0:
		f.add(theme(ThemeDiscovery, otherCheckers.First(), royal))
	case forked != 0 && (stayed && moverCaptures || desperado):
		f.add(theme(ThemeFork, append(slices.Collect(forked.Without(victim).All()), victim)...))
		f.addIf(knightmate && threat.moverRole() == board.King, theme(ThemeRoyalFork))
		f.addIf(knightmate && forked.Has(royal), theme(ThemeRoyalTarget))
	case pinned && attacksVictim && (stayed || capturing.To == pinner):
		f.add(theme(ThemePin, victim, behind, pinner))
		f.addIf(knightmate && behind == royal, theme(ThemeRoyalTarget))
	case stayed && moverCaptures && IsSkewered(position, move.To, victim):
		front := board.Between(move.To, victim) & position.Occupied()
		f.add(theme(ThemeSkewer, front.First(), victim))
	case attacksVictim && move.Promotion == rules.NoRole && IsTrapped(position, victim, 0):
		f.add(theme(ThemeTrap, victim))
	}
}

// victimSquare returns where the piece that a capture takes stood just after the
// threat, or NoSquare, and whether it is taken on that same square.
func victimSquare(threat, capture playerMove) (square board.Square, stayed bool) {
	square = capture.Move.To
	if threat.to.At(square) == capture.from.At(square) {
		return square, true
	}
	opponent := threat.to.Turn()
	moved := threat.to.Pieces(opponent, capture.victimRole()) &^ capture.from.Side(opponent)
	return moved.First(), false
}

// IsSkewered reports whether a slider skewers some piece to the victim behind it.
func IsSkewered(position *board.Position, slider, victim board.Square) bool {
	between := board.Between(slider, victim) & position.Occupied()
	return between != 0 && Skewers(position, slider, between.First(), victim)
}

// PinOf returns the slider that pins a piece of the side to move to a more valuable
// one, the royal piece if it can, and that piece. Both are NoSquare if there is no such pin.
func PinOf(position *board.Position, piece board.Square) (pinner, behind board.Square) {
	royal := position.Royal(position.Turn())
	for _, behind := range append([]board.Square{royal}, slices.Collect(position.Side(position.Turn()).All())...) {
		for pinner := range position.Snipers(behind).All() {
			if Pins(position, pinner, piece, behind) && !Skewers(position, pinner, piece, behind) {
				return pinner, behind
			}
		}
	}
	return board.NoSquare, board.NoSquare
}
