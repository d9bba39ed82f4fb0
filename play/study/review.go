package study

import (
	"context"
	"errors"
	"slices"

	judging "errant/ai/review"
	"errant/play/compose"
	"errant/play/review"
	"errant/puzzles"
	"errant/rules"
)

// A gameReview is the review of the main line, as that line was when the review began.
type gameReview struct {
	*review.Review
	turns    []*position        // the position after each judged turn
	verdicts []*judging.Verdict // for each of those turns; nil until it is judged
	turnOf   map[*position]int  // the index of each position in turns
	end      *position          // of the line
	stop     func()

	shown, hideBetter bool
	// autoJump is true while the board is to go to the summary, once that is known.
	autoJump bool

	// lines caches the refutation and the better line of the verdict linesFor.
	lines    []*Line
	linesFor *judging.Verdict
}

// toggleReview shows or hides the review. It starts a new one if there is none, or
// if the main line has changed while the review was hidden.
func (s *Study) toggleReview() error {
	if r := s.review; r != nil && !r.shown && r.end != s.root.lineEnd() {
		r.stop()
		s.review = nil
	}
	if s.review == nil {
		if err := s.startReview(); err != nil {
			return err
		}
	}
	s.review.shown = !s.review.shown
	s.listing = nil
	s.updateViews()
	s.jumpToSummary()
	return nil
}

// startReview takes any cached verdicts on the main line, and judges the rest in the background.
func (s *Study) startReview() (err error) {
	r := &gameReview{turnOf: map[*position]int{}, end: s.root.lineEnd(), autoJump: true}
	turnOfAction := map[int]int{}
	for at := s.root.next(); at != nil; at = at.next() {
		if at.moverHeard.EndsTurn() {
			r.turnOf[at] = len(r.turns)
			turnOfAction[at.parent().node.Len()] = len(r.turns)
			r.turns = append(r.turns, at)
		}
	}
	if len(r.turns) == 0 {
		return errors.New("no turn was played, so there is nothing to review")
	}
	options := s.reviewOptions()
	game := s.disclosed.gameAt(r.end)
	if r.end == s.disclosed.end && s.disclosed.outcome.Over() {
		_ = game.ReplayOutcome(s.disclosed.outcome) // It fails only if the board has ended the game already.
	}
	r.Review, err = review.New(game, options)
	if err != nil {
		return err
	}
	r.verdicts = make([]*judging.Verdict, len(r.turns))
	store := func(v judging.Verdict) { r.verdicts[turnOfAction[v.Index]] = &v }
	for _, verdict := range r.Verdicts() {
		store(verdict)
	}
	s.review = r
	s.showsGhosts = false
	s.watching = options.Player
	r.stop = s.Stream(s.ctx, func(ctx context.Context, report func(func())) {
		for verdict := range r.Run(ctx) {
			report(func() {
				store(verdict)
				s.listing = nil
				if shown := s.Verdict(); shown != nil && shown.Index == verdict.Index {
					s.updateViews() // The verdict may change whose view is shown.
				}
				s.jumpToSummary()
			})
		}
	})
	return nil
}

func (s *Study) reviewOptions() review.Options {
	options := review.Options{Dir: s.stores.ReviewsDir, Player: rules.Public, Abandoned: true, Searches: s.stores.Searches}
	if player, alone := s.replay.Player(); alone {
		options.Player = rules.SeatOf(player)
	}
	return options
}

// Practise makes puzzles of all the mistakes that the review finds in the player's
// turns, or in both sides' if neither is the player, and passes them to open.
func (s *Study) Practise(open func([]puzzles.Puzzle)) {
	game := s.disclosed.gameAt(s.review.end)
	options := s.reviewOptions()
	s.Stay()
	s.Say(compose.Quiet, "Making puzzles of the mistakes…")
	s.Start(s.ctx, func(ctx context.Context) func() error {
		list, err := review.Mistakes(ctx, game, options)
		return func() error {
			s.Hush()
			if err == nil && len(list) == 0 {
				s.Say(compose.Good, "The review finds no mistake to practise.")
			} else if err == nil {
				open(list)
			}
			return err
		}
	})
}

// CanPractise reports whether a complete review is shown, and there is a trainer to
// practise in, which a server lacks.
func (s *Study) CanPractise() bool {
	return s.Local() && s.retry == nil && s.reviewIsComplete()
}

// jumpToSummary shows the summary once there is one, unless the player has gone elsewhere.
func (s *Study) jumpToSummary() {
	if s.review.autoJump && s.reviewIsComplete() {
		s.showSummary()
	}
}

// showSummary goes to the start of the game, where the summary is.
func (s *Study) showSummary() { s.visit(s.root) }

// reviewIsComplete reports whether the review is shown, and has a verdict on every turn.
func (s *Study) reviewIsComplete() bool {
	return s.Reviewing() && !slices.Contains(s.review.verdicts, nil)
}

// Summary returns the summary of a complete review that is shown, in words, or nil.
func (s *Study) Summary() []review.Section {
	if !s.reviewIsComplete() {
		return nil
	}
	summary, _ := s.review.Summary() // The review is complete.
	return summary.Sections(s.Letters())
}

// AtSummary reports whether the summary stands in place of a verdict, as it does before the first move.
func (s *Study) AtSummary() bool { return s.current == s.root && s.CanEdit() && s.reviewIsComplete() }

// Stay stops the review from jumping to its summary, since the player is using the board.
func (s *Study) Stay() {
	if s.review != nil {
		s.review.autoJump = false
	}
}

// Reviewing reports whether the review is shown.
func (s *Study) Reviewing() bool { return s.review != nil && s.review.shown }

// Verdicts returns one for each turn, which is nil until it is judged, and how many are not nil.
func (s *Study) Verdicts() (verdicts []*judging.Verdict, done int) {
	for _, v := range s.review.verdicts {
		if v != nil {
			done++
		}
	}
	return s.review.verdicts, done
}

// Faults counts a side's blunders, mistakes and inaccuracies, in words and in that order.
// It leaves out a kind of which the review has found none.
func (s *Study) Faults(color rules.Color) []string { return s.review.Marks(color).Words() }

// Accuracy returns a side's accuracy, from 0 to 100, once it is known.
func (s *Study) Accuracy(color rules.Color) (float64, bool) { return s.review.Accuracy(color) }

// Verdict returns the review's verdict on the move shown, or nil.
func (s *Study) Verdict() *judging.Verdict {
	if !s.CanEdit() {
		return nil
	}
	return s.verdictOn(s.current)
}

// verdictOn returns the verdict on the turn that led to a position, or nil.
func (s *Study) verdictOn(at *position) *judging.Verdict {
	if !s.Reviewing() {
		return nil
	}
	if turn, judged := s.review.turnOf[at]; judged {
		return s.review.verdicts[turn]
	}
	return nil
}

// GoToVerdict shows the turn that a verdict is on.
func (s *Study) GoToVerdict(v *judging.Verdict) {
	isSame := func(other *judging.Verdict) bool { return other != nil && other.Index == v.Index }
	if turn := slices.IndexFunc(s.review.verdicts, isSame); turn >= 0 {
		s.visit(s.review.turns[turn])
	}
}

// goToFault goes to the nearest marked turn or gamble: forwards if direction is 1, and back if it is -1.
func (s *Study) goToFault(direction int) error {
	verdicts := slices.All(s.review.verdicts)
	if direction < 0 {
		verdicts = slices.Backward(s.review.verdicts)
	}
	for turn, v := range verdicts {
		at := s.review.turns[turn]
		liesThatWay := (at.node.Len()-s.current.node.Len())*direction > 0
		if liesThatWay && v != nil && v.DeservesComment() {
			s.visit(at)
			return nil
		}
	}
	return errors.New("no mistake has been found that way")
}

func (s *Study) toggleBetter() { s.review.hideBetter = !s.review.hideBetter }

// marked reports whether the review finds fault with the move shown.
func (s *Study) marked() bool { return s.Verdict() != nil && s.Verdict().IsMarked() }

// ReviewLines returns the refutation of the move shown and the better line, if it is marked.
func (s *Study) ReviewLines() []*Line {
	v := s.verdictOn(s.current)
	if v == nil || !v.IsMarked() || s.game.Pending() {
		return nil
	}
	r := s.review
	if r.linesFor != v {
		r.lines = s.linesOf(v)
		r.linesFor = v
	}
	better := r.lines[1]
	return slices.DeleteFunc(slices.Clone(r.lines), func(l *Line) bool { return len(l.Moves) == 0 || r.hideBetter && l == better })
}

// linesOf returns a verdict's refutation and better line. If they assume other ghosts than the
// real ones, the refutation is in a game of its own. So is the line of a missed win, and any
// other better line is cut to its first turn, so that it can still be added.
func (s *Study) linesOf(v *judging.Verdict) []*Line {
	before := s.game.Prefix(v.Index)
	bestLine := v.BestLine
	refutation := s.newLine(s.current, s.game, v.Refutation)
	supposed := v.Placement != before.Truth().Ghosts[v.By().Other()]
	missedWin := len(v.Refutation) == 0 && len(bestLine) > 1
	if supposed {
		bestLine = nil
		refutation = &Line{}
		if game := v.RefutationGame(); game != nil {
			refutation = s.newLine(s.current, game.Prefix(game.Len()-len(v.Refutation)), v.Refutation)
		}
		refutation.Supposing = v.GhostAssumption()
	}
	if len(bestLine) == 0 {
		bestLine = []rules.Action{v.Best}
	}
	refutation.Title = "Refutation"
	refutation.whiteShare = v.WhiteShare()

	afterBest := *v
	afterBest.Chances = v.BestChances
	better := s.newLine(s.current.parent(), before, bestLine)
	if game := v.BestGame(); supposed && missedWin && game != nil {
		better = s.newLine(s.current.parent(), game.Prefix(0), v.BestLine)
		better.Supposing = v.GhostAssumption()
	}
	better.Title = "Better"
	better.whiteShare = afterBest.WhiteShare()
	return []*Line{refutation, better}
}

// Opinion returns the review's verdict on the move shown, in sentences.
func (s *Study) Opinion() string {
	v := s.Verdict()
	if v == nil {
		return ""
	}
	opinion := s.Label(v) + " " + v.Judgement()
	if s.hasHiddenMoves() && v.IsMarked() {
		opinion += " Judged by what " + v.By().Title() + " could know."
	}
	return opinion
}

// Label writes a judged turn with its number and mark, as in "12... Qh4??".
func (s *Study) Label(v *judging.Verdict) string { return v.Label(s.Letters()) }

// keepPuzzle makes a puzzle of the mistake shown, and stores it in the trainer.
func (s *Study) keepPuzzle() {
	v := s.Verdict()
	game := s.disclosed.gameAt(s.current)
	s.Stay()
	s.Say(compose.Quiet, "Making a puzzle of it…")
	s.Start(s.ctx, func(ctx context.Context) func() error {
		puzzle, err := puzzles.FromMistake(ctx, game, v.Index, v.Best)
		return func() error {
			if err == nil {
				s.Say(compose.Good, "Kept. It will come back among your puzzles.")
				err = s.stores.KeepPuzzle(puzzle)
			}
			return err
		}
	})
}
