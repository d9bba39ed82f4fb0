package ui

import (
	"context"
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

// A FrameMsg tells the top screen that the next frame of an animation is about to be drawn.
// The screen need not do anything about it.
type FrameMsg struct{ number int }

// FrameNumber counts the frames that have been drawn because of [Canvas.NextFrameIn]. An
// animation goes by this and not by the time, so that its frames are the same on any machine.
func (c *Canvas) FrameNumber() int { return c.display.frameNumber }

// NextFrameIn asks for the screen to be drawn again, with the next frame number. Input is
// handled meanwhile as usual. Once no drawing asks, no timer runs.
func (c *Canvas) NextFrameIn(delay time.Duration) { c.nextFrameIn = delay }

// A frameTimer brings the next frame of an animation.
type frameTimer struct {
	running    bool
	background Background
}

// start returns the timer for the next frame, or nil if the delay is 0 or one is running.
func (t *frameTimer) start(env *Env, delay time.Duration) tea.Cmd {
	if delay == 0 || t.running {
		return nil
	}
	t.running = true
	next := FrameMsg{number: env.frameNumber + 1}
	return t.background.Run(env, func(ctx context.Context) tea.Msg {
		select {
		case <-time.After(delay):
		case <-ctx.Done():
		}
		return next
	})
}

// advance goes on to a frame, and reports false if it has done so already.
func (t *frameTimer) advance(env *Env, msg FrameMsg) bool {
	if msg.number <= env.frameNumber {
		return false
	}
	env.frameNumber = msg.number
	t.running = false
	t.background.Cancel()
	return true
}

// NextFrame returns the message that an animation is waiting for, and reports whether there is
// one. Tests send it instead of waiting for the timer.
func (r *Root) NextFrame() (FrameMsg, bool) {
	return FrameMsg{number: r.env.frameNumber + 1}, r.frameTimer.running
}
