package viewer

import (
	"slices"

	"errant/rules"
	"errant/saves"
)

// A timeline is a record cut into stops: the start, and one after each
// announcement. Declining to block is not announced and has no stop, so the
// stops of an unfinished Ghostrider game give nothing away.
type timeline struct {
	record *saves.Record
	stops  []stop
}

type stop struct {
	actions int // how many have been taken
	first   int // the index of the first that belongs to this stop
	// The announcement's parts that every seat hears.
	by       rules.Color
	number   int
	endsTurn bool
}

func newTimeline(record *saves.Record) timeline {
	game := record.Game
	t := timeline{record: record, stops: []stop{{}}}
	taken := 0
	for _, heard := range game.View(rules.Public).Log() {
		s := stop{first: taken, actions: taken + 1, by: heard.By, number: heard.Number, endsTurn: heard.EndsTurn()}
		if s.actions < game.Len() && isAnswer(game.Entry(s.actions).Action) {
			s.actions++
		}
		t.stops, taken = append(t.stops, s), s.actions
	}
	t.stops[t.last()].actions = game.Len() // a game may end with a move still pending
	return t
}

func isAnswer(a rules.Action) bool { return a.Kind == rules.Allow || a.Kind == rules.Block }

func (t timeline) last() int { return len(t.stops) - 1 }

func (t timeline) view(at int, seat rules.Seat) *rules.View {
	return t.record.Game.ViewAt(t.stops[at].actions, seat)
}

// note is what the record says at a stop, unless that could give a secret away.
func (t timeline) note(at int) saves.Note {
	switch {
	case t.record.HasSecrets():
		return saves.Note{}
	case at == 0:
		return saves.Note{Comment: t.record.Intro}
	}
	return t.record.Note(t.stops[at].first)
}

// clock is the last reading of a player's clock, as of a stop.
func (t timeline) clock(at int, color rules.Color) (saves.Note, bool) {
	const mostStopsInATurn = 64
	for i := at; i > max(at-mostStopsInATurn, 0); i-- {
		if note := t.note(i); note.Timed && t.stops[i].by == color {
			return note, true
		}
	}
	return saves.Note{}, false
}

// ofMove is the first stop of a move number, or the nearest that there is.
func (t timeline) ofMove(number int) int {
	if at := slices.IndexFunc(t.stops, func(s stop) bool { return s.number >= number }); at >= 0 {
		return at
	}
	return t.last()
}
