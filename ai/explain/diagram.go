package explain

import (
	"errant/rules"
	"errant/rules/board"
)

// A diagram is a game's true position, for asking what attacks what. Unlike a
// [board.Position] it can hold hidden ghosts, which are in nobody's way.
type diagram struct {
	men      [2][64]rules.Role // by colour
	sides    [2]rules.Squares
	solid    rules.Squares
	peaceful bool
}

func diagramOf(game *rules.Game) *diagram {
	truth, d := game.Truth(), &diagram{peaceful: game.Peaceful()}
	for i, piece := range truth.Setup.Board {
		if square := rules.Square(i); piece.Role != rules.NoRole {
			d.men[piece.Color][square], d.sides[piece.Color], d.solid = piece.Role, d.sides[piece.Color].With(square), d.solid.With(square)
		}
	}
	for side, ghosts := range truth.Ghosts {
		for square := range ghosts.All() {
			d.men[side][square] = rules.Ghost
		}
		d.sides[side], d.solid = d.sides[side]|ghosts, d.solid|truth.Revealed[side]
	}
	return d
}

// man returns a side's man on a square, or the zero Man.
func (d *diagram) man(square rules.Square, side rules.Color) Man {
	if !d.sides[side].Has(square) {
		return Man{}
	}
	return Man{d.men[side][square], square}
}

func (d *diagram) royal(side rules.Color) Man {
	for square := range d.sides[side].All() {
		if role := d.men[side][square]; role == rules.King || role == rules.RoyalKnight {
			return Man{role, square}
		}
	}
	return Man{}
}

// without returns the diagram with some squares no longer in the way.
func (d diagram) without(squares rules.Squares) *diagram {
	d.solid &^= squares
	return &d
}

// reach returns the squares on which a side's man could capture.
func (d *diagram) reach(man Man, side rules.Color) rules.Squares {
	switch man.Role {
	case rules.Pawn:
		return board.PawnAttacks(side, man.Square)
	case rules.King, rules.Commoner:
		return board.KingAttacks(man.Square)
	case rules.Knight, rules.RoyalKnight, rules.Ghost:
		if d.peaceful {
			return 0
		}
		return board.KnightAttacks(man.Square)
	case rules.Bishop:
		return board.BishopAttacks(man.Square, d.solid)
	case rules.Rook:
		return board.RookAttacks(man.Square, d.solid)
	case rules.Queen:
		return board.BishopAttacks(man.Square, d.solid) | board.RookAttacks(man.Square, d.solid)
	default:
		return 0
	}
}

// attackers lists a side's men that attack a square.
func (d *diagram) attackers(square rules.Square, side rules.Color) (men []Man) {
	for from := range d.sides[side].All() {
		if man := d.man(from, side); d.reach(man, side).Has(square) {
			men = append(men, man)
		}
	}
	return men
}

// exits returns where a side's piece could go if nothing were attacked.
func (d *diagram) exits(man Man, side rules.Color) rules.Squares {
	exits := d.reach(man, side) &^ d.sides[side]
	for square := range exits.All() {
		if d.peaceful && d.men[side.Other()][square] == rules.Knight {
			exits = exits.Without(square)
		}
	}
	return exits
}

// safeExits returns those of its exits that the enemy does not attack.
func (d *diagram) safeExits(man Man, side rules.Color) (safe rules.Squares) {
	gone := d.without(man.Square.Set())
	for square := range d.exits(man, side).All() {
		if len(gone.attackers(square, side.Other())) == 0 {
			safe = safe.With(square)
		}
	}
	return safe
}

// path returns the squares that a move passes over.
func path(m rules.Move) rules.Squares { return board.Between(m.From, m.To) }

// A Net is why a royal piece has no way out of a check.
type Net struct {
	Royal    Man
	Checkers []Man
	// Pinned attacks the only checker, but must shield the royal piece.
	Pinned Man
	// Guards cover the squares that the royal piece could go to, the checker last.
	Guards []Guard
	// Smothered is set if every square that it could go to has a man on it that it cannot take.
	Smothered bool
}

// A Guard is a man and some squares that it attacks.
type Guard struct {
	Man
	Squares rules.Squares
}

func netOf(mate Deed) Net {
	d, us, them := diagramOf(mate.settled()), mate.by(), mate.by().Other()
	royal := d.royal(them)
	net := Net{Royal: royal, Checkers: d.attackers(royal.Square, us)}
	open, gone := d.exits(royal, them), d.without(royal.Square.Set())
	net.Smothered = open == 0
	var own Guard
	if len(net.Checkers) == 1 {
		checker := net.Checkers[0]
		own = Guard{checker, gone.reach(checker, us) & open}
		for _, man := range d.attackers(checker.Square, them) {
			if man != royal && man.Role != rules.Ghost && len(d.without(man.Square.Set()).attackers(royal.Square, us)) > 1 {
				net.Pinned = man
			}
		}
	}
	for open &^= own.Squares; ; {
		var best Guard
		for square := range d.sides[us].All() {
			man := d.man(square, us)
			if covered := gone.reach(man, us) & open; covered.Count() > best.Squares.Count() {
				best = Guard{man, covered}
			}
		}
		if best.Squares == 0 {
			break
		}
		net.Guards, open = append(net.Guards, best), open&^best.Squares
	}
	if own.Squares != 0 {
		net.Guards = append(net.Guards, own)
	}
	return net
}
