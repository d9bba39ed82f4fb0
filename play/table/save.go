package table

import (
	"errors"
	"time"
)

// retryDelay is how long the computer waits before it plays again, after a
// [Host] could not save its action.
const retryDelay = 2 * time.Second

// commit saves a change to the game, and only then shows it. It fails only with a [Host].
func (t *Table) commit() error {
	if t.opts.Ending != nil && t.over() {
		t.opts.Ending(t.record)
	}
	err := t.saveWithClocks()
	if err != nil {
		return err
	}
	if t.opts.Ended != nil && t.over() {
		t.opts.Ended(t.record)
	}
	t.show()
	return nil
}

// saveWithClocks stops the clocks and saves the game with their readings, so the
// time that the save takes is charged to nobody. A local game that cannot be saved
// gets a warning. With a [Host] the change is undone and an error returned.
func (t *Table) saveWithClocks() error {
	t.clocks.stop()
	t.record.Remaining = t.clocks.left
	if t.opts.Host == nil {
		err := t.writeFile()
		for _, seat := range t.seats() {
			seat.saveErr = err
		}
		return nil
	}
	err := t.saveAtHost()
	if err != nil {
		t.restartTurnClock()
	}
	return err
}

func (t *Table) writeFile() error {
	err := t.autosave.write(t.record)
	if err != nil {
		t.opts.Log.Warn("game not saved", "error", err)
	}
	return err
}

// saveAtHost has the [Host] save the game, and leaves the clocks running. If
// that fails, it restores the game as it was last saved.
func (t *Table) saveAtHost() error {
	standing := t.standing()
	ratings, err := t.opts.Host.SaveGame(Update{
		Record:   t.record,
		Standing: standing,
		Public:   standing != t.lastSaved.standing,
	})
	if errors.Is(err, ErrOver) {
		t.restoreLastSaved()
		return ErrOver
	}
	if err != nil {
		t.opts.Log.Warn("game not saved", "error", err)
		t.restoreLastSaved()
		return ErrNotSaved
	}
	if ratings.Rated() {
		t.ratings = ratings
	}
	t.markSaved()
	return nil
}

// A checkpoint is enough to restore a game. It shares the table's record, to which
// a request can only add an action or an ending: a takeback makes a new record.
type checkpoint struct {
	state      gameState
	standing   Standing
	actions    int // the length of the record's game
	over       bool
	clocksLeft [2]time.Duration
}

func (t *Table) markSaved() {
	t.lastSaved = checkpoint{
		state:      t.gameState,
		standing:   t.standing(),
		actions:    t.record.Game.Len(),
		over:       t.over(),
		clocksLeft: t.record.Remaining,
	}
}

func (t *Table) restoreLastSaved() {
	t.gameState = t.lastSaved.state
	if !t.lastSaved.over {
		t.record = t.record.Prefix(t.lastSaved.actions)
	}
	t.record.Remaining = t.lastSaved.clocksLeft
}

// restartTurnClock sets the clocks to their last saved readings, as a crash would.
// A player must not lose on time because the server cannot save their move.
func (t *Table) restartTurnClock() {
	t.clocks = clocks{left: t.lastSaved.clocksLeft}
	t.runClock()
	if t.record.Control.Timed() {
		t.publish()
	}
}
