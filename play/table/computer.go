package table

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"errant/ai"
	"errant/ai/search"
	"errant/rules"
	"errant/saves"
)

// Computer is a player whose actions the table requests. It is asked one thing at a time,
// and is given only its own seat's view.
type Computer interface {
	Choose(ctx context.Context, view *rules.View, clock search.Clock) (rules.Action, error)
	AcceptsDraw(ctx context.Context, view *rules.View) bool
}

type computer struct {
	// player returns the one who is asked. The first call makes it, and may be slow.
	player func() Computer
	remark string // set by the first call of player
	level  ai.Level
	busy   sync.Mutex // held during a search, since a cancelled one may still be running
}

// newComputer returns the computer that plays for a player, or nil for a person.
func (t *Table) newComputer(player saves.Player) *computer {
	if !player.IsComputer() {
		return nil
	}
	opts := ai.Options{Level: ai.Level(player.Level), Seed: t.record.Seed}
	opts.Opponent = ai.OpponentOf(player.Name, opts.Level)
	if t.opts.Searches != nil {
		opts.Threads = 1
		opts.LowMemory = true
	}
	memory := t.memory()
	c := &computer{level: opts.Level}
	c.player = sync.OnceValue(func() Computer {
		if memory != nil {
			opts.Raids, c.remark = memory(opts.Opponent)
		}
		if t.opts.Computer != nil {
			return t.opts.Computer(opts)
		}
		return ai.New(opts)
	})
	return c
}

// The usual lengths of searches, which decide their order in [Searches].
const (
	topLevelSearch = time.Second
	hintSearch     = 600 * time.Millisecond
	drawSearch     = 50 * time.Millisecond
)

// usualSearch returns about how long the computer searches for a move. Below the
// top level, each level takes about half as long as the next.
func (c *computer) usualSearch() time.Duration {
	if c.level >= ai.MaxLevel {
		return topLevelSearch
	}
	return shortSearch >> (ai.MaxLevel - 1 - c.level)
}

// A question is what a computer is asked: whether it accepts a draw offer or, if
// there is no offer, which action it plays.
type question struct {
	seat  *Seat
	token Token
	offer Offer
}

// A task is a question with all that is needed to answer it without the table's lock.
type task struct {
	question
	computer *computer
	view     *rules.View
	searchAt time.Time // when it starts to search for a move
	replyAt  time.Time // the earliest that it plays one
	cancel   context.CancelFunc
}

// nextQuestion returns what a computer must be asked now, if anything. It answers
// an offer only after its turn: otherwise the order of events would show whether a
// move had been pending.
func (t *Table) nextQuestion() (question, bool) {
	if t.over() {
		return question{}, false
	}
	toAct := t.players[t.record.Game.ToAct()]
	if toAct.computer != nil {
		return question{seat: toAct, token: toAct.token}, true
	}
	asked := t.players[t.offer.By.Other()]
	if t.offer.Kind == Draw && asked.computer != nil {
		return question{seat: asked, token: asked.token, offer: t.offer}, true
	}
	return question{}, false
}

// scheduleComputer cancels a task that is out of date, and starts the one that is needed.
func (t *Table) scheduleComputer() {
	next, needed := t.nextQuestion()
	if needed && t.task != nil && t.task.question == next {
		return
	}
	t.cancelTask()
	if !needed {
		return
	}
	ctx, cancel := context.WithCancel(t.ctx)
	beforeSearch, beforeReply := t.pauses()
	task := &task{
		question: next,
		computer: next.seat.computer,
		view:     next.seat.view,
		searchAt: t.turnStart.Add(beforeSearch),
		replyAt:  t.turnStart.Add(beforeReply),
		cancel:   cancel,
	}
	t.task = task
	t.workers.Go(func() {
		defer t.recoverPanic()
		if task.offer.Kind == Draw {
			t.answerDrawOffer(ctx, task)
		} else {
			t.playTurn(ctx, task)
		}
	})
}

func (t *Table) cancelTask() {
	if t.task != nil {
		t.task.cancel()
		t.task = nil
	}
}

// finishTask applies a task's answer under the table's lock, unless the task has
// been cancelled. If a [Host] cannot save the answer, the computer is asked again
// later. Nobody is told, since the answer may have been the choice not to block.
func (t *Table) finishTask(ctx context.Context, task *task, apply func(me rules.Color) error) {
	_ = task.seat.asPlayer(func(me rules.Color) error { // Any other error means that the game has changed.
		if ctx.Err() != nil {
			return ErrStale
		}
		err := apply(me)
		if errors.Is(err, ErrNotSaved) {
			t.cancelTask()
			t.after(retryDelay, t.scheduleComputer)
		}
		return err
	})
}

func (t *Table) answerDrawOffer(ctx context.Context, task *task) {
	accept := false
	_ = t.runSearch(ctx, drawSearch, nil, func() error { // A computer that fails declines.
		task.computer.busy.Lock()
		defer task.computer.busy.Unlock()
		accept = task.computer.player().AcceptsDraw(ctx, task.view)
		return nil
	})
	t.finishTask(ctx, task, func(me rules.Color) error { return t.answer(me, task.offer, accept) })
}

// playTurn plays the computer's action. If the computer fails, a legal action is
// played for it under a warning, so that the game can go on.
func (t *Table) playTurn(ctx context.Context, task *task) {
	action, err := t.chooseAction(ctx, task)
	t.finishTask(ctx, task, func(me rules.Color) error {
		if err == nil {
			err = task.seat.act(me, task.token, action)
		}
		if err == nil || errors.Is(err, ErrNotSaved) {
			return err
		}
		t.opts.Log.Error("computer failed", "error", err)
		t.failure = "The computer failed, and a legal move was played for it"
		if !task.view.Variant().Hidden() { // The cause might name a ghost's square.
			t.failure += ": " + err.Error()
		}
		return task.seat.act(me, task.token, anyLegalAction(task.view))
	})
}

// chooseAction asks the computer for its action, with the task's pauses. A decision
// whether to block must fit inside the first pause, and the search for a reply starts
// only after it. So the mover waits equally long whether or not the move was pending.
func (t *Table) chooseAction(ctx context.Context, task *task) (rules.Action, error) {
	if task.view.Phase() != rules.BlockOffer {
		sleepUntil(ctx, task.searchAt)
		action, err := t.askComputer(ctx, task, task.computer.usualSearch(), task.seat)
		sleepUntil(ctx, task.replyAt)
		return action, err
	}
	stopsClockOf := task.seat
	if time.Now().Before(task.searchAt) {
		stopsClockOf = nil // The pause would pass anyway, and a clock that stopped would be seen.
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, task.searchAt)
		defer cancel()
	}
	const frontOfQueue = 0 // as the length of the search, because the pause is short
	action, err := t.askComputer(ctx, task, frontOfQueue, stopsClockOf)
	if errors.Is(err, context.DeadlineExceeded) {
		return rules.Action{Kind: rules.Allow}, nil
	}
	return action, err
}

func sleepUntil(ctx context.Context, end time.Time) {
	select {
	case <-time.After(time.Until(end)):
	case <-ctx.Done():
	}
}

// askComputer runs the search for a task's action. See [Table.runSearch] for the arguments.
func (t *Table) askComputer(ctx context.Context, task *task, length time.Duration, stopsClockOf *Seat) (rules.Action, error) {
	var action rules.Action
	err := t.runSearch(ctx, length, stopsClockOf, func() (err error) {
		task.computer.busy.Lock()
		defer task.computer.busy.Unlock()
		state := task.seat.State()
		clock := search.Clock{Remaining: state.Clocks.Left[state.ToAct], Increment: state.Control.Increment}
		action, err = task.computer.player().Choose(ctx, task.view, clock)
		return err
	})
	return action, err
}

// runSearch runs a search of about the given length once it has a slot, and turns
// a panic into an error. If stopsClockOf is set, that seat's clock stands still
// during the wait for the slot.
func (t *Table) runSearch(ctx context.Context, length time.Duration, stopsClockOf *Seat, run func() error) (err error) {
	release, err := t.awaitSlot(ctx, length, stopsClockOf)
	defer release()
	if err != nil {
		return err
	}
	defer func() {
		if cause := recover(); cause != nil {
			t.opts.Log.Error("panic in a search", "cause", cause, "stack", string(debug.Stack()))
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	return run()
}

// anyLegalAction returns the first move of a view or, if a move is pending, the choice to allow it.
func anyLegalAction(view *rules.View) rules.Action {
	actions := view.Actions()
	i := slices.IndexFunc(actions, func(a rules.Action) bool { return a.Kind == rules.Play || a.Kind == rules.Allow })
	return actions[i]
}
