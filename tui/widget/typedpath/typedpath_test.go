//go:build unix

package typedpath

import "testing"

func TestResolve(t *testing.T) {
	t.Setenv("HOME", "/home/ada")
	for typed, want := range map[string]string{
		"a.pgn": "/base/a.pgn", "../a": "/a", "/x/a": "/x/a", "~": "/home/ada", "~/a": "/home/ada/a", "~a": "/base/~a",
		"'/x/a b' ": "/x/a b", `"a b"`: "/base/a b", `/x/a\ \(1\)`: "/x/a (1)", "": "/base",
	} {
		if got := Resolve("/base", typed); got != want {
			t.Errorf("%q gave %s, want %s", typed, got, want)
		}
	}
}

func TestTailKeepsTheEnd(t *testing.T) {
	if got := Tail("/home/ada/games", 8); got != "…a/games" {
		t.Errorf("got %q", got)
	}
}
