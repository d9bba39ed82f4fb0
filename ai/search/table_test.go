package search

import (
	"testing"

	"errant/rules/board"
)

func TestTableKeepsWhatMatters(t *testing.T) {
	const key, move = 77, board.Move(0xf123)
	table := newTable(1)
	table.store(key, makeEntry(move, -Mate+3, noScore, 20, upperBound, true))
	// These all fall in the first bucket, and overflow it.
	for other := range uint64(20) {
		table.store(key+1+other, makeEntry(1, 0, 0, 2, exact, false))
	}
	table.store(key, makeEntry(2, 50, 50, 1, lowerBound, false))

	e := table.load(key)
	if e.move() != move || e.score() != -Mate+3 || e.rawEval() != noScore || e.depth() != 20 || e.bound() != upperBound || !e.wasPV() {
		t.Errorf("the deep entry came back as %#x", uint64(e))
	}
	if e := table.load(key + 100); e != 0 {
		t.Errorf("an unknown key has the entry %#x", uint64(e))
	}

	table.nextAge()
	table.store(key, makeEntry(board.NoMove, 50, 50, 1, upperBound, false))
	if e := table.load(key); e.score() != 50 || e.move() != move {
		t.Errorf("a new search's entry has the score %d and the move %#x", e.score(), e.move())
	}
}
