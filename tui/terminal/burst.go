package terminal

import (
	"slices"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

// A PasteRule says when a burst of fast typing counts as a paste. Some terminals
// do not mark a paste, and send it as ordinary keys.
type PasteRule int

// The rules.
const (
	// NeverPaste passes every key on at once.
	NeverPaste PasteRule = iota
	// PasteIfSeveralKeys suits a screen on which single letters are commands.
	PasteIfSeveralKeys
	// PasteIfManyLines suits a screen with a prompt, where a line or two may be typed ahead.
	PasteIfManyLines
)

const (
	// firstKeyDelay is how long a key waits for others. It is too short to notice.
	firstKeyDelay = 25 * time.Millisecond
	// burstDelay is the pause that ends a burst. It is far longer than the gaps within a paste.
	burstDelay = 80 * time.Millisecond
)

// A BurstTimerMsg must be passed to [BurstBuffer.OnTimer].
type BurstTimerMsg struct {
	lastKey int // the serial number of the newest key when the timer started
}

// A BurstBuffer holds back typed text until the typing pauses, and then releases
// it either as one paste or as the original keys. The zero value is ready to use.
type BurstBuffer struct {
	keys []tea.KeyMsg
	rule PasteRule // the rule in force at the first of the keys
	// Every key that is held gets a serial number, so that an old timer can be recognised.
	firstKey, lastKey int
}

// Len returns the number of keys that are being held.
func (b *BurstBuffer) Len() int { return len(b.keys) }

// Add takes a key. It returns the keys to handle now, and possibly a timer to run.
func (b *BurstBuffer) Add(key tea.KeyMsg, rule PasteRule) (ready []tea.KeyMsg, timer tea.Cmd) {
	isFirst := len(b.keys) == 0
	if isFirst {
		b.rule = rule
		b.firstKey = b.lastKey + 1
	}
	isWhitespace := slices.Contains([]tea.KeyType{tea.KeySpace, tea.KeyTab, tea.KeyEnter, tea.KeyCtrlJ}, key.Type)
	isText := key.Type == tea.KeyRunes || isWhitespace && !isFirst
	if key.Paste || !isText || b.rule == NeverPaste {
		return append(b.Flush(), key), nil
	}
	b.keys = append(b.keys, key)
	b.lastKey++
	if isFirst {
		return nil, b.startTimer(firstKeyDelay)
	}
	return nil, nil
}

func (b *BurstBuffer) startTimer(delay time.Duration) tea.Cmd {
	msg := BurstTimerMsg{lastKey: b.lastKey}
	return tea.Tick(delay, func(time.Time) tea.Msg { return msg })
}

// OnTimer releases the keys if the typing has paused, and otherwise returns another timer.
func (b *BurstBuffer) OnTimer(msg BurstTimerMsg) (ready []tea.KeyMsg, timer tea.Cmd) {
	switch {
	case len(b.keys) == 0 || msg.lastKey < b.firstKey: // The timer's burst was released already.
		return nil, nil
	case msg.lastKey < b.lastKey && !isOneKeyRepeated(b.keys):
		return nil, b.startTimer(burstDelay)
	}
	return b.Flush(), nil
}

// Flush empties the buffer, and returns its keys or the paste that they make.
func (b *BurstBuffer) Flush() []tea.KeyMsg {
	// Quick fingers or a slow connection can deliver this much at once.
	const maxTypedBytes, maxTypedLines = 2, 3
	keys := b.keys
	b.keys = nil
	text := textOf(keys)
	trimmed := strings.TrimSpace(string(text))
	isPaste := b.rule == PasteIfSeveralKeys && len(trimmed) > maxTypedBytes && !isOneKeyRepeated(keys) ||
		b.rule == PasteIfManyLines && strings.Count(trimmed, "\n")+1 > maxTypedLines
	if isPaste {
		return []tea.KeyMsg{{Type: tea.KeyRunes, Runes: text, Paste: true}}
	}
	return keys
}

// isOneKeyRepeated reports whether the keys are a single key, pressed once or held down.
func isOneKeyRepeated(keys []tea.KeyMsg) bool {
	return !slices.ContainsFunc(keys, func(key tea.KeyMsg) bool { return key.String() != keys[0].String() })
}

func textOf(keys []tea.KeyMsg) (text []rune) {
	for _, key := range keys {
		switch key.Type {
		case tea.KeyRunes:
			text = append(text, key.Runes...)
		case tea.KeyEnter, tea.KeyCtrlJ:
			text = append(text, '\n')
		default:
			text = append(text, ' ')
		}
	}
	return text
}
