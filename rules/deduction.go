package rules

import (
	"bytes"
	"context"
	"errors"
	"slices"

	"errant/rules/board"
	"errant/rules/ghost"
)

// Deduction replays each announcement on every placement that was possible, and
// keeps those in which the referee would have said the same. It reads only views.

const maxPlacements = 250_000

var errTooManyPlacements = errors.New("too many placements to list")

// step is one announcement, between two sights of the player who heard it.
type step struct {
	before, after *ghost.Sight
	news          *Announcement
	attempt       ghost.Attempt // as much of it as was announced
	enemy         Color
	// escapes has, for some moves that can be made after the step, the squares
	// from which a hidden ghost could prevent each.
	escapes []Squares
	polls   int
}

func stepTo(view *View) *step {
	s := &step{before: &view.earlier.stance.(*ghostStance).sight, after: &view.stance.(*ghostStance).sight, news: &view.news}
	s.attempt = attemptOf(Action{Move: s.news.Move, Claim: s.news.Claim, Reveals: s.news.Reveals})
	s.enemy = s.before.Player.Other()
	return s
}

// follow returns the tracker that comes of t through the step.
func (s *step) follow(ctx context.Context, t *Tracker) (*Tracker, error) {
	var next *Tracker
	before := t.placements.unpack()
	switch placements, err := s.successors(ctx, before); {
	case errors.Is(err, errTooManyPlacements):
		next = s.relisted(s.roughly(t))
	case err != nil:
		return nil, err
	case bytes.Equal(placements.code, before.code):
		return t, nil
	default:
		next = trackerOf(placements, t.approximate)
		if s.news.unsettled {
			next.ghosts = t.ghosts - s.news.GhostsTaken.Count()
		}
	}
	next.generation = t.generation + 1
	return next, nil
}

func (s *step) successors(ctx context.Context, placements *placementList) (placementList, error) {
	switch {
	case ctx.Err() != nil:
		return placementList{}, ctx.Err()
	case placements.count == 0:
		return placementList{}, errTooManyPlacements
	}
	s.findEscapes()
	if s.news.Kind != GhostMoved || s.news.By != s.enemy {
		return s.sift(ctx, placements)
	}
	unmoved := s.before.Revealed[s.enemy].Without(s.attempt.From)
	next := &placementSet{families: newFamilies((placements.last &^ unmoved).Count()), common: unmoved}
	var err error
	if s.attempt.From == NoSquare && s.attempt.To == NoSquare {
		err = s.spread(ctx, placements, next)
	} else {
		err = s.replay(ctx, placements, func(placement Squares) int {
			next.add(placement)
			return next.count
		})
	}
	if err != nil {
		return placementList{}, err
	}
	return next.list(), nil
}

// sift is for a step in which no enemy ghost moves. What is left comes nearly in
// order, and so is cheap to sort.
func (s *step) sift(ctx context.Context, placements *placementList) (placementList, error) {
	next := make([]Squares, 0, placements.count)
	err := s.replay(ctx, placements, func(placement Squares) int {
		next = append(next, placement)
		return 0 // They are counted once the duplicates are gone.
	})
	if err != nil {
		return placementList{}, err
	}
	slices.Sort(next)
	if next = slices.Compact(next); len(next) > maxPlacements {
		return placementList{}, errTooManyPlacements
	}
	return listOf(next...), nil
}

// spread follows a ghost's move of which nothing was told. That is the costly
// step, so it does without the referee, and moves at once all the placements
// that differ only in the ghost that moves.
func (s *step) spread(ctx context.Context, placements *placementList, next *placementSet) error {
	const mostFamilies = 20_000 // to bound the map, and find an overflow early
	revealed := s.before.Revealed[s.enemy]
	moves := newFamilies((placements.last &^ revealed).Count())
	for placement := range placements.all() {
		hidden := placement &^ revealed
		for rest := hidden; rest != 0; rest &= rest - 1 {
			moves.add(hidden^rest&-rest, board.KnightAttacks(rest.First()))
		}
		if err := s.poll(ctx, next.count); err != nil {
			return err
		}
		if len(moves.byBase) < mostFamilies && placement != placements.last {
			continue
		}
		for base, targets := range moves.all(false) {
			next.addFamily(base, s.landings(revealed|base, targets))
			if err := s.poll(ctx, next.count); err != nil {
				return err
			}
		}
		clear(moves.byBase)
	}
	return nil
}

// landings returns the targets to which a ghost can have gone in a quiet move,
// with the enemy's other ghosts where they are.
func (s *step) landings(others, targets Squares) Squares {
	targets &^= others | s.before.Solid()
	shown := s.after.Revealed[s.enemy]
	switch unexplained := shown &^ others; {
	case board.Several(unexplained):
		return 0
	case unexplained != 0:
		targets &= unexplained
	}
	switch checking := board.KnightAttacks(s.after.King(s.after.Player)) &^ shown; {
	case others&checking != 0 && !s.after.GhostCheck:
		return 0
	case !s.after.GhostCheck:
		targets &^= checking
	case others&checking == 0:
		targets &= checking
	}
	for doubtful := targets & s.spoilers(others); doubtful != 0; doubtful &= doubtful - 1 {
		if to := doubtful.First(); !s.goesOn(others.With(to)) {
			targets = targets.Without(to)
		}
	}
	return targets
}

// replay follows any other announcement. The referee is asked once for each way
// in which ghosts stand on the squares that bear on it. Add takes a successor,
// and returns how many there are.
func (s *step) replay(ctx context.Context, placements *placementList, add func(Squares) int) error {
	var blocking Squares // where a ghost would leave the move pending, and not yet judged for mate
	if s.news.unsettled {
		blocking = s.before.Passes(s.attempt) &^ s.before.Revealed[s.enemy]
	}
	bearing, answers, count := s.bearing(), map[Squares][]Squares{}, 0
	for placement := range placements.all() {
		near := placement & bearing
		successors, asked := answers[near]
		if !asked {
			successors = s.answer(near)
			answers[near] = successors
		}
		for _, next := range successors {
			if next |= placement &^ bearing; placement&blocking != 0 || s.goesOn(next) {
				count = add(next)
			}
		}
		if err := s.poll(ctx, count); err != nil {
			return err
		}
	}
	return nil
}

// poll says why the step must stop, if so, with count placements found so far.
func (s *step) poll(ctx context.Context, count int) error {
	const every = 256
	if count > maxPlacements {
		return errTooManyPlacements
	}
	if s.polls++; s.polls%every == 0 {
		return ctx.Err()
	}
	return nil
}

// bearing returns the squares on which an enemy ghost can move, or make a
// difference to what was announced.
func (s *step) bearing() Squares {
	a, ownKing := s.attempt, s.before.King(s.before.Player)
	squares := s.news.Squares() | s.before.Revealed[s.enemy] | board.KnightAttacks(ownKing)
	switch {
	case s.news.Kind == GhostRevealed:
		return squares
	case a.From == NoSquare:
		return squares | board.KnightAttacks(a.To)
	case a.To == NoSquare:
		return squares | board.KnightAttacks(a.From)
	case a.From == ownKing:
		squares |= board.KnightAttacks(a.To)
		if s.before.Castles(a) {
			squares |= board.KnightAttacks((a.From + a.To) / 2)
		}
	case s.news.By == s.enemy && !s.news.EndsTurn():
		// The attempt may have counted on a ghost to shield its king.
		king := s.before.King(s.enemy)
		if a.From == king {
			king = a.To
		}
		for piece := range s.before.Side(s.before.Player).All() {
			squares |= board.Between(king, piece)
		}
	}
	return squares | s.before.Passes(a)
}

func (s *step) findEscapes() {
	bare := s.after.With(0)
	mover := bare.Sight(bare.Turn)
	for a := range mover.Candidates(board.AllSquares) {
		const enough = 12
		if len(s.escapes) < enough && !bare.Castles(a) && bare.Judge(a) == ghost.Stands && mover.Safe(a) {
			spoilers := a.To.Set()
			if a.From == bare.King(s.after.Player) && bare.Turn == s.after.Player {
				spoilers |= board.KnightAttacks(a.To)
			}
			s.escapes = append(s.escapes, spoilers)
		}
	}
}

// spoilers returns where one more ghost might prevent all the escapes that a
// placement leaves. That is every square if it leaves none.
func (s *step) spoilers(placement Squares) Squares {
	common := board.AllSquares
	for _, spoilers := range s.escapes {
		if placement&spoilers == 0 {
			if common &= spoilers; common == 0 {
				break
			}
		}
	}
	return common
}

// goesOn reports whether a placement after the step is no mate or stalemate.
func (s *step) goesOn(placement Squares) bool {
	if s.spoilers(placement) != board.AllSquares {
		return true
	}
	position := s.after.With(placement)
	return position.Status() == board.Playing
}

// answer returns what a placement can have become through the step, by the referee.
func (s *step) answer(placement Squares) (next []Squares) {
	position, news, attempt := s.before.With(placement), s.news, s.attempt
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
		// The player's own move passed over a square: it may be pending, or may
		// have taken a hidden ghost.
		if position.Judge(attempt) != ghost.Stands {
			return nil
		}
		if position.Blockers(attempt) != 0 {
			next = append(next, placement&^news.GhostsTaken)
		}
		position.Play(attempt)
		next = append(next, position.Ghosts(s.enemy))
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
func (s *step) failsAlike(position *ghost.Position, attempt ghost.Attempt) bool {
	mover := position.Sight(position.Turn)
	attempt.Reveals = board.AllSquares // It may have come with any.
	return mover.Available(attempt) && Refusal(position.Judge(attempt)) == s.news.Refusal &&
		(s.news.Kind != MoveBlocked || position.Blockers(attempt).Has(s.news.Square))
}

func (s *step) appendPlayed(next []Squares, position ghost.Position, attempt ghost.Attempt) []Squares {
	mover := position.Sight(position.Turn)
	if !mover.Reach(attempt.From).Has(attempt.To) || position.Judge(attempt) != ghost.Stands {
		return next
	}
	// What the move was seen to do includes its reveals and any ghost check, and
	// proves it safe, as that depends on the visible board alone.
	if taken := position.Play(attempt); taken.Ghosts != s.news.GhostsTaken || position.Sight(s.after.Player) != *s.after {
		return next
	}
	return append(next, position.Ghosts(s.enemy))
}
