package rules

import (
	"bytes"
	"compress/flate"
	"io"
	"iter"
	"maps"
	"math/bits"
	"slices"

	"errant/rules/board"
)

// placementList is a compact list of placements (sets of ghost squares), sorted as
// numbers. Each is stored as its difference from the one before: a byte names a
// square, which is added while all lower squares are dropped. In a long list, a
// placement takes little more than one byte.
type placementList struct {
	encoded []byte
	count   int
	last    Squares // the highest placement
}

// endsPlacement is the bit that marks the last byte of a placement.
const endsPlacement = 0x80

// newPlacementList encodes placements that are sorted and distinct.
func newPlacementList(sorted ...Squares) placementList {
	list := placementList{encoded: make([]byte, 0, len(sorted)*3/2)}
	for _, placement := range sorted {
		list.add(placement)
	}
	return list
}

// add appends a placement, which must be greater than all those in the list.
func (l *placementList) add(placement Squares) {
	// Write its squares from the highest one that differs from the last placement,
	// downwards.
	differing := bits.Len64(uint64(placement ^ l.last))
	toWrite := placement & (1<<differing - 1)
	for board.Several(toWrite) {
		highest := Square(bits.Len64(uint64(toWrite)) - 1)
		l.encoded = append(l.encoded, byte(highest))
		toWrite = toWrite.Without(highest)
	}
	l.encoded = append(l.encoded, byte(toWrite.First())|endsPlacement)
	l.count++
	l.last = placement
}

// all yields the placements in ascending order.
func (l *placementList) all() iter.Seq[Squares] {
	return func(yield func(Squares) bool) {
		var placement Squares
		for _, b := range l.encoded {
			square := Square(b &^ endsPlacement).Set()
			placement &= -square // Drop the lower squares.
			placement |= square
			if b&endsPlacement != 0 && !yield(placement) {
				return
			}
		}
	}
}

// packedList is a placementList in the form that a tracker stores. A long list is very
// repetitive, so it is compressed.
type packedList struct {
	encoded      []byte
	count        int
	last         Squares
	inflatedSize int // the size before compression, or 0 if it is not compressed
}

// pack prepares the list for storage, and compresses it if it is large.
func (l *placementList) pack() packedList {
	packed := packedList{encoded: l.encoded, count: l.count, last: l.last}
	if len(l.encoded) > smallTrackerBytes {
		// Nothing here can fail: the level is valid, and a buffer accepts every write.
		var buffer bytes.Buffer
		writer, _ := flate.NewWriter(&buffer, flate.BestSpeed)
		_, _ = writer.Write(l.encoded)
		_ = writer.Close()
		packed.encoded = buffer.Bytes()
		packed.inflatedSize = len(l.encoded)
	}
	packed.encoded = slices.Clone(packed.encoded) // Free the spare capacity.
	return packed
}

// unpack is the inverse of [placementList.pack].
func (p *packedList) unpack() *placementList {
	list := placementList{encoded: p.encoded, count: p.count, last: p.last}
	if p.inflatedSize > 0 {
		list.encoded = make([]byte, p.inflatedSize)
		// This cannot fail, since pack wrote the data.
		_, _ = io.ReadFull(flate.NewReader(bytes.NewReader(p.encoded)), list.encoded)
	}
	return &list
}

// families stores placements that all have the same number of ghosts. A family is the
// placements that share all their squares but one. It is stored as the shared squares
// (the base) and a bitboard of the choices for the remaining square.
//
// A small base is an index into an array, which fits in the processor's cache. Five
// hidden ghosts or more need the map, but soon have too many placements anyway.
type families struct {
	baseSize int
	byRank   []Squares           // indexed by the base's rank among all sets of its size
	byBase   map[Squares]Squares // used instead if baseSize exceeds maxRankedBase
}

const maxRankedBase = 3

// binomials[k][n] is n choose k+1.
var binomials = pascalsTriangle()

func pascalsTriangle() (table [maxRankedBase][65]int) {
	for n := range table[0] {
		table[0][n] = n
	}
	for k := 1; k < len(table); k++ {
		for n := 1; n < len(table[k]); n++ {
			table[k][n] = table[k][n-1] + table[k-1][n-1]
		}
	}
	return table
}

// newFamilies returns empty storage for placements of a number of ghosts.
func newFamilies(ghosts int) *families {
	f := &families{baseSize: ghosts - 1}
	if f.baseSize > maxRankedBase {
		f.byBase = map[Squares]Squares{}
	} else {
		f.byRank = make([]Squares, binomials[max(f.baseSize-1, 0)][64])
	}
	return f
}

// add adds squares to a base's family, and returns the squares that it had before.
func (f *families) add(base, squares Squares) (before Squares) {
	if f.byBase != nil {
		before = f.byBase[base]
		f.byBase[base] = before | squares
		return before
	}
	rank := 0 // in the combinatorial number system
	for k := 0; base != 0; k++ {
		rank += binomials[k][base.First()]
		base &= base - 1
	}
	before = f.byRank[rank]
	f.byRank[rank] |= squares
	return before
}

// all yields each base with its family's squares. If sorted is true, the bases come in
// ascending order.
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
			// Advance to the next higher set of the same size (Gosper's hack).
			carried := base + base&-base
			base = carried | (base^carried)>>2>>base.First()
		}
	}
}

// placementSet collects distinct placements that have the same number of ghosts. It
// stores each in the family whose base is all its squares but the lowest, so that
// listing the families in order gives the placements in order.
type placementSet struct {
	families *families
	common   Squares // squares that every placement has, beside at least one other; not stored
	count    int
}

// add adds one placement.
func (s *placementSet) add(placement Squares) {
	placement &^= s.common
	lowest := placement & -placement
	s.insert(placement^lowest, lowest)
}

// addFamily adds each placement that consists of the base and one of the squares.
func (s *placementSet) addFamily(base, squares Squares) {
	base &^= s.common
	lowest := base & -base
	belowBase := lowest - 1
	s.insert(base, squares&belowBase)
	// With a higher square, the base's lowest square becomes the placement's lowest.
	for rest := squares &^ belowBase; rest != 0; rest &= rest - 1 {
		square := rest & -rest
		s.insert(base&^lowest|square, lowest)
	}
}

// insert adds squares, which are all below the base, to the base's family. It counts
// the placements that are new.
func (s *placementSet) insert(base, squares Squares) {
	if squares != 0 {
		before := s.families.add(base, squares)
		s.count += (squares &^ before).Count()
	}
}

// list returns the placements in ascending order.
func (s *placementSet) list() placementList {
	list := placementList{encoded: make([]byte, 0, s.count*3/2)}
	for base, squares := range s.families.all(true) {
		for ; squares != 0; squares &= squares - 1 {
			list.add(s.common | base | squares&-squares)
		}
	}
	return list
}
