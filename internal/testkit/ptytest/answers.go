package ptytest

import (
	"io"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
)

// What terminals with cells of 10 by 20 pixels answer to errant's questions.
const (
	KittyAnswers = "\x1b_Gi=31;OK\x1b\\\x1bP>|kitty(0.26.5)\x1b\\\x1b[6;20;10t\x1b[?62;c"
	SixelAnswers = "\x1bP>|XTerm(379)\x1b\\\x1b[6;20;10t\x1b[?63;1;2;4;6;9;15;16;22;28c"
)

// Answer has an emulator give these answers when it is questioned, in place of
// its own, which would block it until they were read.
func Answer(terminal *vt.Emulator, keyboard io.Writer, answers string) {
	terminal.RegisterCsiHandler('c', func(ansi.Params) bool {
		if answers != "" {
			_, _ = io.WriteString(keyboard, answers) // the program may have ended
		}
		return true
	})
}
