package export

import (
	"cmp"

	tea "github.com/charmbracelet/bubbletea"

	"errant/play/letters"
	"errant/play/library"
	"errant/rules/text"
	"errant/tui/terminal"
	"errant/tui/ui"
	"errant/tui/widget/form"
)

// A letter is what the screen has in place of formats, in a game by post.
type letter struct {
	ui.Letter
	message, offer *form.Row
	answered       bool
}

// NewLetter returns the screen for our latest letter, to which it can add a message
// and an offer.
func NewLetter(env *ui.Env, games *library.Library, route ui.Letter) *Screen {
	mail := route.Post
	l := &letter{
		Letter:  route,
		message: &form.Row{Label: "Message", Field: ui.NewField(letters.MaxMessage), Note: "A few words to go with the letter."},
		offer:   &form.Row{Label: "Draw", Options: []string{"No offer", "Offer a draw"}, Hidden: !mail.CanOfferDraw(), Note: "It stands until " + mail.Friend + " moves."},
	}
	l.message.Field.Placeholder = "optional"
	l.message.Field.Set(mail.Message)
	if mail.DrawOffered {
		l.offer.Chosen = 1
	}
	s := newScreen(env, games, "Your letter to "+mail.Friend, mail.FileName())
	s.letter = l
	s.form = form.New(l.message, l.offer, s.toClip, s.name, s.toFile)
	s.form.Focus, s.toClip.Note = s.toClip, "Send it by mail or chat. Paste the reply here, at the board or in the menu."
	s.keepLetter(false)
	return s
}

func (l *letter) draft() letters.Draft {
	return letters.Draft{Message: l.message.Field.Value(), OffersDraw: l.offer.Chosen > 0}
}

func (l *letter) text() string {
	letter, err := l.Post.Letter(l.draft())
	if err != nil {
		return ui.Sentence(err.Error())
	}
	return letter
}

// keepLetter saves what has been added to a letter, if the screen has one.
func (s *Screen) keepLetter(sent bool) {
	if l := s.letter; l != nil && !l.answered {
		if err := l.Post.SaveDraft(l.draft(), sent); err != nil {
			s.form.Problem = cmp.Or(s.form.Problem, ui.Sentence(text.Line(err.Error())))
		}
	}
}

// Close implements ui.Closer.
func (s *Screen) Close() { s.keepLetter(false) }

// PasteRule implements ui.PasteCollector.
func (s *Screen) PasteRule() terminal.PasteRule {
	if s.letter == nil {
		return terminal.NeverPaste
	}
	return terminal.PasteIfManyLines
}

// takesReply passes a pasted reply to the game below, for a player who waited here.
func (s *Screen) takesReply(msg tea.Msg) bool {
	k, _ := msg.(tea.KeyMsg)
	l := s.letter
	if l == nil || !k.Paste || !letters.IsMail(string(k.Runes)) {
		return false
	}
	s.keepLetter(false)
	l.answered = true
	s.env.Pop()
	l.Reply(string(k.Runes))
	return true
}
