package session

import (
	"testing"
	"time"
)

func TestFormatClock(t *testing.T) {
	for left, want := range map[time.Duration]string{
		-time.Second:                     "0:00.0",
		time.Nanosecond:                  "0:00.1",
		9300 * time.Millisecond:          "0:09.3",
		9950 * time.Millisecond:          "0:10",
		5*time.Minute - time.Millisecond: "5:00",
		298 * time.Second:                "4:58",
		90 * time.Minute:                 "1:30:00",
	} {
		if got := FormatClock(left); got != want {
			t.Errorf("%v is %s, want %s", left, got, want)
		}
	}
}
