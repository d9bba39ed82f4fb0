package boardview

import "errant/rules"

// HazeKey explains the tracker's three shades, in a word each, the faintest first.
func (l *Look) HazeKey() []Meaning {
	const sq = rules.Square(1)
	shade := func(share float64, word string) Meaning {
		scene := &Scene{Tracker: [64]float64{sq: share}}
		if l.pictures != nil { // A haze is legible even in cells too small for a piece.
			return Meaning{l.inset(scene, compact.cols, 1, sq)[0], word}
		}
		return Meaning{l.sample(scene, sq), word}
	}
	return []Meaning{shade(oftenShare/2, "maybe"), shade(2*oftenShare, "likely"), shade(1, "sure")}
}
