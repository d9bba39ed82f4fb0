package saves

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"errant/rules"
	"errant/saves/pgn"
)

var (
	errNoBlock  = errors.New("this move cannot be blocked: it is refused, or passes over no hidden enemy ghost")
	errNoSquare = errors.New("a reveal or a block must name its square")
)

// A replayer plays written steps on a game: its main line, or a variation.
type replayer struct {
	game     *rules.Game
	letters  rules.Letters
	steps    []pgn.Step // those still to play
	renumber int        // from the game's move numbers to the record's
	turns    int        // moves that have stood
	actions  int

	first int          // the game's length before the steps
	said  []annotation // by action from there, as far as the last that has one
}

// An annotation is a note whose comments have yet to be told from variations.
type annotation struct {
	Note
	comments []pgn.Comment
}

// playAll plays every step, or returns the one that fails.
func (r *replayer) playAll() (pgn.Step, error) {
	for r.first = r.game.Len(); len(r.steps) > 0; {
		step := r.steps[0]
		if err := r.playStep(); err != nil {
			return step, err
		}
	}
	return pgn.Step{}, nil
}

func (r *replayer) playStep() error {
	step, first := r.takeStep(), r.game.Len()
	err := r.perform(&step)
	if r.actions++; r.actions > pgn.MaxActions {
		err = pgn.ErrTooLong
	}
	if err != nil {
		return fmt.Errorf("line %d, %s, %s: %w", step.Line, r.place(step), excerpt(step.Written), err)
	}
	r.note(first, step)
	return nil
}

// place names the move that is due, as in "White's move 12".
func (r *replayer) place(step pgn.Step) string {
	if errors.Is(step.Err, pgn.ErrTooLong) {
		return "far into the game"
	}
	start := r.game.Start()
	ply := r.turns + int(start.Turn)
	return fmt.Sprintf("%s's move %d", colors[ply%2].Title(), start.MoveNumber+ply/2+r.renumber)
}

// takeStep takes the next step, with the parts that commas tie to it. Elsewhere
// a comma only parts one move from the next.
func (r *replayer) takeStep() pgn.Step {
	step := r.takePart()
	if step.Kind != pgn.Move {
		return step
	}
	if hasSteps(r.game.Variant()) && isKnightStep(step.Text) && len(r.steps) > 0 && r.steps[0].AfterComma() {
		step = r.join(step)
	}
	const mostReveals = 10 // two ghosts and eight promotions
	for n := 0; n < mostReveals && len(r.steps) > 0 && r.steps[0].Joint != "" && isReveal(r.steps[0].Text); n++ {
		step = r.join(step)
	}
	return step
}

// takePart takes one step. In "e2 - e4" the mover's own piece on the first
// square shows that the two words are one move.
func (r *replayer) takePart() pgn.Step {
	step := r.steps[0]
	if r.steps = r.steps[1:]; len(r.steps) == 0 || r.steps[0].Joint != pgn.Dash {
		return step
	}
	from, _ := rules.ParseSquare(step.Text[len(step.Text)-2:])
	mover := r.game.ToAct()
	if piece := r.game.View(rules.SeatOf(mover)).At(from); piece.Role != rules.NoRole && piece.Color == mover && !strings.Contains(step.Text, "-") {
		step, r.steps = merge(step, "-", r.steps[0]), r.steps[1:]
	}
	return step
}

func (r *replayer) join(step pgn.Step) pgn.Step { return merge(step, ",", r.takePart()) }

func merge(step pgn.Step, joint string, next pgn.Step) pgn.Step {
	step.Written += next.Joint + next.Written
	step.Text += joint + next.Text
	step.Comments = slices.Concat(step.Comments, next.Comments)
	step.Glyphs = slices.Concat(step.Glyphs, next.Glyphs)
	step.Clocks = slices.Concat(step.Clocks, next.Clocks)
	return step
}

func (r *replayer) perform(step *pgn.Step) error {
	switch step.Kind {
	case pgn.Move:
		return r.move(step)
	case pgn.Try:
		return r.try(step.Text)
	case pgn.Pending:
		return r.pending(step.Text)
	case pgn.Reveal:
		return r.reveal(step.Text)
	case pgn.Event:
		return r.game.Replay(rules.Action{Kind: rules.StartEvent})
	}
	return step.Err
}

// act plays one action, and says what became of it.
func (r *replayer) act(text string) (rules.Fate, error) {
	action, err := r.game.Parse(text, r.letters)
	if err == nil {
		err = r.game.Replay(action)
	}
	if err != nil {
		return rules.Played, err
	}
	return r.game.Entry(r.game.Len() - 1).Fate, nil
}

func (r *replayer) move(step *pgn.Step) error {
	if r.game.Variant().Description().Event && !r.game.Peaceful() && strings.Contains(step.Text, ",") {
		if err := r.game.Replay(rules.Action{Kind: rules.StartEvent}); err != nil {
			return err
		}
	}
	fate, err := r.act(step.Text)
	if errors.Is(err, rules.ErrNeedsMove) && len(r.steps) > 0 && r.steps[0].Kind == pgn.Fault {
		*step = r.steps[0]
		return step.Err // what stands in the move's place says more
	}
	if errors.Is(err, rules.ErrNeedsMove) && len(r.steps) > 0 && r.steps[0].Joint != "" {
		whole := r.join(*step) // the comma may have been left out
		if _, wholeErr := r.act(whole.Text); wholeErr == nil {
			*step, err = whole, nil
		}
	}
	switch {
	case err != nil:
		return err
	case fate == rules.Refused:
		return fmt.Errorf("the referee refuses this move (%s), so it can stand only as {[%%try %s]}", r.refusal(), step.Text)
	case fate == rules.Pending:
		err = r.game.Replay(rules.Action{Kind: rules.Allow})
	}
	r.turns++
	return err
}

// refusal is the referee's account of the attempt that it has just refused.
func (r *replayer) refusal() string {
	last, _ := r.game.View(rules.Public).Last()
	return strings.TrimSuffix(last.String(), ".")
}

// try plays "Kd2", which must be refused, or "Bb5 blocked c4".
func (r *replayer) try(argument string) error {
	move, square, blocked := strings.Cut(argument, " blocked")
	fate, err := r.act(move)
	switch {
	case err != nil:
		return err
	case !blocked && fate != rules.Refused:
		return errors.New("the referee would not refuse this attempt, and one that is not refused must be played")
	case !blocked:
		return nil
	case fate != rules.Pending:
		return errNoBlock
	}
	return r.onSquare(rules.Block, strings.TrimSpace(square))
}

func (r *replayer) pending(move string) error {
	fate, err := r.act(move)
	switch {
	case err != nil:
		return err
	case fate != rules.Pending:
		return errNoBlock
	case len(r.steps) > 0 && r.steps[0].Kind != pgn.Fault:
		return errors.New("a pending move must be the last of its record")
	}
	return nil
}

func (r *replayer) reveal(argument string) error {
	squares := strings.FieldsFunc(argument, func(r rune) bool { return r == ' ' || r == ',' })
	if len(squares) == 0 {
		return errNoSquare
	}
	for _, square := range squares {
		if err := r.onSquare(rules.Reveal, square); err != nil {
			return err
		}
	}
	return nil
}

// onSquare plays a reveal or a block.
func (r *replayer) onSquare(kind rules.ActionKind, name string) error {
	square, ok := rules.ParseSquare(name)
	if !ok {
		return errNoSquare
	}
	return r.game.Replay(rules.Action{Kind: kind, Square: square})
}

// note keeps what the record says about a step, whose actions begin at index.
func (r *replayer) note(index int, step pgn.Step) {
	if len(step.Comments)+len(step.Glyphs)+len(step.Clocks) == 0 {
		return
	}
	last := r.game.Len() - 1
	switch {
	case step.Kind == pgn.Reveal, step.Kind == pgn.Move && r.game.Entry(index).Action.Kind == rules.StartEvent:
		index = last
	case step.Kind == pgn.Try && index < last && len(step.Clocks) > 1:
		r.setClock(last, step.Clocks[1])
	}
	if len(step.Clocks) > 0 {
		r.setClock(index, step.Clocks[0])
	}
	if slices.Contains(step.Glyphs, pgn.Even) && r.game.Outcome().Reason == rules.Stalemate {
		step.Glyphs = slices.DeleteFunc(slices.Clone(step.Glyphs), func(g uint8) bool { return g == pgn.Even })
	}
	said := r.annotation(index)
	said.comments, said.Glyphs = step.Comments, formatGlyphs(step.Glyphs)
}

func (r *replayer) setClock(index int, left time.Duration) {
	said := r.annotation(index)
	said.Clock, said.Timed = left, true
}

func (r *replayer) annotation(index int) *annotation {
	for len(r.said) <= index-r.first {
		r.said = append(r.said, annotation{})
	}
	return &r.said[index-r.first]
}
