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
	atLeast bound = 1 << iota
	atMost
	exact = atLeast | atMost
)

// proves reports whether a score with this bound settles on which side of
// beta the true score lies.
func (b bound) proves(score, beta Score) bool {
	if score >= beta {
		return b&atLeast != 0
	}
	return b&atMost != 0
}

// An entry is what the table knows about a position. From the low bits up:
// move 16, score 16, static evaluation 16, depth 8, bound 2, was-principal 1,
// age 5. The zero entry knows nothing.
type entry uint64

const ages = 32

func makeEntry(move board.Move, score, static Score, depth int, b bound, principal bool) entry {
	e := entry(move) | entry(uint16(score))<<16 | entry(uint16(static))<<32 | entry(uint8(depth))<<48 | entry(b)<<56
	if principal {
		e |= 1 << 58
	}
	return e
}

func (e entry) move() board.Move { return board.Move(uint16(e)) }
func (e entry) score() Score     { return Score(int16(e >> 16)) }
func (e entry) static() Score    { return Score(int16(e >> 32)) }
func (e entry) depth() int       { return int(int8(e >> 48)) }
func (e entry) bound() bound     { return bound(e>>56) & exact }
func (e entry) principal() bool  { return e>>58&1 != 0 }
func (e entry) age() int         { return int(e >> 59) }

// A slot keeps its Zobrist key xored with its entry (lockless hashing). Threads
// share the table, and a slot that two of them wrote at once then matches neither key.
type slot struct{ check, entry atomic.Uint64 }

// A bucket fills one cache line.
type bucket [4]slot

// table is the transposition table.
type table struct {
	buckets []bucket
	age     int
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

func (t *table) bucket(key uint64) *bucket {
	i, _ := bits.Mul64(key, uint64(len(t.buckets)))
	return &t.buckets[i]
}

func (t *table) prefetch(key uint64) { prefetch(unsafe.Pointer(t.bucket(key))) }

func (t *table) load(key uint64) entry {
	b := t.bucket(key)
	for i := range b {
		if e := b[i].entry.Load(); b[i].check.Load()^e == key {
			return entry(e)
		}
	}
	return 0
}

// store replaces the key's own entry, unless that is much deeper, or else the
// bucket's shallowest and oldest.
func (t *table) store(key uint64, e entry) {
	b := t.bucket(key)
	victim, least := &b[0], 1<<30
	for i := range b {
		old := entry(b[i].entry.Load())
		if b[i].check.Load()^uint64(old) == key {
			if old.age() == t.age && e.bound() != exact && old.depth() > e.depth()+3 {
				return
			}
			if e.move() == board.NoMove {
				e |= entry(old.move())
			}
			victim = &b[i]
			break
		}
		value := old.depth() - 4*((t.age-old.age())&(ages-1))
		if old == 0 {
			victim = &b[i]
			break
		}
		if value < least {
			victim, least = &b[i], value
		}
	}
	e |= entry(t.age) << 59
	victim.entry.Store(uint64(e))
	victim.check.Store(key ^ uint64(e))
}
