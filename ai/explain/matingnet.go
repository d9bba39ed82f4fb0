package explain

import "errant/rules"

// A MatingNet is why a royal piece has no way out of a check.
type MatingNet struct {
	Royal    PlacedPiece
	Checkers []PlacedPiece
	// Pinned attacks the only checker, but is pinned to the royal piece.
	Pinned PlacedPiece
	// Guards cover the squares that the royal piece could move to. The checker comes last.
	Guards []Guard
	// Smothered is true if all those squares hold pieces that it cannot take.
	Smothered bool
}

// A Guard is a piece, and the royal piece's flight squares that it covers.
type Guard struct {
	PlacedPiece
	Squares rules.Squares
}

func matingNetOf(mate PlayedAction) MatingNet {
	d := diagramOf(mate.afterAllowing())
	winner := mate.by()
	royal := d.royal(winner.Other())
	flights := d.flights(royal, winner.Other())
	net := MatingNet{Royal: royal, Checkers: d.attackers(royal.Square, winner), Smothered: flights == 0}

	// The royal piece does not shield the squares behind it.
	xray := d.seenThrough(royal.Square)
	var checker Guard
	if len(net.Checkers) == 1 {
		checker = Guard{PlacedPiece: net.Checkers[0], Squares: xray.attacks(net.Checkers[0], winner) & flights}
		net.Pinned = d.pinnedDefender(net.Checkers[0], winner)
	}
	net.Guards = xray.fewestGuards(flights&^checker.Squares, winner)
	if checker.Squares != 0 {
		net.Guards = append(net.Guards, checker)
	}
	return net
}

// pinnedDefender returns a piece that could take the only checker if it were not
// pinned to its royal piece, or the zero value.
func (d *diagram) pinnedDefender(checker PlacedPiece, winner rules.Color) (pinned PlacedPiece) {
	royal := d.royal(winner.Other())
	for _, defender := range d.attackers(checker.Square, winner.Other()) {
		uncoversCheck := len(d.seenThrough(defender.Square).attackers(royal.Square, winner)) > 1
		if defender != royal && defender.Role != rules.Ghost && uncoversCheck {
			pinned = defender
		}
	}
	return pinned
}

// fewestGuards covers some squares with a side's pieces, each time taking the piece that covers most.
func (d *diagram) fewestGuards(uncovered rules.Squares, side rules.Color) (guards []Guard) {
	for {
		var best Guard
		for square := range d.sides[side].All() {
			piece := d.piece(square, side)
			if covered := d.attacks(piece, side) & uncovered; covered.Count() > best.Squares.Count() {
				best = Guard{PlacedPiece: piece, Squares: covered}
			}
		}
		if best.Squares == 0 {
			return guards
		}
		guards = append(guards, best)
		uncovered &^= best.Squares
	}
}
