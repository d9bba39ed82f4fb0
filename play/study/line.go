package study

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"errant/rules"
)

var errSupposed = errors.New("this line supposes ghosts where they were not, so it cannot be part of the game")

// A Line is a way to play on that is not in the tree: the computer's, the book's
// or the review's.
type Line struct {
	Title string // such as "+0.35" or "Refutation"
	Moves []Move
	// Worst is where a Ghostrider candidate goes worst, and its chances there.
	Worst string
	// Supposing says where the line has the ghosts, if not where they really were.
	Supposing string

	whiteShare float64
	first      rules.Action
	from       *stop
	game       *rules.Game // to its end
	start      int         // the game's length before it
	lengths    []int       // and after each move
	tried      bool        // it is the player's own, which nothing has judged
}

// newLine plays some turns on from a game, which leaves the tree at a stop. A
// move that could be blocked is allowed, unless the turns say otherwise.
func (s *Study) newLine(from *stop, game *rules.Game, turns []rules.Action) *Line {
	l := &Line{from: from, game: game.Prefix(game.Len()), start: game.Len()}
	for i, action := range turns {
		by := l.game.ToAct()
		if l.game.Apply(action) != nil {
			break // at a draw that the search played through
		}
		if l.game.Pending() && i+1 < len(turns) && isAnswer(turns[i+1]) {
			continue
		}
		if l.game.Pending() {
			_ = l.game.Apply(rules.Action{Kind: rules.Allow}) // that is always possible
		}
		if isAnswer(action) {
			by = by.Other()
		}
		heard, _ := l.game.SettledView(rules.SeatOf(by)).Last()
		l.first, l.Moves, l.lengths = turns[0], append(l.Moves, s.moveOf(heard)), append(l.lengths, l.game.Len())
	}
	return l
}

// Lines lists those on offer: the review's, then the analysis's, then the book's.
func (s *Study) Lines() []*Line {
	if s.retry != nil {
		return nil
	}
	lines := slices.Concat(s.ReviewLines(), s.analyst.Lines)
	for _, opening := range s.explorer.openings {
		lines = append(lines, opening.Line)
	}
	return lines
}

// A Preview is a line on the board, at one of its moves.
type Preview struct {
	// Lines are those that were on offer, of which Index is shown as far as move Step.
	Lines       []*Line
	Index, Step int

	game *rules.Game
}

// Line is the one shown.
func (p *Preview) Line() *Line { return p.Lines[p.Index] }

// Preview returns nil unless a line is being stepped through.
func (s *Study) Preview() *Preview { return s.preview }

func (s *Study) supposing() bool { return s.preview != nil && s.preview.Line().Supposing != "" }

// varySupposed shows a game that goes on from the supposed line on the board. The
// tree cannot hold that, so it is one more line on offer, in place of any other tried.
func (s *Study) varySupposed(game *rules.Game) {
	p, supposed := s.preview, s.preview.Line()
	if p.game = game; game.Pending() {
		s.present()
		return
	}
	line := s.newLine(supposed.from, game.Prefix(supposed.start), actionsFrom(game, supposed.start))
	line.Title, line.Supposing, line.tried = "Tried", supposed.Supposing, true
	p.Lines = append(slices.DeleteFunc(slices.Clone(p.Lines), func(l *Line) bool { return l.tried }), line)
	s.ShowLine(line, len(line.Moves))
}

func actionsFrom(game *rules.Game, start int) (actions []rules.Action) {
	for i := start; i < game.Len(); i++ {
		actions = append(actions, game.Entry(i).Action)
	}
	return actions
}

// ShowLine puts a line on the board, as far as one of its moves, counted from 0.
func (s *Study) ShowLine(line *Line, step int) {
	lines := s.Lines()
	if s.preview != nil && slices.Contains(s.preview.Lines, line) {
		lines = s.preview.Lines
	}
	index := slices.Index(lines, line)
	if step = min(step, len(line.Moves)-1); index < 0 || step < 0 {
		return
	}
	s.Stay()
	s.preview = &Preview{lines, index, step, line.game.Prefix(line.lengths[step])}
	s.present()
}

// SwitchLine shows a later or an earlier line, in place of the one on the board.
func (s *Study) SwitchLine(by int) {
	n := len(s.preview.Lines)
	s.ShowLine(s.preview.Lines[(s.preview.Index+by%n+n)%n], 0)
}

// stepLine leaves the line when it steps back from its first move.
func (s *Study) stepLine(moves int) {
	if p := s.preview; moves < -p.Step {
		s.Leave()
	} else {
		s.ShowLine(p.Line(), p.Step+min(moves, len(p.Line().Moves)))
	}
}

func (s *Study) enterLine(typed string) error {
	lines := s.Lines()
	number, err := strconv.Atoi(typed)
	if typed == "" {
		number = 1
	} else if err != nil || number < 1 || number > len(lines) {
		return fmt.Errorf("line takes a number from 1 to %d", len(lines))
	}
	s.ShowLine(lines[number-1], 0)
	return nil
}

// addLine adds all of the line shown, and stays at the same move of it.
func (s *Study) addLine() error {
	line, step := s.preview.Line(), s.preview.Step
	if s.supposing() {
		return errSupposed
	}
	err := s.add(line.from, line.game)
	if err == nil {
		s.Step(step + 1 - len(line.Moves))
	}
	return err
}

// Best is the analysis's first line, or nil.
func (s *Study) Best() *Line {
	if len(s.analyst.Lines) == 0 {
		return nil
	}
	return s.analyst.Lines[0]
}

// Play makes the first move of a line.
func (s *Study) Play(line *Line) error {
	return s.add(line.from, line.game.Prefix(line.lengths[0]))
}

// Suggestion is the turn to mark on the board: the analysis's best, or the one
// that the review prefers to the move shown. It is zero if there is none.
func (s *Study) Suggestion() (action rules.Action) {
	switch {
	case s.preview != nil:
	case s.retry != nil && s.retry.hinted:
		return s.retry.Original.Best
	case s.Best() != nil:
		return s.Best().first
	case s.marked() && !s.review.hideBetter:
		return s.Verdict().Best
	}
	return action
}
