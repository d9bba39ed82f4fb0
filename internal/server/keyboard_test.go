package server

import (
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func readKeys(t *testing.T, input string, pasteLimit int) (passed string, refusals int) {
	t.Helper()
	keys := newKeyboard(t.Context(), strings.NewReader(input), pasteLimit)
	keys.onInput, keys.onLongPaste = func() {}, func() { refusals++ }
	data, err := io.ReadAll(keys)
	if err != nil {
		t.Fatal(err)
	}
	return string(data), refusals
}

func TestKeyboardPassesPastesUpToTheLimit(t *testing.T) {
	const limit = 1024
	for _, size := range []int{0, limit - 1, limit, limit + 1, 2*limit - 8, 1 << 20} {
		paste := pasteStart + strings.Repeat("x", size) + pasteEnd
		want, wantRefusals := "a"+paste+"b", 0
		if size > limit {
			want, wantRefusals = "ab", 1
		}
		if got, refusals := readKeys(t, "a"+paste+"b", limit); got != want || refusals != wantRefusals {
			t.Errorf("a paste of %d gave %d bytes and %d refusals", size, len(got), refusals)
		}
	}
}

func TestKeyboardSlowsAFlood(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		readKeys(t, strings.Repeat("x", burstBytes+10*bytesPerSecond), 0)
		if took := time.Since(start).Round(time.Second); took != 10*time.Second {
			t.Errorf("took %v", took)
		}
	})
}

func FuzzKeyboard(f *testing.F) {
	f.Add("e4\r" + pasteStart + "123456789" + pasteEnd + pasteStart + "1" + pasteEnd + pasteStart)
	f.Fuzz(func(t *testing.T, input string) {
		input = input[:min(len(input), burstBytes)]
		passed, _ := readKeys(t, input, 8)
		if len(passed) > len(input) || !strings.Contains(input, pasteStart) && passed != input {
			t.Errorf("%q became %q", input, passed)
		}
	})
}

func FuzzAuthorizedKeys(f *testing.F) {
	f.Add("# a friend\nssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAABAgMEBQYHCAkKCwwNDg8QERITFBUWFxgZGhscHR4f a@b\n")
	f.Fuzz(func(t *testing.T, content string) {
		if keys, err := parseAuthorizedKeys(content); err != nil && keys != nil {
			t.Errorf("%d keys came with the error %v", len(keys), err)
		}
	})
}
