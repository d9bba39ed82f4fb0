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
	Gift Gift
}

// A Gift is a piece, or a share of the time.
type Gift uint8

// The gifts. A Knight is whatever stands in the knight's place.
const (
	Nothing Gift = iota
	Pawn
	Knight
	Rook
	Queen
	HalfTime
	QuarterTime
)

// GiftNames are the gifts' names in files and flags.
var GiftNames = []string{"none", "pawn", "knight", "rook", "queen", "half-time", "quarter-time"}

// homes are the squares of the pieces that White and Black give, by custom.
var homes = [...][2]string{Pawn: {"f2", "f7"}, Knight: {"b1", "b8"}, Rook: {"a1", "a8"}, Queen: {"d1", "d8"}}

// IsMaterial reports whether the gift is a piece.
func (g Gift) IsMaterial() bool { return g >= Pawn && g <= Queen }

// IsTime reports whether the gift needs a clock.
func (g Gift) IsTime() bool { return g >= HalfTime }

// In names the gift as it is in a game: "a ghost".
func (g Gift) In(variant rules.Variant) string {
	switch g {
	case Nothing:
		return "none"
	case Queen:
		return "the queen"
	case HalfTime:
		return "half the time"
	case QuarterTime:
		return "3/4 of the time"
	default:
		return "a " + variant.Start().Board[Odds{Gift: g}.square()].Role.String()
	}
}

func (o Odds) square() rules.Square {
	square, _ := rules.ParseSquare(homes[o.Gift][o.By])
	return square
}

// Start is the usual position, less any piece that is given.
func (o Odds) Start(variant rules.Variant) rules.Setup {
	setup := variant.Start()
	if o.Gift.IsMaterial() {
		setup.Board[o.square()] = rules.Piece{}
		setup.Castling &^= o.square().Set()
	}
	return setup
}

// Base is the time that the giver starts with, where the other side has the full base.
func (o Odds) Base(full time.Duration) time.Duration {
	switch o.Gift {
	case HalfTime:
		return full / 2
	case QuarterTime:
		return full / 4
	default:
		return full
	}
}

func (o Odds) tagValue() string {
	if o.Gift == Nothing {
		return ""
	}
	return o.By.String() + " " + GiftNames[o.Gift]
}

// parseOdds ignores a tag that the rest of the record does not bear out.
func parseOdds(tag string, record *saves.Record) (o Odds) {
	by, gift, _ := strings.Cut(tag, " ")
	if o.Gift = Gift(max(slices.Index(GiftNames, gift), 0)); by == rules.Black.String() {
		o.By = rules.Black
	}
	if o.tagValue() != tag || o.Gift.IsTime() && !record.Control.Timed() || o.Gift.IsMaterial() && o.Start(record.Game.Variant()) != record.Game.Start() {
		return Odds{}
	}
	return o
}
