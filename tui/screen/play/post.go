package play

import (
	"errors"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"errant/play/compose"
	"errant/play/letters"
	"errant/play/study"
	"errant/tui/terminal"
	"errant/tui/ui"
)

// PasteRule implements ui.PasteCollector, for a letter that is pasted at the prompt.
func (s *Screen) PasteRule() terminal.PasteRule {
	if s.session.Post == nil || s.current.entry.Typing() {
		return terminal.NeverPaste
	}
	return terminal.PasteIfManyLines
}

func (s *Screen) showLetter() { s.env.Open(ui.Letter{Post: s.session.Post, Reply: s.receive}) }

func (s *Screen) export() {
	switch mail := s.session.Post; {
	case mail == nil:
		s.env.Open(ui.Export{Replay: s.session.Finished(), Position: s.session.Public().View.Setup()})
	case mail.Waiting():
		s.showLetter()
	default:
		s.env.Open(ui.Export{Replay: study.NewReplay(mail.Record()), Position: s.session.Public().View.Setup()})
	}
}

// takesLetter receives a paste that is more than a line for the prompt.
func (s *Screen) takesLetter(msg tea.Msg) bool {
	k, _ := msg.(tea.KeyMsg)
	if s.session.Post == nil || !k.Paste || !letters.IsMail(string(k.Runes)) {
		return false
	}
	s.receive(string(k.Runes))
	return true
}

func (s *Screen) receive(pasted string) {
	s.current.cache.valid = false // the panel shows the words of the mail, which are not in the state
	mail, err := letters.ReadMail(strings.NewReader(pasted), "")
	if err == nil {
		err = s.session.Post.Receive(mail)
	}
	switch _, stale := errors.AsType[letters.StaleError](err); {
	case stale:
		s.current.entry.Say(compose.Warning, ui.Sentence(err.Error()))
	case errors.Is(err, letters.ErrOtherGame):
		s.env.Redirect(ui.Paste{Text: pasted})
	case err != nil:
		s.env.Tell("Letter not taken", ui.Sentence(err.Error()))
	}
}

// mailLines returns the friend's message and the words of their mail, wrapped to a width.
func (s *Screen) mailLines(width int) []string {
	post := s.session.Post
	if post == nil {
		return nil
	}
	var lines []string
	if message := post.FriendsMessage(); message != "" {
		lines = ui.Wrap(message, width)
	}
	for _, line := range post.MailText() {
		lines = append(lines, ui.Wrap(line, width)...)
	}
	return lines
}

// drawMessage shows as much of what the friend wrote as the panel has room for. The page
// that the command "moves" opens has all of it.
func (s *Screen) drawMessage(c *ui.Canvas, area *ui.Rect) {
	const linesLeftForMoves = 2
	lines := s.mailLines(area.W)
	if len(lines) == 0 {
		return
	}
	if room := max(area.H-linesLeftForMoves, 1); len(lines) > room {
		lines = append(lines[:room-1], "… (moves)")
	}
	c.Lines(area.CutBottom(len(lines)), ui.Styled(c.Styles.Accent, lines)...)
}
