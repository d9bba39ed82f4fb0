// Package post is the full screen's part in play by post: the screen that shows our letter,
// the list of games, their rows in the menu, and pasting a reply at the board. Package
// letters makes every decision.
package post

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"errant/play/compose"
	"errant/play/letters"
	"errant/play/library"
	"errant/rules/text"
	"errant/tui/screen/export"
	"errant/tui/terminal"
	"errant/tui/ui"
	"errant/tui/widget/form"
)

// LetterScreen shows our latest letter, to be copied or saved. The player can add a
// message and a draw offer to it.
type LetterScreen struct {
	*export.Screen
	env            *ui.Env
	route          ui.Letter
	message, offer *form.Row
	// answered is true once a reply has been pasted here. The letter can then no longer change.
	answered bool
}

// The options of the row for a draw offer.
const (
	noOffer = iota
	offerDraw
)

// NewLetter returns the screen for our latest letter.
func NewLetter(env *ui.Env, games *library.Library, route ui.Letter) *LetterScreen {
	game := route.Post
	s := &LetterScreen{env: env, route: route}
	s.message = &form.Row{Label: "Message", Field: ui.NewField(letters.MaxMessage), Note: "A few words to go with the letter."}
	s.message.Field.Placeholder = "optional"
	s.message.Field.Set(game.Message)
	s.offer = &form.Row{
		Label:   "Draw",
		Options: []string{noOffer: "No offer", offerDraw: "Offer a draw"},
		Hidden:  !game.CanOfferDraw(),
		Note:    "It stands until " + game.Friend + " moves.",
	}
	if game.DrawOffered {
		s.offer.Chosen = offerDraw
	}
	s.Screen = export.NewDocument(env, games, export.Document{
		Title:    "Your letter to " + game.Friend,
		FileName: game.FileName(),
		Rows:     []*form.Row{s.message, s.offer},
		CopyNote: "Send it by mail or chat. Paste the reply here, at the board or in the menu.",
		Text:     s.letter,
		Exported: func() { s.saveDraft(true) },
	})
	s.saveDraft(false) // an invitation has no move, so this is its game's first save
	return s
}

func (s *LetterScreen) draft() letters.Draft {
	return letters.Draft{Message: s.message.Field.Value(), OffersDraw: s.offer.Chosen == offerDraw}
}

// letter returns the letter as the rows now have it, or the reason why there is none.
func (s *LetterScreen) letter() string {
	letter, err := s.route.Post.Letter(s.draft())
	if err != nil {
		return ui.Sentence(err.Error())
	}
	return letter
}

// saveDraft saves the message and the offer in the game, and whether the letter has just been sent.
func (s *LetterScreen) saveDraft(sent bool) {
	if s.answered {
		return
	}
	if err := s.route.Post.SaveDraft(s.draft(), sent); err != nil {
		s.ShowProblem(ui.Sentence(text.Line(err.Error())))
	}
}

// Close implements ui.Closer.
func (s *LetterScreen) Close() { s.saveDraft(false) }

// PasteRule implements ui.PasteCollector.
func (s *LetterScreen) PasteRule() terminal.PasteRule { return terminal.PasteIfManyLines }

// Update implements ui.Screen. A reply that is pasted here closes the screen, and goes to
// the game below it.
func (s *LetterScreen) Update(msg tea.Msg) tea.Cmd {
	reply, ok := PastedReply(msg)
	if !ok {
		return s.Screen.Update(msg)
	}
	s.saveDraft(false)
	s.answered = true
	s.env.Pop()
	s.route.Reply(reply)
	return nil
}

// PastedReply returns the text of a paste that is a reply, and not one line for a prompt.
func PastedReply(msg tea.Msg) (string, bool) {
	pasted, ok := ui.PastedText(msg)
	return pasted, ok && letters.IsMail(pasted)
}

// Receive gives a pasted reply to the game on the board, and shows why if it changes nothing.
// A letter of another game opens that game.
func Receive(env *ui.Env, game *letters.Correspondence, pasted string) {
	mail, err := letters.ReadMail(strings.NewReader(pasted), "")
	if err == nil {
		err = game.Receive(mail)
	}
	_, stale := errors.AsType[letters.StaleError](err)
	switch {
	case stale:
		game.Composer.Say(compose.Warning, ui.Sentence(err.Error()))
	case errors.Is(err, letters.ErrOtherGame):
		env.Redirect(ui.Paste{Text: pasted})
	case err != nil:
		env.Tell("Letter not taken", ui.Sentence(err.Error()))
	}
}

// MailLines returns the friend's message and the words of their mail, wrapped to a width.
// It returns nil if game is nil, as it is in a game that is not by post.
func MailLines(game *letters.Correspondence, width int) []string {
	if game == nil {
		return nil
	}
	var lines []string
	if message := game.FriendsMessage(); message != "" {
		lines = ui.Wrap(message, width)
	}
	for _, line := range game.MailText() {
		lines = append(lines, ui.Wrap(line, width)...)
	}
	return lines
}

// DrawMail draws as many of the [MailLines] as fit at the bottom of the board's panel, and
// removes their space from it. The page that the command "moves" opens has them all.
func DrawMail(c *ui.Canvas, panel *ui.Rect, game *letters.Correspondence) {
	const linesLeftForMoves = 2
	lines := MailLines(game, panel.W)
	if len(lines) == 0 {
		return
	}
	if room := max(panel.H-linesLeftForMoves, 1); len(lines) > room {
		lines = append(lines[:room-1], "… (moves)")
	}
	c.Lines(panel.CutBottom(len(lines)), ui.Styled(c.Styles.Accent, lines)...)
}

// A Row is an entry of a menu that leads to a game by post, or to the list of them.
type Row struct {
	Label, Detail string
	// About is a longer description.
	About string
	Route ui.Route
}

// MenuRows returns the main menu's rows for some games: first those that wait for us, and
// then the others. If there are too many games, the last row leads to the list of all.
func MenuRows(games []letters.Entry) (due, others []Row) {
	const maxRows = 3
	shown := games
	if len(games) > maxRows {
		shown = games[:maxRows-1]
	}
	for _, game := range shown {
		if game.Due() {
			due = append(due, rowOf(game))
		} else {
			others = append(others, rowOf(game))
		}
	}
	if len(shown) < len(games) {
		allDue := slices.DeleteFunc(slices.Clone(games), func(game letters.Entry) bool { return !game.Due() })
		others = append(others, Row{
			Label:  "All games by post",
			Detail: fmt.Sprintf("%d of %d await you", len(allDue), len(games)),
			About:  "Every game by post that goes on.",
			Route:  ui.ByPost{},
		})
	}
	return due, others
}

func rowOf(game letters.Entry) Row {
	var state, advice string
	switch {
	case game.Unsent:
		state = "To send: "
		advice = "Your letter has not been copied or saved."
	case game.Due():
		state = "Your move: "
		advice = "It is your move."
	default:
		state = "Waiting for "
		advice = "Paste the reply here when it comes."
	}
	progress := game.Variant.Title() + ", " + library.Progress(game.Summary)
	return Row{
		Label:  state + game.Friend,
		Detail: progress,
		About:  progress + ", by post with " + game.Friend + ". " + advice,
		Route:  ui.Resume{Path: game.Path},
	}
}

// ListScreen lists the games by post, for when the menu has no room for them all.
type ListScreen struct {
	env   *ui.Env
	games *library.Library
	rows  []Row
	list  ui.List
}

// NewList returns the list of games by post.
func NewList(env *ui.Env, games *library.Library) *ListScreen {
	s := &ListScreen{env: env, games: games}
	s.list.Item = func(i int) ui.Item { return ui.Item{Label: s.rows[i].Label, Detail: s.rows[i].Detail} }
	s.load()
	return s
}

func (s *ListScreen) load() {
	games, _ := s.games.ByPost() // the menu has shown the warnings
	s.rows = nil
	for _, game := range games {
		s.rows = append(s.rows, rowOf(game))
	}
	s.list.Len = len(s.rows)
}

// PasteRule implements ui.PasteCollector.
func (s *ListScreen) PasteRule() terminal.PasteRule { return terminal.PasteIfSeveralKeys }

// Update implements ui.Screen.
func (s *ListScreen) Update(msg tea.Msg) tea.Cmd {
	pasted, isPaste := ui.PastedText(msg)
	switch {
	case msg == ui.ShownMsg{}:
		s.load()
	case isPaste:
		s.env.Open(ui.Paste{Text: pasted})
	case ui.Is(msg, ui.Back):
		s.env.Pop()
	default:
		if chosen := s.list.Update(msg); chosen {
			s.env.Open(s.rows[s.list.Cursor].Route)
		}
	}
	return nil
}

// Draw implements ui.Screen.
func (s *ListScreen) Draw(c *ui.Canvas) {
	s.list.Draw(c, c.Page("Games by post", ui.UpDown, ui.Enter, ui.Back))
}
