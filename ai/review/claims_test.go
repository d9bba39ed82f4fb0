package review

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"errant/ai/convert"
	"errant/ai/engine"
	"errant/ai/explain"
	"errant/ai/ghostai"
	"errant/ai/search"
	"errant/ai/solver"
	"errant/rules"
	"errant/rules/board"
)

var (
	marked  = flag.Int("marked", 10, "replay the claims on this many marked turns in each game")
	nodes   = flag.Int("nodes", 2000, "the size of their searches; the usual one is 80000")
	least   = flag.Float64("concrete", 0, "fail unless this share of the blunders has a concrete reason; the aim is 0.85")
	confirm = flag.Int("confirm", 0, "fail unless a search of so many times the size confirms enough of the marks and claims")
	seed    = flag.Uint64("seed", 1, "the seed of the games whose claims are replayed")
)

// TestEveryClaimIsTrue reviews games between the computer's levels 2 to 6.
func TestEveryClaimIsTrue(t *testing.T) {
	for _, variant := range rules.Games() {
		t.Run(variant.String(), func(t *testing.T) {
			t.Parallel()
			var all tallies
			for n := uint64(0); all.marked < *marked; n++ {
				game := selfPlay(t, variant, rand.New(rand.NewPCG(*seed, n)))
				judges := [2]Judge{{Nodes: *nodes}, {Nodes: *nodes}}
				for _, i := range Turns(game) {
					if entry := game.Entry(i); all.marked < *marked {
						all.check(t, &judges[entry.By], game.ViewAt(i, rules.SeatOf(entry.By)), entry.Action)
					}
				}
			}
			all.concrete.want(t, *least, "?? turns have a concrete reason")
			if *confirm > 0 {
				all.mistakes.want(t, 0.95, "? and ?? turns are still marked")
				all.sameGrade.want(t, 0, "? and ?? turns are still ? or ??")
				all.inaccuracies.want(t, 0.80, "?! turns are still marked")
				all.material.want(t, 0.97, "claims of material are confirmed")
			}
		})
	}
}

// A tally counts the cases that pass some check.
type tally struct{ passed, all int }

func (c *tally) add(passes bool) {
	c.all++
	if passes {
		c.passed++
	}
}

func (c *tally) want(t *testing.T, share float64, what string) {
	t.Helper()
	t.Logf("%d of %d %s", c.passed, c.all, what)
	if float64(c.passed) < share*float64(c.all) {
		t.Errorf("fewer than %.0f%% of the %s", 100*share, what)
	}
}

type tallies struct {
	marked                                                int
	concrete, mistakes, sameGrade, inaccuracies, material tally
}

// check judges a turn, replays any claim about it, and counts it.
func (all *tallies) check(t *testing.T, judge *Judge, view *rules.View, played rules.Action) {
	t.Helper()
	c := judge.compareUntilSure(t.Context(), view, played)
	if v := c.verdict(); !v.IsMarked() {
		return
	}
	v, claim := judge.explainMark(t.Context(), c)
	all.marked++
	if v.Grade() == Blunder {
		all.concrete.add(claim.Kind != explain.Positional)
	}
	about := describe(&v)
	if err := errors.Join(replay(t, &v, claim), checkGhosts(&v, claim, c.weights)); err != nil {
		t.Errorf("%v: %s\n%+v", err, about, claim)
	}
	if *confirm == 0 {
		t.Log(about)
		return
	}

	var second Judge // It shares no table and no weights with the first.
	larger := second.compare(t.Context(), view, played, *confirm**nodes).verdict()
	about += fmt.Sprintf(" | larger search: %.3f [%s]", larger.Loss(), larger.Sign())
	if v.IsMistake() {
		all.mistakes.add(larger.IsMarked())
		all.sameGrade.add(larger.IsMistake())
	} else {
		all.inaccuracies.add(larger.IsMarked())
	}
	if claim.Kind == explain.Material || claim.Kind == explain.Promotion {
		err := second.confirmMaterial(t.Context(), &v, claim)
		all.material.add(err == nil)
		about += fmt.Sprint(" | material: ", err)
	}
	t.Log(about)
}

// confirmMaterial searches the end of the line that is shown, with -confirm times the nodes that
// the judge spent there. Unless it mates, the winner must keep half of the gain in that search's
// line, and stand better than after the other of the two turns, by a third of the gain or one pawn.
func (j *Judge) confirmMaterial(ctx context.Context, v *Verdict, c explain.Claim) error {
	const keptTurns = 8
	winner, other := v.By().Other(), v.Best
	if c.Missed {
		winner, other = v.By(), v.Played
	}
	r, _ := play(v.Before, v.Placement, c.Line) // replay has reported any error.
	if r.games[len(r.games)-1].Outcome().Result == rules.WinFor(winner) {
		return nil
	}
	size := *confirm * *nodes / 2
	end, _ := convert.TruePosition(r.games[len(r.games)-1])
	found := j.bestPlay(ctx, end, winner, size)
	if found.Score.MateIn() > 0 {
		return nil
	}
	start, _ := convert.TruePosition(r.games[r.base(v)])
	shown := solver.Balance(&end, winner) - solver.Balance(&start, winner)
	for _, turn := range firstN(found.Turns, keptTurns) {
		end, _ = convert.After(end, turn)
	}
	kept := solver.SettledBalance(solver.NewBudget(ctx, 0), &end, winner) - solver.Balance(&start, winner)

	// If the other turn is refused in this placement, the player moves again.
	instead, _ := convert.TruePosition(r.games[0])
	if alternative, err := play(v.Before, v.Placement, []rules.Action{other}); err == nil {
		if position, ok := convert.TruePosition(alternative.games[1]); ok {
			instead = position
		}
	}
	lead := int(found.Score - j.bestPlay(ctx, instead, winner, size).Score)
	return errors.Join(want(2*kept >= shown, "the gain is kept"), want(lead >= min(100*shown/3, 100), "the gain is not paid for"))
}

func selfPlay(t *testing.T, variant rules.Variant, random *rand.Rand) *rules.Game {
	t.Helper()
	const mostActions, weakest, levels, playNodes = 120, 2, 5, 3000
	settings := engine.Settings{Level: weakest + random.IntN(levels), Seed: random.Uint64(), Nodes: playNodes}
	game, err := rules.NewGame(variant.Start())
	var decide [2]func(*rules.View) (engine.Decision, error)
	for side := range decide {
		open, hidden := engine.NewPlayer(settings), ghostai.NewPlayer(settings)
		decide[side] = func(v *rules.View) (engine.Decision, error) {
			if variant.Hidden() {
				return hidden.Decide(t.Context(), v, search.Clock{})
			}
			return open.Decide(t.Context(), v, search.Clock{})
		}
		settings.Seed++
	}
	for err == nil && !game.Outcome().Over() && game.Len() < mostActions {
		var decision engine.Decision
		decision, err = decide[game.ToAct()](game.View(rules.SeatOf(game.ToAct())))
		if err == nil {
			err = game.Apply(decision.Action)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func describe(v *Verdict) string {
	return fmt.Sprintf("%s | %s | %.2f>%.2f | %s | %v | better %v | %s | %s", v.Before.Variant(), v.Label(rules.EngineLetters), v.BestChances, v.Chances,
		v.Reason, v.RefutationNotation(rules.EngineLetters), v.BestLineNotation(rules.EngineLetters), v.Before.FEN(), v.Placement)
}

// A replayed line is the true board before each turn and after the last.
type replayed struct {
	turns  []rules.Action
	games  []*rules.Game
	boards [][64]rules.Piece
}

// play takes a line to the referee, with nothing of the explainer's.
func play(view *rules.View, placement rules.Squares, line []rules.Action) (replayed, error) {
	r := replayed{turns: line}
	game, err := rules.NewGame(view.Setup())
	if view.Variant().Hidden() {
		game, err = view.Suppose(placement)
	}
	for i := 0; err == nil; i++ {
		truth := game.Truth()
		for side, ghosts := range truth.Ghosts {
			for square := range ghosts.All() {
				truth.Setup.Board[square] = rules.Piece{Color: rules.Color(side), Role: rules.Ghost}
			}
		}
		r.games, r.boards = append(r.games, game.Prefix(game.Len())), append(r.boards, truth.Setup.Board)
		if i == len(line) {
			break
		}
		mover := game.ToAct()
		err = game.Apply(line[i])
		if err == nil && game.Pending() {
			err = game.Apply(rules.Action{Kind: rules.Allow})
		}
		if err == nil && game.ToAct() == mover && !game.Outcome().Over() {
			err = errors.New("an attempt is refused")
		}
	}
	return r, err
}

func want(holds bool, claim string) error {
	if holds {
		return nil
	}
	return errors.New("it is not so that " + claim)
}

// replay says what is false in a claim, or in the verdict that carries it.
func replay(t *testing.T, v *Verdict, c explain.Claim) error {
	t.Helper()
	shown, winner, first := append([]rules.Action{v.Played}, v.Refutation...), v.By().Other(), 1
	if c.Missed {
		shown, winner, first = v.BestLine, v.By(), 0
	}
	if c.Kind == explain.Positional {
		return want(len(v.Refutation)+len(v.BestLine) == 0 && (v.Reason == "" || v.Before.Peaceful()), "nothing is claimed or shown")
	}
	r, err := play(v.Before, v.Placement, shown)
	if err != nil {
		return err
	}
	end := r.games[len(shown)]
	mates := end.Outcome() == rules.Outcome{Result: rules.WinFor(winner), Reason: rules.Checkmate}
	switch c.Kind {
	case explain.Loss:
		err = want(len(shown) == 1 && end.Outcome().Result == rules.WinFor(winner), "the turn loses")
	case explain.Mate:
		within := func(turns int) bool {
			return turns > 0 && solver.NewTask(r.games[first], solver.Mate, turns).Forced(solver.NewBudget(t.Context(), 0))
		}
		err = want(mates && within(c.Turns) && !within(c.Turns-1), "the mate is forced, in just so many turns")
	case explain.MatingAttack:
		err = want(mates, "the line mates")
	case explain.Attack:
		checks := 0
		for _, game := range r.games[1:] {
			if position, _ := convert.TruePosition(game); position.InCheck() && position.Turn() != winner {
				checks++
			}
		}
		err = want(checks >= 3, "there is a series of checks")
	case explain.Draw:
		err = want(end.Outcome() == rules.Outcome{Result: rules.Draw, Reason: c.Ending}, "the line draws")
	case explain.Repetition:
		occurrences := 0
		for _, earlier := range v.Before.Positions() {
			if earlier.RepetitionHash() == new(end.View(rules.Public).Position()).RepetitionHash() {
				occurrences++
			}
		}
		repeatsItself := slices.Contains(r.boards[1:len(shown)], r.boards[len(shown)])
		err = want(repeatsItself || occurrences >= 2, "the line repeats itself, or a position occurs for the third time")
	case explain.Promotion:
		last := r.follow(c.Capturer.Square, first, len(shown))
		err = want(r.boards[first][c.Capturer.Square] == rules.Piece{Color: winner, Role: rules.Pawn} &&
			r.boards[len(shown)][last].Color == winner && r.boards[len(shown)][last].Role != rules.Pawn, "the pawn promotes, and lives")
	case explain.Material:
		err = errors.Join(r.checkCapture(v, c, winner, first), r.checkMotif(c, first), r.checkFirstTurn(c, first), r.checkRecapture(c, winner))
	}
	if (c.Kind == explain.Material || c.Kind == explain.Promotion) && !c.Recapture.Mated {
		before, _ := convert.TruePosition(r.games[r.base(v)])
		after, _ := convert.TruePosition(end)
		gain := solver.SettledBalance(solver.NewBudget(t.Context(), 0), &after, winner) - solver.Balance(&before, winner)
		err = errors.Join(err, want(gain > 0, "the gain outlasts the captures that are left"))
	}
	return errors.Join(err, want(shown[0] == v.Played || shown[0] == v.Best, "the line begins with the turn"), r.checkCause(v, c))
}

// base is 1 if the played turn and the better one take the same piece, and the line does not
// take back. Gains are then counted from after that capture.
func (r replayed) base(v *Verdict) int {
	square := v.Played.Move.To
	takes := r.boards[0][square].Role != rules.NoRole && v.Best.Move.To == square
	if takes && len(r.turns) > 1 && r.turns[1].Move.To != square {
		return 1
	}
	return 0
}

// follow returns where a piece has gone from before one turn to before another.
func (r replayed) follow(square rules.Square, from, to int) rules.Square {
	side := r.boards[from][square].Color
	for i, turn := range r.turns[from:to] {
		move, before, after := turn.Move, &r.boards[from+i], &r.boards[from+i+1]
		switch {
		case before[move.From].Color != side:
		case move.From == square:
			square = move.To
		case turn.HasStep() && turn.Step.From == square:
			square = turn.Step.To
		case after[square].Role == rules.NoRole: // a rook that has castled
			square = (move.From + move.To) / 2
		}
	}
	return square
}

func (r replayed) checkCapture(v *Verdict, c explain.Claim, winner rules.Color, first int) error {
	at, end := first+2*(c.Turns-1), cmp.Or(c.Recapture.Index, len(r.turns))
	victim, taker := r.follow(c.Victim.Square, first, at), r.follow(c.Capturer.Square, first, at)
	worth := func(role rules.Role) int { return solver.PieceValue(role.Orthodox()) }
	gainFrom := func(turn int) (pawns int) {
		for square := range rules.NoSquare {
			for sign, piece := range map[int]rules.Piece{-1: r.boards[turn][square], 1: r.boards[end][square]} {
				if piece.Color != winner {
					sign = -sign
				}
				pawns += sign * worth(piece.Role)
			}
		}
		return pawns
	}
	claimed := worth(c.Victim.Role)
	for _, role := range c.AlsoWon {
		claimed += worth(role)
	}
	for _, role := range c.Given {
		claimed -= worth(role)
	}
	promotes := slices.ContainsFunc(r.turns, func(a rules.Action) bool { return a.Move.Promotion != rules.NoRole })
	return errors.Join(
		want(r.boards[first][c.Victim.Square] == rules.Piece{Color: winner.Other(), Role: c.Victim.Role}, "the victim stands there"),
		want(r.boards[first][c.Capturer.Square] == rules.Piece{Color: winner, Role: c.Capturer.Role}, "the taker stands there"),
		want(r.turns[at].Move.From == taker && r.boards[at][victim].Color != winner && r.boards[at+1][victim] != r.boards[at][victim], "the one takes the other"),
		want(promotes || claimed == gainFrom(0) || claimed == gainFrom(r.base(v)), "just so much changes hands"))
}

// attacks reports whether the piece on one square attacks another after some turns. A peaceful
// knight of its own side is not in the way, since that may step first.
func (r replayed) attacks(turns int, from, to rules.Square) bool {
	p, _ := convert.TruePosition(r.games[turns])
	blockers := p.Occupied()
	if p.Rules() == board.Peaceful {
		blockers &^= p.Pieces(p.At(from).Color(), board.Knight)
	}
	return p.Attackers(to, blockers).Has(from)
}

func (r replayed) checkFirstTurn(c explain.Claim, first int) error {
	f, move := c.First, r.turns[first].Move
	after, _ := convert.TruePosition(r.games[first+1])
	isReal := func(t explain.Threat) bool {
		return t == explain.Threat{} || r.attacks(first+1, t.Attacker.Square, t.Victim.Square) && r.boards[first+1][t.Victim.Square].Role == t.Victim.Role
	}
	return errors.Join(
		want(f.To == move.To && f.Piece.Role == r.boards[first][move.From].Role && f.Checks == after.InCheck(), "that is the first turn"),
		want(f.Takes.Role == rules.NoRole || f.Takes.Role == r.boards[first][f.Takes.Square].Role, "it takes that piece"),
		want(isReal(f.Threat) && isReal(f.OtherThreat), "those pieces are attacked"))
}

func (r replayed) checkRecapture(c explain.Claim, winner rules.Color) error {
	back, last := c.Recapture, len(r.turns)
	square := r.turns[last-1].Move.To
	end := r.games[last]
	canTakeBack := end.ToAct() != winner && !end.Outcome().Over() && !end.Variant().Hidden() &&
		slices.ContainsFunc(end.View(rules.SeatOf(end.ToAct())).Actions(), func(a rules.Action) bool { return a.HasMove() && a.Move.To == square })
	switch {
	case back.Pinned:
		return want(r.attacks(last, back.Guard.Square, square) && !canTakeBack, "the guard may not take back")
	case back.Index == 0:
		return want(!canTakeBack, "the line is shown as far as its point")
	}
	return errors.Join(
		want(r.turns[back.Index].Move == rules.Move{From: back.Guard.Square, To: r.turns[back.Index-1].Move.To, Promotion: r.turns[back.Index].Move.Promotion}, "the guard takes back"),
		want(!back.Mated || end.Outcome().Result == rules.WinFor(winner), "mate follows"),
		want(back.Victim.Role == rules.NoRole || r.turns[back.Index+1].Move.From == back.Capturer.Square, "that piece answers"))
}

func (r replayed) checkCause(v *Verdict, c explain.Claim) error {
	cause := c.Cause
	moved := v.Played.Move
	if cause.Piece.Square != moved.To {
		moved = v.Played.Step
	}
	movedThere := moved.To == cause.Piece.Square && r.boards[1][moved.To].Role == cause.Piece.Role
	line := board.Between(cause.Other.Square, cause.Target.Square)
	switch cause.Kind {
	case explain.NoCause:
		return nil
	case explain.WrongCapturer:
		return want(v.Played.Move.To == c.Victim.Square && v.Played.Move.From != c.Capturer.Square, "another piece took it")
	case explain.Overlooks:
		start, _ := convert.TruePosition(r.games[0])
		start.Pass()
		_, legal := convert.After(start, r.turns[1])
		return want(legal, "the answer could be played before the turn")
	case explain.Unblocks:
		return want(movedThere && line.Has(moved.From), "the piece left that line")
	case explain.Unguards:
		return want(movedThere && r.attacks(0, moved.From, cause.Target.Square), "the piece was a guard")
	case explain.Obstructs:
		return want(movedThere && line.Has(moved.To) && r.attacks(0, cause.Other.Square, cause.Target.Square), "the piece went between")
	case explain.StepWouldBlock, explain.StepWouldOccupy, explain.StepWouldHelp:
		return want(v.Best.Step.To == cause.Piece.Square && v.Best.Move == v.Played.Move, "the better turn differs by that step")
	default:
		return want(movedThere, "the piece went there")
	}
}

func (r replayed) checkMotif(c explain.Claim, first int) error {
	victim, helper, opening := c.Victim.Square, c.Helper.Square, r.turns[first]
	onLine := board.Between(c.Capturer.Square, victim).Has(helper)
	start, _ := convert.TruePosition(r.games[0])
	next, _ := convert.TruePosition(r.games[first+1])
	partner, arrives := c.Partner.Square, opening.Move.To == helper && r.boards[first+1][helper].Role == c.Helper.Role
	linedUp := func(front, back rules.Square) bool {
		return r.boards[first+1][partner] == rules.Piece{Color: next.Turn(), Role: c.Partner.Role} &&
			board.Between(helper, back).Has(front) && next.Attackers(back, next.Occupied().Without(front)).Has(helper)
	}
	switch c.Motif {
	case explain.Hanging:
		return want(c.Turns == 1, "it is taken at once")
	case explain.Uncovered:
		return want(onLine && opening.Step.From == helper, "the knight steps out of the way")
	case explain.Exchange:
		elsewhere := func(a rules.Action) bool { return a.Move.To != helper }
		return want(!slices.ContainsFunc(r.turns[first:first+2*c.Turns-1], elsewhere), "the captures are on one square")
	case explain.Fork:
		attacked := 0
		for square := range next.Side(next.Turn()).All() {
			attacked += (next.Attackers(square, next.Occupied()) & helper.Set()).Count()
		}
		return want(arrives && next.Attackers(victim, next.Occupied()).Has(helper) && attacked > 1, "two are attacked")
	case explain.Pin:
		return want(arrives && linedUp(victim, partner), "it is pinned")
	case explain.Skewer:
		return want(arrives && linedUp(partner, victim), "it is skewered")
	case explain.Checks:
		for turn := range c.Turns - 1 {
			if position, _ := convert.TruePosition(r.games[first+1+2*turn]); !position.InCheck() {
				return want(false, "every turn checks")
			}
		}
		return want(c.Turns > 2, "there are several checks")
	case explain.MateThreat:
		at := first + 2*c.Turns - 3
		setup := r.games[at].Truth().Setup
		setup.Board, setup.Turn, setup.EnPassant = r.boards[at], setup.Turn.Other(), rules.NoSquare
		passed, err := rules.NewGame(setup)
		return want(err == nil && solver.NewTask(passed, solver.Mate, 2).Forced(solver.NewBudget(context.Background(), 0)), "mate is threatened")
	case explain.Trapped:
		loser, view := next.Turn(), r.games[first+1].View(rules.SeatOf(next.Turn()))
		escapes := func(a rules.Action) bool {
			after, legal := convert.After(next, a)
			return legal && a.HasMove() && a.Move.From == victim && (after.Attackers(a.Move.To, after.Occupied())&after.Side(loser.Other()) == 0 ||
				solver.SettledBalance(solver.NewBudget(context.Background(), 0), &after, loser) >= solver.Balance(&start, loser))
		}
		return want(next.Attackers(victim, next.Occupied())&next.Side(loser.Other()) != 0 && !slices.ContainsFunc(view.Actions(), escapes), "it has no safe move")
	case explain.ForcedStep:
		other := func(a rules.Action) bool { return a.Step.From != helper }
		return want(board.Between(r.turns[first+2].Move.From, victim).Has(helper) &&
			!slices.ContainsFunc(r.games[first+1].View(rules.Public).Choices(), other), "no other knight can step")
	case explain.DiscoveredAttack:
		return want(onLine && opening.Move.From == helper, "a line is opened")
	default:
		return want(c.Length > 1, "it takes more than a turn")
	}
}

func checkGhosts(v *Verdict, c explain.Claim, weights map[rules.Squares]float64) error {
	const rounding = 0.02
	tracker, g := v.Before.Tracker(), c.Ghosts
	if tracker == nil || c.Kind == explain.Positional {
		return want(g == explain.GhostEvidence{}, "nothing is said of ghosts")
	}
	needed := 0.0
	for placement, weight := range weights {
		if placement&g.Needed != 0 {
			needed += weight
		}
	}
	return errors.Join(
		want(slices.Contains(tracker.Placements(), v.Placement), "the placement is possible"),
		want(g.Needed&^tracker.Squares() == 0, "a ghost can be on each of those squares"),
		want(g.Probability > weights[v.Placement]-rounding && (g.Needed == 0 || g.Probability < needed+rounding), "it is so likely"))
}
