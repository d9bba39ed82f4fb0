// Package model holds what the Ghostrider player has learnt from games: how ghosts
// are moved (habits.go), and what pieces and secrets are worth (worth.go). Both are
// multinomial logit models, which fit.go fits.
package model

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"sync"
)

// A term is the index of one weight. Most terms start a small table.
type term int

// Terms of a square that a ghost leaves or reaches.
const (
	onRank      term = 0
	onFile           = onRank + 8      // from the edge
	fromKing         = onFile + 4      // by its distance from the enemy's
	inEnding         = fromKing + 8    // by itself, times the rank, times that distance
	attackedBy       = inEnding + 3    // a pawn, a piece, a piece while defended
	attacking        = attackedBy + 3  // by role: from a safe square, from another
	forking          = attacking + 2*6 // from a safe square, from another
	stalking         = forking + 2     // a move from attacking the queen, from giving check, from a fork
	guarding         = stalking + 3    // an attacked piece: otherwise undefended, defended
	squareTerms      = guarding + 2
)

const (
	leaving   term = 0
	reaching       = leaving + squareTerms
	capturing      = reaching + squareTerms  // for a ghost, by role: undefended, defended
	visible        = capturing + 2*5         // other moves: by gain, as an escape, by how loose they leave the piece
	covered        = visible + 2 + looseness // by that, if a ghost guards where they go
	scale          = covered + looseness     // of the orthodox evaluation
	material       = scale + 1               // by role: in the middlegame, the ending
	advance        = material + 2*5          // for each rank of a ghost
	secrets        = advance + 2             // of the side to move, of the other
	terms          = secrets + 2*secretTerms
)

// Terms of a ghost, which count as far as the enemy does not know where it is.
const (
	unknown     term = 0           // in the middlegame, the ending
	nearQueen        = unknown + 2 // a move from attacking it
	secretTerms      = nearQueen + 1
)

// tables names the terms in a file. A table runs up to the next one.
var tables = [...]struct {
	name  string
	first term
}{
	{"leaving", leaving}, {"reaching", reaching}, {"capturing", capturing}, {"visible", visible}, {"covered", covered},
	{"scale", scale}, {"material", material}, {"advance", advance}, {"secrets", secrets}, {"", terms},
}

// A Model is a weight for each term, in natural logarithms of odds.
type Model [terms]float64

// A feature says how much a term applies.
type feature struct {
	term   term
	amount float64
}

func (m *Model) sum(features []feature) (total float64) {
	for _, f := range features {
		total += m[f.term] * f.amount
	}
	return total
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

// Encode writes the model as JSON, with a line for each table.
func (m *Model) Encode() []byte {
	text, separator := []byte("{"), ""
	for i, t := range tables[:len(tables)-1] {
		text, separator = fmt.Appendf(text, "%s\n  %q: [", separator, t.name), ""
		for _, weight := range m[t.first:tables[i+1].first] {
			text, separator = fmt.Appendf(text, "%s%g", separator, math.Round(1000*weight)/1000), ", "
		}
		text, separator = append(text, ']'), ","
	}
	return append(text, "\n}\n"...)
}

// heaviest keeps the odds of any move finite.
const heaviest = 20

// Decode reads what Encode wrote.
func (m *Model) Decode(text []byte) error {
	var byName map[string][]float64
	if err := json.Unmarshal(text, &byName); err != nil {
		return err
	}
	for i, t := range tables[:len(tables)-1] {
		table := m[t.first:tables[i+1].first]
		if len(byName[t.name]) != len(table) {
			return fmt.Errorf("the table %q has %d weights, not %d", t.name, len(byName[t.name]), len(table))
		}
		if slices.ContainsFunc(byName[t.name], func(weight float64) bool { return math.Abs(weight) > heaviest }) {
			return fmt.Errorf("the table %q has a weight beyond ±%d", t.name, heaviest)
		}
		copy(table, byName[t.name])
	}
	return nil
}
