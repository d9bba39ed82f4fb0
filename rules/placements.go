package rules

import (
	"bytes"
	"compress/flate"
	"io"
	"iter"
	"maps"
	"math/bits"
	"slices"
)

// placementList is placements in rising order, front-coded. Each byte adds a
// square to the placement before and drops all its lower squares, so that in a
// long list a placement takes little more than one byte.
type placementList struct {
	code  []byte
	count int
	last  Squares
}

// endsPlacement marks the byte that completes a placement.
const endsPlacement = 0x80

func listOf(sorted ...Squares) placementList {
	list := placementList{code: make([]byte, 0, len(sorted)*3/2)}
	for _, placement := range sorted {
		list.add(placement)
	}
	return list
}

// add appends a placement that is above all the others.
func (l *placementList) add(placement Squares) {
	fresh := placement & (1<<bits.Len64(uint64(placement^l.last)) - 1)
	for fresh&(fresh-1) != 0 {
		highest := Square(bits.Len64(uint64(fresh)) - 1)
		l.code, fresh = append(l.code, byte(highest)), fresh.Without(highest)
	}
	l.code = append(l.code, byte(fresh.First())|endsPlacement)
	l.count, l.last = l.count+1, placement
}

func (l *placementList) all() iter.Seq[Squares] {
	return func(yield func(Squares) bool) {
		var placement Squares
		for _, b := range l.code {
			square := Square(b &^ endsPlacement).Set()
			if placement = placement&-square | square; b&endsPlacement != 0 && !yield(placement) {
				return
			}
		}
	}
}

// packedList is a placementList as it is kept. A long one repeats itself, and
// deflates to a small part of its size.
type packedList struct {
	code         []byte
	count        int
	last         Squares
	inflatedSize int // 0 unless the code is deflated
}

func (l *placementList) pack() packedList {
	packed := packedList{code: l.code, count: l.count, last: l.last}
	if len(l.code) > smallTrackerBytes {
		// Nothing here can fail: the level is valid, and a buffer takes every write.
		var buffer bytes.Buffer
		writer, _ := flate.NewWriter(&buffer, flate.BestSpeed)
		_, _ = writer.Write(l.code)
		_ = writer.Close()
		packed.code, packed.inflatedSize = buffer.Bytes(), len(l.code)
	}
	packed.code = slices.Clone(packed.code) // without spare room
	return packed
}

func (p *packedList) unpack() *placementList {
	list := placementList{p.code, p.count, p.last}
	if p.inflatedSize > 0 {
		list.code = make([]byte, p.inflatedSize)
		_, _ = io.ReadFull(flate.NewReader(bytes.NewReader(p.code)), list.code) // pack wrote it
	}
	return &list
}

// families holds placements that have equally many ghosts. A family is those
// that add one of some squares to the same base.
type families struct {
	baseSize int
	// A small base has a place in an array, which the processor's cache holds.
	// Five hidden ghosts need the map, but soon have too many placements anyway.
	byRank []Squares
	byBase map[Squares]Squares
}

const mostRanked = 3

// binomials has n choose k+1 at [k][n].
var binomials = func() (table [mostRanked][65]int) {
	for k := range table {
		for n := k + 1; n <= 64; n++ {
			if table[k][n] = n; k > 0 {
				table[k][n] = table[k][n-1] + table[k-1][n-1]
			}
		}
	}
	return table
}()

func newFamilies(ghosts int) *families {
	f := &families{baseSize: ghosts - 1}
	if f.baseSize > mostRanked {
		f.byBase = map[Squares]Squares{}
	} else {
		f.byRank = make([]Squares, binomials[max(f.baseSize-1, 0)][64])
	}
	return f
}

// add puts squares in a base's family, and returns those that were there already.
func (f *families) add(base, squares Squares) (before Squares) {
	if f.byBase != nil {
		before = f.byBase[base]
		f.byBase[base] = before | squares
		return before
	}
	rank := 0 // in the combinatorial number system
	for k := 0; base != 0; k, base = k+1, base&(base-1) {
		rank += binomials[k][base.First()]
	}
	before = f.byRank[rank]
	f.byRank[rank] |= squares
	return before
}

// all yields each base with its squares, in rising order if sorted is set.
func (f *families) all(sorted bool) iter.Seq2[Squares, Squares] {
	if f.byBase != nil && !sorted {
		return maps.All(f.byBase)
	}
	return func(yield func(base, squares Squares) bool) {
		for _, base := range slices.Sorted(maps.Keys(f.byBase)) {
			if !yield(base, f.byBase[base]) {
				return
			}
		}
		base := Squares(1)<<f.baseSize - 1
		for _, squares := range f.byRank {
			if squares != 0 && !yield(base, squares) {
				return
			}
			// Gosper's hack gives the next set of the same size.
			carried := base + base&-base
			base = carried | (base^carried)>>2>>base.First()
		}
	}
}

// placementSet collects placements that have equally many ghosts. Each is filed
// by all its squares but the lowest, so that they come out in order.
type placementSet struct {
	families *families
	common   Squares // in every placement, but not the whole of any
	count    int
}

func (s *placementSet) add(placement Squares) {
	placement &^= s.common
	s.file(placement&(placement-1), placement&-placement)
}

// addFamily adds the placements that have one of the squares beside the base.
func (s *placementSet) addFamily(base, squares Squares) {
	base &^= s.common
	lowest := base & -base
	s.file(base, squares&(lowest-1))
	for squares &^= lowest - 1; squares != 0; squares &= squares - 1 {
		s.file(base^lowest|squares&-squares, lowest)
	}
}

func (s *placementSet) file(base, lowest Squares) {
	if lowest != 0 {
		s.count += (lowest &^ s.families.add(base, lowest)).Count()
	}
}

func (s *placementSet) list() placementList {
	list := placementList{code: make([]byte, 0, s.count*3/2)}
	for base, squares := range s.families.all(true) {
		for ; squares != 0; squares &= squares - 1 {
			list.add(s.common | base | squares&-squares)
		}
	}
	return list
}
