package search

import (
	"math/bits"
	"sync/atomic"
	"unsafe"

	"errant/rules/board"
)

// A bound says how a stored score relates to the true one.
type bound uint8

const (
	lowerBound bound = 1 << iota // the true score is at least this
	upperBound                   // the true score is at most this
	exact      = lowerBound | upperBound
)

// decides reports whether a score with this bound shows on which side of a threshold
// the true score lies.
func (b bound) decides(score, threshold Score) bool {
	if score >= threshold {
		return b&lowerBound != 0
	}
	return b&upperBound != 0
}

// An entry is what the table holds for one position. The zero entry is an empty one.
type entry uint64

// Where an entry's fields begin. The move takes the lowest 16 bits.
const (
	scoreShift = 16
	evalShift  = 32
	depthShift = 48
	boundShift = 56
	pvShift    = 58
	ageShift   = 59

	ages = 1 << (64 - ageShift)
)

func makeEntry(move board.Move, score, rawEval Score, depth int, b bound, wasPV bool) entry {
	e := entry(move) | entry(uint16(score))<<scoreShift | entry(uint16(rawEval))<<evalShift |
		entry(uint8(depth))<<depthShift | entry(b)<<boundShift
	if wasPV {
		e |= 1 << pvShift
	}
	return e
}

func (e entry) move() board.Move { return board.Move(uint16(e)) }
func (e entry) score() Score     { return Score(int16(e >> scoreShift)) }
func (e entry) rawEval() Score   { return Score(int16(e >> evalShift)) }
func (e entry) depth() int       { return int(int8(e >> depthShift)) }
func (e entry) bound() bound     { return bound(e>>boundShift) & exact }
func (e entry) wasPV() bool      { return e>>pvShift&1 != 0 }
func (e entry) age() int         { return int(e >> ageShift) }

// A slot stores an entry, and its Zobrist key xored with the entry (lockless hashing).
// Threads share the table, and a slot that two of them wrote at once then matches neither key.
type slot struct{ keyXorEntry, entry atomic.Uint64 }

// A bucket fills one cache line.
type bucket [4]slot

// table is the transposition table.
type table struct {
	buckets []bucket
	age     int // counts searches, modulo ages
}

func newTable(megabytes int) *table {
	t := &table{buckets: make([]bucket, megabytes<<20/int(unsafe.Sizeof(bucket{})))}
	preferHugePages(t.buckets)
	t.clear() // Touching the pages now is much faster than one by one in a search.
	return t
}

func (t *table) clear() {
	clear(t.buckets)
	t.age = 0
}

// nextAge makes the entries of earlier searches the first to be replaced.
func (t *table) nextAge() { t.age = (t.age + 1) % ages }

// bucket maps a key onto the table by multiplying, which is faster than a remainder.
func (t *table) bucket(key uint64) *bucket {
	i, _ := bits.Mul64(key, uint64(len(t.buckets)))
	return &t.buckets[i]
}

func (t *table) prefetch(key uint64) { prefetch(unsafe.Pointer(t.bucket(key))) }

// load returns a key's entry, or the zero entry.
func (t *table) load(key uint64) entry {
	b := t.bucket(key)
	for i := range b {
		if e := b[i].entry.Load(); b[i].keyXorEntry.Load()^e == key {
			return entry(e)
		}
	}
	return 0
}

// store replaces the key's own entry, unless that is much deeper. If the key has none, it
// takes an empty slot, or else the bucket's shallowest and oldest.
func (t *table) store(key uint64, e entry) {
	const muchDeeper, depthPerAge = 3, 4
	b := t.bucket(key)
	replaced := &b[0]
	leastValue := 1 << 30
	for i := range b {
		old := entry(b[i].entry.Load())
		if b[i].keyXorEntry.Load()^uint64(old) == key {
			if old.age() == t.age && e.bound() != exact && old.depth() > e.depth()+muchDeeper {
				return
			}
			if e.move() == board.NoMove {
				e |= entry(old.move())
			}
			replaced = &b[i]
			break
		}
		if old == 0 {
			replaced = &b[i]
			break
		}
		searchesAgo := (t.age - old.age()) & (ages - 1)
		if value := old.depth() - depthPerAge*searchesAgo; value < leastValue {
			replaced, leastValue = &b[i], value
		}
	}
	e |= entry(t.age) << ageShift
	replaced.entry.Store(uint64(e))
	replaced.keyXorEntry.Store(key ^ uint64(e))
}
