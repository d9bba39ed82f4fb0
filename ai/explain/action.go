package explain

import "errant/rules"

// A PlayedAction is a legal action, together with the game as it stands before it.
type PlayedAction struct {
	Game *rules.Game
	rules.Action
}

// by returns who takes the action.
func (a PlayedAction) by() rules.Color { return a.Game.ToAct() }

// view returns what that player knows before the action.
func (a PlayedAction) view() *rules.View { return a.Game.View(rules.SeatOf(a.by())) }

// after returns a copy of the game with the action taken.
func (a PlayedAction) after() *rules.Game {
	game := copyGame(a.Game)
	_ = game.Apply(a.Action) // The action is legal.
	return game
}

// afterAllowing is like after, but also declines any block that the action offers.
func (a PlayedAction) afterAllowing() *rules.Game {
	game := a.after()
	if game.Pending() {
		_ = game.Apply(rules.Action{Kind: rules.Allow}) // A pending move can always be allowed.
	}
	return game
}

// outcome returns how the game stands after the action.
func (a PlayedAction) outcome() rules.Outcome { return a.afterAllowing().Outcome() }

// mover returns the piece that makes the ordinary move, on the square that it leaves.
func (a PlayedAction) mover() PlacedPiece {
	return PlacedPiece{Role: a.view().At(a.Move.From).Role, Square: a.Move.From}
}

// victim returns the piece that the move captures, or the zero value.
func (a PlayedAction) victim() PlacedPiece {
	if !a.HasMove() {
		return PlacedPiece{}
	}
	piece := diagramOf(a.Game).piece(a.Move.To, a.by().Other())
	if piece.Role == rules.Ghost && a.mover().Role == rules.Ghost && !a.Claim {
		return PlacedPiece{} // Without a claim, the two ghosts share the square.
	}
	return piece
}

func (a PlayedAction) givesCheck() bool {
	game := a.afterAllowing()
	threat := game.View(rules.SeatOf(a.by().Other())).Threat()
	return game.ToAct() != a.by() && (threat.Check || threat.GhostCheck)
}

// isRefused reports whether the Ghostrider referee turns the attempt down.
func (a PlayedAction) isRefused() bool { return a.after().Entry(a.Game.Len()).Fate == rules.Refused }

// interposed returns the piece that the action puts in the way of a check, on its
// new square, or the zero value.
func (a PlayedAction) interposed() PlacedPiece {
	line := a.view().Threat().Line
	switch {
	case a.HasStep() && line.Has(a.Step.To):
		return PlacedPiece{Role: rules.Knight, Square: a.Step.To}
	case line.Has(a.Move.To):
		return PlacedPiece{Role: a.mover().Role, Square: a.Move.To}
	case line&a.Reveals != 0:
		return PlacedPiece{Role: rules.Ghost, Square: (line & a.Reveals).First()}
	default:
		return PlacedPiece{}
	}
}

// countPlacements counts the placements of the enemy's ghosts that a Ghostrider
// player must allow for, and those of them in which an action passes a test.
func countPlacements(view *rules.View, action rules.Action, test func(PlayedAction) bool) (some, all int) {
	tracker := view.Tracker()
	if tracker == nil {
		return 0, 0
	}
	for _, placement := range tracker.Placements() {
		game, err := view.Suppose(placement)
		if err != nil || game.Pending() != (view.Phase() == rules.BlockOffer) {
			continue
		}
		all++
		if test(PlayedAction{Game: game, Action: action}) {
			some++
		}
	}
	return some, all
}
