// Package library lists, opens, resumes, exports and deletes a user's records, for
// every front end. It gives out summaries, replays and matches, and never a record
// from which hidden moves could be read.
package library

import (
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

// New returns the library of a user whose games are saved.
func New(user *profile.Profile) *Library {
	return &Library{games: user.Games, studies: user.Studies, post: user.Post, box: letters.NewBox(user), reviewsDir: user.ReviewsDir}
}

// holds reports whether a file is one of the library's own.
func (l *Library) holds(path string) bool {
	return slices.ContainsFunc([]*saves.Store{l.games, l.studies, l.post}, func(s *saves.Store) bool { return s != nil && s.Holds(path) })
}

// Latest lists the studies, the games by post and at most the n games that were begun
// last. The last changed comes first. None has been read yet: see [Item.Read].
func (l *Library) Latest(n int) (games []*Item, firstErr error) {
	add := func(listings []saves.Listing, err error, areStudies bool) {
		for _, listing := range listings {
			games = append(games, &Item{Summary: saves.Summary{Listing: listing}, IsStudy: areStudies})
		}
		if firstErr == nil {
			firstErr = err
		}
	}
	listings, err := l.games.Latest(n)
	add(listings, err, false)
	if l.post != nil {
		listings, err = l.post.List()
		add(listings, err, false)
	}
	if l.studies != nil {
		listings, err = l.studies.List()
		add(listings, err, true)
	}
	slices.SortStableFunc(games, func(a, b *Item) int { return b.Modified.Compare(a.Modified) })
	return games, firstErr
}

// Newest returns the unfinished game that was played last, and the errors of the
// damaged files that it had to skip.
func (l *Library) Newest() (newest saves.Summary, found bool, damaged []error) {
	return l.games.Newest()
}

// Delete removes a game or a study, and its review, unless another running copy has it.
func (l *Library) Delete(game *Item) error {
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
	match, notes, err = l.resumeByPost(path)
	if !errors.Is(err, letters.ErrNoLetter) {
		return match, notes, err
	}
	record, file, err := l.games.Resume(path)
	if errors.Is(err, saves.ErrInUse) {
		replay := study.NewReplay(record)
		replay.Path = path
		replay.ReadOnly = true
		err = &InUseError{Replay: replay}
	}
	if err != nil {
		return match, nil, err
	}
	for _, warning := range record.Reading.Warnings {
		notes = append(notes, errors.New(warning))
	}
	return matchup.MatchOf(record, file), notes, nil
}
