package terminal

import (
	"bytes"
	"io"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
)

// MaxPaste is the most bytes that one paste may have.
const MaxPaste = 8 << 20

// PasteTooLongMsg comes in place of a paste of more than [MaxPaste] bytes.
type PasteTooLongMsg struct{}

// A pasteReader reads the keyboard, and sends each paste that takes more than
// one read as a message of its own. Bubble Tea would copy and search all of it
// again for every 256 bytes.
type pasteReader struct {
	keyboard io.Reader
	send     func(tea.Msg)

	pasted  []byte // nil outside a paste
	dropped bool   // it is too long, and only its last bytes are kept
}

// Read may return nothing, for it must not wait a second time where it cannot be cancelled.
func (r *pasteReader) Read(p []byte) (int, error) {
	n, err := r.keyboard.Read(p)
	keys := p[:n]
	if r.pasted != nil {
		keys = r.gather(keys)
	}
	start := bytes.LastIndex(keys, []byte(ansi.BracketedPasteStart))
	if start >= 0 && !bytes.Contains(keys[start:], []byte(ansi.BracketedPasteEnd)) {
		keys, r.pasted = keys[:start], append([]byte{}, keys[start+len(ansi.BracketedPasteStart):]...)
	}
	return copy(p, keys), err
}

// gather takes the next part of a paste, and returns whatever follows its end.
func (r *pasteReader) gather(part []byte) (keys []byte) {
	const marker = len(ansi.BracketedPasteEnd)
	searched := max(len(r.pasted)-marker, 0)
	r.pasted = append(r.pasted, part...)
	last, keys, ended := bytes.Cut(r.pasted[searched:], []byte(ansi.BracketedPasteEnd))
	switch text := r.pasted[:searched+len(last)]; {
	case !ended && len(text) > MaxPaste+marker:
		r.pasted, r.dropped = append(r.pasted[:0], text[len(text)-marker:]...), true
	case !ended:
	case r.dropped || len(text) > MaxPaste:
		r.pasted, r.dropped = nil, false
		r.send(PasteTooLongMsg{})
	default:
		r.pasted = nil
		r.send(tea.KeyMsg{Type: tea.KeyRunes, Runes: bytes.Runes(bytes.ToValidUTF8(text, nil)), Paste: true})
	}
	return keys
}
