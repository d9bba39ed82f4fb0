package ghost

import (
	"errors"
	"fmt"

	"errant/rules/board"
)

// FromSetupUnchecked returns a set-up as a position whose knights are hidden ghosts. It
// checks nothing.
func FromSetupUnchecked(setup board.Setup) Position {
	p := Position{Visible: Visible{
		Turn: setup.Turn, Castling: setup.Castling, EnPassant: setup.EnPassant,
		HalfMoves: setup.HalfMoves, MoveNumber: setup.MoveNumber,
	}}
	for i, piece := range setup.Board {
		switch s := board.Square(i); piece.Role() {
		case board.NoRole:
		case board.Knight:
			p.Hidden[piece.Color()] |= s.Set()
		default:
			p.toggle(piece.Color(), piece.Role(), s)
		}
	}
	return p
}

// FromSetup checks a set-up whose knights are hidden ghosts.
func FromSetup(setup board.Setup) (Position, error) {
	p := FromSetupUnchecked(setup)
	// Hidden ghosts shield nobody, so the rest must be valid without them.
	bare := p.Setup([2]board.Bitboard{}, board.White)
	bodies, err := bare.Position(board.Orthodox)
	if err != nil {
		return Position{}, err
	}
	p.EnPassant, p.GhostCheck = bodies.EnPassant(), p.HiddenCheckers(p.Turn) != 0
	return p, p.CheckGhosts()
}

// CheckGhosts says why the hidden ghosts cannot stand where they do, if so.
func (p *Position) CheckGhosts() error {
	checkers := p.HiddenCheckers(p.Turn)
	switch crowded := (p.Hidden[board.White] | p.Hidden[board.Black]) & p.NonGhosts(); {
	case crowded != 0:
		return fmt.Errorf("a ghost stands on %s with another piece", crowded.First())
	case p.HiddenCheckers(p.Turn.Other()) != 0:
		return fmt.Errorf("%s is in check, but it is %s's turn", p.Turn.Other().Title(), p.Turn.Title())
	case board.Several(checkers):
		return fmt.Errorf("the ghosts on %s all give check, and only one may", checkers)
	case p.GhostCheck != (checkers != 0):
		return errors.New("the ghosts do not agree with what was announced about ghost check")
	default:
		return nil
	}
}
