package terminal

import (
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"unicode"

	"github.com/atotto/clipboard"
	"github.com/aymanbagabas/go-osc52/v2"
)

// Copy puts text on the user's clipboard, with the system's own tool if that is
// usable. Otherwise it asks the terminal, which works through SSH but never
// replies. It reports whether the copy is known to have worked.
func Copy(terminal io.Writer, text string) (confirmed bool) {
	if canUseSystemClipboard(text) && clipboard.WriteAll(text) == nil {
		return true
	}
	_, _ = io.WriteString(terminal, copySequence(text, os.Getenv)) // A lost terminal ends the program.
	return false
}

func canUseSystemClipboard(text string) bool {
	if os.Getenv("SSH_CONNECTION") != "" {
		return false // It would be the remote machine's clipboard.
	}
	// Under WSL the library pipes UTF-8 into Windows's clip.exe, which reads it
	// in a legacy code page and garbles everything but ASCII.
	_, err := exec.LookPath("clip.exe")
	underWSL := runtime.GOOS != "windows" && err == nil
	isASCII := !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII })
	return isASCII || !underWSL
}

// copySequence returns the OSC 52 sequence that sets the clipboard. GNU Screen
// needs it in small chunks, but tmux would keep only the first chunk, and TERM
// alone does not always tell the two apart.
func copySequence(text string, getenv func(string) string) string {
	sequence := osc52.New(text)
	underGNUScreen := getenv("TMUX") == "" && (getenv("STY") != "" || strings.HasPrefix(getenv("TERM"), "screen."))
	if underGNUScreen {
		sequence = sequence.Screen()
	}
	return sequence.String()
}
