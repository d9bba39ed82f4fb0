package ui

import (
	"slices"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

// A Gatherer is a Screen that would go wrong if it took a paste key by key, as
// some terminals send one. The root gathers such text, and hands it over as a paste.
type Gatherer interface{ Gathers() Gathering }

// Gathering says which unmarked text is a paste.
type Gathering int

// What a screen gathers.
const (
	NoText Gathering = iota
	// AnyText is for a screen whose letters are commands.
	AnyText
	// ManyLines is for a screen at which a line may be typed.
	ManyLines
)

// A first key waits too briefly to be felt. Once there is more, the wait is far
// longer than the gaps within a paste.
const keyPause, burstPause = 25 * time.Millisecond, 80 * time.Millisecond

// PauseMsg says that the typing has paused.
type PauseMsg struct{}

// burstCheck asks whether any key has come since the one with this count.
type burstCheck int

// A burst is the typed text that is being held until it pauses.
type burst struct {
	keys  []tea.KeyMsg
	kind  Gathering
	first int // the count of its first key
	count int // of all keys ever held
}

// Gathering is that of what is shown.
func (r *Root) Gathering() Gathering {
	if r.top().dialog != nil {
		return AnyText // y and n answer it
	}
	if screen, ok := r.Top().(Gatherer); ok {
		return screen.Gathers()
	}
	return NoText
}

// gather holds a key back if it may be part of a paste, and otherwise obeys it.
func (r *Root) gather(k tea.KeyMsg) tea.Cmd {
	b := &r.burst
	begun := len(b.keys) > 0
	if !begun {
		b.kind, b.first = r.Gathering(), b.count+1
	}
	isSpace := slices.Contains([]tea.KeyType{tea.KeySpace, tea.KeyTab, tea.KeyEnter, tea.KeyCtrlJ}, k.Type)
	if k.Paste || b.kind == NoText || k.Type != tea.KeyRunes && (!begun || !isSpace) {
		return tea.Batch(r.release(), r.settle(r.key(k)))
	}
	if b.keys, b.count = append(b.keys, k), b.count+1; begun {
		return nil
	}
	return b.checkIn(keyPause)
}

func (b *burst) checkIn(pause time.Duration) tea.Cmd {
	check := burstCheck(b.count)
	return tea.Tick(pause, func(time.Time) tea.Msg { return check })
}

func (r *Root) checkBurst(check burstCheck) tea.Cmd {
	switch b := &r.burst; {
	case len(b.keys) == 0 || int(check) < b.first: // that burst has been released
		return nil
	case int(check) < b.count && !b.isOneKey():
		return b.checkIn(burstPause)
	}
	return r.release()
}

// isOneKey reports a key that is pressed once or held down.
func (b *burst) isOneKey() bool {
	return !slices.ContainsFunc(b.keys, func(k tea.KeyMsg) bool { return k.String() != b.keys[0].String() })
}

// release gives the screen what has been held: as a paste, or as the keys that it was.
func (r *Root) release() tea.Cmd {
	const quickKeys, quickLines = 2, 3 // that fingers or a slow line may bring at once
	b := r.burst
	r.burst.keys = nil
	var text []rune
	for _, k := range b.keys {
		switch k.Type {
		case tea.KeyRunes:
			text = append(text, k.Runes...)
		case tea.KeyEnter, tea.KeyCtrlJ:
			text = append(text, '\n')
		default:
			text = append(text, ' ')
		}
	}
	trimmed := strings.TrimSpace(string(text))
	if b.kind == AnyText && len(trimmed) > quickKeys && !b.isOneKey() || b.kind == ManyLines && strings.Count(trimmed, "\n") >= quickLines {
		b.keys = []tea.KeyMsg{{Type: tea.KeyRunes, Runes: text, Paste: true}}
	}
	var cmds []tea.Cmd
	for _, k := range b.keys {
		cmds = append(cmds, r.settle(r.key(k)))
	}
	return tea.Batch(cmds...)
}
