package trainer

import (
	"slices"

	"errant/puzzles"
)

// A reel is frames, of which one is shown.
type reel struct {
	frames   []puzzles.Frame
	at       int
	playing  bool // it is moving on by itself
	refuting bool // it ends with a wrong answer and what follows that
}

func newReel(frames, refutation []puzzles.Frame, at int) reel {
	r := reel{frames: slices.Concat(frames, refutation), refuting: len(refutation) > 0}
	r.step(at)
	return r
}

func (r *reel) frame() puzzles.Frame { return r.frames[r.at] }

func (r *reel) atEnd() bool { return r.at >= len(r.frames)-1 }

func (r *reel) step(by int) { r.at, r.playing = max(min(r.at+by, len(r.frames)-1), 0), false }
