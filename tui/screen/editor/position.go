package editor

import (
	"slices"

	"errant/rules"
)

// A position is the setup being edited. Each edit asks the rules which castling
// and en passant rights the board allows, so that no edit leaves a stale one.
type position struct{ rules.Setup }

// put places a piece, or empties the square if given the zero Piece. A royal piece
// is moved from its old square, since a side has only one. A castling right that
// the edit makes possible is switched on.
func (p *position) put(square rules.Square, piece rules.Piece) {
	before := p.CastlingAtHome()
	isRoyal := piece.Role == p.Variant.Roles()[0]
	if at := slices.Index(p.Board[:], piece); isRoyal && at >= 0 {
		p.Board[at] = rules.Piece{}
	}
	p.Board[square] = piece
	after := p.CastlingAtHome()
	p.Castling = p.Castling&after | after&^before
	p.EnPassant = rules.NoSquare
	p.HalfMoves = 0
}

// toggleCastling switches a right off, or on if the board allows it.
func (p *position) toggleCastling(rook rules.Square) {
	p.Castling ^= rook.Set() & (p.CastlingAtHome() | p.Castling)
}

func (p *position) passTurn() {
	p.Turn = p.Turn.Other()
	p.EnPassant = rules.NoSquare
}

// enPassantSquares lists the squares that are valid for en passant.
func (p *position) enPassantSquares() []rules.Square {
	const thirdRank, sixthRank = 2, 5
	var squares []rules.Square
	for file := range 8 {
		for _, rank := range []int{thirdRank, sixthRank} {
			trial := p.Setup
			trial.EnPassant = rules.SquareAt(file, rank)
			if trial.Validate() == nil {
				squares = append(squares, trial.EnPassant)
			}
		}
	}
	return squares
}

func (p *position) nextEnPassant() {
	squares := append(p.enPassantSquares(), rules.NoSquare)
	p.EnPassant = squares[(slices.Index(squares, p.EnPassant)+1)%len(squares)]
}

// nextVariant switches to the next variant, and each piece to its counterpart there.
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
