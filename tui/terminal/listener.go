package terminal

import (
	"bytes"
	"io"
	"os"
	"sync"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"errant/tui/terminal/graphics"
)

const (
	esc = '\x1b'
	// escWait is how long a lone Esc is held while an answer is due, in case it begins that answer.
	escWait = 50 * time.Millisecond
	// answerWait is how long after a question the keyboard is kept, so that a
	// user who quits at once does not find the answer typed into their shell.
	answerWait = 500 * time.Millisecond
)

// A listener reads the keyboard, and takes the terminal's answers out of it,
// however late they are and however they are split between reads.
type listener struct {
	keyboard io.Reader
	send     func(tea.Msg)

	held []byte      // what may be the start of an answer
	key  *time.Timer // while held is a lone Esc: sends it as the key

	mu       sync.Mutex
	asked    time.Time // the last time; zero if never
	due      int
	answered chan struct{} // closed once none is due
}

// listeningFile lets Bubble Tea see a local terminal, whose reads it can cancel.
type listeningFile struct {
	*os.File
	listener *listener
}

func (f listeningFile) Read(p []byte) (int, error) { return f.listener.Read(p) }

// Read may return nothing, for it must not wait a second time where it cannot be cancelled.
func (l *listener) Read(p []byte) (int, error) {
	held := copy(p, l.held)
	n, err := l.keyboard.Read(p[held:])
	input := p[:held+n]
	if l.key != nil {
		input = l.settleEsc(input)
	}
	l.mu.Lock()
	everAsked, isDue := !l.asked.IsZero(), l.due > 0
	l.mu.Unlock()
	if !everAsked {
		return n, err
	}

	keys := p[:0]
	for l.held = nil; len(input) > 0; {
		if input[0] == esc {
			if answer, length := graphics.CutAnswer(input); length > 0 {
				isDue, input = l.hear(answer), input[length:]
				continue
			}
			// Two bytes may as well be a key with Alt.
			if graphics.OpensAnswer(input) && (isDue || len(input) > 2) {
				l.held = bytes.Clone(input)
				break
			}
		}
		keys, input = append(keys, input[0]), input[1:]
	}
	if len(l.held) == 1 {
		l.key = time.AfterFunc(escWait, l.pressEsc)
	}
	return len(keys), err
}

func (l *listener) pressEsc() { l.send(tea.KeyMsg{Type: tea.KeyEsc}) }

// settleEsc looks at what follows a held Esc. If that is not the rest of an
// answer, it sends the key and returns the input without it.
func (l *listener) settleEsc(input []byte) []byte {
	unsent := l.key.Stop()
	l.key = nil
	_, length := graphics.CutAnswer(input)
	if length > 0 || graphics.OpensAnswer(input) && (unsent || len(input) > 2) {
		return input
	}
	if unsent {
		l.pressEsc()
	}
	return input[1:]
}

// expect notes that questions are about to be asked.
func (l *listener) expect() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.due == 0 {
		l.answered = make(chan struct{})
	}
	l.asked, l.due = time.Now(), l.due+1
}

// hear passes an answer on, and reports whether more are due.
func (l *listener) hear(answer graphics.Answer) bool {
	l.mu.Lock()
	if answer.IsLast() && l.due > 0 {
		if l.due--; l.due == 0 {
			close(l.answered)
		}
	}
	isDue := l.due > 0
	l.mu.Unlock()
	l.send(answer)
	return isDue
}

// await returns a command that gives msg once no answer is worth waiting for, or nil if none is now.
func (l *listener) await(msg tea.Msg) tea.Cmd {
	l.mu.Lock()
	defer l.mu.Unlock()
	answered, left := l.answered, answerWait-time.Since(l.asked)
	if l.due == 0 || left <= 0 {
		return nil
	}
	return func() tea.Msg {
		select {
		case <-answered:
		case <-time.After(left):
		}
		return msg
	}
}
