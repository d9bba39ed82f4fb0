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
	improvingLead          // an evaluation this far over beta makes a node improving for its moves
	reverseFutilityByDepth
	reverseFutilityImproving // taken off that margin at an improving node
	razorBase
	razorByDepth
	nullMoveReduction
	nullMoveLead    // each such lead over beta reduces by one more turn
	allNodeIIRDepth // the least depth for an internal iterative reduction at an all-node
	singularDepth   // the least depth for a singular extension
	singularByDepth // in 16ths
	doubleExtensionMargin
	tripleExtensionMargin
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
	reductionAtAllNode
	reductionNotImproving
	reductionAfterBestMove // once some move has raised alpha
	reductionHistoryDivisor
	pvRelief    // less reduction at a node that is or was on the principal variation
	checkRelief // less reduction for a check
	deeperSearchMargin
	killerBonus // in move ordering
	historyBonusByDepth
	historyPenaltyByDepth
	evalGainBonus  // history for a quiet move, by how much it raised the evaluation
	correctionRate // how fast the correction history learns, in 8ths
	correctionDivisor
	moveCorrectionWeight // of the correction by the last two moves, in 16ths

	// The rest are for Peaceful Knights. A late step is any but a node's first knight step.
	stepLimitBase
	stepLimitByDepth
	stepReduction
	lineStepRelief // less reduction for a step that opens one's own capture line or blocks the enemy's
	stepBlockBonus // in move ordering, for a step that blocks the enemy's
	lateStepFutilityByDepth
	lateStepMoveLimitBase
	lateStepMoveLimitByDepth
	lateStepMoveReduction
	paramCount
)

// Params holds a value for each parameter.
type Params [paramCount]int

// never is a margin or a depth that no search reaches. It turns a technique off.
const never = 1 << 20

// paramTable has three values for each parameter. The untuned one serves the rated
// opponents. The tuned one serves Knightmate and orthodox chess at full strength, and
// Peaceful Knights has its own. The tuner tries changes of one step, and never goes below
// the minimum.
var paramTable = [paramCount]struct {
	name                     string
	untuned, tuned, peaceful int
	step, minimum            int
}{
	aspirationWindow:         {name: "aspirationWindow", untuned: 16, tuned: 15, peaceful: 12, step: 5, minimum: 4},
	improvingLead:            {name: "improvingLead", untuned: never, tuned: 0, peaceful: 0, step: 20},
	reverseFutilityByDepth:   {name: "reverseFutilityByDepth", untuned: 85, tuned: 62, peaceful: 50, step: 25},
	reverseFutilityImproving: {name: "reverseFutilityImproving", untuned: 60, tuned: 48, peaceful: 40, step: 25},
	razorBase:                {name: "razorBase", untuned: 150, tuned: 138, peaceful: 120, step: 60},
	razorByDepth:             {name: "razorByDepth", untuned: 200, tuned: 224, peaceful: 180, step: 60},
	nullMoveReduction:        {name: "nullMoveReduction", untuned: 4096, tuned: 3900, peaceful: 3500, step: 700, minimum: 2048},
	nullMoveLead:             {name: "nullMoveLead", untuned: 200, tuned: 224, peaceful: 225, step: 60, minimum: 1},
	allNodeIIRDepth:          {name: "allNodeIIRDepth", untuned: never, tuned: 4, peaceful: 4, step: 1, minimum: 2},
	singularDepth:            {name: "singularDepth", untuned: 6, tuned: 5, peaceful: 9, step: 1, minimum: 3},
	singularByDepth:          {name: "singularByDepth", untuned: 24, tuned: 32, peaceful: 32, step: 8},
	doubleExtensionMargin:    {name: "doubleExtensionMargin", untuned: 25, tuned: 20, peaceful: 24, step: 8, minimum: 10},
	tripleExtensionMargin:    {name: "tripleExtensionMargin", untuned: never, tuned: 80, peaceful: 80, step: 20, minimum: 40},
	futilityBase:             {name: "futilityBase", untuned: 100, tuned: 83, peaceful: 113, step: 35},
	futilityByDepth:          {name: "futilityByDepth", untuned: 100, tuned: 93, peaceful: 92, step: 30},
	historyPruningByDepth:    {name: "historyPruningByDepth", untuned: 4000, tuned: 7500, peaceful: 7500, step: 1300},
	noisySEEByDepth:          {name: "noisySEEByDepth", untuned: 100, tuned: 120, peaceful: 120, step: 30},
	quietSEEByDepth:          {name: "quietSEEByDepth", untuned: 25, tuned: 30, peaceful: 30, step: 8},
	deltaMargin:              {name: "deltaMargin", untuned: 150, tuned: 80, peaceful: 90, step: 50},
	moveLimitBase:            {name: "moveLimitBase", untuned: 48, tuned: 85, peaceful: 100, step: 20},
	moveLimitByDepth:         {name: "moveLimitByDepth", untuned: 16, tuned: 23, peaceful: 27, step: 5, minimum: 1},
	reductionBase:            {name: "reductionBase", untuned: 0, tuned: 450, peaceful: 450, step: 350, minimum: -1024},
	reductionDivisor:         {name: "reductionDivisor", untuned: 240, tuned: 245, peaceful: 235, step: 45, minimum: 100},
	reductionAtCutNode:       {name: "reductionAtCutNode", untuned: 1536, tuned: 1150, peaceful: 1453, step: 450},
	reductionAtAllNode:       {name: "reductionAtAllNode", untuned: 0, tuned: 0, peaceful: 500, step: 300, minimum: -1024},
	reductionNotImproving:    {name: "reductionNotImproving", untuned: 512, tuned: 550, peaceful: 624, step: 300},
	reductionAfterBestMove:   {name: "reductionAfterBestMove", untuned: 0, tuned: 600, peaceful: 0, step: 300, minimum: -1024},
	reductionHistoryDivisor:  {name: "reductionHistoryDivisor", untuned: 10, tuned: 13, peaceful: 11, step: 3, minimum: 1},
	pvRelief:                 {name: "pvRelief", untuned: 1024, tuned: 700, peaceful: 1024, step: 300},
	checkRelief:              {name: "checkRelief", untuned: 1024, tuned: 1300, peaceful: 1300, step: 300},
	deeperSearchMargin:       {name: "deeperSearchMargin", untuned: 50, tuned: 43, peaceful: 53, step: 15},
	killerBonus:              {name: "killerBonus", untuned: 30000, tuned: 14000, peaceful: 14000, step: 4000},
	historyBonusByDepth:      {name: "historyBonusByDepth", untuned: 300, tuned: 450, peaceful: 540, step: 80},
	historyPenaltyByDepth:    {name: "historyPenaltyByDepth", untuned: 300, tuned: 600, peaceful: 780, step: 120},
	evalGainBonus:            {name: "evalGainBonus", untuned: 0, tuned: 9, peaceful: 0, step: 3},
	correctionRate:           {name: "correctionRate", untuned: 16, tuned: 26, peaceful: 0, step: 6},
	correctionDivisor:        {name: "correctionDivisor", untuned: 200, tuned: 280, peaceful: 200, step: 60, minimum: 50},
	moveCorrectionWeight:     {name: "moveCorrectionWeight", untuned: 0, tuned: 16, peaceful: 0, step: 6},
	stepLimitBase:            {name: "stepLimitBase", untuned: 48, tuned: 48, peaceful: 75, step: 20},
	stepLimitByDepth:         {name: "stepLimitByDepth", untuned: 16, tuned: 16, peaceful: 23, step: 5, minimum: 1},
	stepReduction:            {name: "stepReduction", untuned: 0, tuned: 0, peaceful: 2600, step: 450, minimum: -1024},
	lineStepRelief:           {name: "lineStepRelief", untuned: 0, tuned: 0, peaceful: 601, step: 450},
	stepBlockBonus:           {name: "stepBlockBonus", untuned: 0, tuned: 0, peaceful: 10000, step: 3500},
	lateStepFutilityByDepth:  {name: "lateStepFutilityByDepth", untuned: never, tuned: never, peaceful: 50, step: 20},
	lateStepMoveLimitBase:    {name: "lateStepMoveLimitBase", untuned: 48, tuned: 48, peaceful: 40, step: 12},
	lateStepMoveLimitByDepth: {name: "lateStepMoveLimitByDepth", untuned: 16, tuned: 16, peaceful: 12, step: 4},
	lateStepMoveReduction:    {name: "lateStepMoveReduction", untuned: 0, tuned: 0, peaceful: 500, step: 450, minimum: -1024},
}

// String returns the parameter's name.
func (p Param) String() string { return paramTable[p].name }

// Step is a change to the parameter that is large enough to show in games.
func (p Param) Step() int { return paramTable[p].step }

// Minimum is the lowest value that makes sense.
func (p Param) Minimum() int { return paramTable[p].minimum }

// AppliesTo reports whether the parameter has any effect in a game.
func (p Param) AppliesTo(rules board.Rules) bool { return p < stepLimitBase || rules == board.Peaceful }

// TunedParams returns the parameters that play a game best.
func TunedParams(rules board.Rules) *Params {
	var values Params
	for i, row := range paramTable {
		values[i] = row.tuned
		if rules == board.Peaceful {
			values[i] = row.peaceful
		}
	}
	return &values
}

func untunedParams() *Params {
	var values Params
	for i, row := range paramTable {
		values[i] = row.untuned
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
