// Package model holds what the Ghostrider player has learnt from games: which moves a
// player with ghosts tends to choose (moves.go), and what pieces and secrecy are worth
// (evaluation.go). Both are multinomial logit models, which fit.go fits.
package model

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
)

// A term is the index of one weight. Most named terms are the first of a small table,
// whose entries the comments list.
type term int

// Terms that describe a square for a ghost. They are offsets from leaving or reaching.
const (
	onRank      term = 0               // by rank
	onFile           = onRank + 8      // by distance from the edge
	fromKing         = onFile + 4      // by distance from the enemy king
	inEnding         = fromKing + 8    // how near the ending is: alone, times the rank, times that distance
	attackedBy       = inEnding + 3    // a pawn; a piece; a piece, while defended
	attacking        = attackedBy + 3  // by the victim's role: from a safe square, from an unsafe one
	forking          = attacking + 2*6 // from a safe square, from an unsafe one
	approaching      = forking + 2     // one jump from attacking the queen, from giving check, from a fork
	defending        = approaching + 3 // an attacked piece that has no other defender; one that has
	squareTerms      = defending + 2
)

// The tables of a model.
const (
	// These predict moves.
	leaving     term = 0                              // the square that a ghost moves from
	reaching         = leaving + squareTerms          // the square that it moves to
	capturing        = reaching + squareTerms         // by the role that it takes: undefended, defended
	visibleMove      = capturing + 2*5                // any other move: its gain; an escape; then by the piece's safety after it
	covered          = visibleMove + 2 + safetyLevels // such a move to a square that a ghost defends, by that safety

	// These predict results.
	scale    = covered + safetyLevels // a change to the scale of the orthodox evaluation
	material = scale + 1              // by role: middlegame, ending
	advance  = material + 2*5         // for each rank that a ghost has gained: middlegame, ending
	secrecy  = advance + 2            // the secrecy terms for the side to move, then for the other

	termCount = secrecy + 2*secrecyTerms
)

// Terms that count as far as the enemy does not know where a ghost is. They are offsets
// within secrecy.
const (
	unknown      term = 0           // any ghost: middlegame, ending
	nearQueen         = unknown + 2 // a ghost that is one jump from attacking the queen
	secrecyTerms      = nearQueen + 1
)

// tables gives each table's name in the model's file, and its range of terms.
var tables = [...]struct {
	name       string
	first, end term
}{
	{name: "leaving", first: leaving, end: reaching},
	{name: "reaching", first: reaching, end: capturing},
	{name: "capturing", first: capturing, end: visibleMove},
	{name: "visible", first: visibleMove, end: covered},
	{name: "covered", first: covered, end: scale},
	{name: "scale", first: scale, end: material},
	{name: "material", first: material, end: advance},
	{name: "advance", first: advance, end: secrecy},
	{name: "secrets", first: secrecy, end: termCount},
}

// A Model is a weight for each term, in natural logarithms of odds.
type Model [termCount]float64

// A feature says how much a term applies.
type feature struct {
	term   term
	amount float64
}

// logOdds adds up the features by their weights.
func (m *Model) logOdds(features []feature) (total float64) {
	for _, f := range features {
		total += m[f.term] * f.amount
	}
	return total
}

// oneIf picks between two neighbouring terms.
func oneIf(condition bool) term {
	if condition {
		return 1
	}
	return 0
}

//go:embed fitted.json
var fittedText []byte

// Fitted returns the built-in model, which must not be changed.
var Fitted = sync.OnceValue(func() *Model {
	m := new(Model)
	if err := m.Decode(fittedText); err != nil {
		panic("model: " + err.Error())
	}
	return m
})

// Encode writes the model as JSON, with a line for each table and three decimals for a weight.
func (m *Model) Encode() []byte {
	var lines []string
	for _, table := range tables {
		var weights []string
		for _, weight := range m[table.first:table.end] {
			weights = append(weights, fmt.Sprintf("%g", math.Round(1000*weight)/1000))
		}
		lines = append(lines, fmt.Sprintf("  %q: [%s]", table.name, strings.Join(weights, ", ")))
	}
	return []byte("{\n" + strings.Join(lines, ",\n") + "\n}\n")
}

// maxWeight keeps the odds of any move finite.
const maxWeight = 20

// Decode reads what Encode wrote.
func (m *Model) Decode(text []byte) error {
	var byName map[string][]float64
	if err := json.Unmarshal(text, &byName); err != nil {
		return err
	}
	for _, table := range tables {
		weights := byName[table.name]
		if want := int(table.end - table.first); len(weights) != want {
			return fmt.Errorf("the table %q has %d weights, not %d", table.name, len(weights), want)
		}
		if slices.ContainsFunc(weights, func(weight float64) bool { return math.Abs(weight) > maxWeight }) {
			return fmt.Errorf("the table %q has a weight beyond ±%d", table.name, maxWeight)
		}
		copy(m[table.first:], weights)
	}
	return nil
}
