package review

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"errant/ai"
	"errant/ai/engine"
	"errant/ai/explain"
	judging "errant/ai/review"
	"errant/rules"
	"errant/rules/text"
	"errant/saves/jsonfile"
)

const (
	// cacheVersion is the format of a cached review.
	cacheVersion = 1
	// judgeVersion rises when the marks or their reasons change, so that the reviews
	// that were stored before are recomputed.
	judgeVersion = 3
	// maxCached limits the number of files, at about 10 kB a review.
	maxCached = 2000
)

// A damaged review is recomputed and replaced. One from a newer release is
// recomputed too, but its file is never replaced or deleted.
var cacheFormat = jsonfile.Format[cachedReview]{
	Name: "the review", Version: cacheVersion, New: func() *cachedReview { return &cachedReview{} },
}

// A cachedReview is a review's own file, which is named after the game's moves. So it
// is still found after the game is renamed or exported, and the game's file is never changed.
type cachedReview struct {
	Version int             `json:"version"`
	Judge   int             `json:"judge"`
	Engine  string          `json:"engine,omitempty"`
	Nodes   int             `json:"nodes,omitempty"`
	Turns   []cachedVerdict `json:"turns"`
}

// A cachedVerdict is a verdict, with its turns in record notation.
type cachedVerdict struct {
	Best        string        `json:"best"`
	Chances     float64       `json:"chances"`
	BestChances float64       `json:"best_chances"`
	Doubt       float64       `json:"doubt,omitempty"`
	Merit       judging.Merit `json:"merit,omitempty"`
	MissedMate  bool          `json:"missed_mate,omitempty"`
	Reason      string        `json:"reason,omitempty"`
	Fault       string        `json:"fault,omitempty"`
	Refutation  []string      `json:"refutation,omitempty"`
	BestLine    []string      `json:"best_line,omitempty"`
	Placement   rules.Squares `json:"placement,omitempty"`
	Gamble      *GambleReport `json:"gamble,omitempty"`
}

// cachePath returns where a game's review is cached in a folder, or "" if there is no folder.
func cachePath(dir string, game *rules.Game) string {
	if dir == "" {
		return ""
	}
	hash := sha256.New()
	fmt.Fprintln(hash, game.Variant(), game.Start().FEN())
	for i := range game.Len() {
		fmt.Fprintln(hash, game.Entry(i).Text)
	}
	return filepath.Join(dir, fmt.Sprintf("%x.json", hash.Sum(nil)[:16]))
}

// Forget deletes a game's cached review, if it has one.
func Forget(dir string, game *rules.Game) {
	_ = cacheFormat.Remove(cachePath(dir, game)) // One that is left behind does no harm.
}

// saveCache stores the review if it is complete. It ignores a failure, which costs
// only the time to recompute the review.
func (r *Review) saveCache() {
	verdicts := r.Verdicts()
	if r.cachePath == "" || len(verdicts) < len(r.turns) {
		return
	}
	cached := cachedReview{Version: cacheVersion, Judge: judgeVersion, Engine: engine.ID(), Nodes: r.options.Nodes}
	for _, v := range verdicts {
		stored := cachedVerdict{
			Best:        v.Before.Notation(v.Best, rules.EngineLetters),
			Chances:     v.Chances,
			BestChances: v.BestChances,
			Doubt:       v.Doubt,
			Merit:       v.Merit,
			MissedMate:  v.MissedMate,
			Reason:      v.Reason,
			Fault:       v.Fault,
			Refutation:  v.RefutationNotation(rules.EngineLetters),
			Placement:   v.Placement,
			Gamble:      reportGamble(v.Gamble),
		}
		if len(v.BestLine) > 0 {
			stored.BestLine = v.BestLineNotation(rules.EngineLetters)
		}
		cached.Turns = append(cached.Turns, stored)
	}
	if err := cacheFormat.Overwrite(r.cachePath, &cached); err == nil {
		deleteOldest(r.options.Dir)
	}
}

// deleteOldest deletes the oldest review that may be deleted, if there are too many.
func deleteOldest(dir string) {
	entries, _ := os.ReadDir(dir)
	entries = slices.DeleteFunc(entries, func(entry os.DirEntry) bool { return filepath.Ext(entry.Name()) != ".json" })
	if len(entries) <= maxCached {
		return
	}
	written := map[string]time.Time{}
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			written[entry.Name()] = info.ModTime()
		}
	}
	slices.SortFunc(entries, func(a, b os.DirEntry) int { return written[a.Name()].Compare(written[b.Name()]) })
	for _, entry := range entries {
		if err := cacheFormat.Remove(filepath.Join(dir, entry.Name())); err == nil {
			return
		}
	}
}

// loadCache takes the verdicts from the cache, if it has valid ones from the same engine
// and a search of the same size.
func (r *Review) loadCache() {
	if r.cachePath == "" {
		return
	}
	if cached, err := cacheFormat.Read(r.cachePath); err == nil {
		r.restore(cached)
	}
}

// restore takes all the verdicts of a cached review, or none if any does not fit the game.
func (r *Review) restore(cached *cachedReview) {
	isStale := cached.Judge < judgeVersion || cached.Engine != engine.ID()
	if isStale || cached.Nodes != r.options.Nodes || len(cached.Turns) != len(r.turns) {
		return
	}
	turns := slices.Clone(r.turns)
	for i, stored := range cached.Turns {
		if err := stored.restore(&turns[i].Verdict); err != nil {
			return
		}
		turns[i].judged = true
	}
	r.turns = turns
}

var errMisfit = errors.New("the cached verdict does not fit its turn")

// restore fills in a verdict that has only its Index, Before and Played.
func (c cachedVerdict) restore(v *judging.Verdict) (err error) {
	inRange := 0 <= c.Chances && c.Chances <= c.BestChances && c.BestChances <= 1 && c.Doubt >= 0
	knownMerit := c.Merit == judging.NoMerit || c.Merit == judging.OnlyMove || c.Merit == judging.Sacrifice
	if !inRange || !knownMerit {
		return errMisfit
	}
	v.Chances, v.BestChances = c.Chances, c.BestChances
	v.Doubt = c.Doubt
	v.Merit = c.Merit
	v.MissedMate = c.MissedMate
	v.Placement = c.Placement
	v.Reason = text.Line(c.Reason)
	v.Fault = text.Line(c.Fault)
	v.Gamble, err = c.Gamble.restore(v.Before)
	if err != nil {
		return err
	}
	v.Best = v.Played
	if c.Best != v.Before.Notation(v.Played, rules.EngineLetters) {
		v.Best, err = v.Before.Parse(c.Best, rules.EngineLetters)
	}
	if err != nil || !v.IsMarked() {
		return err
	}
	v.Refutation, err = parseLine(v, &v.Played, c.Refutation)
	if err != nil {
		return err
	}
	v.BestLine, err = parseLine(v, nil, c.BestLine)
	return err
}

// restore returns the gamble that a report describes in a view. A nil report gives none.
func (r *GambleReport) restore(before *rules.View) (ai.Gamble, error) {
	if r == nil {
		return ai.Gamble{}, nil
	}
	target, isSquare := rules.ParseSquare(r.Target)
	roles := before.Variant().Roles()
	victim := slices.IndexFunc(roles, func(role rules.Role) bool { return role.String() == r.Victim })
	if !isSquare || victim < 0 || r.Chance <= 0 || r.Chance > 1 {
		return ai.Gamble{}, errMisfit
	}
	return ai.Gamble{Chance: r.Chance, Victim: roles[victim], Target: target}, nil
}

// parseLine reads turns that start in a verdict's position or, if after is not nil, after that turn.
func parseLine(v *judging.Verdict, after *rules.Action, turns []string) ([]rules.Action, error) {
	if len(turns) == 0 {
		return nil, nil
	}
	game, err := explain.StartGame(v.Before, v.Placement)
	if err != nil {
		return nil, err
	}
	if after != nil {
		played := explain.PlayTurn(game, *after)
		if !played {
			return nil, errMisfit
		}
	}
	var line []rules.Action
	for i, notation := range turns {
		action, err := game.Parse(notation, rules.EngineLetters)
		if err != nil {
			return nil, err
		}
		// The best line may end in a try that the assumed ghosts refuse, or could block.
		mayFail := after == nil && i == len(turns)-1 && game.Variant().Hidden()
		played := explain.PlayTurn(game, action)
		if !played && !mayFail {
			return nil, errMisfit
		}
		line = append(line, action)
	}
	return line, nil
}
