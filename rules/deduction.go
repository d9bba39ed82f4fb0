package rules

import (
	"slices"

	"errant/internal/game/board"
	"errant/internal/game/ghost"
)

// Deduction replays each announcement on every placement that was possible, and
// keeps those in which the referee would have said the same. It reads only views.

const (
	maxPlacements = 250_000
	// relistBelow is how few a rough tracker's combinations must be before they
	// are listed again. It is far below the limit, or they would soon overflow.
	relistBelow = 20_000
)

// step is one announcement, between two sights of the player who heard it.
type step struct {
	before, after *ghost.Sight
	news          *Announcement
}

// after returns the tracker of the view that follows t's.
func (t *Tracker) after(view *View) *Tracker {
	s := step{&view.earlier.stance.(*ghostStance).sight, &view.stance.(*ghostStance).sight, &view.news}
	if t.placements == nil {
		return t.roughlyAfter(s)
	}
	next := make([]Squares, 0, len(t.placements))
	for _, placement := range t.placements {
		// Duplicates are many, so there is room for them before the count is taken.
		if next = s.appendSuccessors(next, placement); len(next) > 8*maxPlacements {
			if next = distinct(next); len(next) > 2*maxPlacements {
				return t.roughlyAfter(s)
			}
		}
	}
	next = distinct(next)
	if !s.news.unsettled {
		next = slices.DeleteFunc(next, func(placement Squares) bool { return !s.goesOn(placement) })
	}
	switch {
	case len(next) > maxPlacements:
		return t.roughlyAfter(s)
	case slices.Equal(next, t.placements):
		return t
	}
	tracker := trackerOf(slices.Clone(next), t.approximate)
	if s.news.unsettled {
		tracker.ghosts = t.ghosts - s.news.GhostsTaken.Count()
	}
	return tracker
}

func distinct(placements []Squares) []Squares {
	slices.Sort(placements)
	return slices.Compact(placements)
}

// goesOn reports whether a placement after the step is no mate or stalemate.
func (s step) goesOn(placement Squares) bool {
	position := s.after.With(placement)
	return position.Status() == board.Playing
}

// appendSuccessors adds what a placement can have become through the step.
func (s step) appendSuccessors(next []Squares, placement Squares) []Squares {
	position, news := s.before.With(placement), s.news
	attempt := attemptOf(Action{Move: news.Move, Claim: news.Claim, Reveals: news.Reveals})
	switch {
	case news.Kind == GhostRevealed:
		if position.Hidden[news.By].Has(news.Square) {
			next = append(next, placement)
		}
	case !news.EndsTurn():
		if s.failsAlike(&position, attempt) {
			next = append(next, placement)
		}
	case news.unsettled:
		next = s.appendUnsettled(next, position, attempt)
	default:
		origins := position.Hidden[news.By].Without(attempt.To) // A standing claim names its origin.
		if attempt.From != NoSquare {
			origins = attempt.From.Set()
		}
		for attempt.From = range origins.All() {
			targets := board.KnightAttacks(attempt.From) &^ position.Solid()
			if news.Move.To != NoSquare {
				targets = news.Move.To.Set()
			}
			for attempt.To = range targets.All() {
				next = s.appendPlayed(next, position, attempt)
			}
		}
	}
	return next
}

// failsAlike reports whether the attempt would be refused or blocked as it was.
func (s step) failsAlike(position *ghost.Position, attempt ghost.Attempt) bool {
	mover := position.Sight(position.Turn)
	attempt.Reveals = board.AllSquares // It may have come with any.
	return mover.Available(attempt) && Refusal(position.Judge(attempt)) == s.news.Refusal &&
		(s.news.Kind != MoveBlocked || position.Blockers(attempt).Has(s.news.Square))
}

func (s step) appendPlayed(next []Squares, position ghost.Position, attempt ghost.Attempt) []Squares {
	mover := position.Sight(position.Turn)
	if !mover.Reach(attempt.From).Has(attempt.To) || position.Judge(attempt) != ghost.Stands {
		return next
	}
	// What the move was seen to do includes its reveals and any ghost check, and
	// proves it safe, as that depends on the visible board alone.
	if taken := position.Play(attempt); taken.Ghosts != s.news.GhostsTaken || position.Sight(s.after.Player) != *s.after {
		return next
	}
	return append(next, position.Ghosts(s.after.Player.Other()))
}

// appendUnsettled is for the player's own move that passed over a square: it
// may be pending, or may have taken a hidden ghost.
func (s step) appendUnsettled(next []Squares, position ghost.Position, attempt ghost.Attempt) []Squares {
	enemy := s.before.Player.Other()
	if position.Judge(attempt) != ghost.Stands {
		return next
	}
	mayPend := position.Blockers(attempt) != 0
	if mayPend {
		next = append(next, position.Ghosts(enemy)&^s.news.GhostsTaken)
	}
	if position.Play(attempt); mayPend || position.Status() == board.Playing {
		next = append(next, position.Ghosts(enemy))
	}
	return next
}

// roughlyAfter follows only the squares where a ghost can be.
func (t *Tracker) roughlyAfter(s step) *Tracker {
	news, enemy := s.news, s.before.Player.Other()
	next := &Tracker{squares: t.squares, ghosts: t.ghosts, approximate: true}
	switch {
	case !news.EndsTurn():
	case news.By != enemy:
		next.squares &^= news.GhostsTaken
		next.ghosts -= news.GhostsTaken.Count()
	case news.Move.Promotion == Ghost:
		next.squares |= news.Move.To.Set()
		next.ghosts++
	case news.Kind == GhostMoved && news.Move.To != NoSquare:
		next.squares |= news.Move.To.Set()
	case news.Kind == GhostMoved:
		for from := range t.squares.All() {
			next.squares |= board.KnightAttacks(from)
		}
	}
	if news.unsettled {
		return next
	}
	next.squares &^= s.after.Bodies()
	revealed := s.after.Revealed[enemy]
	free, hidden := next.squares&^revealed, next.ghosts-revealed.Count()
	if combinations(free.Count(), hidden) >= relistBelow {
		return next
	}
	return trackerOf(distinct(s.appendCombinations(nil, revealed, free, hidden)), true)
}

// combinations returns n choose k, or something past relistBelow.
func combinations(n, k int) int {
	count := 1
	for i := 1; i <= k && count < relistBelow; i++ {
		count = count * (n - k + i) / i
	}
	return count
}

// appendCombinations adds the valid placements that have count more ghosts on
// the free squares.
func (s step) appendCombinations(placements []Squares, placed, free Squares, count int) []Squares {
	if count == 0 {
		if position := s.after.With(placed); position.CheckGhosts() == nil {
			placements = append(placements, placed)
		}
		return placements
	}
	for ; free.Count() >= count; free &= free - 1 {
		placements = s.appendCombinations(placements, placed.With(free.First()), free&(free-1), count-1)
	}
	return placements
}
