package trainer

import (
	"slices"

	"errant/puzzles"
)

// A playback is a sequence of frames (positions with captions), of which one is shown.
type playback struct {
	frames          []puzzles.Frame
	at              int  // the index of the frame that is shown
	playing         bool // It advances by itself.
	showsRefutation bool // It ends with a wrong answer and its refutation.
}

func newPlayback(frames, refutation []puzzles.Frame, at int) playback {
	p := playback{frames: slices.Concat(frames, refutation), showsRefutation: len(refutation) > 0}
	p.step(at)
	return p
}

func (p *playback) frame() puzzles.Frame { return p.frames[p.at] }

func (p *playback) atEnd() bool { return p.at >= len(p.frames)-1 }

// step moves by some frames, and stops the automatic playing.
func (p *playback) step(by int) {
	p.at = max(min(p.at+by, len(p.frames)-1), 0)
	p.playing = false
}
