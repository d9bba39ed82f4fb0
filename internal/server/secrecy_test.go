package server_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"errant/internal/testkit/ptytest"
	"errant/rules"
)

// A step is keys that White or Black sends. An empty step only lets time pass.
type step struct{ white, black string }

func typed(text string) string { return text + ptytest.Enter }

// A terminal is a kind of client: what it answers, what shows that it was sent
// a picture, and where its squares then are.
type terminal struct {
	answers, picture string
	a8, columns      int
}

func onEachTerminal(t *testing.T, test func(*testing.T, terminal)) {
	for name, term := range map[string]terminal{
		"text":  {"", "", 7, 5},
		"Kitty": {ptytest.KittyAnswers, "a=T", 6, 4},
		"Sixel": {ptytest.SixelAnswers, "\x1bP0;1q", 6, 4},
	} {
		t.Run(name, func(t *testing.T) { test(t, term) })
	}
}

// click is a press and release on a square of White's board.
func (term terminal) click(square string) string {
	x, y := term.a8+term.columns*int(square[0]-'a'), 3+2*int('8'-square[1])
	return fmt.Sprintf("\x1b[<0;%d;%dM\x1b[<0;%[1]d;%[2]dm", x, y)
}

// receive plays the steps, and returns the bytes that each of them brought to
// White, Black and a spectator.
func (term terminal) receive(t *testing.T, steps []step) (toWhite, toBlack, toSpectator []string) {
	simulate(t, nil, func(_ *testing.T, h host) {
		h.answers = term.answers
		white, black, code := h.seat(rules.Ghostrider, slowClock)
		spectator := h.connect(carol, "watch "+code)
		spectator.wait("Ghostrider")
		clients, logs := []*client{white, black, spectator}, []*[]string{&toWhite, &toBlack, &toSpectator}
		// The odd length keeps each step clear of the instants at which frames are sent.
		const pause = 700*time.Millisecond + 1234*time.Microsecond
		time.Sleep(pause)
		for _, step := range steps {
			var before []int
			for _, c := range clients {
				before = append(before, len(c.bytes()))
			}
			white.send(step.white)
			black.send(step.black)
			time.Sleep(pause)
			for i, c := range clients {
				*logs[i] = append(*logs[i], c.bytes()[before[i]:])
			}
		}
	})
	if !strings.Contains(strings.Join(toSpectator, ""), term.picture) {
		t.Error("no picture was sent")
	}
	return toWhite, toBlack, toSpectator
}

// firstDifference returns the first step at which two clients received different bytes, or -1.
func firstDifference(a, b []string) int {
	for i := range a {
		if a[i] != b[i] {
			return i
		}
	}
	return -1
}

// story has Black's ghost end on g4 or c4. With it on g4, White's Qh5 is pending
// and then allowed. White plays by keyboard, cursor and mouse, and makes mistakes.
func (term terminal) story(third, decision string) []step {
	return []step{
		{white: typed("e4")}, {black: typed("Gc6")},
		{white: term.click("a2") + term.click("a3")}, {black: typed("Ge5")},
		{white: ptytest.Enter + ptytest.Left + ptytest.Enter}, {white: "\x1b"}, {white: typed("h3")}, {black: typed(third)},
		{white: typed("Gxg4")}, {white: typed("Qh9")}, {white: typed("fen")},
		{white: term.click("d1")}, {white: term.click("h5")},
		{white: typed("Qxf7")}, {white: typed("undo")}, {black: typed("decline")},
		{}, {black: decision}, {}, {white: typed("draw")}, {black: typed("decline")},
		{black: typed("a6")}, {white: typed("exd5")}, {white: typed("moves")}, {white: "\x1b"},
		{black: typed("resign")}, {black: typed("yes")},
	}
}

func TestFramesShowNoSecret(t *testing.T) { onEachTerminal(t, framesShowNoSecret) }

func framesShowNoSecret(t *testing.T, term terminal) {
	pending := term.story("Gg4", typed("allow"))
	white, black, spectator := term.receive(t, pending)
	otherWhite, otherBlack, otherSpectator := term.receive(t, term.story("Gc4", ""))

	for _, c := range []struct {
		who  string
		a, b []string
		want int
	}{
		{"White", white, otherWhite, len(pending) - 1}, // the end shows everything
		{"the spectator", spectator, otherSpectator, len(pending) - 1},
		{"Black", black, otherBlack, 7}, // who moved the ghost
	} {
		if got := firstDifference(c.a, c.b); got != c.want {
			t.Errorf("what %s received first differs at step %d, want %d:\n%q\n%q", c.who, got, c.want, c.a[max(got, 0)], c.b[max(got, 0)])
		}
	}
	if !strings.Contains(strings.Join(black, ""), "passes through") || strings.Contains(strings.Join(otherBlack, ""), "passes through") {
		t.Error("the move was not pending in just one of the games")
	}
}

func TestSpectatorSeesNeitherSidesGhosts(t *testing.T) { onEachTerminal(t, spectatorSeesNeither) }

func spectatorSeesNeither(t *testing.T, term terminal) {
	game := func(whites, blacks string) []step {
		return []step{{white: typed(whites)}, {black: typed(blacks)}, {white: typed("e3")}, {black: typed("e6")}}
	}
	_, _, one := term.receive(t, game("Gf3", "Gc6"))
	_, _, other := term.receive(t, game("Ga3", "Gh6"))
	if step := firstDifference(one, other); step >= 0 {
		t.Errorf("the frames differ at step %d:\n%q\n%q", step, one[step], other[step])
	}
	wantIn(t, strings.Join(one, ""), "a ghost moves", "pawn e7 to e6")
}
