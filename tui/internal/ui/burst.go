package ui

import (
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

// burstPause is far longer than the gaps within a paste, and too short to be felt.
const burstPause = 80 * time.Millisecond

// A Burst gathers typed text until it pauses. Some terminals do not mark a paste,
// and a screen whose letters are commands would obey it letter by letter.
type Burst struct {
	text []rune
	seen int // the length of text at the last look
}

type burstCheck struct{}

// Update reports whether it has taken the message. Once the typing has paused,
// it returns the text.
func (b *Burst) Update(msg tea.Msg) (text string, taken bool, cmd tea.Cmd) {
	k, isKey := msg.(tea.KeyMsg)
	begun := len(b.text) > 0
	switch {
	case msg == burstCheck{} && len(b.text) == b.seen:
		text, *b = string(b.text), Burst{}
		return text, true, nil
	case msg == burstCheck{}:
		return "", true, b.checkLater()
	case !isKey || k.Paste:
		return "", false, nil
	case k.Type == tea.KeyRunes:
		b.text = append(b.text, k.Runes...)
	case begun && (k.Type == tea.KeySpace || k.Type == tea.KeyTab):
		b.text = append(b.text, ' ')
	case begun && (k.Type == tea.KeyEnter || k.Type == tea.KeyCtrlJ):
		b.text = append(b.text, '\n')
	default:
		return "", false, nil
	}
	if !begun {
		cmd = b.checkLater()
	}
	return "", true, cmd
}

func (b *Burst) checkLater() tea.Cmd {
	b.seen = len(b.text)
	return tea.Tick(burstPause, func(time.Time) tea.Msg { return burstCheck{} })
}
