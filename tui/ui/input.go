package ui

import (
	"slices"
	"strings"
	"unicode"

	tea "github.com/charmbracelet/bubbletea"
)

// A keyboard turns key messages as Bubble Tea reads them into the keys that
// were pressed. It splits fast typing, and mends or drops the escape sequences
// that were cut in two between reads and would otherwise be typed as text.
//
// errant has no use for Alt, so a key is the same with it as without. That also
// lets AltGr type its characters, since Windows reports it as Alt.
type keyboard struct {
	// console is set for the Windows console, which sends keys and no sequences.
	console  bool
	afterEsc bool
	// sequence is what has been read of a control sequence, from its "[".
	sequence []rune
}

const longestSequence = 20

func (k *keyboard) keys(msg tea.KeyMsg) []tea.KeyMsg {
	afterEsc := k.afterEsc
	k.afterEsc = msg.Type == tea.KeyEsc
	if msg.Paste {
		k.sequence = nil
		msg.Runes = unixLines(msg.Runes)
		return []tea.KeyMsg{msg}
	}
	var keys []tea.KeyMsg
	runes, text := msg.Runes, string(msg.Runes)
	switch {
	case k.console:
	case msg.Alt && text == "[", afterEsc && endsSequence(runes), strings.HasPrefix(text, "[<"):
		k.sequence, runes = []rune{'['}, runes[1:]
	case msg.Alt && msg.Type == tea.KeyEsc: // pressed twice within one read
		keys = append(keys, tea.KeyMsg{Type: tea.KeyEsc})
	case msg.Alt:
		k.sequence = nil
	}
	msg.Alt = false
	if msg.Type != tea.KeyRunes {
		k.sequence = nil
		return append(keys, msg)
	}
	for _, r := range runes {
		if r != 0 { // the console reports a bare Alt or Ctrl so
			keys = append(keys, k.feed(r)...)
		}
	}
	return keys
}

func (k *keyboard) feed(r rune) []tea.KeyMsg {
	if k.sequence == nil {
		return []tea.KeyMsg{{Type: tea.KeyRunes, Runes: []rune{r}}}
	}
	if r < '@' && len(k.sequence) < longestSequence {
		k.sequence = append(k.sequence, r)
		return nil
	}
	bare := len(k.sequence) == 1
	if k.sequence = nil; bare {
		return arrow(r)
	}
	return nil
}

// endsSequence tells the rest of a key's sequence from text such as "[Date".
func endsSequence(runes []rune) bool {
	if len(runes) == 2 && (runes[0] == '[' || runes[0] == 'O') {
		return arrow(runes[1]) != nil
	}
	return len(runes) > 2 && runes[0] == '[' && unicode.IsDigit(runes[1])
}

func arrow(final rune) []tea.KeyMsg {
	i := strings.IndexRune("ABCD", final)
	if i < 0 {
		return nil
	}
	return []tea.KeyMsg{{Type: []tea.KeyType{tea.KeyUp, tea.KeyDown, tea.KeyRight, tea.KeyLeft}[i]}}
}

// unixLines ends every line with a line feed: terminals paste carriage returns.
func unixLines(runes []rune) []rune {
	if !slices.Contains(runes, '\r') {
		return runes
	}
	return []rune(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(runes)))
}
