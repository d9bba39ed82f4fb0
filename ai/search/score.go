package search

// A Score is the worth of a position to the side to move, in hundredths of a
// pawn, or a forced mate.
type Score int

// Mate is the score for having given mate. A mate n turns away, counting both
// sides' turns, scores Mate − n.
const Mate Score = 32000

const (
	draw     Score = 0
	decisive       = Mate - 1000 // scores from here on are mates
	infinite       = Mate + 1
	noScore        = -infinite
)

// IsMate reports whether either side has a forced mate.
func (s Score) IsMate() bool { return s >= decisive || s <= -decisive }

// MateIn is the number of the winner's turns up to the mate. It is negative
// when the side to move is the loser, and zero when there is no mate ahead.
func (s Score) MateIn() int {
	switch {
	case s >= decisive:
		return int(Mate-s+1) / 2
	case s <= -decisive:
		return -int(Mate+s) / 2
	}
	return 0
}

func matedAt(turn int) Score { return -Mate + Score(turn) }

// later gives a node's own score as seen from the given number of turns earlier.
func (s Score) later(turns int) Score {
	switch {
	case s >= decisive:
		return s - Score(turns)
	case s <= -decisive:
		return s + Score(turns)
	}
	return s
}

// plus adds to a score, unless it is a mate.
func (s Score) plus(more Score) Score {
	if s.IsMate() {
		return s
	}
	return s + more
}

func clamp[T ~int](x, limit T) T { return min(max(x, -limit), limit) }
