//go:build !windows

package cli

import (
	"testing"
	"time"
)

func TestParseAge(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"90d": 90 * 24 * time.Hour, "12h": 12 * time.Hour, "1h30m": 90 * time.Minute,
		"": 0, "0": 0, "0d": 0, "-1h": 0, "-1d": 0, "d": 0, "90": 0, "9999999d": 0,
	} {
		if got, err := parseAge(text); (err != nil) != (want == 0) || err == nil && got != want {
			t.Errorf("%q gave %v, %v", text, got, err)
		}
	}
}
