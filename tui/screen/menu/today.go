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

// The messages by which the record reaches the menu, after its first frame: as it
// was stored, and then with the library's games counted.
type (
	firstShown struct{}
	stored     career.Today
	counted    career.Today
)

// Init implements ui.Starter.
func (s *Screen) Init() tea.Cmd {
	const firstFrame = 30 * time.Millisecond
	return tea.Tick(firstFrame, func(time.Time) tea.Msg { return firstShown{} })
}

// hear takes the messages that bring today's news.
func (s *Screen) hear(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case firstShown, ui.ShownMsg:
		return s.Run(s.env, func(context.Context) tea.Msg { return stored(s.readToday()) })
	case stored:
		s.today = career.Today(msg)
		s.describeToday()
		return s.Run(s.env, func(ctx context.Context) tea.Msg {
			s.career.CatchUp(ctx)
			return counted(s.career.Today())
		})
	case counted:
		s.today = career.Today(msg)
		s.describeToday()
	}
	return nil
}

func (s *Screen) readToday() career.Today {
	s.career.Load()
	return s.career.Today()
}

// todays returns the options at the top of the menu.
func (s *Screen) todays(unfinished saves.Summary, found bool) (options []*option) {
	if found {
		where := unfinished.Variant.Title() + ", " + library.Progress(unfinished)
		options = append(options, &option{"Continue", where, where + ": " + library.Players(unfinished.Players) + ".", to(ui.Resume{Path: unfinished.Path})})
	}
	s.next = &option{label: "Next opponent", route: func() ui.Route {
		today := s.readToday()
		return ui.Challenge{Variant: today.Variant, Opponent: today.Next().Opponent}
	}}
	s.daily = &option{label: "Daily puzzle", route: func() ui.Route {
		title, list := s.readToday().Daily()
		return ui.Practice{Title: title, Puzzles: list}
	}}
	s.describeToday()
	return append(options, s.next, s.daily)
}

func (s *Screen) describeToday() {
	if s.today.Standing == nil {
		return
	}
	game, next := s.today.Variant.Title(), s.today.Next()
	s.next.detail, s.next.about = next.Title(), game+": "+next.Opponent.Description()
	s.daily.detail, s.daily.about = s.today.DailyStatus(), "Today's puzzle in "+game+". It is the same for everyone."
}

// drawToday draws the first options as a column, with the next opponent below them.
func (s *Screen) drawToday(c *ui.Canvas, area ui.Rect) {
	for i, o := range s.options[:s.firstOther] {
		s.drawRow(c, area.CutTop(1), i)
		c.OnClick(area.Row(0), rowClicked(i))
		c.Lines(area.CutTop(1), c.Styles.Muted.Render("    "+o.detail))
	}
	if s.today.Standing == nil {
		return
	}
	area.CutTop(1)
	area.CutLeft(2)
	words := []string{"", s.today.Variant.Title(), c.Styles.Muted.Render(s.today.RatingPhrase()), c.Styles.Muted.Render(s.today.LadderProgress())}
	c.Lines(area, portrait.Beside(s.today.Next().Opponent, c.Styles, words...)...)
}
