package rules

import (
	"bytes"
	"context"
	"errors"
	"slices"

	"errant/rules/board"
	"errant/rules/ghost"
)

// This file deduces where the enemy ghosts can be in Ghostrider. A placement is a set
// of squares for them. Each announcement is replayed on every placement that was
// possible before it, and a placement survives if the referee would have announced the
// same. Only the player's own views are read, so the result leaks nothing.

// maxPlacements is the most placements that a tracker lists. Beyond it, the tracker
// keeps only the squares on which a ghost can be.
const maxPlacements = 250_000

var errTooManyPlacements = errors.New("too many placements to list")

// deductionStep is one announcement as a player heard it. Its methods turn the
// placements that were possible before it into those that are possible after it.
type deductionStep struct {
	before, after *ghost.Sight // what the player sees
	announcement  *Announcement
	attempt       ghost.Attempt // the move; a square that was not announced is NoSquare
	enemy         Color
	// moveStoppers has an element for each of a few moves that the side to move could
	// make after the step: the squares from which a hidden enemy ghost might prevent
	// it. A placement that prevents none of them is not mate or stalemate.
	moveStoppers []Squares
	polls        int // calls of checkLimits
}

// deductionStepTo returns the step that led to a Ghostrider player's view.
func deductionStepTo(view *View) *deductionStep {
	before := &view.earlier.state.(*ghostSeatState).sight
	heard := &view.announcement
	return &deductionStep{
		before:       before,
		after:        &view.state.(*ghostSeatState).sight,
		announcement: heard,
		attempt:      attemptOf(Action{Move: heard.Move, Claim: heard.Claim, Reveals: heard.Reveals}),
		enemy:        before.Player.Other(),
	}
}

// apply returns the tracker after the step, given the one before it. If the step
// changes no placement, it returns t itself. It fails only if ctx ends.
func (s *deductionStep) apply(ctx context.Context, t *Tracker) (*Tracker, error) {
	before := t.placements.unpack()
	after, err := s.successors(ctx, before)
	var next *Tracker
	switch {
	case errors.Is(err, errTooManyPlacements):
		next = s.listPlacementsIfFew(s.applyToSquares(t))
	case err != nil:
		return nil, err
	case bytes.Equal(after.encoded, before.encoded):
		return t, nil
	default:
		next = newTracker(after, t.approximate)
		if s.announcement.provisional {
			// The move may have captured a hidden ghost, but that is not known yet.
			next.ghosts = t.ghosts - s.announcement.GhostsTaken.Count()
		}
	}
	next.generation = t.generation + 1
	return next, nil
}

// successors returns the placements that are possible after the step. It returns
// errTooManyPlacements if there are too many to list, now or before the step.
func (s *deductionStep) successors(ctx context.Context, placements *placementList) (placementList, error) {
	switch {
	case ctx.Err() != nil:
		return placementList{}, ctx.Err()
	case placements.count == 0:
		return placementList{}, errTooManyPlacements
	}
	s.findMoveStoppers()
	if s.announcement.Kind != GhostMoved || s.announcement.By != s.enemy {
		return s.successorsWithoutGhostMove(ctx, placements)
	}
	// The revealed ghosts that did not move are the same in every placement.
	common := s.before.Revealed[s.enemy].Without(s.attempt.From)
	varying := (placements.last &^ common).Count()
	next := &placementSet{families: newFamilies(varying), common: common}
	var err error
	if s.attempt.From == NoSquare && s.attempt.To == NoSquare {
		err = s.successorsOfSecretMove(ctx, placements, next)
	} else {
		err = s.replayOnEach(ctx, placements, func(placement Squares) int {
			next.add(placement)
			return next.count
		})
	}
	if err != nil {
		return placementList{}, err
	}
	return next.list(), nil
}

// successorsWithoutGhostMove handles a step in which no enemy ghost moved. The
// placements that remain are nearly in order, so a slice is cheap to sort.
func (s *deductionStep) successorsWithoutGhostMove(ctx context.Context, placements *placementList) (placementList, error) {
	next := make([]Squares, 0, placements.count)
	err := s.replayOnEach(ctx, placements, func(placement Squares) int {
		next = append(next, placement)
		return 0 // The limit is checked below, once the duplicates are gone.
	})
	if err != nil {
		return placementList{}, err
	}
	slices.Sort(next)
	next = slices.Compact(next)
	if len(next) > maxPlacements {
		return placementList{}, errTooManyPlacements
	}
	return newPlacementList(next...), nil
}

// successorsOfSecretMove adds to next the placements after an enemy ghost move of
// which no square was announced. This is the costly step, so it does not replay each
// move. It groups the moves by the ghosts that stay (the base), and handles all the
// destinations for one base as a single bitboard.
func (s *deductionStep) successorsOfSecretMove(ctx context.Context, placements *placementList, next *placementSet) error {
	const batchSize = 20_000 // Batches bound the map of bases, and find an overflow early.
	revealed := s.before.Revealed[s.enemy]
	moves := newFamilies((placements.last &^ revealed).Count())
	for placement := range placements.all() {
		hidden := placement &^ revealed
		for rest := hidden; rest != 0; rest &= rest - 1 {
			mover := rest & -rest
			moves.add(hidden^mover, board.KnightAttacks(mover.First()))
		}
		if err := s.checkLimits(ctx, next.count); err != nil {
			return err
		}
		if len(moves.byBase) < batchSize && placement != placements.last {
			continue
		}
		for base, targets := range moves.all(false) {
			next.addFamily(base, s.possibleLandings(revealed|base, targets))
			if err := s.checkLimits(ctx, next.count); err != nil {
				return err
			}
		}
		clear(moves.byBase)
	}
	return nil
}

// possibleLandings returns those targets on which the enemy ghost that moved in secret
// can have landed, if the enemy's other ghosts are on others.
func (s *deductionStep) possibleLandings(others, targets Squares) Squares {
	targets &^= others | s.before.Solid()

	// A ghost that is now revealed, and is not one of the others, is the one that moved.
	revealed := s.after.Revealed[s.enemy]
	unexplained := revealed &^ others
	if board.Several(unexplained) {
		return 0
	}
	if unexplained != 0 {
		targets &= unexplained
	}

	// A hidden ghost attacks the player's king exactly if ghost check was announced.
	checkSquares := board.KnightAttacks(s.after.King(s.after.Player)) &^ revealed
	othersCheck := others&checkSquares != 0
	switch {
	case !s.after.GhostCheck && othersCheck:
		return 0
	case !s.after.GhostCheck:
		targets &^= checkSquares
	case !othersCheck:
		targets &= checkSquares
	}

	// The game did not end, which rules out any landing that mates or stalemates.
	for doubtful := targets & s.squaresStoppingAllMoves(others); doubtful != 0; doubtful &= doubtful - 1 {
		to := doubtful.First()
		if !s.gameContinues(others.With(to)) {
			targets = targets.Without(to)
		}
	}
	return targets
}

// replayOnEach replays the announcement on every placement, and passes each successor
// to add, which returns the number collected so far. Only the ghosts on the relevant
// squares affect the result, so it replays once for each arrangement of those.
func (s *deductionStep) replayOnEach(ctx context.Context, placements *placementList, add func(Squares) int) error {
	// With a ghost on one of these the move may be pending, and so not yet judged for
	// mate.
	var blockSquares Squares
	if s.announcement.provisional {
		blockSquares = s.before.Passes(s.attempt) &^ s.before.Revealed[s.enemy]
	}
	relevant := s.relevantSquares()
	replayed := map[Squares][]Squares{}
	count := 0
	for placement := range placements.all() {
		near := placement & relevant
		successors, cached := replayed[near]
		if !cached {
			successors = s.replay(near)
			replayed[near] = successors
		}
		for _, next := range successors {
			next |= placement &^ relevant
			if placement&blockSquares != 0 || s.gameContinues(next) {
				count = add(next)
			}
		}
		if err := s.checkLimits(ctx, count); err != nil {
			return err
		}
	}
	return nil
}

// checkLimits returns an error if count exceeds maxPlacements or ctx has ended. For
// speed, it looks at ctx only now and then.
func (s *deductionStep) checkLimits(ctx context.Context, count int) error {
	const contextInterval = 256
	if count > maxPlacements {
		return errTooManyPlacements
	}
	s.polls++
	if s.polls%contextInterval == 0 {
		return ctx.Err()
	}
	return nil
}

// relevantSquares returns the squares on which an enemy ghost could have made the
// announced move, or could have changed what was announced.
func (s *deductionStep) relevantSquares() Squares {
	a := s.attempt
	ownKing := s.before.King(s.before.Player)
	squares := s.announcement.Squares() | s.before.Revealed[s.enemy] | board.KnightAttacks(ownKing)
	switch {
	case s.announcement.Kind == GhostRevealed:
		return squares
	case a.From == NoSquare:
		return squares | board.KnightAttacks(a.To)
	case a.To == NoSquare:
		return squares | board.KnightAttacks(a.From)
	case a.From == ownKing:
		squares |= board.KnightAttacks(a.To)
		if s.before.Castles(a) {
			crossed := (a.From + a.To) / 2
			squares |= board.KnightAttacks(crossed)
		}
	case s.announcement.By == s.enemy && !s.announcement.EndsTurn():
		// The enemy's failed attempt may have needed a ghost to shield its king.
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

// findMoveStoppers fills s.moveStoppers, from the moves that would be legal after the
// step if the enemy had no hidden ghost.
func (s *deductionStep) findMoveStoppers() {
	const enoughMoves = 12
	position := s.after.With(0)
	mover := position.Sight(position.Turn)
	for a := range mover.Candidates(board.AllSquares) {
		if len(s.moveStoppers) == enoughMoves {
			return
		}
		if position.Castles(a) || position.Judge(a) != ghost.Stands || !mover.Safe(a) {
			continue
		}
		stoppers := a.To.Set()
		if position.Turn == s.after.Player && a.From == position.King(s.after.Player) {
			stoppers |= board.KnightAttacks(a.To)
		}
		s.moveStoppers = append(s.moveStoppers, stoppers)
	}
}

// squaresStoppingAllMoves returns the squares on which one more ghost, added to a
// placement, might prevent every move of s.moveStoppers. If the placement might
// prevent them all already, that is every square.
func (s *deductionStep) squaresStoppingAllMoves(placement Squares) Squares {
	common := board.AllSquares
	for _, stoppers := range s.moveStoppers {
		if placement&stoppers != 0 {
			continue
		}
		common &= stoppers
		if common == 0 {
			break
		}
	}
	return common
}

// gameContinues reports whether the position after the step is neither mate nor
// stalemate, if the enemy ghosts are on placement.
func (s *deductionStep) gameContinues(placement Squares) bool {
	if s.squaresStoppingAllMoves(placement) != board.AllSquares {
		return true
	}
	position := s.after.With(placement)
	return position.Status() == board.Playing
}

// replay returns the placements that one placement can have become through the step.
// It returns none if the referee would then have announced something else.
func (s *deductionStep) replay(placement Squares) []Squares {
	position := s.before.With(placement)
	heard := s.announcement
	switch {
	case heard.Kind == GhostRevealed:
		if position.Hidden[heard.By].Has(heard.Square) {
			return []Squares{placement}
		}
		return nil
	case !heard.EndsTurn():
		if s.failsAsAnnounced(&position, s.attempt) {
			return []Squares{placement}
		}
		return nil
	case heard.provisional:
		return s.replayProvisional(position, placement)
	default:
		return s.replayMove(position)
	}
}

// replayProvisional replays the player's own move that passed over a square. The player
// does not know yet whether it is pending, or whether it captured a hidden ghost.
func (s *deductionStep) replayProvisional(position ghost.Position, placement Squares) (next []Squares) {
	if position.Judge(s.attempt) != ghost.Stands {
		return nil
	}
	if position.Blockers(s.attempt) != 0 { // The move is pending, or has been allowed.
		next = append(next, placement&^s.announcement.GhostsTaken)
	}
	position.Play(s.attempt)
	return append(next, position.Ghosts(s.enemy))
}

// replayMove replays a completed move. If its origin or destination was not announced,
// it tries each that a ghost could have had.
func (s *deductionStep) replayMove(position ghost.Position) (next []Squares) {
	origins := s.attempt.From.Set()
	if s.attempt.From == NoSquare {
		// This is not a standing claim, whose origin is always announced.
		origins = position.Hidden[s.announcement.By].Without(s.attempt.To)
	}
	attempt := s.attempt
	for from := range origins.All() {
		targets := s.attempt.To.Set()
		if s.attempt.To == NoSquare {
			targets = board.KnightAttacks(from) &^ position.Solid()
		}
		for to := range targets.All() {
			attempt.From, attempt.To = from, to
			next = s.appendIfAsAnnounced(next, position, attempt)
		}
	}
	return next
}

// failsAsAnnounced reports whether the attempt could be made in a position, and would
// be refused or blocked there in the way that was announced.
func (s *deductionStep) failsAsAnnounced(position *ghost.Position, attempt ghost.Attempt) bool {
	mover := position.Sight(position.Turn)
	attempt.Reveals = board.AllSquares // A failed attempt's reveals are not announced.
	if !mover.Available(attempt) || Refusal(position.Judge(attempt)) != s.announcement.Refusal {
		return false
	}
	return s.announcement.Kind != MoveBlocked || position.Blockers(attempt).Has(s.announcement.Square)
}

// appendIfAsAnnounced plays an attempt, and appends the enemy ghosts' new placement if
// the player would have heard and seen exactly what they did.
func (s *deductionStep) appendIfAsAnnounced(next []Squares, position ghost.Position, attempt ghost.Attempt) []Squares {
	mover := position.Sight(position.Turn)
	if !mover.Reach(attempt.From).Has(attempt.To) || position.Judge(attempt) != ghost.Stands {
		return next
	}
	taken := position.Play(attempt)
	// Equal sights mean equal reveals and ghost check. They also prove that the move left
	// its king safe, since that depends only on the visible board.
	if taken.Ghosts != s.announcement.GhostsTaken || position.Sight(s.after.Player) != *s.after {
		return next
	}
	return append(next, position.Ghosts(s.enemy))
}
