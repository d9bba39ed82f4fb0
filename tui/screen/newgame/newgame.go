// Package newgame draws the form that sets up a game, be it a new one, one that
// goes on from another, or one on a server.
package newgame

import (
	"errors"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"errant/play/matchup"
	"errant/tui/ui"
	"errant/tui/widget/boardview"
	"errant/tui/widget/form"
	"errant/tui/widget/portrait"
)

var rulesKey = ui.Bind("ctrl+r", "rules", "f1")

// Screen is the form.
type Screen struct {
	env     *ui.Env
	matchup *matchup.Form
	form    *form.Form // a row for each of matchup's, and the button
	submit  func() error
	stakes  string
}

// New returns the screen of a form, which calls submit to start the game.
func New(env *ui.Env, f *matchup.Form, submit func() error) *Screen {
	var rows []*form.Row
	for _, asked := range f.Rows {
		row := &form.Row{Label: asked.Label}
		if asked.Options == nil {
			row.Field = ui.NewField(asked.Limit)
			row.Field.Placeholder = asked.Placeholder
			row.Field.Set(asked.Text)
		}
		rows = append(rows, row)
	}
	s := &Screen{env: env, matchup: f, form: form.New(append(rows, &form.Row{Label: "Start the game"})...), submit: submit}
	s.adapt()
	s.form.Focus = rows[slices.IndexFunc(rows, func(row *form.Row) bool { return !row.Hidden })]
	return s
}

// Local returns the screen of a form whose game is played at this terminal.
func Local(env *ui.Env, f *matchup.Form) *Screen {
	return New(env, f, func() error {
		match, err := f.Match()
		if err == nil {
			env.Redirect(ui.Play{Match: match})
		}
		return err
	})
}

func (s *Screen) adapt() {
	s.matchup.Adapt()
	s.stakes = s.matchup.Stakes()
	for i, asked := range s.matchup.Rows {
		row := s.form.Rows[i]
		row.Options, row.Chosen, row.Note, row.Hidden = asked.Options, asked.Chosen, asked.Note, asked.Hidden
	}
}

// Update implements ui.Screen.
func (s *Screen) Update(msg tea.Msg) tea.Cmd {
	switch {
	case ui.Is(msg, ui.Back):
		s.env.Pop()
	case ui.Is(msg, rulesKey):
		s.env.Open(ui.Rules{Variant: s.matchup.Variant()})
	default:
		s.fillIn(msg)
	}
	return nil
}

func (s *Screen) fillIn(msg tea.Msg) {
	switch s.form.Update(msg) {
	case form.Changed:
		row := s.form.Focus
		asked := s.matchup.Rows[slices.Index(s.form.Rows, row)]
		if asked.Chosen = row.Chosen; row.Field != nil {
			asked.Text = row.Field.Value()
		}
		s.adapt()
	case form.Submitted:
		err := s.submit()
		if wrong, ok := errors.AsType[matchup.RowError](err); ok {
			s.form.Focus = s.form.Rows[slices.Index(s.matchup.Rows, wrong.Row)]
		}
		if err != nil {
			s.form.Problem = ui.Sentence(err.Error())
		}
	}
}

// ClearProblem takes away the last refusal, as its cause has gone.
func (s *Screen) ClearProblem() { s.form.Problem = "" }

// Draw implements ui.Screen.
func (s *Screen) Draw(c *ui.Canvas) {
	const formWidth = 38
	var scene boardview.Scene // an empty board, while the position is not valid
	if view, asBlack := s.matchup.Preview(); view != nil {
		scene = boardview.SceneOf(view)
		scene.Flipped = asBlack
	}
	body, _ := c.BoardPage(s.matchup.Title, formWidth, s.env.Look, scene,
		ui.Bind("enter", "start"), ui.Tip("←→", "change"), ui.Tip("↑↓", "move"), rulesKey, ui.Back)
	s.drawTerms(c, &body)
	s.form.Draw(c, body)
}

// drawTerms takes from the bottom of an area the room for the opponent, and for
// what the game will do to the record.
func (s *Screen) drawTerms(c *ui.Canvas, area *ui.Rect) {
	const formLines = 13
	rung, computer := s.matchup.Character()
	if !computer || area.H < formLines+portrait.Height {
		if computer {
			s.form.Rows[slices.Index(s.matchup.Rows, s.matchup.CharacterRow())].Note = rung.Opponent.Description()
		}
		stakes := ui.Wrap(s.stakes, area.W-2)
		room := area.CutBottom(len(stakes))
		room.CutLeft(2)
		c.Lines(room, stakes...)
		return
	}
	width := area.W - portrait.Indent
	words := append(ui.Wrap(rung.Opponent.Description(), width), ui.Styled(c.Styles.Muted, ui.Wrap(s.stakes, width))...)
	card := portrait.Beside(rung.Opponent, c.Styles, words...)
	c.Lines(area.CutBottom(len(card)), card...)
}
