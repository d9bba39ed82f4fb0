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
	errNotBlockable = errors.New("this move cannot be blocked: it is refused, or passes over no hidden enemy ghost")
	errNoSquare     = errors.New("a reveal or a block must name its square")
)

// A replayer plays the scanned steps of a main line or a variation on a game.
type replayer struct {
	game         *rules.Game
	letters      rules.Letters
	steps        []pgn.Step // those still to play
	numberOffset int        // the record's move numbers minus the game's
	turns        int        // the turns completed so far
	stepsPlayed  int        // the parts of a turn count as one

	startLen    int          // the game's length before the steps
	annotations []annotation // by action from startLen, as far as the last that has one

	misnumbered string // a warning about the first move whose number is not the game's
	extraClocks []int  // the lines of the steps that have more clocks than actions
}

// An annotation is a note whose comments have not yet been sorted into text and variations.
type annotation struct {
	Note
	comments []pgn.Comment
}

// A stepFailure says which step could not be played, and why.
type stepFailure struct {
	step   pgn.Step // with all the parts of its turn
	index  int      // of its first part among the steps
	reason error
}

// playAll plays every step. It returns nil, or the failure that stopped it.
func (r *replayer) playAll() *stepFailure {
	r.startLen = r.game.Len()
	total := len(r.steps)
	for len(r.steps) > 0 {
		index := total - len(r.steps)
		firstAction := r.game.Len()
		step := r.takeStep()
		r.checkNumber(step)
		err := r.perform(&step)
		r.stepsPlayed++
		if r.stepsPlayed > pgn.MaxActions {
			err = pgn.ErrTooLong
		}
		if err != nil {
			return &stepFailure{step: step, index: index, reason: err}
		}
		r.keepAnnotation(firstAction, step)
	}
	return nil
}

// locate turns a failure in the main line into an error that names its line and move.
func (r *replayer) locate(failure *stepFailure) error {
	side, number := r.dueMove()
	place := fmt.Sprintf("%s's move %d", side.Title(), number+r.numberOffset)
	if errors.Is(failure.step.Err, pgn.ErrTooLong) {
		place = "far into the game"
	}
	return fmt.Errorf("line %d, %s, %s: %w", failure.step.Line, place, excerpt(failure.step.Written), failure.reason)
}

// dueMove returns whose move is next in the main line, and its number in the game.
func (r *replayer) dueMove() (side rules.Color, number int) {
	start := r.game.Start()
	ply := r.turns + int(start.Turn)
	return colors[ply%2], start.MoveNumber + ply/2
}

// checkNumber remembers the first step of the main line that has a wrong move number.
// That is no error, since people misnumber, but it may mean that moves are missing.
func (r *replayer) checkNumber(step pgn.Step) {
	_, number := r.dueMove()
	if r.misnumbered == "" && step.Numbered && step.Number != number {
		r.misnumbered = fmt.Sprintf("line %d: %s is numbered %d, but is read as move %d", step.Line, excerpt(step.Written), step.Number, number)
	}
}

// takeStep takes the next step, joined with the other parts of its turn: the move after
// a knight step, and reveals. Any other comma only separates one move from the next.
func (r *replayer) takeStep() pgn.Step {
	const mostReveals = 10 // two ghosts and eight promotions
	step := r.takePart()
	if step.Kind != pgn.Move {
		return step
	}
	if hasKnightSteps(r.game.Variant()) && isKnightStep(step.Text) && len(r.steps) > 0 && r.steps[0].AfterComma() {
		step = r.joinNextPart(step)
	}
	for range mostReveals {
		if len(r.steps) == 0 || r.steps[0].Separator == "" || !isReveal(r.steps[0].Text) {
			break
		}
		step = r.joinNextPart(step)
	}
	return step
}

// takePart takes one step, or two that are one move written as "e2 - e4". What shows
// that, and tells it from the two moves "e4 - e5", is the mover's piece on the first square.
func (r *replayer) takePart() pgn.Step {
	step := r.steps[0]
	r.steps = r.steps[1:]
	if len(r.steps) == 0 || r.steps[0].Separator != pgn.Dash || strings.Contains(step.Text, "-") {
		return step
	}
	from, _ := rules.ParseSquare(step.Text[len(step.Text)-2:])
	mover := r.game.ToAct()
	piece := r.game.View(rules.SeatOf(mover)).At(from)
	if piece.Role != rules.NoRole && piece.Color == mover {
		step = mergeSteps(step, "-", r.steps[0])
		r.steps = r.steps[1:]
	}
	return step
}

// joinNextPart takes the next part of a turn, and returns it joined to the step.
func (r *replayer) joinNextPart(step pgn.Step) pgn.Step { return mergeSteps(step, ",", r.takePart()) }

func mergeSteps(step pgn.Step, separator string, next pgn.Step) pgn.Step {
	step.Written += next.Separator + next.Written
	step.Text += separator + next.Text
	step.Comments = slices.Concat(step.Comments, next.Comments)
	step.Glyphs = slices.Concat(step.Glyphs, next.Glyphs)
	step.Clocks = slices.Concat(step.Clocks, next.Clocks)
	return step
}

// perform plays one step. It may replace the step: see playMove.
func (r *replayer) perform(step *pgn.Step) error {
	switch step.Kind {
	case pgn.Move:
		return r.playMove(step)
	case pgn.Try:
		return r.playTry(step.Text)
	case pgn.Pending:
		return r.playPending(step.Text)
	case pgn.Reveal:
		return r.playReveals(step.Text)
	case pgn.Event:
		return r.game.Replay(rules.Action{Kind: rules.StartEvent})
	}
	return step.Err
}

// playAction parses and plays one action, and returns what the referee made of it.
func (r *replayer) playAction(text string) (rules.Fate, error) {
	action, err := r.game.Parse(text, r.letters)
	if err == nil {
		err = r.game.Replay(action)
	}
	if err != nil {
		return rules.Played, err
	}
	return r.game.Entry(r.game.Len() - 1).Fate, nil
}

// playMove plays a move that ends its turn. If the move is a knight step alone, the step
// is replaced by the whole turn, or by the unreadable word that follows it.
func (r *replayer) playMove(step *pgn.Step) error {
	firstTwoPartTurn := hasEvent(r.game.Variant()) && !r.game.Peaceful() && strings.Contains(step.Text, ",")
	if firstTwoPartTurn {
		if err := r.game.Replay(rules.Action{Kind: rules.StartEvent}); err != nil {
			return err
		}
	}
	verdict, err := r.playAction(step.Text)
	incomplete := errors.Is(err, rules.ErrNeedsMove) && len(r.steps) > 0
	if incomplete && r.steps[0].Kind == pgn.Unreadable {
		*step = r.steps[0]
		return step.Err // this explains more than "the step needs a move"
	}
	if incomplete && r.steps[0].Separator != "" { // the comma may have been left out
		whole := r.joinNextPart(*step)
		if _, wholeErr := r.playAction(whole.Text); wholeErr == nil {
			*step = whole
			err = nil
		}
	}
	switch {
	case err != nil:
		return err
	case verdict == rules.Refused:
		return fmt.Errorf("the referee refuses this move (%s), so it can stand only as {[%%try %s]}", r.lastAnnouncement(), step.Text)
	case verdict == rules.Pending: // a record has no word for a block that was declined
		err = r.game.Replay(rules.Action{Kind: rules.Allow})
	}
	r.turns++
	return err
}

// lastAnnouncement returns what both players last heard, without its full stop.
func (r *replayer) lastAnnouncement() string {
	last, _ := r.game.View(rules.Public).Last()
	return strings.TrimSuffix(last.String(), ".")
}

// playTry plays "Kd2", which must be refused, or "Bb5 blocked c4".
func (r *replayer) playTry(argument string) error {
	move, square, blocked := strings.Cut(argument, " blocked")
	verdict, err := r.playAction(move)
	switch {
	case err != nil:
		return err
	case !blocked && verdict != rules.Refused:
		return errors.New("the referee would not refuse this attempt, and one that is not refused must be played")
	case !blocked:
		return nil
	case verdict != rules.Pending:
		return errNotBlockable
	}
	return r.playOnSquare(rules.Block, strings.TrimSpace(square))
}

// playPending plays the record's last move, which may still be blocked. Unreadable
// text after it is left to report its own error.
func (r *replayer) playPending(move string) error {
	verdict, err := r.playAction(move)
	switch {
	case err != nil:
		return err
	case verdict != rules.Pending:
		return errNotBlockable
	case len(r.steps) > 0 && r.steps[0].Kind != pgn.Unreadable:
		return errors.New("a pending move must be the last of its game")
	}
	return nil
}

// playReveals reveals the ghost on each square of a list.
func (r *replayer) playReveals(argument string) error {
	squares := strings.FieldsFunc(argument, func(r rune) bool { return r == ' ' || r == ',' })
	if len(squares) == 0 {
		return errNoSquare
	}
	for _, square := range squares {
		if err := r.playOnSquare(rules.Reveal, square); err != nil {
			return err
		}
	}
	return nil
}

// playOnSquare plays a reveal or a block.
func (r *replayer) playOnSquare(kind rules.ActionKind, name string) error {
	square, ok := rules.ParseSquare(name)
	if !ok {
		return errNoSquare
	}
	return r.game.Replay(rules.Action{Kind: kind, Square: square})
}

// keepAnnotation stores the comments, glyphs and clocks of a step that has just been
// played. The step's actions begin at index first of the game.
func (r *replayer) keepAnnotation(first int, step pgn.Step) {
	if len(step.Comments)+len(step.Glyphs)+len(step.Clocks) == 0 {
		return
	}
	last := r.game.Len() - 1
	annotated := first
	startedEvent := step.Kind == pgn.Move && r.game.Entry(first).Action.Kind == rules.StartEvent
	if step.Kind == pgn.Reveal || startedEvent {
		annotated = last
	}

	clocked := []int{annotated}
	if step.Kind == pgn.Try && first < last { // a blocked move has the mover's clock, then the blocker's
		clocked = append(clocked, last)
	}
	if len(step.Clocks) > len(clocked) {
		r.extraClocks = append(r.extraClocks, step.Line)
	}
	for i := range min(len(step.Clocks), len(clocked)) {
		r.setClock(clocked[i], step.Clocks[i])
	}

	glyphs := step.Glyphs
	if r.game.Outcome().Reason == rules.Stalemate { // here "=" is the sign of stalemate, and no glyph
		glyphs = slices.DeleteFunc(slices.Clone(glyphs), func(g uint8) bool { return g == pgn.EvenGlyph })
	}
	a := r.annotationAt(annotated)
	a.comments = step.Comments
	a.Glyphs = formatGlyphs(glyphs)
}

func (r *replayer) setClock(index int, left time.Duration) {
	a := r.annotationAt(index)
	a.Clock = left
	a.Timed = true
}

// annotationAt returns the annotation of the game's action at an index, for editing.
func (r *replayer) annotationAt(index int) *annotation {
	for len(r.annotations) <= index-r.startLen {
		r.annotations = append(r.annotations, annotation{})
	}
	return &r.annotations[index-r.startLen]
}
