package puzzles

import (
	"slices"
	"testing"

	"errant/ai/convert"
	"errant/ai/explain"
	"errant/ai/solver"
	"errant/rules"
)

// An audit checks a point with the referee, the solver and some geometry of its
// own, and nothing of the explainer's.
type audit struct {
	t    *testing.T
	name string
	explain.Point
}

func (a audit) want(holds bool, claim string) {
	a.t.Helper()
	if !holds {
		a.t.Errorf("%s\nIt is not so that %s.", a.name, claim)
	}
}

// play returns the game after a action, with any block declined.
func (a audit) play(d explain.PlayedAction) *rules.Game {
	game := d.Game.Prefix(d.Game.Len())
	err := game.Apply(d.Action)
	if err == nil && game.Pending() {
		err = game.Apply(rules.Action{Kind: rules.Allow})
	}
	if err != nil {
		a.t.Fatalf("%s\n%+v cannot be played: %v", a.name, d.Action, err)
	}
	return game
}

func (a audit) all() {
	a.want(a.Task.Works(unlimited(), a.Line[0].Action), "the key works")
	for i, action := range a.Line[1:] {
		blocked := action.Kind == rules.Block && action.Game.Entry(action.Game.Len()-1).Action == a.Line[i].Action
		a.want(blocked || a.play(a.Line[i]).Truth() == action.Game.Truth(), "each action follows the one before")
	}
	a.idea()
	a.step()
	a.gain()
	a.try()
	a.sidelines()
	for _, theme := range a.Themes {
		a.theme(theme)
	}
	if a.Later != nil {
		a.Point = *a.Later
		a.try()
	}
}

func (a audit) sidelines() {
	us := a.Task.Player()
	gain := func(action explain.PlayedAction) int {
		before, _ := convert.TruePosition(action.Game)
		after, _ := convert.TruePosition(a.play(action))
		return solver.SettledBalance(unlimited(), &after, us) - solver.Balance(&before, us)
	}
	for _, threat := range a.Threats {
		a.want(samePassed(a.play(a.Line[0]), threat.Game) && gain(threat) >= solver.MaterialGain, "each threat would win material")
	}
	key, last := a.Line[0], a.Line[len(a.Line)-1]
	for _, attack := range a.Attacks {
		after, from, to := a.play(key), attack.Attacker.Square, attack.Victim.Square
		isNew := from == key.Move.To || !attacks(key.Game, us, from, to, 0)
		a.want(isNew && standsOn(after, attack.Victim, us.Other()) && attacks(after, us, from, to, peacefulKnights(after, us)), "the key makes that attack")
	}
	if len(a.Declined) > 0 {
		task, _ := a.Task.After(key.Action)
		task, err := task.After(a.Declined[0].Action)
		a.want(err == nil && a.Declined[0].Action != a.Line[1].Action && task.Works(unlimited(), a.Declined[1].Action), "that defence fails so")
	}
	if a.Second != nil {
		second := a
		second.Idea = a.Second.Idea
		second.combination(a.Line[2], a.Line[3], a.Line[4])
	}
	if step := a.LaterStep; step.Game != nil {
		after, them := a.play(last), us.Other()
		a.want(between(step.Guard.Square, last.Move.To).Has(last.Step.To) &&
			attacks(after, them, step.Guard.Square, last.Move.To, peacefulKnights(after, them).With(last.Step.To)), "the last step cuts off a guard")
	}
	for _, r := range a.TakeBacks {
		a.want(r.Game.Truth() == a.play(last).Truth() && r.Move.To == last.Move.To && r.Answer.Game.Truth() == a.play(r.PlayedAction).Truth(), "the recapture follows the line")
		a.want(wonBy(a.play(r.Answer), us) || gain(r.Answer) > 0, "the recapture is punished")
	}
}

func (a audit) theme(theme explain.Theme) {
	if len(theme.Pieces) == 0 {
		return
	}
	us, them := a.Task.Player(), a.Task.Player().Other()
	after, to, knight, first := a.play(theme.At), theme.At.Move.To, theme.At.Step.To, theme.Pieces[0]
	linedUp := func(slider rules.Square) bool {
		back := theme.Pieces[1]
		return standsOn(after, first, them) && standsOn(after, back, them) && between(slider, back.Square).Has(first.Square) &&
			attacks(after, us, slider, back.Square, first.Square.Set())
	}
	switch theme.Name {
	case explain.ThemeFork:
		for _, piece := range theme.Pieces {
			a.want(len(theme.Pieces) > 1 && standsOn(after, piece, them) && attacks(after, us, to, piece.Square, 0), "the theme's move forks")
		}
	case explain.ThemePin:
		a.want(standsOn(after, theme.Pieces[2], us) && linedUp(theme.Pieces[2].Square), "the theme's piece is pinned")
	case explain.ThemeSkewer:
		a.want(linedUp(to), "the theme's move skewers")
	case explain.ThemeDiscovery:
		target := theme.Pieces[1].Square
		a.want(standsOn(after, first, us) && attacks(after, us, first.Square, target, peacefulKnights(after, us)) && !attacks(theme.At.Game, us, first.Square, target, 0), "the theme's attack is discovered")
	case explain.ThemeTrap:
		a.want(standsOn(after, first, them) && attacked(after, us, first.Square, 0), "the trapped piece is attacked")
	case explain.ThemeSacrifice:
		a.want(standsOn(after, first, us), "the sacrificed piece is there")
	case explain.ThemeInterference:
		a.want(standsOn(after, first, them) && between(first.Square, theme.Square).Has(knight), "the knight is in the defender's way")
	case explain.ThemeBlockade:
		a.want(standsOn(after, first, them) && theme.Square == knight, "the knight is on the defender's square")
	case explain.ThemeReveal:
		a.want(standsOn(after, first, them), "the blocked piece is there")
	default:
		a.t.Errorf("%s\nThe theme %s has no check.", a.name, theme.Name)
	}
}

// peacefulKnights returns a side's knights, which can step out of the way of its other pieces.
func peacefulKnights(game *rules.Game, side rules.Color) (knights rules.Squares) {
	for square := range rules.NoSquare {
		if game.Peaceful() && pieceOn(game, square, side) == rules.Knight {
			knights = knights.With(square)
		}
	}
	return knights
}

func pieceOn(game *rules.Game, square rules.Square, side rules.Color) rules.Role {
	truth := game.Truth()
	if piece := truth.Setup.Board[square]; piece.Color == side && piece.Role != rules.NoRole {
		return piece.Role
	}
	if truth.Ghosts[side].Has(square) {
		return rules.Ghost
	}
	return rules.NoRole
}

func standsOn(game *rules.Game, piece explain.PlacedPiece, side rules.Color) bool {
	return piece.Role != rules.NoRole && pieceOn(game, piece.Square, side) == piece.Role
}

func royalOf(game *rules.Game, side rules.Color) rules.Square {
	return rules.Square(slices.Index(new(game.Truth().Setup.Board)[:], rules.Piece{Color: side, Role: game.Variant().Roles()[0]}))
}

func offset(from, to rules.Square) (files, ranks int) {
	return to.File() - from.File(), to.Rank() - from.Rank()
}

func between(from, to rules.Square) (squares rules.Squares) {
	files, ranks := offset(from, to)
	if n := max(files, -files, ranks, -ranks); files*ranks == 0 || files*files == ranks*ranks {
		for i := 1; i < n; i++ {
			squares = squares.With(rules.SquareAt(from.File()+i*files/n, from.Rank()+i*ranks/n))
		}
	}
	return squares
}

// attacks reports whether a side's piece attacks a square, looking through some others.
func attacks(game *rules.Game, side rules.Color, from, to rules.Square, through rules.Squares) bool {
	truth := game.Truth()
	for square := range (between(from, to) &^ through).All() {
		if truth.Setup.Board[square].Role != rules.NoRole || (truth.Revealed[0] | truth.Revealed[1]).Has(square) {
			return false
		}
	}
	files, ranks := offset(from, to)
	straight, slant, distance := files*ranks == 0, files*files == ranks*ranks, files*files+ranks*ranks
	return from != to && map[rules.Role]bool{
		rules.Pawn: distance == 2 && (ranks > 0) == (side == rules.White), rules.King: distance <= 2, rules.Commoner: distance <= 2,
		rules.Knight: distance == 5 && !game.Peaceful(), rules.RoyalKnight: distance == 5, rules.Ghost: distance == 5,
		rules.Bishop: slant, rules.Rook: straight, rules.Queen: slant || straight,
	}[pieceOn(game, from, side)]
}

func attacked(game *rules.Game, side rules.Color, square rules.Square, through rules.Squares) bool {
	for from := range rules.NoSquare {
		if attacks(game, side, from, square, through) {
			return true
		}
	}
	return false
}

// flightsOf returns where a side's piece could go, were nothing attacked.
func flightsOf(game *rules.Game, side rules.Color, from rules.Square) (flights rules.Squares) {
	for to := range rules.NoSquare {
		walled := game.Peaceful() && pieceOn(game, to, side.Other()) == rules.Knight
		if attacks(game, side, from, to, 0) && pieceOn(game, to, side) == rules.NoRole && !walled {
			flights = flights.With(to)
		}
	}
	return flights
}

func inCheck(game *rules.Game) bool {
	threat := game.View(rules.SeatOf(game.ToAct())).Threat()
	return threat.Check || threat.GhostCheck
}

func wonBy(game *rules.Game, side rules.Color) bool {
	return game.Outcome().Result == rules.WinFor(side)
}

// samePassed reports whether two games differ only in who is to move.
func samePassed(game, other *rules.Game) bool {
	a, b := game.Truth(), other.Truth()
	return a.Setup.Board == b.Setup.Board && a.Ghosts == b.Ghosts && a.Revealed == b.Revealed && game.ToAct() != other.ToAct()
}

// placements counts the possible placements, and those of which something is true after an action.
func (a audit) placements(action rules.Action, holds func(before, after *rules.Game) bool) (some, all int) {
	view := a.Task.View()
	for _, placement := range view.Tracker().Placements() {
		if game, err := view.Suppose(placement); err == nil && game.Pending() == (view.Phase() == rules.BlockOffer) {
			all++
			if holds(game, a.play(explain.PlayedAction{Game: game, Action: action})) {
				some++
			}
		}
	}
	return some, all
}

func (a audit) forcedStep(after *rules.Game) {
	idea, us := a.Idea, a.Task.Player()
	them, pieces := us.Other(), idea.Pieces
	if behind := idea.Behind; behind.Role != rules.NoRole {
		royal := royalOf(after, them)
		a.want(standsOn(after, behind, us) && between(behind.Square, royal).Has(pieces[0].Square) && attacks(after, us, behind.Square, royal, pieces[0].Square.Set()), "the knight is the only shield")
	}
	for _, turn := range after.View(rules.SeatOf(them)).Actions() {
		a.want(turn.HasStep() && slices.Contains(pieces, explain.PlacedPiece{Role: rules.Knight, Square: turn.Step.From}), "only these knights can step")
		a.want(a.Task.Turns() > 1 || wonBy(a.play(explain.PlayedAction{Game: after, Action: turn}), us), "every step is checkmate")
	}
}

func (a audit) idea() {
	idea, key, us := a.Idea, a.Line[0], a.Task.Player()
	after, them, pieces, to := a.play(key), us.Other(), idea.Pieces, key.Move.To
	switch idea.Kind {
	case explain.Mates:
		a.net(after)
	case explain.Draws:
		a.want(after.Outcome().Result == rules.Draw && (key.HasMove() || after.Outcome().Reason == rules.Stalemate), "it draws")
		for _, piece := range pieces {
			a.want(standsOn(after, piece, us) && slices.ContainsFunc(a.Task.View().Actions(), func(other rules.Action) bool {
				return other.Move.From == piece.Square && other.Move.To == key.Step.To
			}), "the knight takes a piece's square")
		}
	case explain.WinsAtOnce:
		a.want(a.Gain.Capturer.Square == key.Move.From, "the key itself wins")
	case explain.Zugzwang:
		setup := after.Truth().Setup
		setup.Turn, setup.EnPassant = us, rules.NoSquare
		passed, err := rules.NewGame(setup)
		a.want(err == nil && !solver.NewTask(passed, solver.Mate, a.Task.Turns()-1).Forced(unlimited()), "a pass would save the enemy")
	case explain.ThreatensMate:
		a.want(samePassed(after, idea.Threat.Game) && solver.NewTask(idea.Threat.Game, solver.Mate, a.Task.Turns()-1).Works(unlimited(), idea.Threat.Action), "it threatens mate")
	case explain.ThreatensMaterial:
		before, _ := convert.TruePosition(idea.Threat.Game)
		won, _ := convert.TruePosition(a.play(idea.Threat))
		a.want(samePassed(after, idea.Threat.Game) && solver.SettledBalance(unlimited(), &won, us)-solver.Balance(&before, us) >= solver.MaterialGain, "it threatens to win material")
	case explain.ProvokesBlock:
		a.want(a.Line[1].Square.Set() == idea.Squares && a.play(a.Line[1]).Entry(key.Game.Len()).Fate == rules.Blocked, "the key is blocked there")
	case explain.Parries:
		a.want(samePassed(key.Game, idea.Threat.Game) && solver.NewTask(idea.Threat.Game, solver.Mate, solver.ThreatTurns).Works(unlimited(), idea.Threat.Action), "mate was threatened")
	case explain.MakesFork:
		a.want(len(pieces) > 1 && !slices.ContainsFunc(pieces, func(m explain.PlacedPiece) bool {
			return !standsOn(after, m, them) || !attacks(after, us, to, m.Square, 0)
		}), "it forks")
	case explain.MakesPin, explain.MakesSkewer:
		a.want(standsOn(after, pieces[0], them) && standsOn(after, pieces[1], them) && between(to, pieces[1].Square).Has(pieces[0].Square) &&
			attacks(after, us, to, pieces[1].Square, pieces[0].Square.Set()), "one stands behind the other")
	case explain.MakesDiscovery:
		a.want(standsOn(after, pieces[0], us) && standsOn(after, pieces[1], them) && attacks(after, us, pieces[0].Square, pieces[1].Square, 0) &&
			!attacks(key.Game, us, pieces[0].Square, pieces[1].Square, 0), "an attack is uncovered")
	case explain.Traps:
		a.want(standsOn(after, pieces[0], them) && attacked(after, us, pieces[0].Square, 0), "the piece is attacked")
		for flight := range flightsOf(after, them, pieces[0].Square).All() {
			a.want(attacked(after, us, flight, pieces[0].Square.Set()), "it has no safe square")
		}
	case explain.AttacksVictim:
		a.want(standsOn(after, pieces[0], them) && attacks(after, us, to, pieces[0].Square, 0), "it attacks")
	case explain.Takes:
		a.want(standsOn(key.Game, pieces[0], them) && pieces[0].Square == to, "it takes")
	case explain.Promotes:
		a.want(key.Move.Promotion != rules.NoRole, "it promotes")
	case explain.Confines:
		royal := royalOf(after, them)
		for square := range idea.Squares.All() {
			a.want(flightsOf(key.Game, them, royal).Has(square) && !attacked(key.Game, us, square, royal.Set()) &&
				(!flightsOf(after, them, royal).Has(square) || attacked(after, us, square, royal.Set())), "a square is taken away")
		}
	case explain.ForcesStep:
		a.forcedStep(after)
	case explain.Probes, explain.FindsGhost, explain.Dodges, explain.Blocks, explain.Allows:
		a.ghostIdea()
	case explain.NoIdea:
	default:
		a.combination(key, a.Line[1], a.Line[2])
	}
	end := a.play(a.Line[len(a.Line)-1])
	if a.Goal == solver.Mate {
		a.want(wonBy(end, us), "the line ends in mate")
	}
	a.want(end.Outcome().Reason != rules.GhostCheck, "the line has no wrong guess")
}

// combination checks the ideas that are about the reply or the player's next turn.
func (a audit) combination(key, reply, next explain.PlayedAction) {
	us, them, square := a.Task.Player(), a.Task.Player().Other(), a.Idea.Squares.First()
	royalReplies, takes := reply.Move.From == royalOf(reply.Game, them), reply.Move.To == key.Move.To
	switch a.Idea.Kind {
	case explain.Lures:
		a.want(royalReplies && takes, "the royal piece takes")
	case explain.Offers:
		a.want(takes, "the reply takes")
	case explain.DrivesRoyal:
		a.want(royalReplies && inCheck(reply.Game), "the royal piece is driven")
	case explain.ForcesInterposing:
		shield := a.Idea.Pieces[0]
		a.want(inCheck(reply.Game) && standsOn(next.Game, shield, them) && reply.Game.View(rules.SeatOf(them)).Threat().Line.Has(shield.Square), "a piece comes between")
	case explain.PreparesBlock:
		a.want(next.Kind == rules.Block && next.Square == square && between(reply.Move.From, reply.Move.To).Has(square) &&
			pieceOn(reply.Game, square, us) == rules.Ghost, "a ghost blocks the answer")
	case explain.DrivesGuard:
		a.want(reply.Move.From == a.Idea.Pieces[0].Square && attacks(reply.Game, us, key.Move.To, reply.Move.From, 0), "the guard is attacked")
		fallthrough
	case explain.Deflects:
		a.want(next.Move.To == square && attacks(reply.Game, them, reply.Move.From, square, 0) && !attacks(a.play(next), them, reply.Move.To, square, 0), "a guard is drawn away")
	case explain.OpensLine:
		a.want(reply.Move.From == square && between(next.Move.From, next.Move.To).Has(square), "a piece is drawn off the line")
	case explain.Smothers:
		end := a.play(next)
		royal := royalOf(end, them)
		a.want(wonBy(end, us) && attacks(end, them, royal, reply.Move.To, 0) && !attacked(end, us, reply.Move.To, royal.Set()), "a piece takes the royal piece's way out")
	case explain.RemovesGuard:
		guard := a.Idea.Pieces[0]
		a.want(standsOn(key.Game, guard, them) && key.Move.To == guard.Square && next.Move.To == square && attacks(key.Game, them, guard.Square, square, 0), "a guard is taken")
	case explain.Clears:
		a.want(key.Move.From == square && between(next.Move.From, next.Move.To).With(next.Move.To).Has(square), "a square is cleared")
	default:
		a.t.Errorf("%s\nThe idea %d has no check.", a.name, a.Idea.Kind)
	}
}

func (a audit) net(mated *rules.Game) {
	net, us, them := a.Net, a.Task.Player(), a.Task.Player().Other()
	royal := royalOf(mated, them)
	a.want(wonBy(mated, us) && standsOn(mated, net.Royal, them), "it mates")
	for _, checker := range net.Checkers {
		a.want(standsOn(mated, checker, us) && attacks(mated, us, checker.Square, royal, 0), "the checker checks")
	}
	flights := flightsOf(mated, them, royal)
	a.want(!net.Smothered || flights == 0, "the royal piece is walled in")
	for _, guard := range net.Guards {
		for square := range guard.Squares.All() {
			a.want(standsOn(mated, guard.PlacedPiece, us) && flights.Has(square) && attacks(mated, us, guard.Square, square, royal.Set()), "a way out is covered")
		}
	}
	if pinned := net.Pinned; pinned.Role != rules.NoRole {
		pins := false
		for from := range rules.NoSquare {
			pins = pins || between(from, royal).Has(pinned.Square) && attacks(mated, us, from, royal, pinned.Square.Set())
		}
		a.want(pins && standsOn(mated, pinned, them) && attacks(mated, them, pinned.Square, net.Checkers[0].Square, 0), "a defender is pinned")
	}
	if a.Idea.All > 0 {
		some, all := a.placements(a.Line[0].Action, func(_, after *rules.Game) bool { return wonBy(after, us) })
		a.want(some == a.Idea.Some && all == a.Idea.All, "it mates in so many placements")
	}
}

func (a audit) ghostIdea() {
	idea, key, view, us := a.Idea, a.Line[0], a.Task.View(), a.Task.Player()
	switch idea.Kind {
	case explain.Probes:
		some, all := a.placements(key.Action, func(before, after *rules.Game) bool { return after.Entry(before.Len()).Fate == rules.Refused })
		a.want(some == idea.Some && all == idea.All && 0 < some && some < all, "it is refused in so many placements")
	case explain.Dodges:
		var from rules.Squares
		lost, _ := a.placements(key.Action, func(before, after *rules.Game) bool {
			for ghost := range before.Truth().Ghosts[us.Other()].All() {
				if attacks(before, us.Other(), ghost, key.Move.From, 0) {
					from = from.With(ghost)
				}
			}
			return wonBy(after, us.Other())
		})
		a.want(lost == 0 && from == idea.Squares && key.Move.From == royalOf(key.Game, us), "the king safely leaves a check from these squares")
	case explain.FindsGhost:
		certain := func(v *rules.View) bool {
			return !slices.ContainsFunc(v.Tracker().Placements(), func(p rules.Squares) bool { return !p.Has(key.Move.To) })
		}
		for ; len(view.Log()) > len(idea.Clue.Log()); view = view.Earlier() {
			a.want(certain(view), "the ghost has been certain since the clue")
		}
		a.want(certain(view) && view.Tracker().Squares()&idea.Squares == 0, "the clue places the ghost")
		if before := view.Earlier(); before != nil {
			a.want(!certain(before) && idea.Squares&^before.Tracker().Squares() == 0, "it was in doubt before the clue")
		}
	default:
		a.want(view.Phase() == rules.BlockOffer && (key.Kind == rules.Block) == (idea.Kind == explain.Blocks), "it answers an offer")
	}
}

func (a audit) step() {
	key, piece, us := a.Line[0], a.Step.Piece, a.Task.Player()
	switch a.Step.Use {
	case explain.MakesWay:
		a.want(standsOn(key.Game, piece, us) && between(piece.Square, key.Move.To).With(key.Move.To).Has(key.Step.From), "the knight makes way")
	case explain.Reveals:
		a.want(key.Reveals != 0 && a.Task.View().Check(rules.Action{Move: key.Move, Claim: key.Claim}) != nil, "the move needs the reveal")
	case explain.Shields:
		a.want(inCheck(key.Game) && standsOn(key.Game, piece, us.Other()) && between(piece.Square, royalOf(key.Game, us)).Has(key.Step.To), "the knight blocks a check")
	case explain.CutsOff, explain.TakesSquare:
		reply := a.Step.WithOtherStep.Reply
		a.want(a.Step.WithOtherStep.Move == key.Move && standsOn(key.Game, piece, us.Other()), "the piece defends against the key's move")
		a.want(a.Step.Use == explain.CutsOff && reply.Move.From == piece.Square && between(piece.Square, reply.Move.To).Has(key.Step.To) ||
			a.Step.Use == explain.TakesSquare && slices.Contains([]rules.Move{reply.Move, reply.Step}, rules.Move{From: piece.Square, To: key.Step.To}), "the defence needs the knight's square")
		a.Try = a.Step.WithOtherStep
		a.try()
	}
}

// gain counts the pieces before and after the line.
func (a audit) gain() {
	gain, us := a.Gain, a.Task.Player()
	first, last := a.Line[0].Game, a.play(a.Line[len(a.Line)-1])
	lead, promotes := map[rules.Role]int{}, false
	for square := range rules.NoSquare {
		lead[pieceOn(last, square, us)]++
		lead[pieceOn(last, square, us.Other())]--
		lead[pieceOn(first, square, us)]--
		lead[pieceOn(first, square, us.Other())]++
	}
	for _, action := range a.Line {
		promotes = promotes || action.Move.Promotion != rules.NoRole
	}
	switch gain.Kind {
	case explain.Promotion:
		square := gain.Capturer.Square
		for _, action := range a.Line {
			if action.HasMove() && action.Move.From == square && action.Game.ToAct() == us {
				square = action.Move.To
			}
		}
		became := pieceOn(last, square, us)
		a.want(pieceOn(first, gain.Capturer.Square, us) == rules.Pawn && (became == rules.Queen || became == rules.Rook), "the pawn promotes, and survives")
	case explain.Material:
		a.want(standsOn(first, gain.Victim, us.Other()) && standsOn(first, gain.Capturer, us), "the victim and its taker are there")
		for _, role := range append([]rules.Role{gain.Victim.Role}, gain.AlsoWon...) {
			lead[role]--
		}
		for _, role := range gain.Given {
			lead[role]++
		}
		for role, n := range lead {
			a.want(role == rules.NoRole || n == 0 || promotes, "just these pieces change hands")
		}
	}
}

func (a audit) try() {
	try, reply, us, them := a.Try, a.Try.Reply, a.Task.Player(), a.Task.Player().Other()
	if try.Failure == explain.NoTry {
		return
	}
	a.want(!a.Task.Works(unlimited(), try.Action), "the try fails")
	a.want(try.Game.Truth().Setup.Board == a.Line[0].Game.Truth().Setup.Board, "the try is in the puzzle's position")
	tracker, after := a.Task.View().Tracker(), a.play(try.PlayedAction)
	a.want(tracker == nil || slices.Contains(tracker.Placements(), try.Game.Truth().Ghosts[them]), "its placement is possible")
	switch try.Failure {
	case explain.Ends:
		a.want(after.Outcome().Over() && !wonBy(after, us), "it ends the game")
		return
	case explain.Misses:
		some, all := a.placements(try.Action, func(before, after *rules.Game) bool {
			if a.Goal == solver.Survive {
				return wonBy(after, them)
			}
			return after.Truth().Ghosts[them].Count() == before.Truth().Ghosts[them].Count()
		})
		a.want(some == try.Some && all == try.All, "it misses in so many placements")
		return
	case explain.Blocked:
		a.want(a.play(reply).Entry(try.Game.Len()).Fate == rules.Blocked, "it is blocked")
		return
	case explain.Mated:
		a.want(wonBy(a.play(reply), them), "the reply mates")
	case explain.Taken:
		a.want(pieceOn(after, try.Move.To, us) != rules.NoRole && pieceOn(a.play(reply), try.Move.To, us) == rules.NoRole, "its piece is taken")
	case explain.Escaped:
		a.want(inCheck(after) && royalOf(a.play(reply), them) == reply.Move.To, "the royal piece moves out of check")
	case explain.Interposed:
		shields := reply.Reveals.With(reply.Move.To).With(reply.Step.To)
		a.want(inCheck(after) && after.View(rules.SeatOf(them)).Threat().Line&shields != 0, "a piece comes between")
	}
	a.want(reply.Game.Truth() == after.Truth(), "the reply follows the try")
	if tracker == nil && a.Goal != solver.Defend {
		task, _ := a.Task.After(try.Action)
		task, err := task.After(reply.Action)
		a.want(err == nil && !task.Reached(unlimited()) && (!task.PlayerActs() || task.Turns() == 0 || !task.Forced(unlimited())), "the reply refutes it")
	}
}
