// Package library is the way to a user's records for every front end: it lists,
// opens, resumes, exports and deletes them, and hands out none that can be read
// for its secrets.
package library

import (
	"cmp"
	"errors"
	"slices"

	"errant/play/letters"
	"errant/play/matchup"
	"errant/play/profile"
	"errant/play/review"
	"errant/play/study"
	"errant/saves"
)

// A Library is one user's saved games and studies.
type Library struct {
	games, studies, post *saves.Store
	box                  *letters.Box
	reviewsDir           string
}

// New returns the library of a user whose games are kept.
func New(user *profile.Profile) *Library {
	return &Library{games: user.Games, studies: user.Studies, post: user.Post, box: letters.NewBox(user), reviewsDir: user.ReviewsDir}
}

// holds reports whether a file is one of the library's own.
func (l *Library) holds(path string) bool {
	return slices.ContainsFunc([]*saves.Store{l.games, l.studies, l.post}, func(s *saves.Store) bool { return s != nil && s.Holds(path) })
}

// Latest lists the studies, the games by post and at most the n games that were begun last, the last
// changed first. They have not been read yet.
func (l *Library) Latest(n int) (games []*Game, err error) {
	listings, err := l.games.Latest(n)
	if l.post != nil {
		letters, unlisted := l.post.List()
		listings, err = append(listings, letters...), cmp.Or(err, unlisted)
	}
	played := len(listings)
	if l.studies != nil {
		studies, unlisted := l.studies.List()
		listings, err = append(listings, studies...), cmp.Or(err, unlisted)
	}
	for i, listing := range listings {
		games = append(games, &Game{Summary: saves.Summary{Listing: listing}, IsStudy: i >= played})
	}
	slices.SortStableFunc(games, func(a, b *Game) int { return b.Modified.Compare(a.Modified) })
	return games, err
}

// Newest returns the unfinished game that was played last, and the faults of the
// damaged files that it had to pass over.
func (l *Library) Newest() (newest saves.Summary, found bool, damaged []error) {
	return l.games.Newest()
}

// Delete removes a game or a study, and its review, unless another running copy has it.
func (l *Library) Delete(game *Game) error {
	for record, err := range saves.ReadFile(game.Path, saves.ReadOptions{}) {
		if err == nil {
			review.Forget(l.reviewsDir, record.Game)
		}
	}
	return l.games.Delete(game.Listing)
}

// An InUseError is [saves.ErrInUse], with the game to be shown but not played.
type InUseError struct{ Replay *study.Replay }

func (e *InUseError) Error() string { return saves.ErrInUse.Error() }
func (e *InUseError) Unwrap() error { return saves.ErrInUse }

// Resume reads a game to go on with it, and returns any notes on how it was read.
// A file from outside the library is left alone, and play goes on in a new one
// or, if it is a letter, in its game by post.
func (l *Library) Resume(path string) (match matchup.Match, notes []error, err error) {
	if match, notes, err = l.resumeByPost(path); !errors.Is(err, letters.ErrNoLetter) {
		return match, notes, err
	}
	record, file, err := l.games.Resume(path)
	if errors.Is(err, saves.ErrInUse) {
		replay := study.NewReplay(record)
		replay.Path, replay.ReadOnly = path, true
		err = &InUseError{replay}
	}
	if err != nil {
		return match, nil, err
	}
	for _, warning := range record.Reading.Warnings {
		notes = append(notes, errors.New(warning))
	}
	return matchup.MatchOf(record, file), notes, nil
}
