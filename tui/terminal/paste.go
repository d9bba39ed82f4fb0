package terminal

import (
	"bytes"
	"slices"
	"sync"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
)

// MaxPaste is the most bytes that one paste may have.
const MaxPaste = 8 << 20

// PasteTooLongMsg replaces a paste of more than [MaxPaste] bytes.
type PasteTooLongMsg struct{}

// PasteCutOffMsg replaces a paste whose end marker never arrived. Its text is
// discarded, because part of a game or a letter could be read as a different one.
type PasteCutOffMsg struct{}

// pastePlaceholder is an empty paste, which Bubble Tea is given for each real one.
// Its message arrives in order with the keys, and is then swapped for the real paste.
const pastePlaceholder = ansi.BracketedPasteStart + ansi.BracketedPasteEnd

// A pasteParser collects the text between a terminal's paste markers. Bubble
// Tea's own parser takes quadratic time, has no size limit, and swallows all
// input for good if the end marker is lost.
type pasteParser struct {
	active   bool // the start marker has been read, and the end marker has not
	text     []byte
	tooLong  bool // text holds only enough of the paste's tail to find the end marker
	lastRead time.Time

	mu       sync.Mutex
	finished []tea.Msg // oldest first, each waiting for its placeholder's message
}

func (p *pasteParser) start() {
	p.active = true
	p.lastRead = time.Now()
}

func (p *pasteParser) reset() {
	p.active = false
	p.text = nil
	p.tooLong = false
}

// add takes the next part of an active paste. If that ends the paste, it returns
// the input that follows the end marker.
func (p *pasteParser) add(input []byte) (rest []byte, ended bool) {
	const markerLength = len(ansi.BracketedPasteEnd)
	p.lastRead = time.Now()
	searchFrom := max(len(p.text)-markerLength, 0) // The marker may be split between reads.
	p.text = append(p.text, input...)
	beforeMarker, rest, ended := bytes.Cut(p.text[searchFrom:], []byte(ansi.BracketedPasteEnd))
	if ended {
		p.finish(p.text[:searchFrom+len(beforeMarker)])
		return rest, true
	}
	if len(p.text) > MaxPaste+markerLength {
		p.text = append(p.text[:0], p.text[len(p.text)-markerLength:]...)
		p.tooLong = true
	}
	return nil, false
}

func (p *pasteParser) finish(text []byte) {
	var msg tea.Msg = PasteTooLongMsg{}
	if !p.tooLong && len(text) <= MaxPaste {
		msg = tea.KeyMsg{Type: tea.KeyRunes, Runes: bytes.Runes(bytes.ToValidUTF8(text, nil)), Paste: true}
	}
	p.reset()
	p.mu.Lock()
	defer p.mu.Unlock()
	p.finished = append(p.finished, msg)
}

// replacePlaceholder returns the oldest finished paste if msg is a placeholder,
// and otherwise msg itself. Unlike the other methods, it runs on the event loop.
func (p *pasteParser) replacePlaceholder(msg tea.Msg) tea.Msg {
	key, _ := msg.(tea.KeyMsg)
	p.mu.Lock()
	defer p.mu.Unlock()
	if !key.Paste || len(p.finished) == 0 {
		return msg
	}
	paste := p.finished[0]
	p.finished[0] = nil
	p.finished = p.finished[1:]
	return paste
}

// wasCutOff reports whether input that arrives during a paste comes from the
// user, which means that the paste's end marker was lost.
//
// A pause alone does not show that, since a slow connection can stall in the
// middle of a paste. But what follows a stall is a large block or the end
// marker, while a key or a click is a few bytes.
func (p *pasteParser) wasCutOff(input []byte) bool {
	const (
		pause        = 500 * time.Millisecond
		maxKeyLength = 32 // enough for a mouse button's press and release
	)
	if time.Since(p.lastRead) < pause {
		return false
	}
	if hasPrefix(input, ansi.BracketedPasteStart) {
		return true
	}
	tail := p.text[max(len(p.text)-len(ansi.BracketedPasteEnd), 0):]
	endsPaste := bytes.Contains(slices.Concat(tail, input), []byte(ansi.BracketedPasteEnd))
	return len(input) <= maxKeyLength && !endsPaste
}
