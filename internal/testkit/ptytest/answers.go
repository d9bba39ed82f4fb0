package ptytest

import (
	"io"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
)

// The replies of two terminals, with cells of 10 by 20 pixels, to errant's queries.
const (
	KittyAnswers = "\x1b_Gi=31;OK\x1b\\\x1bP>|kitty(0.26.5)\x1b\\\x1b[6;20;10t\x1b[?62;c"
	SixelAnswers = "\x1bP>|XTerm(379)\x1b\\\x1b[6;20;10t\x1b[?63;1;2;4;6;9;15;16;22;28c"
)

// Answer makes an emulator reply to each of errant's queries by writing answers
// to the keyboard. Its own replies would block it until someone read them.
func Answer(terminal *vt.Emulator, keyboard io.Writer, answers string) {
	primaryAttributes, secondaryAttributes := ansi.Command(0, 0, 'c'), ansi.Command('>', 0, 'c')
	terminal.RegisterCsiHandler(secondaryAttributes, func(ansi.Params) bool { return true })
	terminal.RegisterCsiHandler(primaryAttributes, func(ansi.Params) bool {
		if answers != "" {
			_, _ = io.WriteString(keyboard, answers) // The program may have ended.
		}
		return true
	})
}
