package club

import (
	"strings"
	"testing"
)

func TestParseAddress(t *testing.T) {
	for text, want := range map[string]Address{
		"chess.example.org":  {"chess.example.org", 0},
		"192.0.2.7:2222":     {"192.0.2.7", 2222},
		"2001:db8::7":        {"2001:db8::7", 0},
		"[2001:db8::7]:2222": {"2001:db8::7", 2222},
		"":                   {},
		":2222":              {},
		"example.org:":       {},
		"example.org:70000":  {},
		"ssh://example.org":  {},
		"-v":                 {},
		"two words":          {},
	} {
		if got, err := ParseAddress(text); got != want || (err == nil) != (want != Address{}) {
			t.Errorf("%q gave %+v, %v", text, got, err)
		}
	}
}

func FuzzParseAddress(f *testing.F) {
	f.Add("[fe80::1%a b]:22")
	f.Add("example.org")
	f.Fuzz(func(t *testing.T, text string) {
		const plain = "abcdefghijklmnopqrstuvwxyz0123456789.:_-"
		if a, err := ParseAddress(text); err == nil && (strings.Trim(strings.ToLower(a.Host), plain) != "" || a.Host[0] == '-') {
			t.Errorf("%q gave the host %q", text, a.Host)
		}
	})
}
