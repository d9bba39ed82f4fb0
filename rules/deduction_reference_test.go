package rules

import (
	"slices"

	"errant/rules/board"
	"errant/rules/ghost"
)

// This is a slow reference implementation of deduction, which the fast one must agree
// with. It plays every attempt that fits the announcement in every placement, sorts the
// results, and drops those in which the game would have ended.

type referenceStep struct {
	before, after *ghost.Sight
	announced     *Announcement
}

// referencePlacements returns the placements of a view, given those of the one before.
func referencePlacements(view *View, earlier []Squares) []Squares {
	s := referenceStep{
		before:    &view.earlier.state.(*ghostSeatState).sight,
		after:     &view.state.(*ghostSeatState).sight,
		announced: &view.announcement,
	}
	next := make([]Squares, 0, len(earlier))
	for _, placement := range earlier {
		next = s.appendSuccessors(next, placement)
	}
	slices.Sort(next)
	next = slices.Compact(next)
	if s.announced.provisional {
		return next
	}
	return slices.DeleteFunc(next, func(placement Squares) bool { return !s.gameContinues(placement) })
}

// gameContinues reports whether a placement after the step is no mate or stalemate.
func (s referenceStep) gameContinues(placement Squares) bool {
	position := s.after.With(placement)
	return position.Status() == board.Playing
}

// appendSuccessors adds what a placement can have become through the step.
func (s referenceStep) appendSuccessors(next []Squares, placement Squares) []Squares {
	position, announced := s.before.With(placement), s.announced
	attempt := attemptOf(Action{Move: announced.Move, Claim: announced.Claim, Reveals: announced.Reveals})
	switch {
	case announced.Kind == GhostRevealed:
		if position.Hidden[announced.By].Has(announced.Square) {
			next = append(next, placement)
		}
	case !announced.EndsTurn():
		if s.failsAsAnnounced(&position, attempt) {
			next = append(next, placement)
		}
	case announced.provisional:
		next = s.appendProvisional(next, position, attempt)
	default:
		origins := position.Hidden[announced.By].Without(attempt.To) // A standing claim names its origin.
		if attempt.From != NoSquare {
			origins = attempt.From.Set()
		}
		for attempt.From = range origins.All() {
			targets := board.KnightAttacks(attempt.From) &^ position.Solid()
			if announced.Move.To != NoSquare {
				targets = announced.Move.To.Set()
			}
			for attempt.To = range targets.All() {
				next = s.appendPlayed(next, position, attempt)
			}
		}
	}
	return next
}

// failsAsAnnounced reports whether the attempt would be refused or blocked as it was.
func (s referenceStep) failsAsAnnounced(position *ghost.Position, attempt ghost.Attempt) bool {
	mover := position.Sight(position.Turn)
	attempt.Reveals = board.AllSquares // It may have come with any.
	return mover.Available(attempt) && Refusal(position.Judge(attempt)) == s.announced.Refusal &&
		(s.announced.Kind != MoveBlocked || position.Blockers(attempt).Has(s.announced.Square))
}

func (s referenceStep) appendPlayed(next []Squares, position ghost.Position, attempt ghost.Attempt) []Squares {
	mover := position.Sight(position.Turn)
	if !mover.Reach(attempt.From).Has(attempt.To) || position.Judge(attempt) != ghost.Stands {
		return next
	}
	// What the move was seen to do includes its reveals and any ghost check, and
	// proves it safe, as that depends on the visible board alone.
	if taken := position.Play(attempt); taken.Ghosts != s.announced.GhostsTaken || position.Sight(s.after.Player) != *s.after {
		return next
	}
	return append(next, position.Ghosts(s.after.Player.Other()))
}

// appendProvisional is for the player's own move that passed over a square: it
// may be pending, or may have taken a hidden ghost.
func (s referenceStep) appendProvisional(next []Squares, position ghost.Position, attempt ghost.Attempt) []Squares {
	enemy := s.before.Player.Other()
	if position.Judge(attempt) != ghost.Stands {
		return next
	}
	mayPend := position.Blockers(attempt) != 0
	if mayPend {
		next = append(next, position.Ghosts(enemy)&^s.announced.GhostsTaken)
	}
	position.Play(attempt)
	if mayPend || position.Status() == board.Playing {
		next = append(next, position.Ghosts(enemy))
	}
	return next
}
