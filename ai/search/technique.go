package search

// A Technique is a part of the search that can be left out, so that a match can
// show what it is worth. The results are in docs/ai.md.
type Technique uint16

const (
	transpositions Technique = 1 << iota
	quiescence
	histories
	aspiration
	marginPruning
	nullMove
	singularExtensions
	futility
	lateReductions
	iterativeReductions
	corrections
)

// Techniques lists the techniques by name.
var Techniques = map[string]Technique{
	"table":                transpositions,
	"quiescence":           quiescence,
	"histories":            histories,
	"aspiration":           aspiration,
	"margins":              marginPruning,
	"null-move":            nullMove,
	"singular-extensions":  singularExtensions,
	"futility":             futility,
	"late-reductions":      lateReductions,
	"iterative-reductions": iterativeReductions,
	"corrections":          corrections,
}

func (s *shared) uses(t Technique) bool { return s.Without&t == 0 }
