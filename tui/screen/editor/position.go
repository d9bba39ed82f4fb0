package editor

import (
	"slices"

	"errant/rules"
)

// A position is a set-up under the changes that the editor makes. It asks the
// rules which rights a board allows, so that no edit leaves a stale one.
type position struct{ rules.Setup }

// put places a piece, or with none empties the square. A royal piece moves
// there, since a side has only one. A rook that comes home may castle.
func (p *position) put(square rules.Square, piece rules.Piece) {
	before := p.CastlingAtHome()
	if at := slices.Index(p.Board[:], piece); piece.Role == p.Variant.Roles()[0] && at >= 0 {
		p.Board[at] = rules.Piece{}
	}
	p.Board[square] = piece
	after := p.CastlingAtHome()
	p.Castling = p.Castling&after | after&^before
	p.EnPassant, p.HalfMoves = rules.NoSquare, 0
}

func (p *position) toggleCastling(rook rules.Square) {
	p.Castling ^= rook.Set() & (p.CastlingAtHome() | p.Castling)
}

func (p *position) passTurn() { p.Turn, p.EnPassant = p.Turn.Other(), rules.NoSquare }

// couldBePassed lists the squares that are valid for en passant.
func (p *position) couldBePassed() []rules.Square {
	var squares []rules.Square
	for file := range 8 {
		for _, rank := range []int{2, 5} {
			trial := p.Setup
			if trial.EnPassant = rules.SquareAt(file, rank); trial.Validate() == nil {
				squares = append(squares, trial.EnPassant)
			}
		}
	}
	return squares
}

func (p *position) nextEnPassant() {
	squares := append(p.couldBePassed(), rules.NoSquare)
	p.EnPassant = squares[(slices.Index(squares, p.EnPassant)+1)%len(squares)]
}

// nextVariant changes the game, and each piece to the one that stands in its place.
func (p *position) nextVariant() {
	variants := rules.Variants()
	next := variants[(slices.Index(variants, p.Variant)+1)%len(variants)]
	for square, piece := range p.Board {
		if place := slices.Index(p.Variant.Roles(), piece.Role); place >= 0 {
			p.Board[square].Role = next.Roles()[place]
		}
	}
	p.Variant = next
}

func (p *position) clear() {
	p.Setup = rules.Setup{Variant: p.Variant, EnPassant: rules.NoSquare, MoveNumber: 1}
}
