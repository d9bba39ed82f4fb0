package search

// A Score is the value of a position to the side to move, in hundredths of a
// pawn, or a forced mate.
type Score int

// Mate is the score for having given mate. A mate n turns away, counting both
// sides' turns, scores Mate − n.
const Mate Score = 32000

const (
	draw          Score = 0
	mateThreshold       = Mate - 1000 // scores from here on are mates
	infinite            = Mate + 1
	noScore             = -infinite
)

// IsMate reports whether either side has a forced mate.
func (s Score) IsMate() bool { return s >= mateThreshold || s <= -mateThreshold }

// MateIn is the number of the winner's turns up to the mate. It is negative
// when the side to move is the loser, and zero when there is no mate ahead.
func (s Score) MateIn() int {
	switch {
	case s >= mateThreshold:
		return int(Mate-s+1) / 2
	case s <= -mateThreshold:
		return -int(Mate+s) / 2
	}
	return 0
}

// matedAt is the score for being mated so many turns from the root.
func matedAt(turn int) Score { return -Mate + Score(turn) }

// delayMate moves a mate so many turns further away, and leaves any other score alone. The
// tables count a mate from their own position, and the search counts it from the root.
func (s Score) delayMate(turns int) Score {
	switch {
	case s >= mateThreshold:
		return s - Score(turns)
	case s <= -mateThreshold:
		return s + Score(turns)
	}
	return s
}

// plusUnlessMate adds to a score, but leaves a mate as it is.
func (s Score) plusUnlessMate(more Score) Score {
	if s.IsMate() {
		return s
	}
	return s + more
}
