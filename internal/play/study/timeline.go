package study

import (
	"errant/rules"
	"errant/saves"
)

// A timeline is a game cut into stops: the start, and one after each announcement.
// Declining to block is not announced and has no stop, so their number gives
// nothing away.
type timeline interface {
	stops() int
	view(stop int, seat rules.Seat) *rules.View
	note(stop int) saves.Note
}

// publicViews is the timeline of a game with secrets, and has no room for them.
type publicViews []*rules.View

func (p publicViews) stops() int                              { return len(p) }
func (p publicViews) view(stop int, _ rules.Seat) *rules.View { return p[stop] }
func (publicViews) note(int) saves.Note                       { return saves.Note{} }

// A Disclosed is a game with nothing left to hide: it is finished, or played in
// the open. It is the only type here that can show everything.
type Disclosed struct {
	record *saves.Record
	taken  []int // for each stop, how many actions lead to it
}

func disclose(record *saves.Record) *Disclosed {
	d, game := &Disclosed{record, []int{0}}, record.Game
	for i := range game.Len() {
		switch entry := game.Entry(i); {
		case entry.Action.Kind == rules.Allow || entry.Action.Kind == rules.Block:
			d.taken[len(d.taken)-1]++
		case entry.Fate != rules.Pending: // a game may end with a move that was never played
			d.taken = append(d.taken, i+1)
		}
	}
	return d
}

func (d *Disclosed) stops() int { return len(d.taken) }

func (d *Disclosed) view(stop int, seat rules.Seat) *rules.View {
	if seat != rules.AllSeeing || d.record.Game.Outcome().Over() {
		return d.record.Game.ViewAt(d.taken[stop], seat)
	}
	// The referee shows everything only once a game is over, so this ends a copy.
	ended := d.gameAt(stop)
	_ = ended.Conclude(rules.Outcome{Result: rules.Draw}) // it is not over
	return ended.View(seat)
}

func (d *Disclosed) note(stop int) saves.Note {
	if stop == 0 {
		return saves.Note{Comment: d.record.Intro}
	}
	return d.record.Note(d.taken[stop-1])
}

// gameAt returns a separate game that ends at a stop.
func (d *Disclosed) gameAt(stop int) *rules.Game { return d.record.Game.Prefix(d.taken[stop]) }
