package terminal

import (
	"bytes"
	"io"
	"os"
	"regexp"
	"slices"
	"sync"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
)

const (
	esc   = '\x1b'
	ctrlC = '\x03'

	// escTimeout is how long a lone Esc is held back while a reply is expected,
	// in case it is the first byte of that reply.
	escTimeout = 50 * time.Millisecond
	// replyTimeout is how long after a query the program waits for the reply
	// before it exits. Otherwise the reply would be typed into the user's shell.
	replyTimeout = 500 * time.Millisecond
)

// An inputFilter sits between the terminal and Bubble Tea. It takes out of the
// input what Bubble Tea handles badly or not at all: replies to queries, focus
// events and pastes. These may arrive at any time, split between reads or
// together with keys.
type inputFilter struct {
	source  io.Reader
	send    func(tea.Msg)
	queries pendingQueries
	pastes  pasteParser

	// held is the end of the previous read, if that may start one of those sequences.
	held []byte
	// When held is a lone Esc, either escSent is true because it has been passed on
	// as a key, or escTimer will send it as one.
	escSent  bool
	escTimer *time.Timer
}

// filteredFile is a local terminal read through an inputFilter. Bubble Tea needs
// the file's descriptor to set raw mode and to cancel a read.
type filteredFile struct {
	*os.File
	filter *inputFilter
}

func (f filteredFile) Read(p []byte) (int, error) { return f.filter.Read(p) }

// Read reads the source once, and may return no bytes. Bubble Tea can cancel
// only the wait before a call, so a second read here could block for ever.
func (f *inputFilter) Read(p []byte) (int, error) {
	// The output can include the held bytes and a paste's placeholder.
	room := len(p) - len(f.held) - len(pastePlaceholder)
	n, err := f.source.Read(p[:room])
	if n == 0 {
		return 0, err
	}
	input := p[:n]
	if f.pastes.active && f.pastes.wasCutOff(input) {
		input = f.abandonPaste(input)
	}
	keys := f.filter(f.withHeld(input))
	// A full read may end anywhere in a paste's text, but a short one that ends
	// in Ctrl+C is the user's key.
	if f.pastes.active && n < room && p[n-1] == ctrlC {
		f.pastes.reset()
		keys = append(keys, ctrlC)
	}
	return copy(p, keys), err
}

// abandonPaste discards a paste that never got its end marker, and returns the
// part of the latest input that should still be handled.
func (f *inputFilter) abandonPaste(input []byte) []byte {
	f.pastes.reset()
	switch {
	case bytes.HasPrefix(input, []byte(ansi.BracketedPasteStart)):
		return input // The user has pasted again.
	case bytes.ContainsRune(input, ctrlC):
		return []byte{ctrlC}
	}
	// The key is dropped, because it could dismiss the warning before it is seen.
	f.send(PasteCutOffMsg{})
	return nil
}

// withHeld returns the input preceded by the bytes held from the previous read.
// A held Esc that turns out to be a key of its own is sent as one instead.
func (f *inputFilter) withHeld(input []byte) []byte {
	joined := slices.Concat(f.held, input)
	wasLoneEsc := len(f.held) == 1
	f.held = nil
	if !wasLoneEsc {
		return joined
	}
	unsent := !f.escSent && f.escTimer.Stop()
	// After an Esc that has been sent as a key, one more byte is probably another key.
	mayBeReply := unsent || len(joined) > 2 && f.queries.any()
	if startsWithSequence(joined) || mayBeReply && isReplyPrefix(joined) {
		return joined
	}
	if unsent {
		f.sendEsc()
	}
	return joined[1:]
}

func (f *inputFilter) sendEsc() { f.send(tea.KeyMsg{Type: tea.KeyEsc}) }

// filter handles the replies, focus events and pastes in the input, and returns
// the bytes that Bubble Tea should parse.
func (f *inputFilter) filter(input []byte) (keys []byte) {
	for len(input) > 0 {
		if f.pastes.active {
			var ended bool
			input, ended = f.pastes.add(input)
			if ended {
				keys = append(keys, pastePlaceholder...)
			}
			continue
		}
		if input[0] == esc {
			if length := f.takeSequence(input); length > 0 {
				input = input[length:]
				continue
			}
			if len(input) == 1 {
				return f.holdEsc(keys)
			}
			if f.isUnfinished(input) {
				f.held = bytes.Clone(input)
				return keys
			}
		}
		keys = append(keys, input[0])
		input = input[1:]
		// Taking out a sequence can join the two halves of a start marker, which
		// must never reach Bubble Tea's own parser.
		if before, found := bytes.CutSuffix(keys, []byte(ansi.BracketedPasteStart)); found {
			keys = before
			f.pastes.start()
		}
	}
	return keys
}

// startsWithSequence reports whether takeSequence would take anything.
func startsWithSequence(input []byte) bool {
	_, replyLength := parseReply(input)
	return replyLength > 0 || hasPrefix(input, ansi.Focus) || hasPrefix(input, ansi.Blur) || hasPrefix(input, ansi.BracketedPasteStart)
}

// takeSequence handles a reply, a focus event or the start of a paste at the
// start of the input. It returns its length, or 0 if there is none.
func (f *inputFilter) takeSequence(input []byte) int {
	switch {
	case hasPrefix(input, ansi.BracketedPasteStart):
		f.pastes.start()
		return len(ansi.BracketedPasteStart)
	case hasPrefix(input, ansi.Focus): // Bubble Tea misses one that is followed by a click or a key.
		f.send(tea.FocusMsg{})
		return len(ansi.Focus)
	case hasPrefix(input, ansi.Blur):
		f.send(tea.BlurMsg{})
		return len(ansi.Blur)
	}
	r, length := parseReply(input)
	if length > 0 {
		f.queries.received(r)
		f.send(r)
	}
	return length
}

// unfinishedCSI matches a control sequence that still lacks its final letter.
var unfinishedCSI = regexp.MustCompile(`^\x1b\[[0-?]{0,32}$`)

// isUnfinished reports whether the rest of the input is the start of a sequence
// that the next read should complete.
func (f *inputFilter) isUnfinished(input []byte) bool {
	// Esc and one letter may also be a key pressed with Alt.
	return unfinishedCSI.Match(input) || isReplyPrefix(input) && (len(input) > 2 || f.queries.any())
}

// holdEsc deals with an Esc at the end of a read, and returns the keys to pass on.
// The Esc is delayed only while a reply is expected. It is remembered in any
// case, so that the rest of a sequence is not taken for typing.
func (f *inputFilter) holdEsc(keys []byte) []byte {
	f.held = []byte{esc}
	f.escSent = !f.queries.any()
	if f.escSent {
		return append(keys, esc)
	}
	f.escTimer = time.AfterFunc(escTimeout, f.sendEsc)
	return keys
}

func hasPrefix(input []byte, prefix string) bool { return bytes.HasPrefix(input, []byte(prefix)) }

// pendingQueries counts the queries that the terminal has not finished
// answering. It is safe for concurrent use.
type pendingQueries struct {
	mu       sync.Mutex
	count    int
	lastSent time.Time
	answered chan struct{} // closed when count falls to zero
}

// add records that a query is about to be sent.
func (q *pendingQueries) add() {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.count == 0 {
		q.answered = make(chan struct{})
	}
	q.count++
	q.lastSent = time.Now()
}

func (q *pendingQueries) received(r reply) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if !r.endsQuery() || q.count == 0 {
		return
	}
	q.count--
	if q.count == 0 {
		close(q.answered)
	}
}

func (q *pendingQueries) any() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.count > 0
}

// delayUntilAnswered returns a command that yields msg once every query is
// answered or has timed out. It returns nil if there is nothing to wait for.
func (q *pendingQueries) delayUntilAnswered(msg tea.Msg) tea.Cmd {
	q.mu.Lock()
	defer q.mu.Unlock()
	remaining := replyTimeout - time.Since(q.lastSent)
	if q.count == 0 || remaining <= 0 {
		return nil
	}
	answered := q.answered
	return func() tea.Msg {
		select {
		case <-answered:
		case <-time.After(remaining):
		}
		return msg
	}
}
