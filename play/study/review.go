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

// A gameReview is the review of the main line, as that was when it began.
type gameReview struct {
	*review.Review
	turns    []*position        // that it judges
	verdicts []*judging.Verdict // on each of those; nil until it is judged
	turnOf   map[*position]int
	end      *position
	stop     func()

	shown, hideBetter bool
	leads             bool // the board is to go to the first mistake, once that is known

	linesOf *judging.Verdict
	lines   []*Line
}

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
	s.review.shown, s.listing = !s.review.shown, nil
	s.updateViews()
	s.lead()
	return nil
}

func (s *Study) startReview() (err error) {
	r := &gameReview{turnOf: map[*position]int{}, end: s.root.lineEnd(), leads: true}
	byAction := map[int]int{}
	for at := s.root.next(); at != nil; at = at.next() {
		if at.moverHeard.EndsTurn() {
			r.turnOf[at], byAction[at.parent().node.Len()] = len(r.turns), len(r.turns)
			r.turns, r.verdicts = append(r.turns, at), append(r.verdicts, nil)
		}
	}
	if len(r.turns) == 0 {
		return errors.New("no turn was played, so there is nothing to review")
	}
	options := s.reviewOptions()
	if r.Review, err = review.New(s.disclosed.gameAt(r.end), options); err != nil {
		return err
	}
	take := func(v judging.Verdict) { r.verdicts[byAction[v.Index]] = &v }
	for _, verdict := range r.Verdicts() {
		take(verdict)
	}
	s.review, s.showsGhosts, s.watching = r, false, options.Player
	r.stop = s.spawn(func(ctx context.Context, report func(func())) {
		for verdict := range r.Run(ctx) {
			report(func() {
				take(verdict)
				if s.listing = nil; s.Verdict() != nil && s.Verdict().Index == verdict.Index {
					s.updateViews() // the verdict may change whose view is shown
				}
				s.lead()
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
	game, options := s.disclosed.gameAt(s.review.end), s.reviewOptions()
	s.Stay()
	s.Say(compose.Quiet, "Making puzzles of the mistakes…")
	s.Start(s.ctx, func(ctx context.Context) func() error {
		list, err := review.Mistakes(ctx, game, options)
		return func() error {
			if s.Hush(); err == nil && len(list) == 0 {
				s.Say(compose.Good, "The review finds no mistake to practise.")
			} else if err == nil {
				open(list)
			}
			return err
		}
	})
}

// CanPractise reports whether a review that has judged every turn is shown, where there is a trainer.
func (s *Study) CanPractise() bool {
	return s.Local() && s.retry == nil && s.Reviewing() && !slices.Contains(s.review.verdicts, nil)
}

// lead goes to the player's first mistake, unless the player has gone elsewhere.
func (s *Study) lead() {
	r := s.review
	if !r.leads || !r.shown {
		return
	}
	if mistake, found := r.FirstMistake(); found {
		// The review may be ahead of what it has reported.
		if turn := slices.IndexFunc(r.verdicts, func(v *judging.Verdict) bool { return v != nil && v.Index == mistake.Index }); turn >= 0 {
			s.visit(r.turns[turn])
		}
	} else if !slices.Contains(r.verdicts, nil) {
		r.leads = false
		s.Say(compose.Good, "The review finds no mistake to begin with. The graph shows how the game went.")
	}
}

// Stay keeps the review from moving the board, as when the player is busy with it.
func (s *Study) Stay() {
	if s.review != nil {
		s.review.leads = false
	}
}

// Reviewing reports whether the review is shown.
func (s *Study) Reviewing() bool { return s.review != nil && s.review.shown }

// Verdicts has one for each turn, or nil for those still to be judged, and counts the others.
func (s *Study) Verdicts() (verdicts []*judging.Verdict, done int) {
	for _, v := range s.review.verdicts {
		if v != nil {
			done++
		}
	}
	return s.review.verdicts, done
}

// Marks counts a side's turns that the review has given a mark, such as "??".
func (s *Study) Marks(color rules.Color, mark string) (count int) {
	for _, v := range s.review.verdicts {
		if v != nil && v.By() == color && v.Grade().Mark() == mark {
			count++
		}
	}
	return count
}

// Accuracy is a side's, from 0 to 100, once it is known.
func (s *Study) Accuracy(color rules.Color) (float64, bool) { return s.review.Accuracy(color) }

// Verdict is the review's on the move shown, or nil.
func (s *Study) Verdict() *judging.Verdict {
	if !s.CanEdit() {
		return nil
	}
	return s.verdictOn(s.current)
}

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
	if turn := slices.Index(s.review.verdicts, v); turn >= 0 {
		s.visit(s.review.turns[turn])
	}
}

// goToFault goes to the nearest turn that was not sound, in a direction.
func (s *Study) goToFault(direction int) error {
	verdicts := slices.All(s.review.verdicts)
	if direction < 0 {
		verdicts = slices.Backward(s.review.verdicts)
	}
	for turn, v := range verdicts {
		if at := s.review.turns[turn]; v != nil && v.IsMarked() && (at.node.Len()-s.current.node.Len())*direction > 0 {
			s.visit(at)
			return nil
		}
	}
	return errors.New("no marked turn has been found that way")
}

func (s *Study) toggleBetter() { s.review.hideBetter = !s.review.hideBetter }

// marked reports whether the review finds fault with the move shown.
func (s *Study) marked() bool { return s.Verdict() != nil && s.Verdict().IsMarked() }

// ReviewLines are the refutation of the move shown and the better line, if it is marked.
func (s *Study) ReviewLines() []*Line {
	v := s.verdictOn(s.current)
	if v == nil || !v.IsMarked() || s.game.Pending() {
		return nil
	}
	r := s.review
	if r.linesOf != v {
		r.linesOf, r.lines = v, s.linesOf(v)
	}
	return slices.DeleteFunc(slices.Clone(r.lines), func(l *Line) bool { return len(l.Moves) == 0 || r.hideBetter && l == r.lines[1] })
}

// linesOf makes a verdict's two lines. Where they suppose other ghosts than the
// real ones, the refutation is in a game of its own, and the better line is cut
// to its first turn, so that it can still be added.
func (s *Study) linesOf(v *judging.Verdict) []*Line {
	before, bestLine := s.game.Prefix(v.Index), v.BestLine
	refutation := s.newLine(s.current, s.game, v.Refutation)
	if v.Placement != before.Truth().Ghosts[v.By().Other()] {
		refutation, bestLine = &Line{}, nil
		if game := v.RefutationGame(); game != nil {
			refutation = s.newLine(s.current, game.Prefix(game.Len()-len(v.Refutation)), v.Refutation)
		}
		refutation.Supposing = v.GhostAssumption()
	}
	if len(bestLine) == 0 {
		bestLine = []rules.Action{v.Best}
	}
	better, best := s.newLine(s.current.parent(), before, bestLine), *v
	best.Chances = v.BestChances
	refutation.Title, refutation.whiteShare = "Refutation", v.WhiteShare()
	better.Title, better.whiteShare = "Better", best.WhiteShare()
	return []*Line{refutation, better}
}

// Opinion is the review's verdict on the move shown, in sentences.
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

func (s *Study) keepPuzzle() {
	v, game := s.Verdict(), s.disclosed.gameAt(s.current)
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
