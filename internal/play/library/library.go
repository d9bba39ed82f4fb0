// Package library is the way to a user's records for every front end: it lists,
// opens, resumes, exports and deletes them, and hands out none that can be read
// for its secrets.
package library

import (
	"errors"

	"errant/internal/play/matchup"
	"errant/internal/play/profile"
	"errant/internal/play/study"
	"errant/saves"
)

// A Library is one user's saved games.
type Library struct{ games *saves.Store }

// New returns the library of a user whose games are kept.
func New(user *profile.Profile) *Library { return &Library{games: user.Games} }

// Latest lists at most the n games that were begun last, the last played first.
// They have not been read yet.
func (l *Library) Latest(n int) ([]*Game, error) {
	listings, err := l.games.Latest(n)
	games := make([]*Game, len(listings))
	for i, listing := range listings {
		games[i] = &Game{Summary: saves.Summary{Listing: listing}}
	}
	return games, err
}

// Newest returns the unfinished game that was played last, and the faults of the
// damaged files that it had to pass over.
func (l *Library) Newest() (newest saves.Summary, found bool, damaged []error) {
	return l.games.Newest()
}

// Delete removes a game, unless it is being played.
func (l *Library) Delete(game *Game) error { return l.games.Delete(game.Listing) }

// An InUseError is [saves.ErrInUse], with the game to be shown but not played.
type InUseError struct{ Replay *study.Replay }

func (e *InUseError) Error() string { return saves.ErrInUse.Error() }
func (e *InUseError) Unwrap() error { return saves.ErrInUse }

// Resume reads a game to go on with it. A file from outside the library is left
// alone, and play goes on in a new one.
func (l *Library) Resume(path string) (matchup.Match, error) {
	record, file, err := l.games.Resume(path)
	if errors.Is(err, saves.ErrInUse) {
		replay := study.NewReplay(record)
		replay.Path, replay.ReadOnly = path, true
		err = &InUseError{replay}
	}
	return matchup.MatchOf(record, file), err
}
