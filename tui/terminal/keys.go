package terminal

import (
	"runtime"
	"slices"
	"strings"
	"unicode"

	tea "github.com/charmbracelet/bubbletea"
)

// A KeyDecoder turns Bubble Tea's key messages into the keys that were pressed.
// It splits fast typing into one message for each character. It also repairs or
// drops an escape sequence that was cut in two between reads, which would
// otherwise be typed as text.
//
// errant does not use Alt, so the decoder removes it from every key. That also
// lets AltGr type its characters, since Windows reports AltGr as Alt.
type KeyDecoder struct {
	// windowsConsole is true if the input is key events, with no escape sequences.
	windowsConsole bool
	afterEsc       bool
	// sequence is what has been read of a broken escape sequence, from its "[".
	sequence []rune
}

// NewKeyDecoder returns a decoder for this operating system.
func NewKeyDecoder() *KeyDecoder { return &KeyDecoder{windowsConsole: runtime.GOOS == "windows"} }

// Decode returns the keys in a message. A paste stays one message, with "\n" for its line endings.
func (d *KeyDecoder) Decode(msg tea.KeyMsg) []tea.KeyMsg {
	afterEsc := d.afterEsc
	d.afterEsc = msg.Type == tea.KeyEsc
	if msg.Paste {
		d.sequence = nil
		msg.Runes = withLineFeeds(msg.Runes)
		return []tea.KeyMsg{msg}
	}

	var keys []tea.KeyMsg
	runes := msg.Runes
	switch {
	case d.windowsConsole:
	case isBrokenSequence(msg, afterEsc):
		d.sequence = []rune{'['}
		runes = runes[1:]
	case msg.Alt && msg.Type == tea.KeyEsc: // Esc was pressed twice within one read.
		keys = append(keys, tea.KeyMsg{Type: tea.KeyEsc})
	case msg.Alt:
		d.sequence = nil
	}
	msg.Alt = false
	if msg.Type != tea.KeyRunes {
		d.sequence = nil
		return append(keys, msg)
	}
	for _, r := range runes {
		if r != 0 { // The Windows console reports Alt or Ctrl alone as the character 0.
			keys = append(keys, d.decodeRune(r)...)
		}
	}
	return keys
}

// isBrokenSequence reports whether a message that looks like typing is part of
// an escape sequence: its start, which reads as Alt+[, or its end without the Esc.
func isBrokenSequence(msg tea.KeyMsg, afterEsc bool) bool {
	const mouseReport = "[<"
	text := string(msg.Runes)
	return msg.Alt && text == "[" || afterEsc && isSequenceTail(msg.Runes) || strings.HasPrefix(text, mouseReport)
}

// isSequenceTail tells the rest of a key's sequence, such as "[A" or "[5~", from text such as "[Date".
func isSequenceTail(runes []rune) bool {
	if len(runes) == 2 && (runes[0] == '[' || runes[0] == 'O') {
		_, isArrow := arrowKeys[runes[1]]
		return isArrow
	}
	return len(runes) > 2 && runes[0] == '[' && unicode.IsDigit(runes[1])
}

// arrowKeys maps the last character of each arrow key's sequence to the key.
var arrowKeys = map[rune]tea.KeyType{'A': tea.KeyUp, 'B': tea.KeyDown, 'C': tea.KeyRight, 'D': tea.KeyLeft}

// decodeRune returns the character as a key, unless it belongs to a broken
// sequence. Of those, only the arrow keys are recovered.
func (d *KeyDecoder) decodeRune(r rune) []tea.KeyMsg {
	const maxSequenceLength = 20
	if d.sequence == nil {
		return []tea.KeyMsg{{Type: tea.KeyRunes, Runes: []rune{r}}}
	}
	isParameter := r < '@'
	if isParameter && len(d.sequence) < maxSequenceLength {
		d.sequence = append(d.sequence, r)
		return nil
	}
	hadParameters := len(d.sequence) > 1
	d.sequence = nil
	if arrow, ok := arrowKeys[r]; ok && !hadParameters {
		return []tea.KeyMsg{{Type: arrow}}
	}
	return nil
}

// withLineFeeds ends every line with "\n". Terminals paste "\r".
func withLineFeeds(runes []rune) []rune {
	if !slices.Contains(runes, '\r') {
		return runes
	}
	return []rune(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(runes)))
}
