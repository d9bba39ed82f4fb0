package menu

import (
	"fmt"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"errant/play/letters"
	"errant/play/library"
	"errant/tui/terminal"
	"errant/tui/ui"
)

// postRows is the most rows that the menu has for games by post.
const postRows = 3

// withPost puts the games by post that wait for us above today's options, and
// those that wait for a friend below.
func (s *Screen) withPost(today []*option) []*option {
	games, _ := s.games.ByPost() // Saved games lists damaged files, and a game warns of its other files as it opens.
	var above, below []*option
	if len(games) > postRows {
		due := len(slices.DeleteFunc(slices.Clone(games), func(g letters.Entry) bool { return !g.Due() }))
		below = []*option{{"All games by post", fmt.Sprintf("%d of %d await you", due, len(games)), "Every game by post that goes on.", to(ui.ByPost{})}}
		games = games[:postRows-1]
	}
	for _, game := range games {
		if game.Due() {
			above = append(above, postOption(game))
		} else {
			today = append(today, postOption(game))
		}
	}
	return slices.Concat(above, today, below)
}

func postOption(game letters.Entry) *option {
	state, about := "Waiting for ", "Paste the reply here when it comes."
	switch {
	case game.Unsent:
		state, about = "To send: ", "Your letter has not been copied or saved."
	case game.Due():
		state, about = "Your move: ", "It is your move."
	}
	where := game.Variant.Title() + ", " + library.Progress(game.Summary)
	return &option{state + game.Friend, where, where + ", by post with " + game.Friend + ". " + about, to(ui.Resume{Path: game.Path})}
}

// ByPost is the list of games by post, for when the menu cannot hold them all.
type ByPost struct {
	env     *ui.Env
	games   *library.Library
	options []*option
	list    ui.List
}

// NewByPost returns the list.
func NewByPost(env *ui.Env, games *library.Library) *ByPost {
	s := &ByPost{env: env, games: games}
	s.list.Item = func(i int) ui.Item { return ui.Item{Label: s.options[i].label, Detail: s.options[i].detail} }
	s.Update(ui.ShownMsg{})
	return s
}

// PasteRule implements ui.PasteCollector.
func (s *ByPost) PasteRule() terminal.PasteRule { return terminal.PasteIfSeveralKeys }

// Update implements ui.Screen.
func (s *ByPost) Update(msg tea.Msg) tea.Cmd {
	switch k, _ := msg.(tea.KeyMsg); {
	case msg == ui.ShownMsg{}:
		s.options = nil
		games, _ := s.games.ByPost() // as in the menu
		for _, game := range games {
			s.options = append(s.options, postOption(game))
		}
		s.list.Len = len(s.options)
	case k.Paste:
		s.env.Open(ui.Paste{Text: string(k.Runes)})
	case ui.Is(msg, ui.Back):
		s.env.Pop()
	case s.list.Update(msg):
		s.env.Open(s.options[s.list.Cursor].route())
	}
	return nil
}

// Draw implements ui.Screen.
func (s *ByPost) Draw(c *ui.Canvas) {
	s.list.Draw(c, c.Page("Games by post", ui.HelpEntry("↑↓", "move"), ui.Enter, ui.Back))
}
