package explain

import (
	"errant/rules"
	"errant/rules/board"
)

// A diagram is a game's true position, for asking what attacks what. Unlike a
// [board.Position] it can hold hidden ghosts, which block no line.
type diagram struct {
	roles    [2][64]rules.Role // by colour
	sides    [2]rules.Squares
	blockers rules.Squares
	peaceful bool
}

func diagramOf(game *rules.Game) *diagram {
	truth := game.Truth()
	d := &diagram{peaceful: game.Peaceful()}
	for i, piece := range truth.Setup.Board {
		if piece.Role == rules.NoRole {
			continue
		}
		square := rules.Square(i)
		d.roles[piece.Color][square] = piece.Role
		d.sides[piece.Color] |= square.Set()
		d.blockers |= square.Set()
	}
	for side, ghosts := range truth.Ghosts {
		for square := range ghosts.All() {
			d.roles[side][square] = rules.Ghost
		}
		d.sides[side] |= ghosts
		d.blockers |= truth.Revealed[side]
	}
	return d
}

// piece returns a side's piece on a square, or the zero value.
func (d *diagram) piece(square rules.Square, side rules.Color) PlacedPiece {
	if !d.sides[side].Has(square) {
		return PlacedPiece{}
	}
	return PlacedPiece{Role: d.roles[side][square], Square: square}
}

func (d *diagram) royal(side rules.Color) PlacedPiece {
	for square := range d.sides[side].All() {
		if piece := d.piece(square, side); piece.isRoyal() {
			return piece
		}
	}
	return PlacedPiece{}
}

func (p PlacedPiece) isRoyal() bool { return p.Role == rules.King || p.Role == rules.RoyalKnight }

func (d *diagram) hiddenGhosts() rules.Squares {
	return (d.sides[rules.White] | d.sides[rules.Black]) &^ d.blockers
}

// seenThrough returns a copy of the diagram in which a square blocks no line.
func (d diagram) seenThrough(square rules.Square) *diagram {
	d.blockers = d.blockers.Without(square)
	return &d
}

// attacks returns the squares on which a side's piece could capture.
func (d *diagram) attacks(piece PlacedPiece, side rules.Color) rules.Squares {
	switch piece.Role {
	case rules.Pawn:
		return board.PawnAttacks(side, piece.Square)
	case rules.King, rules.Commoner:
		return board.KingAttacks(piece.Square)
	case rules.Knight, rules.RoyalKnight, rules.Ghost:
		if d.peaceful {
			return 0
		}
		return board.KnightAttacks(piece.Square)
	case rules.Bishop, rules.Rook, rules.Queen:
		return board.Attacks(piece.Role.Orthodox(), piece.Square, d.blockers)
	default:
		return 0
	}
}

// attackers lists a side's pieces that attack a square.
func (d *diagram) attackers(square rules.Square, side rules.Color) (pieces []PlacedPiece) {
	for from := range d.sides[side].All() {
		if piece := d.piece(from, side); d.attacks(piece, side).Has(square) {
			pieces = append(pieces, piece)
		}
	}
	return pieces
}

// attackersAfterStep is like attackers, but a peaceful knight of the side's may first step out of the way.
func (d *diagram) attackersAfterStep(square rules.Square, side rules.Color) []PlacedPiece {
	pieces := d.attackers(square, side)
	for knight := range d.sides[side].All() {
		if !d.peaceful || d.roles[side][knight] != rules.Knight {
			continue
		}
		for _, piece := range d.seenThrough(knight).attackers(square, side) {
			if board.Between(piece.Square, square).Has(knight) {
				pieces = append(pieces, piece)
			}
		}
	}
	return pieces
}

func (d *diagram) isAttacked(square rules.Square, by rules.Color) bool {
	return len(d.attackers(square, by)) > 0
}

// flights returns the squares that a side's piece could move to, attacked or not.
func (d *diagram) flights(piece PlacedPiece, side rules.Color) rules.Squares {
	flights := d.attacks(piece, side) &^ d.sides[side]
	for square := range flights.All() {
		if d.peaceful && d.roles[side.Other()][square] == rules.Knight {
			flights = flights.Without(square) // A peaceful knight cannot be taken.
		}
	}
	return flights
}

// safeFlights returns those of a piece's flights that the enemy does not attack.
func (d *diagram) safeFlights(piece PlacedPiece, side rules.Color) (safe rules.Squares) {
	afterLeaving := d.seenThrough(piece.Square)
	for square := range d.flights(piece, side).All() {
		if !afterLeaving.isAttacked(square, side.Other()) {
			safe = safe.With(square)
		}
	}
	return safe
}

// passedOver returns the squares between a move's two ends.
func passedOver(m rules.Move) rules.Squares { return board.Between(m.From, m.To) }

// route returns the squares that a move passes over or lands on.
func route(m rules.Move) rules.Squares { return passedOver(m).With(m.To) }
