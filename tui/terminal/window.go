package terminal

import (
	"bytes"

	"errant/rules/text"
)

const (
	saveTitle = "\x1b[22;0t"
	// restoreTitle first empties the title. A terminal that cannot save one then shows its default.
	restoreTitle = "\x1b]0;\x1b\\" + "\x1b[23;0t"

	maxWindowText = 120
)

// A Window is what a frame shows outside the terminal's cells.
type Window struct {
	Title string
	// Alert is signalled once, by the first frame that has it. The zero value is none.
	Alert Alert
}

// An Alert rings the bell. A terminal with desktop notifications also shows the text.
type Alert struct {
	Number int // tells apart two alerts with the same text
	Text   string
}

// writeWindow writes what differs between two states of the window.
func writeWindow(out *bytes.Buffer, shown, next Window) {
	if next.Title != shown.Title {
		out.WriteString(textCommand("0", next.Title))
	}
	if next.Alert != shown.Alert && next.Alert != (Alert{}) {
		// Some terminals take a notification that starts with a number for a command.
		out.WriteString(textCommand("9", "errant: "+next.Alert.Text))
		out.WriteString("\a")
	}
}

// textCommand returns an operating system command (OSC) that carries text, which may
// hold a name chosen by a stranger.
func textCommand(number, content string) string {
	return "\x1b]" + number + ";" + text.Shorten(text.Line(content), maxWindowText) + "\x1b\\"
}
