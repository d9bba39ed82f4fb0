package ghost

import (
	"errors"
	"fmt"

	"errant/rules/board"
)

// FromSetupUnchecked converts a set-up to a position, with its knights as hidden
// ghosts. It does not validate it.
func FromSetupUnchecked(setup board.Setup) Position {
	p := Position{Visible: Visible{
		Turn: setup.Turn, Castling: setup.Castling, EnPassant: setup.EnPassant,
		HalfMoves: setup.HalfMoves, MoveNumber: setup.MoveNumber,
	}}
	for i, piece := range setup.Board {
		square := board.Square(i)
		if piece.Role() == board.Knight {
			p.Hidden[piece.Color()] |= square.Set()
		} else if piece.Role() != board.NoRole {
			p.toggle(piece.Color(), piece.Role(), square)
		}
	}
	return p
}

// FromSetup validates a set-up and converts it to a position, with its knights as
// hidden ghosts.
func FromSetup(setup board.Setup) (Position, error) {
	p := FromSetupUnchecked(setup)
	// Hidden ghosts block no check, so the position must be valid without them.
	withoutGhosts := p.Setup([2]board.Bitboard{}, board.White)
	orthodox, err := withoutGhosts.Position(board.Orthodox)
	if err != nil {
		return Position{}, err
	}
	p.EnPassant = orthodox.EnPassant()
	p.GhostCheck = p.HiddenCheckers(p.Turn) != 0
	return p, p.CheckGhosts()
}

// CheckGhosts returns an error if the hidden ghosts could not be on their squares in a
// real game.
func (p *Position) CheckGhosts() error {
	checkers := p.HiddenCheckers(p.Turn)
	overlaps := (p.Hidden[board.White] | p.Hidden[board.Black]) & p.NonGhosts()
	switch {
	case overlaps != 0:
		return fmt.Errorf("a ghost stands on %s with another piece", overlaps.First())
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
