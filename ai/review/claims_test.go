package review

import (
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
	marked = flag.Int("marked", 15, "replay the claims on this many marked turns in each game")
	nodes  = flag.Int("nodes", 4000, "the size of their searches, or 0 for the usual one")
	least  = flag.Float64("concrete", 0, "fail unless this share of the blunders has a concrete reason; the aim is 0.85")
	spot   = flag.Int("spot", 1, "of the turns that a small search finds sound, judge one in so many, and count it as so many")
	seed   = flag.Uint64("seed", 1, "the seed of the games whose claims are replayed")
)

// TestEveryClaimIsTrue reviews games between the computer's levels 2 to 6.
func TestEveryClaimIsTrue(t *testing.T) {
	for _, variant := range rules.Games() {
		t.Run(variant.String(), func(t *testing.T) {
			t.Parallel()
			var suspected, spotted gradeCounts
			for n := uint64(0); suspected.marked()+spotted.marked() < *marked; n++ {
				random := rand.New(rand.NewPCG(*seed, n))
				game := selfPlay(t, variant, random)
				judges := [2]Judge{{Nodes: *nodes}, {Nodes: *nodes}}
				var scouts [2]Judge
				for _, i := range Turns(game) {
					entry := game.Entry(i)
					switch view := game.ViewAt(i, rules.SeatOf(entry.By)); {
					case *spot == 1 || scouts[entry.By].suspects(t, view, entry.Action):
						suspected.check(t, &judges[entry.By], view, entry.Action)
					case random.IntN(*spot) == 0:
						spotted.check(t, &judges[entry.By], view, entry.Action)
					}
				}
			}
			blunders := suspected.turns[Blunder] + *spot*spotted.turns[Blunder]
			share := float64(suspected.concrete[Blunder]+*spot*spotted.concrete[Blunder]) / float64(max(blunders, 1))
			t.Logf("with a concrete reason: %.0f%% of the blunders\njudged: %v\nspot checks: %v", 100*share, &suspected, &spotted)
			if share < *least {
				t.Errorf("only %.0f%% of the blunders have a concrete reason", 100*share)
			}
		})
	}
}

// suspects reports whether a small search finds any fault with a turn.
func (j *Judge) suspects(t *testing.T, view *rules.View, played rules.Action) bool {
	const scoutNodes, leastLoss = 3000, 0.02
	v := j.compare(t.Context(), view, played, scoutNodes).verdict()
	return v.MissedMate || v.BestChances-v.Chances >= leastLoss
}

// A gradeCounts counts turns by grade, and those of them that have a concrete reason.
type gradeCounts struct{ turns, concrete [Blunder + 1]int }

func (c *gradeCounts) marked() int { return c.turns[Inaccuracy] + c.turns[Mistake] + c.turns[Blunder] }

func (c *gradeCounts) String() string {
	return fmt.Sprintf("?? %d of %d, ? %d of %d, ?! %d of %d; %d sound",
		c.concrete[Blunder], c.turns[Blunder], c.concrete[Mistake], c.turns[Mistake], c.concrete[Inaccuracy], c.turns[Inaccuracy], c.turns[Sound])
}

// check judges a turn, counts it, and replays any claim about it.
func (c *gradeCounts) check(t *testing.T, judge *Judge, view *rules.View, played rules.Action) {
	t.Helper()
	v, claim := judge.judge(t.Context(), view, played)
	c.turns[v.Grade()]++
	if !v.IsMarked() {
		return
	}
	if claim.Kind != explain.Positional {
		c.concrete[v.Grade()]++
	}
	about := describe(&v)
	t.Log(about)
	if err := replay(t, &v, claim); err != nil {
		t.Errorf("%v: %s\n%+v", err, about, claim)
	}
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
	texts := func(game *rules.Game) (texts []string) {
		for i := 0; game != nil && i < game.Len(); i++ {
			texts = append(texts, game.Entry(i).Text)
		}
		return texts
	}
	return fmt.Sprintf("%s %.2f>%.2f %s %v better %v in %s %s",
		v.Grade().Mark(), v.BestChances, v.Chances, v.Reason, texts(v.RefutationGame()), texts(v.BestGame()), v.Before.FEN(), v.Placement)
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
	if c.Kind == explain.Positional && len(shown) == 1 {
		return nil // It claims nothing, and shows nothing.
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
		err = errors.Join(r.checkCapture(c, winner, first), r.checkMotif(v, c, first))
	}
	if c.Kind == explain.Material || c.Kind == explain.Promotion {
		before, _ := convert.TruePosition(r.games[0])
		after, _ := convert.TruePosition(end)
		gain := solver.SettledBalance(solver.NewBudget(t.Context(), 0), &after, winner) - solver.Balance(&before, winner)
		err = errors.Join(err, want(gain > 0, "the gain outlasts the captures that are left"))
	}
	return errors.Join(err, want(shown[0] == v.Played || shown[0] == v.Best, "the line begins with the turn"), checkGhosts(v, c, shown))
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

func (r replayed) checkCapture(c explain.Claim, winner rules.Color, first int) error {
	at := first + 2*(c.Turns-1)
	victim, taker := r.follow(c.Victim.Square, first, at), r.follow(c.Capturer.Square, first, at)
	var counts [rules.Ghost + 1]int // what the winner has gained of each role
	for square := range rules.NoSquare {
		for sign, piece := range map[int]rules.Piece{-1: r.boards[0][square], 1: r.boards[len(r.turns)][square]} {
			if piece.Color != winner {
				sign = -sign
			}
			counts[piece.Role] += sign
		}
	}
	for _, role := range append([]rules.Role{c.Victim.Role}, c.AlsoWon...) {
		counts[role]--
	}
	for _, role := range c.Given {
		counts[role]++
	}
	promotes := slices.ContainsFunc(r.turns, func(a rules.Action) bool { return a.Move.Promotion != rules.NoRole })
	return errors.Join(
		want(r.boards[first][c.Victim.Square] == rules.Piece{Color: winner.Other(), Role: c.Victim.Role}, "the victim stands there"),
		want(r.boards[first][c.Capturer.Square] == rules.Piece{Color: winner, Role: c.Capturer.Role}, "the taker stands there"),
		want(r.turns[at].Move.From == taker && r.boards[at][victim].Color != winner && r.boards[at+1][victim] != r.boards[at][victim], "the one takes the other"),
		want(promotes || !slices.ContainsFunc(counts[rules.Pawn:], func(n int) bool { return n != 0 }), "just those pieces change hands"))
}

func (r replayed) checkMotif(v *Verdict, c explain.Claim, first int) error {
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
	case explain.EnPrise:
		return want(c.Turns == 1 && v.Played.Move.To == victim, "it is taken where it went")
	case explain.Screen, explain.Unblocked:
		stays := v.Best.Move.From != helper && (!v.Best.HasStep() || v.Best.Step.From != helper)
		return want(onLine && r.boards[0][helper].Role == c.Helper.Role && r.boards[1][helper].Role == rules.NoRole &&
			stays == (c.Motif == explain.Screen), "the helper was in the way")
	case explain.Unguarded:
		return want(v.Played.Move.From == helper && start.Attackers(victim, start.Occupied()).Has(helper), "the helper was a guard")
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
		return want(c.Turns > 1, "it takes more than a turn")
	}
}

func checkGhosts(v *Verdict, c explain.Claim, line []rules.Action) error {
	tracker, g := v.Before.Tracker(), c.Ghosts
	if tracker == nil {
		return want(g == explain.GhostEvidence{}, "an open game has no ghosts")
	}
	having, playable := 0, 0
	for _, placement := range tracker.Placements() {
		if placement&g.Ghost != 0 {
			having++
		}
		if g.Some > 0 && g.Ghost == 0 {
			if _, err := play(v.Before, placement, line); err == nil {
				playable++
			}
		}
	}
	return errors.Join(
		want(slices.Contains(tracker.Placements(), v.Placement), "the placement is possible"),
		want(g.Some == 0 || g.All == tracker.Count(), "there are so many placements"),
		want(g.Ghost == 0 || g.Some == having && v.Placement&g.Ghost != 0, "so many have that ghost"),
		want(g.Ghost != 0 || g.Some <= playable, "the line can be played in so many"))
}
