package table

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"errant/ai"
	"errant/ai/search"
	"errant/play/terms"
	"errant/rules"
	"errant/saves"
)

// Computer is a player that the table drives. It is asked one thing at a time,
// and is given only its own seat's view.
type Computer interface {
	Choose(ctx context.Context, view *rules.View, clock search.Clock) (rules.Action, error)
	AcceptsDraw(ctx context.Context, view *rules.View) bool
}

type computer struct {
	Computer
	level ai.Level
	busy  sync.Mutex // a cancelled search may still be winding down
}

func (t *Table) newComputer(player saves.Player) *computer {
	if !player.IsComputer() {
		return nil
	}
	opts := ai.Options{Level: ai.Level(player.Level), Seed: t.record.Seed}
	opts.Opponent = ai.OpponentOf(player.Name, opts.Level)
	if t.opts.Searches != nil {
		opts.Threads, opts.LowMemory = 1, true
	}
	if t.opts.Computer != nil {
		return &computer{Computer: t.opts.Computer(opts), level: opts.Level}
	}
	return &computer{Computer: ai.New(opts), level: opts.Level}
}

// About how long searches take, which decides their order in [Searches].
const (
	topLevelSearch = time.Second
	hintSearch     = 600 * time.Millisecond
	drawSearch     = 50 * time.Millisecond
)

// usualSearch returns about how long the computer takes over a move. Below the
// top, each level takes about half as long as the next.
func (c *computer) usualSearch() time.Duration {
	if c.level >= ai.MaxLevel {
		return topLevelSearch
	}
	return shortSearch >> (ai.MaxLevel - 1 - c.level)
}

// task is one question to a computer, with all that it needs from the table.
type task struct {
	question
	computer *computer
	view     *rules.View
	pauseEnd time.Time // when it starts to look for a move
	replyAt  time.Time // the earliest that it plays one
	cancel   context.CancelFunc
}

// question identifies a task: a draw offer to answer or, with none, an action to choose.
type question struct {
	seat  *Seat
	token Token
	offer Offer
}

// due returns what a computer has to do now. It answers an offer only after its
// turn: before, the order of events would show whether a move had been pending.
func (t *Table) due() (question, bool) {
	if t.over() {
		return question{}, false
	}
	if seat := t.players[t.record.Game.ToAct()]; seat.computer != nil {
		return question{seat: seat, token: seat.token}, true
	}
	seat := t.players[t.offer.By.Other()]
	return question{seat, seat.token, t.offer}, t.offer.Kind == Draw && seat.computer != nil
}

// drive cancels a task that is out of date and starts the one that is due.
func (t *Table) drive() {
	question, due := t.due()
	if t.task != nil {
		if due && t.task.question == question {
			return
		}
		t.task.cancel()
		t.task = nil
	}
	if !due {
		return
	}
	ctx, cancel := context.WithCancel(t.ctx)
	look, reply := t.pauses()
	task := &task{question, question.seat.computer, question.seat.view, t.spell.Add(look), t.spell.Add(reply), cancel}
	t.task = task
	t.workers.Go(func() {
		defer t.survivePanic()
		if task.offer.Kind == Draw {
			t.considerDraw(ctx, task)
		} else {
			t.takeTurn(ctx, task)
		}
	})
}

func (t *Table) considerDraw(ctx context.Context, task *task) {
	accept := false
	_ = t.search(ctx, drawSearch, nil, func() error { // a computer that fails plays on
		task.computer.busy.Lock()
		defer task.computer.busy.Unlock()
		accept = task.computer.AcceptsDraw(ctx, task.view)
		return nil
	})
	_ = task.seat.asPlayer(func(me rules.Color) error { // an error means that the offer has gone
		if ctx.Err() != nil {
			return ErrStale
		}
		return t.answer(me, task.offer, accept)
	})
}

// takeTurn plays the computer's action. If it has none, a legal one is played
// for it under a warning, so that the game can go on.
func (t *Table) takeTurn(ctx context.Context, task *task) {
	action, err := t.choose(ctx, task)
	_ = task.seat.asPlayer(func(me rules.Color) error { // an error means that the game has moved on
		if ctx.Err() != nil {
			return ErrStale
		}
		if err == nil {
			err = task.seat.act(me, task.token, action)
		}
		if err == nil {
			return nil
		}
		t.opts.Log.Error("computer failed", "error", err)
		t.fault = "The computer failed, and a legal move was played for it"
		if !task.view.Variant().Hidden() { // the cause might name a ghost's square
			t.fault += ": " + err.Error()
		}
		return task.seat.act(me, task.token, anyAction(task.view))
	})
}

// choose makes one spell of thinking out of a block decision and the reply. The
// decision falls inside the pause and the reply is sought only after it, so the
// mover waits equally long whether or not the move was pending.
func (t *Table) choose(ctx context.Context, task *task) (rules.Action, error) {
	if task.view.Phase() != rules.BlockOffer {
		sleepUntil(ctx, task.pauseEnd)
		defer sleepUntil(ctx, task.replyAt)
		return t.ask(ctx, task, task.computer.usualSearch(), task.seat)
	}
	payer := task.seat
	if time.Now().Before(task.pauseEnd) {
		payer = nil // The pause would pass anyway, and a clock that stopped would be seen.
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, task.pauseEnd)
		defer cancel()
	}
	action, err := t.ask(ctx, task, 0, payer) // First in the queue, as the pause is short.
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

func (t *Table) ask(ctx context.Context, task *task, length time.Duration, payer *Seat) (action rules.Action, err error) {
	err = t.search(ctx, length, payer, func() error {
		task.computer.busy.Lock()
		defer task.computer.busy.Unlock()
		state := task.seat.State()
		clock := search.Clock{Remaining: state.Clocks.Left[state.ToAct], Increment: state.Control.Increment}
		action, err = task.computer.Choose(ctx, task.view, clock)
		return err
	})
	return action, err
}

// search runs in a slot, as [Table.awaitSlot] gives it, and turns a panic into an error.
func (t *Table) search(ctx context.Context, length time.Duration, payer *Seat, run func() error) (err error) {
	done, err := t.awaitSlot(ctx, length, payer)
	defer done()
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

func anyAction(view *rules.View) rules.Action {
	actions := view.Actions()
	return actions[slices.IndexFunc(actions, func(a rules.Action) bool {
		return a.Kind == rules.Play || a.Kind == rules.Allow
	})]
}

// ErrNoHints refuses a hint where [State.NoHints] is set.
var ErrNoHints = errors.New("there are no hints in a game between two people online")

// Hint suggests an action from view, which is the seat's own or a draft made from it.
func (s *Seat) Hint(ctx context.Context, view *rules.View) (action rules.Action, err error) {
	state := s.State()
	switch _, playing := state.Color(); {
	case !playing:
		return action, ErrSpectator
	case state.Over():
		return action, ErrOver
	case state.NoHints:
		return action, ErrNoHints
	case !state.MustAct():
		return action, ErrNotYourTurn
	}
	err = s.table.search(ctx, hintSearch, s, func() error {
		action, err = ai.Hint(ctx, view)
		return err
	})
	if err != nil || ctx.Err() != nil {
		return rules.Action{}, cmp.Or(err, ctx.Err())
	}
	return action, s.table.noteHint(state.Round)
}

// noteHint saves that a rated game is one no longer, before the hint can be seen.
func (t *Table) noteHint(round int) error {
	return t.do(func() error {
		if round == t.round && !t.over() && terms.Unrate(t.record, terms.Hint) {
			t.save()
			t.runClock()
			t.publish()
		}
		return nil
	})
}
