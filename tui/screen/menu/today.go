package menu

import (
	"context"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"errant/play/career"
	"errant/play/library"
	"errant/saves"
	"errant/tui/ui"
	"errant/tui/widget/portrait"
)

// The player's record is read after the first frame, so as not to delay it. It
// arrives in two steps: as it was stored, and then with any uncounted saved games added.
type (
	firstFrameMsg    struct{}
	storedRecordMsg  career.Today
	updatedRecordMsg career.Today
)

// Init implements ui.Starter.
func (s *Screen) Init() tea.Cmd {
	const firstFrameDelay = 30 * time.Millisecond
	return tea.Tick(firstFrameDelay, func(time.Time) tea.Msg { return firstFrameMsg{} })
}

// updateToday takes each step of reading the record, and starts the next.
func (s *Screen) updateToday(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case firstFrameMsg, ui.ShownMsg:
		return s.Run(s.env, func(context.Context) tea.Msg { return storedRecordMsg(s.readToday()) })
	case storedRecordMsg:
		s.today = career.Today(msg)
		s.describeToday()
		return s.Run(s.env, func(ctx context.Context) tea.Msg {
			s.career.CatchUp(ctx)
			return updatedRecordMsg(s.career.Today())
		})
	case updatedRecordMsg:
		s.today = career.Today(msg)
		s.describeToday()
	}
	return nil
}

func (s *Screen) readToday() career.Today {
	s.career.Load()
	return s.career.Today()
}

// todaysOptions returns the options at the top of the menu.
func (s *Screen) todaysOptions(unfinished saves.Summary, found bool) (options []*option) {
	if found {
		where := unfinished.Variant.Title() + ", " + library.Progress(unfinished)
		options = append(options, &option{
			label:  "Continue",
			detail: where,
			about:  where + ": " + library.Players(unfinished.Players) + ".",
			route:  to(ui.Resume{Path: unfinished.Path}),
		})
	}
	s.nextOpponent = &option{label: "Next opponent", route: func() ui.Route {
		today := s.readToday()
		return ui.Challenge{Variant: today.Variant, Opponent: today.Next().Opponent}
	}}
	s.dailyPuzzle = &option{label: "Daily puzzle", route: func() ui.Route {
		title, list := s.readToday().Daily()
		return ui.Practice{Title: title, Puzzles: list}
	}}
	s.describeToday()
	return append(options, s.nextOpponent, s.dailyPuzzle)
}

// describeToday fills in the texts of the options that depend on the record.
func (s *Screen) describeToday() {
	if s.today.Standing == nil {
		return
	}
	game, next := s.today.Variant.Title(), s.today.Next()
	s.nextOpponent.detail = next.Title()
	s.nextOpponent.about = game + ": " + next.Opponent.Description()
	s.dailyPuzzle.detail = s.today.DailyStatus()
	s.dailyPuzzle.about = "Today's puzzle in " + game + ". It is the same for everyone."
}

// drawToday draws the first options as a column, with the next opponent below them.
func (s *Screen) drawToday(c *ui.Canvas, area ui.Rect) {
	for i, o := range s.options[:s.todayCount] {
		s.drawRow(c, area.CutTop(1), i)
		c.OnClick(area.Row(0), rowClickedMsg(i))
		c.Lines(area.CutTop(1), c.Styles.Muted.Render("    "+o.detail))
	}
	if s.today.Standing == nil {
		return
	}
	area.CutTop(1)
	area.CutLeft(2)
	text := []string{"", s.today.Variant.Title(), c.Styles.Muted.Render(s.today.RatingPhrase()), c.Styles.Muted.Render(s.today.LadderProgress())}
	c.Lines(area, portrait.Beside(s.today.Next().Opponent, c.Styles, text...)...)
}
