package session

import (
	"fmt"
	"time"
)

// BoardShown tells the session that the player can see the board, so that a local
// game's clocks may run. It does nothing if they are running, so it can be called on every frame.
func (s *Session) BoardShown() {
	if s.table != nil && !s.clocksRunning && !s.curtain.down && !s.IgnoresInput() {
		s.clocksRunning = true
		s.table.Resume()
	}
}

// StopClocks stops a local game's clocks until the board is seen again.
func (s *Session) StopClocks() {
	if s.clocksRunning {
		s.clocksRunning = false
		s.table.Pause()
	}
}

// FormatClock writes the time left on a clock: "1:30:00", "4:58" or, under ten seconds,
// "0:09.3". It rounds up, so that zero is shown only when the flag has fallen.
func FormatClock(left time.Duration) string {
	const tenth = time.Second / 10
	const showTenthsBelow = 100 // ten seconds
	tenths := (max(left, 0) + tenth - 1) / tenth
	if tenths < showTenthsBelow {
		return fmt.Sprintf("0:0%d.%d", tenths/10, tenths%10)
	}
	seconds := int((left + time.Second - 1) / time.Second)
	if seconds < 3600 {
		return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
	}
	return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
}
