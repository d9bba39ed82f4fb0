package terms

import (
	"slices"
	"strings"
	"time"

	"errant/rules"
	"errant/saves"
)

// Odds are what one side gives up, to make a game even.
type Odds struct {
	By   rules.Color
	Kind OddsKind
}

// An OddsKind is what a side gives: a piece, or part of its time.
type OddsKind uint8

// The kinds of odds. Knight means whatever piece starts on the knight's square.
const (
	NoOdds OddsKind = iota
	Pawn
	Knight
	Rook
	Queen
	HalfTime
	QuarterTime
)

// OddsNames are the names of the kinds of odds in files and flags, indexed by OddsKind.
var OddsNames = []string{"none", "pawn", "knight", "rook", "queen", "half-time", "quarter-time"}

// removedSquares are the customary squares of the piece that is given, for White and Black.
var removedSquares = [...][2]string{Pawn: {"f2", "f7"}, Knight: {"b1", "b8"}, Rook: {"a1", "a8"}, Queen: {"d1", "d8"}}

// IsMaterial reports whether a piece is given.
func (k OddsKind) IsMaterial() bool { return k >= Pawn && k <= Queen }

// IsTime reports whether time is given, which needs a clock.
func (k OddsKind) IsTime() bool { return k >= HalfTime }

// In says what is given in a variant's own terms. Knight is "a ghost" in Ghostrider.
func (k OddsKind) In(variant rules.Variant) string {
	switch k {
	case NoOdds:
		return "none"
	case Queen:
		return "the queen"
	case HalfTime:
		return "half the time"
	case QuarterTime:
		return "3/4 of the time"
	default:
		return "a " + variant.Start().Board[Odds{Kind: k}.square()].Role.String()
	}
}

// square returns the starting square of the piece that is given.
func (o Odds) square() rules.Square {
	square, _ := rules.ParseSquare(removedSquares[o.Kind][o.By])
	return square
}

// Start returns the variant's starting position without the piece that is given, if any.
func (o Odds) Start(variant rules.Variant) rules.Setup {
	setup := variant.Start()
	if o.Kind.IsMaterial() {
		setup.Board[o.square()] = rules.Piece{}
		setup.Castling &^= o.square().Set()
	}
	return setup
}

// Base returns the base time of the side that gives the odds, given the other side's.
func (o Odds) Base(otherBase time.Duration) time.Duration {
	switch o.Kind {
	case HalfTime:
		return otherBase / 2
	case QuarterTime:
		return otherBase / 4
	default:
		return otherBase
	}
}

// tagValue gives the odds as in "white rook", or "" for none.
func (o Odds) tagValue() string {
	if o.Kind == NoOdds {
		return ""
	}
	return o.By.String() + " " + OddsNames[o.Kind]
}

// parseOdds is the reverse of tagValue. It returns no odds if the tag is malformed, or
// disagrees with the record's clock or starting position.
func parseOdds(value string, record *saves.Record) Odds {
	side, name, _ := strings.Cut(value, " ")
	var odds Odds
	if i := slices.Index(OddsNames, name); i >= 0 {
		odds.Kind = OddsKind(i)
	}
	if side == rules.Black.String() {
		odds.By = rules.Black
	}
	switch {
	case odds.tagValue() != value,
		odds.Kind.IsTime() && !record.Control.Timed(),
		odds.Kind.IsMaterial() && odds.Start(record.Game.Variant()) != record.Game.Start():
		return Odds{}
	}
	return odds
}
