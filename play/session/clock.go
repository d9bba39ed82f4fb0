package session

import (
	"fmt"
	"time"
)

// Seen tells the session that the player can see the board, so that a local
// game's clocks may run. It costs nothing while they do.
func (s *Session) Seen() {
	if s.table != nil && !s.ticking && !s.curtain.down && !s.Deaf() {
		s.ticking = true
		s.table.Resume()
	}
}

// StopClocks stops a local game's clocks until the board is seen again.
func (s *Session) StopClocks() {
	if s.ticking {
		s.ticking = false
		s.table.Pause()
	}
}

// FormatClock writes a clock's face: "1:30:00", "4:58" or, under ten seconds,
// "0:09.3". It rounds up, so that zero is shown only when the flag has fallen.
func FormatClock(left time.Duration) string {
	const tenth = time.Second / 10
	if tenths := (max(left, 0) + tenth - 1) / tenth; tenths < 100 {
		return fmt.Sprintf("0:0%d.%d", tenths/10, tenths%10)
	}
	seconds := int((left + time.Second - 1) / time.Second)
	if seconds < 3600 {
		return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
	}
	return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
}
