// Package newgame draws the form that sets up a game: a new one, one that
// continues from another game, or one on a server.
package newgame

import (
	"errors"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"errant/play/boardscene"
	"errant/play/matchup"
	"errant/tui/ui"
	"errant/tui/widget/form"
	"errant/tui/widget/portrait"
)

// Screen is the form.
type Screen struct {
	env     *ui.Env
	matchup *matchup.Form
	form    *form.Form // It has a row for each of matchup's rows, and then the button.
	submit  func() error
	stakes  string // whether the game will be rated, in words
}

// New returns the screen of a form, which calls submit to start the game.
func New(env *ui.Env, f *matchup.Form, submit func() error) *Screen {
	var rows []*form.Row
	for _, question := range f.Rows {
		row := &form.Row{Label: question.Label}
		if question.Options == nil {
			row.Field = ui.NewField(question.Limit)
			row.Field.Placeholder = question.Placeholder
			row.Field.Set(question.Text)
		}
		rows = append(rows, row)
	}
	s := &Screen{env: env, matchup: f, form: form.New(append(rows, &form.Row{Label: f.Button})...), submit: submit}
	s.syncRows()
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

// WithLessons is like [Local], but the lessons are offered before a first game from the usual start.
func WithLessons(env *ui.Env, f *matchup.Form) *Screen {
	return New(env, f, func() error {
		match, err := f.Match()
		switch {
		case err != nil:
			return err
		case f.FromUsualStart():
			env.Redirect(ui.Begin{Variant: f.Variant().Game(), Match: match})
		default:
			env.Redirect(ui.Play{Match: match})
		}
		return nil
	})
}

// syncRows lets the matchup adjust its rows to the latest choices, and copies them to the widget.
func (s *Screen) syncRows() {
	s.matchup.Adapt()
	s.stakes = s.matchup.Stakes()
	for i, question := range s.matchup.Rows {
		row := s.form.Rows[i]
		row.Options = question.Options
		row.Chosen = question.Chosen
		row.Note = question.Note
		row.Hidden = question.Hidden
	}
}

// Update implements ui.Screen.
func (s *Screen) Update(msg tea.Msg) tea.Cmd {
	switch {
	case ui.Is(msg, ui.Back):
		s.env.Pop()
	case ui.Is(msg, ui.RulesKey):
		s.env.Open(ui.Rules{Variant: s.matchup.Variant()})
	default:
		s.updateForm(msg)
	}
	return nil
}

func (s *Screen) updateForm(msg tea.Msg) {
	event := s.form.Update(msg)
	switch event {
	case form.Changed:
		row := s.form.Focus
		question := s.matchup.Rows[slices.Index(s.form.Rows, row)]
		question.Chosen = row.Chosen
		if row.Field != nil {
			question.Text = row.Field.Value()
		}
		s.syncRows()
	case form.Submitted:
		err := s.submit()
		if rowErr, ok := errors.AsType[matchup.RowError](err); ok {
			s.form.Focus = s.form.Rows[slices.Index(s.matchup.Rows, rowErr.Row)]
		}
		if err != nil {
			s.form.Problem = ui.Sentence(err.Error())
		}
	}
}

// ClearProblem removes the error that is shown, for when its cause has gone.
func (s *Screen) ClearProblem() { s.form.Problem = "" }

// Draw implements ui.Screen.
func (s *Screen) Draw(c *ui.Canvas) {
	const formWidth = 38
	var scene boardscene.Scene // an empty board, while the position is not valid
	if view, asBlack := s.matchup.Preview(); view != nil {
		scene = boardscene.SceneOf(view)
		scene.Flipped = asBlack
	}
	verb, _, _ := strings.Cut(strings.ToLower(s.matchup.Button), " ")
	body, _ := c.BoardPage(s.matchup.Title, formWidth, s.env.Look, scene,
		ui.Enter.As(verb), ui.LeftRight, ui.UpDown, ui.RulesKey, ui.Back)
	s.drawOpponentAndStakes(c, &body)
	s.form.Draw(c, body)
}

// drawOpponentAndStakes describes the opponent, and says whether the game is
// rated. It cuts the rows that it uses from the bottom of the area.
func (s *Screen) drawOpponentAndStakes(c *ui.Canvas, area *ui.Rect) {
	const formLines = 13
	rung, computer := s.matchup.Character()
	if !computer || area.H < formLines+portrait.Height {
		if computer { // There is no room for the portrait.
			s.form.Rows[slices.Index(s.matchup.Rows, s.matchup.CharacterRow())].Note = rung.Opponent.Description()
		}
		stakes := ui.Wrap(s.stakes, area.W-2)
		bottom := area.CutBottom(len(stakes))
		bottom.CutLeft(2)
		c.Lines(bottom, stakes...)
		return
	}
	width := area.W - portrait.Indent
	text := append(ui.Wrap(rung.Opponent.Description(), width), ui.Styled(c.Styles.Muted, ui.Wrap(s.stakes, width))...)
	card := portrait.Beside(rung.Opponent, c.Styles, text...)
	c.Lines(area.CutBottom(len(card)), card...)
}
