package study

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"errant/rules"
)

var errHypothetical = errors.New("this line supposes ghosts where they were not, so it cannot be part of the game")

// A Line is a continuation that is not in the tree. It comes from the analysis, the
// opening book or the review.
type Line struct {
	Title string // such as "+0.35" or "Refutation"
	Moves []Move
	// Worst gives a Ghostrider candidate's worst case: its chances, and where the enemy's
	// ghosts would be.
	Worst string
	// Gamble gives the odds of a Ghostrider candidate that pays only if the enemy overlooks it.
	Gamble string
	// Supposing is set in a hypothetical line, one that has the ghosts where they were
	// not. It says where.
	Supposing string

	whiteShare   float64 // White's expected score
	firstAction  rules.Action
	from         *position   // where the line leaves the tree
	game         *rules.Game // played to the line's end
	startLength  int         // the game's length before the line
	lengths      []int       // the game's length after each of Moves
	isPlayersOwn bool        // the player entered it, so it has no score
}

// newLine returns the line that plays actions after a game, which leaves the tree at
// from. A move that could be blocked is allowed, unless the next action answers it.
func (s *Study) newLine(from *position, game *rules.Game, actions []rules.Action) *Line {
	line := &Line{from: from, game: copyOf(game), startLength: game.Len()}
	for i, action := range actions {
		mover := line.game.ToAct()
		if isAnswer(action) {
			mover = mover.Other() // the answer is listed as part of the move that it answers
		}
		if err := line.game.Apply(action); err != nil {
			break // the search may play on past a draw
		}
		if line.game.Pending() {
			if i+1 < len(actions) && isAnswer(actions[i+1]) {
				continue
			}
			_ = line.game.Apply(rules.Action{Kind: rules.Allow}) // a pending move can always be allowed
		}
		heard, _ := line.game.SettledView(rules.SeatOf(mover)).Last()
		line.firstAction = actions[0]
		line.Moves = append(line.Moves, s.moveOf(heard))
		line.lengths = append(line.lengths, line.game.Len())
	}
	return line
}

// Lines returns the lines that can be stepped into: the review's, then the analysis's,
// then the book's.
func (s *Study) Lines() []*Line {
	if s.retry != nil {
		return nil
	}
	lines := slices.Concat(s.ReviewLines(), s.analyser.Lines)
	for _, row := range s.explorer.rows {
		lines = append(lines, row.Line)
	}
	return lines
}

// A Preview is a line that is on the board without being added to the tree.
type Preview struct {
	// Lines are the lines that were listed when the preview began. The board shows
	// Lines[Index] after its move Moves[Step].
	Lines       []*Line
	Index, Step int

	game *rules.Game // as the board shows it
}

// Line returns the line that is shown.
func (p *Preview) Line() *Line { return p.Lines[p.Index] }

// Preview returns nil unless a line is being stepped through.
func (s *Study) Preview() *Preview { return s.preview }

func (s *Study) inHypotheticalLine() bool {
	return s.preview != nil && s.preview.Line().Supposing != ""
}

// extendHypotheticalLine shows a game in which the player has made a move from a
// hypothetical line. The tree cannot hold such a game, so it is listed as one more line,
// in place of the player's last.
func (s *Study) extendHypotheticalLine(game *rules.Game) {
	s.preview.game = game
	if game.Pending() {
		s.updateViews()
		return
	}
	original := s.preview.Line()
	line := s.newLine(original.from, game.Prefix(original.startLength), actionsFrom(game, original.startLength))
	line.Title = "Tried"
	line.Supposing = original.Supposing
	line.isPlayersOwn = true

	others := slices.DeleteFunc(slices.Clone(s.preview.Lines), func(l *Line) bool { return l.isPlayersOwn })
	s.preview.Lines = slices.Concat(others, []*Line{line})
	s.ShowLine(line, len(line.Moves))
}

// actionsFrom returns a game's actions from the index start on.
func actionsFrom(game *rules.Game, start int) []rules.Action {
	var actions []rules.Action
	for i := start; i < game.Len(); i++ {
		actions = append(actions, game.Entry(i).Action)
	}
	return actions
}

// ShowLine previews one of the listed lines, as far as its move with the index step,
// or its last.
func (s *Study) ShowLine(line *Line, step int) {
	lines := s.Lines()
	if s.preview != nil && slices.Contains(s.preview.Lines, line) {
		lines = s.preview.Lines
	}
	index := slices.Index(lines, line)
	step = min(step, len(line.Moves)-1)
	if index < 0 || step < 0 {
		return
	}
	s.Stay()
	s.preview = &Preview{Lines: lines, Index: index, Step: step, game: line.game.Prefix(line.lengths[step])}
	s.updateViews()
}

// SwitchLine previews the line that is offset places further down the list, or up if
// offset is negative. The list wraps round.
func (s *Study) SwitchLine(offset int) {
	count := len(s.preview.Lines)
	index := (s.preview.Index + offset%count + count) % count
	s.ShowLine(s.preview.Lines[index], 0)
}

// stepInPreview is Step within a previewed line. Stepping back from its first move
// ends the preview.
func (s *Study) stepInPreview(moves int) {
	line := s.preview.Line()
	if moves < -s.preview.Step {
		s.Leave()
		return
	}
	moves = min(moves, len(line.Moves)) // a step to the end is a huge number, which must not overflow
	s.ShowLine(line, s.preview.Step+moves)
}

// previewLine previews the line with the typed number, or the first.
func (s *Study) previewLine(typed string) error {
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

// addLine adds the whole previewed line to the tree, and stays at the same move of it.
func (s *Study) addLine() error {
	if s.inHypotheticalLine() {
		return errHypothetical
	}
	line := s.preview.Line()
	movesAfterShown := len(line.Moves) - 1 - s.preview.Step
	if err := s.add(line.from, line.game); err != nil {
		return err
	}
	s.Step(-movesAfterShown)
	return nil
}

// Best returns the analysis's first line, or nil.
func (s *Study) Best() *Line {
	if len(s.analyser.Lines) == 0 {
		return nil
	}
	return s.analyser.Lines[0]
}

// Play makes the first move of a line, and adds it to the tree.
func (s *Study) Play(line *Line) error {
	return s.add(line.from, line.game.Prefix(line.lengths[0]))
}

// Suggestion returns the turn to highlight on the board: a retry's hint, the analysis's
// best, or the one that the review prefers to the move shown. It is zero if there is none.
func (s *Study) Suggestion() rules.Action {
	switch {
	case s.preview != nil:
		return rules.Action{}
	case s.retry != nil && s.retry.hinted:
		return s.retry.Original.Best
	case s.Best() != nil:
		return s.Best().firstAction
	case s.marked() && !s.review.hideBetter:
		return s.Verdict().Best
	default:
		return rules.Action{}
	}
}
