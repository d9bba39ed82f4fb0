package search

import (
	"fmt"
	"math"
	"strings"

	"errant/rules/board"
)

// A Margin is one of the numbers that say how boldly the search prunes and reduces.
// Scores are in hundredths of a pawn, reductions in 1024ths of a turn, and quotas
// in 16ths of a move.
type Margin uint8

const (
	aspirationWindow Margin = iota
	reverseFutilityByDepth
	reverseFutilityImproving
	razorBase
	razorByDepth
	nullMoveReduction
	nullMoveLead
	singularByDepth
	doubleExtension
	futilityBase
	futilityByDepth
	historyByDepth
	noisyLossByDepth
	quietLossByDepth
	deltaMargin
	quotaBase
	quotaByDepth
	reductionBase
	reductionDivisor
	reductionAtCut
	reductionNotImproving
	meritPerReduction
	deeperSearch
	bonusByDepth

	// The rest are for knight steps, and the moves after all but a turn's first step.
	stepQuotaBase
	stepQuotaByDepth
	stepReduction
	lineStepRelief
	stepBlockBonus
	laterQuotaBase
	laterQuotaByDepth
	laterReduction
	marginCount
)

// Margins holds a value for each margin.
type Margins [marginCount]int

// marginTable has every margin's conventional value, and those that `tune margins`
// found. The tuner tries changes of a nudge, and keeps above the least.
var marginTable = [marginCount]struct {
	name                               string
	conventional, knightmate, peaceful int
	nudge, least                       int
}{
	aspirationWindow:         {"aspiration", 16, 15, 18, 5, 4},
	reverseFutilityByDepth:   {"reverse-futility-by-depth", 85, 82, 69, 25, 0},
	reverseFutilityImproving: {"reverse-futility-improving", 60, 67, 59, 25, 0},
	razorBase:                {"razor", 150, 138, 133, 60, 0},
	razorByDepth:             {"razor-by-depth", 200, 224, 195, 60, 0},
	nullMoveReduction:        {"null-move-reduction", 4096, 4257, 3781, 700, 2048},
	nullMoveLead:             {"null-move-lead", 200, 224, 225, 60, 1},
	singularByDepth:          {"singular-by-depth", 24, 22, 22, 8, 0},
	doubleExtension:          {"double-extension", 25, 20, 24, 8, 10},
	futilityBase:             {"futility", 100, 83, 113, 35, 0},
	futilityByDepth:          {"futility-by-depth", 100, 93, 92, 30, 0},
	historyByDepth:           {"history-by-depth", 4000, 4022, 3678, 1300, 0},
	noisyLossByDepth:         {"noisy-loss-by-depth", 100, 101, 98, 30, 0},
	quietLossByDepth:         {"quiet-loss-by-depth", 25, 20, 24, 8, 0},
	deltaMargin:              {"delta", 150, 139, 164, 50, 0},
	quotaBase:                {"quota", 48, 73, 66, 20, 0},
	quotaByDepth:             {"quota-by-depth", 16, 21, 19, 5, 1},
	reductionBase:            {"reduction", 0, 324, 205, 350, -1024},
	reductionDivisor:         {"reduction-divisor", 240, 223, 218, 45, 100},
	reductionAtCut:           {"reduction-at-cut", 1536, 1366, 1453, 450, 0},
	reductionNotImproving:    {"reduction-not-improving", 512, 361, 624, 300, 0},
	meritPerReduction:        {"merit-per-reduction", 10, 8, 11, 3, 1},
	deeperSearch:             {"deeper-search", 50, 43, 53, 15, 0},
	bonusByDepth:             {"bonus-by-depth", 300, 346, 353, 80, 0},
	stepQuotaBase:            {"step-quota", 48, 48, 63, 20, 0},
	stepQuotaByDepth:         {"step-quota-by-depth", 16, 16, 21, 5, 1},
	stepReduction:            {"step-reduction", 0, 0, 1933, 450, -1024},
	stepBlockBonus:           {"step-block-bonus", 0, 0, 7220, 3500, 0},
	lineStepRelief:           {"line-step-relief", 0, 0, 601, 450, 0},
	laterQuotaBase:           {"later-quota", 48, 48, 25, 12, 0},
	laterQuotaByDepth:        {"later-quota-by-depth", 16, 16, 8, 4, 0},
	laterReduction:           {"later-reduction", 0, 0, 235, 450, -1024},
}

// String returns the margin's name.
func (m Margin) String() string { return marginTable[m].name }

// Nudge is a change to the margin that is large enough to show in games.
func (m Margin) Nudge() int { return marginTable[m].nudge }

// Least is the lowest value that makes sense.
func (m Margin) Least() int { return marginTable[m].least }

// Matters reports whether the margin has any effect in a game.
func (m Margin) Matters(rules board.Rules) bool { return m < stepQuotaBase || rules == board.Peaceful }

// Tuned returns the margins that play a game best. Orthodox chess has the
// conventional ones.
func Tuned(rules board.Rules) *Margins {
	var values Margins
	for m, row := range marginTable {
		values[m] = [...]int{board.Orthodox: row.conventional, board.Knightmate: row.knightmate, board.Peaceful: row.peaceful}[rules]
	}
	return &values
}

// String lists the margins by name.
func (m *Margins) String() string {
	fields := make([]string, len(m))
	for i, value := range m {
		fields[i] = fmt.Sprintf("%v=%d", Margin(i), value)
	}
	return strings.Join(fields, " ")
}

// at returns a margin that grows with a depth.
func (m *Margins) at(base, byDepth Margin, depth int) int { return m[base] + m[byDepth]*depth }

// Reductions are worked out in fractions of a turn.
const reductionUnit = 1024

// A reductionTable grows with the logarithms of the depth and the move's place.
type reductionTable [64][64]int16

func (t *reductionTable) of(depth, count int) int {
	return int(t[min(depth, 63)&63][min(count, 63)&63])
}

func (t *reductionTable) fill(m *Margins) {
	var logs [len(t)]float64
	for i := 1; i < len(t); i++ {
		logs[i] = math.Log(float64(i))
	}
	divisor := float64(m[reductionDivisor]) / 100
	for depth := 1; depth < len(t); depth++ {
		for count := 1; count < len(t); count++ {
			t[depth][count] = int16(reductionUnit*(0.8+logs[depth]*logs[count]/divisor)) + int16(m[reductionBase])
		}
	}
}
