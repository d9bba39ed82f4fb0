package raider

import (
	"slices"

	"errant/rules"
	"errant/rules/board"
)

// pawns is what each piece is worth.
var pawns = map[rules.Role]int{rules.Pawn: 1, rules.Ghost: 3, rules.Bishop: 3, rules.Rook: 5, rules.Queen: 9}

// waitingMoves are White's quiet moves, in the order in which they are tried.
var waitingMoves = []string{"e2e3", "d2d3", "h2h3", "a2a3", "g2g3", "b2b3", "c2c3"}

// An Outcome is how a trial ended.
type Outcome struct {
	// WonQueen is set if the raider took the queen and keeps its own, or won the game.
	WonQueen bool
	// TradedQueens is set if it took the queen, but has lost its own or loses it to the reply.
	TradedQueens bool
	// Material is the raider's gain in pawns. A game that is won or lost counts as a queen.
	Material int
	// Game is the trial's game, as far as it was played.
	Game *rules.Game
}

// A trial is one game in which the raider follows a plan. It acts on its own view alone.
type trial struct {
	game      *rules.Game
	side      rules.Color
	steps     []string     // those still to be played
	ghost     rules.Square // where the raiding ghost is
	route     []rules.Square
	captured  bool // the raider has taken the queen or a rook
	askToMove func(*rules.Game) (rules.Action, error)
}

// runTrial plays until the raid has paid, or cannot go on. askToMove gives the defender's actions.
func runTrial(plan Plan, askToMove func(*rules.Game) (rules.Action, error)) (Outcome, error) {
	game, err := rules.NewGame(rules.Ghostrider.Start())
	if err != nil {
		return Outcome{}, err
	}
	t := trial{game: game, side: plan.Side, steps: plan.Steps, ghost: rules.NoSquare, route: plan.route(), askToMove: askToMove}
	if len(t.route) > 0 {
		t.ghost = t.route[0]
	}
	for !game.Outcome().Over() && !t.captured {
		goesOn, err := t.playAction()
		if err != nil {
			return Outcome{}, err
		}
		if !goesOn {
			break
		}
	}
	return t.outcome(), nil
}

// playAction plays one action of either side. It reports false if the raider gives up.
func (t *trial) playAction() (bool, error) {
	if t.game.ToAct() != t.side {
		action, err := t.askToMove(t.game)
		if err != nil {
			return false, err
		}
		return true, t.game.Apply(action)
	}
	view := t.game.View(rules.SeatOf(t.side))
	if view.Phase() == rules.BlockOffer {
		return true, t.game.Apply(rules.Action{Kind: rules.Allow})
	}
	move, ok := t.nextMove(view)
	if !ok {
		return false, nil
	}
	if move.From == t.ghost {
		t.ghost = move.To
		t.captured = pawns[view.At(move.To).Role] >= pawns[rules.Rook]
	}
	return true, t.game.Apply(rules.Action{Move: move})
}

// nextMove takes the queen if the ghost can, wherever she is, and otherwise uses up a step.
// The raider gives up when it is in check, when its ghost is gone, and when a step is illegal.
func (t *trial) nextMove(view *rules.View) (rules.Move, bool) {
	if len(t.steps) == 0 || view.Threat().GhostCheck || !view.Ghosts(t.side).Has(t.ghost) {
		return rules.Move{}, false
	}
	step := t.steps[0]
	t.steps = t.steps[1:]
	candidates := t.captures(view, rules.Queen)
	switch {
	case step == waitStep:
		candidates = append(candidates, t.waits()...)
	case step == decoyStep:
		candidates = append(candidates, t.decoys(view)...)
	case len(t.steps) == 0: // The last step is played only if there is something to take.
		candidates = append(candidates, t.captures(view, rules.Rook)...)
	default:
		move, _ := parseMove(step)
		candidates = append(candidates, move)
	}
	for _, move := range candidates {
		if view.Check(rules.Action{Move: move}) == nil {
			return move, true
		}
	}
	return rules.Move{}, false
}

// captures lists the raiding ghost's captures of one kind of piece.
func (t *trial) captures(view *rules.View, role rules.Role) (moves []rules.Move) {
	for to := range board.KnightAttacks(t.ghost).All() {
		if view.At(to) == (rules.Piece{Color: t.side.Other(), Role: role}) {
			moves = append(moves, rules.Move{From: t.ghost, To: to})
		}
	}
	return moves
}

// waits lists the waiting moves that stay off the route.
func (t *trial) waits() (moves []rules.Move) {
	for _, text := range waitingMoves {
		white, _ := parseMove(text)
		if move := forSide(t.side, white); !slices.Contains(t.route, move.To) {
			moves = append(moves, move)
		}
	}
	return moves
}

// decoys lists the other ghost's moves to empty squares of the third and first ranks, off the route.
func (t *trial) decoys(view *rules.View) (moves []rules.Move) {
	safe := board.RelativeRank(t.side, 0) | board.RelativeRank(t.side, 2)
	for from := range view.Ghosts(t.side).Without(t.ghost).All() {
		for to := range (board.KnightAttacks(from) & safe).All() {
			if view.At(to).Role == rules.NoRole && !slices.Contains(t.route, to) {
				moves = append(moves, rules.Move{From: from, To: to})
			}
		}
	}
	return moves
}

// outcome counts the material in the true position. The defender is not asked to answer the
// raid's capture: its square is announced, so the ghost counts as lost if it can be taken there,
// and so does the raider's queen.
func (t *trial) outcome() Outcome {
	result := Outcome{Game: t.game}
	if winner, won := t.game.Outcome().Winner(); won {
		result.WonQueen = winner == t.side
		result.Material = pawns[rules.Queen]
		if winner != t.side {
			result.Material = -pawns[rules.Queen]
		}
		return result
	}
	truth := t.game.Truth()
	result.Material = material(truth, t.side) - material(truth, t.side.Other())
	if !t.captured {
		return result
	}
	view := t.game.View(rules.SeatOf(t.side.Other()))
	if slices.ContainsFunc(view.Choices(), func(a rules.Action) bool { return a.Move.To == t.ghost }) {
		result.Material -= pawns[rules.Ghost]
	}
	queenLoss := t.queenLoss(view)
	result.Material -= queenLoss
	if !hasQueen(truth, t.side.Other()) {
		result.WonQueen = hasQueen(truth, t.side) && queenLoss == 0
		result.TradedQueens = !result.WonQueen
	}
	return result
}

// queenLoss is what the raider loses if the defender, whose view this is, takes its queen now.
// The capturing piece counts as lost in turn.
func (t *trial) queenLoss(view *rules.View) (loss int) {
	for _, a := range view.Choices() {
		if view.At(a.Move.To) == (rules.Piece{Color: t.side, Role: rules.Queen}) {
			loss = max(loss, pawns[rules.Queen]-pawns[view.At(a.Move.From).Role])
		}
	}
	return loss
}

func hasQueen(truth rules.Truth, side rules.Color) bool {
	return slices.Contains(truth.Setup.Board[:], rules.Piece{Color: side, Role: rules.Queen})
}

func material(truth rules.Truth, side rules.Color) int {
	sum := pawns[rules.Ghost] * truth.Ghosts[side].Count()
	for _, piece := range truth.Setup.Board {
		if piece.Color == side {
			sum += pawns[piece.Role]
		}
	}
	return sum
}
