package search

import (
	"fmt"
	"math"
	"strings"

	"errant/rules/board"
)

// A Param is one of the tunable numbers that control pruning, reductions and move
// ordering. Margins are in hundredths of a pawn, reductions in 1024ths of a turn, and
// move limits in 16ths of a move. One named "by depth" is multiplied by the depth, or for
// move limits and quietSEEByDepth by its square.
type Param uint8

const (
	aspirationWindow Param = iota
	reverseFutilityByDepth
	reverseFutilityImproving // taken off that margin at an improving node
	razorBase
	razorByDepth
	nullMoveReduction
	nullMoveLead    // each such lead over beta reduces by one more turn
	singularByDepth // in 16ths
	doubleExtensionMargin
	futilityBase
	futilityByDepth
	historyPruningByDepth
	noisySEEByDepth
	quietSEEByDepth
	deltaMargin
	moveLimitBase // for late move pruning
	moveLimitByDepth
	reductionBase
	reductionDivisor // in hundredths
	reductionAtCutNode
	reductionNotImproving
	reductionHistoryDivisor
	deeperSearchMargin
	historyBonusByDepth

	// The rest are for Peaceful Knights. A late step is any but a node's first knight step.
	stepLimitBase
	stepLimitByDepth
	stepReduction
	lineStepRelief // less reduction for a step that opens one's own capture line or blocks the enemy's
	stepBlockBonus // in move ordering, for a step that blocks the enemy's
	lateStepMoveLimitBase
	lateStepMoveLimitByDepth
	lateStepMoveReduction
	paramCount
)

// Params holds a value for each parameter.
type Params [paramCount]int

// paramTable has each parameter's untuned value, and the values that `tune params` found
// for two games. The tuner tries changes of one step, and never goes below the minimum.
var paramTable = [paramCount]struct {
	name                          string
	untuned, knightmate, peaceful int
	step, minimum                 int
}{
	aspirationWindow:         {name: "aspirationWindow", untuned: 16, knightmate: 15, peaceful: 18, step: 5, minimum: 4},
	reverseFutilityByDepth:   {name: "reverseFutilityByDepth", untuned: 85, knightmate: 82, peaceful: 69, step: 25},
	reverseFutilityImproving: {name: "reverseFutilityImproving", untuned: 60, knightmate: 67, peaceful: 59, step: 25},
	razorBase:                {name: "razorBase", untuned: 150, knightmate: 138, peaceful: 133, step: 60},
	razorByDepth:             {name: "razorByDepth", untuned: 200, knightmate: 224, peaceful: 195, step: 60},
	nullMoveReduction:        {name: "nullMoveReduction", untuned: 4096, knightmate: 4257, peaceful: 3781, step: 700, minimum: 2048},
	nullMoveLead:             {name: "nullMoveLead", untuned: 200, knightmate: 224, peaceful: 225, step: 60, minimum: 1},
	singularByDepth:          {name: "singularByDepth", untuned: 24, knightmate: 22, peaceful: 22, step: 8},
	doubleExtensionMargin:    {name: "doubleExtensionMargin", untuned: 25, knightmate: 20, peaceful: 24, step: 8, minimum: 10},
	futilityBase:             {name: "futilityBase", untuned: 100, knightmate: 83, peaceful: 113, step: 35},
	futilityByDepth:          {name: "futilityByDepth", untuned: 100, knightmate: 93, peaceful: 92, step: 30},
	historyPruningByDepth:    {name: "historyPruningByDepth", untuned: 4000, knightmate: 4022, peaceful: 3678, step: 1300},
	noisySEEByDepth:          {name: "noisySEEByDepth", untuned: 100, knightmate: 101, peaceful: 98, step: 30},
	quietSEEByDepth:          {name: "quietSEEByDepth", untuned: 25, knightmate: 20, peaceful: 24, step: 8},
	deltaMargin:              {name: "deltaMargin", untuned: 150, knightmate: 139, peaceful: 164, step: 50},
	moveLimitBase:            {name: "moveLimitBase", untuned: 48, knightmate: 73, peaceful: 66, step: 20},
	moveLimitByDepth:         {name: "moveLimitByDepth", untuned: 16, knightmate: 21, peaceful: 19, step: 5, minimum: 1},
	reductionBase:            {name: "reductionBase", untuned: 0, knightmate: 324, peaceful: 205, step: 350, minimum: -1024},
	reductionDivisor:         {name: "reductionDivisor", untuned: 240, knightmate: 223, peaceful: 218, step: 45, minimum: 100},
	reductionAtCutNode:       {name: "reductionAtCutNode", untuned: 1536, knightmate: 1366, peaceful: 1453, step: 450},
	reductionNotImproving:    {name: "reductionNotImproving", untuned: 512, knightmate: 361, peaceful: 624, step: 300},
	reductionHistoryDivisor:  {name: "reductionHistoryDivisor", untuned: 10, knightmate: 8, peaceful: 11, step: 3, minimum: 1},
	deeperSearchMargin:       {name: "deeperSearchMargin", untuned: 50, knightmate: 43, peaceful: 53, step: 15},
	historyBonusByDepth:      {name: "historyBonusByDepth", untuned: 300, knightmate: 346, peaceful: 353, step: 80},
	stepLimitBase:            {name: "stepLimitBase", untuned: 48, knightmate: 48, peaceful: 63, step: 20},
	stepLimitByDepth:         {name: "stepLimitByDepth", untuned: 16, knightmate: 16, peaceful: 21, step: 5, minimum: 1},
	stepReduction:            {name: "stepReduction", untuned: 0, knightmate: 0, peaceful: 1933, step: 450, minimum: -1024},
	stepBlockBonus:           {name: "stepBlockBonus", untuned: 0, knightmate: 0, peaceful: 7220, step: 3500},
	lineStepRelief:           {name: "lineStepRelief", untuned: 0, knightmate: 0, peaceful: 601, step: 450},
	lateStepMoveLimitBase:    {name: "lateStepMoveLimitBase", untuned: 48, knightmate: 48, peaceful: 25, step: 12},
	lateStepMoveLimitByDepth: {name: "lateStepMoveLimitByDepth", untuned: 16, knightmate: 16, peaceful: 8, step: 4},
	lateStepMoveReduction:    {name: "lateStepMoveReduction", untuned: 0, knightmate: 0, peaceful: 235, step: 450, minimum: -1024},
}

// String returns the parameter's name.
func (p Param) String() string { return paramTable[p].name }

// Step is a change to the parameter that is large enough to show in games.
func (p Param) Step() int { return paramTable[p].step }

// Minimum is the lowest value that makes sense.
func (p Param) Minimum() int { return paramTable[p].minimum }

// AppliesTo reports whether the parameter has any effect in a game.
func (p Param) AppliesTo(rules board.Rules) bool { return p < stepLimitBase || rules == board.Peaceful }

// TunedParams returns the parameters that play a game best. Orthodox chess has the
// untuned ones.
func TunedParams(rules board.Rules) *Params {
	var values Params
	for i, row := range paramTable {
		byRules := [...]int{board.Orthodox: row.untuned, board.Knightmate: row.knightmate, board.Peaceful: row.peaceful}
		values[i] = byRules[rules]
	}
	return &values
}

// String lists the values by name.
func (p *Params) String() string {
	fields := make([]string, len(p))
	for i, value := range p {
		fields[i] = fmt.Sprintf("%v=%d", Param(i), value)
	}
	return strings.Join(fields, " ")
}

// linear returns the value of base, plus x times that of slope.
func (p *Params) linear(base, slope Param, x int) int { return p[base] + p[slope]*x }

// reductionUnit is one turn. Reductions are added up in fractions of that.
const reductionUnit = 1024

// A reductionTable has the basic late move reduction, by depth and by the move's place in
// the order. It grows with the logarithms of both.
type reductionTable [64][64]int16

func (t *reductionTable) at(depth, moveCount int) int {
	return int(t[min(depth, 63)&63][min(moveCount, 63)&63]) // The masks remove the bounds checks.
}

func (t *reductionTable) fill(p *Params) {
	const baseTurns = 0.8
	var logs [len(t)]float64
	for i := 1; i < len(t); i++ {
		logs[i] = math.Log(float64(i))
	}
	divisor := float64(p[reductionDivisor]) / 100
	for depth := 1; depth < len(t); depth++ {
		for moveCount := 1; moveCount < len(t); moveCount++ {
			turns := baseTurns + logs[depth]*logs[moveCount]/divisor
			t[depth][moveCount] = int16(reductionUnit*turns) + int16(p[reductionBase])
		}
	}
}
