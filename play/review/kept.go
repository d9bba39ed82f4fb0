package review

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"errant/ai/explain"
	judging "errant/ai/review"
	"errant/rules"
	"errant/rules/text"
	"errant/saves/jsonfile"
)

const (
	// keptVersion is the format of a kept review.
	keptVersion = 1
	// judgeVersion rises when a fault in the judging is fixed, so that reviews
	// stored with it are recomputed. Version 0 took a second occurrence for a draw.
	judgeVersion = 1
	// mostKept bounds the folder, at about 10 kB a review.
	mostKept = 2000
)

// A damaged review is recomputed and replaced. One from a newer release is
// recomputed too, but its file is never replaced or deleted.
var keptFormat = jsonfile.Format[keptReview]{
	Name: "the review", Version: keptVersion, New: func() *keptReview { return &keptReview{} },
}

// A keptReview is a file, named by its game's moves. So it follows the game
// through a renaming or an export, and a file that was only opened is not touched.
type keptReview struct {
	Version int        `json:"version"`
	Judge   int        `json:"judge"`
	Nodes   int        `json:"nodes,omitempty"`
	Turns   []keptTurn `json:"turns"`
}

// A keptTurn is a verdict, with its turns in record notation.
type keptTurn struct {
	Best        string        `json:"best"`
	Chances     float64       `json:"chances"`
	BestChances float64       `json:"best_chances"`
	MissedMate  bool          `json:"missed_mate,omitempty"`
	Reason      string        `json:"reason,omitempty"`
	Fault       string        `json:"fault,omitempty"`
	Refutation  []string      `json:"refutation,omitempty"`
	BestLine    []string      `json:"best_line,omitempty"`
	Placement   rules.Squares `json:"placement,omitempty"`
}

func keptPath(dir string, game *rules.Game) string {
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

// Forget deletes a game's kept review, if it has one.
func Forget(dir string, game *rules.Game) {
	_ = keptFormat.Remove(keptPath(dir, game)) // One that is left behind does no harm.
}

// keep stores a complete review. A failure costs only the time to work it out again.
func (r *Review) keep() {
	verdicts := r.Verdicts()
	if r.path == "" || len(verdicts) < len(r.turns) {
		return
	}
	kept := keptReview{Version: keptVersion, Judge: judgeVersion, Nodes: r.options.Nodes}
	for _, v := range verdicts {
		kept.Turns = append(kept.Turns, keptTurn{
			v.Before.Notation(v.Best, rules.EngineLetters), v.Chances, v.BestChances, v.MissedMate,
			v.Reason, v.Fault, v.RefutationNotation(rules.EngineLetters), v.BestLineNotation(rules.EngineLetters), v.Placement,
		})
	}
	if err := keptFormat.Overwrite(r.path, &kept); err == nil {
		dropOldest(r.options.Dir)
	}
}

// dropOldest deletes the oldest review that may be deleted, if there are too many.
func dropOldest(dir string) {
	entries, _ := os.ReadDir(dir)
	entries = slices.DeleteFunc(entries, func(entry os.DirEntry) bool { return filepath.Ext(entry.Name()) != ".json" })
	if len(entries) <= mostKept {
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
		if err := keptFormat.Remove(filepath.Join(dir, entry.Name())); err == nil {
			return
		}
	}
}

// load takes in the kept review, if there is a sound one of the same size.
func (r *Review) load() {
	if r.path == "" {
		return
	}
	if kept, err := keptFormat.Read(r.path); err == nil {
		r.restore(kept)
	}
}

// restore takes all the verdicts of a kept review, or none if any does not fit the game.
func (r *Review) restore(kept *keptReview) {
	if kept.Judge < judgeVersion || kept.Nodes != r.options.Nodes || len(kept.Turns) != len(r.turns) {
		return
	}
	turns := slices.Clone(r.turns)
	for i, k := range kept.Turns {
		if turns[i].judged = true; k.restore(&turns[i].Verdict) != nil {
			return
		}
	}
	r.turns = turns
}

var errUnsound = errors.New("the kept verdict does not fit its turn")

// restore fills in a verdict that has its Before and Played.
func (k keptTurn) restore(v *judging.Verdict) error {
	v.Chances, v.BestChances, v.MissedMate, v.Placement = k.Chances, k.BestChances, k.MissedMate, k.Placement
	v.Reason, v.Fault = text.Line(k.Reason), text.Line(k.Fault)
	if !(0 <= v.Chances && v.Chances <= v.BestChances && v.BestChances <= 1) {
		return errUnsound
	}
	played, err := v.Before.Notation(v.Played, rules.EngineLetters), error(nil)
	if v.Best = v.Played; k.Best != played {
		v.Best, err = v.Before.Parse(k.Best, rules.EngineLetters)
	}
	if err != nil || !v.IsMarked() {
		return err
	}
	var errBest error
	v.Refutation, err = readLine(v, &v.Played, k.Refutation)
	v.BestLine, errBest = readLine(v, nil, k.BestLine)
	return cmp.Or(err, errBest)
}

// readLine reads turns from a verdict's position or, if after is not nil, from after that turn.
func readLine(v *judging.Verdict, after *rules.Action, texts []string) (line []rules.Action, err error) {
	if len(texts) == 0 {
		return nil, nil
	}
	game, err := explain.StartGame(v.Before, v.Placement)
	if err != nil || after != nil && !explain.PlayTurn(game, *after) {
		return nil, errUnsound
	}
	for _, turn := range texts {
		action, err := game.Parse(turn, rules.EngineLetters)
		if err != nil || !explain.PlayTurn(game, action) {
			return nil, errUnsound
		}
		line = append(line, action)
	}
	return line, nil
}
