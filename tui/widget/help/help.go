// Package help shows a scrolling page of text over another screen, and has the
// help topics that all screens with a board share.
package help

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"errant/rules"
	"errant/tui/ui"
	"errant/tui/widget/boardview"
)

// Text lays out a page's lines for a width. It is called for each frame.
type Text func(styles *ui.Styles, width int) []string

type textPage struct {
	env   *ui.Env
	title string
	text  Text
	pager ui.Pager
}

// Show covers the top screen with a page of text.
func Show(env *ui.Env, title string, text Text) {
	env.Push(&textPage{env: env, title: title, text: text})
}

func (s *textPage) Update(msg tea.Msg) tea.Cmd {
	// The page may hold a secret, so it must not cover the hot-seat curtain after a suspend.
	_, suspending := msg.(ui.SuspendMsg)
	if suspending || ui.Is(msg, ui.Back, ui.Enter, ui.HelpKey) {
		s.env.Pop()
	}
	s.pager.Update(msg)
	return nil
}

func (s *textPage) Draw(c *ui.Canvas) {
	body := c.Page(s.title, ui.UpDown.As("scroll"), ui.Back)
	s.pager.Draw(c, body, s.text(c.Styles, body.W-2))
}

// A Topic is a heading over terms and their meanings.
type Topic struct {
	Heading string
	Terms   []rules.HelpTerm
}

// Add appends a term.
func (t *Topic) Add(example, meaning string) {
	t.Terms = append(t.Terms, rules.HelpTerm{Example: example, Meaning: meaning})
}

// AddKeys appends rows of the table of keys.
func (t *Topic) AddKeys(rows ...ui.KeyRow) {
	for _, row := range rows {
		t.Add(row.Label(), row.Meaning)
	}
}

// Topics returns the text of the topics, separated by blank lines.
func Topics(topics ...Topic) Text {
	const termWidth = 15
	return func(styles *ui.Styles, width int) (lines []string) {
		for _, t := range topics {
			lines = append(lines, "", styles.Bold.Render(t.Heading))
			for _, term := range t.Terms {
				example := styles.Accent.Render(term.Example)
				if ui.Width(term.Example) >= termWidth-1 { // A long term gets a line of its own.
					lines = append(lines, " "+example)
					example = ""
				}
				for _, line := range ui.Wrap(term.Meaning, width-termWidth) {
					lines = append(lines, " "+ui.Pad(example, termWidth-1)+line)
					example = ""
				}
			}
		}
		return slices.Delete(lines, 0, 1)
	}
}

// Moving explains how moves are entered, a variant's special ones included.
func Moving(variant rules.Variant) Topic {
	t := Topic{Heading: "Moving"}
	t.Add("e4  e2e4", "type a move in notation or coordinates, then press Enter")
	t.Terms = append(t.Terms, variant.Description().Moves...)
	t.Add("arrows "+ui.Enter.Label(), "with the prompt empty, pick a piece and then its square")
	t.Add("mouse", "click a piece and then its square, or drag it; right-click cancels")
	t.Add(ui.Next.Label(), "go to the next piece or square, or complete a word")
	t.Add(ui.Back.Label(), "clear the prompt, drop a piece, or take half a turn back")
	t.AddKeys(ui.RowOf(ui.OlderLineKey), ui.RowOf(ui.EarlierKey))
	return t
}

// Marks explains the pieces and marks of a variant's board.
func Marks(look *boardview.Look, variant rules.Variant) Topic {
	t := Topic{Heading: "On the board"}
	for _, meaning := range look.Legend(variant.Roles()) {
		t.Add(meaning.Sample, meaning.Text)
	}
	return t
}
